//! The questions that one can ask about a start.

use std::ops::ControlFlow;

use crate::tree::Aim;
use crate::{Cost, Heuristic, Outcome, Puzzle, Report, Run, Search, Visit};

/// A puzzle with a way to search it.
///
/// [`Puzzle::guided_by`] makes the simplest one. Implement [`drive`](Self::drive) to choose among
/// heuristics as the search goes; the other methods follow from it.
pub trait Solver {
    /// A position.
    type State;
    /// A move.
    type Move: Clone;

    /// Takes `run` to its conclusion, by one or more calls of [`Run::attempt`].
    fn drive(&self, start: &Self::State, run: &mut Run<'_, Self::Move>) -> ControlFlow<()>;

    /// Finds the cheapest solution and, among the cheapest, the first in move order.
    fn solve(&self, start: &Self::State, search: &Search<'_>) -> Report<Self::Move> {
        report(self, start, search, Aim::First)
    }

    /// The cost of the cheapest solution. A solver with an exact table need not search for this.
    fn cost(&self, start: &Self::State, search: &Search<'_>) -> Outcome<Cost> {
        self.solve(start, search).outcome.map(|solution| solution.cost())
    }

    /// Shows `each` every optimal solution in move order, until it breaks.
    fn solve_all(
        &self,
        start: &Self::State,
        search: &Search<'_>,
        mut each: impl FnMut(&[Self::Move]) -> ControlFlow<()>,
    ) -> Report<Self::Move> {
        report(self, start, search, Aim::List(&mut each))
    }

    /// Counts the optimal solutions into [`Report::solutions`]. Unless cycles are checked, it adds
    /// up subtotals and does not go through them one by one.
    fn count(&self, start: &Self::State, search: &Search<'_>) -> Report<Self::Move> {
        report(self, start, search, Aim::Count { bytes: search.subtotal_bytes })
    }

    /// [`solve`](Self::solve) on one thread, showing `each` every node in the order of the search.
    fn trace(
        &self,
        start: &Self::State,
        search: &Search<'_>,
        mut each: impl FnMut(Visit<'_, Self::Move>),
    ) -> Report<Self::Move> {
        report(self, start, search, Aim::Trace(&mut each))
    }
}

#[inline]
fn report<'a, S: Solver + ?Sized>(
    solver: &S,
    start: &S::State,
    search: &Search<'a>,
    aim: Aim<'a, S::Move>,
) -> Report<S::Move> {
    let mut run = Run::new(search, aim);
    let _ = solver.drive(start, &mut run);
    run.into_report()
}

/// A puzzle and one heuristic, from [`Puzzle::guided_by`].
#[derive(Clone, Copy, Debug)]
pub struct Guided<'a, P, H> {
    puzzle: &'a P,
    heuristic: H,
}

impl<'a, P, H> Guided<'a, P, H> {
    pub(crate) fn new(puzzle: &'a P, heuristic: H) -> Self {
        Self { puzzle, heuristic }
    }
}

impl<P, H> Solver for Guided<'_, P, H>
where
    P: Puzzle<State: Send + Sync, Move: Send + Sync> + Sync,
    H: Heuristic<P> + Sync,
{
    type State = P::State;
    type Move = P::Move;

    fn drive(&self, start: &P::State, run: &mut Run<'_, P::Move>) -> ControlFlow<()> {
        run.attempt(self.puzzle, &self.heuristic, start, u64::MAX)
    }
}
