//! The way in that needs no trait: three closures.

use std::cell::RefCell;
use std::hash::Hash;
use std::iter;
use std::marker::PhantomData;

use crate::tree::Aim;
use crate::{Cost, Outcome, Puzzle, Run, Search};

/// Finds a cheapest path, from the arguments that `pathfinding::prelude::idastar` takes.
///
/// `heuristic` must never overestimate, and so must be 0 at a goal.
///
/// The path includes the start and the goal. Cycles are checked, so steps may cost 0 and a small
/// graph with no path is `Unsolvable`. For limits, use [`Search::idastar`].
///
/// **Ties.** Of the cheapest paths, this returns the first in the order of `successors`, whatever
/// the heuristic. `pathfinding` sorts successors by their estimates, and may return another.
///
/// # Panics
/// If a cost or an estimate is negative or exceeds `u64`.
///
/// ```
/// let steps = |&n: &u32| [(n + 1, 1), (n * 2, 1)];
/// let outcome = idastar::idastar(&1, steps, |_| 0, |&n| n == 10);
/// assert_eq!(outcome.solved(), Some((vec![1, 2, 4, 5, 10], 4)));
/// ```
pub fn idastar<N, C, I>(
    start: &N,
    successors: impl FnMut(&N) -> I,
    heuristic: impl FnMut(&N) -> C,
    success: impl FnMut(&N) -> bool,
) -> Outcome<(Vec<N>, Cost)>
where
    N: Clone + Eq + Hash,
    C: TryInto<Cost>,
    I: IntoIterator<Item = (N, C)>,
{
    Search::new().idastar(start, successors, heuristic, success)
}

impl Search<'_> {
    /// [`idastar`] under these settings. It always checks cycles, and stays on the calling thread.
    pub fn idastar<N, C, I>(
        &self,
        start: &N,
        successors: impl FnMut(&N) -> I,
        heuristic: impl FnMut(&N) -> C,
        success: impl FnMut(&N) -> bool,
    ) -> Outcome<(Vec<N>, Cost)>
    where
        N: Clone + Eq + Hash,
        C: TryInto<Cost>,
        I: IntoIterator<Item = (N, C)>,
    {
        let graph = Graph { successors: RefCell::new(successors), success: RefCell::new(success), node: PhantomData };
        let heuristic = RefCell::new(heuristic);
        let estimate = |node: &N| to_cost(heuristic.borrow_mut()(node));
        let mut run = Run::new(&self.check_cycles(true), Aim::First);
        let _ = run.deepen((&graph, &estimate, start), u64::MAX, |pass| pass.walk_alone());
        run.into_report().outcome.map(|solution| {
            let nodes = solution.moves.into_iter().map(|edge| edge.to);
            (iter::once(start.clone()).chain(nodes).collect(), solution.cost)
        })
    }
}

fn to_cost(cost: impl TryInto<Cost>) -> Cost {
    cost.try_into().ok().expect("costs and estimates must lie in 0..=u64::MAX")
}

struct Graph<N, F, G> {
    successors: RefCell<F>,
    success: RefCell<G>,
    node: PhantomData<N>,
}

#[derive(Clone)]
struct Edge<N> {
    from: N,
    to: N,
    cost: Cost,
}

impl<N, C, I, F, G> Puzzle for Graph<N, F, G>
where
    N: Clone + Eq + Hash,
    C: TryInto<Cost>,
    I: IntoIterator<Item = (N, C)>,
    F: FnMut(&N) -> I,
    G: FnMut(&N) -> bool,
{
    type State = N;
    type Move = Edge<N>;

    fn moves(&self, node: &N) -> impl Iterator<Item = Edge<N>> {
        let edge = |(to, cost)| Edge { from: node.clone(), to, cost: to_cost(cost) };
        // Collected, because the closure's iterator may not outlive this call.
        self.successors.borrow_mut()(node).into_iter().map(edge).collect::<Vec<_>>().into_iter()
    }

    fn apply(&self, node: &mut N, edge: &Edge<N>) {
        node.clone_from(&edge.to);
    }

    fn undo(&self, node: &mut N, edge: &Edge<N>) {
        node.clone_from(&edge.from);
    }

    fn is_goal(&self, node: &N) -> bool {
        self.success.borrow_mut()(node)
    }

    fn cost(&self, edge: &Edge<N>) -> Cost {
        edge.cost
    }
}
