//! The one search loop: a depth-first walk under a bound.
//!
//! Mispredicted branches, not arithmetic, are what a search loop spends its time on. So the walk
//! goes straight on to the first child within the bound, and estimates the later ones at once,
//! stacking those within the bound without a branch. The stack is explicit, so depth is no danger.
//!
//! A node's *room* is `bound + 1` less its cost so far: one number to carry instead of two.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::meter::Meter;
use crate::trail::Trail;
use crate::transpositions::{Recent, Stamp, Transpositions};
use crate::tree::{Aim, Halt, Tally, Tree};
use crate::{Cost, Heuristic, Puzzle, Stop, Visit};

/// The loop is compiled once for each gear, without the features that the gear does not use.
type Gear = u8;
/// Follows first children and stacks nothing, which is enough under an exact heuristic.
const DIVE: Gear = 0;
/// Seeks the first solution.
const PLAIN: Gear = 1;
/// Also traces, splits, checks cycles and seeks every solution.
const FULL: Gear = 2;

/// A node that just meets the bound has a small subtree, seldom worth the transposition table's
/// cache miss. It is looked up there only at every so many depths, which still caps the repeats.
const TIGHT_PERIOD: usize = 4;

#[derive(Clone)]
struct Node<M, E> {
    mv: M,
    memo: E,
    /// Its parent's room and depth.
    room: Cost,
    depth: usize,
}

/// The memo, room and depth of a node that is being expanded.
type Parent<'a, E> = (&'a E, Cost, usize);
type NodeOf<P, H> = Node<<P as Puzzle>::Move, <H as Heuristic<P>>::Memo>;

pub(crate) struct Walk<'a, 'aim, P: Puzzle, H: Heuristic<P>> {
    tree: Tree<'a, P, H>,
    aim: &'a mut Aim<'aim, P::Move>,
    meter: Meter<'a>,
    pub table: Option<(&'a Transpositions<P::State>, Stamp)>,
    recent: Recent<P::State>,
    pub tally: Tally,
    trail: Option<Trail<P::State>>,
    /// The nodes still to be entered, the next one last. Like the path, it keeps slots past its end.
    stack: Vec<NodeOf<P, H>>,
    path: Vec<P::Move>,
}

/// Where a node that is being entered stands.
#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    parent_room: Cost,
    /// The cost of the move that led to it.
    step: Cost,
    estimate: Option<Cost>,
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
        let (stack, path) = (Vec::new(), Vec::with_capacity(32));
        Self { tree, aim, meter, table: None, recent: Recent::default(), tally: Tally::ZERO, trail, stack, path }
    }

    /// Walks the subtree at the end of `prefix`. The start must not be a goal.
    pub fn explore(&mut self, prefix: &[P::Move]) -> ControlFlow<Halt<P::Move>> {
        let is_plain = self.trail.is_none() && self.aim.wants_first();
        if H::EXACT && is_plain && self.table.is_none() {
            let tally = self.tally;
            self.run::<DIVE>(prefix)?;
            self.tally = tally;
        }
        let end = if !H::EXACT && is_plain { self.run::<PLAIN>(prefix) } else { self.run::<FULL>(prefix) };
        if let Break(Halt::Found(moves)) = &end {
            // Later siblings were generated early. The usual count does not include them.
            self.tally.nodes -= self.tree.later_siblings(moves, prefix.len());
        }
        end
    }

    #[inline(never)]
    fn run<const GEAR: Gear>(&mut self, prefix: &[P::Move]) -> ControlFlow<Halt<P::Move>> {
        let Tree { puzzle, heuristic, .. } = self.tree;
        let skips_reorderings = GEAR != FULL || !self.aim.wants_all();
        let (mut state, mut top) = (self.tree.start.clone(), 0);
        let Some(mut node) = self.descend::<GEAR>(&mut state, prefix, &mut top) else { return Continue(()) };
        loop {
            let (last, mut depth) = (node.mv, node.depth + 1);
            puzzle.apply(&mut state, &last);
            put(&mut self.path, node.depth, last.clone());
            let memo = if H::INCREMENTAL { node.memo } else { heuristic.assess(puzzle, &state) };
            let place =
                Place { depth, parent_room: node.room, step: puzzle.cost(&last), estimate: heuristic.estimate(&memo) };
            if let Verdict::Expand = self.enter::<GEAR>(&state, place)? {
                let moves = puzzle
                    .moves_after(&state, &last)
                    .filter(|next| !(skips_reorderings && puzzle.is_reordering(&last, next)));
                let (room, base) = (node.room - place.step, top);
                if let Some(child) = self.expand::<GEAR>(&state, (&memo, room, depth), moves, &mut top) {
                    // Only now: half of all nodes have no child to enter, and are not worth a cache miss.
                    if !self.is_repeat(&state, room, place) {
                        node = child;
                        continue;
                    }
                    self.tally.kept += (1 + top - base) as i64;
                    top = base;
                }
            }
            let Some(below) = top.checked_sub(1) else { return Continue(()) };
            (node, top) = (self.stack[below].clone(), below);
            while depth > node.depth {
                depth -= 1;
                puzzle.undo(&mut state, &self.path[depth]);
            }
        }
    }

    #[inline(always)]
    fn enter<const GEAR: Gear>(&mut self, state: &P::State, place: Place) -> ControlFlow<Halt<P::Move>, Verdict> {
        let Place { depth, parent_room, step, estimate } = place;
        let cost = (self.tree.bound + 1 - parent_room).saturating_add(step);
        // A node that is screened out was not cut off: a higher bound would not help it.
        if GEAR == FULL && matches!(self.screen(state, depth, cost, estimate)?, Verdict::Skip) {
            self.tally.kept += 1;
            return Continue(Verdict::Skip);
        }
        if self.defers_cutoffs::<GEAR>() && !self.tally.admits(parent_room, step, estimate) {
            return Continue(Verdict::Skip);
        }
        self.tally.kept += 1;
        if estimate == Some(0) && self.tree.puzzle.is_goal(state) {
            return self.reach_goal(depth).map_continue(|()| Verdict::Skip);
        }
        #[cfg(feature = "parallel")]
        if GEAR == FULL && matches!(self.split_here(depth), Verdict::Skip) {
            return Continue(Verdict::Skip);
        }
        if self.tally.nodes >= self.meter.due {
            self.check_limits()?;
        }
        Continue(Verdict::Expand)
    }

    #[inline(always)]
    fn is_repeat(&mut self, state: &P::State, room: Cost, place: Place) -> bool {
        let Some((table, stamp)) = self.table else { return false };
        let (cost, is_tight) = (self.tree.bound + 1 - room, place.estimate == Some(room - 1));
        self.recent.is_repeat(state, cost, table.size())
            || (!is_tight || place.depth.is_multiple_of(TIGHT_PERIOD)) && table.is_repeat(state, cost, stamp)
    }

    /// Whether children are stacked unseen and meet the bound when they are entered.
    #[inline]
    fn defers_cutoffs<const GEAR: Gear>(&self) -> bool {
        !H::INCREMENTAL || (GEAR == FULL && (self.tree.check_cycles || matches!(self.aim, Aim::Trace(_))))
    }

    /// Returns the first child within the bound, and stacks the others.
    #[inline(always)]
    fn expand<const GEAR: Gear>(
        &mut self,
        state: &P::State,
        parent: Parent<'_, H::Memo>,
        mut moves: impl Iterator<Item = P::Move>,
        top: &mut usize,
    ) -> Option<NodeOf<P, H>> {
        let first = loop {
            if let (true, child) = self.generate::<GEAR>(state, parent, moves.next()?) {
                break child;
            }
        };
        if GEAR != DIVE {
            let base = *top;
            for mv in moves {
                let (is_kept, child) = self.generate::<GEAR>(state, parent, mv);
                put(&mut self.stack, *top, child);
                *top += usize::from(is_kept);
            }
            if *top > base + 1 {
                self.stack[base..*top].reverse();
            }
        }
        Some(first)
    }

    /// A child, and whether it is within the bound.
    #[inline(always)]
    fn generate<const GEAR: Gear>(
        &mut self,
        state: &P::State,
        (memo, room, depth): Parent<'_, H::Memo>,
        mv: P::Move,
    ) -> (bool, NodeOf<P, H>) {
        let Tree { puzzle, heuristic, .. } = self.tree;
        let memo = if H::INCREMENTAL { heuristic.advance(puzzle, memo, state, &mv) } else { *memo };
        self.tally.nodes += 1;
        let is_kept =
            self.defers_cutoffs::<GEAR>() || self.tally.admits(room, puzzle.cost(&mv), heuristic.estimate(&memo));
        (is_kept, Node { mv, memo, room, depth })
    }

    /// Plays all of `prefix` but its last move, and returns the node of that one.
    /// With no prefix, expands the start.
    #[inline(always)]
    fn descend<const GEAR: Gear>(
        &mut self,
        state: &mut P::State,
        prefix: &[P::Move],
        top: &mut usize,
    ) -> Option<NodeOf<P, H>> {
        let Tree { puzzle, heuristic, bound, .. } = self.tree;
        let (mut memo, mut room, mut depth) = (heuristic.assess(puzzle, state), bound + 1, 0);
        loop {
            if let Some(trail) = &mut self.trail {
                trail.retreat(depth, self.tally.solutions, |_| ());
                trail.enter(state, bound + 1 - room, self.tally.solutions);
            }
            let Some(mv) = prefix.get(depth) else {
                return self.expand::<GEAR>(state, (&memo, room, depth), puzzle.moves(state), top);
            };
            if H::INCREMENTAL {
                memo = heuristic.advance(puzzle, &memo, state, mv);
            }
            if depth + 1 == prefix.len() {
                // The walk that made the prefix has counted this node.
                self.tally.kept -= 1;
                return Some(Node { mv: mv.clone(), memo, room, depth });
            }
            puzzle.apply(state, mv);
            put(&mut self.path, depth, mv.clone());
            (room, depth) = (room - puzzle.cost(mv), depth + 1);
        }
    }

    /// Traces the node just entered, and skips it if it closes a cycle or is already counted.
    fn screen(
        &mut self,
        state: &P::State,
        depth: usize,
        cost: Cost,
        estimate: Option<Cost>,
    ) -> ControlFlow<Halt<P::Move>, Verdict> {
        if let Aim::Trace(tracer) = self.aim {
            let (bound, last) = (self.tree.bound, Some(&self.path[depth - 1]));
            tracer(Visit {
                last,
                depth,
                cost,
                estimate,
                bound,
                solves: cost <= bound && self.tree.puzzle.is_goal(state),
            });
        }
        let Some(trail) = &mut self.trail else { return Continue(Verdict::Expand) };
        trail.retreat(depth, self.tally.solutions, |fruitful| {
            if let Some((table, _)) = self.table {
                table.forget(fruitful);
                self.recent.forget(fruitful);
            }
        });
        if let Some(subtotal) = trail.subtotal(state, cost) {
            self.count_solutions(subtotal)?;
            return Continue(Verdict::Skip);
        }
        Continue(if trail.enter(state, cost, self.tally.solutions) { Verdict::Expand } else { Verdict::Skip })
    }

    #[cfg(feature = "parallel")]
    fn split_here(&mut self, here: usize) -> Verdict {
        match self.aim {
            Aim::Split { depth, paths } if *depth == here => {
                paths.push(self.path[..here].to_vec());
                Verdict::Skip
            }
            _ => Verdict::Expand,
        }
    }

    #[cold]
    fn reach_goal(&mut self, depth: usize) -> ControlFlow<Halt<P::Move>> {
        self.count_solutions(1)?;
        match self.aim {
            Aim::Count { .. } => Continue(()),
            Aim::List(listener) => listener(&self.path[..depth]).map_break(|()| Halt::Dismissed),
            _ => Break(Halt::Found(self.path[..depth].to_vec())),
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

/// Overwrites a slot, or adds it at the end.
#[inline(always)]
fn put<T>(slots: &mut Vec<T>, index: usize, value: T) {
    match slots.get_mut(index) {
        Some(slot) => *slot = value,
        None => {
            std::hint::cold_path();
            slots.push(value);
        }
    }
}
