//! Takes one search through the stages of its plan.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use super::any_estimator::Task;
use super::deferred::Deferred;
use super::plan::{Entry, Plan};
use super::{Fallback, Heuristics, Strategy};
use crate::deepening::Turn;
use crate::{Cost, Run, Stop};

/// A start that takes fewer nodes is solved before the puzzle is even asked for its tables.
const NODES_BEFORE_TABLES: u64 = 2_000;
/// An anytime search gets the puzzle's fallback solution before it waits for a table of this price.
const LONG_WAIT: u64 = 5_000_000;
/// It first searches for so many quick nodes, which may make the fallback needless.
const NODES_BEFORE_FALLBACK: u64 = LONG_WAIT / 8;

/// A known solution of this cost is about as good as a fallback's.
const GOOD_ENOUGH: Cost = 30;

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
        let Self { strategy: Strategy { puzzle, .. }, start, .. } = self;
        if let Some(moves) = self.run.search.is_anytime().then(|| puzzle.known_solution(start)).flatten() {
            self.run.suggest(puzzle, start, moves);
        }
        let stage = match self.strategy.exact_stage(self.plan) {
            Some(exact) => exact,
            None => self.escalate()?,
        };
        self.search_nodes(stage, u64::MAX)
    }

    /// Moves up for as long as the search repays it, and returns the stage that must finish it.
    fn escalate(&mut self) -> ControlFlow<(), &'a Entry<P>> {
        let Self { strategy: Strategy { puzzle, guide, .. }, plan, .. } = *self;
        let last_built = |stages: &[Entry<P>]| stages.iter().rposition(|stage| stage.estimator(puzzle).is_some());
        let mut stage = &plan.ready[0];
        if !plan.needs_tables && plan.with_tables.get().is_none_or(|stages| last_built(stages).is_none()) {
            for next in &plan.ready[1..] {
                self.search_nodes(stage, next.options.after_nodes)?;
                stage = next;
            }
            if plan.with_tables.get().is_none() {
                // A lone start gets this many nodes, however slow they are. In a batch, slow ones count for more.
                self.search_nodes(stage, NODES_BEFORE_TABLES / stage.options.node_cost.min(self.run.search.batch))?;
            }
        }
        let stages = plan.with_tables.get_or_init(|| self.strategy.entries(plan.class).with_tables(puzzle, guide));
        let mut wants_fallback = self.run.search.is_anytime() && self.run.anytime().0.upper_bound() > GOOD_ENOUGH;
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
            if stage.options.is_exact {
                return Continue(stage);
            }
        }
        if plan.needs_tables && stage.tables.is_empty() {
            return self.run.stop(Stop::Memory);
        } else if wants_fallback && !stages.is_empty() {
            self.fall_back(stage, true)?;
        } else if wants_fallback && self.run.search.may_be_cut_short() {
            // With no tables to wait for, the beams usually find a shorter solution than the fallback. Use it only if they find none.
            self.search_quick_nodes(stage, LONG_WAIT)?;
            if self.run.anytime().0.upper_bound() == Cost::MAX {
                self.fall_back(stage, false)?;
            }
        }
        Continue(stage)
    }

    /// Has the `current` stage search until each table of the `next` is worth its price, and builds it. Says whether all are there.
    fn obtain(&mut self, next: &Entry<P>, current: &Entry<P>, may_search: bool) -> ControlFlow<(), bool> {
        let store = &self.strategy.store;
        for table in &next.tables {
            if table.built().is_none() && store.memory_left_after(next.tables.iter()).is_none() {
                return Continue(false);
            } else if table.built().is_none() && may_search {
                let (_busy, before) = (store.busy.add(), self.run.nodes);
                let flow = self.search_quick_nodes(
                    current,
                    table.nodes_before_build(self.run.search.batch, self.run.search.cache),
                );
                table.spend((self.run.nodes - before).saturating_mul(current.options.node_cost));
                flow?;
            }
            if !self.wait_for(table, next.options.name, Some(current))? {
                return Continue(false);
            }
        }
        Continue(true)
    }

    /// Builds a table, and says whether that worked. An anytime search has the stage run beams `meanwhile`.
    /// A search that runs out of time leaves the build to go on for the next.
    fn wait_for(
        &mut self,
        table: &Arc<Deferred>,
        heuristic: &'static str,
        meanwhile: Option<&Entry<P>>,
    ) -> ControlFlow<(), bool> {
        let store = &self.strategy.store;
        while table.built().is_none() && store.claim(table) {
            if let Err(reason) = self.run.search.check_interrupts() {
                if reason == Stop::Cancelled {
                    table.cancel();
                }
                return self.run.stop(reason);
            }
            table.wait_briefly(heuristic, &store.busy, self.run.search.cache);
            self.run.search.progress.inspect(|progress| progress.record_build(table.thousandths_done()));
            if let Some(stage) = meanwhile.filter(|_| table.built().is_none() && self.run.search.is_anytime()) {
                let _busy = store.busy.add();
                self.work(stage, Task::Improve)?;
            }
        }
        Continue(table.built().flatten().is_some())
    }

    /// Gives the run the puzzle's fallback solution, unless a short search decides it.
    fn fall_back(&mut self, stage: &Entry<P>, may_search: bool) -> ControlFlow<()> {
        let Strategy { puzzle, store, fallback, memory, .. } = self.strategy;
        let Some(table) = fallback.get_or_init(|| puzzle.fallback(*memory).map(|recipe| store.table(recipe.0))) else {
            return Continue(());
        };
        if table.built().is_none() && may_search {
            self.search_quick_nodes(stage, NODES_BEFORE_FALLBACK)?;
        }
        self.wait_for(table, "fallback", None)?;
        let solve = table.built().flatten().and_then(|built| built.downcast_ref::<Fallback<P>>());
        if let Some(solve) = solve {
            solve(puzzle, self.start, &{ self.run.search }, &mut |moves| self.run.suggest(puzzle, self.start, moves));
        }
        Continue(())
    }

    fn search_quick_nodes(&mut self, stage: &Entry<P>, quick_nodes: u64) -> ControlFlow<()> {
        self.search_nodes(stage, quick_nodes / stage.options.node_cost)
    }

    /// The stage's own hash tables get the memory that the plan's tables leave.
    #[inline]
    fn search_nodes(&mut self, stage: &Entry<P>, nodes: u64) -> ControlFlow<()> {
        let mut turn = Turn::of(&self.run.search, nodes);
        if !stage.options.is_exact {
            let tables = self.plan.with_tables.get().into_iter().flatten().flat_map(|stage| &stage.tables);
            turn.memory = turn.memory.min(self.strategy.store.memory_left_after(tables).unwrap_or(0));
        }
        if stage.options.has_transpositions && turn.transposition_bytes == 0 {
            turn.transposition_bytes = self.run.search.share_of(turn.memory);
        }
        turn.begins_breadth_first |= stage.options.is_breadth_first;
        self.work(stage, Task::Search(turn))
    }

    #[inline]
    fn work(&mut self, stage: &Entry<P>, task: Task) -> ControlFlow<()> {
        let Self { strategy: Strategy { puzzle, .. }, start, run, .. } = self;
        run.heuristic = Some(stage.options.name);
        run.table_bytes = stage.tables.iter().map(|table| table.recipe.bytes as usize).sum();
        stage.estimator(puzzle).expect("the stage's tables are built").work(puzzle, start, run, task)
    }
}
