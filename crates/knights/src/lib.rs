#![doc = include_str!("../README.md")]

#[cfg(feature = "kit")]
mod adapter;
mod assignment;
#[cfg(test)]
mod audits;
mod bitboard;
mod board;
mod connectivity;
mod lanes;
mod matching;
mod misplaced;
mod one_empty;
mod potentials;
mod rules;
mod solver;
mod table;
mod text;

pub use board::{Board, Move, Piece};
pub use connectivity::Obstacle;
pub use idastar::{self, Outcome, Puzzle, Search, Solver};
pub use rules::{DefinitionError, Knights};
pub use solver::{Guide, KnightSolver};
pub use text::Misfit;
