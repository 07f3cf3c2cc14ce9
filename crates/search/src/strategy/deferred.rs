//! Tables that are built in the background, once searching without them has cost about as much.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use super::list::{AnyRecipe, AnyTable};
use crate::Cache;
use crate::cache::Key;
use crate::table::{Build, BusyThreads};

/// An easy start has so many quick nodes before it waits, even for a table that is on its way.
const FEWEST_NODES: u64 = 2_000;
/// The starts so far may overspend by so many starts' shares of the price, so that one hard start does not set off a build.
const LEEWAY: u128 = 4;
/// A table of this price, about a sixth of a second, is worth a file.
const DEAR: u64 = 30_000_000;
/// Reading a table costs about this fraction of building it.
const CACHED_DISCOUNT: u64 = 32;
/// How long a search waits for a table before it looks at its limits.
const POLL: Duration = Duration::from_millis(10);

/// The tables of one solver, with the memory and the threads that they share. Dropping it cancels their builds.
pub(super) struct TableStore {
    tables: Mutex<Vec<Arc<Deferred>>>,
    /// Its lock also covers the tables' `fits`, so that no claim is seen half made.
    unclaimed: Mutex<usize>,
    pub busy: BusyThreads,
}

/// A table that may not be built yet.
pub(super) struct Deferred {
    pub recipe: AnyRecipe,
    /// Whether the store had the memory, when the table was first wanted.
    fits: OnceLock<bool>,
    is_cached: OnceLock<bool>,
    /// The starts that have gone without the table, and the quick nodes that they took.
    starts: AtomicU64,
    spent: AtomicU64,
    /// `None` if the builder gave up, and an error if it panicked.
    built: OnceLock<Result<Option<AnyTable>, ()>>,
    under_way: Mutex<Option<Arc<Build>>>,
    ended: Condvar,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl TableStore {
    pub fn new(memory: usize) -> Self {
        Self { tables: Mutex::default(), unclaimed: Mutex::new(memory), busy: BusyThreads::default() }
    }

    /// The table that has the recipe's name, or else a new one.
    pub fn table(&self, recipe: AnyRecipe) -> Arc<Deferred> {
        let mut tables = lock(&self.tables);
        let index = tables.iter().position(|table| table.recipe.name == recipe.name).unwrap_or_else(|| {
            let (fits, is_cached, starts, spent, built, under_way, ended) = Default::default();
            tables.push(Arc::new(Deferred { recipe, fits, is_cached, starts, spent, built, under_way, ended }));
            tables.len() - 1
        });
        Arc::clone(&tables[index])
    }

    /// The memory that is left once these tables are built.
    pub fn memory_left_after<'a>(&self, tables: impl Iterator<Item = &'a Arc<Deferred>>) -> Option<usize> {
        let left = lock(&self.unclaimed);
        let unclaimed = tables.filter(|table| table.fits.get() != Some(&true));
        let bytes = unclaimed.fold(0, |bytes: u128, table| bytes.saturating_add(table.recipe.bytes));
        left.checked_sub(bytes.try_into().ok()?)
    }

    /// Takes the table's memory for good, and says whether there was enough.
    pub fn claim(&self, table: &Deferred) -> bool {
        let mut left = lock(&self.unclaimed);
        let mut take = || left.checked_sub(table.recipe.bytes.try_into().ok()?).map(|rest| *left = rest);
        *table.fits.get_or_init(|| take().is_some())
    }
}

impl Drop for TableStore {
    fn drop(&mut self) {
        lock(&self.tables).iter().for_each(|table| table.cancel());
    }
}

impl Deferred {
    /// `Some` once the build has ended: with the table, unless the builder gave up.
    ///
    /// # Panics
    /// If the builder did.
    #[inline]
    pub fn built(&self) -> Option<Option<&AnyTable>> {
        self.built.get().map(|built| built.as_ref().expect("the table's builder panicked").as_ref())
    }

    fn place_in<'a>(&self, cache: Option<&'a Cache>) -> Option<(&'a Cache, Key)> {
        cache.zip(self.recipe.key).filter(|_| self.recipe.price >= DEAR)
    }

    /// What it costs to build the table or, if the cache has it, to read it.
    pub fn price(&self, cache: Option<&Cache>) -> u64 {
        let is_cached =
            self.place_in(cache).is_some_and(|(cache, key)| *self.is_cached.get_or_init(|| cache.has(key.part(0))));
        self.recipe.price / if is_cached { CACHED_DISCOUNT } else { 1 }
    }

    /// The quick nodes that one more start of a `batch` may spend without the table. The starts so far have used up their
    /// share of the price. So a table is built as soon as the whole batch looks set to cost more than it.
    pub fn nodes_before_build(&self, batch: u64, cache: Option<&Cache>) -> u64 {
        let (starts, batch) = (u128::from(self.starts.fetch_add(1, Relaxed) + 1), u128::from(batch));
        let share = u128::from(self.price(cache)) * (starts + LEEWAY).min(batch) / batch;
        let share = if lock(&self.under_way).is_some() { 0 } else { share as u64 };
        share.saturating_sub(self.spent.load(Relaxed)).max(FEWEST_NODES)
    }

    pub fn spend(&self, quick_nodes: u64) {
        self.spent.fetch_add(quick_nodes, Relaxed);
    }

    pub fn thousandths_done(&self) -> Option<usize> {
        lock(&self.under_way).as_ref().map(|build| build.thousandths_done())
    }

    pub fn cancel(&self) {
        lock(&self.under_way).iter().for_each(|build| build.cancel());
    }

    /// Starts the build unless it is under way, and waits a moment for its end.
    pub fn wait_briefly(self: &Arc<Self>, heuristic: &'static str, busy: &BusyThreads, cache: Option<&Cache>) {
        let mut under_way = lock(&self.under_way);
        if under_way.is_none() && self.built.get().is_none() {
            let mut build = Build::sharing(busy.clone(), threads());
            build.cache = self.place_in(cache).map(|(cache, key)| (cache.clone(), key, self.recipe.bytes));
            build.heuristic = heuristic;
            let (table, build) = (Arc::clone(self), Arc::new(build));
            *under_way = Some(Arc::clone(&build));
            drop(under_way);
            spawn(move || table.run(&build));
            under_way = lock(&self.under_way);
        }
        // Where there are no threads, as in a browser, the build has ended by now, and there is no clock to wait by.
        if under_way.is_some() {
            drop(self.ended.wait_timeout_while(under_way, POLL, |build| build.is_some()));
        }
    }

    fn run(&self, build: &Build) {
        build.advance_to(0.0);
        let built = catch_unwind(AssertUnwindSafe(|| (self.recipe.build)(build))).map_err(drop);
        build.begin_part(0, 1);
        build.advance_to(1.0);
        // A later search may start a cancelled build again.
        if !matches!(built, Ok(None)) || !build.is_cancelled() {
            self.built.get_or_init(|| built);
        }
        *lock(&self.under_way) = None;
        self.ended.notify_all();
    }
}

fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    return usize::MAX;
}

/// The caller's pool will not do: all its threads may be waiting for this very job.
#[cfg(feature = "parallel")]
fn spawn(job: impl FnOnce() + Send + 'static) {
    match rayon::ThreadPoolBuilder::new().num_threads(threads()).build() {
        Ok(pool) => pool.spawn(job),
        Err(_) => job(),
    }
}

#[cfg(not(feature = "parallel"))]
fn spawn(job: impl FnOnce() + Send + 'static) {
    if cfg!(target_family = "wasm") { job() } else { drop(std::thread::spawn(job)) }
}
