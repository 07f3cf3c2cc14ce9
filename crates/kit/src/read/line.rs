//! A line of input, and what the layouts make of lines.

use idastar::Message;

use crate::error::TextError;
use crate::wording::printable;

pub type Parsed<T = ()> = Result<T, TextError>;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: u64,
    pub text: &'a str,
}

impl Line<'_> {
    #[cold]
    pub fn error(&self, offset: usize, message: Message) -> TextError {
        TextError::new(self.number, self.text, offset, message)
    }

    /// An error at `part`, which is a slice of the line.
    #[cold]
    pub fn error_at(&self, part: &str, message: Message) -> TextError {
        self.error(offset_in(self.text, part), message)
    }

    /// An error in one of the line's `parts`, which was read as a line of its own, at its place in the whole line.
    #[cold]
    pub fn place<'p>(&self, error: TextError, mut parts: impl Iterator<Item = &'p str>) -> TextError {
        let [before, after] = error.excerpt();
        match parts.find(|part| printable(part).strip_prefix(before) == Some(after)) {
            Some(part) => self.error(offset_in(self.text, part) + before.len(), error.message().clone()),
            None => error,
        }
    }
}

/// Where `part`, a slice of `text`, begins.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}

/// Takes the cells of a whole board, and the number of its first line.
/// It fails with the reason why they are no position of the puzzle.
pub trait Emit: FnMut(&[u8], u64) -> Result<(), Message> {}

impl<F: FnMut(&[u8], u64) -> Result<(), Message>> Emit for F {}
