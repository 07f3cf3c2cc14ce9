//! Positions and moves.

use crate::bitboard::{Bitboard, Square};

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// A white knight, written `0`, `W` or `♘`.
    White,
    /// A black knight, written `1`, `B` or `♞`.
    Black,
    /// Nothing, written `*`, `.` or `_`.
    Empty,
}

impl Piece {
    pub(crate) const COLOURS: [Self; 2] = [Self::White, Self::Black];
}

/// A position. It has a meaning only for the [`Knights`](crate::Knights) that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) black: Bitboard,
    /// Every other square holds a white knight.
    pub(crate) empty: Bitboard,
}

impl Board {
    /// The squares of `within` that hold `piece`.
    #[inline]
    pub(crate) fn holding(&self, piece: Piece, within: Bitboard) -> Bitboard {
        match piece {
            Piece::White => within - self.black - self.empty,
            Piece::Black => within & self.black,
            Piece::Empty => within & self.empty,
        }
    }

    pub(crate) fn piece(&self, square: Square) -> Piece {
        match (self.black.has(square), self.empty.has(square)) {
            (true, _) => Piece::Black,
            (_, true) => Piece::Empty,
            _ => Piece::White,
        }
    }

    /// Swaps a knight with an empty square, so the same call takes a move back.
    #[inline]
    pub(crate) fn swap(&mut self, mv: Move) {
        let both = Bitboard::of(mv.from) | Bitboard::of(mv.to);
        self.empty = self.empty ^ both;
        self.black = self.black ^ both.when(!(self.black & both).is_empty());
    }
}

/// A jump onto an empty square. [`Knights::name`](crate::Knights::name) writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub(crate) from: Square,
    pub(crate) to: Square,
}
