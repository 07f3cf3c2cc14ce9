//! One pass on many threads, with the answer of one.
//!
//! The tree is cut at a shallow depth into subtrees, which threads take in move order. A solution
//! stands only when every subtree before its own has been searched to the end.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::depth_first::DepthFirst;
use crate::limits::{LimitCheck, NodeLimit};
use crate::pass::{Pass, PassResult};
use crate::tree::{Counts, Halt, Query};
use crate::{Heuristic, Puzzle, Stop};

/// Subtrees differ in size by orders of magnitude, so each thread needs many. But each costs a little to begin, so a
/// pass has one for every so many nodes that came before it.
const SUBTREES_PER_THREAD: RangeInclusive<usize> = 8..=1024;
const NODES_PER_SUBTREE: u64 = 4_000;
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
    pub fn run_on_the_pool(&mut self) -> PassResult<P::Move> {
        if !self.search.parallel || !matches!(self.query, Query::First) || rayon::current_num_threads() == 1 {
            return self.run_on_this_thread();
        }
        if self.nodes_before < LONG_SEARCH {
            let max_nodes = self.max_nodes;
            self.max_nodes = max_nodes.min(LONG_PASS);
            let trial = self.run_on_this_thread();
            if max_nodes <= LONG_PASS || !matches!(trial.0, Break(Halt::Stopped(Stop::Nodes))) {
                return trial;
            }
            // The trial is repeated below, so its nodes are not reported, but they count toward the limit.
            self.max_nodes = max_nodes - LONG_PASS;
        }
        self.split_and_search(rayon::current_num_threads())
    }

    fn split_and_search(&mut self, threads: usize) -> PassResult<P::Move> {
        let (fewest, most) = (threads * SUBTREES_PER_THREAD.start(), threads * SUBTREES_PER_THREAD.end());
        let (wanted, mut depth) =
            ((self.nodes_before.max(LONG_PASS) / NODES_PER_SUBTREE).clamp(fewest as u64, most as u64), 1);
        loop {
            let (mut paths, node_limit) = (Vec::new(), NodeLimit::new(self.max_nodes));
            let mut query = Query::Split { depth, paths: &mut paths };
            let mut top =
                DepthFirst::new(self.tree, &mut query, LimitCheck::new(self.search, &node_limit, self.proved));
            let (end, above) = (top.explore(&[]), top.counts);
            let is_enough = paths.is_empty() || paths.len() as u64 >= wanted || depth >= DEEPEST_SPLIT;
            match end {
                Continue(()) if !is_enough => depth += 1 + depth / 8,
                Break(Halt::Stopped(_)) => return (end, above),
                // A goal above the cut is the answer unless a subtree before it holds one.
                _ => {
                    let (halt, below) = self.search_subtrees(&paths, threads, &node_limit);
                    return (halt.map_or(end, Break), above.plus(below));
                }
            }
        }
    }

    /// Returns what ended the earliest subtree that did not finish.
    fn search_subtrees(
        &mut self,
        paths: &[Vec<P::Move>],
        threads: usize,
        node_limit: &NodeLimit,
    ) -> (Option<Halt<P::Move>>, Counts) {
        let Self { tree, search, anytime, proved, .. } = *self;
        let table = self.table.as_mut().and_then(|table| table.begin_pass(paths.len()));
        let (unclaimed, first_halted) = (AtomicUsize::new(0), AtomicUsize::new(paths.len()));
        let work = |_| {
            let claimed = std::cell::Cell::new(0);
            let is_beaten = || first_halted.load(Relaxed) <= claimed.get();
            let mut query = Query::FirstUnless(&is_beaten);
            let mut worker = DepthFirst::new(tree, &mut query, LimitCheck::new(search, node_limit, proved));
            (worker.anytime, worker.is_long) = (anytime, true);
            loop {
                let index = unclaimed.fetch_add(1, Relaxed);
                claimed.set(index);
                if is_beaten() {
                    return (None, worker.counts);
                }
                worker.table = table.map(|(table, stamp)| (table, stamp.of_subtree(index)));
                if let Break(halt) = worker.explore(&paths[index]) {
                    first_halted.fetch_min(index, Relaxed);
                    return (Some((index, halt)), worker.counts);
                }
            }
        };
        let (halts, counts): (Vec<_>, Vec<_>) = (0..threads).into_par_iter().map(work).unzip();
        let first = halts.into_iter().flatten().min_by_key(|(index, _)| *index);
        (first.map(|(_, halt)| halt), counts.into_iter().fold(Counts::ZERO, Counts::plus))
    }
}
