//! One bit for each position with one empty square, laid out so that a jump moves whole words.
//!
//! Every jump joins a light square and a dark one. Call the smaller class the row side and the
//! other the column side. Fix the empty square and the number of black knights on the row side:
//! the positions left form a matrix, a *block*, with a row for each placement of those knights and
//! a column for each placement of the rest. Placements count in the order of their masks.

use std::array;
use std::ops::Range;

use idastar::table::Subsets;

use crate::bitboard::{Bitboard, Square, insert_zero, remove_bit};
use crate::{Board, Knights};

pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;

/// The positions with one empty square and one split of the black knights.
pub(super) struct Block {
    pub empty: Square,
    /// Black knights on each side.
    pub blacks: [u32; 2],
    pub rows: usize,
    /// Its words in the bit set of the empty square's side. Each run of `rows` words holds 64
    /// columns.
    pub words: Range<usize>,
}

pub(super) struct Layout {
    pub sides: [Bitboard; 2],
    /// For the empty square on each side.
    pub blocks: [Vec<Block>; 2],
    /// By empty square, then by black knights on the row side.
    block_indices: Vec<Option<u16>>,
    /// By side, whether the empty square is on it, and its black knights.
    placements: [[Vec<Option<Subsets>>; 2]; 2],
    /// For each byte of a bitboard, its squares regrouped: the row side's, then the column side's.
    regrouped: Vec<[u64; 256]>,
    splits: usize,
}

fn sides(puzzle: &Knights) -> [Bitboard; 2] {
    let mut sides = [puzzle.graph.light, puzzle.all - puzzle.graph.light];
    sides.sort_by_key(|side| side.len());
    sides
}

/// The black knights on each side, the rows and the words of each block with the empty square on
/// `side`.
fn shapes(puzzle: &Knights, side: usize) -> impl Iterator<Item = ([u32; 2], u64, u128)> {
    let (sides, black) = (sides(puzzle), puzzle.goal.black.len());
    (0..=black).filter_map(move |on_rows| {
        let blacks = [on_rows, black - on_rows];
        let count = |s: usize| Some(Subsets::count(sides[s].len().checked_sub((s == side).into())?, blacks[s]));
        let (rows, columns) = (count(ROWS)?, count(COLUMNS)?);
        (rows > 0 && columns > 0).then_some((blacks, rows, u128::from(rows) * u128::from(columns.div_ceil(64))))
    })
}

impl Layout {
    /// The size of a set of positions.
    pub fn bytes_per_set(puzzle: &Knights) -> u128 {
        let words = |side| {
            shapes(puzzle, side).map(|(_, _, words)| words).sum::<u128>() * u128::from(sides(puzzle)[side].len())
        };
        8 * (words(ROWS) + words(COLUMNS))
    }

    /// The caller has checked that a set fits in memory.
    pub fn new(puzzle: &Knights) -> Self {
        let (sides, splits) = (sides(puzzle), puzzle.goal.black.len() as usize + 1);
        let mut block_indices = vec![None; 64 * splits];
        let blocks = [ROWS, COLUMNS].map(|side| {
            let mut blocks: Vec<Block> = Vec::new();
            for empty in sides[side] {
                for (blacks, rows, words) in shapes(puzzle, side) {
                    let start = blocks.last().map_or(0, |last| last.words.end);
                    block_indices[empty.index() * splits + blacks[ROWS] as usize] = Some(blocks.len() as u16);
                    blocks.push(Block { empty, blacks, rows: rows as usize, words: start..start + words as usize });
                }
            }
            blocks
        });
        let placements = sides.map(|side| {
            [0, 1].map(|empties| {
                let squares = side.len().saturating_sub(empties);
                (0..splits as u32).map(|black| (black <= squares).then(|| Subsets::new(squares, black))).collect()
            })
        });
        let mut bits = [0; 64];
        for (bit, square) in sides.into_iter().flatten().enumerate() {
            bits[square.index()] = 1 << bit;
        }
        let regroup =
            |byte: u32, value: usize| Bitboard((value as u64) << (8 * byte)).map(|square| bits[square.index()]).sum();
        let regrouped =
            (0..puzzle.all.len().div_ceil(8)).map(|byte| array::from_fn(|value| regroup(byte, value))).collect();
        Self { sides, blocks, block_indices, placements, regrouped, splits }
    }

    /// The words of a bit set for the empty square on `side`.
    pub fn words(&self, side: usize) -> usize {
        self.blocks[side].last().map_or(0, |last| last.words.end)
    }

    #[inline]
    pub fn side_of(&self, square: Square) -> usize {
        usize::from(self.sides[COLUMNS].has(square))
    }

    /// A square's bit in the masks of its side.
    #[inline]
    pub fn bit_of(&self, square: Square) -> usize {
        (self.sides[self.side_of(square)].0 & (Bitboard::of(square).0 - 1)).count_ones() as usize
    }

    #[inline]
    pub fn block_index(&self, empty: Square, blacks_on_rows: u32) -> Option<usize> {
        let split = Some(blacks_on_rows as usize).filter(|&split| split < self.splits)?;
        self.block_indices[empty.index() * self.splits + split].map(usize::from)
    }

    /// The placements of `black` knights on `side`, when the empty square is on `empty_side`.
    #[inline]
    pub fn placements(&self, side: usize, empty_side: usize, black: u32) -> Option<&Subsets> {
        self.placements[side][usize::from(side == empty_side)].get(black as usize)?.as_ref()
    }

    /// The side, word and bit of a board. `None` if it has the wrong number of black knights.
    #[inline(always)]
    pub fn locate(&self, board: &Board) -> Option<(usize, usize, usize)> {
        let empty = board.empty.first();
        let (side, row_bits) = (self.side_of(empty), self.sides[ROWS].len());
        let black: u64 =
            self.regrouped.iter().zip(board.black.0.to_le_bytes()).map(|(table, byte)| table[usize::from(byte)]).sum();
        let mut masks = [black & ((1 << row_bits) - 1), black >> row_bits];
        masks[side] = remove_bit(masks[side], self.bit_of(empty));
        let blacks = masks.map(u64::count_ones);
        let block =
            Some(&self.blocks[side][self.block_index(empty, blacks[ROWS])?]).filter(|block| block.blacks == blacks)?;
        let rank = |s: usize| Some(self.placements(s, side, blacks[s])?.rank(masks[s]));
        let (row, column) = (rank(ROWS)?, rank(COLUMNS)?);
        Some((side, block.words.start + column / 64 * block.rows + row, column % 64))
    }

    fn board(&self, side: usize, word: usize, bit: usize) -> Option<Board> {
        let block = &self.blocks[side][self.blocks[side].partition_point(|block| block.words.end <= word)];
        let offset = word - block.words.start;
        let mut black = Bitboard::NONE;
        for (s, rank) in [(ROWS, offset % block.rows), (COLUMNS, offset / block.rows * 64 + bit)] {
            let mask = self.placements(s, side, block.blacks[s])?.unrank(rank);
            let mask = if s == side { insert_zero(mask, self.bit_of(block.empty)) } else { mask };
            black = black
                | (0..).zip(self.sides[s]).filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, square)| square).collect();
        }
        Some(Board { black, empty: Bitboard::of(block.empty) })
    }

    /// The members of a set that have the given ordinals, which must not decrease.
    pub fn pick(&self, side: usize, set: impl Iterator<Item = u64>, ordinals: impl Iterator<Item = u64>) -> Vec<Board> {
        let (mut ordinals, mut passed, mut boards) = (ordinals.peekable(), 0, Vec::new());
        for (index, word) in set.enumerate() {
            let members = u64::from(word.count_ones());
            while let Some(ordinal) = ordinals.next_if(|&ordinal| ordinal < passed + members) {
                let bit = Bitboard(word).nth((ordinal - passed) as usize);
                boards.extend(bit.and_then(|bit| self.board(side, index, bit.index())));
            }
            passed += members;
        }
        boards
    }
}
