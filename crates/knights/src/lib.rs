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
mod heuristics;
mod marks;
mod matching;
mod misplaced;
mod obstacle;
mod one_empty;
mod rules;
mod table;
mod text;
mod variant;

pub use board::{Board, Move, Piece};
pub use heuristics::{Guide, KnightSolver};
pub use idastar::{self, Outcome, Puzzle, Search, Solver};
pub use rules::{DefinitionError, Knights};
pub use variant::{Position, Variant, VariantSolver};
