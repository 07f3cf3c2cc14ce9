//! Breadth-first search from the goal, 64 positions at a time.
//!
//! A jump takes a knight off one side and puts it on the other. Deleting a bit from all the masks
//! that agree in it keeps their order, so a side's placements with a given knight on a given square
//! map, in order, onto its placements without that square. For rows that pairs up words. For
//! columns it gathers or scatters the bits of a word.

use bitvec::prelude::*;
use idastar::set_bits;
use idastar::table::Build;
use rayon::prelude::*;

use super::layout::{Block, COLUMNS, Layout, ROWS};
use super::pack::{Job, Packer, dispatch};
use crate::Knights;
use crate::bitboard::Square;

/// Among a side's placements, those with a white knight on a square, and those with a black: a bit for each.
type Selection = [Vec<u64>; 2];

pub(super) struct Frontier<'a> {
    puzzle: &'a Knights,
    layout: &'a Layout,
    /// By side, black knights on it, and square.
    selections: [Vec<Vec<Selection>>; 2],
    pub seen: [Vec<u64>; 2],
    /// The empty square changes sides with every move, so each side holds its latest layer.
    layers: [Layer; 2],
    side: usize,
    pub histogram: Vec<u64>,
}

struct Layer {
    words: Vec<u64>,
    blocks: Vec<Summary>,
}

/// Lets a sparse layer skip most of the work.
struct Summary {
    positions: u64,
    rows_in_use: BitVec,
}

impl<'a> Frontier<'a> {
    /// A search whose latest layer is the goal.
    pub fn new(puzzle: &'a Knights, layout: &'a Layout) -> Self {
        let selections = [ROWS, COLUMNS].map(|side| {
            let select = |black| {
                let is_needed = layout.blocks[1 - side].iter().any(|block| block.blacks[side] == black);
                let placements = layout.placements(side, 1 - side, black).filter(|_| is_needed);
                let masks: Vec<u64> = placements.iter().flat_map(|placements| placements.iter()).collect();
                (0..layout.sides[side].len()).map(|bit| [0, 1].map(|colour| select(&masks, bit, colour))).collect()
            };
            (0..=puzzle.goal.black.len()).map(select).collect()
        });
        let sets = || [ROWS, COLUMNS].map(|side| vec![0; layout.words(side)]);
        let summary = |block: &Block| Summary { positions: 0, rows_in_use: BitVec::repeat(false, block.rows) };
        let mut layers = [ROWS, COLUMNS].map(|side| Layer {
            words: vec![0; layout.words(side)],
            blocks: layout.blocks[side].iter().map(summary).collect(),
        });

        let (side, word, bit) = layout.locate(&puzzle.goal).expect("the goal has the goal's knights");
        let mut seen = sets();
        (seen[side][word], layers[side].words[word]) = (1 << bit, 1 << bit);
        let home = layout.blocks[side].partition_point(|block| block.words.end <= word);
        layers[side].blocks[home].positions = 1;
        layers[side].blocks[home].rows_in_use.fill(true);
        Self { puzzle, layout, selections, seen, layers, side, histogram: vec![1] }
    }

    /// The latest layer, and the side that its empty squares are on.
    pub fn layer(&self) -> (usize, &[u64]) {
        (self.side, &self.layers[self.side].words)
    }

    /// Finds the next layer, and says whether there is one. `None` if the build is cancelled.
    pub fn advance(&mut self, build: &Build) -> Option<bool> {
        let side = 1 - self.side;
        let [rows, columns] = &mut self.layers;
        let (next, last) = if side == ROWS { (rows, &*columns) } else { (columns, &*rows) };
        let (mut words, mut seen) = (&mut next.words[..], &mut self.seen[side][..]);
        let source = Source { puzzle: self.puzzle, layout: self.layout, selections: &self.selections, last };
        let updates = self.layout.blocks[side].iter().zip(&mut next.blocks).map_while(|(block, summary)| {
            let (words, seen) = (words.split_off_mut(..block.words.len())?, seen.split_off_mut(..block.words.len())?);
            Some(BlockUpdate { source, side, block, summary, words, seen })
        });
        updates
            .collect::<Vec<_>>()
            .into_par_iter()
            .with_max_len(4)
            .try_for_each(|update| build.step(|| dispatch(update)))?;

        let positions = next.blocks.iter().map(|summary| summary.positions).sum();
        if positions == 0 {
            return Some(false);
        }
        self.histogram.push(positions);
        self.side = side;
        Some(true)
    }
}

fn select(masks: &[u64], bit: u32, colour: u64) -> Vec<u64> {
    let word = |masks: &[u64]| masks.iter().rev().fold(0, |word, mask| word << 1 | (mask >> bit & 1 ^ colour ^ 1));
    masks.chunks(64).map(word).collect()
}

#[derive(Clone, Copy)]
struct Source<'a> {
    puzzle: &'a Knights,
    layout: &'a Layout,
    selections: &'a [Vec<Vec<Selection>>; 2],
    last: &'a Layer,
}

/// Computes one block of the next layer.
struct BlockUpdate<'a> {
    source: Source<'a>,
    side: usize,
    block: &'a Block,
    summary: &'a mut Summary,
    words: &'a mut [u64],
    seen: &'a mut [u64],
}

impl Job for BlockUpdate<'_> {
    #[inline(always)]
    fn run(mut self, packer: impl Packer) {
        if std::mem::take(&mut self.summary.positions) > 0 {
            self.words.fill(0);
        }
        let mut pairs = Vec::with_capacity(self.block.rows);
        let mut is_touched = false;
        for from in self.source.puzzle.jumps.from(self.block.empty) {
            for colour in 0..2 {
                is_touched |= self.add_arrivals(packer, from, colour, &mut pairs).is_some();
            }
        }
        if is_touched {
            self.keep_unseen();
        }
    }
}

impl BlockUpdate<'_> {
    /// Adds the positions in which a knight of `colour` has just jumped from this block's empty
    /// square to `landing`. `None` if there are none.
    #[inline(always)]
    fn add_arrivals(
        &mut self,
        packer: impl Packer,
        landing: Square,
        colour: u32,
        pairs: &mut Vec<(u32, u32)>,
    ) -> Option<()> {
        let Source { layout, selections, last, .. } = self.source;
        let (block, side) = (self.block, self.side);
        let blacks_on_rows =
            if side == ROWS { block.blacks[ROWS] + colour } else { block.blacks[ROWS].checked_sub(colour)? };
        let index = layout.block_index(landing, blacks_on_rows)?;
        let (earlier, summary) = (&layout.blocks[1 - side][index], &last.blocks[index]);
        if summary.positions == 0 {
            return None;
        }
        // The placements of `holder` that have the knight on `square`.
        let with_knight_on = |square: Square, holder: &Block| {
            let side = layout.side_of(square);
            &selections[side][holder.blacks[side] as usize][layout.bit_of(square)][colour as usize][..]
        };
        let (before, after) = (with_knight_on(block.empty, earlier), with_knight_on(landing, block));
        let (rows, columns) = if side == ROWS { (before, after) } else { (after, before) };
        pair_rows(rows, side, summary.rows_in_use.as_raw_slice(), pairs);
        self.move_columns(packer, earlier, columns, pairs);
        Some(())
    }

    /// Copies the paired rows from the earlier block. The block that has the knight on the column side has more
    /// columns; `selected` says which of them correspond, in order, to all those of the other.
    #[inline(always)]
    fn move_columns(&mut self, packer: impl Packer, earlier: &Block, selected: &[u64], pairs: &[(u32, u32)]) {
        let (earlier_words, rows) = (&self.source.last.words[earlier.words.clone()], self.block.rows);
        let mut columns_done = 0;
        for (wide, &mask) in selected.iter().enumerate().filter(|(_, mask)| **mask != 0) {
            let (narrow, shift) = (columns_done / 64, columns_done % 64);
            columns_done += mask.count_ones() as usize;
            // One word's selected columns may straddle two words of the narrower block.
            let in_first = packer.scatter(mask)(u64::MAX >> shift);
            for (narrow, shift, mask) in [(narrow, shift, in_first), (narrow + 1, 0, mask ^ in_first)] {
                if mask == 0 {
                    continue;
                }
                let (from, to) = if self.side == ROWS { (narrow, wide) } else { (wide, narrow) };
                let (from, to) =
                    (&earlier_words[from * earlier.rows..][..earlier.rows], &mut self.words[to * rows..][..rows]);
                if self.side == ROWS {
                    let scatter = packer.scatter(mask);
                    pairs.iter().for_each(|&(i, j)| to[j as usize] |= scatter(from[i as usize] >> shift));
                } else {
                    let gather = packer.gather(mask);
                    pairs.iter().for_each(|&(i, j)| to[j as usize] |= gather(from[i as usize]) << shift);
                }
            }
        }
    }

    #[inline(always)]
    fn keep_unseen(&mut self) {
        let mut by_row = vec![0; self.block.rows];
        let mut positions = 0;
        for (words, seen) in self.words.chunks_mut(by_row.len()).zip(self.seen.chunks_mut(by_row.len())) {
            for ((word, seen), row) in words.iter_mut().zip(seen).zip(&mut by_row) {
                *word &= !*seen;
                *seen |= *word;
                *row |= *word;
                positions += u64::from(word.count_ones());
            }
        }
        self.summary.positions = positions;
        for (flags, rows) in
            self.summary.rows_in_use.as_raw_mut_slice().iter_mut().zip(by_row.chunks(usize::BITS as usize))
        {
            *flags = rows.iter().rev().fold(0, |flags, &row| flags << 1 | usize::from(row != 0));
        }
    }
}

/// Lists the rows in use of the earlier block, each with the row of the new block that it feeds.
#[inline(always)]
fn pair_rows(selection: &[u64], side: usize, in_use: &[usize], pairs: &mut Vec<(u32, u32)>) {
    pairs.clear();
    let mut narrow = 0;
    for (index, &word) in (0..).zip(selection) {
        for bit in set_bits(word) {
            let wide = index * 64 + bit as u32;
            let (from, to) = if side == ROWS { (wide, narrow) } else { (narrow, wide) };
            if in_use[(from / usize::BITS) as usize] >> (from % usize::BITS) & 1 == 1 {
                pairs.push((from, to));
            }
            narrow += 1;
        }
    }
}
