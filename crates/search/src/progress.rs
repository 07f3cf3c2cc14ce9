//! Following a search from outside.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Cost;

/// Live figures of one or more searches, for another thread to display.
/// Iterations of a few thousand nodes do not show.
///
/// ```
/// use idastar::{Blind, Progress, Puzzle, Search, Solver};
/// # mod dial { include!("../tests/support/dial.rs"); } use dial::Dial;
///
/// let progress = Progress::default();
/// Dial.guided_by(Blind).solve(&1, &Search::new().plain().max_cost(16).progress(&progress));
/// assert!(progress.bound() == 16 && progress.nodes() > 100_000);
/// ```
#[derive(Debug, Default)]
pub struct Progress {
    nodes: AtomicU64,
    bound: AtomicU64,
    /// One more than the cost, so that 0 is none.
    best: AtomicU64,
    /// Likewise, in thousandths.
    built: AtomicU64,
}

impl Progress {
    /// Nodes generated so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The lower bound of the search that reported last.
    pub fn bound(&self) -> Cost {
        self.bound.load(Relaxed)
    }

    /// The cost of the best solution so far, of the unfinished search that found one last.
    pub fn best(&self) -> Option<Cost> {
        self.best.load(Relaxed).checked_sub(1)
    }

    /// While a search waits for a table, the share of it that is built, as far as its builder tells.
    pub fn built(&self) -> Option<f64> {
        self.built.load(Relaxed).checked_sub(1).map(|thousandths| thousandths as f64 / 1000.0)
    }

    pub(crate) fn record_build(&self, thousandths: Option<usize>) {
        self.built.store(thousandths.map_or(0, |done| done as u64 + 1), Relaxed);
    }

    pub(crate) fn record_best(&self, cost: Option<Cost>) {
        self.best.store(cost.map_or(0, |cost| cost.saturating_add(1)), Relaxed);
    }

    pub(crate) fn record(&self, bound: Cost, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.bound.store(bound, Relaxed);
        self.built.store(0, Relaxed);
    }
}
