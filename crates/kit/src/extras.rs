//! The optional capabilities of a puzzle: a trait for each, and the list of those that it has.

use idastar::grid::{Grid, SyntaxError};
use idastar::table::{Build, Census, TooLarge};
use idastar::{Cost, Message, Puzzle, Search, Stop};

use crate::any::Scrambler;
use crate::by_distance::ByDistance;
use crate::freedom::{Ending, Freedom};
use crate::look::Look;
use crate::random::Random;
use crate::wording::Unit;

/// The optional traits that a [`Game`](crate::Game) implements. Each method adds the trait of its name.
pub struct Extras<G: Puzzle> {
    pub(crate) draw: Option<fn(&G) -> &dyn Draw<G>>,
    pub(crate) draw_level: Option<fn(&G) -> &dyn DrawLevel<G>>,
    pub(crate) steps: Option<fn(&G) -> &dyn Steps<G>>,
    pub(crate) vary: Option<fn(&G) -> &dyn Vary<G>>,
    pub(crate) count: Option<fn(&G) -> &dyn Count<G>>,
    pub(crate) goal: Option<fn(&G) -> &dyn Goal<G>>,
    pub(crate) sample: Option<fn(&G) -> &dyn Sample<G>>,
    pub(crate) detail: Option<fn(&G) -> &dyn Detail<G>>,
    pub(crate) twisty: Option<fn(&G) -> &dyn Twisty<G>>,
}

macro_rules! extras {
    ($($name:ident: $trait:ident),*) => {
        impl<G: Puzzle> Extras<G> {
            /// None of them.
            pub const NONE: Self = Self { $($name: None),* };

            $(#[doc = concat!("With [`", stringify!($trait), "`].")]
            #[must_use]
            pub const fn $name(self) -> Self where G: $trait<G> {
                Self { $name: Some(|game| game), ..self }
            })*
        }
    };
}

extras!(draw: Draw, draw_level: DrawLevel, steps: Steps, vary: Vary, count: Count, goal: Goal, sample: Sample, detail: Detail, twisty: Twisty);

/// Pictures, for a puzzle whose pieces move among the cells of a grid.
pub trait Draw<P: Puzzle> {
    /// The cells.
    fn grid(&self) -> &Grid;

    /// What each cell holds, in reading order.
    fn looks(&self, board: &P::State) -> Vec<Look>;

    /// For each piece that a move takes along, the cells that it goes from and to.
    fn shifts(&self, mv: &P::Move) -> Vec<(usize, usize)>;

    /// The cells that get a darker background.
    fn tinted(&self) -> Vec<usize> {
        Vec::new()
    }

    /// The names of the columns and of the rows, for a puzzle whose moves name cells by them.
    fn coordinates(&self) -> Option<[Vec<String>; 2]> {
        None
    }

    /// Groups of cells that belong together, such as the faces of a cube. Each gets a frame.
    fn faces(&self) -> Vec<Vec<usize>> {
        Vec::new()
    }

    /// Where a piece leaves the board to win: its last cell at the edge, and the one before that.
    fn exit(&self) -> Option<[usize; 2]> {
        None
    }

    /// The moves whose names do not say what they do. Pictures explain them, at the board's edge or in a key.
    fn named_moves(&self) -> Vec<P::Move> {
        Vec::new()
    }

    /// For a puzzle with several goals, a caption and one board that stands for them all.
    fn goals(&self) -> Option<(&str, Vec<Look>)> {
        None
    }

    /// A short sentence that helps to read a picture.
    fn note(&self) -> Option<Message> {
        None
    }
}

/// Pictures, for a puzzle whose boards are *levels*: each has a grid and a goal of its own.
pub trait DrawLevel<P: Puzzle> {
    /// The board's cells.
    fn grid<'a>(&self, board: &'a P::State) -> &'a Grid;

    /// What each cell holds, in reading order.
    fn looks(&self, board: &P::State) -> Vec<Look>;

    /// The same once the level is solved. The cells of its [crates](Look::Crate) are marked in every picture.
    fn goal(&self, board: &P::State) -> Vec<Look>;

    /// For each piece that a move takes along, the cells that it goes from and to.
    fn shifts(&self, board: &P::State, mv: &P::Move) -> Vec<(usize, usize)>;
}

/// For a puzzle whose solver takes several of a player's steps as one move, as with a walk to a box and its push. Answers,
/// pictures and replays go step by step. A step's name is one letter, and those of a solution are run together.
pub trait Steps<P: Puzzle> {
    /// The steps that are legal next, in move order.
    fn steps(&self, board: &P::State) -> Vec<P::Move>;

    /// The steps of a legal move.
    fn steps_of(&self, board: &P::State, mv: &P::Move) -> Vec<P::Move>;

    /// Whether the step of this name moves nothing but the player.
    fn is_walk(&self, name: &str) -> bool;

    /// What a length counts, if walks are free.
    fn unit_without_walks(&self) -> Option<Unit>;

    /// The same puzzle, with a length that counts the walks or does not.
    fn with_free_walks(&self, are_free: bool) -> P;

    /// The names of the steps that a text means, with spaces between them.
    ///
    /// # Errors
    /// What is wrong with the text.
    fn read_steps(&self, text: &str) -> Result<String, Message>;
}

/// Hard boards, for a puzzle whose boards bring their own pieces or walls. Those of one board are its *set*.
pub trait Vary<P: Puzzle> {
    /// All positions of this board's set that can be solved, within the search's limit on cost.
    ///
    /// # Errors
    /// The limit of the search that it met.
    fn solvable_like(&self, board: &P::State, search: &Search<'_>) -> Result<ByDistance<P::State>, Stop>;

    /// Just those that are connected with this solved board, where that is quicker.
    ///
    /// # Errors
    /// The limit of the search that it met.
    fn solvable_near(&self, solved: &P::State, search: &Search<'_>) -> Result<ByDistance<P::State>, Stop> {
        self.solvable_like(solved, search)
    }

    /// A solved board whose set differs a little. The first of such a series is from [`Game::solved_board`](crate::Game::solved_board).
    fn varied(&self, solved: &P::State, random: &mut Random) -> P::State;
}

/// A census: how many positions lie at each distance from the goal.
pub trait Count<P: Puzzle> {
    /// Takes the census, unless the `build` stops it.
    ///
    /// # Errors
    /// If that needs more than `memory` bytes.
    fn census(&self, memory: usize, build: &Build) -> Result<Census<P::State>, TooLarge>;

    /// What it counts, in the plural.
    fn counted(&self) -> &str {
        "positions"
    }
}

/// A goal that is one picture.
pub trait Goal<P> {
    /// The goal on one line, with `/` between rows.
    fn picture(&self) -> String;

    /// The same rules with another goal, which may have another size. It is given as a picture, or
    /// as [`Game::write`](crate::Game::write) writes a board.
    ///
    /// # Errors
    /// Why the text is no goal.
    fn with_goal(&self, picture: &str) -> Result<P, Message>;

    /// The names that [`with_goal`](Self::with_goal) takes in place of a picture.
    fn names(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Whether the other goal may have another number of cells.
    fn can_resize(&self) -> bool {
        true
    }
}

/// Better ways to draw random boards than walks from the goal.
pub trait Sample<P: Puzzle> {
    /// Boards drawn uniformly from the solvable ones, if that takes no table.
    fn shuffled(&self, _count: usize, _random: &mut Random) -> Option<Vec<P::State>> {
        None
    }

    /// Whether the [`table`](Self::table), or that of one [set](Vary), takes about a second at most to build.
    fn is_small(&self) -> bool {
        false
    }

    /// A table of all distances, if it fits in `memory` bytes.
    fn table(&self, _memory: usize) -> Option<Box<dyn SampleTable<P::State>>> {
        None
    }

    /// Whether undoing any move from any board gives a board from which that move leads back. Walks from the goal then go
    /// backward, and so stay near it even where moves go only one way.
    fn can_walk_backward(&self) -> bool {
        false
    }

    /// What the boards drawn have in common, where they are not all of the puzzle's, to follow the word "have".
    fn restriction(&self) -> Option<Message> {
        None
    }

    /// A distance that no board exceeds, for a puzzle that knows one though it has no table.
    fn distance_limit(&self, _memory: usize) -> Option<Cost> {
        None
    }
}

/// Draws boards from a table of distances. Every [`Layers`](idastar::table::Layers) is one.
pub trait SampleTable<Board> {
    /// Boards drawn uniformly from the solvable ones.
    fn uniform(&mut self, count: usize, random: &mut Random) -> Vec<Board>;

    /// All the boards at a distance, if it can list them and they are at most so many.
    fn all_at(&mut self, _distance: Cost, _most: u64) -> Option<Vec<Board>> {
        None
    }

    /// Boards whose shortest solutions have `distance` moves.
    ///
    /// # Errors
    /// If none is found.
    fn at(&mut self, distance: Cost, count: usize, random: &mut Random) -> Result<Vec<Board>, Miss>;
}

/// Why no board was found at a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Miss {
    /// There is none.
    NoSuchBoard,
    /// The search for one was given up.
    GaveUp,
}

/// A number that is part of an answer, such as which of several goals the moves reach.
pub trait Detail<P: Puzzle> {
    /// One lower-case word, which is also its field in JSON.
    fn name(&self) -> &'static str;

    /// The number, for moves that solve the board.
    fn of(&self, board: &P::State, moves: &[P::Move]) -> Option<u64>;

    /// The number as it follows a solution's length.
    fn in_words(&self, value: u64) -> String {
        format!("{} {value}", self.name())
    }

    /// What moves with this number do, to follow the word "they".
    fn describe(&self, value: u64) -> String {
        format!("give {} {value}", self.name())
    }
}

/// What cubers ask of a puzzle whose moves are always the same. Moves go by their index in move order.
pub trait Twisty<P: Puzzle> {
    /// The board that some moves make of the goal.
    ///
    /// # Errors
    /// Where the text has no move.
    fn scramble(&self, text: &str) -> Result<P::State, SyntaxError>;

    /// A function that gives a scramble for a solvable board, unless it finds none, with tables of so many bytes.
    fn scrambler(&self, memory: usize) -> Scrambler<'_, P::State>;

    /// The same puzzle with `only` these moves and their powers, if any are given, and perhaps in the quarter-turn metric.
    ///
    /// # Errors
    /// If a name is not that of a move.
    fn restricted(&self, only: &[&str], in_quarter_turns: bool) -> Result<P, Message>;

    /// The same puzzle, with more ways to solve it.
    ///
    /// # Errors
    /// If a name is not that of a move, or the puzzle has no sides.
    fn with_freedom(&self, freedom: &Freedom<'_>) -> Result<P, Message>;

    /// For such a puzzle, the way in which a board is solved.
    fn ending(&self, board: &P::State) -> Option<Ending>;

    /// Whether the move of this name is free before and after a solution.
    fn is_adjustment(&self, name: &str) -> bool;

    /// The names of all moves.
    fn move_names(&self) -> Vec<&str>;

    /// Whether two moves come to the same in either order.
    fn commute(&self, one: usize, other: usize) -> bool;

    /// Whether some positions are illegal, so that only one order of moves that commute may be allowed.
    fn forbids_positions(&self) -> bool {
        false
    }

    /// A random board that takes fewer moves than this gives no scramble.
    fn shortest_scramble(&self) -> usize {
        0
    }

    /// Whether these moves come to nothing, or to one move.
    fn merge(&self, moves: &[usize]) -> bool;
}
