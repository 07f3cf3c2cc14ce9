//! Boards with several shortest solutions, on which a program that breaks ties wrongly fails.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

use idastar::{Cost, Search, Solver};
use idastar_kit::Game;
use idastar_kit::sample::{SampleError, Sampler};

const BOARDS_TRIED: usize = 300;

/// A choice between the right answer and another shortest solution.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Tie {
    /// The moves with which the two part. A program that tries these in the other order goes wrong.
    Moves(String, String),
    /// Their details differ. A program that tries one goal after another may go wrong.
    Details(Option<u64>, Option<u64>),
}

/// Few boards of up to `farthest` moves that together show every tie that turned up.
pub fn find<G: Game>(game: &G, sampler: &mut Sampler<'_, G>, farthest: Cost) -> Result<Vec<G::State>, SampleError> {
    let drawn = sampler.draw(BOARDS_TRIED, Some(2..=farthest))?;
    let mut candidates: Vec<_> = drawn.into_iter().map(|board| (ties(game, sampler.solver(), &board), board)).collect();
    // The greedy set cover: take the board with the most ties that are not yet shown.
    let mut boards = Vec::new();
    loop {
        candidates.sort_by_key(|(ties, _)| ties.len());
        let Some((shown, board)) = candidates.pop().filter(|(ties, _)| !ties.is_empty()) else { return Ok(boards) };
        candidates.iter_mut().for_each(|(ties, _)| ties.retain(|tie| !shown.contains(tie)));
        boards.push(board);
    }
}

fn ties<G: Game>(game: &G, solver: &impl Solver<State = G::State, Move = G::Move>, board: &G::State) -> BTreeSet<Tie> {
    let (mut first, mut ties) = (None, BTreeSet::new());
    let detail = |moves: &[G::Move]| game.as_detail().and_then(|detail| detail.of(board, moves));
    solver.solve_all(board, &Search::new(), |moves| {
        let first: &Vec<_> = first.get_or_insert_with(|| moves.to_vec());
        let mut names = first.iter().zip(moves).map(|(right, other)| (game.move_name(right), game.move_name(other)));
        ties.extend(
            names.find(|(right, other)| right != other).map(|(right, other)| Tie::Moves(right.into(), other.into())),
        );
        ties.extend((detail(first) != detail(moves)).then(|| Tie::Details(detail(first), detail(moves))));
        Continue(())
    });
    ties
}
