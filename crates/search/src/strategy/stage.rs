//! One heuristic of a puzzle's list.

use std::sync::{Arc, OnceLock};

use super::recipe::{AnyTable, Recipe};
use super::store::LazyTable;
use super::{Heuristics, Representation};
use crate::Algorithm;

pub(super) type Assemble<P, R> = Box<dyn Fn(&P, Vec<AnyTable>) -> Arc<R> + Send + Sync>;

/// An entry of the list: a named heuristic of type `R`, the tables that it needs, and how it searches.
#[must_use]
pub struct Stage<P, R: ?Sized> {
    pub(super) options: StageOptions,
    pub(super) tables: Vec<Arc<LazyTable>>,
    pub(super) assemble: Assemble<P, R>,
    /// The heuristic, once it is assembled for good.
    pub(super) kept: OnceLock<Arc<R>>,
}

#[derive(Clone, Copy)]
pub(super) struct StageOptions {
    pub name: &'static str,
    pub node_cost: u64,
    pub after_nodes: u64,
    pub spacing: u64,
    pub has_transpositions: bool,
    /// The algorithm that `auto` begins with, if it is not to race them.
    pub first_algorithm: Option<Algorithm>,
    pub is_exact: bool,
    pub is_automatic_only: bool,
    pub is_named_only: bool,
}

fn typed<T: Send + Sync + 'static>(table: AnyTable) -> Arc<T> {
    table.downcast().expect("recipes of one name make tables of one type")
}

impl<P: Heuristics, R: Representation<P>> Stage<P, R> {
    /// A heuristic that needs no table. It is made when a search first uses it.
    pub fn new(guide: P::Guide, make: impl Fn(&P) -> R + Send + Sync + 'static) -> Self {
        Self::named(guide.into(), Vec::new(), Box::new(move |puzzle, _| Arc::new(make(puzzle))))
    }

    /// A heuristic that is a table.
    pub fn table(guide: P::Guide, recipe: Recipe<R>) -> Self {
        Self::named(guide.into(), vec![LazyTable::new(recipe)], Box::new(|_, mut tables| typed(tables.swap_remove(0))))
    }

    /// A heuristic that is made of several tables, which other classes of starts may share.
    pub fn tables<T: Send + Sync + 'static>(
        guide: P::Guide,
        recipes: impl IntoIterator<Item = Recipe<T>>,
        make: impl Fn(Vec<Arc<T>>) -> R + Send + Sync + 'static,
    ) -> Self {
        let assemble = move |_: &P, tables: Vec<AnyTable>| Arc::new(make(tables.into_iter().map(typed).collect()));
        Self::named(guide.into(), recipes.into_iter().map(LazyTable::new).collect(), Box::new(assemble))
    }

    pub(super) fn named(name: &'static str, tables: Vec<Arc<LazyTable>>, assemble: Assemble<P, R>) -> Self {
        let options = StageOptions {
            name,
            node_cost: 1,
            after_nodes: 0,
            spacing: P::TABLE_SPACING,
            has_transpositions: false,
            first_algorithm: None,
            is_exact: false,
            is_automatic_only: false,
            is_named_only: false,
        };
        Self { options, tables, assemble, kept: OnceLock::new() }
    }

    /// Says that one of its nodes takes as long as so many quick ones.
    pub fn node_cost(mut self, quick_nodes: u64) -> Self {
        self.options.node_cost = quick_nodes.max(1);
        self
    }

    /// Says that it is slow to evaluate a start, so that the heuristic before it should first have so many nodes.
    pub fn after(mut self, nodes: u64) -> Self {
        self.options.after_nodes = nodes;
        self
    }

    /// Replaces [`Heuristics::TABLE_SPACING`] for this stage, which suits a list of very many sizes. One that is cached is never skipped.
    pub fn spacing(mut self, factor: u64) -> Self {
        self.options.spacing = factor;
        self
    }

    /// Gives it a transposition table, in the memory that the tables leave.
    pub fn with_transpositions(mut self) -> Self {
        self.options.has_transpositions = true;
        self
    }

    /// Says that IDA* would repeat its work under it, so that `auto` begins [breadth-first](crate::Search::breadth_first).
    pub fn breadth_first(mut self) -> Self {
        self.options.first_algorithm = Some(Algorithm::Bfs);
        self
    }

    /// The same for a heuristic that is strong, or dear to evaluate from scratch: `auto` begins with A*.
    pub fn best_first(mut self) -> Self {
        self.options.first_algorithm = Some(Algorithm::AStar);
        self
    }

    /// Says that its estimate is the true cost, for every start of the class that lies within the limit. A question of cost alone
    /// then takes no search.
    pub fn exact(mut self) -> Self {
        self.options.is_exact = true;
        self
    }

    /// Keeps a stage with tables from `auto`, where a heuristic with none does better. A search may still name it.
    pub fn named_only(mut self, is_named_only: bool) -> Self {
        self.options.is_named_only = is_named_only;
        self
    }

    /// Keeps it for `auto`. A search that names the heuristic gets the other stages of that name.
    pub fn automatic_only(mut self) -> Self {
        self.options.is_automatic_only = true;
        self
    }
}
