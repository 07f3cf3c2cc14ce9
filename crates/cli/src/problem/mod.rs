//! The contest problems: each is a puzzle with a format of input and output.

mod knights;
mod rotation;

use clap::ValueEnum;
use idastar::{Cost, Search, Stop};

pub use self::knights::KnightProblem;
pub use self::rotation::RotationProblem;
use crate::failure::Result;
use crate::game::Game;
use crate::input::{Lines, Reader};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ProblemName {
    /// Knights, up to 15 moves (also p2324, bzoj1085)
    #[value(alias = "p2324", alias = "bzoj1085")]
    Scoi2005,
    /// Knights in FEN, up to 10 moves (also knightsfen)
    #[value(alias = "knightsfen")]
    Uva10422,
    /// The Rotation Game (also poj2286, hdu1667)
    #[value(alias = "poj2286", alias = "hdu1667")]
    Uva1343,
}

/// Evaluates an expression that is generic over [`Problem`], with another limit on moves if any.
macro_rules! with_problem {
    ($name:expr, $limit:expr, |$problem:ident| $body:expr) => {{
        use $crate::problem::{KnightProblem, ProblemName, RotationProblem};
        match $name {
            ProblemName::Scoi2005 | ProblemName::Uva10422 => {
                let $problem = &KnightProblem::new($name, $limit);
                $body
            }
            ProblemName::Uva1343 => {
                let $problem = &RotationProblem::new($limit)?;
                $body
            }
        }
    }};
}
pub(crate) use with_problem;

pub type Board<P> = <<P as Problem>::Game as idastar::Puzzle>::State;
pub type SolverOf<P> = <<P as Problem>::Game as Game>::Solver;

/// An answer that was written.
#[derive(PartialEq, Eq)]
pub enum Verdict {
    Ordinary,
    /// The usual line, for a board that has no solution at any length.
    Unsolvable,
}

pub trait Problem: Sync {
    type Game: Game;

    fn game(&self) -> &Self::Game;
    fn reader(&self, lines: Lines) -> Reader<'_, Self::Game>;
    fn answer(
        &self,
        solver: &SolverOf<Self>,
        board: &Board<Self>,
        search: Search<'_>,
        output: &mut Vec<u8>,
    ) -> Result<Verdict, Stop>;

    /// What an input file has before and after so many boards.
    fn frame(&self, boards: u64) -> (String, &'static str);
    /// A board as an input file has it, with its last newline.
    fn write(&self, board: &Board<Self>) -> String;

    /// The most boards that the statement allows in a file.
    fn most_cases(&self) -> usize;
    /// The distances at which programs go wrong, the quickest to solve first.
    fn traps(&self) -> Vec<Cost>;
    /// Distances for the boards that follow the traps; `None` for uniform boards.
    fn usual_distances(&self) -> Option<std::ops::RangeInclusive<Cost>>;
    /// What is wrong with the lines `found` for a board, if that can be told.
    fn diagnose(&self, board: &Board<Self>, expected: &[&str], found: &[&str]) -> Option<String>;
}
