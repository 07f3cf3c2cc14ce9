//! Which tiles share a pattern database. It follows from the board's shape and the blank's home.

use crate::Tiles;
use crate::board::SLOTS;

/// Groups of home cells, which hold all but the blank's.
pub(crate) type Partition = Vec<Vec<u8>>;

/// Two partitions into groups of up to `size`. Where the goal is symmetric, each is the mirror image of the other.
pub(crate) fn partitions(puzzle: &Tiles, size: usize) -> [Partition; 2] {
    let is_pinwheel = (puzzle.cell_count(), size) == (25, 6);
    [false, true].map(
        |is_transposed| if is_pinwheel { pinwheel(puzzle, is_transposed) } else { bands(puzzle, size, is_transposed) },
    )
}

/// Korf and Felner's groups for the 5x5: four 2x3 blocks round the centre. The block that holds the blank's home takes the
/// centre in its place.
fn pinwheel(puzzle: &Tiles, is_transposed: bool) -> Partition {
    const CENTRE: u8 = 12;
    let mut block = [0, 1, 2, 5, 6, 7].map(|cell| if is_transposed { cell % 5 * 5 + cell / 5 } else { cell });
    let quarter_turn = |_| {
        block = block.map(|cell| cell % 5 * 5 + 4 - cell / 5);
        block.map(|cell| if cell == puzzle.goal.blank { CENTRE } else { cell }).to_vec()
    };
    (0..4).map(quarter_turn).collect()
}

/// The cells are lined up from the blank's corner, column by column along two rows and back along the rest; a short
/// group takes the turn. On Korf's boards this needs a third of the nodes of the usual 6-6-3 partition, whose short
/// group is the blank's row.
fn bands(puzzle: &Tiles, size: usize, is_transposed: bool) -> Partition {
    let (grid, blank) = (puzzle.grid(), puzzle.goal.blank);
    let (blank_row, blank_column) = grid.places()[usize::from(blank)];
    let from_blank_s_side =
        |at: usize, blank: usize, length: usize| if 2 * blank < length { at } else { length - 1 - at };
    let place = |cell: u8| {
        let (row, column) = grid.places()[usize::from(cell)];
        let (row, column) =
            (from_blank_s_side(row, blank_row, grid.rows()), from_blank_s_side(column, blank_column, grid.columns()));
        if is_transposed { (column, row) } else { (row, column) }
    };
    let mut homes: Vec<u8> = (0..puzzle.cell_count()).filter(|&cell| cell != blank).collect();
    homes.sort_by_key(|&cell| {
        let (row, column) = place(cell);
        (if row < 2 { column } else { SLOTS - column }, row)
    });
    // The first group does not go round the turn, unless that saves a group.
    let in_band = homes.iter().filter(|&&cell| place(cell).0 < 2).count();
    let least = (homes.len() - 1) % size + 1;
    let (first, rest) = homes.split_at(in_band.clamp(least, size));
    [first].into_iter().chain(rest.rchunks(size)).map(<[u8]>::to_vec).collect()
}

/// The turns and reflections that map the board onto itself: where each cell appears.
pub(crate) fn symmetries(puzzle: &Tiles) -> impl Iterator<Item = [u8; SLOTS]> {
    let grid = puzzle.grid();
    (0..8).filter_map(|kind| {
        let mut cells = [0; SLOTS];
        for (cell, &(row, column)) in grid.places().iter().enumerate() {
            let row = if kind & 1 == 0 { row } else { grid.rows() - 1 - row };
            let column = if kind & 2 == 0 { column } else { grid.columns() - 1 - column };
            cells[cell] = if kind & 4 == 0 { grid.cell_at(row, column) } else { grid.cell_at(column, row) }? as u8;
        }
        Some(cells)
    })
}

/// The cells that the blank reaches from its home while a group is at home, and the group's own, as they appear
/// under the symmetry that makes them least. Groups with the same goal in this form share one database.
pub(crate) fn canonical(puzzle: &Tiles, homes: &[u8]) -> (Goal, [u8; SLOTS]) {
    let appearance = |cells: [u8; SLOTS]| {
        let set: u32 = homes.iter().map(|&home| 1 << cells[usize::from(home)]).sum();
        let blank = 1 << cells[usize::from(puzzle.goal.blank)];
        let region = crate::ranking::regions(puzzle, set).find(|region| region & blank != 0);
        (Goal { set, region: region.expect("the blank is in no group") }, cells)
    };
    symmetries(puzzle).map(appearance).min().expect("the identity is a symmetry")
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Goal {
    pub set: u32,
    pub region: u32,
}
