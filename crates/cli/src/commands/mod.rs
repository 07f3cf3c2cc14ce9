//! One module a command, each written once for all puzzles.

pub mod census;
pub mod check;
pub mod explain;
pub mod generate;
mod json;
pub mod judge;
pub mod list;
pub mod manual;
pub mod package;
pub mod prepare;
pub mod sheet;
pub mod show;
pub mod solve;
pub mod trace;
pub mod verify;
