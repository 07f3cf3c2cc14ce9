//! The marks of pieces, and the names of files.

use idastar::grid::SyntaxError;
use idastar::{Message, message};

use crate::Piece;

impl Piece {
    /// The piece that a character stands for, in either case.
    pub const fn from_mark(mark: char) -> Option<Self> {
        match mark {
            '0' | 'W' | 'w' | '♘' => Some(Self::White),
            '1' | 'B' | 'b' | '♞' => Some(Self::Black),
            '*' | '.' | '_' => Some(Self::Empty),
            _ => None,
        }
    }

    /// `0`, `1` or `*`.
    pub const fn mark(self) -> char {
        match self {
            Self::White => '0',
            Self::Black => '1',
            Self::Empty => '*',
        }
    }
}

pub(crate) fn legend() -> Message {
    message!(knight_marks, "1 or B (black), 0 or W (white), * or . (empty)")
}

/// What somebody who wrote this unknown mark probably meant.
pub(crate) fn hint_for(mark: &str) -> Option<Message> {
    let hint = || message!(numbered_knights, "numbered knights are not supported: those of one colour are all alike");
    mark.parse::<u8>().is_ok().then(hint)
}

pub(crate) fn read_piece(picture: &str, mark: &str) -> Result<Piece, SyntaxError> {
    let expected = || message!(or_hole { marks = legend() }, "{marks}, or # (no square)");
    let unknown = || SyntaxError::new(picture, mark, Message::unexpected(mark, expected()).with_hint(hint_for(mark)));
    mark.chars().next().and_then(Piece::from_mark).ok_or_else(unknown)
}
