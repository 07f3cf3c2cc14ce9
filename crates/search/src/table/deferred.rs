//! A table that is built only when searching without it has cost about as much.

use std::ops::ControlFlow::{self, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use super::build::{Build, BusyThreads, TableBudget};
use crate::{Run, Stop};

/// A table whose price is at most this many nodes is built at once.
const NEGLIGIBLE_PRICE: u64 = 20_000;
/// An easy start never waits, even for a table that is on its way.
const LEAST_BUDGET: u64 = 2_000;
/// How many times the average one start may cost before it is taken as typical of its batch.
const LEEWAY: u128 = 4;
const POLL: Duration = Duration::from_millis(10);

/// A table, such as a pattern database, that all the searches of a solver share. It is built once it repays its price.
///
/// Searches first go without it, until the nodes that they have spent, or that their
/// [`batch`](crate::Search::batch) foretells, near the price. The build then runs in the background. A search
/// that waits for it still obeys its deadline, and the build goes on for the next.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use idastar::table::{Deferred, Table, TableBudget};
/// use idastar::{Blind, Outcome, Run, Search, Solver};
/// # mod dial { include!("../../tests/support/dial.rs"); } use dial::Dial;
///
/// struct DialSolver { budget: TableBudget, table: Deferred<Table<Dial>> }
///
/// impl Solver for DialSolver {
///     type State = usize;
///     type Move = usize;
///
///     fn drive(&self, start: &usize, run: &mut Run<'_, usize>) -> ControlFlow<()> {
///         let without = |run: &mut Run<'_, usize>, nodes| run.attempt(&Dial, &Blind, start, nodes);
///         let builder = || |build: &_| Table::build_in_steps(Dial, 1 << 20, build)?.ok();
///         match self.table.escalate(run, &self.budget, without, builder)? {
///             Some(table) => run.attempt(&Dial, table, start, u64::MAX),
///             None => without(run, u64::MAX),
///         }
///     }
/// }
///
/// let table = Deferred::new(50_000).bytes(Table::bytes_needed(&Dial));
/// let solver = DialSolver { budget: TableBudget::new(1 << 20), table };
/// assert_eq!(solver.cost(&990, &Search::new()), Outcome::Solved(1));
/// assert!(solver.table.get().is_none());
/// assert_eq!(solver.cost(&500, &Search::new()), Outcome::Solved(50));
/// assert!(solver.table.get().is_some());
/// ```
#[derive(Debug)]
pub struct Deferred<T> {
    shared: Arc<Shared<T>>,
    price: u64,
    bytes: u128,
    /// Whether the budget had the bytes, when they were first claimed.
    fits: OnceLock<bool>,
    spent: AtomicU64,
    starts: AtomicU64,
}

#[derive(Debug)]
struct Shared<T> {
    built: OnceLock<Built<T>>,
    /// The build that is under way.
    build: Mutex<Option<Arc<Build>>>,
    ended: Condvar,
}

#[derive(Debug)]
enum Built<T> {
    Table(T),
    /// The builder gave up, as when the table proved too large.
    Failed,
    Panicked,
}

impl<T> Shared<T> {
    fn build(&self) -> MutexGuard<'_, Option<Arc<Build>>> {
        self.build.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn cancel(&self) {
        self.build().iter().for_each(|build| build.cancel());
    }
}

impl<T> Drop for Deferred<T> {
    fn drop(&mut self) {
        self.shared.cancel();
    }
}

impl<T: Send + Sync + 'static> Deferred<T> {
    /// A table whose build takes as long as searching `price` nodes without it.
    pub fn new(price: u64) -> Self {
        let shared = Arc::new(Shared { built: OnceLock::new(), build: Mutex::new(None), ended: Condvar::new() });
        Self { shared, price, bytes: 0, fits: OnceLock::new(), spent: AtomicU64::new(0), starts: AtomicU64::new(0) }
    }

    /// Says how much of a [`TableBudget`] the table takes.
    #[must_use]
    pub fn bytes(mut self, bytes: u128) -> Self {
        self.bytes = bytes;
        self
    }

    /// The price, in nodes.
    pub fn price(&self) -> u64 {
        self.price
    }

    /// The table, if it is built.
    #[inline]
    pub fn get(&self) -> Option<&T> {
        if let Built::Table(table) = self.shared.built.get()? { Some(table) } else { None }
    }

    /// Calls `without` with the nodes that it may spend, until the table is worth building, and then
    /// [`obtain`](Self::obtain)s it. `Break` means that the run is decided.
    pub fn escalate<'a, M: Clone, B>(
        &self,
        run: &mut Run<'a, M>,
        budget: &TableBudget,
        mut without: impl FnMut(&mut Run<'a, M>, u64) -> ControlFlow<()>,
        builder: impl Fn() -> B,
    ) -> ControlFlow<(), Option<&T>>
    where
        B: FnOnce(&Build) -> Option<T> + Send + 'static,
    {
        if self.shared.built.get().is_none() && self.may_fit(budget) && !run.is_waiting {
            run.counted_in(&budget.busy, |run| self.try_without(run, &mut without))?;
        }
        self.obtain(run, budget, without, builder)
    }

    /// Waits for the table, and starts what `builder` returns if no build is under way. `None` if the table does
    /// not fit in the budget, or the builder gives up.
    ///
    /// The build takes only threads that no search of the same budget is using. It is cancelled with a search that
    /// waits for it, or when this is dropped. An [`anytime`](crate::Search::anytime) search calls `meanwhile` now
    /// and then, in which each [`Run::attempt`] only looks for a better solution.
    ///
    /// # Panics
    /// If the builder did.
    pub fn obtain<'a, M: Clone, B>(
        &self,
        run: &mut Run<'a, M>,
        budget: &TableBudget,
        mut meanwhile: impl FnMut(&mut Run<'a, M>, u64) -> ControlFlow<()>,
        builder: impl Fn() -> B,
    ) -> ControlFlow<(), Option<&T>>
    where
        B: FnOnce(&Build) -> Option<T> + Send + 'static,
    {
        if let Some(table) = self.get() {
            return Continue(Some(table));
        }
        // A run that is waiting for another table must not wait for this one too.
        if run.is_waiting || !self.may_fit(budget) || !self.fits.get_or_init(|| budget.claim(self.bytes)) {
            return Continue(None);
        }
        let meanwhile = |run: &mut Run<'a, M>| run.counted_in(&budget.busy, |run| run.waiting(|run| meanwhile(run, 0)));
        self.wait_for(run, &budget.busy, meanwhile, || Some(builder()))
    }

    /// Calls `search` with the nodes that it may still spend without the table, unless that is built.
    /// `Continue` means that the table is now worth building.
    pub fn try_without<'a, M>(
        &self,
        run: &mut Run<'a, M>,
        search: impl FnOnce(&mut Run<'a, M>, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.price <= NEGLIGIBLE_PRICE || self.shared.built.get().is_some() {
            return Continue(());
        }
        let starts = u128::from(self.starts.fetch_add(1, Relaxed) + 1);
        let batch = u128::from(run.search.batch);
        let share = u128::from(self.price) * (starts + LEEWAY).min(batch) / batch;
        let share = if self.shared.build().is_some() { 0 } else { share as u64 };
        let budget = share.saturating_sub(self.spent.load(Relaxed)).max(LEAST_BUDGET);
        let before = run.nodes;
        let flow = search(run, budget);
        self.spent.fetch_add(run.nodes - before, Relaxed);
        flow
    }

    /// Waits for the table. The first call gets the builder from `order` and starts it. Unlike that of
    /// [`obtain`](Self::obtain), such a builder cannot be paced or cancelled.
    ///
    /// # Panics
    /// If the builder did.
    pub fn wait<M: Clone, B>(&self, run: &mut Run<'_, M>, order: impl FnOnce() -> B) -> ControlFlow<(), &T>
    where
        B: FnOnce() -> T + Send + 'static,
    {
        let mut order = Some(order);
        let builder = || order.take().map(|order| order()).map(|build| |_: &Build| Some(build()));
        match self.wait_for(run, &BusyThreads::default(), |_| Continue(()), builder)? {
            Some(table) => Continue(table),
            None => run.stop(Stop::Memory),
        }
    }

    fn may_fit(&self, budget: &TableBudget) -> bool {
        self.fits.get().copied().unwrap_or_else(|| budget.has(self.bytes))
    }

    fn wait_for<'a, M: Clone, B>(
        &self,
        run: &mut Run<'a, M>,
        busy: &BusyThreads,
        mut meanwhile: impl FnMut(&mut Run<'a, M>) -> ControlFlow<()>,
        mut builder: impl FnMut() -> Option<B>,
    ) -> ControlFlow<(), Option<&T>>
    where
        B: FnOnce(&Build) -> Option<T> + Send + 'static,
    {
        loop {
            match self.shared.built.get() {
                Some(Built::Table(table)) => return Continue(Some(table)),
                Some(Built::Failed) => return Continue(None),
                Some(Built::Panicked) => panic!("the table's builder panicked"),
                None => {}
            }
            if let Err(reason) = run.search.check_interrupts() {
                if reason == Stop::Cancelled {
                    self.shared.cancel();
                }
                return run.stop(reason);
            }
            self.start(busy, &mut builder);
            // Where there are no threads, as in a browser, the build has run by now, and there is no clock to wait by.
            if self.shared.built.get().is_some() {
                continue;
            }
            let is_building = |build: &mut Option<Arc<Build>>| build.is_some();
            drop(self.shared.ended.wait_timeout_while(self.shared.build(), POLL, is_building));
            if self.shared.built.get().is_none() {
                meanwhile(run)?;
            }
        }
    }

    fn start<B>(&self, busy: &BusyThreads, builder: impl FnOnce() -> Option<B>)
    where
        B: FnOnce(&Build) -> Option<T> + Send + 'static,
    {
        let mut under_way = self.shared.build();
        if under_way.is_some() || self.shared.built.get().is_some() {
            return;
        }
        let Some(builder) = builder() else { return };
        let (shared, build) = (Arc::clone(&self.shared), Arc::new(Build::sharing(busy.clone(), threads())));
        *under_way = Some(Arc::clone(&build));
        drop(under_way);
        spawn(move || {
            let built = match catch_unwind(AssertUnwindSafe(|| builder(&build))) {
                Ok(Some(table)) => Some(Built::Table(table)),
                // A later search may start it again.
                Ok(None) if build.is_cancelled() => None,
                Ok(None) => Some(Built::Failed),
                Err(_) => Some(Built::Panicked),
            };
            if let Some(built) = built {
                shared.built.get_or_init(|| built);
            }
            *shared.build() = None;
            shared.ended.notify_all();
        });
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
