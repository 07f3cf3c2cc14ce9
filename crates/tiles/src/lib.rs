#![doc = include_str!("../README.md")]

#[cfg(feature = "kit")]
mod adapter;
mod additive;
#[cfg(test)]
mod audits;
mod board;
mod database;
mod duplicates;
mod orders;
mod partition;
mod patterns;
mod prefetch;
mod ranking;
mod rules;
mod solver;
mod space;
mod text;
mod tile_sum;

pub use board::{Board, Misfit};
pub use idastar::{self, Outcome, Puzzle, Search, Solver};
pub use rules::{Move, Obstacle, Tiles};
pub use solver::{Guide, TileSolver};
