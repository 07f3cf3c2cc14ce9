//! A pattern database: the moves that a few tiles must make, when all others move for free.
//!
//! The index is the shape times the tiles' permutation. Legal moves depend only on the shape, so breadth-first search
//! advances all its permutations as one bit set. A sideways move keeps the permutation, and is a few word operations.
//! A move up or down takes a tile past others in reading order, and renumbers the bits.
//!
//! Each binary digit of the distances has a table of its own. A move changes a distance by exactly
//! 1, so the digit worth 2 tells which way. The search reads only that table, which fits the cache.

use std::array;
use std::sync::Arc;

use idastar::set_bits;
use idastar::table::Build;
use rayon::prelude::*;

use crate::ranking::{MOST_PERMUTATIONS, Ranking};

/// No six tiles on these boards are 128 moves from home.
const DIGITS: usize = 7;
const SWEEP_SETS: usize = 3;
const SHAPES_PER_STEP: usize = 256;

/// The words of a set of permutations: of up to five tiles, and of six.
const FEW_WORDS: usize = 2;
const MOST_WORDS: usize = MOST_PERMUTATIONS.div_ceil(64);

pub(crate) struct Database {
    pub ranking: Arc<Ranking>,
    words_per_shape: usize,
    /// By digit, a bit for each shape and permutation.
    digits: [Vec<u64>; DIGITS],
}

fn words_per_shape(tiles: usize) -> usize {
    if tiles <= 5 { FEW_WORDS } else { MOST_WORDS }
}

#[inline(always)]
fn add<const WORDS: usize>(permutations: &mut [u64; WORDS], more: &[u64; WORDS]) {
    *permutations = array::from_fn(|word| permutations[word] | more[word]);
}

impl Database {
    /// The memory for each shape: in a database of so many tiles, and in the search that builds it.
    pub fn bytes_per_shape(tiles: usize) -> (u64, u64) {
        let set = 8 * words_per_shape(tiles) as u64;
        (DIGITS as u64 * set, SWEEP_SETS as u64 * set + 2)
    }

    /// Searches outward from the tiles on their `homes`. `None` if the build is cancelled.
    pub fn build(ranking: Arc<Ranking>, homes: &[u8], blank: u8, build: &Build) -> Option<Self> {
        let words_per_shape = words_per_shape(homes.len());
        let sweep = if words_per_shape == FEW_WORDS { sweep::<FEW_WORDS> } else { sweep::<MOST_WORDS> };
        Some(Self { digits: sweep(&ranking, homes, blank, build)?, ranking, words_per_shape })
    }

    #[inline(always)]
    fn digit(&self, digit: usize, shape: usize, order: usize) -> u8 {
        (self.digits[digit][shape * self.words_per_shape + order / 64] >> (order % 64)) as u8 & 1
    }

    pub fn moves(&self, shape: usize, order: usize) -> u8 {
        (0..DIGITS).map(|digit| self.digit(digit, shape, order) << digit).sum()
    }

    /// [`moves`](Self::moves), given that of a pattern one move away.
    #[inline(always)]
    pub fn moves_beside(&self, before: u8, shape: usize, order: usize) -> u8 {
        let more = before + 1;
        more - ((more ^ self.digit(1, shape, order) << 1) & 2)
    }
}

/// Breadth-first search, which returns the digits of the distances.
fn sweep<const WORDS: usize>(ranking: &Ranking, homes: &[u8], blank: u8, build: &Build) -> Option<[Vec<u64>; DIGITS]> {
    let ((set, order), shapes) = (Ranking::pattern(homes), ranking.shapes.len());
    let mut digits = array::from_fn(|_| vec![[0; WORDS]; shapes]);
    let [mut seen, mut layer, mut next] = [(); SWEEP_SETS].map(|()| vec![[0; WORDS]; shapes]);
    // Whether a shape has any pattern in the layer.
    let (mut is_active, mut next_active) = (vec![false; shapes], vec![false; shapes]);
    let home = ranking.shape(set, blank.into());
    layer[home][order / 64] = 1 << (order % 64);
    (seen[home], is_active[home]) = (layer[home], true);

    for distance in 1..1 << DIGITS {
        let advance =
            |seen: &mut [[u64; WORDS]], next: &mut [[u64; WORDS]], active: &mut [bool], shapes: &[(u32, u32)]| {
                for (((seen, next), active), &shape) in seen.iter_mut().zip(next).zip(active).zip(shapes) {
                    let arrivals = arrivals(ranking, shape, &layer, &is_active);
                    *next = array::from_fn(|word| arrivals[word] & !seen[word]);
                    *active = *next != [0; WORDS];
                    add(seen, next);
                }
            };
        let steps = (
            seen.par_chunks_mut(SHAPES_PER_STEP),
            next.par_chunks_mut(SHAPES_PER_STEP),
            next_active.par_chunks_mut(SHAPES_PER_STEP),
            ranking.shapes.par_chunks(SHAPES_PER_STEP),
        );
        steps
            .into_par_iter()
            .try_for_each(|(seen, next, active, shapes)| build.step(|| advance(seen, next, active, shapes)))?;
        if !next_active.contains(&true) {
            break;
        }
        for (_, table) in digits.iter_mut().enumerate().filter(|(digit, _)| distance >> digit & 1 == 1) {
            let rows = table.iter_mut().zip(&next).zip(&next_active);
            build.step(|| {
                rows.filter(|(_, is_active)| **is_active).for_each(|((digits, fresh), _)| add(digits, fresh))
            })?;
        }
        (layer, next, is_active, next_active) = (next, layer, next_active, is_active);
    }
    Some(digits.map(Vec::into_flattened))
}

/// The permutations of a shape that are one move from `layer`.
fn arrivals<const WORDS: usize>(
    ranking: &Ranking,
    shape: (u32, u32),
    layer: &[[u64; WORDS]],
    is_active: &[bool],
) -> [u64; WORDS] {
    let mut arrivals = [0; WORDS];
    ranking.arrivals(shape).filter(|&(earlier, _)| is_active[earlier]).for_each(|(earlier, slide)| {
        if slide.keeps_order() {
            return add(&mut arrivals, &layer[earlier]);
        }
        let reordering = ranking.reordering(slide);
        for (index, word) in layer[earlier].into_iter().enumerate() {
            for order in set_bits(word).map(|bit| usize::from(reordering[index * 64 + bit])) {
                arrivals[order / 64] |= 1 << (order % 64);
            }
        }
    });
    arrivals
}
