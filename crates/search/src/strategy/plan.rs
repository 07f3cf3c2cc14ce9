//! Chooses from a puzzle's list the stages that a search goes through.

use std::sync::{Arc, OnceLock};

use super::any_estimator::AnyEstimator;
use super::deferred::{Deferred, TableStore};
use super::list::{AnyTable, Estimator, Heuristics, List, Stage, StageOptions};
use super::{AUTO, NONE};
use crate::{Blind, Cache, Puzzle};

/// A search that names a heuristic with tables of several sizes begins with the largest up to this price.
const FIRST_PRICE: u64 = 5_000_000;

/// The stages for one class of starts, in the order in which a search goes through them.
pub(super) struct Plan<P: Puzzle> {
    pub class: u64,
    /// Those with no tables. There is at least one.
    pub ready: Vec<Entry<P>>,
    /// Whether the search has named a heuristic that needs tables. The ready stage then only feeds beams while it waits.
    pub needs_tables: bool,
    pub with_tables: OnceLock<Vec<Entry<P>>>,
}

/// A [`Stage`] of any type, with its tables in the store.
pub(super) struct Entry<P: Puzzle> {
    pub options: StageOptions,
    pub tables: Vec<Arc<Deferred>>,
    assemble: Assemble<P>,
    estimator: OnceLock<Arc<dyn AnyEstimator<P>>>,
}

type Assemble<P> = Box<dyn Fn(&P, Vec<AnyTable>) -> Arc<dyn AnyEstimator<P>> + Send + Sync>;

impl<P: Heuristics> Entry<P> {
    /// The heuristic, once all its tables are built.
    #[inline]
    pub fn estimator(&self, puzzle: &P) -> Option<&dyn AnyEstimator<P>> {
        if self.estimator.get().is_none() {
            let tables = self.tables.iter().map(|table| table.built()?.cloned()).collect::<Option<_>>()?;
            self.estimator.get_or_init(|| (self.assemble)(puzzle, tables));
        }
        self.estimator.get().map(Arc::as_ref)
    }

    pub fn price(&self, cache: Option<&Cache>) -> u64 {
        self.tables.iter().fold(0, |price, table| price.saturating_add(table.price(cache)))
    }
}

/// What a list is given to. It keeps every stage.
pub(super) struct Entries<'a, P: Puzzle> {
    class: u64,
    memory: usize,
    store: &'a TableStore,
    pub all: Vec<Entry<P>>,
}

impl<'a, P: Heuristics> Entries<'a, P> {
    pub fn new(class: u64, memory: usize, store: &'a TableStore) -> Self {
        Self { class, memory, store, all: Vec::new() }
    }

    /// The plan for `guide`, whose stages with tables are not chosen yet.
    pub fn plan(mut self, puzzle: &P, guide: &str) -> Plan<P> {
        self.push(Stage::named(NONE, Vec::new(), Box::new(|_, _| Arc::new(Blind))));
        puzzle.heuristics(&mut self);
        let named = self.all.iter().rposition(|entry| is_named(entry, guide));
        // `auto` begins with the strongest that is quick to start, and goes on to those that are not.
        let first = self.all.iter().rposition(|entry| entry.options.after_nodes == 0).unwrap_or(0);
        let ready = match named {
            Some(index) => vec![self.all.swap_remove(index)],
            None => self.all.split_off(first),
        };
        let with_tables = named.map_or_else(OnceLock::new, |_| Vec::new().into());
        Plan { class: self.class, ready, needs_tables: named.is_none() && guide != AUTO, with_tables }
    }

    /// The longest run of ever stronger stages whose tables all fit in the memory together.
    pub fn with_tables(mut self, puzzle: &P, guide: &str) -> Vec<Entry<P>> {
        puzzle.tables(&mut self);
        let mut listed = self.all;
        listed.retain(|entry| guide == AUTO && !entry.options.is_named_only || is_named(entry, guide));
        let ending_with = |last: usize| {
            let mut chosen = vec![last];
            for index in (0..last).rev() {
                let next = &listed[chosen[chosen.len() - 1]];
                chosen.extend(
                    (listed[index].price(None).saturating_mul(P::TABLE_SPACING) <= next.price(None)).then_some(index),
                );
            }
            self.store.memory_left_after(chosen.iter().flat_map(|&index| &listed[index].tables)).map(|_| chosen)
        };
        let mut chosen = (0..listed.len()).rev().find_map(ending_with).unwrap_or_default();
        if let Some(first) = chosen.iter().position(|&index| guide != AUTO && listed[index].price(None) <= FIRST_PRICE)
        {
            chosen.truncate(first + 1);
        }
        (0..).zip(listed).filter(|(index, _)| chosen.contains(index)).map(|(_, entry)| entry).collect()
    }
}

fn is_named<P: Puzzle>(entry: &Entry<P>, guide: &str) -> bool {
    entry.options.name == guide && !entry.options.is_automatic_only
}

impl<P: Heuristics> List<P> for Entries<'_, P> {
    fn class(&self) -> u64 {
        self.class
    }

    fn memory(&self) -> usize {
        self.memory
    }

    fn push<E: Estimator<P>>(&mut self, Stage { options, recipes, assemble }: Stage<P, E>) {
        let tables = recipes.into_iter().map(|recipe| self.store.table(recipe)).collect();
        let assemble = Box::new(move |puzzle: &P, tables| assemble(puzzle, tables) as Arc<dyn AnyEstimator<P>>);
        self.all.push(Entry { options, tables, assemble, estimator: OnceLock::new() });
    }
}
