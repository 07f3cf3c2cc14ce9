//! Boards and moves as text, and boards as lists of pieces.

use idastar::grid::{Grid, Marks, SyntaxError};

use crate::marks::read_piece;
use crate::rules::place;
use crate::{Board, Knights, Move, Piece};

/// Why a board is not a position of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// The text is not a picture of a board.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// The squares are not the puzzle's.
    #[error("the board does not have the shape of the goal")]
    Shape,
    /// The number of empty squares is not the goal's.
    #[error("the board has {found} empty squares, but the goal has {expected}")]
    EmptySquares {
        /// On the board.
        found: u32,
        /// In the goal.
        expected: u32,
    },
}

impl Knights {
    /// The position with these pieces, in reading order.
    /// Wrong numbers of knights make a position, though one with an [`obstacle`](Self::obstacle).
    ///
    /// # Errors
    /// If the numbers of squares or of empty squares are not the goal's.
    #[inline]
    pub fn board(&self, pieces: impl ExactSizeIterator<Item = Piece>) -> Result<Board, Misfit> {
        if pieces.len() != self.squares.len() {
            return Err(Misfit::Shape);
        }
        let board = place(&self.squares, pieces);
        let (found, expected) = (board.empty.len(), self.goal.empty.len());
        if found == expected { Ok(board) } else { Err(Misfit::EmptySquares { found, expected }) }
    }

    /// The pieces of a position, in reading order.
    pub fn pieces(&self, board: &Board) -> impl ExactSizeIterator<Item = Piece> {
        self.squares.iter().map(|&square| board.piece(square))
    }

    /// Reads a position drawn like the goal in [`Knights::new`].
    ///
    /// # Errors
    /// If the text is malformed or does not fit the puzzle.
    pub fn parse(&self, picture: &str) -> Result<Board, Misfit> {
        let (grid, marks) = Grid::parse(picture, Marks::Characters)?;
        let pieces = marks.iter().map(|mark| read_piece(picture, mark)).collect::<Result<Vec<_>, _>>()?;
        if grid == *self.grid() { self.board(pieces.into_iter()) } else { Err(Misfit::Shape) }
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
