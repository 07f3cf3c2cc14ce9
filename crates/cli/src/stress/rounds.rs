//! The boards of each round, the traps first.

use std::ops::ControlFlow::Continue;

use idastar::{Search, Solver};

use crate::failure::Result;
use crate::game::Game;
use crate::problem::{Board, Problem, SolverOf};
use crate::sample::Sampler;

/// Uniform boards looked through for each place that a tie should fill.
const DRAWS_PER_TIE: usize = 20;

pub fn boards<P: Problem>(
    problem: &P,
    round: u64,
    solver: &SolverOf<P>,
    sampler: &mut Sampler<'_, P::Game>,
) -> Result<Vec<Board<P>>> {
    let mut boards = Vec::new();
    if round == 1 {
        boards = sampler.at(&problem.traps())?;
        if P::Game::HAS_CENTRE {
            let room = problem.most_cases() - boards.len();
            let ties =
                sampler.uniform(room * DRAWS_PER_TIE).into_iter().filter(|board| is_tie(problem.game(), solver, board));
            boards.extend(ties.take(room));
        }
    }
    let room = problem.most_cases() - boards.len();
    boards.extend(sampler.draw(room, problem.usual_distances())?);
    Ok(boards)
}

/// Whether shortest solutions gather different symbols, so that move order must decide.
fn is_tie<G: Game>(game: &G, solver: &G::Solver, board: &G::State) -> bool {
    let mut centres = Vec::new();
    solver.solve_all(board, &Search::new(), |moves| {
        centres.push(game.centre(board, moves));
        Continue(())
    });
    centres.iter().any(|centre| *centre != centres[0])
}
