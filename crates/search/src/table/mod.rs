//! Distance tables: every state's number of moves to a goal.
//!
//! Rank a puzzle's states by implementing [`Space`], and it has a [`census`] and an exact
//! [`Table`], which is a heuristic that makes IDA* walk straight to the goal.

mod deferred;
mod distances;
mod subsets;
mod sweep;

pub use deferred::Deferred;
pub use distances::{Layers, Table};
pub use subsets::Subsets;
pub use sweep::{Census, census};

/// A puzzle's states, numbered. Every move counts as one step.
pub trait Space: Sync {
    /// A position.
    type State;

    /// The number of states. Saturate if it is too many to count.
    fn size(&self) -> u128;

    /// A state's number, below [`size`](Self::size).
    fn rank(&self, state: &Self::State) -> usize;

    /// The state with this number.
    fn unrank(&self, rank: usize) -> Self::State;

    /// Shows `visit` every goal.
    fn goals(&self, visit: impl FnMut(Self::State));

    /// Shows `visit` every state that one move takes *to* `state`.
    /// Where all moves can be taken back, these are its successors.
    fn predecessors(&self, state: &Self::State, visit: impl FnMut(Self::State));
}

/// The memory that a job may use unless it is told otherwise: 1 GiB.
pub const DEFAULT_MEMORY: usize = 1 << 30;

/// A job that does not fit in the memory allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{states} positions need {bytes} bytes of memory")]
#[non_exhaustive]
pub struct TooLarge {
    /// The size of the space.
    pub states: u128,
    /// The memory that the job needs.
    pub bytes: u128,
}

impl TooLarge {
    /// Checks that a job on so many states, which needs `bytes`, fits in `memory`.
    ///
    /// # Errors
    /// If it does not.
    pub fn check(states: u128, bytes: u128, memory: usize) -> Result<(), Self> {
        if bytes <= memory as u128 { Ok(()) } else { Err(Self { states, bytes }) }
    }
}
