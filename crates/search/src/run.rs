//! A search in progress, which a solver may hand from one heuristic to the next.

use std::ops::ControlFlow::{self, Break};

use crate::tree::Aim;
use crate::{Cost, Heuristic, Iteration, Outcome, Puzzle, Report, Search, Solution, Stop};

/// A search in progress, as [`Solver::drive`](crate::Solver::drive) receives it.
///
/// Each method returns `Break` once the search is decided, so a plan reads as a list of steps
/// joined by `?`. The bound proved in one step carries over to the next.
pub struct Run<'a, M> {
    pub(crate) search: Search<'a>,
    pub(crate) aim: Aim<'a, M>,
    pub(crate) bound: Cost,
    pub(crate) nodes: u64,
    pub(crate) solutions: u128,
    pub(crate) iterations: Vec<Iteration>,
    outcome: Option<Outcome<Solution<M>>>,
}

impl<'a, M: Clone> Run<'a, M> {
    pub(crate) fn new(search: &Search<'a>, aim: Aim<'a, M>) -> Self {
        Self { search: *search, aim, bound: 0, nodes: 1, solutions: 0, iterations: Vec::new(), outcome: None }
    }

    /// Searches with `heuristic` for at most about `budget` more nodes; `u64::MAX` for no budget.
    /// Every step of a run must be given the same puzzle, and a start with the same solutions.
    pub fn attempt<P, H>(&mut self, puzzle: &P, heuristic: &H, start: &P::State, budget: u64) -> ControlFlow<()>
    where
        P: Puzzle<Move = M, State: Send + Sync> + Sync,
        H: Heuristic<P> + Sync,
        M: Send + Sync,
    {
        if self.outcome.is_some() {
            return Break(());
        }
        #[cfg(feature = "parallel")]
        return self.deepen((puzzle, heuristic, start), budget, |pass| pass.walk_together());
        #[cfg(not(feature = "parallel"))]
        return self.deepen((puzzle, heuristic, start), budget, |pass| pass.walk_alone());
    }

    /// [`attempt`](Self::attempt) with a transposition table. Unless the caller has set its size, it
    /// gets this search's share of `memory`, which is for all that may run at once.
    pub fn attempt_with_transpositions<P, H>(
        &mut self,
        puzzle: &P,
        heuristic: &H,
        start: &P::State,
        budget: u64,
        memory: usize,
    ) -> ControlFlow<()>
    where
        P: Puzzle<Move = M, State: Send + Sync> + Sync,
        H: Heuristic<P> + Sync,
        M: Send + Sync,
    {
        let chosen = self.search.transposition_bytes;
        if chosen == 0 && memory > 0 {
            self.search.transposition_bytes = memory / self.search.concurrency();
        }
        let flow = self.attempt(puzzle, heuristic, start, budget);
        self.search.transposition_bytes = chosen;
        flow
    }

    /// The settings that the run obeys.
    pub fn search(&self) -> &Search<'a> {
        &self.search
    }

    /// Concludes that there is no solution.
    pub fn unsolvable<T>(&mut self) -> ControlFlow<(), T> {
        self.conclude(Outcome::Unsolvable)
    }

    /// Gives up, with the bound proved so far.
    pub fn stop<T>(&mut self, reason: Stop) -> ControlFlow<(), T> {
        self.conclude(Outcome::Stopped { lower_bound: self.bound, reason })
    }

    pub(crate) fn conclude<T>(&mut self, outcome: Outcome<Solution<M>>) -> ControlFlow<(), T> {
        self.outcome.get_or_insert(outcome);
        Break(())
    }

    pub(crate) fn into_report(self) -> Report<M> {
        let outcome = self.outcome.unwrap_or(Outcome::Stopped { lower_bound: self.bound, reason: Stop::Nodes });
        Report { outcome, nodes: self.nodes, solutions: self.solutions, iterations: self.iterations }
    }
}
