//! Boards and moves as text, and boards as lists of pieces.

use idastar::grid::{Grid, Marks};
use idastar::{Message, message};

use crate::marks::read_piece;
use crate::rules::place;
use crate::{Board, Knights, Move, Piece};

fn wrong_shape() -> Message {
    message!(wrong_shape, "the board does not have the shape of the goal")
}

impl Knights {
    /// The position with these pieces, in reading order.
    /// Wrong numbers of knights make a position, though one with an [`obstacle`](Self::obstacle).
    ///
    /// # Errors
    /// If the numbers of squares or of empty squares are not the goal's.
    #[inline]
    pub fn board(&self, pieces: impl ExactSizeIterator<Item = Piece>) -> Result<Board, Message> {
        if pieces.len() != self.squares.len() {
            return Err(wrong_shape());
        }
        let board = place(&self.squares, pieces);
        let (found, expected) = (board.empty.len(), self.goal.empty.len());
        if found == expected {
            return Ok(board);
        }
        Err(message!(
            empty_squares { found, expected },
            "the board has {found} empty squares, but the goal has {expected}"
        ))
    }

    /// The pieces of a position, in reading order.
    pub fn pieces(&self, board: &Board) -> impl ExactSizeIterator<Item = Piece> {
        self.squares.iter().map(|&square| board.piece(square))
    }

    /// Reads a position drawn like the goal in [`Knights::new`].
    ///
    /// # Errors
    /// If the text is malformed or does not fit the puzzle.
    pub fn parse(&self, picture: &str) -> Result<Board, Message> {
        let (grid, marks) = Grid::parse(picture, Marks::Characters)?;
        let pieces = marks.iter().map(|mark| read_piece(picture, mark)).collect::<Result<Vec<_>, _>>()?;
        if grid == *self.grid() { self.board(pieces.into_iter()) } else { Err(wrong_shape()) }
    }

    /// Writes a position on one line, with `/` between rows.
    pub fn format(&self, board: &Board) -> String {
        let grid = self.grid();
        let mut rows = vec![vec!['#'; grid.columns()]; grid.rows()];
        for (&(row, column), piece) in grid.places().iter().zip(self.pieces(board)) {
            rows[row][column] = piece.mark();
        }
        rows.join(&'/').into_iter().collect()
    }

    /// A cell's name as in chess: files from the left, ranks from the bottom.
    ///
    /// # Panics
    /// If the grid has no such cell.
    pub fn cell_name(&self, cell: usize) -> &str {
        &self.names[self.squares[cell].index()]
    }

    /// A move's name, such as `b1-c3`.
    pub fn name(&self, mv: Move) -> String {
        [&self.names[mv.from.index()], "-", &self.names[mv.to.index()]].concat()
    }
}
