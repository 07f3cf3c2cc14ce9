//! The threads and the memory that a command may use.

use std::error::Error;

use idastar::Search;

use crate::failure::{Failure, Result};
use crate::{interrupt, memory_limits};

/// More would only fight each other for the cores.
const THREADS_PER_CORE: usize = 8;

/// What a command may use.
#[derive(Clone, Copy)]
pub struct Claim {
    /// The workers that search.
    pub threads: usize,
    /// The bytes that tables may take.
    pub memory: usize,
}

impl Claim {
    /// What was asked for, cut down to what the system allows.
    pub fn new(threads: Option<u16>, memory: u64) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.map_or(cores, |threads| usize::from(threads).min(THREADS_PER_CORE * cores));
        let memory = memory_limits::all().map(|limit| left_for_tables(limit, threads)).fold(memory, u64::min);
        Self { threads, memory: memory.try_into().unwrap_or(usize::MAX) }
    }

    /// Starts the workers, and the listener for Ctrl-C.
    pub fn start_threads(&self) -> Result<()> {
        interrupt::listen();
        match rayon::ThreadPoolBuilder::new().num_threads(self.threads).build_global() {
            // An error with no cause says that the pool is running already.
            Err(error) if error.source().is_some() => {
                Err(Failure::Stopped(format!("cannot start the threads: {error}")))
            }
            _ => Ok(()),
        }
    }
}

/// The part of the memory that goes to beam searches, which find the best solution of a board that is stopped.
pub struct BeamMemory {
    /// In bytes, for all threads together.
    pub total: usize,
}

impl BeamMemory {
    /// The part of so many bytes.
    pub fn out_of(memory: usize) -> Self {
        Self { total: memory / 16 }
    }

    /// Each thread may be running a search.
    #[inline]
    pub fn give<'a>(&self, search: Search<'a>) -> Search<'a> {
        search.anytime(self.total / rayon::current_num_threads())
    }
}

fn left_for_tables(limit: u64, workers: usize) -> u64 {
    /// A stack, and the answers that wait to be printed.
    const PER_THREAD: u64 = 4 << 20;
    const PROGRAM: u64 = 32 << 20;
    // Workers, as many builders of tables, the reader, and the listener for Ctrl-C.
    let threads = 2 * workers as u64 + 2;
    // A third is left for rounding tables up to huge pages. Tiny ones always have room.
    (limit.saturating_sub(PROGRAM + threads * PER_THREAD) / 3 * 2).max(1 << 20)
}
