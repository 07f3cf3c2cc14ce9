//! The Rotation Game as UVa 1343 states it.

use crate::placements::Placements;
use crate::pull::Pull;

pub(crate) const LAYOUT: &str = "
    ##.#.##
    ##.#.##
    ..XXX..
    ##X#X##
    ..XXX..
    ##.#.##
    ##.#.##";

pub(crate) const CELLS: u32 = 24;
/// Of each symbol.
pub(crate) const BLOCKS: u32 = 8;

/// Cells count from 0 in reading order.
pub(crate) const LINES: [(&str, [usize; 7]); 8] = [
    ("A", [0, 2, 6, 11, 15, 20, 22]),
    ("B", [1, 3, 8, 12, 17, 21, 23]),
    ("C", [10, 9, 8, 7, 6, 5, 4]),
    ("D", [19, 18, 17, 16, 15, 14, 13]),
    ("E", [23, 21, 17, 12, 8, 3, 1]),
    ("F", [22, 20, 15, 11, 6, 2, 0]),
    ("G", [13, 14, 15, 16, 17, 18, 19]),
    ("H", [4, 5, 6, 7, 8, 9, 10]),
];

/// The bits that a line's number takes in an entry of the built-in table.
pub(crate) const MOVE_BITS: u32 = LINES.len().ilog2();

pub(crate) fn pulls() -> [Pull; 8] {
    LINES.map(|(_, cells)| Pull::along(&cells))
}

pub(crate) fn targets() -> u64 {
    LAYOUT.rmatches(['.', 'X']).fold(0, |mask: u64, mark| mask << 1 | u64::from(mark == "X"))
}

/// The placements of a symbol with eight blocks.
pub(crate) fn placements() -> Placements {
    Placements::new(CELLS, targets(), &pulls(), BLOCKS)
}
