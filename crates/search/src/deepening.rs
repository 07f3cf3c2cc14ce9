//! The outer loop of IDA*: walk, raise the bound, walk again.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::meter::{Allowance, Meter};
use crate::transpositions::Transpositions;
use crate::tree::{Aim, Halt, Tally, Tree};
use crate::walk::Walk;
use crate::{Cost, Heuristic, Iteration, Outcome, Puzzle, Run, Search, Solution, Stop, Visit};

/// One iteration to carry out.
pub(crate) struct Pass<'a, 'aim, P: Puzzle, H> {
    pub tree: Tree<'a, P, H>,
    pub aim: &'a mut Aim<'aim, P::Move>,
    pub search: &'a Search<'a>,
    pub table: &'a mut Option<Transpositions<P::State>>,
    pub max_nodes: u64,
    /// Nodes that the search has generated before this pass.
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    pub nodes_before: u64,
}

pub(crate) type Passed<M> = (ControlFlow<Halt<M>>, Tally);

impl<P: Puzzle, H: Heuristic<P>> Pass<'_, '_, P, H> {
    pub fn walk_alone(&mut self) -> Passed<P::Move> {
        let allowance = Allowance::new(self.max_nodes);
        let mut walk = Walk::new(self.tree, self.aim, Meter::new(self.search, &allowance, self.tree.bound));
        walk.table = self.table.as_mut().and_then(|table| table.begin_pass(1));
        (walk.explore(&[]), walk.tally)
    }
}

impl<M: Clone> Run<'_, M> {
    /// Deepens until the search is decided, or until this call has generated `budget` nodes.
    pub(crate) fn deepen<P: Puzzle<Move = M>, H: Heuristic<P>>(
        &mut self,
        (puzzle, heuristic, start): (&P, &H, &P::State),
        budget: u64,
        walk: impl Fn(&mut Pass<'_, '_, P, H>) -> Passed<M>,
    ) -> ControlFlow<()> {
        let search = self.search;
        let Some(estimate) = heuristic.estimate(&heuristic.assess(puzzle, start)) else { return self.unsolvable() };
        let is_solved = puzzle.is_goal(start);
        self.bound = self.bound.max(estimate);
        let last_node = self.nodes.saturating_add(budget).min(search.max_nodes);
        let mut table = Transpositions::new(search.transposition_bytes);
        loop {
            let bound = self.bound;
            if bound > search.max_cost {
                return self.conclude(Outcome::BeyondLimit { lower_bound: bound });
            }
            if let Aim::Trace(tracer) = &mut self.aim {
                tracer(Visit { last: None, depth: 0, cost: 0, estimate: Some(estimate), bound, solves: is_solved });
            }
            if is_solved {
                return self.conclude_at_start();
            }
            if let Err(reason) = search.check_interrupts() {
                return self.stop(reason);
            }
            if let Some(table) = &mut table {
                table.grow_for(self.nodes);
            }
            let tree = Tree { puzzle, heuristic, start, bound, check_cycles: search.check_cycles };
            let aim = if self.aim.wants_all() { &mut Aim::First } else { &mut self.aim };
            let (left, nodes_before) = (last_node.saturating_sub(self.nodes), self.nodes);
            let max_nodes = table.as_ref().map_or(left, |table| left.min(table.patience()));
            let (end, tally) =
                walk(&mut Pass { tree, aim, search: &search, table: &mut table, max_nodes, nodes_before });
            self.nodes += tally.nodes;
            match end {
                Break(Halt::Stopped(Stop::Nodes)) if max_nodes < left => continue,
                Break(Halt::Stopped(Stop::Nodes)) if last_node < search.max_nodes => return Continue(()),
                _ => {}
            }
            self.record(bound, &tally);
            match (end, tally.next_bound(bound)) {
                (Break(Halt::Found(moves)), _) => return self.conclude_found(tree, moves, table),
                (Break(Halt::Stopped(reason)), _) => return self.stop(reason),
                (_, Some(next)) => self.bound = next,
                (_, None) => return self.unsolvable(),
            }
        }
    }

    fn record(&mut self, bound: Cost, tally: &Tally) {
        let iteration =
            Iteration { bound, nodes: tally.nodes, cutoffs: tally.nodes.saturating_add_signed(-tally.kept) };
        if let Some(observer) = self.search.observer {
            observer(&iteration);
        }
        self.iterations.push(iteration);
    }

    fn conclude_at_start(&mut self) -> ControlFlow<()> {
        if let Aim::List(listener) = &mut self.aim {
            let _ = listener(&[]);
        }
        self.solutions = 1;
        self.record(0, &Tally::ZERO);
        self.conclude(Outcome::Solved(Solution { moves: Vec::new(), cost: 0 }))
    }

    /// Concludes with the first solution, after one more pass if all are wanted.
    fn conclude_found<P: Puzzle<Move = M>, H: Heuristic<P>>(
        &mut self,
        tree: Tree<'_, P, H>,
        moves: Vec<M>,
        mut table: Option<Transpositions<P::State>>,
    ) -> ControlFlow<()> {
        self.solutions = 1;
        if self.aim.wants_all() {
            // Under a cycle check, whether a state leads to a solution depends on the path to it.
            table.take_if(|_| tree.check_cycles);
            let (search, nodes_before) = (&self.search, self.nodes);
            let max_nodes = search.max_nodes.saturating_sub(nodes_before);
            let (end, tally) =
                Pass { tree, aim: &mut self.aim, search, table: &mut table, max_nodes, nodes_before }.walk_alone();
            self.nodes += tally.nodes;
            self.solutions = tally.solutions;
            if let Break(Halt::Stopped(reason)) = end {
                return self.stop(reason);
            }
        }
        let cost = moves.iter().fold(0, |sum: Cost, mv| sum.saturating_add(tree.puzzle.cost(mv)));
        self.conclude(Outcome::Solved(Solution { moves, cost }))
    }
}
