//! A pattern database: the moves that a few tiles must make, when all others move for free.
//!
//! A pattern is the set of cells that the tiles cover, the order in which they stand on those
//! cells, and the region of the other cells that the blank is in. Set and region make a *node*.
//! The moves of a node are the same for every order, so the sweep holds a node's orders as a bit
//! set: a sideways move keeps the order and is a few word operations, and an upright one only
//! renumbers the bits.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bitvec::prelude::*;
use idastar::table::Subsets;
use rayon::prelude::*;

use crate::Tiles;

pub(crate) const MOST_TILES: usize = 6;
/// Words that hold a bit for each order of that many tiles.
const WORDS: usize = 720usize.div_ceil(64);

type Orders = BitArray<[u64; WORDS]>;

/// Where a group of tiles stands.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pattern {
    cells: u32,
    order: u16,
}

/// All that depends only on the board and the number of tiles in a group.
pub(crate) struct Frame {
    tiles: usize,
    orders: usize,
    cell_count: usize,
    sets: Subsets,
    /// By set and the blank's cell.
    nodes: Vec<u32>,
    /// For each node, its set and its region.
    shapes: Vec<(u32, u32)>,
    /// The order after the tile at one place in it moves to another: by both places, then order.
    reorderings: Vec<u16>,
    neighbours: Vec<u32>,
}

fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(first)
    })
}

/// A permutation's number in dictionary order.
pub(crate) fn rank_order(items: &[u8]) -> usize {
    (0..items.len())
        .fold(0, |rank, at| rank * (items.len() - at) + items[at..].iter().filter(|&&item| item < items[at]).count())
}

/// The permutation of `0..length` with this number.
pub(crate) fn unrank_order<const N: usize>(length: usize, mut rank: usize) -> ArrayVec<u8, N> {
    let mut items = ArrayVec::<u8, N>::new();
    for size in 1..=length {
        let first = (rank % size) as u8;
        rank /= size;
        items.iter_mut().for_each(|item| *item += u8::from(*item >= first));
        items.insert(0, first);
    }
    items
}

impl Frame {
    pub fn new(puzzle: &Tiles, tiles: usize) -> Self {
        let (cell_count, orders) = (usize::from(puzzle.cell_count()), (1..=tiles).product());
        let neighbours: Vec<u32> =
            (0..puzzle.cell_count()).map(|cell| puzzle.neighbours(cell).map(|next| 1 << next).sum()).collect();
        let sets = Subsets::new(cell_count as u32, tiles as u32);
        let (mut nodes, mut shapes) = (vec![0; sets.size() as usize * cell_count], Vec::new());
        for (set, nodes) in sets.iter().zip(nodes.chunks_mut(cell_count)) {
            let mut free = !(set as u32) & ((1 << cell_count) - 1);
            while free != 0 {
                let (mut region, mut edge) = (0, free & free.wrapping_neg());
                while edge != 0 {
                    (region, free) = (region | edge, free & !edge);
                    edge = bits(edge).fold(0, |next, cell| next | neighbours[cell]) & free;
                }
                bits(region).for_each(|cell| nodes[cell] = shapes.len() as u32);
                shapes.push((set as u32, region));
            }
        }
        let reorder = |index: usize| {
            let (from, to) = (index / orders / tiles, index / orders % tiles);
            let mut order = unrank_order::<MOST_TILES>(tiles, index % orders);
            let tile = order.remove(from);
            order.insert(to, tile);
            rank_order(&order) as u16
        };
        let reorderings = (0..tiles * tiles * orders).map(reorder).collect();
        Self { tiles, orders, cell_count, sets, nodes, shapes, reorderings, neighbours }
    }

    /// An upper estimate of the memory for a frame, and for each database over it.
    pub fn bytes_needed(cell_count: u8, tiles: usize) -> (u64, u64) {
        let sets = Subsets::count(cell_count.into(), tiles as u32);
        // The blank has fewer than two regions on average, and far fewer where there is room.
        let nodes = if cell_count > 20 { sets * 3 / 2 } else { sets * 5 / 2 };
        let (orders, sweep) = ((1..=tiles as u64).product::<u64>(), 3 * (size_of::<Orders>() as u64 + 1));
        (sets * 4 * u64::from(cell_count) + nodes * (16 + sweep), nodes * orders)
    }

    /// The pattern of tiles on `cells`, which are given tile by tile.
    pub fn pattern(&self, cells: &[u8]) -> Pattern {
        let mut standing: ArrayVec<u8, MOST_TILES> = (0..self.tiles as u8).collect();
        standing.sort_unstable_by_key(|&tile| cells[usize::from(tile)]);
        Pattern { cells: cells.iter().map(|cell| 1 << cell).sum(), order: rank_order(&standing) as u16 }
    }

    #[inline(always)]
    fn node(&self, cells: u32, blank: usize) -> usize {
        self.nodes[self.sets.rank(cells.into()) * self.cell_count + blank] as usize
    }

    /// The place in the order of the tile on `from`, and its place once it stands on `to`.
    #[inline(always)]
    fn places(cells: u32, from: usize, to: usize) -> (usize, usize) {
        let below = |cell: usize| ((cells ^ 1 << from) & ((1 << cell) - 1)).count_ones() as usize;
        (below(from), below(to))
    }

    #[inline(always)]
    fn reordering(&self, (from, to): (usize, usize)) -> &[u16] {
        &self.reorderings[(from * self.tiles + to) * self.orders..][..self.orders]
    }
}

pub(crate) struct Database {
    pub frame: Arc<Frame>,
    /// By node and order.
    moves: Vec<u8>,
}

impl Database {
    /// Sweeps outward from the tiles on their `homes`.
    pub fn build(frame: Arc<Frame>, homes: &[u8], blank: u8) -> Self {
        let (goal, nodes) = (frame.pattern(homes), frame.shapes.len());
        let mut moves = vec![0; nodes * frame.orders];
        let [mut seen, mut layer, mut next] = [(); 3].map(|()| vec![Orders::ZERO; nodes]);
        let (mut is_active, mut next_active) = (vec![false; nodes], vec![false; nodes]);
        let home = frame.node(goal.cells, blank.into());
        layer[home].set(goal.order.into(), true);
        (seen[home], is_active[home]) = (layer[home], true);

        for distance in 1..=u8::MAX {
            let rows = (moves.par_chunks_mut(frame.orders), &mut seen, &mut next, &mut next_active, &frame.shapes);
            rows.into_par_iter().with_min_len(64).for_each(|(moves, seen, next, next_active, &shape)| {
                *next_active = false;
                if seen.count_ones() < frame.orders {
                    *next = frame.arrivals(shape, &layer, &is_active) & !*seen;
                    *seen |= *next;
                    *next_active = next.any();
                    each_order(next, |order| moves[order] = distance);
                }
            });
            if !next_active.contains(&true) {
                break;
            }
            (layer, next, is_active, next_active) = (next, layer, next_active, is_active);
        }
        Self { frame, moves }
    }

    /// The pattern after its tile on `from` slides to `to`.
    #[inline(always)]
    pub fn slide(&self, pattern: Pattern, from: usize, to: usize) -> Pattern {
        let order = self.frame.reordering(Frame::places(pattern.cells, from, to))[usize::from(pattern.order)];
        Pattern { cells: pattern.cells ^ 1 << from ^ 1 << to, order }
    }

    #[inline(always)]
    pub fn moves(&self, pattern: Pattern, blank: usize) -> u8 {
        self.moves[self.frame.node(pattern.cells, blank) * self.frame.orders + usize::from(pattern.order)]
    }
}

impl Frame {
    /// The orders of a node that are one move from `layer`.
    fn arrivals(&self, (cells, region): (u32, u32), layer: &[Orders], is_active: &[bool]) -> Orders {
        let mut arrivals = Orders::ZERO;
        for to in bits(cells) {
            for from in bits(self.neighbours[to] & region) {
                let earlier_cells = cells ^ 1 << from ^ 1 << to;
                let earlier = self.node(earlier_cells, to);
                if !is_active[earlier] {
                    continue;
                }
                let places = Self::places(earlier_cells, from, to);
                if places.0 == places.1 {
                    arrivals |= layer[earlier];
                } else {
                    let (reordering, words) = (self.reordering(places), arrivals.as_raw_mut_slice());
                    each_order(&layer[earlier], |order| {
                        words[usize::from(reordering[order]) / 64] |= 1 << (reordering[order] % 64)
                    });
                }
            }
        }
        arrivals
    }
}

/// `iter_ones`, in a form that compiles to a tight loop.
#[inline(always)]
fn each_order(orders: &Orders, mut visit: impl FnMut(usize)) {
    for (index, mut word) in orders.data.into_iter().enumerate() {
        while word != 0 {
            visit(index * 64 + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}
