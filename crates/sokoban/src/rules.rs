//! The rules, as plainly as they can be put. The search has a quicker form of them, in `compact.rs`.

use idastar::{Cost, Puzzle};

use crate::{Board, Move};

/// What the length of a solution counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    /// Every step of the player.
    #[default]
    Moves,
    /// The steps that push a box. Between two of them, the player takes the first shortest walk.
    Pushes,
}

/// The rules of Sokoban. Each [`Board`] brings its own level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sokoban {
    pub(crate) metric: Metric,
}

impl Sokoban {
    /// The rules in which each move is one step, or one push with the walk before it.
    pub fn new(metric: Metric) -> Self {
        Self { metric }
    }
}

impl Puzzle for Sokoban {
    type State = Board;
    type Move = Move;

    const MAY_HAVE_FREE_MOVES: bool = false;

    fn moves(&self, board: &Board) -> impl Iterator<Item = Move> {
        match self.metric {
            Metric::Moves => board.steps(),
            Metric::Pushes => board.pushes(),
        }
        .into_iter()
    }

    fn apply(&self, board: &mut Board, mv: &Move) {
        board.make(mv);
    }

    fn cost(&self, mv: &Move) -> Cost {
        1 + Cost::from(mv.walk)
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.is_solved()
    }
}
