//! Contest problems: each is a puzzle with a format of input and output.

use std::ops::RangeInclusive;

use idastar::{Cost, Puzzle, Search, Stop};

use crate::game::Game;
use crate::read::Notation;
use crate::sample::{SampleError, Sampler};
use crate::solver::BoxedSolver;

/// A board of a problem's puzzle.
pub type BoardOf<P> = <<P as Problem>::Game as Puzzle>::State;

/// What kind of answer was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answered {
    /// One that the statement foresees.
    AsUsual,
    /// The nearest that the statement has, for a board that it rules out as it has no solution at any length.
    /// The text says so, to follow the words "the board is".
    Unsolvable(String),
}

/// A contest problem. `idastar-catalogue` has examples.
pub trait Problem: Send + Sync + 'static {
    /// The kind of puzzle.
    type Game: Game;

    /// The puzzle.
    fn game(&self) -> &Self::Game;

    /// How an input file writes boards; see [`Notation::strict`].
    fn notation(&self) -> Notation<'_, BoardOf<Self>>;

    /// The statement's limit on moves, past which a board counts as having no solution.
    fn limit(&self) -> Option<Cost>;

    /// Replaces the limit of a problem that has one.
    fn set_limit(&mut self, limit: Cost);

    /// Appends the lines that the judge expects for a board.
    ///
    /// # Errors
    /// If the search was stopped.
    fn answer(
        &self,
        solver: &BoxedSolver<'_, Self::Game>,
        board: &BoardOf<Self>,
        search: Search<'_>,
        output: &mut Vec<u8>,
    ) -> Result<Answered, Stop>;

    /// Judges the lines `found` for a board. They are as many as the `expected` ones, which [`answer`](Self::answer)
    /// wrote, and have no white space at their ends. Some problems have other right answers too.
    ///
    /// # Errors
    /// What is wrong with them.
    fn check(&self, board: &BoardOf<Self>, expected: &[&str], found: &[&str]) -> Result<(), String>;

    /// What an input file has before and after so many boards.
    fn frame(&self, boards: u64) -> (String, &'static str);

    /// A board as an input file has it, with its last newline.
    fn write(&self, board: &BoardOf<Self>) -> String;

    /// The most boards that the statement allows in a file.
    fn most_cases(&self) -> usize;

    /// Boards on which programs go wrong.
    ///
    /// # Errors
    /// If the sampler finds none.
    fn traps(&self, sampler: &mut Sampler<'_, Self::Game>) -> Result<Vec<BoardOf<Self>>, SampleError>;

    /// The greatest distance of an ordinary test board.
    fn farthest(&self) -> Cost;

    /// The distances of an input file's boards, where a user asks for none; `None` for uniform boards.
    fn generated_distances(&self) -> Option<RangeInclusive<Cost>>;

    /// An unsolvable board that looks like this solvable one, if the statement allows such boards.
    fn unsolvable_twin(&self, board: &BoardOf<Self>) -> Option<BoardOf<Self>>;
}
