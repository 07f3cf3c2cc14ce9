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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answered {
    /// One that the statement foresees.
    AsUsual,
    /// The nearest that the statement has, for a board that it rules out as it has no solution at any length.
    Unsolvable,
}

/// A contest problem. `idastar-catalogue` has examples.
pub trait Problem: Send + Sync + 'static {
    /// The kind of puzzle.
    type Game: Game;

    /// The puzzle.
    fn game(&self) -> &Self::Game;

    /// How an input file writes boards; see [`Notation::strict`].
    fn notation(&self) -> Notation<'_, BoardOf<Self>>;

    /// Replaces the statement's limit on moves.
    ///
    /// # Errors
    /// If it has none: the problem's name, and why.
    fn set_limit(&mut self, limit: Cost) -> Result<(), String>;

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

    /// What an input file has before and after so many boards.
    fn frame(&self, boards: u64) -> (String, &'static str);

    /// A board as an input file has it, with its last newline.
    fn write(&self, board: &BoardOf<Self>) -> String;

    /// The most boards that the statement allows in a file.
    fn most_cases(&self) -> usize;

    /// Boards on which programs go wrong, the quickest to solve first, and no more than fit in a file.
    ///
    /// # Errors
    /// If the sampler finds none.
    fn traps(&self, sampler: &mut Sampler<'_, Self::Game>) -> Result<Vec<BoardOf<Self>>, SampleError>;

    /// Distances for ordinary test boards; `None` for uniform boards.
    fn usual_distances(&self) -> Option<RangeInclusive<Cost>>;

    /// What is wrong with the lines `found` for a board, if that can be told.
    fn diagnose(&self, board: &BoardOf<Self>, expected: &[&str], found: &[&str]) -> Option<String>;
}
