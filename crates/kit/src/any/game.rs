//! A puzzle of any type.

use std::any::Any;

use idastar::grid::{Grid, SyntaxError};
use idastar::table::{Census, TooLarge};
use idastar::{Cost, Message, Search};

use super::{AnyBoard, AnySolver, Memory, Name, Sampling};
use crate::freedom::{Ending, Freedom};
use crate::look::Look;
use crate::random::Random;
use crate::read::Notation;
use crate::wording::Unit;

/// What a front end sees of a puzzle. Every [`Game`](crate::Game) is one, and the methods that they share have the same meaning.
#[expect(missing_docs, reason = "`Game` and the traits of its extras document them")]
pub trait AnyGame: Any + Send + Sync {
    fn notation(&self) -> Notation<'_, AnyBoard>;
    fn write(&self, board: &AnyBoard) -> String;
    fn solved_board(&self, random: &mut Random) -> AnyBoard;
    fn has_fixed_pieces(&self) -> bool;
    fn is_goal(&self, board: &AnyBoard) -> bool;
    fn why_unsolvable(&self, board: &AnyBoard) -> Option<Message>;

    /// The names of the legal moves, or of the [steps](crate::Steps) of a puzzle that has them. Other methods take a move by its index here.
    fn moves(&self, board: &AnyBoard) -> Vec<Name<'_>>;
    fn apply(&self, board: &mut AnyBoard, mv: usize);
    fn is_move_alias(&self, board: &AnyBoard, mv: usize, word: &str) -> bool;
    fn why_illegal(&self, board: &AnyBoard, name: &str) -> Option<Message>;
    fn attempted_move(&self, board: &AnyBoard, from: usize, to: Option<usize>) -> Option<String>;
    fn whose_turn(&self, board: &AnyBoard) -> Option<Message>;
    fn fitted(&self, board: &AnyBoard, line: &str) -> Option<(Box<dyn AnyGame>, AnyBoard)>;
    fn move_legend(&self, board: &AnyBoard) -> Message;
    fn other_convention(&self, moves: &str) -> Option<(String, Message)>;

    /// The names of the heuristics that suit the puzzle: `auto` first, and then from the weakest to the strongest.
    fn heuristics(&self) -> Vec<&'static str>;
    /// The name of the one that textbooks use.
    fn classic_heuristic(&self) -> &'static str;
    fn heuristic_help(&self, name: &str) -> Option<Message>;
    /// The names of the legal moves, each with the rule by which a search skips it, if any.
    /// `last` is the board before, and the name of the move from there.
    fn search_moves(&self, board: &AnyBoard, last: Option<(&AnyBoard, &str)>) -> Vec<(Name<'_>, Option<Skip>)>;
    /// A solver with the heuristic of this name, in any case. Under any but `auto` it searches [plainly](idastar::Search::plain).
    fn solver(&self, heuristic: &str, memory: usize) -> Result<Box<dyn AnySolver + '_>, Message>;
    /// What breadth-first search holds on its way to a solution of `depth` moves, beside IDA*.
    fn memory_of_searches(&self, board: &AnyBoard, depth: Cost, search: &Search<'_>) -> Memory;

    /// If not, its boards have no drawing and no looks, and its moves no shifts.
    fn has_pictures(&self) -> bool;
    fn drawing<'a>(&'a self, board: &'a AnyBoard) -> Option<Drawing<'a>>;
    fn looks(&self, board: &AnyBoard) -> Vec<Look>;
    fn shifts(&self, board: &AnyBoard, mv: usize) -> Vec<(usize, usize)>;

    /// Counts the positions that a `board` reaches, or else those that reach the goal, within the search's memory and time.
    /// For a puzzle that does not [`Count`](crate::Count) those, it counts what its goal reaches.
    fn census(&self, board: Option<&AnyBoard>, search: &Search<'_>) -> Result<BoardCensus<'_>, TooLarge>;

    /// The goal as a picture, and whether another may have another size, if it can be replaced.
    fn goal(&self) -> Option<(String, bool)>;
    fn goal_names(&self) -> Vec<&str>;
    fn with_goal_picture(&self, picture: &str) -> Result<Box<dyn AnyGame>, Message>;

    /// The name of the [`Detail`](crate::Detail) that its answers have, if any.
    fn detail_name(&self) -> Option<&'static str>;
    /// The detail's value for a solution, and its description.
    fn detail(&self, board: &AnyBoard, moves: &[Name<'_>]) -> Option<(u64, String)>;
    fn detail_in_words(&self, value: u64) -> Option<String>;

    fn steps(&self) -> Option<&dyn AnySteps>;
    fn sampling(&self) -> &dyn Sampling;
    fn twisty(&self) -> Option<&dyn AnyTwisty>;
}

impl dyn AnyGame + '_ {
    /// What its lengths count.
    pub fn unit(&self) -> Unit {
        self.steps().and_then(AnySteps::unit_without_walks).unwrap_or(Unit::MOVES)
    }

    /// The length of a solution.
    #[inline]
    pub fn length(&self, moves: &[Name<'_>]) -> Cost {
        let steps = self.steps().filter(|steps| steps.unit_without_walks().is_some());
        steps.map_or(moves.len(), |steps| moves.iter().filter(|name| !steps.is_walk(name)).count()) as Cost
    }
}

/// Why a search does not try a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Skip {
    /// It takes the last move back.
    Undoes,
    /// It and the last move do what fewer moves do.
    Detour,
    /// It and the last move are tried in the other order.
    Reordering,
}

/// What a census has found.
#[derive(Clone)]
#[non_exhaustive]
pub struct BoardCensus<'a> {
    /// The positions by their distance from the board or, with none, to the goal. Its `hardest` are those of the last layer.
    pub layers: Census<AnyBoard>,
    /// Those of them that can be solved, by their distance to the goal. `None` if the time ran out.
    pub to_goal: Option<Census<AnyBoard>>,
    /// What it counts, in the plural.
    pub counted: &'a str,
}

/// What a front end sees of a puzzle that has [`Steps`](crate::Steps), whose methods these are.
#[expect(missing_docs, reason = "`Steps` documents them")]
pub trait AnySteps {
    fn is_walk(&self, name: &str) -> bool;
    fn unit_without_walks(&self) -> Option<Unit>;
    fn with_free_walks(&self, are_free: bool) -> Box<dyn AnyGame>;
    fn read_steps(&self, text: &str) -> Result<String, Message>;
}

/// All that a board's pictures have in common; see [`Draw`](crate::Draw).
#[derive(Clone, Debug)]
pub struct Drawing<'a> {
    /// The cells.
    pub grid: &'a Grid,
    pub(crate) tinted: Vec<usize>,
    pub(crate) faces: Vec<Vec<usize>>,
    /// Whether the grid and the goal are the board's own; see [`DrawLevel`](crate::DrawLevel).
    pub is_level: bool,
    /// The last cell before the exit, if there is one, and the one before that.
    pub exit: Option<[usize; 2]>,
    pub(crate) coordinates: Option<[Vec<String>; 2]>,
    pub(crate) named_moves: Vec<(String, Vec<(usize, usize)>)>,
    /// A caption, and a board that stands for all goals.
    pub goal: (&'a str, Vec<Look>),
    /// A short sentence that helps to read a picture.
    pub note: Option<Message>,
}

/// What a front end sees of a puzzle that is [`Twisty`](crate::Twisty), whose methods these are.
#[expect(missing_docs, reason = "`Twisty` documents them")]
pub trait AnyTwisty: Sync {
    fn scramble(&self, text: &str) -> Result<AnyBoard, SyntaxError>;
    fn scrambler(&self, memory: usize) -> Scrambler<'_, AnyBoard>;
    fn restricted(&self, only: &[&str], in_quarter_turns: bool) -> Result<Box<dyn AnyGame>, Message>;
    fn with_freedom(&self, freedom: &Freedom<'_>) -> Result<Box<dyn AnyGame>, Message>;
    fn ending(&self, board: &AnyBoard) -> Option<Ending>;
    fn is_adjustment(&self, name: &str) -> bool;
    fn move_names(&self) -> Vec<&str>;
    fn commute(&self, one: usize, other: usize) -> bool;
    fn forbids_positions(&self) -> bool;
    fn shortest_scramble(&self) -> usize;
    fn merge(&self, moves: &[usize]) -> bool;
}

/// Gives a scramble for a board.
pub type Scrambler<'a, Board> = Box<dyn Fn(&Board) -> Option<String> + 'a>;
