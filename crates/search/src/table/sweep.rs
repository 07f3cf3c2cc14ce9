//! Breadth-first search backward from the goals, over bit sets.

use std::sync::atomic::AtomicUsize;

use bitvec::prelude::*;

use super::{Build, Space, TooLarge};

pub(super) type Layer = BitSlice<AtomicUsize>;

/// States that one thread takes at a time.
const CHUNK: usize = 1 << 14;

/// The three bit sets of a sweep.
pub(super) fn sweep_bytes(states: u128) -> u128 {
    states.div_ceil(8) * 3
}

/// Shows `visit` each layer in turn, from the goals outward, and returns the last, unless the build is cancelled.
/// The caller has checked that the space fits in memory.
pub(super) fn sweep<S: Space>(space: &S, build: &Build, mut visit: impl FnMut(&Layer)) -> Option<BitVec<AtomicUsize>> {
    let size = space.size() as usize;
    let [mut seen, mut layer, mut next] = [(); 3].map(|()| BitVec::<AtomicUsize>::repeat(false, size));
    let rank_of = |state: &S::State| {
        let rank = space.rank(state);
        assert!(rank < size, "Space::rank gave {rank}, but Space::size is only {size}");
        rank
    };
    space.goals(|goal| next.set(rank_of(&goal), true));
    while next.any() {
        build.step(|| {
            std::mem::swap(&mut layer, &mut next);
            next.fill(false);
            seen |= &layer;
            visit(&layer);
        })?;
        let expand = |chunk: usize| {
            let first = chunk * CHUNK;
            for offset in layer[first..size.min(first + CHUNK)].iter_ones() {
                let (state, rank) = (space.unrank(first + offset), first + offset);
                let found = space.rank(&state);
                assert!(found == rank, "Space::unrank({rank}) gave a state whose rank is {found}");
                space.predecessors(&state, |earlier| {
                    let rank = rank_of(&earlier);
                    if !seen[rank] && !next[rank] {
                        next.set_aliased(rank, true);
                    }
                });
            }
        };
        let expand = |chunk| build.step(|| expand(chunk));
        let chunks = 0..size.div_ceil(CHUNK);
        #[cfg(feature = "parallel")]
        rayon::iter::ParallelIterator::try_for_each(rayon::iter::IntoParallelIterator::into_par_iter(chunks), expand)?;
        #[cfg(not(feature = "parallel"))]
        chunks.into_iter().try_for_each(expand)?;
    }
    Some(layer)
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
///
/// # Panics
/// If the space gives a rank that is not below its size, or `unrank` does not reverse `rank`.
///
/// ```
/// # mod dial { include!("../../tests/support/dial.rs"); } use dial::Dial;
/// // A dial of 1000 marks, which turns by 1 or by 10 until it shows 0.
/// let census = idastar::table::census(&Dial, 1 << 20).unwrap();
/// assert_eq!((census.reachable(), &census.histogram[..3], census.hardest), (1000, &[1, 2, 3][..], vec![1]));
/// ```
pub fn census<S: Space>(space: &S, memory: usize) -> Result<Census<S::State>, TooLarge> {
    TooLarge::check(space.size(), sweep_bytes(space.size()), memory)?;
    let mut histogram = Vec::new();
    let last = sweep(space, &Build::new(), |layer| histogram.push(layer.count_ones() as u64));
    let last = last.expect("nobody can cancel this build");
    Ok(Census::new(histogram, last.iter_ones().map(|rank| space.unrank(rank))))
}
