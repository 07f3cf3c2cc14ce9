//! The core against Dijkstra's algorithm, and against faults that other solvers have shipped.

mod answers;
mod audits;
mod graph;
mod limits;
mod tables;
