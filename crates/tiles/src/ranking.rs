//! Ranks the patterns of a group of tiles, for a pattern database.
//!
//! A pattern has three parts: the *set* of cells that the tiles cover, the *region* of the other cells that the blank
//! is in, and the *order* in which the tiles stand on their cells, which is the rank of a permutation.
//! Set and region together are its *shape*, and decide which moves are legal.

use arrayvec::ArrayVec;
use idastar::set_bits;
use idastar::table::{Permutations, Subsets};

use crate::Tiles;

pub(crate) const MOST_TILES: usize = 6;
pub(crate) const MOST_PERMUTATIONS: usize = 720;

/// All that depends only on the board and the number of tiles in a group.
pub(crate) struct Ranking {
    cell_count: usize,
    sets: Subsets,
    /// By set and cell: the shape with the blank there, times 8, plus the tiles before the cell.
    by_cell: Vec<u32>,
    /// Each shape's set and region.
    pub shapes: Vec<(u32, u32)>,
    /// By a tile's places before and after, and by order, the order afterwards.
    reorderings: Vec<[u16; MOST_PERMUTATIONS]>,
    neighbours: Vec<u32>,
}

/// What a tile's move does to a pattern.
#[derive(Clone, Copy)]
pub(crate) struct Slide {
    /// The shape afterwards.
    pub shape: usize,
    /// The tile's place in the order, before and after.
    places: (usize, usize),
}

impl Slide {
    pub fn keeps_order(self) -> bool {
        self.places.0 == self.places.1
    }
}

impl Ranking {
    pub fn new(puzzle: &Tiles, tiles: usize) -> Self {
        let (cell_count, permutations) = (usize::from(puzzle.cell_count()), (1..=tiles).product::<usize>());
        let neighbours: Vec<u32> =
            (0..puzzle.cell_count()).map(|cell| puzzle.neighbours(cell).map(|next| 1 << next).sum()).collect();
        let sets = Subsets::new(cell_count as u32, tiles as u32);
        let (mut by_cell, mut shapes) = (Vec::with_capacity(sets.size() as usize * cell_count), Vec::new());
        for set in sets.iter().map(|set| set as u32) {
            let first = by_cell.len();
            by_cell.extend((0..cell_count).map(|cell| (set & ((1 << cell) - 1)).count_ones()));
            let mut free = !set & ((1 << cell_count) - 1);
            while free != 0 {
                let (mut region, mut edge) = (0, free & free.wrapping_neg());
                while edge != 0 {
                    (region, free) = (region | edge, free & !edge);
                    edge = set_bits(edge.into()).fold(0, |next, cell| next | neighbours[cell]) & free;
                }
                set_bits(region.into()).for_each(|cell| by_cell[first + cell] += 8 * shapes.len() as u32);
                shapes.push((set, region));
            }
        }
        let mut reorderings = vec![[0; MOST_PERMUTATIONS]; MOST_TILES * MOST_TILES];
        for (before, from, to) in (0..permutations * tiles * tiles)
            .map(|index| (index % permutations, index / permutations / tiles, index / permutations % tiles))
        {
            let (orders, mut order) =
                (Permutations::new(tiles, tiles), (0..tiles as u8).collect::<ArrayVec<u8, MOST_TILES>>());
            orders.unrank(before, &mut order);
            let tile = order.remove(from);
            order.insert(to, tile);
            reorderings[from * MOST_TILES + to][before] = orders.rank(&order) as u16;
        }
        Self { cell_count, sets, by_cell, shapes, reorderings, neighbours }
    }

    /// An upper estimate of a ranking's shapes, and of its memory.
    pub fn size(cell_count: u8, tiles: usize) -> (u64, u64) {
        let sets = Subsets::count(cell_count.into(), tiles as u32);
        // The blank has few regions on average, and the fewer the more room there is.
        let shapes = if cell_count > 20 { sets * 3 / 2 } else { sets * 5 / 2 };
        (shapes, sets * 4 * u64::from(cell_count) + shapes * 16)
    }

    /// The set and the order of tiles on `cells`, which are given tile by tile.
    pub fn pattern(cells: &[u8]) -> (u32, usize) {
        let mut standing: ArrayVec<u8, MOST_TILES> = (0..cells.len() as u8).collect();
        standing.sort_unstable_by_key(|&tile| cells[usize::from(tile)]);
        (cells.iter().map(|cell| 1 << cell).sum(), Permutations::new(cells.len(), cells.len()).rank(&standing))
    }

    pub fn shape(&self, set: u32, blank: usize) -> usize {
        self.by_cell[self.sets.rank(set.into()) * self.cell_count + blank] as usize / 8
    }

    /// The move that took a tile from `from` to `to`, and so made `set`.
    #[inline(always)]
    pub fn slide(&self, set: u32, from: usize, to: usize) -> Slide {
        let first = self.sets.rank(set.into()) * self.cell_count;
        let (left, entered) = (self.by_cell[first + from] as usize, self.by_cell[first + to] as usize);
        Slide { shape: left / 8, places: (left % 8 - usize::from(to < from), entered % 8) }
    }

    #[inline(always)]
    pub fn reordering(&self, Slide { places: (from, to), .. }: Slide) -> &[u16; MOST_PERMUTATIONS] {
        &self.reorderings[from * MOST_TILES + to]
    }

    /// Each move that leads to a shape, with the shape before it.
    pub fn arrivals(&self, (set, region): (u32, u32)) -> impl Iterator<Item = (usize, Slide)> {
        let steps = set_bits(set.into())
            .flat_map(move |to| set_bits((self.neighbours[to] & region).into()).map(move |from| (from, to)));
        steps.map(move |(from, to)| (self.shape(set ^ 1 << from ^ 1 << to, to), self.slide(set, from, to)))
    }
}
