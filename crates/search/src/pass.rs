//! One depth-first pass over the tree, under one threshold.

use std::ops::ControlFlow;

use crate::anytime::SharedAnytime;
use crate::depth_first::DepthFirst;
use crate::limits::{LimitCheck, NodeLimit};
use crate::transpositions::Transpositions;
use crate::tree::{Counts, Halt, Query, Tree};
use crate::{Cost, Heuristic, Puzzle, Search};

/// A search of fewer nodes goes one node at a time, and so counts them as papers do.
const LONG_SEARCH: u64 = 1_000;

pub(crate) struct Pass<'a, 'query, P: Puzzle, H> {
    pub tree: Tree<'a, P, H>,
    pub query: &'a mut Query<'query, P::Move>,
    pub search: &'a Search<'a>,
    pub table: Option<&'a mut Transpositions<P::State>>,
    pub anytime: Option<&'a SharedAnytime<'a, P::Move>>,
    pub max_nodes: u64,
    /// No solution is cheaper than this.
    pub proved: Cost,
    /// Nodes that the search has generated before this pass.
    pub nodes_before: u64,
}

pub(crate) type PassResult<M> = (ControlFlow<Halt<M>>, Counts);

impl<P: Puzzle, H: Heuristic<P>> Pass<'_, '_, P, H> {
    pub fn run_on_this_thread(&mut self) -> PassResult<P::Move> {
        self.run_with(|search| search.explore(&[]))
    }

    pub fn run_with(
        &mut self,
        explore: impl FnOnce(&mut DepthFirst<'_, '_, P, H>) -> ControlFlow<Halt<P::Move>>,
    ) -> PassResult<P::Move> {
        let node_limit = NodeLimit::new(self.max_nodes);
        let mut search = DepthFirst::new(self.tree, self.query, LimitCheck::new(self.search, &node_limit, self.proved));
        (search.table, search.anytime) = (self.table.as_mut().and_then(|table| table.begin_pass(1)), self.anytime);
        search.is_long = self.nodes_before >= LONG_SEARCH;
        (explore(&mut search), search.counts)
    }
}
