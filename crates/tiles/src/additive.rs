//! Additive pattern databases as a heuristic.
//!
//! Each database counts only the moves of its own tiles, so those of one partition add up. The greater sum is the estimate.
//! A look-up takes two reads that may miss the cache, so it goes in three steps, each made for a whole batch in turn.

use arrayvec::ArrayVec;
use idastar::{Cost, Heuristic};

use crate::board::slot;
use crate::database::{Bit, Database};
use crate::duplicates::Pruned;
use crate::orders::{self, MOST_TILES};
use crate::patterns::{Group, Patterns, Sum};
use crate::prefetch::prefetch;
use crate::ranking::Set;
use crate::{Board, Move, Tiles};

/// The most moves whose look-ups are under way together.
const BATCH: usize = 128;

/// Its memo has room for `GROUPS` groups.
pub(crate) struct Additive<'a, const GROUPS: usize>(pub &'a Patterns);

/// The patterns of a partition's groups.
#[derive(Clone, Copy)]
pub(crate) struct Entries<const GROUPS: usize> {
    sets: [u32; GROUPS],
    orders: [u16; GROUPS],
    distances: [u8; 8],
}

impl<const GROUPS: usize> Entries<GROUPS> {
    fn new(puzzle: &Tiles, sum: &Sum, board: &Board) -> Self {
        let mut entries = Self { sets: [0; GROUPS], orders: [0; GROUPS], distances: [0; 8] };
        for (group, Group { database, cells }) in sum.groups.iter().enumerate() {
            let is_own = |tile: u8| tile != 0 && usize::from(sum.group_of[slot(tile)]) == group;
            let own = puzzle.tiles(board).iter().zip(cells).filter(|&(&tile, _)| is_own(tile));
            // Each of the group's tiles in the database's reading order: its cell, and its home.
            let mut tiles: ArrayVec<_, MOST_TILES> =
                own.map(|(&tile, &cell)| (cell, cells[slot(puzzle.homes[slot(tile)])])).collect();
            tiles.sort_unstable();
            let homes: ArrayVec<u8, MOST_TILES> = tiles.iter().map(|&(_, home)| home).collect();
            let (set, order) = (tiles.iter().map(|(cell, _)| 1 << cell).sum(), orders::number(&homes) as u16);
            let distance = database.distance(database.ranking.shape(set, cells[slot(board.blank)]), order);
            (entries.sets[group], entries.orders[group], entries.distances[group]) = (set, order, distance);
        }
        entries
    }

    /// The first step. For the other groups the blank stays in its region, so their patterns stand.
    #[inline(always)]
    fn move_in_set<'a>(&'a mut self, sum: &'a Sum, board: &Board, mv: &Move) -> Moved<'a> {
        let group = usize::from(sum.group_of[slot(board.tiles[slot(mv.from())])]) % GROUPS;
        let Group { database, cells } = &sum.groups[group];
        let (from, to) = (cells[slot(mv.from())], cells[slot(mv.to)]);
        self.sets[group] ^= 1 << slot(from) | 1 << slot(to);
        let set = prefetch(database.ranking.set(self.sets[group]));
        Moved { order: &mut self.orders[group], distance: &mut self.distances[group], database, set, from, to }
    }

    #[inline(always)]
    fn sum(&self) -> Cost {
        // The product's top byte is the sum of all bytes, which is less than 256.
        u64::from_le_bytes(self.distances).wrapping_mul(u64::from_le_bytes([1; 8])) >> 56
    }
}

/// A pattern whose set is new, and whose order and distance are still as they were.
struct Moved<'a> {
    order: &'a mut u16,
    distance: &'a mut u8,
    database: &'a Database,
    set: &'a Set,
    from: u8,
    to: u8,
}

impl Moved<'_> {
    /// The second step. The third is to update the distance by the bit.
    #[inline(always)]
    fn reorder(&mut self) -> (&mut u8, Bit<'_>) {
        let (shape, reordering) = self.set.slide(self.from, self.to);
        *self.order = self.database.ranking.order_after(*self.order, reordering);
        (self.distance, self.database.bit(shape, *self.order))
    }
}

impl<const GROUPS: usize> Heuristic<Pruned<'_>> for Additive<'_, GROUPS> {
    /// For each partition.
    type Memo = [Entries<GROUPS>; 2];
    const BATCHED: bool = true;

    fn evaluate(&self, pruned: &Pruned<'_>, board: &Board) -> Self::Memo {
        self.0.sums.each_ref().map(|sum| Entries::new(pruned.puzzle, sum, board))
    }

    #[inline(always)]
    fn advance(&self, _: &Pruned<'_>, memo: &Self::Memo, board: &Board, mv: &Move) -> Self::Memo {
        let mut memo = *memo;
        for (entries, sum) in memo.iter_mut().zip(&self.0.sums) {
            let mut moved = entries.move_in_set(sum, board, mv);
            let (distance, bit) = moved.reorder();
            *distance = bit.distance_beside(*distance);
        }
        memo
    }

    #[inline(always)]
    fn advance_all<'a>(
        &self,
        _: &Pruned<'_>,
        mut steps: impl Iterator<Item = (&'a mut Self::Memo, &'a Board, &'a Move)>,
    ) {
        let sums = &self.0.sums;
        loop {
            let mut moved = ArrayVec::<_, BATCH>::new();
            moved.extend(steps.by_ref().take(BATCH).map(|([first, second], board, mv)| {
                [first.move_in_set(&sums[0], board, mv), second.move_in_set(&sums[1], board, mv)]
            }));
            let mut bits = ArrayVec::<_, BATCH>::new();
            bits.extend(moved.iter_mut().map(|[first, second]| [first.reorder(), second.reorder()]));
            for (distance, bit) in bits.as_flattened_mut() {
                **distance = bit.distance_beside(**distance);
            }
            if !bits.is_full() {
                return;
            }
        }
    }

    #[inline(always)]
    fn estimate(&self, [first, second]: &Self::Memo) -> Option<Cost> {
        Some(first.sum().max(second.sum()))
    }
}
