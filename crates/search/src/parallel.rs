//! One iteration on many threads, with the answer of one.
//!
//! The tree is cut at a shallow depth into subtrees, which threads take in move order. A solution
//! stands only when every subtree before its own has been searched to the end.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::deepening::{Pass, Passed};
use crate::meter::{Allowance, Meter};
use crate::tree::{Aim, Halt, Tally};
use crate::walk::Walk;
use crate::{Heuristic, Puzzle, Stop};

/// Subtrees differ in size by orders of magnitude, so each thread needs many.
const SUBTREES_PER_THREAD: usize = 128;
/// A tree that is still narrow at this depth is searched in the pieces that it has.
const DEEPEST_SPLIT: usize = 200;
/// A search that has come this far is worth splitting.
const LONG_SEARCH: u64 = 10_000;
/// A younger search is split if its pass turns out to be this long.
const LONG_PASS: u64 = 100_000;

impl<P, H> Pass<'_, '_, P, H>
where
    P: Puzzle<State: Send + Sync, Move: Send + Sync> + Sync,
    H: Heuristic<P> + Sync,
{
    pub fn walk_together(&mut self) -> Passed<P::Move> {
        if !self.search.parallel || !matches!(self.aim, Aim::First) || rayon::current_num_threads() == 1 {
            return self.walk_alone();
        }
        if self.nodes_before < LONG_SEARCH {
            let max_nodes = self.max_nodes;
            self.max_nodes = max_nodes.min(LONG_PASS);
            let passed = self.walk_alone();
            if max_nodes <= LONG_PASS || !matches!(passed.0, Break(Halt::Stopped(Stop::Nodes))) {
                return passed;
            }
            // The trial is repeated below, so it is not counted, but it is paid for.
            self.max_nodes = max_nodes - LONG_PASS;
        }
        self.split_and_race(rayon::current_num_threads())
    }

    fn split_and_race(&mut self, threads: usize) -> Passed<P::Move> {
        let mut depth = 1;
        loop {
            let mut paths = Vec::new();
            let allowance = Allowance::new(self.max_nodes);
            let mut aim = Aim::Split { depth, paths: &mut paths };
            let mut walk = Walk::new(self.tree, &mut aim, Meter::new(self.search, &allowance, self.tree.bound));
            let (end, above) = (walk.explore(&[]), walk.tally);
            let is_enough = paths.is_empty() || paths.len() >= threads * SUBTREES_PER_THREAD || depth >= DEEPEST_SPLIT;
            match end {
                Continue(()) if !is_enough => depth += 1 + depth / 8,
                Break(Halt::Stopped(_)) => return (end, above),
                // A goal above the cut is the answer unless a subtree before it holds one.
                _ => {
                    let (halt, below) = self.race(&paths, threads, &allowance);
                    return (halt.map_or(end, Break), above.plus(below));
                }
            }
        }
    }

    /// Searches the subtrees, and returns what ended the earliest one that did not finish.
    fn race(
        &mut self,
        paths: &[Vec<P::Move>],
        threads: usize,
        allowance: &Allowance,
    ) -> (Option<Halt<P::Move>>, Tally) {
        let (tree, search) = (self.tree, self.search);
        let table = self.table.as_mut().and_then(|table| table.begin_pass(paths.len()));
        let (unclaimed, first_halted) = (AtomicUsize::new(0), AtomicUsize::new(paths.len()));
        let work = |_| {
            let claimed = std::cell::Cell::new(0);
            let is_beaten = || first_halted.load(Relaxed) <= claimed.get();
            let mut aim = Aim::Race(&is_beaten);
            let mut walk = Walk::new(tree, &mut aim, Meter::new(search, allowance, tree.bound));
            loop {
                let index = unclaimed.fetch_add(1, Relaxed);
                claimed.set(index);
                if is_beaten() {
                    return (None, walk.tally);
                }
                walk.table = table.map(|(table, stamp)| (table, stamp.of_walk(index)));
                if let Break(halt) = walk.explore(&paths[index]) {
                    first_halted.fetch_min(index, Relaxed);
                    return (Some((index, halt)), walk.tally);
                }
            }
        };
        let (halts, tallies): (Vec<_>, Vec<_>) = (0..threads).into_par_iter().map(work).unzip();
        let first = halts.into_iter().flatten().min_by_key(|(index, _)| *index);
        (first.map(|(_, halt)| halt), tallies.into_iter().fold(Tally::ZERO, Tally::plus))
    }
}
