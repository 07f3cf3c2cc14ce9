#![doc = include_str!("../README.md")]

mod audit;
mod closures;
mod deepening;
pub mod grid;
mod meter;
mod model;
#[cfg(feature = "parallel")]
mod parallel;
mod report;
mod run;
mod search;
mod solver;
pub mod table;
mod trail;
mod transpositions;
mod tree;
mod walk;

pub use audit::{Counterexample, Coverage, Fault, audit};
pub use closures::idastar;
pub use model::{Blind, Cost, Heuristic, Puzzle};
pub use report::{Iteration, Outcome, Report, Solution, Stop, Visit};
pub use run::Run;
pub use search::{Cancel, Progress, Search};
pub use solver::{Guided, Solver};
