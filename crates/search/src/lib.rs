#![doc = include_str!("../README.md")]

mod any_heuristic;
mod anytime;
mod audit;
mod batches;
mod beam;
mod bits;
mod breadth_first;
mod budget;
mod closures;
mod combine;
mod deepening;
mod depth_first;
pub mod grid;
mod held;
mod limits;
mod message;
mod model;
mod move_pairs;
mod ordered_cost;
#[cfg(feature = "parallel")]
mod parallel;
mod pass;
mod path;
mod report;
mod run;
mod search;
mod solver;
pub mod strategy;
pub mod table;
mod thresholds;
mod transpositions;
mod tree;

pub use audit::{Counterexample, Coverage, Fault, audit};
pub use bits::set_bits;
pub use breadth_first::{End, Reached, breadth_first};
pub use budget::Budget;
pub use closures::{PathReport, idastar};
pub use combine::{Max, Sum};
pub use message::{Message, ToMessage, quoted};
pub use model::{Blind, Cost, Heuristic, Puzzle};
pub use move_pairs::{MovePairs, Product};
pub use ordered_cost::OrderedCost;
pub use report::{Iteration, Outcome, Report, Solution, Standing, Stop, Visit};
pub use run::Run;
pub use search::{Cancel, Progress, Search};
pub use solver::{Guided, Solver};
