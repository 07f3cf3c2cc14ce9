//! Whether a solution is a shortest one.

use std::fmt;

use idastar::{Cost, Outcome, Search, Solver, Stop};

use crate::wording::Unit;

/// How a valid solution compares with the shortest. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// No solution is shorter.
    #[non_exhaustive]
    Optimal {
        /// Its number of moves.
        length: Cost,
    },
    /// There is a shorter one.
    #[non_exhaustive]
    TooLong {
        /// Its number of moves.
        length: Cost,
        /// The least number.
        shortest: Cost,
    },
    /// The search for a shorter one was stopped.
    #[non_exhaustive]
    Unknown {
        /// Its number of moves.
        length: Cost,
        /// No solution is shorter than this.
        lower_bound: Cost,
        /// What stopped the search.
        reason: Stop,
    },
}

impl Verdict {
    /// Searches for a solution of fewer than `length` moves.
    pub fn of<S: Solver>(solver: &S, board: &S::State, length: usize, search: Search<'_>) -> Self {
        let length = length as Cost;
        match solver.cost(board, &search.max_cost(length.saturating_sub(1))) {
            Outcome::Solved(shortest) if shortest < length => Self::TooLong { length, shortest },
            Outcome::Stopped { lower_bound, reason } => Self::Unknown { length, lower_bound, reason },
            _ => Self::Optimal { length },
        }
    }

    pub(crate) fn in_words(self, unit: Unit) -> String {
        match self {
            Self::Optimal { length } => format!("optimal: {}", unit.counted(length)),
            Self::TooLong { length, shortest } => {
                format!("valid, but {} too long: the shortest solution has {shortest}", unit.counted(length - shortest))
            }
            Self::Unknown { length, lower_bound, reason } => {
                format!("valid; stopped, {reason}: the shortest solution has {lower_bound} to {length} {}", unit.1)
            }
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Unit::MOVES))
    }
}
