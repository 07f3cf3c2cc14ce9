//! The search under an exact heuristic, which never has to turn back.

use std::ops::ControlFlow::{self, Continue};

use crate::budget::Refusals;
use crate::tree::Query;
use crate::{Budget, Heuristic, Iteration, Outcome, Puzzle, Run, Solution};

/// A longer way is left to the search loop, which checks the limits.
const MOST_NODES: u64 = 1 << 14;

impl<M: Clone> Run<'_, M> {
    /// Makes the first move that keeps to the start's estimate, again and again. If that reaches a goal, it is the
    /// path that the first pass of IDA* would find. If not, the estimate was not exact, and the run goes on as usual.
    #[inline]
    pub(crate) fn walk_down<P: Puzzle<Move = M>, H: Heuristic<P>>(
        &mut self,
        puzzle: &P,
        heuristic: &H,
        start: &P::State,
        max_nodes: u64,
    ) -> ControlFlow<()> {
        let search = &self.search;
        if !matches!(self.query, Query::First) || search.check_cycles || search.check_interrupts().is_err() {
            return Continue(());
        }
        let (mut state, mut memo) = (start.clone(), heuristic.evaluate(puzzle, start));
        let Some(cost) = heuristic.estimate(&memo).filter(|cost| (self.lower_bound..=search.max_cost).contains(cost))
        else {
            return Continue(());
        };
        let most_nodes = max_nodes.min(search.max_nodes.saturating_sub(self.nodes)).min(MOST_NODES);
        let (mut moves, mut left, mut nodes) = (Vec::<M>::with_capacity(cost.min(64) as usize), cost, 0);
        while left > 0 || !puzzle.is_goal(&state) {
            let (refusals, mut onward) = (Refusals::default(), None);
            for mv in puzzle.canonical_moves(&state, moves.last(), Budget::new(left, &refusals)) {
                nodes += 1;
                let child = puzzle.successor(&state, &mv);
                let mut after = if H::INCREMENTAL {
                    heuristic.advance(puzzle, &memo, &state, &mv)
                } else {
                    heuristic.evaluate(puzzle, &child)
                };
                let Some(rest) = left.checked_sub(puzzle.cost(&mv)) else { continue };
                let is_within = |memo: &H::Memo| heuristic.estimate(memo).is_some_and(|estimate| estimate <= rest);
                if nodes > most_nodes {
                    break;
                } else if is_within(&after)
                    && (!heuristic.refine(puzzle, &mut after, &child, rest) || is_within(&after))
                {
                    onward = Some((mv, child, after, rest));
                    break;
                }
            }
            let Some((mv, child, after, rest)) = onward else { return Continue(()) };
            moves.push(mv);
            (state, memo, left) = (child, after, rest);
        }
        self.record(Iteration { bound: cost, nodes, cutoffs: nodes - moves.len() as u64 });
        (self.nodes, self.lower_bound, self.solutions, self.estimate) = (self.nodes + nodes, cost, 1, Some(cost));
        self.conclude(Outcome::Solved(Solution { moves, cost }))
    }
}
