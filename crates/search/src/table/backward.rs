//! Breadth-first search backward from the goals, with a bit for each rank. Every [`Table`](super::Table) is built by it.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bitvec::prelude::*;

use super::{Build, Space};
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

/// The three bit sets of the search.
pub(super) fn search_bytes(states: u128) -> u128 {
    states.div_ceil(8) * 3
}

/// Shows `visit` each layer in turn, from the goals outward, and returns the last, unless the build is cancelled.
/// The caller has checked that the space fits in memory.
pub(super) fn search_backward<S: Space>(
    space: &S,
    build: &Build,
    mut visit: impl FnMut(&Layer),
) -> Option<BitVec<AtomicUsize>> {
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
        build.advance_to(1.0 - unseen as f64 / size as f64);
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
