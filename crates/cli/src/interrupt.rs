//! Ctrl-C and SIGTERM. Process 1, as in a container, gets only the signals that it handles.

use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use idastar::Cancel;

use crate::failure::{Failure, Result};
use crate::progress;

/// Set by Ctrl-C, and when the output fails. Searches and the reader watch it.
pub static CANCEL: Cancel = Cancel::new();
/// The number of the last signal. Ctrl-C has 2.
static SIGNAL: AtomicI32 = AtomicI32::new(2);
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);

/// Signals that come within this time count as one: `timeout` sends its own to the process, and again to the group.
const ECHO: Duration = Duration::from_millis(100);

/// Only the first call does anything.
pub fn listen() {
    static IS_LISTENING: AtomicBool = AtomicBool::new(false);
    if IS_LISTENING.swap(true, Relaxed) {
        return;
    }
    let mut first = None::<Instant>;
    on_each_signal(move || {
        if first.is_some_and(|first| first.elapsed() < ECHO) {
            return;
        } else if CANCEL.is_cancelled() || !IS_DEFERRED.load(Relaxed) {
            end_by_signal();
        }
        first = Some(Instant::now());
        CANCEL.cancel();
    });
}

#[cfg(unix)]
fn on_each_signal(mut handle: impl FnMut() + Send + 'static) {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

    // Without the handlers a signal still ends the program, so a failure here costs little.
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ]) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        // A write past `ulimit -f` then just fails, as on a full disk.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            SIGNAL.store(signal, Relaxed);
            handle();
        }
    });
}

#[cfg(not(unix))]
fn on_each_signal(handle: impl FnMut() + Send + 'static) {
    let _ = ctrlc::set_handler(handle);
}

/// Ends the program by the signal that came, so that a shell stops its loop too. Where that cannot be done, the exit code is the one
/// that shells report for it.
pub fn end_by_signal() -> ! {
    let signal = SIGNAL.load(Relaxed);
    progress::clear();
    #[cfg(unix)]
    if std::process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(128 + signal)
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
