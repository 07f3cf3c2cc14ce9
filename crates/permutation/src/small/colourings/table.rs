//! The distances, in two bits each.
//!
//! An entry is 0 until it is reached, and then 1 more than its distance modulo 3. A move changes a distance by at most 1, so
//! that tells the distance of a neighbour. The search goes row by row: a move takes a whole row to one other, so all that
//! a row needs stays in the processor's cache, and no two threads write the same word.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use idastar::set_bits;
use idastar::table::Build;
use rayon::prelude::*;

use super::coordinates::Coordinates;
use crate::moves::Move;

pub(super) const PER_WORD: usize = 32;
const LOW_BITS: u64 = u64::MAX / 3;
const ENTRIES_PER_STEP: usize = 1 << 18;
/// Once the entries not reached are fewer than this many times the last layer, they look for a neighbour in it.
const BOTTOM_UP_RATIO: usize = 3;

/// The low bit of each entry of a word that has this value.
#[inline(always)]
fn having(word: u64, value: u64) -> u64 {
    let differs = word ^ (value * LOW_BITS);
    !(differs | differs >> 1) & LOW_BITS
}

struct Search<'a> {
    coordinates: &'a Coordinates,
    table: Vec<AtomicU64>,
    words_per_row: usize,
    /// By move, its table for all columns.
    moved: Vec<Vec<u32>>,
    undoing: Vec<usize>,
    /// By symmetry, its inverse.
    inverses: Vec<usize>,
}

/// `None` if the build is cancelled. Each move has one that is `undoing` it.
pub(super) fn build(
    coordinates: &Coordinates,
    undoing: &[Option<Move>],
    kept: usize,
    build: &Build,
) -> Option<Vec<u64>> {
    let Coordinates { rows, columns, moves, .. } = *coordinates;
    let words_per_row = columns.div_ceil(PER_WORD);
    let search = Search {
        coordinates,
        table: build.step(|| (0..rows * words_per_row).map(|_| AtomicU64::new(0)).collect())?,
        words_per_row,
        moved: (0..moves)
            .map(|mv| coordinates.column_moves.iter().skip(mv).step_by(moves).copied().collect())
            .collect(),
        undoing: undoing.iter().flatten().map(|mv| mv.index()).collect(),
        inverses: coordinates.products[..kept]
            .iter()
            .map(|products| products.iter().take_while(|&&product| product != 0).count())
            .collect(),
    };
    search.table[0].store(1, Relaxed);
    // For each row, how many of its entries the last layer has.
    let (mut layer, mut unseen, rows_per_step) = (vec![0; rows], rows * columns, ENTRIES_PER_STEP.div_ceil(columns));
    layer[0] = 1;
    for distance in 0u64.. {
        let in_layer: usize = layer.iter().sum();
        unseen -= in_layer;
        build.advance_to(1.0 - unseen as f64 / (rows * columns) as f64);
        if in_layer == 0 || unseen == 0 {
            break;
        }
        let (mut next, values) = (vec![0; rows], [distance % 3 + 1, (distance + 1) % 3 + 1]);
        next.par_chunks_mut(rows_per_step).enumerate().try_for_each(|(step, counts)| {
            let mut scratch = (Vec::new(), Vec::new());
            let rows = (step * rows_per_step..).zip(counts);
            build.step(|| {
                rows.for_each(|(row, count)| {
                    *count = search.advance(row, &layer, values, unseen < BOTTOM_UP_RATIO * in_layer, &mut scratch)
                })
            })
        })?;
        layer = next;
    }
    // This reuses the memory.
    Some(search.table.into_iter().map(AtomicU64::into_inner).collect())
}

impl Search<'_> {
    fn row(&self, row: usize) -> &[AtomicU64] {
        &self.table[row * self.words_per_row..][..self.words_per_row]
    }

    fn turned(&self, symmetry: usize) -> &[u32] {
        &self.coordinates.column_turns[symmetry * self.coordinates.columns..][..self.coordinates.columns]
    }

    /// Gives the `new` value to the row's entries that are next to one with the `last`, and says how many they are.
    fn advance(
        &self,
        row: usize,
        layer: &[usize],
        [last, new]: [u64; 2],
        is_bottom_up: bool,
        (beside, unseen): &mut (Vec<u8>, Vec<u32>),
    ) -> usize {
        let Coordinates { moves, columns, .. } = *self.coordinates;
        let neighbours = self.coordinates.row_moves[row * moves..][..moves]
            .iter()
            .map(|&entry| ((entry >> 8) as usize, usize::from(entry as u8)));
        let mut neighbours = neighbours.enumerate().filter(|(_, (other, _))| layer[*other] > 0).peekable();
        if neighbours.peek().is_none() {
            return 0;
        }
        let with_value = |row: usize, value: u64| {
            let words = self.row(row).iter().enumerate();
            words.flat_map(move |(index, word)| {
                set_bits(having(word.load(Relaxed), value)).map(move |bit| index * PER_WORD + bit / 2)
            })
        };
        // For each column, 1 if it is next to the last layer.
        beside.clear();
        beside.resize(self.words_per_row * PER_WORD, u8::from(is_bottom_up));
        if is_bottom_up {
            unseen.clear();
            with_value(row, 0).for_each(|column| unseen.push(column as u32));
            unseen.truncate(unseen.partition_point(|&column| (column as usize) < columns));
            for (mv, (other, symmetry)) in neighbours {
                let (moved, turned, entries, mut left) =
                    (&self.moved[mv][..], self.turned(symmetry), self.row(other), 0);
                for index in 0..unseen.len() {
                    let column = turned[moved[unseen[index] as usize] as usize] as usize;
                    unseen[left] = unseen[index];
                    left +=
                        usize::from(entries[column / PER_WORD].load(Relaxed) >> (2 * (column % PER_WORD)) & 3 != last);
                }
                unseen.truncate(left);
            }
            unseen.iter().for_each(|&column| beside[column as usize] = 0);
            beside[columns..].fill(0);
        } else {
            for (mv, (other, symmetry)) in neighbours {
                let (back, turned_back) = (&self.moved[self.undoing[mv]][..], self.turned(self.inverses[symmetry]));
                with_value(other, last).for_each(|column| beside[back[turned_back[column] as usize] as usize] = 1);
            }
        }
        let mut count = 0;
        for (word, beside) in self.row(row).iter().zip(beside.as_chunks::<PER_WORD>().0) {
            // Each multiplication packs the low bits of four bytes into four entries.
            let pack = |entries: u64, four: &[u8; 4]| {
                entries << 8 | u64::from(u32::from_le_bytes(*four).wrapping_mul(0x0104_1040) >> 24)
            };
            let fresh = beside.as_chunks::<4>().0.iter().rev().fold(0, pack) & having(word.load(Relaxed), 0);
            word.store(word.load(Relaxed) | (fresh * new), Relaxed);
            count += fresh.count_ones() as usize;
        }
        count
    }
}
