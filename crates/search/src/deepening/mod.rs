//! The outer loop of IDA*: search, raise the threshold, search again.

mod by_layers;

use std::ops::ControlFlow::{self, Break, Continue};

use crate::any_heuristic::AnyHeuristic;
use crate::anytime::SharedAnytime;
use crate::pass::{Pass, PassResult};
use crate::repetition::Repetition;
use crate::thresholds::Thresholds;
use crate::transpositions::Transpositions;
use crate::tree::{Halt, Query, Tree};
use crate::{Cost, Iteration, Outcome, Puzzle, Run, Search, Solution, Stop, Visit};

/// Carries out a pass, on one thread or on many.
pub(crate) type RunPass<'a, P> = &'a dyn Fn(&mut Pass<'_, '_, P>) -> PassResult<<P as Puzzle>::Move>;

/// How a run searches while one heuristic has its turn.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub max_nodes: u64,
    /// For the states that this search keeps.
    pub memory: usize,
    pub transposition_bytes: usize,
    pub begins_breadth_first: bool,
}

impl Turn {
    /// As the search's own settings have it.
    #[inline]
    pub fn of(search: &Search<'_>, max_nodes: u64) -> Self {
        Self {
            max_nodes,
            memory: search.memory,
            transposition_bytes: search.transposition_bytes,
            begins_breadth_first: search.is_breadth_first,
        }
    }
}

/// A search with one heuristic, as part of a [`Run`].
pub(crate) struct Deepening<'a, 'run, P: Puzzle> {
    run: &'a mut Run<'run, P::Move>,
    tree: Tree<'a, P>,
    heuristic: &'a dyn AnyHeuristic<P>,
    run_pass: RunPass<'a, P>,
    turn: Turn,
    transpositions: Option<Transpositions<P::State>>,
    /// The run's node count at which this heuristic's turn is over.
    last_node: u64,
    /// The run's node count at which to look again whether any goal can be reached.
    next_check: u64,
    /// The visits for each state at which a pass counts as repetitive. `None` if the search must keep to its method.
    repeat_limit: Option<u64>,
    /// Whether the last pass repeated its states that often.
    was_repetitive: bool,
}

/// How the attempt with a heuristic ends.
enum Handover {
    /// The run has its outcome.
    Concluded,
    /// The run goes on with another heuristic.
    TurnIsOver,
}

/// What a pass came to, if the attempt goes on.
enum Passed<M> {
    Found(Solution<M>),
    /// There is no solution within the threshold.
    Exhausted,
    OverCap,
    /// It was stopped early, because it kept entering the same states.
    BrokenOff,
}

impl<'a, 'run, P: Puzzle> Deepening<'a, 'run, P> {
    /// Deepens until the search is decided, which is `Break`, or until the turn is over.
    pub fn attempt(
        run: &'a mut Run<'run, P::Move>,
        (puzzle, heuristic, start): (&'a P, &'a dyn AnyHeuristic<P>, &'a P::State),
        turn: Turn,
        run_pass: RunPass<'a, P>,
    ) -> ControlFlow<()> {
        let (tree, estimate) = run.tree(puzzle, heuristic, start)?;
        run.anytime().0.change_heuristic();
        let (table, last_node) =
            (Transpositions::new(turn.transposition_bytes), run.nodes.saturating_add(turn.max_nodes));
        let may_switch = !run.search.is_plain && table.is_none() && !matches!(run.query, Query::Trace(_));
        let (next_check, repeat_limit) = (by_layers::FIRST_CHECK, may_switch.then_some(by_layers::FIRST_REPEAT_LIMIT));
        let mut deepening = Self {
            run,
            tree,
            heuristic,
            run_pass,
            turn,
            transpositions: table,
            last_node,
            next_check,
            repeat_limit,
            was_repetitive: false,
        };
        match deepening.first_optimal(estimate).map_continue(|solution| deepening.conclude_solved(solution)) {
            Break(Handover::TurnIsOver) | Continue(Break(Handover::TurnIsOver)) => Continue(()),
            _ => Break(()),
        }
    }

    /// The cheapest solution that is first in move order.
    fn first_optimal(&mut self, estimate: Cost) -> ControlFlow<Handover, Solution<P::Move>> {
        let (is_solved, mut thresholds) = (self.tree.puzzle.is_goal(self.tree.start), Thresholds::new());
        if self.turn.begins_breadth_first && self.repeat_limit.is_some() && !is_solved {
            self.search_breadth_first(self.run.lower_bound, u64::MAX)?;
        }
        loop {
            let proved = self.run.lower_bound;
            if proved > self.run.search.max_cost {
                return self.conclude(Outcome::BeyondLimit { lower_bound: proved });
            }
            let mut highest = self.run.anytime().0.upper_bound().min(self.run.search.max_cost);
            if let Query::Trace(tracer) = &mut self.run.query {
                tracer(Visit {
                    last: None,
                    depth: 0,
                    cost: 0,
                    estimate: Some(estimate),
                    bound: proved,
                    solves: is_solved,
                    repeats: false,
                });
                // A trace is for watching IDA* as textbooks have it.
                highest = proved;
            }
            if is_solved {
                self.record(0, 0, 0);
                return Continue(self.tree.solution(Vec::new()));
            }
            let (threshold, node_cap) = thresholds.next(proved, highest);
            let before = self.run.nodes;
            match self.cheapest_within(threshold, node_cap)? {
                Passed::Found(solution) => return Continue(solution),
                Passed::Exhausted => thresholds.completed(threshold, self.run.nodes - before),
                Passed::OverCap => thresholds.exceeded(threshold),
                Passed::BrokenOff => {}
            }
            if self.was_repetitive {
                self.try_breadth_first(threshold)?;
            }
            if self.run.nodes >= self.next_check && !self.run.is_solvable && !self.tree.check_cycles {
                self.check_reachability()?;
            }
        }
    }

    /// Finds the first optimal solution if it lies within `threshold`, and else raises the lower bound past that.
    fn cheapest_within(&mut self, threshold: Cost, node_cap: u64) -> ControlFlow<Handover, Passed<P::Move>> {
        let first = match self.pass(threshold, node_cap, self.run.query.wants_all().then_some(Query::First).as_mut())? {
            Passed::Found(first) if first.cost > self.run.lower_bound => first,
            other => return Continue(other),
        };
        // The threshold skipped ahead, so a cheaper solution may come later in move order.
        let (threshold, mut query) = (first.cost, Query::Cheapest(None));
        self.run.offer(first);
        let passed = self.pass(threshold, node_cap, Some(&mut query));
        if let Query::Cheapest(Some(best)) = query {
            self.run.offer(best);
        }
        passed
    }

    /// One pass for `query`, or else for the run's own. It begins again if it outgrows the transposition table.
    fn pass(
        &mut self,
        threshold: Cost,
        node_cap: u64,
        mut query: Option<&mut Query<'run, P::Move>>,
    ) -> ControlFlow<Handover, Passed<P::Move>> {
        let (end, counts) = loop {
            if let Err(reason) = self.run.search.check_interrupts() {
                return self.stop(reason);
            }
            let enough_to_regrow =
                self.transpositions.as_mut().map_or(u64::MAX, |table| table.grow(self.tree.start, self.run.nodes));
            let max_nodes = node_cap.min(self.nodes_left());
            let (end, counts) = self.traverse(threshold, max_nodes.min(enough_to_regrow), query.as_deref_mut());
            match end {
                Break(Halt::Repeats) => return Continue(Passed::BrokenOff),
                Break(Halt::Stopped(Stop::Nodes)) if enough_to_regrow < max_nodes => {}
                Break(Halt::Stopped(Stop::Nodes))
                    if self.run.nodes < self.run.search.max_nodes && max_nodes == node_cap =>
                {
                    return Continue(Passed::OverCap);
                }
                Break(Halt::Stopped(Stop::Nodes)) if self.last_node < self.run.search.max_nodes => {
                    return Break(Handover::TurnIsOver);
                }
                _ => break (end, counts),
            }
        };
        self.record(threshold, counts.nodes, counts.nodes.saturating_add_signed(-counts.kept));
        match (end, query, counts.least_cutoff(threshold)) {
            (Break(Halt::Found(moves)), ..) => Continue(Passed::Found(self.tree.solution(moves))),
            (Break(Halt::Stopped(reason)), ..) => self.stop(reason),
            (_, Some(Query::Cheapest(Some(best))), _) => Continue(Passed::Found(best.clone())),
            (_, _, None) => self.conclude(Outcome::Unsolvable),
            (_, _, Some(least_cutoff)) => {
                self.run.lower_bound = least_cutoff;
                Continue(Passed::Exhausted)
            }
        }
    }

    fn traverse(
        &mut self,
        threshold: Cost,
        max_nodes: u64,
        mut query: Option<&mut Query<'run, P::Move>>,
    ) -> PassResult<P::Move> {
        if let Some(Query::Cheapest(best)) = &mut query {
            // Only what is strictly cheaper replaces the best, so it must come from this very pass to be first.
            *best = None;
        }
        let repeat_limit = self.repeat_limit.filter(|_| query.is_some() || !self.run.query.wants_all());
        let repetition = repeat_limit.and_then(|repeat_limit| Repetition::new(self.run.nodes, repeat_limit));
        let Run { search, query: own_query, anytime, watcher, iterations, lower_bound, nodes, .. } = &mut *self.run;
        let anytime = SharedAnytime {
            anytime,
            search,
            watcher: *watcher,
            iterations,
            proved: *lower_bound,
            nodes_before: *nodes,
        };
        let (end, counts) = (self.run_pass)(&mut Pass {
            tree: Tree { threshold, ..self.tree },
            query: query.unwrap_or(own_query),
            search,
            table: self.transpositions.as_mut(),
            anytime: search.is_anytime().then_some(&anytime),
            repetition: repetition.as_ref(),
            max_nodes,
            proved: *lower_bound,
            nodes_before: *nodes,
        });
        *nodes += counts.nodes;
        self.was_repetitive = repetition.is_some_and(Repetition::found_many);
        self.run.hash_bytes = self.run.hash_bytes.max(self.transpositions.as_ref().map_or(0, Transpositions::bytes));
        (end, counts)
    }

    fn nodes_left(&self) -> u64 {
        self.last_node.min(self.run.search.max_nodes).saturating_sub(self.run.nodes)
    }

    /// Concludes with the first solution, after one more pass if all are wanted.
    fn conclude_solved(&mut self, solution: Solution<P::Move>) -> ControlFlow<Handover> {
        (self.run.lower_bound, self.run.solutions) = (solution.cost, self.run.solutions.max(1));
        match &mut self.run.query {
            Query::List { listener, .. } if solution.moves.is_empty() => _ = listener(&[]),
            query if query.wants_all() && !solution.moves.is_empty() => self.find_all(&solution)?,
            _ => {}
        }
        self.conclude(Outcome::Solved(solution))
    }

    fn find_all(&mut self, first: &Solution<P::Move>) -> ControlFlow<Handover> {
        self.run.offer(first.clone());
        if self.was_repetitive {
            self.use_transposition_table();
        }
        // Under a cycle check, whether a state leads to a solution depends on the path to it.
        self.transpositions.take_if(|_| self.tree.check_cycles);
        let (end, counts) = self.traverse(first.cost, self.nodes_left(), None);
        self.run.solutions = self.run.solutions.max(counts.solutions);
        match end {
            Break(Halt::Stopped(Stop::Nodes)) if self.last_node < self.run.search.max_nodes => {
                Break(Handover::TurnIsOver)
            }
            Break(Halt::Stopped(reason)) => self.stop(reason),
            _ => Continue(()),
        }
    }

    fn record(&mut self, bound: Cost, nodes: u64, cutoffs: u64) {
        self.run.record(Iteration { bound, nodes, cutoffs });
    }

    fn stop<T>(&mut self, reason: Stop) -> ControlFlow<Handover, T> {
        self.conclude(Outcome::Stopped { lower_bound: self.run.lower_bound, reason })
    }

    fn conclude<T>(&mut self, outcome: Outcome<Solution<P::Move>>) -> ControlFlow<Handover, T> {
        self.run.conclude(outcome).map_break(|()| Handover::Concluded)
    }
}
