//! Boards with several shortest solutions, on which a program that breaks ties wrongly fails.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

use idastar::{Cost, Search};

use crate::any::{AnyBoard, AnySolver};
use crate::sample::{SampleError, Sampler};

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
pub fn find(sampler: &mut Sampler<'_>, farthest: Cost) -> Result<Vec<AnyBoard>, SampleError> {
    let drawn = sampler.draw(BOARDS_TRIED, Some(2..=farthest))?;
    let mut candidates: Vec<_> = drawn.into_iter().map(|board| (ties(sampler.solver(), &board), board)).collect();
    // The greedy set cover: take the board with the most ties that are not yet shown.
    let mut boards = Vec::new();
    loop {
        candidates.sort_by_key(|(ties, _)| ties.len());
        let Some((shown, board)) = candidates.pop().filter(|(ties, _)| !ties.is_empty()) else { return Ok(boards) };
        candidates.iter_mut().for_each(|(ties, _)| ties.retain(|tie| !shown.contains(tie)));
        boards.push(board);
    }
}

fn ties(solver: &dyn AnySolver, board: &AnyBoard) -> BTreeSet<Tie> {
    let (mut first, mut ties) = (None, BTreeSet::new());
    solver.solve_all(board, &Search::new(), &mut |moves, detail| {
        let (first, first_detail) =
            first.get_or_insert_with(|| (Vec::from_iter(moves.iter().map(ToString::to_string)), detail));
        let parting = first.iter().zip(moves).find(|(right, other)| right != other);
        ties.extend(parting.map(|(right, other)| Tie::Moves(right.clone(), other.to_string())));
        ties.extend((*first_detail != detail).then_some(Tie::Details(*first_detail, detail)));
        Continue(())
    });
    ties
}
