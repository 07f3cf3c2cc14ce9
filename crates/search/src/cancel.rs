//! Stopping a search from outside.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A flag that stops searches from another thread.
///
/// ```
/// use idastar::{Blind, Cancel, Outcome, Puzzle, Search, Solver, Stop};
/// # mod dial { include!("../tests/support/dial.rs"); } use dial::Dial;
///
/// let cancel = Cancel::new();
/// let outcome = std::thread::scope(|scope| {
///     scope.spawn(|| cancel.cancel());
///     Dial.guided_by(Blind).cost(&1, &Search::new().plain().cancel(&cancel))
/// });
/// assert!(matches!(outcome, Outcome::Stopped { reason: Stop::Cancelled, .. }));
/// ```
#[derive(Debug, Default)]
pub struct Cancel(AtomicBool);

impl Cancel {
    /// A token that is not set.
    pub const fn new() -> Self {
        Self(AtomicBool::new(false))
    }

    /// Stops every search that holds this token, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the token is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}
