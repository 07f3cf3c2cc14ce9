#![doc = include_str!("../README.md")]

#[cfg(feature = "kit")]
mod adapter;
#[cfg(test)]
mod audits;
mod bitboard;
mod board;
mod compact;
mod deadlocks;
mod direction;
mod distances;
mod heuristics;
mod matching;
mod pairs;
mod room;
mod rules;
mod text;
mod walks;

pub use board::{Board, Move};
pub use heuristics::{Guide, SokobanSolver};
pub use idastar::{self, Outcome, Puzzle, Search, Solver};
pub use rules::{Metric, Sokoban};
