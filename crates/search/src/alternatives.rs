//! The cheapest of several searches, as when any of several goals will do.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::algorithms::query::Query;
use crate::strategy::Run;
use crate::strategy::tuning::NODES_BEFORE_ANY_SOLUTION;
use crate::{Cost, Outcome, Report, Search, Solution, Solver, Stop};

/// Starts, each with its solver, whose moves mean the same and sort in move order. Their solutions together are those of one
/// problem. All are searched under one rising limit, so a hard one costs no more than the answer's length demands.
#[derive(Debug)]
pub struct Alternatives<'a, S: Solver>(pub Vec<(&'a S, S::State)>);

impl<S: Solver<Move: Ord>> Alternatives<'_, S> {
    /// As [`Solver::solve`].
    pub fn solve(&self, search: &Search<'_>) -> Report<S::Move> {
        self.cheapest(search).0
    }

    /// As [`Solver::cost`]. Under a limit on cost, each alternative is searched just once.
    pub fn cost(&self, search: &Search<'_>) -> Outcome<Cost> {
        if search.max_cost == Search::new().max_cost || search.may_be_cut_short() {
            return self.solve(search).outcome.map(|solution| solution.cost);
        }
        let (mut least, mut bound) = (None, None::<Cost>);
        for (solver, start) in &self.0 {
            match solver.cost(start, &search.max_cost(least.unwrap_or(search.max_cost))) {
                Outcome::Solved(cost) => least = Some(cost),
                Outcome::BeyondLimit { lower_bound } => {
                    bound = Some(bound.map_or(lower_bound, |bound| bound.min(lower_bound)))
                }
                Outcome::Unsolvable => {}
                Outcome::Stopped { reason, .. } => return Outcome::Stopped { lower_bound: 0, reason },
            }
        }
        least
            .map(Outcome::Solved)
            .or(bound.map(|lower_bound| Outcome::BeyondLimit { lower_bound }))
            .unwrap_or(Outcome::Unsolvable)
    }

    /// The report, and the indices of the alternatives that have a solution of its cost.
    fn cheapest(&self, search: &Search<'_>) -> (Report<S::Move>, Vec<usize>) {
        let (mut total, mut bounds) = (Run::new(search, Query::First).into_report(), vec![Some(0); self.0.len()]);
        let (mut wants_best, mut best) = (search.is_anytime(), None);
        while let Some(limit) = bounds.iter().flatten().copied().min() {
            if limit > search.max_cost {
                return (Report { outcome: Outcome::BeyondLimit { lower_bound: limit }, ..total }, Vec::new());
            }
            let is_long = search.enough.is_some() && limit > 0 || total.nodes > NODES_BEFORE_ANY_SOLUTION;
            if is_long && std::mem::take(&mut wants_best) {
                best = self.some_solution(&bounds, search, &mut total);
            }
            let stopped = |reason, best, total| {
                (Report { outcome: Outcome::Stopped { lower_bound: limit, reason }, best, ..total }, Vec::new())
            };
            if best.as_ref().zip(search.enough).is_some_and(|(best, enough)| best.cost <= enough) {
                return stopped(Stop::Enough, best, total);
            }
            let mut found: Vec<(Solution<S::Move>, usize)> = Vec::new();
            for (index, bound) in bounds.iter_mut().enumerate().filter(|(_, bound)| **bound == Some(limit)) {
                match self
                    .search(index, &Search { enough: None, ..search.max_cost(limit).anytime(0) }, &mut total)
                    .outcome
                {
                    Outcome::Solved(solution) => found.push((solution, index)),
                    Outcome::BeyondLimit { lower_bound } => *bound = Some(lower_bound),
                    Outcome::Unsolvable => *bound = None,
                    Outcome::Stopped { reason, .. } => {
                        return stopped(reason, found.pop().map(|(solution, _)| solution).or(best), total);
                    }
                }
            }
            let indices = found.iter().map(|&(_, index)| index).collect();
            if let Some((first, _)) = found.into_iter().min_by(|(one, _), (other, _)| one.moves.cmp(&other.moves)) {
                return (Report { outcome: Outcome::Solved(first), solutions: 1, ..total }, indices);
            }
        }
        (Report { outcome: Outcome::Unsolvable, ..total }, Vec::new())
    }

    /// The best of those that are known without a search, and of one for the first alternative that is still open.
    fn some_solution(
        &self,
        bounds: &[Option<Cost>],
        search: &Search<'_>,
        total: &mut Report<S::Move>,
    ) -> Option<Solution<S::Move>> {
        let found = |report: Report<S::Move>| report.best.or(report.outcome.solved());
        let unsearched = search.max_nodes(1);
        let known = self
            .0
            .iter()
            .filter_map(|(solver, start)| found(solver.solve(start, &unsearched)))
            .min_by_key(Solution::cost);
        if known.as_ref().zip(search.enough).is_some_and(|(known, enough)| known.cost <= enough) {
            return known;
        }
        let first = self.search(
            bounds.iter().position(Option::is_some)?,
            &search.enough(search.enough.unwrap_or(Cost::MAX)),
            total,
        );
        known.into_iter().chain(found(first)).min_by_key(Solution::cost)
    }

    fn search(&self, index: usize, search: &Search<'_>, total: &mut Report<S::Move>) -> Report<S::Move> {
        let (solver, start) = &self.0[index];
        let report = solver.solve(start, &within(search, total));
        (total.nodes, total.table_bytes) = (total.nodes + report.nodes, total.table_bytes.max(report.table_bytes));
        total.hash_bytes = total.hash_bytes.max(report.hash_bytes);
        (total.algorithm, total.heuristic) = (report.algorithm, report.heuristic);
        report
    }

    /// As [`Solver::solve_all`]. Where several alternatives have solutions, those are sorted first, and must fit in memory.
    pub fn solve_all(
        &self,
        search: &Search<'_>,
        each: &mut dyn FnMut(&[S::Move]) -> ControlFlow<()>,
    ) -> Report<S::Move> {
        let search = &Search { enough: None, ..*search };
        let (mut total, indices) = self.cheapest(search);
        let Outcome::Solved(first) = total.outcome.clone() else { return total };
        let (mut all, most) = (Vec::new(), search.share_of(search.memory) / (size_of_val(&first.moves[..]) + 64));
        for (solver, start) in indices.iter().map(|&index| &self.0[index]) {
            let report = solver.solve_all(start, &within(search, &total).max_cost(first.cost).anytime(0), |moves| {
                if indices.len() == 1 {
                    return each(moves);
                }
                all.push(moves.to_vec());
                if all.len() > most { Break(()) } else { Continue(()) }
            });
            (total.nodes, total.solutions) =
                (total.nodes + report.nodes, if indices.len() == 1 { report.solutions } else { 0 });
            let stop = if let Outcome::Stopped { reason, .. } = report.outcome { Some(reason) } else { None };
            if let Some(reason) = stop.or((all.len() > most).then_some(Stop::Memory)) {
                return Report {
                    outcome: Outcome::Stopped { lower_bound: first.cost, reason },
                    best: Some(first),
                    ..total
                };
            }
        }
        all.sort_unstable();
        all.dedup();
        let _ = all.iter().inspect(|_| total.solutions += 1).try_for_each(|moves| each(moves));
        total
    }
}

/// With the nodes that are left.
fn within<'a, M>(search: &Search<'a>, total: &Report<M>) -> Search<'a> {
    if search.max_nodes == u64::MAX { *search } else { search.max_nodes(search.max_nodes.saturating_sub(total.nodes)) }
}
