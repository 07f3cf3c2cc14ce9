//! What deepening turns to when it repeats its work: breadth-first search, or else a transposition table.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Deepening, Handover};
use crate::anytime::SharedAnytime;
use crate::breadth_first::{LayeredEnd, LayeredPass, Solutions, heap_bytes};
use crate::limits::{LimitCheck, NodeLimit};
use crate::transpositions::Transpositions;
use crate::tree::{Query, Tree};
use crate::{Cost, End, Outcome, Puzzle, Run, Solution, Stop, breadth_first};

/// A node of breadth-first search costs about ten of IDA*. So it is worth a trial where states are repeated this often.
pub(super) const FIRST_REPEAT_LIMIT: u64 = 32;
/// The trial must do the last pass's work with one node for so many that the search has taken.
const NODES_PER_TRIAL_NODE: u64 = 32;
/// A trial that fails raises that limit by this factor.
const REPEAT_LIMIT_FACTOR: u64 = 8;
/// Each pass begins afresh, so the threshold should rise far enough for its work to grow within these factors.
const LEAST_GROWTH: u64 = 3;
const MOST_GROWTH: u64 = 12;

/// Plain IDA* never ends on an unsolvable start that has cycles. So from this many nodes on, breadth-first search gets
/// one node for every [`NODES_PER_CHECK_NODE`] to exhaust what the start reaches, and tries again whenever they have quadrupled.
pub(super) const FIRST_CHECK: u64 = 1 << 18;
const NODES_PER_CHECK_NODE: u64 = 256;

impl<P: Puzzle> Deepening<'_, '_, P> {
    /// Concludes that there is no solution if a short breadth-first search shows it. Its nodes are not counted.
    #[cold]
    pub(super) fn check_reachability(&mut self) -> ControlFlow<Handover> {
        let (Tree { puzzle, start, .. }, search) = (self.tree, &self.run.search);
        let search = search.max_nodes(self.run.nodes / NODES_PER_CHECK_NODE).memory(search.share_of(self.turn.memory));
        self.next_check = self.run.nodes.saturating_mul(4);
        match breadth_first(puzzle, start, &search, |state| puzzle.is_goal(state)).1 {
            End::Exhausted => return self.conclude(Outcome::Unsolvable),
            End::Stopped(Stop::Nodes) => {}
            End::Stopped(_) => self.next_check = u64::MAX,
            End::Found => self.run.is_solvable = true,
        }
        Continue(())
    }

    /// Has breadth-first search repeat the pass under `threshold`, and go on if it is much the quicker.
    #[cold]
    pub(super) fn try_breadth_first(&mut self, threshold: Cost) -> ControlFlow<Handover> {
        self.search_breadth_first(threshold, self.run.nodes / NODES_PER_TRIAL_NODE)
    }

    /// Breadth-first iterative deepening (Zhou and Hansen, 2006). It returns `Continue` if it cannot serve, or does not get
    /// through the first `threshold` in `trial_nodes`.
    pub(super) fn search_breadth_first(&mut self, mut threshold: Cost, mut trial_nodes: u64) -> ControlFlow<Handover> {
        let (mut stride, mut last_nodes) = (0, 0);
        loop {
            if self.run.lower_bound > self.run.search.max_cost {
                return self.conclude(Outcome::BeyondLimit { lower_bound: self.run.lower_bound });
            }
            let tree = Tree { threshold: threshold.min(self.run.search.max_cost), ..self.tree };
            let mut pass = LayeredPass::new(tree, self.heuristic, self.run.search.share_of(self.turn.memory));
            let end = self.advance_to_the_end(&mut pass, std::mem::replace(&mut trial_nodes, u64::MAX));
            (self.run.nodes, self.run.hash_bytes) =
                (self.run.nodes + pass.nodes(), self.run.hash_bytes.max(pass.bytes()));
            match end {
                LayeredEnd::Found if !self.run.query.wants_all() || pass.has_all_solutions() => {
                    let solution = pass.solution();
                    self.record(solution.cost, pass.nodes(), pass.cutoffs);
                    return self.conclude_from_layers(&pass, solution);
                }
                LayeredEnd::NoneBelow(Cost::MAX) => return self.conclude(Outcome::Unsolvable),
                LayeredEnd::NoneBelow(bound) if bound <= self.run.lower_bound => {}
                LayeredEnd::NoneBelow(bound) => {
                    self.record(bound - 1, pass.nodes(), pass.cutoffs);
                    self.run.lower_bound = bound;
                }
                LayeredEnd::Found | LayeredEnd::UnevenCosts | LayeredEnd::Stopped(Stop::Memory) => {
                    self.use_transposition_table();
                    return Continue(());
                }
                LayeredEnd::Stopped(Stop::Nodes) if self.nodes_left() > 0 => {
                    self.repeat_limit =
                        self.repeat_limit.map(|repeat_limit| repeat_limit.saturating_mul(REPEAT_LIMIT_FACTOR));
                    return Continue(());
                }
                LayeredEnd::Stopped(Stop::Nodes) if self.last_node < self.run.search.max_nodes => {
                    return Break(Handover::TurnIsOver);
                }
                LayeredEnd::Stopped(reason) => return self.stop(reason),
            }
            stride = match pass.nodes() / last_nodes.max(1) {
                ..LEAST_GROWTH => Cost::saturating_mul(stride, 2).max(1),
                MOST_GROWTH.. => stride / 2,
                _ => stride,
            };
            (threshold, last_nodes) = (self.run.lower_bound.saturating_add(stride), pass.nodes());
        }
    }

    fn advance_to_the_end(&mut self, pass: &mut LayeredPass<'_, P>, trial_nodes: u64) -> LayeredEnd {
        let node_limit = NodeLimit::new(self.nodes_left());
        let Run { search, anytime, watcher, iterations, lower_bound, nodes, .. } = &mut *self.run;
        let mut limits = LimitCheck::new(search, &node_limit, *lower_bound);
        loop {
            let most_nodes = if pass.depth() < pass.tree.threshold { trial_nodes } else { u64::MAX };
            limits.proved = *lower_bound;
            let anytime = SharedAnytime {
                anytime,
                search,
                watcher: *watcher,
                iterations,
                proved: *lower_bound,
                nodes_before: *nodes,
            };
            let mut check = |nodes| {
                limits.check(nodes)?;
                if search.is_anytime() {
                    anytime.take_turn(&Tree { threshold: anytime.proved, ..self.tree }, self.heuristic, nodes);
                }
                if nodes > most_nodes { Err(Stop::Nodes) } else { Ok(()) }
            };
            if let Break(end) = pass.advance(search.max_cost, &mut check) {
                return end;
            }
            *lower_bound = pass.depth().max(*lower_bound);
        }
    }

    /// Where breadth-first search cannot serve, a transposition table spares most repeats.
    pub(super) fn use_transposition_table(&mut self) {
        // The table has two states to a cache line, and does not count the memory that they own.
        let bytes = self.run.search.share_of(self.turn.memory) / (1 + heap_bytes(self.tree.start).div_ceil(32));
        (self.transpositions, self.repeat_limit) = (Transpositions::new(bytes), None);
    }

    /// Concludes with the first solution. If all are wanted, the layers have them too.
    fn conclude_from_layers(&mut self, pass: &LayeredPass<'_, P>, first: Solution<P::Move>) -> ControlFlow<Handover> {
        (self.run.lower_bound, self.run.solutions) = (first.cost, self.run.solutions.max(1));
        if self.run.query.wants_all() {
            self.run.offer(first.clone());
            let Run { search, query, solutions, .. } = &mut *self.run;
            let all = Solutions::find(pass, search).and_then(|all| match query {
                Query::List { listener, listed } => {
                    let end = all.list(search, listed, listener);
                    *solutions = *listed;
                    end
                }
                _ => all.count.map(|count| *solutions = count).ok_or(Stop::Overflow),
            });
            if let Err(reason) = all {
                return self.stop(reason);
            }
        }
        self.conclude(Outcome::Solved(first))
    }
}
