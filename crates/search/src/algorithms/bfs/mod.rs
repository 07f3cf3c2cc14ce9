//! Breadth-first search over a hash set, which asks no ranking of the puzzle.

mod layered_pass;
mod reached;
mod to_goal;

use std::ops::ControlFlow::{Break, Continue};

use self::layered_pass::{LayeredEnd, LayeredPass};
pub use self::reached::{End, Reached};
use super::all_solutions::{self, Kept};
use super::any_heuristic::AnyHeuristic;
use super::limits::{LimitCheck, NodeLimit};
use super::tree::Tree;
use super::{Ending, Task};
use crate::table::Layers;
use crate::{Cost, Iteration, Outcome, Puzzle, Search, Solution};

/// Each pass begins afresh, so the threshold should rise far enough for its work to grow within these factors.
const LEAST_GROWTH: u64 = 3;
const MOST_GROWTH: u64 = 12;

/// Breadth-first iterative deepening (Zhou and Hansen, 2006): the heuristic cuts off what lies beyond a threshold, which rises
/// from pass to pass. With no heuristic, there is one pass. Gives `None` if some move does not cost 1. The start is no goal.
pub(crate) fn search<P: Puzzle>(
    tree: Tree<'_, P>,
    heuristic: &dyn AnyHeuristic<P>,
    task: &mut Task<'_, '_, P::Move>,
) -> Option<Ending<P::Move>> {
    let (mut stride, mut last_nodes) = (0, 0);
    while task.work.lower_bound <= task.search.max_cost {
        let threshold = task.work.lower_bound.saturating_add(stride).min(task.search.max_cost);
        let mut pass = LayeredPass::new(Tree { threshold, ..tree }, heuristic, task.memory);
        let end = advance_to_the_end(&mut pass, task);
        (task.work.nodes, task.work.hash_bytes) =
            (task.work.nodes + pass.nodes(), task.work.hash_bytes.max(pass.bytes()));
        let iteration = |bound| Iteration { bound, nodes: pass.nodes(), cutoffs: pass.cutoffs };
        match end {
            LayeredEnd::Found if !task.query.wants_all() || pass.has_all_solutions() => {
                let first = pass.solution();
                task.work.record(task.search, iteration(first.cost));
                return Some(with_all_others(&pass, first, task));
            }
            LayeredEnd::Found | LayeredEnd::UnevenCosts => return None,
            LayeredEnd::NoneBelow(Cost::MAX) => return Some(Outcome::Unsolvable),
            LayeredEnd::NoneBelow(bound) => {
                task.work.record(task.search, iteration(bound - 1));
                task.work.lower_bound = bound.max(task.work.lower_bound);
            }
            LayeredEnd::Stopped(reason) => return Some(task.work.stopped(reason)),
        }
        stride = match pass.nodes() / last_nodes.max(1) {
            ..LEAST_GROWTH => Cost::saturating_mul(stride, 2).max(1),
            MOST_GROWTH.. => stride / 2,
            _ => stride,
        };
        last_nodes = pass.nodes();
    }
    Some(Outcome::BeyondLimit { lower_bound: task.work.lower_bound })
}

fn advance_to_the_end<P: Puzzle>(pass: &mut LayeredPass<'_, P>, task: &mut Task<'_, '_, P::Move>) -> LayeredEnd {
    let node_limit = NodeLimit::new(task.nodes_left());
    let mut limits = LimitCheck::new(task.search, &node_limit, 0);
    loop {
        limits.proved = task.work.lower_bound;
        let mut check = |nodes| limits.check(nodes).and_then(|()| task.scheduler.pause(task.work, nodes)).map(drop);
        if let Break(end) = pass.advance(task.search.max_cost, &mut check) {
            return end;
        }
        task.work.lower_bound = pass.depth().max(task.work.lower_bound);
    }
}

/// If all solutions are wanted, the layers have them too.
fn with_all_others<P: Puzzle>(
    pass: &LayeredPass<'_, P>,
    first: Solution<P::Move>,
    task: &mut Task<'_, '_, P::Move>,
) -> Ending<P::Move> {
    (task.work.lower_bound, task.work.solutions) = (first.cost, task.work.solutions.max(1));
    if task.query.wants_all() {
        task.scheduler.offer(first.clone());
        let find = &|state: &P::State| {
            pass.reached.set.index_of(state).zip(pass.reached.distance(state).filter(|&distance| distance < first.cost))
        };
        let (tree, kept) = (Tree { threshold: first.cost, ..pass.tree }, Kept { len: pass.reached.len(), find });
        let (solutions, end) = all_solutions::answer(tree, &kept, task.query, task.search);
        task.work.solutions = task.work.solutions.max(solutions);
        if let Err(reason) = end {
            return task.work.stopped(reason);
        }
    }
    Outcome::Solved(first)
}

/// Reaches states from `start`, layer by layer, until one is `wanted`, there are no more, or the search's limits on nodes,
/// time and [memory](Search::memory) stop it. `wanted` sees each state once. Every move counts as one step.
///
/// ```
/// use idastar::table::Layers;
/// use idastar::{End, Search, breadth_first};
/// # mod dial { include!("../../../tests/support/dial.rs"); } use dial::Dial;
///
/// // A dial of 1000 marks, which turns by 1 or by 10.
/// let (reached, end) = breadth_first(&Dial, &0, &Search::new(), |_| false);
/// assert_eq!((end, reached.len(), reached.distance(&21)), (End::Exhausted, 1000, Some(3)));
/// ```
#[doc(alias = "BFS")]
pub fn breadth_first<P: Puzzle>(
    puzzle: &P,
    start: &P::State,
    search: &Search<'_>,
    mut wanted: impl FnMut(&P::State) -> bool,
) -> (Reached<P::State>, End) {
    let (mut reached, node_limit) = (Reached::new([start.clone()], search.memory), NodeLimit::new(search.max_nodes));
    let mut limits = LimitCheck::new(search, &node_limit, 0);
    let mut end = if wanted(start) { Break(End::Found) } else { Continue(()) };
    while end.is_continue() {
        let admit = |state: &P::State, ()| if wanted(state) { Break(()) } else { Continue(true) };
        end = reached.expand(admit, &mut |nodes| limits.check(nodes), |state, children| {
            puzzle.moves(state).try_for_each(|mv| children.add(puzzle.successor(state, &mv), ()))
        });
    }
    (reached, end.break_value().unwrap_or(End::Exhausted))
}
