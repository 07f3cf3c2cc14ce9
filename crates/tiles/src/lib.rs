#![doc = include_str!("../README.md")]

#[cfg(feature = "kit")]
mod adapter;
mod additive;
mod board;
mod database;
mod duplicates;
mod heuristics;
mod orders;
mod partition;
mod patterns;
mod prefetch;
mod ranking;
mod rules;
mod space;
mod text;
mod tile_sum;

pub use board::Board;
pub use heuristics::{Guide, TileSolver};
pub use idastar::{self, Outcome, Puzzle, Search, Solver};
pub use rules::{Move, Tiles};
