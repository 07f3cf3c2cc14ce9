//! Additive pattern databases over a partition of the tiles.
//!
//! Each database counts only the moves of its own tiles, so their values add up. A mirror of the
//! board that keeps the blank's home turns a position into another just as far from the goal;
//! looking that up too gives a second bound from the same tables.

use std::array;
use std::sync::Arc;

use idastar::{Cost, Heuristic};

use crate::database::{Database, Frame, MOST_TILES, Pattern};
use crate::rules::{SLOTS, slot};
use crate::{Board, Move, Tiles};

/// Smaller groups are hardly better than Manhattan distance.
const FEWEST_TILES: usize = 4;
pub(crate) const MOST_GROUPS: usize = 24usize.div_ceil(FEWEST_TILES);

pub(crate) struct Patterns {
    databases: Vec<Database>,
    /// The home cells of each group's tiles.
    groups: Vec<Vec<u8>>,
    views: [View; 2],
}

/// A way to look at the board.
struct View {
    /// Where each cell appears.
    cells: [u8; SLOTS],
    /// For each tile, the group of the tile that it appears as.
    groups: [u8; SLOTS],
}

/// Groups of home cells, as compact as may be: the rows other than the blank's, taken column by
/// column as a snake goes, and then the blank's row.
fn partition(puzzle: &Tiles, size: usize) -> Vec<Vec<u8>> {
    let (places, blank) = (puzzle.grid().places(), puzzle.goal.blank);
    let (blank_row, blank_column) = places[usize::from(blank)];
    let mut homes: Vec<u8> = (0..puzzle.cell_count()).filter(|&cell| cell != blank).collect();
    homes.sort_by_key(|&cell| {
        let (row, column) = places[usize::from(cell)];
        let column = if 2 * blank_column < puzzle.grid().columns() { column } else { Tiles::MAX_SIDE - column };
        let is_last = row == blank_row;
        (is_last, if is_last { SLOTS - column } else { column }, if column % 2 == 0 { row } else { SLOTS - row })
    });
    homes.chunks(size).map(<[u8]>::to_vec).collect()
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
    /// The largest size of group whose databases fit in `memory`.
    pub fn group_size(puzzle: &Tiles, memory: usize) -> Option<usize> {
        let bytes = |size| {
            let needs = partition(puzzle, size)
                .into_iter()
                .map(|group| (group.len(), Frame::bytes_needed(puzzle.cell_count(), group.len())));
            let mut needs: Vec<_> = needs.collect();
            let databases: u64 = needs.iter().map(|(_, (_, database))| database).sum();
            needs.dedup();
            databases + needs.iter().map(|(_, (frame, _))| frame).sum::<u64>()
        };
        (FEWEST_TILES..=MOST_TILES).rev().find(|&size| bytes(size) <= memory as u64)
    }

    /// The nodes that Manhattan search generates in the time that the databases take.
    pub fn price(puzzle: &Tiles, size: usize) -> u64 {
        partition(puzzle, size).iter().map(|group| Frame::bytes_needed(puzzle.cell_count(), group.len()).1).sum()
    }

    pub fn build(puzzle: &Tiles, size: usize) -> Self {
        let groups = partition(puzzle, size);
        let mut frame = Arc::new(Frame::new(puzzle, groups[0].len()));
        let database = |homes: &Vec<u8>| {
            if homes.len() != groups[0].len() {
                frame = Arc::new(Frame::new(puzzle, homes.len()));
            }
            Database::build(Arc::clone(&frame), homes, puzzle.goal.blank)
        };
        let databases = groups.iter().map(database).collect();
        let view = |cells: [u8; SLOTS]| {
            let group =
                |home: u8| groups.iter().position(|group| group.contains(&cells[slot(home)])).unwrap_or(0) as u8;
            View { cells, groups: puzzle.homes.map(group) }
        };
        Self { databases, views: [array::from_fn(|cell| cell as u8), mirror(puzzle)].map(view), groups }
    }

    pub fn groups(&self) -> usize {
        self.groups.len()
    }
}

/// The databases as a heuristic whose memo has room for `GROUPS` groups.
pub(crate) struct Additive<'a, const GROUPS: usize>(pub &'a Patterns);

/// A group's pattern with its value.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pattern: Pattern,
    moves: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Memo<const GROUPS: usize> {
    entries: [[Entry; GROUPS]; 2],
    sums: [u16; 2],
}

impl<const GROUPS: usize> Heuristic<Tiles> for Additive<'_, GROUPS> {
    type Memo = Memo<GROUPS>;

    fn assess(&self, puzzle: &Tiles, board: &Board) -> Memo<GROUPS> {
        let entries = self.0.views.each_ref().map(|view| {
            // Where the tile that belongs on each cell appears.
            let mut standing = [0; SLOTS];
            for (&tile, &cell) in puzzle.tiles(board).iter().zip(&view.cells) {
                standing[slot(view.cells[slot(puzzle.homes[slot(tile)])])] = cell;
            }
            let mut entries = [Entry::default(); GROUPS];
            for ((entry, homes), database) in entries.iter_mut().zip(&self.0.groups).zip(&self.0.databases) {
                let cells: [u8; MOST_TILES] =
                    array::from_fn(|tile| homes.get(tile).map_or(0, |&home| standing[slot(home)]));
                let pattern = database.frame.pattern(&cells[..homes.len()]);
                *entry = Entry { pattern, moves: database.moves(pattern, view.cells[slot(board.blank)].into()) };
            }
            entries
        });
        Memo { entries, sums: entries.map(|entries| entries.iter().map(|entry| u16::from(entry.moves)).sum()) }
    }

    #[inline(always)]
    fn advance(&self, _: &Tiles, memo: &Memo<GROUPS>, board: &Board, mv: &Move) -> Memo<GROUPS> {
        let (tile, mut next) = (board.tiles[slot(mv.from)], *memo);
        for (index, view) in self.0.views.iter().enumerate() {
            // For the other groups the blank stays in its region, so their values stand.
            let group = usize::from(view.groups[slot(tile)]);
            let (database, before) = (&self.0.databases[group], memo.entries[index][group]);
            let (from, to) = (slot(view.cells[slot(mv.from)]), slot(view.cells[slot(mv.to)]));
            let pattern = database.slide(before.pattern, from, to);
            let moves = database.moves(pattern, from);
            next.entries[index][group] = Entry { pattern, moves };
            next.sums[index] = memo.sums[index] + u16::from(moves) - u16::from(before.moves);
        }
        next
    }

    #[inline(always)]
    fn estimate(&self, memo: &Memo<GROUPS>) -> Option<Cost> {
        Some(memo.sums[0].max(memo.sums[1]).into())
    }
}
