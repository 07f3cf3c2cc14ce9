//! Breadth-first search backward from the goals, over bit sets.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bitvec::prelude::*;

use super::{Build, Space, TooLarge};
use crate::set_bits;

pub(super) type Layer = BitVec<AtomicUsize>;

/// States that one thread takes at a time.
const CHUNK: usize = 1 << 14;

/// A layer is found from the states still unseen once they are fewer than this many times the last layer.
const BOTTOM_UP_RATIO: usize = 3;
const WORD: usize = usize::BITS as usize;

#[inline(always)]
fn has(set: &BitVec<AtomicUsize>, rank: usize) -> bool {
    set.as_raw_slice()[rank / WORD].load(Relaxed) >> (rank % WORD) & 1 == 1
}

/// The ranks in a range, which begins at a whole word, that a set has or else lacks. It reads a word at a time.
#[inline]
pub(super) fn members(
    set: &BitVec<AtomicUsize>,
    ranks: Range<usize>,
    is_complement: bool,
) -> impl Iterator<Item = usize> {
    let words =
        (ranks.start / WORD..ranks.end.div_ceil(WORD)).map(|index| (index, set.as_raw_slice()[index].load(Relaxed)));
    let bits = move |(index, word): (usize, usize)| {
        set_bits(if is_complement { !word } else { word } as u64).map(move |bit| index * WORD + bit)
    };
    words.flat_map(bits).take_while(move |&rank| rank < ranks.end)
}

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
    let unrank = |rank: usize| {
        let state = space.unrank(rank);
        let found = space.rank(&state);
        assert!(found == rank, "Space::unrank({rank}) gave a state whose rank is {found}");
        state
    };
    let knows_successors = next.first_one().is_some_and(|goal| space.any_successor(&unrank(goal), |_| true).is_some());
    let mut unseen = size;
    while next.any() {
        let in_layer = build.step(|| {
            std::mem::swap(&mut layer, &mut next);
            next.fill(false);
            seen.as_raw_mut_slice()
                .iter_mut()
                .zip(layer.as_raw_mut_slice())
                .for_each(|(seen, fresh)| *seen.get_mut() |= *fresh.get_mut());
            visit(&layer);
            layer.count_ones()
        })?;
        unseen -= in_layer;
        // Direction-optimising breadth-first search (Beamer and others, 2012).
        let is_bottom_up = knows_successors && unseen < BOTTOM_UP_RATIO * in_layer;
        let expand = |chunk: usize| {
            let ranks = chunk * CHUNK..size.min((chunk + 1) * CHUNK);
            if is_bottom_up {
                let leads_to_layer = |&rank: &usize| {
                    space.any_successor(&unrank(rank), |later| has(&layer, rank_of(&later))) == Some(true)
                };
                members(&seen, ranks, true).filter(leads_to_layer).for_each(|rank| next.set_aliased(rank, true));
                return;
            }
            for rank in members(&layer, ranks, false) {
                space.predecessors(&unrank(rank), |earlier| {
                    let rank = rank_of(&earlier);
                    if !has(&seen, rank) && !has(&next, rank) {
                        next.set_aliased(rank, true);
                    }
                });
            }
        };
        let expand = |chunk| build.step(|| expand(chunk));
        let chunks = 0..size.div_ceil(CHUNK);
        #[cfg(feature = "parallel")]
        if chunks.len() > 1 {
            use rayon::prelude::*;
            chunks.into_par_iter().try_for_each(expand)?;
            continue;
        }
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
