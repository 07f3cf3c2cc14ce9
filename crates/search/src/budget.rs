//! What is left of the threshold, as move generation sees it.

use std::cell::Cell;

use crate::Cost;

/// The limits are checked between nodes, and also once in so many moves of one node.
pub(crate) const LONG_MOVE_LIST: u64 = 1024;

/// The cost that the rest of a solution may have, given to [`Puzzle::moves_within`](crate::Puzzle::moves_within).
/// It notes what is asked of it, from which the search learns how far to raise its threshold.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    left: Cost,
    refusals: &'a Refusals,
}

/// The moves of one node that were left out for the budget.
#[derive(Debug, Default)]
pub(crate) struct Refusals {
    /// The least by which one may have exceeded the budget, less 1.
    pub least_excess: Cell<Option<Cost>>,
    pub count: Cell<u64>,
}

impl<'a> Budget<'a> {
    #[inline(always)]
    pub(crate) fn new(left: Cost, refusals: &'a Refusals) -> Self {
        Self { left, refusals }
    }

    /// The most that the next move and all after it may cost. Once this is read, the search assumes that moves were
    /// left out, so it raises its threshold by 1 and never concludes that there is no solution.
    #[inline(always)]
    pub fn left(self) -> Cost {
        self.refusals.least_excess.set(Some(0));
        self.left
    }

    /// Whether to give a move, if it and all after it cost at least `needed`. A refused move counts as a node that was
    /// cut off. In a very long list this says yes to all, so that the search gets to check its limits.
    #[inline(always)]
    pub fn admits(self, needed: Cost) -> bool {
        let Refusals { least_excess, count } = self.refusals;
        if needed <= self.left || count.get() >= LONG_MOVE_LIST {
            return true;
        }
        least_excess.set(Some(least_excess.get().unwrap_or(Cost::MAX).min(needed - self.left - 1)));
        count.set(count.get() + 1);
        false
    }
}
