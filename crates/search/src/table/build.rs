//! Paces the building of a table, so that it can be stopped and takes only threads that are not searching.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use bytemuck::Pod;

use super::BusyThreads;
use crate::cache::Place;
use crate::{Cancel, Search};

/// How long a builder that finds every thread taken sleeps before it looks again.
const POLL: Duration = Duration::from_micros(200);

static OBSERVER: OnceLock<fn(&str, f64)> = OnceLock::new();

/// Paces the building of a table, and can cancel it. A builder does its work in short [`step`](Self::step)s.
///
/// ```
/// let build = idastar::table::Build::new();
/// assert_eq!(build.step(|| 2 + 2), Some(4));
/// build.cancel();
/// assert_eq!(build.step(|| 2 + 2), None);
/// ```
#[derive(Debug)]
pub struct Build {
    cancel: Cancel,
    busy: BusyThreads,
    threads: usize,
    deadline: Option<Instant>,
    place: Option<Place>,
    /// Whether it has made a table that the cache did not have, and why one could not be written there.
    pub(crate) has_made_table: AtomicBool,
    pub(crate) write_fault: OnceLock<io::Error>,
    /// The name of the heuristic that it is for, if it is for one.
    heuristic: &'static str,
    tables_so_far: AtomicUsize,
    /// The index of the part that is being built, and the number of parts.
    part: [AtomicUsize; 2],
    thousandths_done: AtomicUsize,
}

impl Default for Build {
    fn default() -> Self {
        Self::new()
    }
}

impl Build {
    /// A build that never waits.
    pub fn new() -> Self {
        Self {
            cancel: Cancel::new(),
            busy: BusyThreads::default(),
            threads: usize::MAX,
            deadline: None,
            place: None,
            has_made_table: AtomicBool::new(false),
            write_fault: OnceLock::new(),
            heuristic: "",
            tables_so_far: AtomicUsize::new(0),
            part: [0, 1].map(AtomicUsize::new),
            thousandths_done: AtomicUsize::new(0),
        }
    }

    /// A build for a solver's heuristic, which leaves the threads to its searches.
    pub(crate) fn in_background(busy: BusyThreads, heuristic: &'static str, place: Option<Place>) -> Self {
        #[cfg(feature = "parallel")]
        let threads = rayon::current_num_threads();
        #[cfg(not(feature = "parallel"))]
        let threads = usize::MAX;
        Self { busy, threads, heuristic, place, ..Self::new() }
    }

    /// Ends the build at its first step after this time.
    #[must_use]
    pub fn deadline(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }

    /// The same for the deadline of a search.
    #[must_use]
    pub fn within(self, search: &Search<'_>) -> Self {
        self.deadline(search.deadline)
    }

    /// Ends the build at its next step.
    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    /// Does a piece of work as soon as searches and other steps leave a thread for it, or else returns `None` if
    /// the build is cancelled. The work must not itself take steps.
    pub fn step<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        while !self.is_cancelled() {
            match self.busy.add_below(self.threads) {
                Some(_busy) => return Some(work()),
                None => std::thread::sleep(POLL),
            }
        }
        None
    }

    /// Says that the table of this index, among so many, is the next to be built.
    pub fn begin_part(&self, index: usize, parts: usize) {
        self.part.iter().zip([index, parts]).for_each(|(slot, value)| slot.store(value, Relaxed));
    }

    /// Says what share of the table at hand is done, from 0 to 1, for a [`Progress`](crate::Progress) to show.
    pub fn advance_to(&self, share: f64) {
        let [index, parts] = self.part.each_ref().map(|slot| slot.load(Relaxed) as f64);
        let share = (index + share) / parts;
        self.thousandths_done.store((share * 1000.0) as usize, Relaxed);
        OBSERVER.get().inspect(|observer| observer(self.heuristic, share));
    }

    /// Has every build of the program tell `observer` the name of its heuristic, if any, and the share that is done. It suits a
    /// program that has no second thread to read a [`Progress`](crate::Progress). Only the first call counts.
    pub fn observe_all(observer: fn(&str, f64)) {
        OBSERVER.get_or_init(|| observer);
    }

    pub(crate) fn thousandths_done(&self) -> usize {
        self.thousandths_done.load(Relaxed)
    }

    /// Reads a table's arrays from the cache, or else makes them and writes them there. That is for a
    /// [recipe with a key](crate::strategy::Recipe::key), which must ask for its tables in the same order each time. Any other build just makes them.
    pub fn cached<T: Pod>(&self, make: impl FnOnce() -> Option<Vec<Vec<T>>>) -> Option<Vec<Vec<T>>> {
        let Some(Place { cache, key, most_bytes, is_written }) = &self.place else { return make() };
        let key = key.part(self.tables_so_far.fetch_add(1, Relaxed));
        if let Some(arrays) = self.step(|| cache.read(key, *most_bytes))? {
            return Some(arrays);
        }
        let arrays = make()?;
        self.has_made_table.store(true, Relaxed);
        // A file that could not be read is replaced in any case.
        if (*is_written || cache.has(key))
            && let Err(fault) = cache.write(key, &arrays)
        {
            let _ = self.write_fault.set(fault);
        }
        Some(arrays)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
