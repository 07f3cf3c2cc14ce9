//! A front end that checks puzzles: against a suite under each heuristic that can finish it, or against themselves.

use std::ops::ControlFlow::Continue;

use anyhow::{Context, Result, anyhow, ensure};
use idastar::table::DEFAULT_MEMORY;
use idastar::{Outcome, Search, Solver, Stop};
use idastar_kit::sample::Sampler;
use idastar_kit::{FrontEnd, Game, Problem, check_solution, spelled};

use crate::fixtures::Suite;
use crate::reference::Answer;

/// A heuristic that needs more nodes than this is excused on that board, unless it is `auto`.
const BUDGET: u64 = 300_000;
/// Longer lists of solutions are only counted.
const MOST_LISTED: u128 = 2000;
/// Too little for the tables that take long to build.
const ROUND_TRIP_MEMORY: usize = 16 << 20;

pub struct Libraries;

impl FrontEnd for Libraries {
    type Puzzle = Box<dyn Library>;
    type Problem = ();

    fn puzzle<G: Game>(game: G) -> Box<dyn Library> {
        Box::new(game)
    }

    fn problem<P: Problem>(_: P) {}
}

pub trait Library {
    /// Returns each heuristic with the number of boards that it answered.
    fn check(&self, suite: &Suite) -> Result<Vec<(&'static str, usize)>>;

    /// What any puzzle must do, with no reference: read what it writes, and verify what it answers.
    fn check_round_trip(&self) -> Result<()>;
}

impl<G: Game> Library for G {
    fn check(&self, suite: &Suite) -> Result<Vec<(&'static str, usize)>> {
        if let Some(expected) = &suite.histogram {
            let found = self.as_count().context("there is no census")?.census(DEFAULT_MEMORY)?.histogram;
            ensure!(found == *expected, "the census is {found:?}, not {expected:?}");
        }
        let mut answered = Vec::new();
        for &(name, heuristic) in G::HEURISTICS {
            let (solver, mut compared) = (self.solver(heuristic, DEFAULT_MEMORY), 0);
            for case in &suite.cases {
                let board = &self.notation().read_all(&case.board)?[0];
                let has_finished = compare(self, &solver, name == "auto", board, &case.answer);
                compared += usize::from(has_finished.with_context(|| format!("{name} on {}", case.board))?);
            }
            answered.push((name, compared));
        }
        Ok(answered)
    }

    fn check_round_trip(&self) -> Result<()> {
        let mut sampler = Sampler::new(self, 1, ROUND_TRIP_MEMORY);
        for (distance, board) in sampler.at(&[0, 1, 2])?.into_iter().enumerate() {
            let text = self.write(&board);
            ensure!(self.notation().read_all(&text)? == [board.clone()], "{text} reads as another board");
            for &(name, heuristic) in G::HEURISTICS {
                let outcome = self.solver(heuristic, ROUND_TRIP_MEMORY).solve(&board, &Search::new()).outcome;
                if let Outcome::Stopped { reason: Stop::Memory, .. } = outcome {
                    continue;
                }
                let solution = outcome.solved().with_context(|| format!("{name} does not solve {text}"))?;
                let moves: Vec<_> = solution.moves().iter().map(|mv| spelled(self, mv)).collect();
                let length = check_solution(self, &board, &moves.join(" ")).map_err(|flaw| anyhow!(flaw))?.len();
                ensure!(length == distance, "{name} takes {length} moves for {text}, not {distance}");
            }
        }
        Ok(())
    }
}

/// Compares the first solution, their count and their list. Says whether the solver finished.
fn compare<G: Game>(
    game: &G,
    solver: &impl Solver<State = G::State, Move = G::Move>,
    must_finish: bool,
    board: &G::State,
    expected: &Option<Answer>,
) -> Result<bool> {
    let names = |moves: &[G::Move]| moves.iter().map(|mv| game.move_name(mv).into()).collect::<Vec<String>>();
    let report = solver.count(board, &Search::new().max_nodes(if must_finish { u64::MAX } else { BUDGET }));
    if let (Outcome::Stopped { reason: Stop::Nodes | Stop::Memory, lower_bound }, false) =
        (&report.outcome, must_finish)
    {
        let is_sound = expected.as_ref().is_none_or(|answer| *lower_bound <= answer.moves.len() as u64);
        ensure!(is_sound, "it claims at least {lower_bound} moves");
        return Ok(false);
    }
    let solutions = report.solutions;
    let found = report.outcome.solved().map(|solution| Answer { moves: names(solution.moves()), solutions });
    ensure!(found == *expected, "found {found:?}, expected {expected:?}");
    if solutions <= MOST_LISTED {
        let mut listed = Vec::new();
        solver.solve_all(board, &Search::new(), |moves| {
            listed.push(names(moves));
            Continue(())
        });
        let is_whole = listed.len() as u128 == solutions && listed.first() == found.as_ref().map(|found| &found.moves);
        ensure!(is_whole, "it lists {} solutions", listed.len());
    }
    Ok(true)
}
