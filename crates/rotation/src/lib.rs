#![doc = include_str!("../README.md")]

#[cfg(feature = "kit")]
mod adapter;
#[cfg(test)]
mod audits;
mod board;
mod classic;
mod estimates;
mod first_moves;
mod moves;
mod partial;
mod placements;
mod pull;
mod rules;
mod solver;
mod table;

pub use board::{Board, Misfit};
pub use idastar::{self, Outcome, Puzzle, Search, Solver};
pub use rules::{DefinitionError, Move, Obstacle, Rotation};
pub use solver::{Guide, RotationSolver};
