//! The heuristics that stay admissible under the other rules.

use idastar::strategy::{Heuristics, List, Stage, Strategy};
use idastar::{Cost, Heuristic};

use super::{Position, Variant};
use crate::bitboard::Bitboard;
use crate::{Guide, Piece};

/// Solves positions of one [`Variant`]. Of the guides, it has `Misplaced` and `Distance`.
pub type VariantSolver = Strategy<Variant>;

impl Heuristics for Variant {
    type Guide = Guide;

    fn heuristics(&self, list: &mut impl List<Self>) {
        list.push(Stage::new(Guide::Misplaced, |puzzle| MovesHome::new(puzzle, 1)));
        list.push(Stage::new(Guide::Distance, |puzzle| MovesHome::new(puzzle, u8::MAX)));
    }

    fn is_solvable(&self, position: &Position) -> Option<bool> {
        (self.is_goal_forbidden(&position.board) || self.knights.blocked_part(&position.board).is_some())
            .then_some(false)
    }
}

/// By colour and square, the moves that a piece needs on an empty board to reach a goal square of its colour.
struct MovesHome([[u8; 64]; 2]);

impl MovesHome {
    /// No piece counts for more than `most`.
    fn new(puzzle: &Variant, most: u8) -> Self {
        let all = puzzle.knights.all;
        Self(Piece::COLOURS.map(|colour| {
            let (mut moves, mut near) = ([0; 64], puzzle.knights.goal.holding(colour, all));
            for _ in 0..most.min(64) {
                (all - near).for_each(|square| moves[square.index()] += 1);
                near = near.fold(near, |wider: Bitboard, square| wider | puzzle.attacks(square, all));
            }
            moves
        }))
    }
}

impl Heuristic<Variant> for MovesHome {
    type Memo = Cost;
    const INCREMENTAL: bool = false;

    fn evaluate(&self, puzzle: &Variant, Position { board, turn }: &Position) -> Cost {
        let needs = |colour: Piece| -> Cost {
            board
                .holding(colour, puzzle.knights.all)
                .map(|square| Cost::from(self.0[colour as usize][square.index()]))
                .sum()
        };
        match *turn {
            None => needs(Piece::White) + needs(Piece::Black),
            // The colour to move has the odd moves, and the other the even ones.
            Some(mover) => (2 * needs(mover)).saturating_sub(1).max(2 * needs(super::other(mover))),
        }
    }

    #[inline]
    fn estimate(&self, moves: &Cost) -> Option<Cost> {
        Some(*moves)
    }
}
