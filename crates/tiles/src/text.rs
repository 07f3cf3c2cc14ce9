//! Boards as text, and as lists of tiles.

use idastar::Message;
use idastar::grid::Marks;

use crate::board::{arrange, read_tile};
use crate::{Board, Tiles};

impl Tiles {
    /// The position with these tiles in reading order, and 0 for the blank.
    ///
    /// # Errors
    /// Unless each tile is there once.
    pub fn board(&self, tiles: &[u8]) -> Result<Board, Message> {
        let expected = self.cell_count().into();
        if tiles.len() != expected {
            return Err(Message::wrong_length(tiles.len(), expected));
        }
        arrange(tiles).map_err(|(_, message)| message)
    }

    /// The tiles of a position in reading order, with 0 for the blank.
    pub fn tiles<'a>(&self, board: &'a Board) -> &'a [u8] {
        &board.tiles[..self.cell_count().into()]
    }

    /// Reads a position: its numbers in reading order, in any layout, with `0` or `x` for the blank.
    ///
    /// # Errors
    /// If the text is malformed or does not fit the puzzle.
    pub fn parse(&self, text: &str) -> Result<Board, Message> {
        self.board(
            &Marks::Words
                .split(text)
                .map(|mark| read_tile(text, mark, self.cell_count().into()))
                .collect::<Result<Vec<_>, _>>()?,
        )
    }

    /// Writes a position on one line, with spaces between the numbers.
    pub fn format(&self, board: &Board) -> String {
        self.tiles(board).iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
    }
}
