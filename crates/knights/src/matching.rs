//! Fits heights to one start board.
//!
//! On an empty board, the cheapest way to send a colour's knights to its goal squares is a
//! matching. By duality, some heights prove exactly that cost, and they stay sharp on boards
//! nearby. So sample boards such as the search will meet, and wherever the lanes so far fall short
//! of the matching, add the heights that prove it.

use std::array;

use arrayvec::ArrayVec;
use idastar::{Heuristic, Puzzle};
use wide::u8x16;

use crate::assignment::{MOST, prices};
use crate::bitboard::{Bitboard, Square};
use crate::lanes::Lanes;
use crate::potentials::{Heights, Potentials, with_parity};
use crate::{Board, Knights, Move, Piece};

type Wide = [u8x16; 2];

/// How far chance may outweigh the estimate when a walk picks its move.
const WHIM: usize = 3;

pub(crate) fn fit(puzzle: &Knights, start: &Board) -> Potentials<Wide> {
    let squares = puzzle.all.len();
    let mut fitting = Fitting { puzzle, potentials: Potentials::distance(puzzle), used: [2; 2], dice: Dice(1) };
    // Larger boards have longer searches, which repay more samples.
    for _ in 0..squares * squares / 20 {
        if fitting.used != [Wide::COUNT; 2] {
            fitting.walk(*start, squares * 3 / 4);
        }
    }
    fitting.potentials
}

struct Fitting<'a> {
    puzzle: &'a Knights,
    potentials: Potentials<Wide>,
    /// The lanes of each colour that are taken.
    used: [usize; 2],
    dice: Dice,
}

impl Fitting<'_> {
    /// Heads roughly for the goal, as the search will.
    fn walk(&mut self, mut board: Board, steps: u32) {
        let (puzzle, mut last) = (self.puzzle, None::<Move>);
        for _ in 0..steps {
            for colour in
                Piece::COLOURS.into_iter().filter(|&colour| last.is_none_or(|mv| board.piece(mv.to) == colour))
            {
                self.sharpen(&board, colour);
            }
            let Self { potentials, dice, .. } = self;
            let sums = potentials.assess(puzzle, &board);
            let estimate = |mv: &Move| potentials.estimate(&potentials.advance(puzzle, &sums, &board, mv)).unwrap_or(0);
            let onward = puzzle.moves(&board).filter(|mv| last != Some(Move { from: mv.to, to: mv.from }));
            let Some(mv) = onward.min_by_key(|mv| 8 * estimate(mv) as usize + dice.roll(8 * WHIM)) else { return };
            board.swap(mv);
            last = Some(mv);
        }
    }

    /// Adds a lane, if the others fall short of this board's matching.
    fn sharpen(&mut self, board: &Board, colour: Piece) {
        let half = colour as usize;
        if self.used[half] == Wide::COUNT {
            return;
        }
        let matching = Matching::new(self.puzzle, board, colour);
        let best = Potentials::best(&self.potentials.assess(self.puzzle, board)[half]);
        if matching.cost > best as i16 {
            self.potentials.set_lane(
                self.puzzle,
                colour,
                self.used[half],
                &matching.heights(self.puzzle, &mut self.dice),
            );
            self.used[half] += 1;
        }
    }
}

/// The cheapest matching of one colour's stray knights to its vacant goal squares.
struct Matching {
    cost: i16,
    strays: ArrayVec<(Square, i16), MOST>,
    homes: ArrayVec<(Square, i16), MOST>,
}

impl Matching {
    fn new(puzzle: &Knights, board: &Board, colour: Piece) -> Self {
        let (knights, goal) = (board.holding(colour, puzzle.all), puzzle.goal.holding(colour, puzzle.all));
        let list = |squares: Bitboard| squares.collect::<ArrayVec<Square, MOST>>();
        let (strays, homes) = (list(knights - goal), list(goal - knights));
        let prices =
            prices(strays.len(), |stray, home| puzzle.graph.distances(strays[stray])[homes[home].index()].into());
        Self {
            cost: prices.row.iter().chain(&prices.column).sum(),
            strays: strays.into_iter().zip(prices.row).collect(),
            homes: homes.into_iter().zip(prices.column).collect(),
        }
    }

    /// Heights whose sum is this matching's cost.
    fn heights(&self, puzzle: &Knights, dice: &mut Dice) -> Heights {
        let cone = |squares: &[(Square, i16)]| {
            squares.iter().fold([i16::MAX; 64], |lowest: Heights, &(square, price)| {
                let distances = puzzle.graph.distances(square);
                array::from_fn(|index| lowest[index].min(i16::from(distances[index]) - price))
            })
        };
        // Many heights prove the cost. Mixing the highest and the lowest serves more boards.
        let heights = if dice.roll(2) == 0 { cone(&self.homes) } else { cone(&self.strays).map(|depth| -depth) };
        with_parity(puzzle, &heights)[dice.roll(2)]
    }
}

/// A fixed pseudo-random sequence, so that node counts repeat.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * sides as u64) >> 32) as usize
    }
}
