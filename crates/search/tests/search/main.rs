//! The core against Dijkstra's algorithm, and against faults that other solvers have shipped.

mod answers;
mod anytime;
mod audits;
mod batches;
mod costs;
mod fifteen;
mod graph;
mod hanoi;
mod limits;
mod pattern_databases;
mod ranking;
mod repetition;
mod strategy;
mod tables;
