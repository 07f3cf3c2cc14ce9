//! Heuristics that are sums of heights.
//!
//! Give each square a height that changes by at most 1 along a jump. A move then changes the sum
//! of one colour's heights by at most 1, so that sum, less its value in the goal, is at most the
//! number of moves that the colour must make. Each byte lane holds one such sum; the best lane of
//! white and the best of black add up, as no move counts for both.

use std::array;

use idastar::{Cost, Heuristic};

use crate::bitboard::{Bitboard, Square};
use crate::lanes::Lanes;
use crate::{Board, Knights, Move, Piece};

pub(crate) type Heights = [i16; 64];

/// Lanes hold their sum plus this, and wrap. Wrapping is safe: a sum outside -128..128 takes 128
/// moves or more to mend, which is more than any lane can claim.
const ZERO: u8 = 128;

/// One sum for each lane of each colour.
pub(crate) type Sums<L> = [L; 2];

pub(crate) struct Potentials<L> {
    /// What a knight of each colour on each square adds to the sums. The other colour's half is
    /// zero, so that an update is the same few vector operations for both.
    heights: [[Sums<L>; 64]; 2],
    /// The sums of a board with no knights.
    base: Sums<L>,
}

impl<L: Lanes> Potentials<L> {
    /// Every lane says 0.
    pub fn flat() -> Self {
        Self { heights: [[Lanes::splat(0); 64]; 2], base: Lanes::splat(ZERO) }
    }

    pub fn set_lane(&mut self, puzzle: &Knights, colour: Piece, lane: usize, heights: &Heights) {
        let half = colour as usize;
        for square in puzzle.all {
            self.heights[half][square.index()][half].set(lane, heights[square.index()] as u8);
        }
        let in_goal = puzzle.goal.holding(colour, puzzle.all).map(|square| heights[square.index()] as u8);
        self.base[half].set(lane, in_goal.fold(ZERO, u8::wrapping_sub));
    }

    /// The moves that the best of these lanes demands.
    #[inline]
    pub fn best(lanes: &L) -> u32 {
        u32::from(lanes.highest()).max(ZERO.into()) - u32::from(ZERO)
    }

    /// Each knight's distance to the nearest goal square of its colour, in the first two lanes.
    pub fn distance(puzzle: &Knights) -> Self {
        let mut potentials = Self::flat();
        for colour in Piece::COLOURS {
            let homes = puzzle.goal.holding(colour, puzzle.all);
            let nearest =
                array::from_fn(|index| homes.map(|home| puzzle.graph.distances(home)[index].into()).min().unwrap_or(0));
            for (lane, heights) in with_parity(puzzle, &nearest).iter().enumerate() {
                potentials.set_lane(puzzle, colour, lane, heights);
            }
        }
        potentials
    }
}

/// Rounds heights up, and down, to be odd on just the light squares. Every jump then changes them
/// by exactly 1, so the estimate has the parity of the true distance and IDA* skips every second
/// bound. The two sums average to the old one, so the better of them loses nothing.
pub(crate) fn with_parity(puzzle: &Knights, heights: &Heights) -> [Heights; 2] {
    let Bitboard(light) = puzzle.graph.light;
    let is_off = |index: usize| (heights[index] ^ (light >> index) as i16) & 1;
    [1, -1].map(|direction| array::from_fn(|index| heights[index] + direction * is_off(index)))
}

impl<L: Lanes> Heuristic<Knights> for Potentials<L> {
    type Memo = Sums<L>;

    fn assess(&self, puzzle: &Knights, board: &Board) -> Sums<L> {
        let height = |square: Square| self.heights[usize::from(board.black.has(square))][square.index()];
        (puzzle.all - board.empty).map(height).fold(self.base, Lanes::plus)
    }

    #[inline(always)]
    fn advance(&self, _: &Knights, sums: &Sums<L>, board: &Board, mv: &Move) -> Sums<L> {
        let heights = &self.heights[usize::from(board.black.has(mv.from))];
        sums.minus(heights[mv.from.index()]).plus(heights[mv.to.index()])
    }

    #[inline(always)]
    fn estimate(&self, [white, black]: &Sums<L>) -> Option<Cost> {
        Some((Self::best(white) + Self::best(black)).into())
    }
}
