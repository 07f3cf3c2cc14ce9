//! Takes one search through the stages of its plan.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use super::deferred::Deferred;
use super::plan::{Entry, Plan, Task};
use super::{Fallback, Heuristics, Strategy};
use crate::{Run, Stop};

/// A start that takes fewer nodes is solved before the puzzle is even asked for its tables.
const NODES_BEFORE_TABLES: u64 = 2_000;
/// An anytime search gets the puzzle's fallback solution before it waits for a table of this price.
const LONG_WAIT: u64 = 5_000_000;
/// It first searches for so many quick nodes, which may make the fallback needless.
const NODES_BEFORE_FALLBACK: u64 = LONG_WAIT / 8;

/// Each method returns `Break` once the search is decided.
pub(super) struct Escalation<'a, 'run, P: Heuristics> {
    pub strategy: &'a Strategy<P>,
    pub plan: &'a Plan<P>,
    pub start: &'a P::State,
    pub run: &'a mut Run<'run, P::Move>,
}

impl<'a, P: Heuristics> Escalation<'a, '_, P> {
    #[inline]
    pub fn run(mut self) -> ControlFlow<()> {
        let stage = match self.strategy.exact_stage(self.plan) {
            Some(exact) => exact,
            None => self.escalate()?,
        };
        self.work(stage, Task::Search(u64::MAX))
    }

    /// Moves up for as long as the search repays it, and returns the stage that must finish it.
    fn escalate(&mut self) -> ControlFlow<(), &'a Entry<P>> {
        let Self { strategy: Strategy { puzzle, guide, .. }, plan, .. } = *self;
        let last_built = |stages: &[Entry<P>]| stages.iter().rposition(|stage| stage.estimator(puzzle).is_some());
        let mut stage = &plan.ready[0];
        if !plan.needs_tables && plan.with_tables.get().is_none_or(|stages| last_built(stages).is_none()) {
            for next in &plan.ready[1..] {
                self.work(stage, Task::Search(next.traits.after_nodes))?;
                stage = next;
            }
            if plan.with_tables.get().is_none() {
                // A large batch can spare the time sooner.
                self.work(
                    stage,
                    Task::Search(NODES_BEFORE_TABLES / stage.traits.node_cost.min(self.run.search.batch)),
                )?;
            }
        }
        let stages = plan.with_tables.get_or_init(|| self.strategy.entries(plan.class).with_tables(puzzle, guide));
        let mut wants_fallback = self.run.search.is_anytime() && !stages.is_empty();
        let cache = self.run.search.cache;
        for (index, next) in stages.iter().enumerate().skip(last_built(stages).unwrap_or(0)) {
            // Reading a stronger table may be quicker than building this one.
            let is_outdone =
                |later: &Entry<P>| later.price(cache) < later.price(None).min(next.price(cache).saturating_mul(2));
            if next.estimator(puzzle).is_none() && stages[index + 1..].iter().any(is_outdone) {
                continue;
            }
            let may_search = !plan.needs_tables || !stage.tables.is_empty();
            if next.estimator(puzzle).is_none() && next.price(cache) > LONG_WAIT && std::mem::take(&mut wants_fallback)
            {
                self.fall_back(stage, may_search)?;
            }
            if self.obtain(next, stage, may_search)? {
                stage = next;
            }
            if stage.traits.is_exact {
                return Continue(stage);
            }
        }
        if plan.needs_tables && stage.tables.is_empty() {
            return self.run.stop(Stop::Memory);
        } else if wants_fallback {
            self.fall_back(stage, true)?;
        }
        Continue(stage)
    }

    /// Has the `current` stage search until each table of the `next` is worth its price, and builds it. Says whether all are there.
    fn obtain(&mut self, next: &Entry<P>, current: &Entry<P>, may_search: bool) -> ControlFlow<(), bool> {
        let store = &self.strategy.store;
        for table in &next.tables {
            if table.built().is_none() && store.left_beside(next.tables.iter()).is_none() {
                return Continue(false);
            } else if table.built().is_none() && may_search {
                let (_busy, before) = (store.busy.add(), self.run.nodes);
                let flow = self.search(current, table.allowance(self.run.search.batch, self.run.search.cache));
                table.spend((self.run.nodes - before).saturating_mul(current.traits.node_cost));
                flow?;
            }
            if !self.wait_for(table, Some(current))? {
                return Continue(false);
            }
        }
        Continue(true)
    }

    /// Builds a table, and says whether that worked. An anytime search has the stage run beams `meanwhile`.
    /// A search that runs out of time leaves the build to go on for the next.
    fn wait_for(&mut self, table: &Arc<Deferred>, meanwhile: Option<&Entry<P>>) -> ControlFlow<(), bool> {
        let store = &self.strategy.store;
        while table.built().is_none() && store.claim(table) {
            if let Err(reason) = self.run.search.check_interrupts() {
                if reason == Stop::Cancelled {
                    table.cancel();
                }
                return self.run.stop(reason);
            }
            table.wait_briefly(&store.busy, self.run.search.cache);
            if let Some(stage) = meanwhile.filter(|_| table.built().is_none() && self.run.search.is_anytime()) {
                let _busy = store.busy.add();
                self.work(stage, Task::Improve)?;
            }
        }
        Continue(table.built().flatten().is_some())
    }

    /// Gives the run the puzzle's fallback solution, unless a short search decides it.
    fn fall_back(&mut self, stage: &Entry<P>, may_search: bool) -> ControlFlow<()> {
        let Strategy { puzzle, store, fallback, .. } = self.strategy;
        let Some(table) = fallback.get_or_init(|| puzzle.fallback().map(|recipe| store.table(recipe.0))) else {
            return Continue(());
        };
        if table.built().is_none() && may_search {
            self.search(stage, NODES_BEFORE_FALLBACK)?;
        }
        self.wait_for(table, None)?;
        let solve = table.built().flatten().and_then(|built| built.downcast_ref::<Fallback<P>>());
        if let Some(moves) = solve.and_then(|solve| solve(puzzle, self.start)) {
            self.run.suggest(puzzle, self.start, moves);
        }
        Continue(())
    }

    fn search(&mut self, stage: &Entry<P>, quick_nodes: u64) -> ControlFlow<()> {
        self.work(stage, Task::Search(quick_nodes / stage.traits.node_cost))
    }

    /// The stage's own hash tables get the memory that the plan's tables leave.
    #[inline]
    fn work(&mut self, stage: &Entry<P>, task: Task) -> ControlFlow<()> {
        let Self { strategy: Strategy { puzzle, store, .. }, plan, start, run } = self;
        let chosen = (run.search.memory, run.search.transposition_bytes, run.search.is_breadth_first);
        run.search.is_breadth_first |= stage.traits.is_breadth_first;
        if !stage.traits.is_exact {
            let tables = plan.with_tables.get().into_iter().flatten().flat_map(|stage| &stage.tables);
            run.search.memory = chosen.0.min(store.left_beside(tables).unwrap_or(0));
        }
        if stage.traits.has_transpositions && chosen.1 == 0 {
            run.search.transposition_bytes = run.search.memory_share();
        }
        run.heuristic = Some(stage.traits.name);
        run.table_bytes = stage.tables.iter().map(|table| table.recipe.bytes as usize).sum();
        let flow = stage.estimator(puzzle).expect("the stage's tables are built").work(puzzle, start, run, task);
        (run.search.memory, run.search.transposition_bytes, run.search.is_breadth_first) = chosen;
        flow
    }
}
