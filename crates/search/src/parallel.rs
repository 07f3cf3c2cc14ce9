//! One pass on many threads, with the answer of one.
//!
//! The tree is cut at a shallow depth into subtrees, which threads take in move order. A solution
//! stands only when every subtree before its own has been searched to the end.

use std::iter;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::limits::{LimitCheck, NodeLimit};
use crate::pass::{Pass, PassResult, Subtree, Walk};
use crate::tree::{Counts, Halt, Query};
use crate::{Puzzle, Stop};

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

/// The depth-first loop, compiled for one heuristic.
type Explore<'a, P> = dyn Fn(Walk<'_, '_, P>) -> PassResult<<P as Puzzle>::Move> + Sync + 'a;

impl<P: Puzzle<State: Send + Sync, Move: Send + Sync> + Sync> Pass<'_, '_, P> {
    pub fn run_on_the_pool(&mut self, explore: &Explore<'_, P>) -> PassResult<P::Move> {
        if !self.search.parallel || !matches!(self.query, Query::First) || rayon::current_num_threads() == 1 {
            return self.run_on_this_thread(explore);
        }
        if self.nodes_before < LONG_SEARCH {
            let max_nodes = self.max_nodes;
            self.max_nodes = max_nodes.min(LONG_PASS);
            let trial = self.run_on_this_thread(explore);
            if max_nodes <= LONG_PASS || !matches!(trial.0, Break(Halt::Stopped(Stop::Nodes))) {
                return trial;
            }
            // The trial is repeated below, so its nodes are not reported, but they count toward the limit.
            self.max_nodes = max_nodes - LONG_PASS;
        }
        self.split_and_search(explore, rayon::current_num_threads())
    }

    fn split_and_search(&mut self, explore: &Explore<'_, P>, threads: usize) -> PassResult<P::Move> {
        let (fewest, most) = (threads * SUBTREES_PER_THREAD.start(), threads * SUBTREES_PER_THREAD.end());
        let (wanted, mut depth) =
            ((self.nodes_before.max(LONG_PASS) / NODES_PER_SUBTREE).clamp(fewest as u64, most as u64), 1);
        loop {
            let (mut paths, node_limit) = (Vec::new(), NodeLimit::new(self.max_nodes));
            let (end, above) = explore(Walk {
                tree: self.tree,
                query: &mut Query::Split { depth, paths: &mut paths },
                limits: LimitCheck::new(self.search, &node_limit, self.proved),
                anytime: None,
                repetition: None,
                is_long: false,
                subtrees: &mut iter::once(Subtree { prefix: &[], table: None }),
            });
            let is_enough = paths.is_empty() || paths.len() as u64 >= wanted || depth >= DEEPEST_SPLIT;
            match end {
                Continue(()) if !is_enough => depth += 1 + depth / 8,
                Break(Halt::Stopped(_)) => return (end, above),
                // A goal above the cut is the answer unless a subtree before it holds one.
                _ => {
                    let (halt, below) = self.search_subtrees(explore, &paths, threads, &node_limit);
                    return (halt.map_or(end, Break), above.plus(below));
                }
            }
        }
    }

    /// Returns what ended the earliest subtree that did not finish.
    fn search_subtrees(
        &mut self,
        explore: &Explore<'_, P>,
        paths: &[Vec<P::Move>],
        threads: usize,
        node_limit: &NodeLimit,
    ) -> (Option<Halt<P::Move>>, Counts) {
        let Self { tree, search, anytime, repetition, proved, .. } = *self;
        let table = self.table.as_mut().and_then(|table| table.begin_pass(paths.len()));
        let (unclaimed, first_halted) = (AtomicUsize::new(0), AtomicUsize::new(paths.len()));
        let work = || {
            let claimed = std::cell::Cell::new(0);
            let is_beaten = || first_halted.load(Relaxed) <= claimed.get();
            let subtrees = &mut iter::from_fn(|| {
                let index = unclaimed.fetch_add(1, Relaxed);
                claimed.set(index);
                let table = table.map(|(table, stamp)| (table, stamp.of_subtree(index)));
                (!is_beaten()).then(|| Subtree { prefix: &paths[index], table })
            });
            let (query, limits) = (&mut Query::FirstUnless(&is_beaten), LimitCheck::new(search, node_limit, proved));
            let (end, counts) = explore(Walk { tree, query, limits, anytime, repetition, is_long: true, subtrees });
            let halt = end.break_value().map(|halt| (claimed.get(), halt));
            if halt.is_some() {
                first_halted.fetch_min(claimed.get(), Relaxed);
            }
            (halt, counts)
        };
        let results = Mutex::new(Vec::new());
        on_threads(threads, &|| {
            let result = work();
            results.lock().expect("no worker panics while it holds the results").push(result);
        });
        let (halts, counts): (Vec<_>, Vec<_>) = results.into_inner().unwrap_or_default().into_iter().unzip();
        let first = halts.into_iter().flatten().min_by_key(|(index, _)| *index);
        (first.map(|(_, halt)| halt), counts.into_iter().fold(Counts::ZERO, Counts::plus))
    }
}

/// Not generic, so that rayon is compiled once and not for each puzzle.
fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    use rayon::prelude::*;

    (0..threads).into_par_iter().for_each(|_| work());
}
