//! Positions, and their text form.

use arrayvec::ArrayVec;
use idastar::grid::{Marks, SyntaxError};

use crate::Rotation;
use crate::pull::cells;

pub(crate) const SYMBOLS: usize = 9;

/// A position: one bit mask for each symbol on the board.
/// It has a meaning only for the [`Rotation`] that made it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) masks: ArrayVec<u64, SYMBOLS>,
    /// Bit `s` says that symbol `s` has a mask. The masks are in the order of their symbols.
    symbols: u16,
}

impl Board {
    /// Each symbol with its mask.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (u8, u64)> {
        cells(self.symbols.into()).map(|symbol| symbol as u8).zip(self.masks.iter().copied())
    }
}

/// Why a board is not a position of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// The text is not a list of symbols.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// The number of blocks is not the number of cells.
    #[error("the board has {found} blocks, but the layout has {expected} cells")]
    Blocks {
        /// On the board.
        found: usize,
        /// In the layout.
        expected: usize,
    },
    /// A symbol is not 1 to 9.
    #[error("found the symbol {0}, expected 1 to 9")]
    Symbol(u8),
}

impl Rotation {
    /// The position with these symbols, 1 to 9, in reading order.
    ///
    /// # Errors
    /// If there is not one such symbol for each cell.
    #[inline]
    pub fn board(&self, blocks: &[u8]) -> Result<Board, Misfit> {
        let expected = self.grid().places().len();
        if blocks.len() != expected {
            return Err(Misfit::Blocks { found: blocks.len(), expected });
        }
        let mut masks = [0; SYMBOLS];
        for (cell, &symbol) in blocks.iter().enumerate() {
            *masks.get_mut(usize::from(symbol).wrapping_sub(1)).ok_or(Misfit::Symbol(symbol))? |= 1 << cell;
        }
        let mut board = Board { masks: ArrayVec::new(), symbols: 0 };
        for (symbol, mask) in (1..).zip(masks).filter(|&(_, mask)| mask != 0) {
            board.masks.push(mask);
            board.symbols |= 1 << symbol;
        }
        Ok(board)
    }

    /// The symbols of a position, in reading order.
    pub fn blocks(&self, board: &Board) -> Vec<u8> {
        let mut blocks = vec![0; self.grid().places().len()];
        for (symbol, mask) in board.symbols() {
            cells(mask).for_each(|cell| blocks[cell] = symbol);
        }
        blocks
    }

    /// Reads a position: its symbols in reading order, in any layout.
    ///
    /// # Errors
    /// If the text is malformed or does not fit the puzzle.
    pub fn parse(&self, text: &str) -> Result<Board, Misfit> {
        let symbol = |mark: &str| {
            mark.parse()
                .map_err(|_| SyntaxError::new(text, mark, format!("found {mark:?}, expected a symbol from 1 to 9")))
        };
        self.board(&Marks::Characters.split(text).map(symbol).collect::<Result<Vec<u8>, _>>()?)
    }

    /// Writes a position on one line, with spaces between the symbols.
    pub fn format(&self, board: &Board) -> String {
        self.blocks(board).iter().flat_map(|&symbol| [' ', char::from(b'0' + symbol)]).skip(1).collect()
    }
}
