//! Boards as pictures need them, with nothing left of the puzzle's rules.

use idastar::grid::Grid;

use super::frame::Frame;
use super::labels::Labels;
use crate::any::{AnyBoard, AnyGame, Drawing, Name};

/// A board, and then the board after each move of its solution, or else its goal.
#[derive(Clone, Debug)]
pub struct Storyboard<'a> {
    pub(super) grid: &'a Grid,
    pub(super) tinted: Vec<usize>,
    pub(super) faces: Vec<Vec<usize>>,
    pub(super) is_level: bool,
    pub(super) note: String,
    pub(super) goal: Frame,
    pub(super) labels: Labels,
    /// A walk has no frames of its own. Its steps are in the name of the next frame, and among the `moves`.
    pub(super) frames: Vec<Frame>,
    /// Each move, with no looks.
    pub(super) moves: Vec<Frame>,
}

impl<'a> Storyboard<'a> {
    /// A solution. `None` for a puzzle that has no pictures.
    pub fn new(game: &'a dyn AnyGame, start: &'a AnyBoard, names: &[Name<'_>]) -> Option<Self> {
        let Drawing { grid, tinted, faces, is_level, exit, coordinates, named_moves, goal, note } =
            game.drawing(start)?;
        let (mut board, mut frames) = (start.clone(), vec![Frame::new("start", game.looks(start))]);
        let (mut moves, mut steps) = (Vec::new(), String::new());
        for name in names {
            let before = board.clone();
            let shifts = game.shifts(&before, game.play_named(&mut board, name)?);
            moves.push(Frame { shifts: shifts.clone(), ..Frame::new(name, Vec::new()) });
            steps += name;
            if !game.steps().is_some_and(|steps| steps.is_walk(name)) {
                let frame = Frame::new(&std::mem::take(&mut steps), game.looks(&board));
                frames.push(Frame { number: Some(frames.len()), shifts, ..frame });
            }
        }
        let (labels, goal) =
            (Labels::new(grid, coordinates, exit, named_moves.into_iter()), Frame::new(goal.0, goal.1));
        let note = note.map_or(String::new(), |note| note.to_string());
        Some(Self { grid, tinted, faces, is_level, note, goal, labels, frames, moves })
    }

    /// The start and the goal, with no answer.
    pub fn question(game: &'a dyn AnyGame, start: &'a AnyBoard) -> Option<Self> {
        let mut storyboard = Self::new(game, start, &[])?;
        storyboard.frames.push(storyboard.goal.clone());
        Some(storyboard)
    }
}
