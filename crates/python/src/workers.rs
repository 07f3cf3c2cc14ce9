//! Work on other threads, while Python's own thread waits without the interpreter's lock and looks out for Ctrl-C.
//!
//! Each call has a pool to itself. In a shared one, a thread that waits inside one search would take up another, and keep the
//! first past its time limit.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use idastar::Cancel;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often a wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A value that only the process that made it may drop. A child from `fork` has none of the threads that may hold its locks.
pub struct OfProcess<T> {
    value: Option<T>,
    process: u32,
}

impl<T> OfProcess<T> {
    pub fn new(value: T) -> Self {
        Self { value: Some(value), process: std::process::id() }
    }

    pub fn get(&self) -> PyResult<&T> {
        let value = self.value.as_ref().filter(|_| self.process == std::process::id());
        value.ok_or_else(|| PyRuntimeError::new_err("this search was begun in the parent process"))
    }
}

impl<T> Drop for OfProcess<T> {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(self.value.take());
        }
    }
}

/// The pools that no call is using.
pub struct Pools {
    pub threads: usize,
    idle: Mutex<Vec<ThreadPool>>,
}

/// A pool, which goes back to the idle ones when its call and all its jobs have ended.
pub struct Lease {
    pool: Option<ThreadPool>,
    pools: Arc<Pools>,
}

impl Pools {
    pub fn new(threads: usize) -> Arc<Self> {
        Arc::new(Self { threads, idle: Mutex::default() })
    }

    pub fn lease(self: &Arc<Self>) -> PyResult<Arc<Lease>> {
        let idle = lock(&self.idle).pop();
        let pool = idle.map_or_else(|| ThreadPoolBuilder::new().num_threads(self.threads).build(), Ok);
        let pool = pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start the threads: {error}")))?;
        Ok(Arc::new(Lease { pool: Some(pool), pools: Arc::clone(self) }))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        lock(&self.pools.idle).extend(self.pool.take());
    }
}

#[derive(Default)]
struct Shared {
    cancel: Cancel,
    /// The work's text, or the message of its panic.
    result: Mutex<Option<Result<String, String>>>,
    has_ended: Condvar,
}

/// Work that is under way. Dropping it cancels the work.
#[pyclass(frozen, module = "idastar._core")]
pub struct Job(Arc<Shared>);

impl Lease {
    pub fn start(self: &Arc<Self>, work: impl FnOnce(&Cancel) -> String + Send + 'static) -> Job {
        let (shared, lease) = (Arc::<Shared>::default(), Arc::clone(self));
        let job = Job(Arc::clone(&shared));
        self.pool.as_ref().expect("a lease has its pool until it is dropped").spawn_fifo(move || {
            let result = catch_unwind(AssertUnwindSafe(|| work(&shared.cancel))).map_err(|panic| {
                let text = panic.downcast_ref::<&str>().copied();
                text.or(panic.downcast_ref::<String>().map(String::as_str)).unwrap_or_default().to_owned()
            });
            // The caller's next call then finds this pool idle.
            drop(lease);
            *lock(&shared.result) = Some(result);
            shared.has_ended.notify_all();
        });
        job
    }
}

#[pymethods]
impl Job {
    fn is_done(&self) -> bool {
        lock(&self.0.result).is_some()
    }

    /// The work's text. After Ctrl-C, the job can be waited for again.
    pub fn wait(&self, py: Python<'_>) -> PyResult<String> {
        loop {
            let Shared { result, has_ended, .. } = &*self.0;
            let waited = py.detach(|| {
                let waited = has_ended.wait_timeout_while(lock(result), POLL, |result| result.is_none());
                waited.unwrap_or_else(PoisonError::into_inner).0.clone()
            });
            match waited {
                Some(result) => {
                    return result.map_err(|panic| PyRuntimeError::new_err(format!("a fault in idastar: {panic}")));
                }
                None => py.check_signals()?,
            }
        }
    }

    fn cancel(&self) {
        self.0.cancel.cancel();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}
