//! The textbook heuristics: misplaced tiles and Manhattan distance. Each adds up a cost for each tile.

use idastar::{Cost, Heuristic};

use crate::board::{SLOTS, slot};
use crate::{Board, Move, Tiles};

/// A move takes one tile one step, so it lowers the sum by at most 1.
pub(crate) struct TileSum {
    /// By tile and cell. The blank's row is zero: counting it would overestimate.
    steps: [[u8; SLOTS]; SLOTS],
    /// What the sum gains, by move and tile. See [`change_index`].
    changes: [i8; CHANGES],
}

/// There is room for any two bytes, so that a look-up needs neither a mask nor a bounds check.
const CHANGES: usize = 256 * (SLOTS + 1);

#[inline(always)]
fn change_index(mv: &Move, tile: u8) -> usize {
    usize::from(mv.index) * SLOTS + usize::from(tile)
}

impl TileSum {
    pub fn misplaced(puzzle: &Tiles) -> Self {
        Self::new(puzzle, 1)
    }

    pub fn manhattan(puzzle: &Tiles) -> Self {
        Self::new(puzzle, u8::MAX)
    }

    /// A tile costs its distance from home, up to `most`.
    fn new(puzzle: &Tiles, most: u8) -> Self {
        let mut steps = [[0; SLOTS]; SLOTS];
        for tile in 1..puzzle.cell_count() {
            for cell in 0..puzzle.cell_count() {
                steps[slot(tile)][slot(cell)] = puzzle.steps(cell, puzzle.homes[slot(tile)]).min(most);
            }
        }
        let mut changes = [0; CHANGES];
        for mv in puzzle.moves.iter().flatten() {
            for (tile, steps) in (0..).zip(&steps) {
                changes[change_index(mv, tile)] = steps[slot(mv.to)] as i8 - steps[slot(mv.from())] as i8;
            }
        }
        Self { steps, changes }
    }
}

impl Heuristic<Tiles> for TileSum {
    type Memo = u32;

    fn evaluate(&self, _: &Tiles, board: &Board) -> u32 {
        board.tiles.iter().enumerate().map(|(cell, &tile)| u32::from(self.steps[slot(tile)][cell])).sum()
    }

    #[inline]
    fn advance(&self, _: &Tiles, sum: &u32, board: &Board, mv: &Move) -> u32 {
        sum.wrapping_add_signed(self.changes[change_index(mv, board.tiles[slot(mv.from())])].into())
    }

    #[inline]
    fn estimate(&self, sum: &u32) -> Option<Cost> {
        Some((*sum).into())
    }
}
