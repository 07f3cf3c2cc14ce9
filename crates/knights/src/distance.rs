//! The sum of the knights' distances to the nearest goal square of their colour.
//!
//! Those distances are *potentials*: they change by at most 1 along a jump. A move therefore changes the sum of
//! one colour's potentials by at most 1, and that sum, less its value in the goal, is at most the moves that the
//! colour must make. No move counts for both colours, so their bounds add.
//!
//! Each distance is rounded up, and also down, to be odd on just the light squares. Every jump then changes it by
//! exactly 1, so the estimate has the parity of the true distance and IDA* skips every second threshold. The two
//! sums average to the unrounded one, so the greater of them loses nothing.

use std::array;

use idastar::{Cost, Heuristic};

use crate::bitboard::Square;
use crate::{Board, Knights, Move, Piece};

/// White's two sums, and then black's.
type Sums = [i16; 4];

pub(crate) struct Distance {
    /// What a knight of each colour on each square adds to the sums. The other colour's half is
    /// zero, so that an update is the same few operations for both.
    potentials: [[Sums; 64]; 2],
    /// The sums of the goal.
    at_goal: Sums,
}

impl Distance {
    pub fn new(puzzle: &Knights) -> Self {
        let potential = |colour: Piece, square: Square| {
            let homes = puzzle.goal.holding(colour, puzzle.all);
            let nearest = homes.map(|home| i16::from(puzzle.graph.distances(home)[square.index()])).min().unwrap_or(0);
            let wrong_parity = (nearest ^ i16::from(puzzle.graph.light.has(square))) & 1;
            let (up, down) = (nearest + wrong_parity, nearest - wrong_parity);
            if colour == Piece::White { [up, down, 0, 0] } else { [0, 0, up, down] }
        };
        let potentials = Piece::COLOURS.map(|colour| array::from_fn(|index| potential(colour, Square::new(index))));
        let at_goal = Self { potentials, at_goal: [0; 4] }.evaluate(puzzle, &puzzle.goal);
        Self { potentials, at_goal }
    }

    #[inline(always)]
    fn for_knight_on(&self, square: Square, board: &Board) -> &[Sums; 64] {
        &self.potentials[usize::from(board.black.has(square))]
    }
}

impl Heuristic<Knights> for Distance {
    type Memo = Sums;

    fn evaluate(&self, puzzle: &Knights, board: &Board) -> Sums {
        let potentials = (puzzle.all - board.empty).map(|square| self.for_knight_on(square, board)[square.index()]);
        potentials.fold(self.at_goal.map(|sum| -sum), |sums, more| array::from_fn(|at| sums[at] + more[at]))
    }

    #[inline(always)]
    fn advance(&self, _: &Knights, sums: &Sums, board: &Board, mv: &Move) -> Sums {
        let potentials = self.for_knight_on(mv.from, board);
        array::from_fn(|at| sums[at] - potentials[mv.from.index()][at] + potentials[mv.to.index()][at])
    }

    #[inline(always)]
    fn estimate(&self, sums: &Sums) -> Option<Cost> {
        Some((sums[0].max(sums[1]).max(0) + sums[2].max(sums[3]).max(0)) as Cost)
    }
}
