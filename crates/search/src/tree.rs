//! What a walk is given, and what it gives back.

use std::ops::ControlFlow;

use crate::{Cost, Puzzle, Stop, Visit};

pub(crate) type Listener<'a, M> = &'a mut dyn FnMut(&[M]) -> ControlFlow<()>;
pub(crate) type Tracer<'a, M> = &'a mut dyn FnMut(Visit<'_, M>);

/// What a walk is for.
pub(crate) enum Aim<'a, M> {
    /// The first solution.
    First,
    /// The first solution, with every node shown.
    Trace(Tracer<'a, M>),
    /// Every solution.
    List(Listener<'a, M>),
    /// The number of solutions, with this much memory for subtotals.
    Count { bytes: usize },
    /// The paths of `depth` moves, up to the first goal above them.
    #[cfg(feature = "parallel")]
    Split { depth: usize, paths: &'a mut Vec<Vec<M>> },
    /// The first solution, unless the test says that an earlier one is known.
    #[cfg(feature = "parallel")]
    Race(&'a dyn Fn() -> bool),
}

impl<M> Aim<'_, M> {
    /// Whether the first solution is all that is wanted.
    pub fn wants_first(&self) -> bool {
        #[cfg(feature = "parallel")]
        if let Self::Race(_) = self {
            return true;
        }
        matches!(self, Self::First)
    }

    pub fn wants_all(&self) -> bool {
        matches!(self, Self::List(_) | Self::Count { .. })
    }
}

/// Why a walk ended before its tree did.
pub(crate) enum Halt<M> {
    Found(Vec<M>),
    Stopped(Stop),
    /// Nobody wants the rest.
    Dismissed,
}

/// What walks add up to.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub nodes: u64,
    /// Nodes that were not cut off. Signed, as a walk first takes off the one that its prefix counted.
    pub kept: i64,
    pub solutions: u128,
    /// The least `f - (bound + 1)` among the nodes that were cut off, or else `Cost::MAX`.
    least_excess: Cost,
}

impl Tally {
    pub const ZERO: Self = Self { nodes: 0, kept: 0, solutions: 0, least_excess: Cost::MAX };

    /// The least f that was cut off, if any was.
    pub fn next_bound(&self, bound: Cost) -> Option<Cost> {
        (self.least_excess < Cost::MAX).then(|| self.least_excess.saturating_add(bound + 1))
    }

    /// Tests a child against its parent's room, and notes by how much it fails.
    #[inline(always)]
    pub fn admits(&mut self, room: Cost, step: Cost, estimate: Option<Cost>) -> bool {
        let Some(estimate) = estimate else { return false };
        let (excess, is_within) = step.saturating_add(estimate).overflowing_sub(room);
        // A child within the bound wraps to a huge excess, so one branch that is seldom taken serves all.
        if excess < self.least_excess {
            std::hint::cold_path();
            self.least_excess = if is_within { self.least_excess } else { excess };
        }
        is_within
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

/// The tree that one iteration searches.
pub(crate) struct Tree<'a, P: Puzzle, H> {
    pub puzzle: &'a P,
    pub heuristic: &'a H,
    pub start: &'a P::State,
    pub bound: Cost,
    pub check_cycles: bool,
}

impl<P: Puzzle, H> Clone for Tree<'_, P, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Puzzle, H> Copy for Tree<'_, P, H> {}

impl<P: Puzzle, H> Tree<'_, P, H> {
    /// The siblings that come after the nodes of a path, from a depth on.
    pub fn later_siblings(&self, path: &[P::Move], from: usize) -> u64 {
        let (puzzle, mut state, mut later) = (self.puzzle, self.start.clone(), 0);
        for (depth, mv) in path.iter().enumerate() {
            let parent = state.clone();
            puzzle.apply(&mut state, mv);
            // Moves cannot be compared, but their effects can.
            let differs = |sibling: &P::Move| {
                let mut other = parent.clone();
                puzzle.apply(&mut other, sibling);
                other != state || puzzle.cost(sibling) != puzzle.cost(mv)
            };
            later += match path[..depth].last() {
                _ if depth < from => 0,
                None => puzzle.moves(&parent).skip_while(differs).skip(1).count(),
                Some(last) => {
                    let siblings = puzzle.moves_after(&parent, last).filter(|next| !puzzle.is_reordering(last, next));
                    siblings.skip_while(differs).skip(1).count()
                }
            };
        }
        later as u64
    }
}
