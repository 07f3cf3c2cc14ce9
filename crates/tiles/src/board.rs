//! A position, and how it is made from tiles' numbers.

use idastar::grid::SyntaxError;
use idastar::{Message, message};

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

/// The tile that a word names on a board of so many cells, with 0 for the blank.
pub(crate) fn tile_of(word: &str, cells: usize) -> Option<u8> {
    let is_hex = word.len() == 1 && (11..=16).contains(&cells);
    match word {
        "x" | "X" | "_" | "." | "*" => Some(0),
        _ => u8::from_str_radix(word, if is_hex { 16 } else { 10 }).ok(),
    }
}

pub(crate) fn legend(cells: usize) -> Message {
    message!(tile_marks { highest = cells - 1 }, "tiles from 1 to {highest} with spaces between, and 0 or x for the blank")
}

pub(crate) fn read_tile(text: &str, word: &str, cells: usize) -> Result<u8, SyntaxError> {
    tile_of(word, cells).ok_or_else(|| SyntaxError::new(text, word, Message::unexpected(word, legend(cells))))
}

/// The board with these tiles, at most 25 of them, or the first cell at fault.
pub(crate) fn arrange(tiles: &[u8]) -> Result<Board, (usize, Message)> {
    let mut board = Board { tiles: [0; SLOTS], blank: 0 };
    let (highest, mut present) = (tiles.len() as u8 - 1, [false; SLOTS]);
    for (cell, &tile) in tiles.iter().enumerate() {
        if tile > highest {
            return Err((
                cell,
                message!(tile_too_high { tile, highest }, "found tile {tile}, but the highest is {highest}"),
            ));
        }
        if std::mem::replace(&mut present[slot(tile)], true) {
            let missing = (0..highest).find(|number| !tiles.contains(number)).unwrap_or(highest);
            return Err((
                cell,
                message!(tile_twice { tile, missing }, "{tile} appears twice, and {missing} is missing"),
            ));
        }
        board.tiles[cell] = tile;
        if tile == 0 {
            board.blank = cell as u8;
        }
    }
    Ok(board)
}
