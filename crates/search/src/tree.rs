//! What a depth-first search is given, and what it gives back.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use foldhash::quality::FixedState;

use crate::budget::Refusals;
use crate::{Budget, Cost, Puzzle, Solution, Stop, Visit};

pub(crate) type Listener<'a, M> = &'a mut dyn FnMut(&[M]) -> ControlFlow<()>;
pub(crate) type Tracer<'a, M> = &'a mut dyn FnMut(Visit<'_, M>);

/// What a depth-first search looks for.
pub(crate) enum Query<'a, M> {
    /// The first solution within the threshold.
    First,
    /// The same, with every node shown.
    Trace(Tracer<'a, M>),
    /// The cheapest solution within the threshold, by branch and bound. It holds the best so far.
    Cheapest(Option<Solution<M>>),
    /// Every solution. The listener has had the first `listed`, in a pass that was begun again.
    List { listener: Listener<'a, M>, listed: u128 },
    /// The number of solutions, with this much memory for subtotals.
    Count { bytes: usize },
    /// The paths that cut the tree, of at most `depth` moves, up to the first goal above them.
    #[cfg(feature = "parallel")]
    Split { depth: usize, paths: &'a mut Vec<Vec<M>> },
    /// The first solution of a subtree, unless the test says that an earlier subtree has one.
    #[cfg(feature = "parallel")]
    FirstUnless(&'a dyn Fn() -> bool),
}

impl<M> Query<'_, M> {
    /// Whether the first solution is all that is wanted.
    pub fn wants_first(&self) -> bool {
        #[cfg(feature = "parallel")]
        if let Self::FirstUnless(_) = self {
            return true;
        }
        matches!(self, Self::First)
    }

    pub fn wants_all(&self) -> bool {
        matches!(self, Self::List { .. } | Self::Count { .. })
    }
}

/// Why a depth-first search ended before its tree did.
pub(crate) enum Halt<M> {
    Found(Vec<M>),
    Stopped(Stop),
    /// It repeats so much of its work that another method is worth a try.
    Repeats,
    /// Nobody wants the rest.
    Dismissed,
}

/// What a depth-first search counts.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub nodes: u64,
    /// Nodes that were not cut off. Signed, as the search of a subtree first takes off its root, which is counted already.
    pub kept: i64,
    pub solutions: u128,
    /// The least `f - (threshold + 1)` among the nodes that were cut off, or else `Cost::MAX`.
    least_excess: Cost,
}

impl Counts {
    pub const ZERO: Self = Self { nodes: 0, kept: 0, solutions: 0, least_excess: Cost::MAX };

    /// The least f that was cut off, if any was.
    pub fn least_cutoff(&self, threshold: Cost) -> Option<Cost> {
        (self.least_excess < Cost::MAX).then(|| self.least_excess.saturating_add(threshold + 1))
    }

    /// Whether a child is within the threshold, given its parent's `allowance`: `threshold + 1 - g`.
    /// If it is not, notes by how much.
    #[inline(always)]
    pub fn admits(&mut self, allowance: Cost, step: Cost, estimate: Option<Cost>) -> bool {
        let Some(estimate) = estimate else { return false };
        let (excess, is_within) = step.saturating_add(estimate).overflowing_sub(allowance);
        // A child within the threshold wraps to a huge excess, so one branch that is seldom taken serves all.
        if excess < self.least_excess {
            std::hint::cold_path();
            self.least_excess = if is_within { self.least_excess } else { excess };
        }
        is_within
    }

    #[inline(always)]
    pub fn add_refusals(&mut self, refusals: &Refusals) {
        if let Some(excess) = refusals.least_excess.get() {
            self.least_excess = self.least_excess.min(excess);
            self.nodes += refusals.count.get();
        }
    }

    #[cfg(feature = "parallel")]
    pub fn plus(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            kept: self.kept + other.kept,
            solutions: self.solutions + other.solutions,
            least_excess: self.least_excess.min(other.least_excess),
        }
    }
}

/// The tree that one pass searches.
pub(crate) struct Tree<'a, P: Puzzle> {
    pub puzzle: &'a P,
    pub start: &'a P::State,
    /// The greatest f = g + h that is followed.
    pub threshold: Cost,
    pub check_cycles: bool,
}

impl<P: Puzzle> Clone for Tree<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Puzzle> Copy for Tree<'_, P> {}

impl<P: Puzzle> Tree<'_, P> {
    pub fn solution(&self, moves: Vec<P::Move>) -> Solution<P::Move> {
        let cost = moves.iter().fold(0, |sum: Cost, mv| sum.saturating_add(self.puzzle.cost(mv)));
        Solution { moves, cost }
    }

    /// The hash of the state at the end of a path.
    pub fn hash_after(&self, path: &[P::Move]) -> u64 {
        let mut state = self.start.clone();
        path.iter().for_each(|mv| self.puzzle.apply(&mut state, mv));
        FixedState::default().hash_one(state)
    }

    /// How many siblings come after the nodes of a path, from a depth on.
    pub fn later_siblings(&self, path: &[P::Move], from: usize) -> u64 {
        let (puzzle, mut state, mut left, mut later) = (self.puzzle, self.start.clone(), self.threshold, 0);
        for (depth, mv) in path.iter().enumerate() {
            let (parent, last) = (state.clone(), path[..depth].last());
            puzzle.apply(&mut state, mv);
            // Moves cannot be compared, but their effects can.
            let differs = |sibling: &P::Move| {
                puzzle.successor(&parent, sibling) != state || puzzle.cost(sibling) != puzzle.cost(mv)
            };
            if depth >= from {
                let refusals = Refusals::default();
                let siblings = puzzle.moves_within(&parent, last, Budget::new(left, &refusals));
                let siblings = siblings.filter(|next| last.is_none_or(|last| !puzzle.is_reordering(last, next)));
                later += siblings.skip_while(differs).skip(1).count();
            }
            left = left.saturating_sub(puzzle.cost(mv));
        }
        later as u64
    }
}
