//! Boards in a form of the puzzle's own, such as a scramble, beside those that are its cells.

use idastar::Message;

use super::line::{Line, Parsed};
use crate::error::TextError;

/// A board of several lines has at most so many bytes.
const LONGEST: usize = 16 << 20;

/// What a puzzle makes of some text: a line, or the lines since the first that it called [`Unfinished`](Self::Unfinished).
pub enum Form<Board> {
    /// It is not in this form.
    Other,
    /// It is a board.
    Board(Board),
    /// It is a board, unless the lines after it show that it is a row of cells.
    BoardOrRow(Board),
    /// It goes on in the next line.
    Unfinished,
    /// It says that no more boards follow.
    End,
    /// It is in this form, but wrong at this offset in bytes.
    Fault(usize, Message),
}

impl<Board> Form<Board> {
    /// The same, with the board in another type.
    pub fn map<Other>(self, convert: impl FnOnce(Board) -> Other) -> Form<Other> {
        match self {
            Self::Other => Form::Other,
            Self::Board(board) => Form::Board(convert(board)),
            Self::BoardOrRow(board) => Form::BoardOrRow(convert(board)),
            Self::Unfinished => Form::Unfinished,
            Self::End => Form::End,
            Self::Fault(offset, message) => Form::Fault(offset, message),
        }
    }
}

impl<Board> From<Result<Board, idastar::grid::SyntaxError>> for Form<Board> {
    fn from(result: Result<Board, idastar::grid::SyntaxError>) -> Self {
        result.map_or_else(|error| Self::Fault(error.offset(), error.into()), Self::Board)
    }
}

/// The lines so far of a board that has several, with the number of the first.
#[derive(Clone, Default)]
pub struct Unfinished(Option<(u64, String)>);

impl Unfinished {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Reads a line, after those that are unfinished. Gives the number of the line on which the form begins.
    pub fn read<Board>(&mut self, line: Line<'_>, read: &dyn Fn(&str) -> Form<Board>) -> Parsed<(u64, Form<Board>)> {
        let (first, mut text) =
            self.0.take().map_or((line.number, String::new()), |(first, text)| (first, text + "\n"));
        text.push_str(line.text);
        match read(&text) {
            Form::Fault(offset, message) => Err(TextError::in_text(first, &text, offset, message)),
            Form::Unfinished => {
                let is_too_long = text.len() > LONGEST;
                self.0 = Some((first, text));
                if is_too_long { self.finish() } else { Ok(()) }.map(|()| (first, Form::Unfinished))
            }
            form => Ok((first, form)),
        }
    }

    pub fn finish(&self) -> Parsed {
        let unfinished = |(first, text): &(u64, String)| {
            TextError::in_text(
                *first,
                text,
                0,
                idastar::message!(unfinished_board, "the board that begins here has no end"),
            )
        };
        self.0.as_ref().map(unfinished).map_or(Ok(()), Err)
    }
}
