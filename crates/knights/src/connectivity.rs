//! What the graph of jumps says about a board before any search.

use std::fmt;
use std::iter;

use crate::bitboard::{Bitboard, Square};
use crate::rules::Jumps;
use crate::{Board, Knights, Piece};

/// The distance between squares that no jumps join.
const APART: u8 = 100;

#[derive(Clone, Debug)]
pub(crate) struct Connectivity {
    /// The connected parts of the board.
    parts: Vec<Bitboard>,
    /// Every jump joins one of these squares with one of the others, whatever the leap.
    pub light: Bitboard,
    distances: Vec<[u8; 64]>,
}

/// The squares of `within` at 0, 1, 2, .. jumps from `source`.
fn rings(jumps: &Jumps, source: Square, mut within: Bitboard) -> impl Iterator<Item = Bitboard> {
    iter::successors(Some(Bitboard::of(source)), move |&ring| {
        within = within - ring;
        Some(jumps.reach(ring) & within).filter(|next| !next.is_empty())
    })
}

impl Connectivity {
    pub fn new(jumps: &Jumps, all: Bitboard) -> Self {
        let mut graph = Self { parts: Vec::new(), light: Bitboard::NONE, distances: Vec::new() };
        for source in all {
            let mut distances = [APART; 64];
            for (distance, ring) in (0..).zip(rings(jumps, source, all)) {
                ring.for_each(|square| distances[square.index()] = distance);
            }
            graph.distances.push(distances);
            if !graph.parts.iter().any(|part| part.has(source)) {
                graph.parts.push(rings(jumps, source, all).flatten().collect());
                graph.light = graph.light | rings(jumps, source, all).step_by(2).flatten().collect();
            }
        }
        graph
    }

    /// The jumps that a knight needs from `square` to each square of an empty board.
    #[inline]
    pub fn distances(&self, square: Square) -> &[u8; 64] {
        &self.distances[square.index()]
    }
}

/// Why a board cannot be solved. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle(String);

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Knights {
    /// Why the board is unsolvable, where counting shows it: knights never leave their connected
    /// part of the board, and never move in a part that has no empty square.
    pub fn obstacle(&self, board: &Board) -> Option<Obstacle> {
        let part = self.blocked_part(board)?;
        let counts = |board: &Board, part| Piece::COLOURS.map(|colour| board.holding(colour, part).len());
        let name = &self.names[part.first().index()];
        let (subject, part) = if counts(board, self.all) == counts(&self.goal, self.all) {
            (format!("the part of the board that {name} is connected to"), part)
        } else {
            ("the board".into(), self.all)
        };
        let ([white, black], [goal_white, goal_black]) = (counts(board, part), counts(&self.goal, part));
        Some(Obstacle(if (white, black) == (goal_white, goal_black) {
            format!("{subject} differs from the goal, and has no empty square")
        } else {
            format!(
                "{subject} has {black} black and {white} white knights, but the goal has {goal_black} and {goal_white}"
            )
        }))
    }

    #[inline]
    pub(crate) fn blocked_part(&self, board: &Board) -> Option<Bitboard> {
        let goal = &self.goal;
        self.graph.parts.iter().copied().find(|&part| {
            let is_frozen = (goal.empty & part).is_empty();
            (board.empty & part).len() != (goal.empty & part).len()
                || (board.black & part).len() != (goal.black & part).len()
                || (is_frozen && board.black & part != goal.black & part)
        })
    }

    /// Groups of cells, such that the solvable boards are exactly those that rearrange the goal
    /// within each group. `None` where the shape does not guarantee so simple a rule.
    ///
    /// By Wilson's theorem on graph puzzles, a part that is not a ring and that no one square
    /// cuts in two allows every even permutation; two knights of one colour supply the odd ones.
    pub fn free_groups(&self) -> Option<Vec<Vec<usize>>> {
        let is_connected =
            |squares: Bitboard| rings(&self.jumps, squares.first(), squares).flatten().collect::<Bitboard>() == squares;
        let is_free = |mut part: Bitboard| {
            let whole = part;
            Piece::COLOURS.iter().any(|&colour| self.goal.holding(colour, whole).is_empty())
                || ({ whole }.any(|square| self.jumps.from(square).len() > 2)
                    && part.all(|square| is_connected(whole - Bitboard::of(square))))
        };
        let movable = self.graph.parts.iter().filter(|&&part| !(self.goal.empty & part).is_empty());
        let cells = |part: Bitboard| part.map(|square| self.cells[square.index()].into()).collect();
        movable.map(|&part| is_free(part).then(|| cells(part))).collect()
    }
}
