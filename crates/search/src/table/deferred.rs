//! A table that is built only when searching without it has cost about as much.

use std::ops::ControlFlow::{self, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use crate::Run;

/// A table this cheap, in nodes, is built at once.
const TRIFLE: u64 = 20_000;
/// An easy start never waits, even for a table that is on its way.
const LEAST_BUDGET: u64 = 2_000;
/// How far above the average one start may cost before it is taken as typical of its batch.
const LEEWAY: u128 = 4;
const POLL: Duration = Duration::from_millis(10);

/// A table that all the searches of a solver share, built once it repays its price.
///
/// Searches first go without it, until the nodes that they have spent, or that their
/// [`batch`](crate::Search::batch) foretells, near the price. The build then runs on threads of
/// its own. A search that waits for it still obeys its deadline and cancel token, and the build
/// goes on for the next, even if this is dropped.
#[derive(Debug)]
pub struct Deferred<T> {
    shared: Arc<Shared<T>>,
    is_ordered: AtomicBool,
    price: u64,
    spent: AtomicU64,
    starts: AtomicU64,
}

#[derive(Debug)]
struct Shared<T> {
    /// `None` inside if the build panicked.
    table: OnceLock<Option<T>>,
    lock: Mutex<()>,
    done: Condvar,
}

impl<T: Send + Sync + 'static> Deferred<T> {
    /// A table whose build takes as long as searching `price` nodes without it.
    pub fn new(price: u64) -> Self {
        let shared = Arc::new(Shared { table: OnceLock::new(), lock: Mutex::new(()), done: Condvar::new() });
        Self { shared, is_ordered: AtomicBool::new(false), price, spent: AtomicU64::new(0), starts: AtomicU64::new(0) }
    }

    /// The price, in nodes.
    pub fn price(&self) -> u64 {
        self.price
    }

    /// The table, if it is built.
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.shared.table.get()?.as_ref()
    }

    /// Calls `search` with the nodes that it may still spend without the table, unless that is built.
    /// `Continue` means that the table is now worth building.
    pub fn try_without<'a, M>(
        &self,
        run: &mut Run<'a, M>,
        search: impl FnOnce(&mut Run<'a, M>, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.price <= TRIFLE || self.shared.table.get().is_some() {
            return Continue(());
        }
        let starts = u128::from(self.starts.fetch_add(1, Relaxed) + 1);
        let batch = u128::from(run.search.batch);
        let share = u128::from(self.price) * (starts + LEEWAY).min(batch) / batch;
        let share = if self.is_ordered.load(Relaxed) { 0 } else { share as u64 };
        let budget = share.saturating_sub(self.spent.load(Relaxed)).max(LEAST_BUDGET);
        let before = run.nodes;
        let flow = search(run, budget);
        self.spent.fetch_add(run.nodes - before, Relaxed);
        flow
    }

    /// Waits for the table. The first call gets the builder from `order` and starts it.
    ///
    /// # Panics
    /// If the builder did.
    pub fn wait<M: Clone, B>(&self, run: &mut Run<'_, M>, order: impl FnOnce() -> B) -> ControlFlow<(), &T>
    where
        B: FnOnce() -> T + Send + 'static,
    {
        if let Some(table) = self.get() {
            return Continue(table);
        }
        if !self.is_ordered.load(Relaxed) {
            if let Err(reason) = run.search.check_interrupts() {
                return run.stop(reason);
            }
            self.start(order());
        }
        let mut guard = self.shared.lock.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            if let Some(table) = self.shared.table.get() {
                return Continue(table.as_ref().expect("the table's builder panicked"));
            }
            if let Err(reason) = run.search.check_interrupts() {
                return run.stop(reason);
            }
            guard = self.shared.done.wait_timeout(guard, POLL).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn start(&self, build: impl FnOnce() -> T + Send + 'static) {
        if !self.is_ordered.swap(true, Relaxed) {
            let shared = Arc::clone(&self.shared);
            spawn(move || {
                shared.table.get_or_init(|| catch_unwind(AssertUnwindSafe(build)).ok());
                let _guard = shared.lock.lock();
                shared.done.notify_all();
            });
        }
    }
}

/// The caller's pool will not do: all its threads may be waiting for this very job.
#[cfg(feature = "parallel")]
fn spawn(job: impl FnOnce() + Send + 'static) {
    match rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build() {
        Ok(pool) => pool.spawn(job),
        Err(_) => job(),
    }
}

#[cfg(not(feature = "parallel"))]
fn spawn(job: impl FnOnce() + Send + 'static) {
    std::thread::spawn(job);
}
