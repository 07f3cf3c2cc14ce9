//! Chooses the heuristic: takes one search through the stages of its plan, and has their tables built.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use super::plan::{AnyStage, Plan};
use super::schedule::Turn;
use super::store::LazyTable;
use super::tuning::*;
use super::{Fallback, Heuristics, Request, Run, Strategy};
use crate::{Algorithm, Cost, Stop};

/// Each method returns `Break` once the search is decided.
pub(super) struct Escalation<'a, 'run, P: Heuristics> {
    pub strategy: &'a Strategy<P>,
    pub plan: &'a Plan<P>,
    pub start: &'a P::State,
    pub run: &'a mut Run<'run, P::Move>,
    /// The quick nodes that the fallback had last, if it may do better with more, and those that have passed since.
    pub fallback_nodes: Option<u64>,
    pub nodes_since_fallback: u64,
}

impl<'a, P: Heuristics> Escalation<'a, '_, P> {
    #[inline]
    pub fn run(mut self) -> ControlFlow<()> {
        let Self { strategy: Strategy { puzzle, .. }, start, .. } = self;
        if let Some(moves) = self.run.search.is_anytime().then(|| puzzle.known_solution(start)).flatten() {
            self.run.suggest(puzzle, start, moves);
        }
        // This goes round again only if another search has just freed the stage's tables.
        loop {
            let stage = match self.plan.exact_stage(puzzle) {
                Some(exact) => exact,
                None => self.escalate()?,
            };
            self.search_nodes(stage, u64::MAX)?;
        }
    }

    /// Moves up for as long as the search repays it, and returns the stage that must finish it.
    fn escalate(&mut self) -> ControlFlow<(), &'a AnyStage<P>> {
        let (strategy, plan, cache) = (self.strategy, self.plan, self.run.search.cache);
        let ready = if plan.needs_tables || plan.strongest_built().is_some() {
            &plan.ready[0]
        } else {
            self.go_through_ready_stages()?
        };
        let has_enough = self.run.search.enough.is_some();
        if has_enough {
            self.fall_back(ready, false)?;
        }
        let stages = plan
            .with_tables
            .get_or_init(|| strategy.stages(plan.class).with_tables(&strategy.puzzle, strategy.guide, cache));
        let mut wants_fallback =
            !has_enough && self.run.search.is_anytime() && self.run.anytime.upper_bound() > GOOD_ENOUGH;
        // The last table whose price this search has spent.
        let mut repaid: Option<&Arc<LazyTable>> = None;
        let (stage, may_search) = loop {
            let built = plan.strongest_built();
            let (stage, may_search) =
                (built.map_or(ready, |index| &stages[index]), built.is_some() || !plan.needs_tables);
            built.inspect(|&index| plan.free_weaker_than(index));
            let Some(next) = plan.next_after(built, &strategy.store, cache) else { break (stage, may_search) };
            let Some(table) = stages[next].tables.iter().find(|table| table.built().is_none()) else { continue };
            if stages[next].price(cache) > LONG_WAIT && std::mem::take(&mut wants_fallback) {
                self.fall_back(stage, may_search)?;
            } else if may_search && repaid.replace(table).is_none_or(|repaid| !Arc::ptr_eq(repaid, table)) {
                self.repay(table, stage)?;
            } else {
                self.check_interrupts(table)?;
                if !strategy.store.start(table, stages[next].options.name, cache) {
                    plan.free_weaker_than(next);
                }
                // A cached table is read sooner with all the threads.
                self.wait_briefly(table, Some(stage).filter(|_| !stages[next].is_cached(cache)))?;
            }
        };
        if !may_search {
            return self.run.stop(Stop::Memory);
        } else if wants_fallback && !stages.is_empty() && !stage.options.is_exact {
            self.fall_back(stage, true)?;
        } else if wants_fallback && stages.is_empty() && self.run.search.may_be_cut_short() {
            // With no tables to wait for, the beams usually find a shorter solution than the fallback. Use it only if they find none.
            self.search_quick_nodes(stage, LONG_WAIT)?;
            if self.run.anytime.upper_bound() == Cost::MAX {
                self.fall_back(stage, false)?;
            }
        }
        Continue(stage)
    }

    /// Searches with each stage that has no tables, and returns the last.
    fn go_through_ready_stages(&mut self) -> ControlFlow<(), &'a AnyStage<P>> {
        let mut stage = &self.plan.ready[0];
        for next in &self.plan.ready[1..] {
            self.search_nodes(stage, next.options.after_nodes)?;
            stage = next;
        }
        if self.plan.with_tables.get().is_none() {
            // A lone start gets this many nodes, however slow they are. In a batch, slow ones count for more.
            self.search_nodes(stage, NODES_BEFORE_TABLES / stage.options.node_cost.min(self.run.search.batch))?;
        }
        Continue(stage)
    }

    /// Has the stage search until the table is worth its price.
    fn repay(&mut self, table: &LazyTable, stage: &AnyStage<P>) -> ControlFlow<()> {
        let (_busy, before) = (self.strategy.store.busy.add(), self.run.work.nodes);
        let flow =
            self.search_quick_nodes(stage, table.nodes_before_build(self.run.search.batch, self.run.search.cache));
        let spent = (self.run.work.nodes - before).saturating_mul(stage.options.node_cost);
        table.spend(spent);
        flow?;
        self.improve_if_due(spent)
    }

    /// A search that runs out of time leaves the build to go on for the next. One that is cancelled ends it.
    fn check_interrupts(&mut self, table: &LazyTable) -> ControlFlow<()> {
        let Err(reason) = self.run.search.check_interrupts() else { return Continue(()) };
        if reason == Stop::Cancelled {
            table.cancel();
        }
        self.run.stop(reason)
    }

    /// An anytime search improves its solution `meanwhile`: by the fallback, or else by beams with the stage.
    fn wait_briefly(&mut self, table: &LazyTable, meanwhile: Option<&AnyStage<P>>) -> ControlFlow<()> {
        let thousandths_done = table.wait_briefly();
        self.run.search.progress.inspect(|progress| progress.record_build(thousandths_done));
        let Some(stage) = meanwhile.filter(|_| thousandths_done.is_some() && self.run.search.is_anytime()) else {
            return Continue(());
        };
        let _busy = self.strategy.store.busy.add();
        if self.fallback_nodes.is_some() {
            return self.improve_if_due(NODES_PER_WAIT);
        }
        self.take_turn(stage, Turn { max_nodes: None, ..Turn::of(&self.run.search, 0) })?;
        self.check_enough()
    }

    /// Gives the run the puzzle's fallback solution, unless a short search decides it.
    fn fall_back(&mut self, stage: &AnyStage<P>, may_search: bool) -> ControlFlow<()> {
        self.check_enough()?;
        let Strategy { puzzle, store, fallback, .. } = self.strategy;
        let new = || puzzle.fallback(store.memory).map(|recipe| store.share(LazyTable::new(recipe)));
        let Some(table) = fallback.get_or_init(new) else { return Continue(()) };
        if table.built().is_none() && may_search {
            self.search_quick_nodes(stage, NODES_BEFORE_FALLBACK)?;
        }
        while table.built().is_none() && !table.has_failed() {
            self.check_interrupts(table)?;
            if !store.start(table, "fallback", self.run.search.cache) {
                break;
            }
            self.wait_briefly(table, None)?;
        }
        self.run_fallback(if self.run.search.enough.is_some() {
            FALLBACK_NODES_FOR_ENOUGH
        } else {
            FIRST_FALLBACK_NODES
        })
    }

    /// The fallback begins afresh each time, so it waits until its share is twice what it had last.
    fn improve_if_due(&mut self, passed_nodes: u64) -> ControlFlow<()> {
        let may_stop = self.run.search.may_be_cut_short() || self.run.search.enough.is_some();
        self.nodes_since_fallback = self.nodes_since_fallback.saturating_add(passed_nodes);
        let share = self.nodes_since_fallback / if may_stop { FALLBACK_PARTS_WITH_LIMIT } else { FALLBACK_PARTS };
        if self.fallback_nodes.is_some_and(|last| share / 2 >= last) { self.run_fallback(share) } else { Continue(()) }
    }

    fn run_fallback(&mut self, nodes: u64) -> ControlFlow<()> {
        let Self { strategy: Strategy { puzzle, fallback, .. }, start, run, .. } = self;
        let built = fallback.get().and_then(|table| table.as_ref()?.built());
        let solve = built.as_deref().and_then(|built| built.downcast_ref::<Fallback<P>>());
        let mut request = Request::new(&run.search, nodes);
        request.best = run.anytime.upper_bound().min(run.search.max_cost + 1);
        let may_improve =
            solve.is_some_and(|solve| solve(puzzle, start, &request, &mut |moves| run.suggest(puzzle, start, moves)));
        (self.fallback_nodes, self.nodes_since_fallback) = (may_improve.then_some(nodes), 0);
        self.check_enough()
    }

    fn check_enough(&mut self) -> ControlFlow<()> {
        self.run.anytime.check_enough(&self.run.search).map_or_else(|reason| self.run.stop(reason), Continue)
    }

    fn search_quick_nodes(&mut self, stage: &AnyStage<P>, quick_nodes: u64) -> ControlFlow<()> {
        self.search_nodes(stage, quick_nodes / stage.options.node_cost)
    }

    /// The stage's own hash tables get the memory that the plan's tables leave.
    #[inline]
    fn search_nodes(&mut self, stage: &AnyStage<P>, nodes: u64) -> ControlFlow<()> {
        let mut turn = Turn::of(&self.run.search, nodes);
        if !stage.options.is_exact {
            turn.memory = turn.memory.min(self.plan.memory_left(&self.strategy.store));
        }
        // A stage that begins with another algorithm gets its table once that has filled the memory.
        let begins_with_ida = stage.options.first_algorithm.is_none() || self.run.search.algorithm == Algorithm::Ida;
        if stage.options.has_transpositions && begins_with_ida && turn.transposition_bytes == 0 {
            turn.transposition_bytes = self.run.search.share_of(turn.memory);
        }
        turn.first_algorithm = turn.first_algorithm.or(stage.options.first_algorithm);
        self.take_turn(stage, turn)
    }

    #[inline]
    fn take_turn(&mut self, stage: &AnyStage<P>, turn: Turn) -> ControlFlow<()> {
        let Self { strategy: Strategy { puzzle, .. }, start, run, .. } = self;
        let Some(heuristic) = stage.heuristic(puzzle) else { return Continue(()) };
        (run.heuristic, run.table_bytes) = (Some(stage.options.name), stage.bytes() as usize);
        heuristic.take_turn(puzzle, start, run, turn)
    }
}
