//! A search in progress, which a solver may hand from one heuristic to the next.

use std::ops::ControlFlow::{self, Break};

use super::anytime::{Anytime, Watcher};
use super::schedule::{Algorithms, Bfs, Turn};
use super::tuning::{ASTAR_NODE_COST, ASTAR_NODE_COST_INCREMENTAL};
use crate::algorithms::any_heuristic::AnyHeuristic;
use crate::algorithms::astar::{AStar, AStarSettings, PuzzleGraph};
use crate::algorithms::ida::{self, DepthFirst, Ida, SharedTranspositions, Walk};
use crate::algorithms::query::Query;
use crate::algorithms::tree::Tree;
use crate::algorithms::{Ending, Task, Work};
use crate::{Algorithm, Blind, Cost, Heuristic, Outcome, Puzzle, Report, Search, Solution, Stop};

/// Breadth-first search of a puzzle. Only a list of heuristics has it compiled, which keeps simpler programs quick to build.
type BfsOf<P> = fn(
    Tree<'_, P>,
    &dyn AnyHeuristic<P>,
    &mut Task<'_, '_, <P as Puzzle>::Move>,
) -> Option<Ending<<P as Puzzle>::Move>>;

/// A search in progress, for a [`Solver`](crate::Solver) with a plan of its own. Its method `drive` receives one.
///
/// Each method returns `Break` once the search is decided, so a plan reads as a list of steps
/// joined by `?`. The bound proved in one step carries over to the next.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use idastar::strategy::Run;
/// use idastar::{Blind, Outcome, Search, Solver};
/// # mod dial { include!("../../tests/support/dial.rs"); } use dial::Dial;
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
    pub(crate) anytime: Anytime<M>,
    pub(crate) watcher: Option<Watcher<'a, M>>,
    /// Whether the start is known to have a solution.
    pub(crate) is_solvable: bool,
    pub(crate) heuristic: Option<&'static str>,
    pub(crate) estimate: Option<Cost>,
    pub(crate) algorithm: Algorithm,
    /// The memory of that heuristic's tables.
    pub(crate) table_bytes: usize,
    pub(crate) work: Work,
    outcome: Option<Outcome<Solution<M>>>,
}

impl<'a, M: Clone> Run<'a, M> {
    #[inline]
    pub(crate) fn new(search: &Search<'a>, query: Query<'a, M>) -> Self {
        Self {
            search: Search { enough: search.enough.filter(|_| !query.wants_all()), ..*search },
            query,
            anytime: Anytime::new(search),
            watcher: None,
            is_solvable: false,
            heuristic: None,
            estimate: None,
            table_bytes: 0,
            algorithm: Algorithm::Ida,
            work: Work { lower_bound: 0, nodes: 1, solutions: 0, iterations: Vec::new(), hash_bytes: 0 },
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
        self.take_turn((puzzle, heuristic, start), Turn::of(&self.search, max_nodes), None)
    }

    /// Compiles the algorithms for this puzzle and heuristic, and hands them to the schedule.
    #[inline]
    pub(crate) fn take_turn<P, H>(
        &mut self,
        problem: (&P, &H, &P::State),
        turn: Turn,
        bfs: Option<BfsOf<P>>,
    ) -> ControlFlow<()>
    where
        P: Puzzle<Move = M, State: Send + Sync> + Sync,
        H: Heuristic<P> + Sync,
        M: Send + Sync,
    {
        if self.outcome.is_some() {
            return Break(());
        }
        if const { H::EXACT }
            && let Some(max_nodes) = turn.max_nodes.filter(|_| self.may_walk_down())
            && let Some(solution) = ida::walk_down(problem, &self.search, &mut self.work, max_nodes)
        {
            self.estimate = Some(solution.cost);
            return self.conclude(Outcome::Solved(solution));
        }
        let ((puzzle, heuristic, start), search) = (problem, self.search);
        let Some(estimate) = heuristic.estimate_of(puzzle, start) else {
            self.estimate = None;
            return self.unsolvable();
        };
        let (tree, transpositions) =
            (Tree { puzzle, start, threshold: 0, check_cycles: search.check_cycles }, SharedTranspositions::new(start));
        let explore = &|walk: Walk<'_, '_, M>| {
            DepthFirst::walk(walk, (tree, heuristic, &transpositions.read()), DepthFirst::explore)
        };
        let guide = |is_blind: bool| if is_blind { &Blind } else { heuristic as &dyn AnyHeuristic<P> };
        let bfs = bfs.map(|bfs| move |task: &mut Task<'_, '_, M>, is_blind| bfs(tree, guide(is_blind), task));
        let algorithms = Algorithms {
            ida: Ida {
                #[cfg(feature = "parallel")]
                run_pass: &|pass| pass.run_on_the_pool(explore),
                #[cfg(not(feature = "parallel"))]
                run_pass: &|pass| pass.run_on_this_thread(explore),
                transpositions: &transpositions,
                estimate,
                is_solved: estimate == 0 && puzzle.is_goal(start),
            },
            astar: &|settings @ AStarSettings { is_blind, .. }| {
                let (graph, estimate) = (PuzzleGraph::new(tree, guide(is_blind)), if is_blind { 0 } else { estimate });
                AStar::boxed(graph, (start.clone(), estimate), &search, settings)
            },
            bfs: bfs.as_ref().map(|bfs| bfs as Bfs<'_, M>),
            beam: Some(&(tree, guide(false))),
            astar_node_cost: if H::INCREMENTAL && size_of::<H::Memo>() > 0 {
                ASTAR_NODE_COST_INCREMENTAL
            } else {
                ASTAR_NODE_COST
            },
            astar_head_start: 0,
        };
        self.schedule(&algorithms, turn)
    }

    /// Whether an exact heuristic may lead straight to the goal, in place of a pass of IDA*.
    #[inline]
    fn may_walk_down(&self) -> bool {
        let is_ida = matches!(self.search.algorithm, Algorithm::Auto | Algorithm::Ida);
        is_ida
            && matches!(self.query, Query::First)
            && !self.search.check_cycles
            && self.search.check_interrupts().is_ok()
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
            self.anytime.offer(&self.search, solution);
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
        self.conclude(self.work.stopped(reason))
    }

    #[inline]
    pub(crate) fn conclude<T>(&mut self, outcome: Outcome<Solution<M>>) -> ControlFlow<(), T> {
        self.outcome.get_or_insert(outcome);
        Break(())
    }

    #[inline]
    pub(crate) fn into_report(self) -> Report<M> {
        let Self { search, anytime, heuristic, estimate, algorithm, table_bytes, work, outcome, .. } = self;
        let (outcome, best) = (outcome.unwrap_or(work.stopped(Stop::Nodes)), anytime.into_best());
        if let (Some(progress), Some(_)) = (search.progress, &best) {
            progress.record_best(None);
        }
        let best = best.filter(|_| matches!(outcome, Outcome::Stopped { .. }));
        let Work { nodes, solutions, iterations, hash_bytes, .. } = work;
        Report {
            outcome,
            best,
            nodes,
            solutions,
            iterations,
            algorithm,
            heuristic,
            estimate,
            table_bytes: table_bytes + hash_bytes,
            hash_bytes,
        }
    }
}
