//! The classic heuristic: each knight that is not on a goal square of its colour must move.

use std::array;

use idastar::{Cost, Heuristic};

use crate::bitboard::Square;
use crate::{Board, Knights, Move, Piece};

/// By colour and square, 1 where such a knight is misplaced.
pub(crate) struct Misplaced([[u32; 64]; 2]);

impl Misplaced {
    pub fn new(puzzle: &Knights) -> Self {
        Self(
            Piece::COLOURS
                .map(|colour| array::from_fn(|index| (puzzle.goal.piece(Square::new(index)) != colour).into())),
        )
    }

    #[inline(always)]
    fn for_knight_on(&self, square: Square, board: &Board) -> &[u32; 64] {
        &self.0[usize::from(board.black.has(square))]
    }
}

impl Heuristic<Knights> for Misplaced {
    type Memo = u32;

    fn evaluate(&self, puzzle: &Knights, board: &Board) -> u32 {
        (puzzle.all - board.empty).map(|square| self.for_knight_on(square, board)[square.index()]).sum()
    }

    #[inline(always)]
    fn advance(&self, _: &Knights, count: &u32, board: &Board, mv: &Move) -> u32 {
        let misplaced = self.for_knight_on(mv.from, board);
        count + misplaced[mv.to.index()] - misplaced[mv.from.index()]
    }

    #[inline(always)]
    fn estimate(&self, count: &u32) -> Option<Cost> {
        Some((*count).into())
    }
}
