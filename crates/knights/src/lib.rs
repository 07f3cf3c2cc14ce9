#![doc = include_str!("../README.md")]

#[cfg(feature = "kit")]
mod adapter;
#[cfg(test)]
mod audits;
mod bitboard;
mod board;
mod connectivity;
mod detours;
mod distance;
mod flow;
mod marks;
mod matching;
mod misplaced;
mod obstacle;
mod one_empty;
mod rules;
mod solver;
mod table;
mod text;

pub use board::{Board, Move, Piece};
pub use idastar::{self, Outcome, Puzzle, Search, Solver};
pub use obstacle::Obstacle;
pub use rules::{DefinitionError, Knights};
pub use solver::{Guide, KnightSolver};
pub use text::Misfit;
