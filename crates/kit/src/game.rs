//! What every puzzle implements for front ends.

use std::borrow::Cow;

use idastar::{Message, Puzzle, Solver, message};

use crate::any::AnyGame;
use crate::extras::Extras;
use crate::random::Random;
use crate::read::Notation;

/// A puzzle with a solver and a text form, which is enough to solve, verify, explain and generate.
/// The [crate's page](crate) has a whole example.
///
/// Each of its [`moves`](Puzzle::moves) must cost 1. Unless the puzzle has its own way to [`Sample`](crate::Sample), random boards are the
/// ends of walks from a goal, so every board that such a walk reaches must be solvable.
pub trait Game: Puzzle<State: Send + Sync, Move: Send + Sync> + Sized + Send + Sync + 'static {
    /// Selects a heuristic: an enum, or the function itself.
    type Heuristic: Copy + 'static;

    /// The heuristics by name: the default, `auto`, first, and then from the weakest, `none`, to the strongest.
    const HEURISTICS: &[(&str, Self::Heuristic)];

    /// The name of the one that textbooks use. By default it is the weakest after `none`.
    const CLASSIC_HEURISTIC: Option<&str> = None;

    /// Which of the optional traits it implements, as in `Extras::NONE.draw().count()`.
    const EXTRAS: Extras<Self> = Extras::NONE;

    /// A solver with this heuristic, whose tables stay within `memory` bytes.
    fn solver(
        &self,
        heuristic: Self::Heuristic,
        memory: usize,
    ) -> impl Solver<State = Self::State, Move = Self::Move> + Send + Sync;

    /// How boards are written.
    fn notation(&self) -> Notation<'_, Self::State>;

    /// A board on one line, in a form that the notation reads.
    fn write(&self, board: &Self::State) -> String;

    /// A move's name. The legal moves of one board have different names.
    fn move_name(&self, mv: &Self::Move) -> Cow<'_, str>;

    /// The goal, or a random one if there are several.
    fn solved_board(&self, random: &mut Random) -> Self::State;

    /// The puzzle as front ends see it. Repeat this method to have its search compiled with your crate, beside other puzzles,
    /// and not after them all.
    fn boxed(self) -> Box<dyn AnyGame> {
        Box::new(self)
    }

    /// Whether all boards have the same pieces. If not, a census needs a board.
    fn has_fixed_pieces(&self) -> bool {
        true
    }

    /// Why the board is unsolvable, where that shows without a search.
    fn why_unsolvable(&self, _board: &Self::State) -> Option<Message> {
        None
    }

    /// Why the move of this name is illegal on this board. `None` if the name is no move at all.
    fn why_illegal(&self, _board: &Self::State, _name: &str) -> Option<Message> {
        None
    }

    /// The name of the move that a player means by taking the piece on one cell of the picture to another, or by choosing it,
    /// where no legal move does that. [`why_illegal`](Self::why_illegal) then gives the reason.
    fn attempted_move(&self, _board: &Self::State, _from: usize, _to: Option<usize>) -> Option<String> {
        None
    }

    /// Whose turn it is, in a puzzle that has turns.
    fn whose_turn(&self, _board: &Self::State) -> Option<Message> {
        None
    }

    /// What a heuristic counts, where its name alone would mislead.
    fn heuristic_help(&self, _name: &str) -> Option<Message> {
        None
    }

    /// Where boards may be shorter than the goal: the puzzle that is as long as this board was in its `line`, and the board in it.
    fn fitted(&self, _board: &Self::State, _line: &str) -> Option<(Self, Self::State)> {
        None
    }

    /// How moves are written, for someone who wrote something else.
    fn move_legend(&self, board: &Self::State) -> Message {
        let moves = self.moves(board).map(|mv| self.move_name(&mv)).collect::<Vec<_>>().join(", ");
        message!(move_list { moves }, "the moves are {moves}")
    }

    /// Whether people also write `word` for this legal move.
    fn is_move_alias(&self, _board: &Self::State, _mv: &Self::Move, _word: &str) -> bool {
        false
    }

    /// Where people also write moves under another convention: the moves as they would be under this one, and what to say
    /// if those solve a board that the written ones do not.
    fn other_convention(&self, _moves: &str) -> Option<(String, Message)> {
        None
    }
}
