//! Ranks positions with any number of empty squares.

use idastar::Puzzle;
use idastar::table::{Space, Subsets};

use crate::bitboard::{Bitboard, Square, insert_zero, remove_bit};
use crate::{Board, Knights};

/// A position is a choice of the empty squares, and of the black knights among the others.
pub(crate) struct Positions {
    puzzle: Knights,
    empties: Subsets,
    blacks: Subsets,
}

/// The ways to place on some squares what the goal has there.
pub(super) fn arrangements(puzzle: &Knights, part: Bitboard) -> u128 {
    let (squares, empty, black) = (part.len(), (puzzle.goal.empty & part).len(), (puzzle.goal.black & part).len());
    u128::from(Subsets::count(squares, empty)) * u128::from(Subsets::count(squares - empty, black))
}

impl Positions {
    pub fn new(puzzle: &Knights) -> Self {
        let (squares, empty, black) = (puzzle.all.len(), puzzle.goal.empty.len(), puzzle.goal.black.len());
        Self {
            puzzle: puzzle.clone(),
            empties: Subsets::new(squares, empty),
            blacks: Subsets::new(squares - empty, black),
        }
    }
}

impl Space for Positions {
    type State = Board;

    fn size(&self) -> u128 {
        self.puzzle.positions()
    }

    fn least_solvable(&self) -> u128 {
        let Knights { goal, graph, counts_decide_solvability, .. } = &self.puzzle;
        let movable = graph.parts.iter().filter(|&&part| *counts_decide_solvability && !(goal.empty & part).is_empty());
        movable.map(|&part| arrangements(&self.puzzle, part)).product()
    }

    #[inline]
    fn rank(&self, board: &Board) -> usize {
        let close_up = |black, (removed, square): (usize, Square)| remove_bit(black, square.index() - removed);
        let black = board.empty.enumerate().fold(board.black.0, close_up);
        self.empties.rank(board.empty.0) * self.blacks.size() as usize + self.blacks.rank(black)
    }

    fn unrank(&self, rank: usize) -> Board {
        let colourings = self.blacks.size() as usize;
        let empty = Bitboard(self.empties.unrank(rank / colourings));
        let black =
            empty.fold(self.blacks.unrank(rank % colourings), |black, square| insert_zero(black, square.index()));
        Board { black: Bitboard(black), empty }
    }

    fn goals(&self, mut visit: impl FnMut(Board)) {
        visit(self.puzzle.goal);
    }

    #[inline]
    fn predecessors(&self, board: &Board, visit: impl FnMut(Board)) {
        self.puzzle.moves(board).map(|mv| self.puzzle.successor(board, &mv)).for_each(visit);
    }
}
