//! The closures as A* sees them. It keeps the nodes themselves, and asks for the estimate only of those that are new or
//! cheaper, and of every child in the last pass.

use super::OrderedCost;
use super::functions::Functions;
use super::paths::Paths;
use crate::algorithms::astar::{Child, Graph};
use crate::{Budget, Cost, Solution};

pub(super) struct ClosureGraph<'a, F: Functions> {
    pub functions: &'a F,
    pub paths: &'a Paths<F::Node>,
    pub is_blind: bool,
}

impl<F: Functions> ClosureGraph<'_, F> {
    #[inline(always)]
    fn estimate_of(&self, child: &Child<Self>) -> Cost {
        if self.is_blind { 0 } else { self.functions.estimate(&child.state, F::Cost::from_key(child.cost)) }
    }
}

impl<F: Functions> Graph for ClosureGraph<'_, F> {
    type State = F::Node;
    type Move = usize;
    type Edge = ();

    #[inline(always)]
    fn children<'a>(
        &'a self,
        node: &'a F::Node,
        cost: Cost,
        _: Budget<'a>,
        _: bool,
    ) -> impl Iterator<Item = Child<Self>> {
        let successors = self.functions.successors(node, F::Cost::from_key(cost));
        successors.map(|(state, cost)| Child { state, cost: cost.to_key(), edge: () })
    }

    #[inline(always)]
    fn estimate(&mut self, _: (usize, &F::Node), child: &Child<Self>, _: usize) -> Option<Cost> {
        Some(self.estimate_of(child))
    }

    #[inline(always)]
    fn exceeds(&self, child: &Child<Self>, bound: Cost) -> bool {
        child.cost.saturating_add(self.estimate_of(child)) > bound
    }

    fn bytes_per_state(&self) -> usize {
        0
    }

    #[inline]
    fn is_goal(&self, node: &F::Node) -> bool {
        self.functions.is_goal(node)
    }

    fn solution(&self, path: &[(&F::Node, Cost)]) -> Solution<Self::Move> {
        self.paths.keep(&mut path[1..].iter().map(|&(node, _)| node), path[path.len() - 1].1)
    }
}
