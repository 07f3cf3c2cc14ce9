//! The way in that needs no trait: three closures.
//!
//! The search loop adds `u64`s, so a step's cost is given to it as the rise in the key of g, and an estimate as the
//! key of g + h less that of g. These add up to the key of the true sum, whatever the type of cost.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::iter;
use std::marker::PhantomData;
use std::rc::Rc;

use crate::deepening::{Deepening, Turn};
use crate::depth_first::DepthFirst;
use crate::held::{Held, RecentPointers};
use crate::ordered_cost::integer_key;
use crate::tree::Query;
use crate::{Budget, Cost, Heuristic, OrderedCost, Outcome, Puzzle, Run, Search, Solution};

/// A node that owns no memory and is no larger than this is copied. Any other is shared.
const LARGEST_COPIED_NODE: usize = 32;

/// Finds a cheapest path, from the arguments that `pathfinding::prelude::idastar` takes.
///
/// `heuristic` must never overestimate, and so must be 0 at a goal.
///
/// The path includes the start and the goal. Cycles are checked, so steps may cost 0 and a small
/// graph with no path is `Unsolvable`. For limits, other types of cost and a report, use [`Search::cheapest_path`].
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
    mut successors: impl FnMut(&N) -> I,
    mut heuristic: impl FnMut(&N) -> C,
    success: impl FnMut(&N) -> bool,
) -> Outcome<(Vec<N>, Cost)>
where
    N: Clone + Eq + Hash,
    C: TryInto<Cost>,
    I: IntoIterator<Item = (N, C)>,
{
    let successors = |node: &N| successors(node).into_iter().map(|(next, cost)| (next, integer_key(cost)));
    Search::new().cheapest_path(start, successors, |node| integer_key(heuristic(node)), success).outcome
}

/// What [`Search::cheapest_path`] found, and the work that it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PathReport<N, C> {
    /// How the search ended, with the path from the start to the goal and its cost.
    /// The bounds inside it are [keys](OrderedCost).
    pub outcome: Outcome<(Vec<N>, C)>,
    /// No path is cheaper than this. `None` if there is no path.
    pub lower_bound: Option<C>,
    /// The cheapest path found by a search that was stopped; see [`Search::anytime`].
    pub best: Option<(Vec<N>, C)>,
    /// Nodes generated in all, the root counted once.
    pub nodes: u64,
}

impl Search<'_> {
    /// [`idastar`] under these settings, for any [`OrderedCost`], with a report. Give [`max_cost`](Self::max_cost) as a key.
    /// It always checks cycles, and stays on the calling thread.
    /// With floats, the path is the cheapest up to the rounding of their sums.
    ///
    /// # Panics
    /// If a cost or an estimate is negative or NaN.
    ///
    /// ```
    /// use idastar::{OrderedCost, Search};
    ///
    /// let steps = |&(x, y): &(u8, u8)| [((x + 1, y), 1.0), ((x, y + 1), 1.0), ((x + 1, y + 1), 2f64.sqrt())];
    /// let beeline = |&(x, y): &(u8, u8)| (3.0 - f64::from(x)).hypot(1.0 - f64::from(y));
    /// let report = Search::new().max_cost(9.5.to_key()).cheapest_path(&(0, 0), steps, beeline, |&at| at == (3, 1));
    /// let (path, cost) = report.outcome.solved().unwrap();
    /// assert!(path.len() == 4 && (cost - 3.414).abs() < 0.001 && report.nodes < 100);
    /// ```
    pub fn cheapest_path<N, C, I>(
        &self,
        start: &N,
        successors: impl FnMut(&N) -> I,
        heuristic: impl FnMut(&N) -> C,
        success: impl FnMut(&N) -> bool,
    ) -> PathReport<N, C>
    where
        N: Clone + Eq + Hash,
        C: OrderedCost,
        I: IntoIterator<Item = (N, C)>,
    {
        let closures = (RefCell::new(successors), RefCell::new(heuristic), RefCell::new(success));
        let recent = RefCell::new(RecentPointers::new());
        if std::mem::needs_drop::<N>() || size_of::<N>() > LARGEST_COPIED_NODE {
            Graph::<N, Rc<N>, C, _> { closures, recent, types: PhantomData }.search(self, start)
        } else {
            Graph::<N, N, C, _> { closures, recent, types: PhantomData }.search(self, start)
        }
    }
}

/// The closures as a puzzle and its heuristic. `R` is `N` itself or a shared pointer to it.
struct Graph<N, R, C, Closures> {
    closures: Closures,
    recent: RefCell<RecentPointers<N>>,
    types: PhantomData<(R, C)>,
}

/// A node, and the cost of the path to it, which is no part of its identity.
#[derive(Clone)]
struct Arrival<R, C> {
    node: R,
    cost: C,
}

impl<R: PartialEq, C> PartialEq for Arrival<R, C> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl<R: Eq, C> Eq for Arrival<R, C> {}

impl<R: Hash, C> Hash for Arrival<R, C> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.node.hash(hasher);
    }
}

#[derive(Clone)]
struct Edge<R, C> {
    from: R,
    to: Arrival<R, C>,
    /// The edge's cost and the estimate at `to`, in keys.
    step: Cost,
    estimate: Cost,
}

/// Panics for a cost that is negative, as it has no key.
#[inline(always)]
fn checked<C: OrderedCost>(cost: C) -> C {
    C::from_key(cost.to_key())
}

/// `iter::from_fn`, but sure to be compiled into the search loop.
struct Inlined<F>(F);

impl<T, F: FnMut() -> Option<T>> Iterator for Inlined<F> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        self.0()
    }
}

type Closures<F, H, G> = (RefCell<F>, RefCell<H>, RefCell<G>);

impl<N, R, C, I, F, H, G> Graph<N, R, C, Closures<F, H, G>>
where
    N: Clone + Eq,
    R: Held<N>,
    C: OrderedCost,
    I: IntoIterator<Item = (N, C)>,
    F: FnMut(&N) -> I,
    H: FnMut(&N) -> C,
    G: FnMut(&N) -> bool,
{
    fn search(&self, search: &Search<'_>, start: &N) -> PathReport<N, C> {
        let root = Arrival { node: self.hold(start.clone()), cost: C::from_key(0) };
        // A sum that saturates is beyond every limit, in a narrow type too.
        let highest = search.max_cost.min(C::from_key(Cost::MAX).to_key() - 1);
        let mut run = Run::new(&search.check_cycles(true).max_cost(highest), Query::First);
        let _ = Deepening::attempt(&mut run, (self, self, &root), Turn::of(search, u64::MAX), &|pass| {
            pass.run_on_this_thread(&|walk| DepthFirst::walk(walk, self, DepthFirst::explore_acyclic))
        });
        let report = run.into_report();
        let path = |solution: Solution<Edge<R, C>>| {
            let nodes = solution.moves.iter().map(|edge| edge.to.node.borrow().clone());
            (iter::once(start.clone()).chain(nodes).collect(), C::from_key(solution.cost))
        };
        PathReport {
            lower_bound: report.lower_bound().map(C::from_key),
            outcome: report.outcome.map(path),
            best: report.best.map(path),
            nodes: report.nodes,
        }
    }

    #[inline(always)]
    fn hold(&self, node: N) -> R {
        R::hold(node, &mut self.recent.borrow_mut())
    }

    #[inline(always)]
    fn estimate_at(&self, node: &N, cost: C) -> Cost {
        cost.plus(checked(self.closures.1.borrow_mut()(node))).to_key() - cost.to_key()
    }
}

impl<N, R, C, I, F, H, G> Puzzle for Graph<N, R, C, Closures<F, H, G>>
where
    N: Clone + Eq,
    R: Held<N>,
    C: OrderedCost,
    I: IntoIterator<Item = (N, C)>,
    F: FnMut(&N) -> I,
    H: FnMut(&N) -> C,
    G: FnMut(&N) -> bool,
{
    type State = Arrival<R, C>;
    type Move = Edge<R, C>;

    fn moves(&self, _: &Self::State) -> impl Iterator<Item = Self::Move> {
        // The search calls only `moves_within`, and this puzzle goes nowhere else.
        iter::empty()
    }

    /// Cuts off here, so that only the successors that will be entered become edges.
    #[inline(always)]
    fn moves_within(
        &self,
        from: &Self::State,
        last: Option<&Self::Move>,
        budget: Budget<'_>,
    ) -> impl Iterator<Item = Self::Move> {
        let mut successors = self.closures.0.borrow_mut()(from.node.borrow()).into_iter();
        Inlined(
            #[inline(always)]
            move || loop {
                let (node, step) = successors.next()?;
                if last.is_some_and(|last| *last.from.borrow() == node) {
                    continue;
                }
                let cost = from.cost.plus(checked(step));
                let (step, estimate) = (cost.to_key() - from.cost.to_key(), self.estimate_at(&node, cost));
                if budget.admits(step.saturating_add(estimate)) {
                    return Some(Edge {
                        from: from.node.clone(),
                        to: Arrival { node: self.hold(node), cost },
                        step,
                        estimate,
                    });
                }
            },
        )
    }

    #[inline(always)]
    fn apply(&self, state: &mut Self::State, edge: &Self::Move) {
        state.clone_from(&edge.to);
    }

    /// The search undoes moves only to make another, and that replaces the whole state.
    #[inline(always)]
    fn undo(&self, _: &mut Self::State, _: &Self::Move) {}

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        self.closures.2.borrow_mut()(state.node.borrow())
    }

    #[inline(always)]
    fn cost(&self, edge: &Self::Move) -> Cost {
        edge.step
    }
}

impl<N, R, C, I, F, H, G> Heuristic<Self> for Graph<N, R, C, Closures<F, H, G>>
where
    N: Clone + Eq,
    R: Held<N>,
    C: OrderedCost,
    I: IntoIterator<Item = (N, C)>,
    F: FnMut(&N) -> I,
    H: FnMut(&N) -> C,
    G: FnMut(&N) -> bool,
{
    type Memo = Cost;

    fn evaluate(&self, _: &Self, state: &Arrival<R, C>) -> Cost {
        self.estimate_at(state.node.borrow(), state.cost)
    }

    #[inline(always)]
    fn advance(&self, _: &Self, _: &Cost, _: &Arrival<R, C>, edge: &Edge<R, C>) -> Cost {
        edge.estimate
    }

    #[inline(always)]
    fn estimate(&self, estimate: &Cost) -> Option<Cost> {
        Some(*estimate)
    }
}
