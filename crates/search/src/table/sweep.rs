//! Breadth-first search backward from the goals, over bit sets.

use std::sync::atomic::AtomicUsize;

use bitvec::prelude::*;

use super::{Space, TooLarge};

pub(super) type Layer = BitSlice<AtomicUsize>;

/// States that one thread takes at a time.
const CHUNK: usize = 1 << 14;

/// The three bit sets of a sweep.
pub(super) fn sweep_bytes(states: u128) -> u128 {
    states.div_ceil(8) * 3
}

/// Shows `visit` each layer in turn, from the goals outward, and returns the last.
/// The caller has checked that the space fits in memory.
pub(super) fn sweep<S: Space>(space: &S, mut visit: impl FnMut(&Layer)) -> BitVec<AtomicUsize> {
    let size = space.size() as usize;
    let [mut seen, mut layer, mut next] = [(); 3].map(|()| BitVec::<AtomicUsize>::repeat(false, size));
    space.goals(|goal| next.set(space.rank(&goal), true));
    while next.any() {
        std::mem::swap(&mut layer, &mut next);
        next.fill(false);
        seen |= &layer;
        visit(&layer);
        let expand = |chunk: usize| {
            let first = chunk * CHUNK;
            for offset in layer[first..size.min(first + CHUNK)].iter_ones() {
                space.predecessors(&space.unrank(first + offset), |earlier| {
                    let rank = space.rank(&earlier);
                    if !seen[rank] && !next[rank] {
                        next.set_aliased(rank, true);
                    }
                });
            }
        };
        let chunks = 0..size.div_ceil(CHUNK);
        #[cfg(feature = "parallel")]
        rayon::iter::ParallelIterator::for_each(rayon::iter::IntoParallelIterator::into_par_iter(chunks), expand);
        #[cfg(not(feature = "parallel"))]
        chunks.for_each(expand);
    }
    layer
}

/// How many states lie at each distance from a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census<S> {
    /// The number of states at each distance, from 0.
    pub histogram: Vec<u64>,
    /// Up to [`Census::SAMPLES`] of the farthest states.
    pub hardest: Vec<S>,
}

impl<S> Census<S> {
    /// How many of the hardest states a census keeps.
    pub const SAMPLES: usize = 10;

    /// A census from a sweep of one's own.
    pub fn new(histogram: Vec<u64>, hardest: impl IntoIterator<Item = S>) -> Self {
        Self { histogram, hardest: hardest.into_iter().take(Self::SAMPLES).collect() }
    }

    /// The number of states that can reach a goal.
    pub fn reachable(&self) -> u64 {
        self.histogram.iter().sum()
    }
}

/// Counts the states at each distance, in three bits a state.
///
/// # Errors
/// At once, if that exceeds `memory` bytes.
pub fn census<S: Space>(space: &S, memory: usize) -> Result<Census<S::State>, TooLarge> {
    TooLarge::check(space.size(), sweep_bytes(space.size()), memory)?;
    let mut histogram = Vec::new();
    let last = sweep(space, |layer| histogram.push(layer.count_ones() as u64));
    Ok(Census::new(histogram, last.iter_ones().map(|rank| space.unrank(rank))))
}
