//! A search in progress, which a solver may hand from one heuristic to the next.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Mutex, PoisonError};

use crate::any_heuristic::AnyHeuristic;
use crate::anytime::{Anytime, Watcher};
use crate::deepening::{Deepening, Turn};
use crate::depth_first::DepthFirst;
use crate::pass::Walk;
use crate::tree::{Query, Tree};
use crate::{Cost, Heuristic, Iteration, Outcome, Puzzle, Report, Search, Solution, Stop};

/// A search in progress, as [`Solver::drive`](crate::Solver::drive) receives it.
///
/// Each method returns `Break` once the search is decided, so a plan reads as a list of steps
/// joined by `?`. The bound proved in one step carries over to the next.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use idastar::{Blind, Outcome, Run, Search, Solver};
/// # mod dial { include!("../tests/support/dial.rs"); } use dial::Dial;
///
/// struct TwoSteps;
///
/// impl Solver for TwoSteps {
///     type State = usize;
///     type Move = usize;
///
///     fn drive(&self, start: &usize, run: &mut Run<'_, usize>) -> ControlFlow<()> {
///         run.attempt(&Dial, &Blind, start, 1000)?;
///         run.attempt(&Dial, &|&mark: &usize| (1000 - mark as u64) % 1000 / 10, start, u64::MAX)
///     }
/// }
///
/// assert_eq!(TwoSteps.cost(&700, &Search::new()), Outcome::Solved(30));
/// ```
pub struct Run<'a, M> {
    pub(crate) search: Search<'a>,
    pub(crate) query: Query<'a, M>,
    pub(crate) anytime: Mutex<Anytime<M>>,
    pub(crate) watcher: Option<Watcher<'a, M>>,
    /// Whether the start is known to have a solution.
    pub(crate) is_solvable: bool,
    pub(crate) heuristic: Option<&'static str>,
    pub(crate) estimate: Option<Cost>,
    /// The memory of that heuristic's tables, and the most that the search's own hash tables have taken.
    pub(crate) table_bytes: usize,
    pub(crate) hash_bytes: usize,
    /// No solution is cheaper than this.
    pub(crate) lower_bound: Cost,
    pub(crate) nodes: u64,
    pub(crate) solutions: u128,
    pub(crate) iterations: Vec<Iteration>,
    outcome: Option<Outcome<Solution<M>>>,
}

impl<'a, M: Clone> Run<'a, M> {
    #[inline]
    pub(crate) fn new(search: &Search<'a>, query: Query<'a, M>) -> Self {
        Self {
            search: *search,
            query,
            anytime: Mutex::new(Anytime::new(search)),
            watcher: None,
            is_solvable: false,
            heuristic: None,
            estimate: None,
            table_bytes: 0,
            hash_bytes: 0,
            lower_bound: 0,
            nodes: 1,
            solutions: 0,
            iterations: Vec::new(),
            outcome: None,
        }
    }

    /// Searches with `heuristic` for at most about `max_nodes` more nodes; `u64::MAX` for no limit.
    /// Every step of a run must be given the same puzzle, and a start with the same solutions.
    pub fn attempt<P, H>(&mut self, puzzle: &P, heuristic: &H, start: &P::State, max_nodes: u64) -> ControlFlow<()>
    where
        P: Puzzle<Move = M, State: Send + Sync> + Sync,
        H: Heuristic<P> + Sync,
        M: Send + Sync,
    {
        self.take_turn(puzzle, heuristic, start, Turn::of(&self.search, max_nodes))
    }

    #[inline]
    pub(crate) fn take_turn<P, H>(&mut self, puzzle: &P, heuristic: &H, start: &P::State, turn: Turn) -> ControlFlow<()>
    where
        P: Puzzle<Move = M, State: Send + Sync> + Sync,
        H: Heuristic<P> + Sync,
        M: Send + Sync,
    {
        if self.outcome.is_some() {
            return Break(());
        }
        if H::EXACT {
            self.walk_down(puzzle, heuristic, start, turn.max_nodes)?;
        }
        let explore = &|walk: Walk<'_, '_, P>| DepthFirst::walk(walk, heuristic, DepthFirst::explore);
        #[cfg(feature = "parallel")]
        return Deepening::attempt(self, (puzzle, heuristic, start), turn, &|pass| pass.run_on_the_pool(explore));
        #[cfg(not(feature = "parallel"))]
        return Deepening::attempt(self, (puzzle, heuristic, start), turn, &|pass| pass.run_on_this_thread(explore));
    }

    /// The tree under a heuristic, with its estimate of the start, which raises the bound.
    pub(crate) fn tree<'t, P: Puzzle<Move = M>>(
        &mut self,
        puzzle: &'t P,
        heuristic: &dyn AnyHeuristic<P>,
        start: &'t P::State,
    ) -> ControlFlow<(), (Tree<'t, P>, Cost)> {
        self.estimate = heuristic.estimate_of(puzzle, start);
        let Some(estimate) = self.estimate else { return self.unsolvable() };
        self.lower_bound = self.lower_bound.max(estimate);
        Continue((
            Tree { puzzle, start, threshold: self.lower_bound, check_cycles: self.search.check_cycles },
            estimate,
        ))
    }

    /// Gives the run a solution that was found by other means, as its best so far if it has none cheaper. The moves
    /// must be legal. Those after the first goal are dropped, and if they reach none within the limit on cost, so is the whole.
    pub fn suggest<P: Puzzle<Move = M>>(&mut self, puzzle: &P, start: &P::State, moves: Vec<M>) {
        let (mut state, mut solution) = (start.clone(), Solution { moves: Vec::new(), cost: 0 });
        for mv in moves {
            if !puzzle.is_goal(&state) {
                puzzle.apply(&mut state, &mv);
                solution.cost = solution.cost.saturating_add(puzzle.cost(&mv));
                solution.moves.push(mv);
            }
        }
        if puzzle.is_goal(&state) && solution.cost <= self.search.max_cost {
            self.offer(solution);
        }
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
        self.conclude(Outcome::Stopped { lower_bound: self.lower_bound, reason })
    }

    /// The best solution so far, with the settings that its methods need.
    #[inline]
    pub(crate) fn anytime(&mut self) -> (&mut Anytime<M>, &Search<'a>) {
        (self.anytime.get_mut().unwrap_or_else(PoisonError::into_inner), &self.search)
    }

    #[inline]
    pub(crate) fn record(&mut self, iteration: Iteration) {
        if let Some(observer) = self.search.observer {
            observer(&iteration);
        }
        self.iterations.push(iteration);
    }

    pub(crate) fn offer(&mut self, solution: Solution<M>) {
        let (anytime, search) = self.anytime();
        anytime.offer(search, solution);
    }

    #[inline]
    pub(crate) fn conclude<T>(&mut self, outcome: Outcome<Solution<M>>) -> ControlFlow<(), T> {
        self.outcome.get_or_insert(outcome);
        Break(())
    }

    #[inline]
    pub(crate) fn into_report(self) -> Report<M> {
        let outcome = self.outcome.unwrap_or(Outcome::Stopped { lower_bound: self.lower_bound, reason: Stop::Nodes });
        let best = self.anytime.into_inner().unwrap_or_else(PoisonError::into_inner).into_best();
        if let (Some(progress), Some(_)) = (self.search.progress, &best) {
            progress.record_best(None);
        }
        let best = best.filter(|_| matches!(outcome, Outcome::Stopped { .. }));
        Report {
            outcome,
            best,
            nodes: self.nodes,
            solutions: self.solutions,
            iterations: self.iterations,
            heuristic: self.heuristic,
            estimate: self.estimate,
            table_bytes: self.table_bytes + self.hash_bytes,
        }
    }
}
