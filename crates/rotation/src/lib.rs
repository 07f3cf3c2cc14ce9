#![doc = include_str!("../README.md")]

#[cfg(feature = "kit")]
mod adapter;
mod board;
mod classic;
mod estimates;
mod first_moves;
mod heuristics;
mod moves;
mod partial;
mod placements;
mod pull;
mod rules;
mod table;

pub use board::Board;
pub use heuristics::{Guide, RotationSolver};
pub use idastar::{self, Outcome, Puzzle, Search, Solver};
pub use rules::{DefinitionError, Move, Rotation};
