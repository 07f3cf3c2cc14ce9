//! Any puzzle behind one interface, so that a front end is compiled once and not for each puzzle.
//!
//! A board is an opaque handle, and a move is its name, or its place among the legal moves of a board. Types are erased once for each
//! board: the search behind an [`AnySolver`] is compiled for its puzzle, and no node pays for this.

mod board;
mod erasure;
mod game;
mod memory;
mod sampling;
mod solver;

pub use self::board::AnyBoard;
pub use self::game::{AnyGame, AnySteps, AnyTwisty, BoardCensus, Drawing, Scrambler, Skip};
pub use self::memory::Memory;
pub use self::sampling::{Sampling, Sets};
pub(crate) use self::solver::Listener;
pub use self::solver::{Answer, AnySolver, Name, default_solver};
