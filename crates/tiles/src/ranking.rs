//! Ranks the patterns of a group of tiles, for a pattern database.
//!
//! A pattern has three parts: the *set* of cells that the tiles cover, the *region* of the other cells that the blank
//! is in, and the [*order*](crate::orders) in which the tiles stand on their cells.
//! Set and region together are its *shape*, and decide which moves are legal.

use idastar::set_bits;
use idastar::table::Subsets;

use crate::Tiles;
use crate::board::{SLOTS, slot};
use crate::orders::{self, MOST_TILES};

/// A set's rank is looked up by its low 13 bits and by the rest.
const LOW_SETS: usize = 1 << 13;
const HIGH_SETS: usize = 1 << 12;

/// All that depends only on the board and the number of tiles in a group.
pub(crate) struct Ranking {
    pub tiles: usize,
    /// Of a set of orders.
    pub bytes: usize,
    /// By its high bits, the rank of the first such set; and by its low bits, how many such sets come before it.
    first_ranks: [u32; HIGH_SETS],
    offsets: [u16; LOW_SETS],
    /// By rank.
    sets: Vec<Set>,
    /// Colour the board as for chess. A move takes one tile on or off the dark cells, so it joins a shape with an even
    /// number there to one with an odd number. The even shapes come first, and this is the first odd one.
    pub first_odd: usize,
    /// The moves from each shape begin at its index here, and end at the next.
    first_slides: Vec<u32>,
    slides: Vec<Slide>,
    /// By reordering and by order, the order afterwards.
    orders_after: Vec<u16>,
}

/// Half a cache line. For each cell, the number of its region times 16, plus the tiles before it. The last four bytes
/// hold the set's first shape.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Set([u8; SLOTS]);

impl Set {
    #[inline(always)]
    fn shape(&self, blank: u8) -> usize {
        let [.., a, b, c, d] = self.0;
        u32::from_le_bytes([a, b, c, d]) as usize + usize::from(self.0[slot(blank)] / 16)
    }

    /// Of the move that took a tile from `from` to `to` and so made this set: the shape afterwards, and the
    /// *reordering*, which is the tile's place before times 8 plus its place after.
    #[inline(always)]
    pub fn slide(&self, from: u8, to: u8) -> (usize, usize) {
        let before = usize::from(self.0[slot(from)] % 16) - usize::from(to < from);
        (self.shape(from), before * MOST_TILES + usize::from(self.0[slot(to)]))
    }
}

/// What a tile's move does to a pattern.
#[derive(Clone, Copy)]
pub(crate) struct Slide(u32);

impl Slide {
    /// The shape afterwards.
    #[inline(always)]
    pub fn shape(self) -> usize {
        self.0 as usize >> 6
    }

    #[inline(always)]
    pub fn reordering(self) -> usize {
        self.0 as usize % 64
    }

    /// The tile's place in the order, before and after.
    #[inline(always)]
    pub fn places(self) -> (usize, usize) {
        (self.0 as usize >> 3 & 7, self.0 as usize & 7)
    }
}

impl Ranking {
    pub fn new(puzzle: &Tiles, tiles: usize) -> Self {
        let (cell_count, bytes) = (puzzle.cell_count(), orders::bytes_for(tiles));
        let subsets = Subsets::new(cell_count.into(), tiles as u32);
        let neighbours: Vec<u32> =
            (0..cell_count).map(|cell| puzzle.neighbours(cell).map(|next| 1 << next).sum()).collect();
        let dark: u64 = (0..cell_count).map(|cell| u64::from(puzzle.steps(0, cell) % 2) << cell).sum();

        let (mut sets, mut shapes, mut first_odd) = (vec![Set::default(); subsets.size() as usize], Vec::new(), 0);
        for parity in 0..2 {
            first_odd = shapes.len();
            for (set, entry) in subsets.iter().zip(&mut sets).filter(|(set, _)| (set & dark).count_ones() % 2 == parity)
            {
                let mut before = 0;
                for (cell, byte) in entry.0.iter_mut().enumerate() {
                    (*byte, before) = (before, before + (set >> cell) as u8 % 2);
                }
                entry.0[SLOTS - 4..].copy_from_slice(&(shapes.len() as u32).to_le_bytes());
                for (number, region) in (0..).zip(regions(puzzle, set as u32)) {
                    set_bits(region.into()).for_each(|cell| entry.0[cell] += 16 * number);
                    shapes.push((set as u32, region));
                }
            }
        }

        let (mut first_ranks, mut offsets) = ([u32::MAX; HIGH_SETS], [0; LOW_SETS]);
        for (rank, set) in (0..).zip(subsets.iter().map(|set| set as usize)) {
            let first = &mut first_ranks[set / LOW_SETS];
            *first = rank.min(*first);
            offsets[set % LOW_SETS] = (rank - *first) as u16;
        }
        let (first_slides, slides, orders_after) = (vec![0], Vec::new(), orders_after(tiles));
        let mut ranking =
            Self { tiles, bytes, first_ranks, offsets, sets, first_odd, first_slides, slides, orders_after };
        for (set, region) in shapes {
            for from in set_bits(set.into()) {
                for to in set_bits((neighbours[from] & region).into()) {
                    let (shape, reordering) = ranking.set(set ^ 1 << from ^ 1 << to).slide(from as u8, to as u8);
                    ranking.slides.push(Slide((shape << 6 | reordering) as u32));
                }
            }
            ranking.first_slides.push(ranking.slides.len() as u32);
        }
        ranking
    }

    /// An upper estimate of a ranking's shapes, and of its memory.
    pub fn size(cell_count: u8, tiles: usize) -> (u64, u64) {
        let sets = Subsets::count(cell_count.into(), tiles as u32);
        // The blank has few regions on average, and the fewer the more room there is.
        let shapes = sets + sets * 9 * (tiles * tiles) as u64 / u64::from(cell_count).pow(2);
        let orders_after = 2 * 8 * (orders::bytes_for(tiles) * MOST_TILES * tiles) as u64;
        (shapes, sets * (32 + 4 * 4 * tiles as u64) + shapes * 16 + orders_after + size_of::<Self>() as u64)
    }

    pub fn shapes(&self) -> usize {
        self.first_slides.len() - 1
    }

    pub fn shape(&self, set: u32, blank: u8) -> usize {
        self.set(set).shape(blank)
    }

    #[inline(always)]
    pub fn set(&self, set: u32) -> &Set {
        let set = set as usize;
        &self.sets[self.first_ranks[set / LOW_SETS % HIGH_SETS] as usize + usize::from(self.offsets[set % LOW_SETS])]
    }

    /// Each move from a shape.
    #[inline]
    pub fn slides(&self, shape: usize) -> &[Slide] {
        &self.slides[self.first_slides[shape] as usize..self.first_slides[shape + 1] as usize]
    }

    #[inline(always)]
    pub fn order_after(&self, order: u16, reordering: usize) -> u16 {
        self.orders_after[reordering * 8 * self.bytes + usize::from(order)]
    }
}

/// The connected parts of the cells outside a set.
pub(crate) fn regions(puzzle: &Tiles, set: u32) -> impl Iterator<Item = u32> {
    let mut cells = !set & ((1 << puzzle.cell_count()) - 1);
    let (rows, columns) = (puzzle.grid().rows(), puzzle.grid().columns());
    let left_edge: u32 = (0..rows).map(|row| 1 << (row * columns)).sum();
    std::iter::from_fn(move || {
        let (mut region, mut before) = (cells & cells.wrapping_neg(), 0);
        while region != before {
            let around = region << 1 & !left_edge | (region & !left_edge) >> 1 | region << columns | region >> columns;
            (region, before) = (region | around & cells, region);
        }
        cells ^= region;
        (region != 0).then_some(region)
    })
}

fn orders_after(tiles: usize) -> Vec<u16> {
    let orders = 8 * orders::bytes_for(tiles);
    let swapped = |places| (0..orders).map(|order| orders::swapped(order, places) as u16).collect::<Vec<_>>();
    let (by_swap, mut table): (Vec<_>, _) = ((2..=tiles).map(swapped).collect(), vec![0; tiles * MOST_TILES * orders]);
    for (index, row) in table.chunks_mut(orders).enumerate().filter(|(index, _)| index % MOST_TILES < tiles) {
        row.iter_mut().zip(0..).for_each(|(after, order)| *after = order);
        for places in orders::swaps(tiles, (index / MOST_TILES, index % MOST_TILES)) {
            row.iter_mut().for_each(|order| *order = by_swap[places - 2][usize::from(*order)]);
        }
    }
    table
}

#[test]
fn the_estimate_of_shapes_is_not_too_low() {
    for (rows, columns, tiles) in
        [(3, 3, 4), (3, 4, 6), (4, 4, 6), (4, 4, 7), (4, 4, 8), (3, 5, 8), (2, 5, 5), (4, 5, 7), (5, 5, 5)]
    {
        let row = |row| (0..columns).map(|column| format!("{} ", row * columns + column)).collect::<String>() + "/";
        let puzzle = Tiles::new(&(0..rows).map(row).collect::<String>()).unwrap();
        let shapes =
            Subsets::masks(rows * columns, tiles).map(|set| regions(&puzzle, set as u32).count() as u64).sum::<u64>();
        assert!(shapes <= Ranking::size(puzzle.cell_count(), tiles as usize).0, "{rows}x{columns}, {tiles}: {shapes}");
    }
}
