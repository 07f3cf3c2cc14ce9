//! Ends the searches of daemon threads before the interpreter shuts down. Python would end such a thread by unwinding its stack
//! from within a callback, and Rust aborts the process when that passes through its frames.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

/// A callback that takes longer does not hold up the exit.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

static IS_EXITING: AtomicBool = AtomicBool::new(false);
static SEARCHES: AtomicUsize = AtomicUsize::new(0);

/// A search that is under way in a daemon thread.
pub struct DaemonSearch(());

impl DaemonSearch {
    pub fn begin() -> PyResult<Self> {
        SEARCHES.fetch_add(1, SeqCst);
        let search = Self(());
        search.check().map(|()| search)
    }

    /// `SystemExit` ends a thread with no message.
    pub fn check(&self) -> PyResult<()> {
        if IS_EXITING.load(SeqCst) { Err(PySystemExit::new_err(())) } else { Ok(()) }
    }
}

impl Drop for DaemonSearch {
    fn drop(&mut self) {
        SEARCHES.fetch_sub(1, SeqCst);
    }
}

/// For `atexit`.
#[pyfunction]
pub fn end_daemon_searches(py: Python<'_>) {
    IS_EXITING.store(true, SeqCst);
    let deadline = Instant::now() + LONGEST_WAIT;
    py.detach(|| {
        while SEARCHES.load(SeqCst) > 0 && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
    });
}
