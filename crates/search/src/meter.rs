//! Checks the limits once in many nodes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Cost, Search, Stop};

/// Checks begin close together, for puzzles whose nodes are slow, and spread out to this.
const LONGEST_INTERVAL: u64 = 2048;
const FIRST_INTERVAL: u64 = 64;

/// The nodes that one pass may generate, shared by its threads.
pub(crate) struct Allowance {
    limit: u64,
    spent: AtomicU64,
}

impl Allowance {
    pub fn new(limit: u64) -> Self {
        Self { limit, spent: AtomicU64::new(0) }
    }
}

/// One thread's account with an [`Allowance`].
pub(crate) struct Meter<'a> {
    search: &'a Search<'a>,
    allowance: &'a Allowance,
    bound: Cost,
    paid: u64,
    interval: u64,
    /// The thread's node count at which it must next call [`Self::check`].
    pub due: u64,
}

impl<'a> Meter<'a> {
    pub fn new(search: &'a Search<'a>, allowance: &'a Allowance, bound: Cost) -> Self {
        let due = FIRST_INTERVAL.min(allowance.limit);
        Self { search, allowance, bound, paid: 0, interval: FIRST_INTERVAL, due }
    }

    #[cold]
    pub fn check(&mut self, nodes: u64) -> Result<(), Stop> {
        let fresh = nodes.saturating_sub(self.paid);
        self.paid = nodes;
        let spent = self.allowance.spent.fetch_add(fresh, Relaxed) + fresh;
        if spent >= self.allowance.limit {
            return Err(Stop::Nodes);
        }
        if self.interval < LONGEST_INTERVAL {
            self.interval *= 2;
        } else if let Some(progress) = self.search.progress {
            progress.record(self.bound, fresh);
        }
        self.due = nodes + self.interval.min(self.allowance.limit - spent);
        self.search.check_interrupts()
    }
}
