//! The form of the rules that a heuristic searches.

use std::ops::ControlFlow;

use super::schedule::Turn;
use super::{Heuristics, Run};
use crate::algorithms::any_heuristic::AnyHeuristic;
use crate::algorithms::bfs;
use crate::{Cost, Heuristic, Puzzle};

/// A heuristic, together with the form of the rules that it searches. Every [`Heuristic`] is one, on the puzzle itself.
/// Implement it to search with a smaller state, or with more pruning, under the same moves. One move may also stand for
/// several of the puzzle's, if the puzzle's own [`apply`](Puzzle::apply) and [`cost`](Puzzle::cost) take it so.
pub trait Representation<P: Puzzle>: Send + Sync + 'static {
    /// Calls [`Job::run`] with the rules, the heuristic and the start, as the search should see them.
    fn with_rules<J: Job<P::Move>>(&self, puzzle: &P, start: &P::State, job: J) -> J::Output;
}

/// Work that needs rules with moves of type `M`, a heuristic and a start: a search, or an audit.
pub trait Job<M> {
    /// Its result.
    type Output;

    /// Whether it lists or counts the solutions, so that the rules must keep every optimal one, and not just the first.
    fn wants_all(&self) -> bool {
        false
    }

    /// Does it.
    fn run<R, H>(self, rules: &R, heuristic: &H, start: &R::State) -> Self::Output
    where
        R: Puzzle<Move = M, State: Send + Sync> + Sync,
        H: Heuristic<R> + Sync;
}

impl<P: Puzzle<State: Send + Sync> + Sync, H: Heuristic<P> + Send + Sync + 'static> Representation<P> for H {
    #[inline]
    fn with_rules<J: Job<P::Move>>(&self, puzzle: &P, start: &P::State, job: J) -> J::Output {
        job.run(puzzle, self, start)
    }
}

/// A [`Representation`] of any type. The search behind this is compiled for that type, so no node pays for the indirection.
pub(super) trait AnyRepresentation<P: Puzzle>: Send + Sync {
    fn take_turn(&self, puzzle: &P, start: &P::State, run: &mut Run<'_, P::Move>, turn: Turn) -> ControlFlow<()>;
    fn estimate(&self, puzzle: &P, start: &P::State) -> Option<Cost>;
}

impl<P: Heuristics, E: Representation<P>> AnyRepresentation<P> for E {
    fn take_turn(&self, puzzle: &P, start: &P::State, run: &mut Run<'_, P::Move>, turn: Turn) -> ControlFlow<()> {
        self.with_rules(puzzle, start, (run, turn))
    }

    fn estimate(&self, puzzle: &P, start: &P::State) -> Option<Cost> {
        self.with_rules(puzzle, start, Estimate)
    }
}

impl<M: Clone + Send + Sync> Job<M> for (&mut Run<'_, M>, Turn) {
    type Output = ControlFlow<()>;

    fn wants_all(&self) -> bool {
        self.0.query.wants_all()
    }

    #[inline]
    fn run<R, H>(self, rules: &R, heuristic: &H, start: &R::State) -> ControlFlow<()>
    where
        R: Puzzle<Move = M, State: Send + Sync> + Sync,
        H: Heuristic<R> + Sync,
    {
        self.0.take_turn((rules, heuristic, start), self.1, Some(bfs::search))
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
