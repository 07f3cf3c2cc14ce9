//! The one search loop: a depth-first walk under a bound.
//!
//! A node's children are all estimated at once, and those within the bound are stacked without a
//! branch. Mispredicted branches, not arithmetic, are what a search loop spends its time on, and
//! the children's table look-ups overlap as well. The stack is explicit, so depth is no danger.

use std::iter;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::meter::Meter;
use crate::trail::Trail;
use crate::transpositions::{Stamp, Transpositions};
use crate::{Cost, Heuristic, Puzzle, Stop, Visit};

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
    /// The paths of `depth` moves, and last any shorter one to a goal.
    #[cfg(feature = "parallel")]
    Split { depth: usize, paths: &'a mut Vec<Vec<M>> },
    /// The first solution, unless the test says that an earlier one is known.
    #[cfg(feature = "parallel")]
    Race(&'a dyn Fn() -> bool),
}

impl<M> Aim<'_, M> {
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
    /// Nodes within the bound. Signed, as a walk first takes off the one that its prefix counted.
    pub kept: i64,
    pub solutions: u128,
    /// The least `f - (bound + 1)`, wrapping, so that nodes within the bound lose every `min`.
    least_excess: Cost,
}

impl Tally {
    pub const ZERO: Self = Self { nodes: 0, kept: 0, solutions: 0, least_excess: Cost::MAX };

    /// The least f that was cut off, if any was.
    pub fn next_bound(&self, bound: Cost) -> Option<Cost> {
        self.least_excess.checked_add(bound + 1)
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

struct Node<M, E> {
    mv: M,
    memo: E,
    cost: Cost,
    /// Its place among all its siblings, from 1.
    ordinal: u32,
}

/// A node's children: `stack[next..end]` are still to be entered.
#[derive(Clone, Copy)]
struct Brood {
    next: usize,
    end: usize,
    generated: u32,
}

pub(crate) struct Walk<'a, 'aim, P: Puzzle, H: Heuristic<P>> {
    tree: Tree<'a, P, H>,
    aim: &'a mut Aim<'aim, P::Move>,
    meter: Meter<'a>,
    pub table: Option<(&'a Transpositions<P::State>, Stamp)>,
    pub tally: Tally,
    trail: Option<Trail<P::State>>,
    stack: Vec<Node<P::Move, H::Memo>>,
    /// One brood for each move on the path, which is `stack[next - 1]`.
    ancestors: Vec<Brood>,
}

/// Whether to look at a node's children.
enum Verdict {
    Expand,
    Skip,
}

impl<'a, 'aim, P: Puzzle, H: Heuristic<P>> Walk<'a, 'aim, P, H> {
    pub fn new(tree: Tree<'a, P, H>, aim: &'a mut Aim<'aim, P::Move>, meter: Meter<'a>) -> Self {
        // Under a cycle check, what lies beyond a state depends on the path: keep no subtotals.
        let subtotal_bytes = if let (Aim::Count { bytes }, false) = (&aim, tree.check_cycles) { *bytes } else { 0 };
        let trail = (tree.check_cycles || aim.wants_all()).then(|| Trail::new(tree.check_cycles, subtotal_bytes));
        let (stack, ancestors) = (Vec::with_capacity(32), Vec::with_capacity(32));
        Self { tree, aim, meter, table: None, tally: Tally::ZERO, trail, stack, ancestors }
    }

    /// Walks the subtree at the end of `prefix`. The start must not be a goal.
    pub fn explore(&mut self, prefix: &[P::Move]) -> ControlFlow<Halt<P::Move>> {
        let plain = match self.aim {
            Aim::First => true,
            #[cfg(feature = "parallel")]
            Aim::Race(_) => true,
            _ => false,
        };
        if plain && self.trail.is_none() { self.run::<true>(prefix) } else { self.run::<false>(prefix) }
    }

    /// `PLAIN` compiles the loop without the features that the common search does not use.
    fn run<const PLAIN: bool>(&mut self, prefix: &[P::Move]) -> ControlFlow<Halt<P::Move>> {
        let Tree { puzzle, heuristic, bound, .. } = self.tree;
        let skips_reorderings = PLAIN || !self.aim.wants_all();
        let mut state = self.tree.start.clone();
        let mut brood = self.descend::<PLAIN>(&mut state, prefix);
        loop {
            while brood.next == brood.end {
                let Some(parent) = self.ancestors.pop() else { return Continue(()) };
                brood = parent;
                puzzle.undo(&mut state, &self.stack[brood.next - 1].mv);
            }
            let node = &self.stack[brood.next];
            let (last, cost) = (node.mv.clone(), node.cost);
            puzzle.apply(&mut state, &last);
            let memo = if H::INCREMENTAL { node.memo } else { heuristic.assess(puzzle, &state) };
            brood.next += 1;
            self.ancestors.push(brood);
            brood.next = brood.end;

            let estimate = heuristic.estimate(&memo);
            if !PLAIN && let Verdict::Skip = self.screen(&state, &last, cost, estimate)? {
                continue;
            }
            if self.defers_cutoffs::<PLAIN>() {
                let kept = is_within(bound, cost, estimate, &mut self.tally.least_excess);
                self.tally.kept += i64::from(kept);
                if !kept {
                    continue;
                }
            }
            if estimate == Some(0) && puzzle.is_goal(&state) {
                self.reach_goal::<PLAIN>()?;
                continue;
            }
            #[cfg(feature = "parallel")]
            if !PLAIN && let Verdict::Skip = self.split_here() {
                continue;
            }
            if self.table.is_some_and(|(table, stamp)| table.is_repeat(&state, cost, stamp)) {
                continue;
            }
            if self.tally.nodes >= self.meter.due {
                self.check_limits()?;
            }
            let moves = puzzle
                .moves_after(&state, &last)
                .filter(|next| !(skips_reorderings && puzzle.is_reordering(&last, next)));
            brood = self.expand::<PLAIN>(&state, &memo, cost, moves, brood.end);
        }
    }

    /// Whether children are stacked unseen and meet the bound when they are entered.
    #[inline]
    fn defers_cutoffs<const PLAIN: bool>(&self) -> bool {
        !H::INCREMENTAL || (!PLAIN && (self.tree.check_cycles || matches!(self.aim, Aim::Trace(_))))
    }

    /// Stacks the children of `state` from index `top` on.
    #[inline(always)]
    fn expand<const PLAIN: bool>(
        &mut self,
        state: &P::State,
        memo: &H::Memo,
        cost: Cost,
        moves: impl Iterator<Item = P::Move>,
        top: usize,
    ) -> Brood {
        let Tree { puzzle, heuristic, bound, .. } = self.tree;
        let deferred = self.defers_cutoffs::<PLAIN>();
        let mut least_excess = self.tally.least_excess;
        let mut brood = Brood { next: top, end: top, generated: 0 };
        for mv in moves {
            let cost = cost.saturating_add(puzzle.cost(&mv));
            let memo = if H::INCREMENTAL { heuristic.advance(puzzle, memo, state, &mv) } else { *memo };
            let kept = deferred || is_within(bound, cost, heuristic.estimate(&memo), &mut least_excess);
            brood.generated += 1;
            let node = Node { mv, memo, cost, ordinal: brood.generated };
            match self.stack.get_mut(brood.end) {
                Some(slot) => *slot = node,
                None => self.stack.push(node),
            }
            brood.end += usize::from(kept);
        }
        self.tally.least_excess = least_excess;
        self.tally.nodes += u64::from(brood.generated);
        if !deferred {
            self.tally.kept += (brood.end - top) as i64;
        }
        brood
    }

    /// Plays all of `prefix` but its last move, which it stacks as an only child.
    /// With no prefix, stacks the children of the start.
    fn descend<const PLAIN: bool>(&mut self, state: &mut P::State, prefix: &[P::Move]) -> Brood {
        let Tree { puzzle, heuristic, .. } = self.tree;
        let (mut cost, mut top) = (0, 0);
        let mut memo = heuristic.assess(puzzle, state);
        self.ancestors.clear();
        let tally = self.tally;
        loop {
            if let Some(trail) = &mut self.trail {
                trail.retreat(top, tally.solutions, |_| ());
                trail.enter(state, cost, tally.solutions);
            }
            let Some(mv) = prefix.get(top) else {
                return self.expand::<PLAIN>(state, &memo, cost, puzzle.moves(state), 0);
            };
            let brood = self.expand::<PLAIN>(state, &memo, cost, iter::once(mv.clone()), top);
            // The walk that made the prefix has counted its nodes.
            self.tally = tally;
            if top + 1 == prefix.len() {
                self.tally.kept -= i64::from(self.defers_cutoffs::<PLAIN>());
                return brood;
            }
            puzzle.apply(state, mv);
            (cost, memo) = (self.stack[top].cost, self.stack[top].memo);
            self.ancestors.push(Brood { next: brood.end, ..brood });
            top += 1;
        }
    }

    /// Traces the node just entered, and skips it if it closes a cycle or is already counted.
    fn screen(
        &mut self,
        state: &P::State,
        last: &P::Move,
        cost: Cost,
        estimate: Option<Cost>,
    ) -> ControlFlow<Halt<P::Move>, Verdict> {
        let (depth, bound) = (self.ancestors.len(), self.tree.bound);
        if let Aim::Trace(tracer) = self.aim {
            let solves = cost <= bound && self.tree.puzzle.is_goal(state);
            tracer(Visit { last: Some(last), depth, cost, estimate, bound, solves });
        }
        let Some(trail) = &mut self.trail else { return Continue(Verdict::Expand) };
        trail.retreat(depth, self.tally.solutions, |fruitful| {
            if let Some((table, _)) = self.table {
                table.forget(fruitful);
            }
        });
        if let Some(subtotal) = trail.subtotal(state, cost) {
            self.count_solutions(subtotal)?;
            return Continue(Verdict::Skip);
        }
        if trail.enter(state, cost, self.tally.solutions) {
            return Continue(Verdict::Expand);
        }
        // Closing a cycle is no cut-off: a higher bound would not help.
        self.tally.kept += 1;
        Continue(Verdict::Skip)
    }

    #[cfg(feature = "parallel")]
    fn split_here(&mut self) -> Verdict {
        match self.aim {
            Aim::Split { depth, paths } if *depth == self.ancestors.len() => {
                paths.push(path(&self.stack, &self.ancestors));
                Verdict::Skip
            }
            _ => Verdict::Expand,
        }
    }

    #[cold]
    fn reach_goal<const PLAIN: bool>(&mut self) -> ControlFlow<Halt<P::Move>> {
        self.count_solutions(1)?;
        match self.aim {
            Aim::Count { .. } => Continue(()),
            Aim::List(listener) => listener(&path(&self.stack, &self.ancestors)).map_break(|()| Halt::Dismissed),
            _ => {
                // Later siblings were estimated early. The usual count does not include them.
                for brood in &self.ancestors {
                    self.tally.nodes -= u64::from(brood.generated - self.stack[brood.next - 1].ordinal);
                    if !self.defers_cutoffs::<PLAIN>() {
                        self.tally.kept -= (brood.end - brood.next) as i64;
                    }
                }
                Break(Halt::Found(path(&self.stack, &self.ancestors)))
            }
        }
    }

    fn count_solutions(&mut self, more: u128) -> ControlFlow<Halt<P::Move>> {
        let Some(sum) = self.tally.solutions.checked_add(more) else { return Break(Halt::Stopped(Stop::Overflow)) };
        self.tally.solutions = sum;
        Continue(())
    }

    #[cold]
    fn check_limits(&mut self) -> ControlFlow<Halt<P::Move>> {
        #[cfg(feature = "parallel")]
        if let Aim::Race(is_beaten) = self.aim
            && is_beaten()
        {
            return Break(Halt::Dismissed);
        }
        self.meter.check(self.tally.nodes).map_or_else(|stop| Break(Halt::Stopped(stop)), Continue)
    }
}

/// Tests a node against the bound, and notes by how much it fails.
#[inline(always)]
fn is_within(bound: Cost, cost: Cost, estimate: Option<Cost>, least_excess: &mut Cost) -> bool {
    let Some(estimate) = estimate else { return false };
    let (excess, within) = cost.saturating_add(estimate).overflowing_sub(bound + 1);
    *least_excess = excess.min(*least_excess);
    within
}

fn path<M: Clone, E>(stack: &[Node<M, E>], ancestors: &[Brood]) -> Vec<M> {
    ancestors.iter().map(|brood| stack[brood.next - 1].mv.clone()).collect()
}
