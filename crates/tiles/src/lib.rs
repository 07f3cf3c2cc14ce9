#![doc = include_str!("../README.md")]

#[cfg(feature = "kit")]
mod adapter;
#[cfg(test)]
mod audits;
mod board;
mod database;
mod patterns;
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
