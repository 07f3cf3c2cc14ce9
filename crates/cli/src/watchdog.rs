//! Keeps `--timeout` in the stages that cannot be stopped from within, such as the building of some tables.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::failure::Failure;

/// Work that watches the clock itself gets this long to stop, and to say how far it has come.
const GRACE: Duration = Duration::from_millis(300);

/// Ends the program if the time runs out before it is dropped. It suits work that has written all that it has found.
pub struct Watchdog {
    timeout: Option<Duration>,
    deadline: Arc<Mutex<Option<Instant>>>,
}

impl Watchdog {
    /// `goal` follows the words "before it".
    pub fn new(timeout: Option<Duration>, goal: &'static str) -> Self {
        let watchdog = Self { timeout, deadline: Arc::default() };
        watchdog.restart_after(|| ());
        let deadline = Arc::clone(&watchdog.deadline);
        let watch = move || {
            loop {
                let held = deadline.lock().unwrap_or_else(PoisonError::into_inner);
                let Some(left) = held.map(|deadline| deadline.saturating_duration_since(Instant::now())) else {
                    return;
                };
                if left.is_zero() {
                    std::process::exit(
                        Failure::Stopped(format!("stopped, out of time, before it {goal}")).report().into(),
                    );
                }
                drop(held);
                thread::sleep(left);
            }
        };
        // Without this thread, the work still stops wherever it can.
        let _ = timeout.map(|_| thread::Builder::new().spawn(watch));
        watchdog
    }

    /// Does something that must not be cut short and does not count, such as writing. The time then begins again.
    pub fn restart_after<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut deadline = self.deadline.lock().unwrap_or_else(PoisonError::into_inner);
        let result = work();
        *deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout.saturating_add(GRACE)));
        result
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        *self.deadline.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}
