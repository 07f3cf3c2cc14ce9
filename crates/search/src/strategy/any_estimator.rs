//! A stage's heuristic and rules behind one type, so that a plan can list stages of many types.

use std::ops::ControlFlow::{self, Continue};

use super::list::{Estimator, Heuristics, Job};
use crate::any_heuristic::AnyHeuristic;
use crate::deepening::Turn;
use crate::{Cost, Heuristic, Puzzle, Run};

/// What a stage is asked to do for a run.
#[derive(Clone, Copy)]
pub(super) enum Task {
    Search(Turn),
    /// Only look for a better solution, by a beam.
    Improve,
}

/// An [`Estimator`] of any type. The search behind this is compiled for that type, so no node pays for the indirection.
pub(super) trait AnyEstimator<P: Puzzle>: Send + Sync {
    fn work(&self, puzzle: &P, start: &P::State, run: &mut Run<'_, P::Move>, task: Task) -> ControlFlow<()>;
    fn estimate(&self, puzzle: &P, start: &P::State) -> Option<Cost>;
}

impl<P: Heuristics, E: Estimator<P>> AnyEstimator<P> for E {
    fn work(&self, puzzle: &P, start: &P::State, run: &mut Run<'_, P::Move>, task: Task) -> ControlFlow<()> {
        self.with_rules(puzzle, start, (run, task))
    }

    fn estimate(&self, puzzle: &P, start: &P::State) -> Option<Cost> {
        self.with_rules(puzzle, start, Estimate)
    }
}

impl<M: Clone + Send + Sync> Job<M> for (&mut Run<'_, M>, Task) {
    type Output = ControlFlow<()>;

    #[inline]
    fn run<R, H>(self, rules: &R, heuristic: &H, start: &R::State) -> ControlFlow<()>
    where
        R: Puzzle<Move = M, State: Send + Sync> + Sync,
        H: Heuristic<R> + Sync,
    {
        match self {
            (run, Task::Search(turn)) => run.take_turn(rules, heuristic, start, turn),
            (run, Task::Improve) => {
                let tree = run.tree(rules, heuristic, start)?.0;
                let (anytime, search) = run.anytime();
                anytime.improve_while_waiting(search, &tree, heuristic);
                Continue(())
            }
        }
    }
}

struct Estimate;

impl<M> Job<M> for Estimate {
    type Output = Option<Cost>;

    #[inline]
    fn run<R: Puzzle, H: Heuristic<R>>(self, rules: &R, heuristic: &H, start: &R::State) -> Option<Cost> {
        heuristic.estimate_of(rules, start)
    }
}
