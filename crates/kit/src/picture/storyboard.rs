//! A solution as pictures need it, with nothing left of the puzzle's rules.

use idastar::grid::Grid;

use crate::game::{Game, Look};

/// A board, and the board after each move of its solution.
#[derive(Clone, Debug)]
pub struct Storyboard<'a> {
    pub(super) grid: &'a Grid,
    pub(super) tinted: Vec<usize>,
    pub(super) start: Vec<Look>,
    pub(super) steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub name: String,
    /// The cells that pieces go from and to.
    pub shifts: Vec<(usize, usize)>,
    pub after: Vec<Look>,
}

impl<'a> Storyboard<'a> {
    /// `None` for a puzzle that does not implement [`Draw`](crate::Draw).
    pub fn new<G: Game>(game: &'a G, start: &G::State, moves: &[G::Move]) -> Option<Self> {
        let (draw, mut board) = (game.as_draw()?, start.clone());
        let step = |mv: &G::Move| {
            game.apply(&mut board, mv);
            Step { name: game.move_name(mv).into(), shifts: draw.shifts(mv), after: draw.looks(&board) }
        };
        let steps = moves.iter().map(step).collect();
        Some(Self { grid: draw.grid(), tinted: draw.tinted(), start: draw.looks(start), steps })
    }
}
