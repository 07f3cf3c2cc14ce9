//! Fits heights to one start board.
//!
//! On an empty board, the cheapest way to send a colour's knights to its goal squares is a
//! matching. By duality, some heights prove exactly that cost, and they stay sharp on boards
//! nearby. So sample boards such as the search will meet, and wherever the lanes so far fall short
//! of the matching, add the heights that prove it.

use std::array;

use arrayvec::ArrayVec;
use idastar::{Heuristic, Puzzle};

use crate::assignment::{MOST, prices};
use crate::bitboard::{Bitboard, Square};
use crate::potentials::{Heights, Potentials, with_parity};
use crate::{Board, Knights, Move, Piece};

pub(crate) const LANES: usize = 32;

pub(crate) fn env(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

pub(crate) fn fit(puzzle: &Knights, start: &Board) -> Potentials<LANES> {
    let mut potentials = Potentials::<LANES>::distance(puzzle);
    let mut used = [2; 2];
    let mut dice = Dice(1);
    let (walks, steps, greed) = (env("WALKS", 32), env("STEPS", 20), env("GREED", 3));
    for _ in 0..walks {
        let (mut board, mut last) = (*start, None);
        for _ in 0..steps {
            let sums = potentials.assess(puzzle, &board);
            for colour in Piece::COLOURS {
                let half = colour as usize;
                let has_moved = last.is_none_or(|mv: Move| board.piece(mv.to) == colour);
                if has_moved && used[half] < LANES {
                    let matching = Matching::new(puzzle, &board, colour);
                    if matching.cost > Potentials::best(&sums[half]).into() {
                        potentials.set_lane(puzzle, colour, used[half], &matching.heights(puzzle, &mut dice));
                        used[half] += 1;
                    }
                }
            }
            let moves =
                puzzle.moves(&board).filter(|mv| last.is_none_or(|last| (mv.to, mv.from) != (last.from, last.to)));
            let appeal = |mv: &Move| {
                potentials.estimate(&potentials.advance(puzzle, &sums, &board, mv)).unwrap_or(0) * 8
                    + dice.roll(8 * greed) as u64
            };
            let Some(mv) = moves.min_by_key(appeal) else { break };
            board.swap(mv);
            last = Some(mv);
        }
        if used == [LANES; 2] {
            break;
        }
    }
    potentials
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
        let (high, low) = (cone(&self.homes), cone(&self.strays).map(|depth| -depth));
        let heights = match env("MODE", 0) {
            0 => high,
            1 => low,
            2 => {
                if dice.roll(2) == 0 {
                    high
                } else {
                    low
                }
            }
            _ => array::from_fn(|i| (high[i] + low[i]) >> 1),
        };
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
