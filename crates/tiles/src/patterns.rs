//! Additive pattern databases over a partition of the tiles.
//!
//! Each database counts only the moves of its own tiles, so their values add up. A mirror of the
//! board that keeps the blank's home turns a position into another just as far from the goal;
//! looking that up too gives a second bound from the same tables.

use std::array;
use std::hint::select_unpredictable;
use std::ops::RangeInclusive;
use std::sync::Arc;

use idastar::table::Build;
use idastar::{Cost, Heuristic};

use crate::board::{SLOTS, slot};
use crate::database::Database;
use crate::ranking::{MOST_TILES, Ranking};
use crate::{Board, Move, Tiles};

/// Smaller groups are hardly better than Manhattan distance.
const FEWEST_TILES: usize = 4;
pub(crate) const MOST_GROUPS: usize = 24usize.div_ceil(FEWEST_TILES);

pub(crate) struct Patterns {
    databases: Vec<Database>,
    /// The home cells of each group's tiles.
    groups: Vec<Vec<u8>>,
    reflections: [Reflection; 2],
}

/// The board as it is, or its mirror image.
struct Reflection {
    /// Where each cell appears.
    cells: [u8; SLOTS],
    /// For each tile, the group of the tile that it appears as.
    groups: [u8; SLOTS],
}

/// Groups of home cells. The cells are lined up from the blank's corner, column by column along two
/// rows and back along the rest; a short group takes the turn. On Korf's boards this needs a third of
/// the nodes of the usual 6-6-3 partition, whose short group is the blank's row.
fn partition(puzzle: &Tiles, size: usize) -> Vec<Vec<u8>> {
    let (grid, blank) = (puzzle.grid(), puzzle.goal.blank);
    let (blank_row, blank_column) = grid.places()[usize::from(blank)];
    let from_blank_s_side =
        |at: usize, blank: usize, length: usize| if 2 * blank < length { at } else { length - 1 - at };
    let mut homes: Vec<u8> = (0..puzzle.cell_count()).filter(|&cell| cell != blank).collect();
    homes.sort_by_key(|&cell| {
        let (row, column) = grid.places()[usize::from(cell)];
        let (row, column) =
            (from_blank_s_side(row, blank_row, grid.rows()), from_blank_s_side(column, blank_column, grid.columns()));
        (if row < 2 { column } else { SLOTS - column }, row)
    });
    let (first, rest) = homes.split_at(size.min(homes.len()));
    [first].into_iter().chain(rest.rchunks(size)).map(<[u8]>::to_vec).collect()
}

/// A reflection that keeps the blank's home, or else the identity.
fn mirror(puzzle: &Tiles) -> [u8; SLOTS] {
    let grid = puzzle.grid();
    let (bottom, right) = (grid.rows() - 1, grid.columns() - 1);
    let image = |kind: usize| {
        let mut cells = [0; SLOTS];
        for (cell, &(row, column)) in grid.places().iter().enumerate() {
            let (up, left) = (bottom - row, right - column);
            let (row, column) = [(column, row), (left, up), (row, left), (up, column), (row, column)][kind];
            cells[cell] = grid.cell_at(row, column)? as u8;
        }
        Some(cells).filter(|cells| cells[slot(puzzle.goal.blank)] == puzzle.goal.blank)
    };
    (0..5).find_map(image).expect("the identity keeps every cell")
}

impl Patterns {
    /// The sizes of group that there are, from the least.
    pub const GROUP_SIZES: RangeInclusive<usize> = FEWEST_TILES..=MOST_TILES;

    /// The memory that databases for groups of this size need.
    pub fn bytes(puzzle: &Tiles, size: usize) -> u64 {
        let mut sizes: Vec<usize> = partition(puzzle, size).iter().map(Vec::len).collect();
        let shapes = |tiles| Ranking::size(puzzle.cell_count(), tiles).0;
        let tables: u64 = sizes.iter().map(|&tiles| shapes(tiles) * Database::bytes_per_shape(tiles).0).sum();
        let sweep = shapes(sizes[0]) * Database::bytes_per_shape(sizes[0]).1;
        sizes.dedup();
        tables + sweep + sizes.iter().map(|&tiles| Ranking::size(puzzle.cell_count(), tiles).1).sum::<u64>()
    }

    /// The nodes that Manhattan search generates in the time that the databases take.
    pub fn price(puzzle: &Tiles, size: usize) -> u64 {
        let patterns = |tiles| Ranking::size(puzzle.cell_count(), tiles).0 * (1..=tiles as u64).product::<u64>();
        partition(puzzle, size).iter().map(|group| patterns(group.len())).sum()
    }

    /// `None` if the build is cancelled.
    pub fn build(puzzle: &Tiles, size: usize, build: &Build) -> Option<Self> {
        let groups = partition(puzzle, size);
        let mut ranking = Arc::new(build.step(|| Ranking::new(puzzle, groups[0].len()))?);
        let database = |homes: &Vec<u8>| {
            if homes.len() != groups[0].len() {
                ranking = Arc::new(build.step(|| Ranking::new(puzzle, homes.len()))?);
            }
            Database::build(Arc::clone(&ranking), homes, puzzle.goal.blank, build)
        };
        let databases = groups.iter().map(database).collect::<Option<_>>()?;
        let reflection = |cells: [u8; SLOTS]| {
            let group =
                |home: u8| groups.iter().position(|group| group.contains(&cells[slot(home)])).unwrap_or(0) as u8;
            Reflection { cells, groups: puzzle.homes.map(group) }
        };
        Some(Self {
            databases,
            reflections: [array::from_fn(|cell| cell as u8), mirror(puzzle)].map(reflection),
            groups,
        })
    }

    pub fn groups(&self) -> usize {
        self.groups.len()
    }
}

/// The databases as a heuristic whose memo has room for `GROUPS` groups.
pub(crate) struct Additive<'a, const GROUPS: usize>(pub &'a Patterns);

/// A group's set of cells, its order and its moves. One word, so that a memo stays in registers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry(u64);

impl Entry {
    #[inline(always)]
    fn new(set: u32, order: usize, moves: u8) -> Self {
        Self(u64::from(set) | (order as u64) << 32 | u64::from(moves) << 48)
    }

    #[inline(always)]
    fn parts(self) -> (u32, usize, u8) {
        (self.0 as u32, usize::from((self.0 >> 32) as u16), (self.0 >> 48) as u8)
    }
}

impl<const GROUPS: usize> Additive<'_, GROUPS> {
    #[inline(always)]
    fn slide(&self, reflection: &Reflection, mut entries: [Entry; GROUPS], tile: u8, mv: &Move) -> [Entry; GROUPS] {
        let group = usize::from(reflection.groups[slot(tile)]);
        let own = (1..GROUPS).fold(entries[0], |own, other| select_unpredictable(other == group, entries[other], own));
        let ((set, order, moves), database) = (own.parts(), &self.0.databases[group]);
        let (from, to) = (slot(reflection.cells[slot(mv.from)]), slot(reflection.cells[slot(mv.to)]));
        let set = set ^ 1 << from ^ 1 << to;
        let slide = database.ranking.slide(set, from, to);
        let order = database.ranking.reordering(slide)[order].into();
        let own = Entry::new(set, order, database.moves_beside(moves, slide.shape, order));
        // For the other groups the blank stays in its region, so their entries stand.
        for (other, entry) in entries.iter_mut().enumerate() {
            *entry = select_unpredictable(other == group, own, *entry);
        }
        entries
    }
}

impl<const GROUPS: usize> Heuristic<Tiles> for Additive<'_, GROUPS> {
    /// For each reflection.
    type Memo = [[Entry; GROUPS]; 2];

    fn assess(&self, puzzle: &Tiles, board: &Board) -> Self::Memo {
        self.0.reflections.each_ref().map(|reflection| {
            // Where the tile that belongs on each cell appears.
            let mut standing = [0; SLOTS];
            for (&tile, &cell) in puzzle.tiles(board).iter().zip(&reflection.cells) {
                standing[slot(reflection.cells[slot(puzzle.homes[slot(tile)])])] = cell;
            }
            let mut entries = [Entry::default(); GROUPS];
            for ((entry, homes), database) in entries.iter_mut().zip(&self.0.groups).zip(&self.0.databases) {
                let cells: [u8; MOST_TILES] =
                    array::from_fn(|tile| homes.get(tile).map_or(0, |&home| standing[slot(home)]));
                let (set, order) = Ranking::pattern(&cells[..homes.len()]);
                let shape = database.ranking.shape(set, reflection.cells[slot(board.blank)].into());
                *entry = Entry::new(set, order, database.moves(shape, order));
            }
            entries
        })
    }

    #[inline(always)]
    fn advance(&self, _: &Tiles, memo: &Self::Memo, board: &Board, mv: &Move) -> Self::Memo {
        let (tile, [plain, mirrored]) = (board.tiles[slot(mv.from)], &self.0.reflections);
        [self.slide(plain, memo[0], tile, mv), self.slide(mirrored, memo[1], tile, mv)]
    }

    #[inline(always)]
    fn estimate(&self, memo: &Self::Memo) -> Option<Cost> {
        // The lower fields are too small to carry into the moves.
        let [plain, mirrored] = memo.map(|entries| entries.iter().map(|entry| entry.0).sum::<u64>() >> 48);
        Some(plain.max(mirrored))
    }
}
