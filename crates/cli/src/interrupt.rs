//! Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use idastar::Cancel;

use crate::failure::{Failure, Result};
use crate::progress;

/// Set by Ctrl-C, and when the output fails. Searches and the reader watch it.
pub static CANCEL: Cancel = Cancel::new();
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);

/// Signals that come within this time count as one: `timeout` sends its own to the process, and again to the group.
const ECHO: Duration = Duration::from_millis(100);

pub fn listen() {
    let mut first = None::<Instant>;
    // With no handler the signal still ends the program, so a failure here costs little.
    let _ = ctrlc::set_handler(move || {
        if first.is_some_and(|first| first.elapsed() < ECHO) {
            return;
        } else if CANCEL.is_cancelled() || !IS_DEFERRED.load(Relaxed) {
            progress::clear();
            std::process::exit(Failure::INTERRUPTED.into());
        }
        first = Some(Instant::now());
        CANCEL.cancel();
    });
}

/// Runs work that has something to save or to clean up, and that watches [`CANCEL`].
/// At other times, and the second time, Ctrl-C ends the program at once.
pub fn deferred<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_deferred = IS_DEFERRED.swap(true, Relaxed);
    let result = work();
    IS_DEFERRED.store(was_deferred, Relaxed);
    let value = result?;
    check().map(|()| value)
}

pub fn check() -> Result<()> {
    if CANCEL.is_cancelled() { Err(Failure::Interrupted) } else { Ok(()) }
}
