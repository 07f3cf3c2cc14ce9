//! One depth-first pass over the tree, under one threshold.

use std::iter;
use std::ops::ControlFlow;

use crate::anytime::SharedAnytime;
use crate::limits::{LimitCheck, NodeLimit};
use crate::repetition::Repetition;
use crate::transpositions::{Stamp, Transpositions};
use crate::tree::{Counts, Halt, Query, Tree};
use crate::{Cost, Puzzle, Search};

/// A search of fewer nodes goes one node at a time, and so counts them as papers do.
const LONG_SEARCH: u64 = 1_000;

pub(crate) struct Pass<'a, 'query, P: Puzzle> {
    pub tree: Tree<'a, P>,
    pub query: &'a mut Query<'query, P::Move>,
    pub search: &'a Search<'a>,
    pub table: Option<&'a mut Transpositions<P::State>>,
    pub anytime: Option<&'a SharedAnytime<'a, P::Move>>,
    pub repetition: Option<&'a Repetition>,
    pub max_nodes: u64,
    /// No solution is cheaper than this.
    pub proved: Cost,
    /// Nodes that the search has generated before this pass.
    pub nodes_before: u64,
}

pub(crate) type PassResult<M> = (ControlFlow<Halt<M>>, Counts);

/// One thread's part of a pass.
pub(crate) struct Walk<'a, 'query, P: Puzzle> {
    pub tree: Tree<'a, P>,
    pub query: &'a mut Query<'query, P::Move>,
    pub limits: LimitCheck<'a>,
    pub anytime: Option<&'a SharedAnytime<'a, P::Move>>,
    pub repetition: Option<&'a Repetition>,
    /// Whether the search is long enough to repay [`BatchedExpansion`](crate::batched_expansion).
    pub is_long: bool,
    /// What to search, in move order, until one of them halts the walk.
    pub subtrees: &'a mut dyn Iterator<Item = Subtree<'a, P>>,
}

pub(crate) struct Subtree<'a, P: Puzzle> {
    /// The moves from the start to its root.
    pub prefix: &'a [P::Move],
    pub table: Option<(&'a Transpositions<P::State>, Stamp)>,
}

/// The depth-first loop, compiled for one heuristic.
pub(crate) type Explore<'a, P> = dyn Fn(Walk<'_, '_, P>) -> PassResult<<P as Puzzle>::Move> + 'a;

impl<P: Puzzle> Pass<'_, '_, P> {
    pub fn run_on_this_thread(&mut self, explore: &Explore<'_, P>) -> PassResult<P::Move> {
        let node_limit = NodeLimit::new(self.max_nodes);
        let table = self.table.as_mut().and_then(|table| table.begin_pass(1));
        explore(Walk {
            tree: self.tree,
            query: self.query,
            limits: LimitCheck::new(self.search, &node_limit, self.proved),
            anytime: self.anytime,
            repetition: self.repetition,
            is_long: self.nodes_before >= LONG_SEARCH,
            subtrees: &mut iter::once(Subtree { prefix: &[], table }),
        })
    }
}
