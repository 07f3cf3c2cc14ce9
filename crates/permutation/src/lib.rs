#![doc = include_str!("../README.md")]

#[cfg(feature = "kit")]
mod adapter;
#[cfg(test)]
mod audits;
mod cell_map;
mod census;
mod databases;
mod definition;
mod group;
mod heuristics;
mod labelled;
mod moves;
mod pattern;
mod pieces;
mod plan;
mod rules;
mod short_words;
mod simple;
mod symmetry;

pub use definition::DefinitionError;
pub use heuristics::{Guide, PermutationSolver};
pub use idastar::{self, Outcome, Puzzle, Search, Solver};
pub use moves::Move;
pub use rules::{Board, Permutation};
