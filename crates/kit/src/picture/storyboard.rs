//! Boards as pictures need them, with nothing left of the puzzle's rules.

use idastar::grid::Grid;

use super::labels::Labels;
use crate::game::{Game, Look};
use crate::random::Random;

/// The cells that pieces go from and to.
pub(super) type Shifts = Vec<(usize, usize)>;

/// A board, and then the board after each move of its solution, or else its goal.
#[derive(Clone, Debug)]
pub struct Storyboard<'a> {
    pub(super) grid: &'a Grid,
    pub(super) tinted: Vec<usize>,
    pub(super) note: &'a str,
    pub(super) labels: Labels,
    pub(super) frames: Vec<Frame>,
}

#[derive(Clone, Debug)]
pub(super) struct Frame {
    /// The name of the move that led here, or a word such as `start`.
    pub name: String,
    /// Of that move in the solution, from 1.
    pub number: Option<usize>,
    pub shifts: Shifts,
    pub looks: Vec<Look>,
}

impl Frame {
    pub fn new(name: &str, looks: Vec<Look>) -> Self {
        Self { name: name.into(), number: None, shifts: Vec::new(), looks }
    }

    pub fn caption(&self) -> String {
        self.number.map_or(String::new(), |number| format!("{number}. ")) + &self.name
    }
}

impl<'a> Storyboard<'a> {
    /// A solution. `None` for a puzzle that does not implement [`Draw`](crate::Draw).
    pub fn new<G: Game>(game: &'a G, start: &G::State, moves: &[G::Move]) -> Option<Self> {
        let (draw, mut board) = (game.as_draw()?, start.clone());
        let mut frames = vec![Frame::new("start", draw.looks(start))];
        for mv in moves {
            game.apply(&mut board, mv);
            let frame = Frame::new(&game.move_name(mv), draw.looks(&board));
            frames.push(Frame { number: Some(frames.len()), shifts: draw.shifts(mv), ..frame });
        }
        let named = draw.named_moves().into_iter().map(|mv| (game.move_name(&mv).into(), draw.shifts(&mv)));
        let labels = Labels::new(draw.grid(), draw.coordinates(), named);
        Some(Self { grid: draw.grid(), tinted: draw.tinted(), note: draw.note(), labels, frames })
    }

    /// The start and the goal, with no answer.
    pub fn question<G: Game>(game: &'a G, start: &G::State) -> Option<Self> {
        let (draw, mut storyboard) = (game.as_draw()?, Self::new(game, start, &[])?);
        let (name, looks) =
            draw.goals().unwrap_or_else(|| ("goal", draw.looks(&game.solved_board(&mut Random::new(0)))));
        storyboard.frames.push(Frame::new(name, looks));
        Some(storyboard)
    }
}
