//! A position, and how it is made from tiles' numbers.

use idastar::grid::SyntaxError;

/// Tables have this many rows, a power of two, so that a masked index needs no bounds check.
pub(crate) const SLOTS: usize = 32;

#[inline(always)]
pub(crate) fn slot(number: u8) -> usize {
    usize::from(number) % SLOTS
}

/// A position. It has a meaning only for the [`Tiles`](crate::Tiles) that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) tiles: [u8; SLOTS],
    pub(crate) blank: u8,
}

/// Why a board is not a position of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// The text is not a list of tiles.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// The number of tiles, with the blank, is not the number of cells.
    #[error("the board has {found} numbers, but the puzzle has {expected} cells")]
    Cells {
        /// On the board.
        found: usize,
        /// In the puzzle.
        expected: usize,
    },
    /// A tile's number is too high.
    #[error("found tile {tile}, but the highest is {highest}")]
    Unknown {
        /// The number found.
        tile: u8,
        /// The highest that the puzzle has.
        highest: u8,
    },
    /// A tile is there twice, and so another is missing. The blank is 0.
    #[error("{tile} appears twice, and {missing} is missing")]
    Repeated {
        /// The one found twice.
        tile: u8,
        /// One that is not there.
        missing: u8,
    },
}

/// The tile that a word names on a board of so many cells, with 0 for the blank.
pub(crate) fn tile_of(word: &str, cells: usize) -> Option<u8> {
    let is_hex = word.len() == 1 && (11..=16).contains(&cells);
    match word {
        "x" | "X" | "_" | "." | "*" => Some(0),
        _ => u8::from_str_radix(word, if is_hex { 16 } else { 10 }).ok(),
    }
}

pub(crate) fn read_tile(text: &str, word: &str, cells: usize) -> Result<u8, SyntaxError> {
    let expected = "tiles' numbers with spaces between, and 0 or x for the blank";
    tile_of(word, cells).ok_or_else(|| SyntaxError::new(text, word, format!("found {word:?}, expected {expected}")))
}

/// The board with these tiles, at most 25 of them, or the first cell at fault.
pub(crate) fn arrange(tiles: &[u8]) -> Result<Board, (usize, Misfit)> {
    let mut board = Board { tiles: [0; SLOTS], blank: 0 };
    let (highest, mut present) = (tiles.len() as u8 - 1, [false; SLOTS]);
    for (cell, &tile) in tiles.iter().enumerate() {
        if tile > highest {
            return Err((cell, Misfit::Unknown { tile, highest }));
        }
        if std::mem::replace(&mut present[slot(tile)], true) {
            let missing = (0..highest).find(|number| !tiles.contains(number)).unwrap_or(highest);
            return Err((cell, Misfit::Repeated { tile, missing }));
        }
        board.tiles[cell] = tile;
        if tile == 0 {
            board.blank = cell as u8;
        }
    }
    Ok(board)
}
