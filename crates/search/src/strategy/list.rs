//! What a puzzle tells the [`Strategy`](super::Strategy): its heuristics, and what each costs.

use std::any::Any;
use std::hash::Hash;
use std::sync::Arc;

use crate::cache::Key;
use crate::table::Build;
use crate::{Cost, Heuristic, Puzzle, Search};

/// A puzzle with a list of heuristics, weakest first. The list may be empty. [The module](super) has an example.
///
/// Costs are in *quick nodes*: the time of a node under the cheapest heuristics, which is about 5 ns.
pub trait Heuristics: Puzzle<State: Send + Sync, Move: Send + Sync> + Sized + Send + Sync + 'static {
    /// Names a heuristic: an enum from [`guides!`](crate::guides), or just `&'static str`.
    type Guide: Into<&'static str>;

    /// A table is skipped unless the next one costs at least this many times as much.
    const TABLE_SPACING: u64 = 2;

    /// Lists the heuristics that take no time to set up.
    fn heuristics(&self, _list: &mut impl List<Self>) {}

    /// Lists those that need tables. `auto` does not ask until a search has proved hard, so it may take some milliseconds.
    fn tables(&self, _list: &mut impl List<Self>) {}

    /// Sorts starts into classes that need different lists, as when the tables depend on a start's pieces or on the
    /// `limit` on its cost. The lists read it from [`List::class`].
    fn class(&self, _start: &Self::State, _limit: Cost) -> u64 {
        0
    }

    /// Whether the start has a solution, where that shows without a search.
    fn is_solvable(&self, _start: &Self::State) -> Option<bool> {
        None
    }

    /// Some solution of the start that is known without a search, for an [anytime](crate::Search::anytime) search to begin with.
    fn known_solution(&self, _start: &Self::State) -> Option<Vec<Self::Move>> {
        None
    }

    /// A way to some solution, however long, for an [anytime](crate::Search::anytime) search whose beams may find none. All tables share `memory` bytes.
    fn fallback(&self, _memory: usize) -> Option<Recipe<Fallback<Self>>> {
        None
    }
}

/// Shows its last argument the solutions of a start that it finds within the search's limits.
pub type Fallback<P> =
    Box<dyn Fn(&P, &<P as Puzzle>::State, &Search<'_>, &mut dyn FnMut(Vec<<P as Puzzle>::Move>)) + Send + Sync>;

/// Takes a puzzle's heuristics: to search with them, or to audit them.
pub trait List<P: Puzzle> {
    /// The [class](Heuristics::class) of the starts that the list is for.
    fn class(&self) -> u64;

    /// The bytes that all tables may take. Those that do not fit are skipped, so only a table that is made to measure needs this.
    fn memory(&self) -> usize;

    /// Adds a heuristic that is stronger than those before it.
    fn push<E: Estimator<P>>(&mut self, stage: Stage<P, E>);
}

/// A heuristic, together with the form of the rules that it searches. Every [`Heuristic`] is one, on the puzzle itself.
/// Implement it to search with a smaller state, or with more pruning, under the same moves.
pub trait Estimator<P: Puzzle>: Send + Sync + 'static {
    /// Calls [`Job::run`] with the rules, the heuristic and the start, as the search should see them.
    fn with_rules<J: Job<P::Move>>(&self, puzzle: &P, start: &P::State, job: J) -> J::Output;
}

/// Work that needs rules with moves of type `M`, a heuristic and a start: a search, or an audit.
pub trait Job<M> {
    /// Its result.
    type Output;

    /// Does it.
    fn run<R, H>(self, rules: &R, heuristic: &H, start: &R::State) -> Self::Output
    where
        R: Puzzle<Move = M, State: Send + Sync> + Sync,
        H: Heuristic<R> + Sync;
}

impl<P: Puzzle<State: Send + Sync> + Sync, H: Heuristic<P> + Send + Sync + 'static> Estimator<P> for H {
    #[inline]
    fn with_rules<J: Job<P::Move>>(&self, puzzle: &P, start: &P::State, job: J) -> J::Output {
        job.run(puzzle, self, start)
    }
}

/// A table of any type.
pub(super) type AnyTable = Arc<dyn Any + Send + Sync>;
type Builder = Box<dyn Fn(&Build) -> Option<AnyTable> + Send + Sync>;

/// How to build a table of type `T`, and what that costs.
pub struct Recipe<T>(pub(super) AnyRecipe, std::marker::PhantomData<fn() -> T>);

pub(super) struct AnyRecipe {
    pub name: String,
    pub price: u64,
    pub bytes: u128,
    pub key: Option<Key>,
    pub build: Builder,
}

impl<T: Send + Sync + 'static> Recipe<T> {
    /// `price` is in quick nodes, and `bytes` is the most that the build takes. `build` works in [steps](Build::step), and
    /// gives `None` if it is cancelled or finds the table too large. Recipes of one puzzle and one `name` share their table.
    pub fn new(
        name: impl Into<String>,
        price: u64,
        bytes: u128,
        build: impl Fn(&Build) -> Option<T> + Send + Sync + 'static,
    ) -> Self {
        let build = Box::new(move |steps: &Build| Some(Arc::new(build(steps)?) as AnyTable));
        Self(AnyRecipe { name: name.into(), price, bytes, key: None, build }, std::marker::PhantomData)
    }

    /// Lets a [`Cache`](crate::Cache) keep what the build passes through [`Build::cached`], as every [`Table`](crate::table::Table) is. With
    /// the recipe's name, `key` must hold all that this depends on: the rules, the goal, and a version of its layout.
    #[must_use]
    pub fn key(mut self, key: impl Hash) -> Self {
        self.0.key = Some(Key::of((&self.0.name, key)));
        self
    }
}

pub(super) type Assemble<P, E> = Box<dyn Fn(&P, Vec<AnyTable>) -> Arc<E> + Send + Sync>;

/// An entry of the list: a named heuristic of type `E`, the tables that it needs, and how it searches.
#[must_use]
pub struct Stage<P, E> {
    pub(super) options: StageOptions,
    pub(super) recipes: Vec<AnyRecipe>,
    pub(super) assemble: Assemble<P, E>,
}

#[derive(Clone, Copy)]
pub(super) struct StageOptions {
    pub name: &'static str,
    pub node_cost: u64,
    pub after_nodes: u64,
    pub has_transpositions: bool,
    pub is_breadth_first: bool,
    pub is_exact: bool,
    pub is_automatic_only: bool,
    pub is_named_only: bool,
}

fn typed<T: Send + Sync + 'static>(table: AnyTable) -> Arc<T> {
    table.downcast().expect("recipes of one name make tables of one type")
}

impl<P: Heuristics, E: Estimator<P>> Stage<P, E> {
    /// A heuristic that needs no table. It is made when a search first uses it.
    pub fn new(guide: P::Guide, make: impl Fn(&P) -> E + Send + Sync + 'static) -> Self {
        Self::named(guide.into(), Vec::new(), Box::new(move |puzzle, _| Arc::new(make(puzzle))))
    }

    /// A heuristic that is a table.
    pub fn table(guide: P::Guide, recipe: Recipe<E>) -> Self {
        Self::named(guide.into(), vec![recipe.0], Box::new(|_, mut tables| typed(tables.swap_remove(0))))
    }

    /// A heuristic that is made of several tables, which other classes of starts may share.
    pub fn tables<T: Send + Sync + 'static>(
        guide: P::Guide,
        recipes: impl IntoIterator<Item = Recipe<T>>,
        make: impl Fn(Vec<Arc<T>>) -> E + Send + Sync + 'static,
    ) -> Self {
        let assemble = move |_: &P, tables: Vec<AnyTable>| Arc::new(make(tables.into_iter().map(typed).collect()));
        Self::named(guide.into(), recipes.into_iter().map(|recipe| recipe.0).collect(), Box::new(assemble))
    }

    pub(super) fn named(name: &'static str, recipes: Vec<AnyRecipe>, assemble: Assemble<P, E>) -> Self {
        let options = StageOptions {
            name,
            node_cost: 1,
            after_nodes: 0,
            has_transpositions: false,
            is_breadth_first: false,
            is_exact: false,
            is_automatic_only: false,
            is_named_only: false,
        };
        Self { options, recipes, assemble }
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

    /// Gives it a transposition table, in the memory that the tables leave.
    pub fn with_transpositions(mut self) -> Self {
        self.options.has_transpositions = true;
        self
    }

    /// Says that IDA* would repeat its work under it, so that `auto` begins [breadth-first](crate::Search::breadth_first).
    pub fn breadth_first(mut self) -> Self {
        self.options.is_breadth_first = true;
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

/// Declares `Guide`, an enum of the names of a puzzle's heuristics. It begins with `Auto` and `None`.
#[macro_export]
macro_rules! guides {
    ($($(#[$doc:meta])* $variant:ident = $name:literal),* $(,)?) => {
        /// The heuristic that the solver uses. All give the same answer.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        #[doc(alias = "heuristic")]
        pub enum Guide {
            /// Begins with one that is quick to set up, and moves on as the work repays it.
            #[default]
            Auto,
            /// Plain iterative deepening.
            None,
            $($(#[$doc])* $variant),*
        }

        impl Guide {
            /// Every guide with its name: `auto`, and then from the weakest to the strongest.
            pub const NAMED: &[(&str, Self)] = &[("auto", Self::Auto), ("none", Self::None), $(($name, Self::$variant)),*];
        }

        impl From<Guide> for &'static str {
            fn from(guide: Guide) -> Self {
                Guide::NAMED[guide as usize].0
            }
        }
    };
}
