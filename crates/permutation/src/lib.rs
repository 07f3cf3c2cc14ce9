#![doc = include_str!("../README.md")]

#[cfg(feature = "kit")]
mod adapter;
#[cfg(test)]
mod audits;
mod census;
mod databases;
mod definition;
mod group;
mod labelled;
mod moves;
mod pattern;
mod perm;
mod pieces;
mod plan;
mod rules;
mod short_words;
mod simple;
mod solver;
mod symmetry;

pub use definition::DefinitionError;
pub use idastar::{self, Outcome, Puzzle, Search, Solver};
pub use moves::Move;
pub use rules::{Board, Misfit, Obstacle, Permutation};
pub use solver::{Guide, PermutationSolver};
