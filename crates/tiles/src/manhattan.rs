//! The sum of the tiles' distances from their homes.

use idastar::{Cost, Heuristic};

use crate::board::{SLOTS, slot};
use crate::rules::MOVE_INDICES;
use crate::{Board, Move, Tiles};

/// A move takes one tile one step, so it lowers the sum by at most 1.
pub(crate) struct Manhattan {
    /// By tile and cell. The blank's row is zero: counting it would overestimate.
    steps: [[u8; SLOTS]; SLOTS],
    /// What the sum gains, by move and tile.
    changes: [[i8; SLOTS]; MOVE_INDICES],
}

impl Manhattan {
    pub fn new(puzzle: &Tiles) -> Self {
        let mut steps = [[0; SLOTS]; SLOTS];
        for tile in 1..puzzle.cell_count() {
            for cell in 0..puzzle.cell_count() {
                steps[slot(tile)][slot(cell)] = puzzle.steps(cell, puzzle.homes[slot(tile)]);
            }
        }
        let mut changes = [[0; SLOTS]; MOVE_INDICES];
        for mv in puzzle.moves.iter().flatten() {
            changes[mv.index()] = steps.map(|steps| steps[slot(mv.to)] as i8 - steps[slot(mv.from)] as i8);
        }
        Self { steps, changes }
    }
}

impl Heuristic<Tiles> for Manhattan {
    type Memo = u32;

    fn assess(&self, _: &Tiles, board: &Board) -> u32 {
        board.tiles.iter().enumerate().map(|(cell, &tile)| u32::from(self.steps[slot(tile)][cell])).sum()
    }

    #[inline]
    fn advance(&self, _: &Tiles, sum: &u32, board: &Board, mv: &Move) -> u32 {
        sum.wrapping_add_signed(self.changes[mv.index()][slot(board.tiles[slot(mv.from)])].into())
    }

    #[inline]
    fn estimate(&self, sum: &u32) -> Option<Cost> {
        Some((*sum).into())
    }
}
