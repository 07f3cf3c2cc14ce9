//! An error in a user's text, shown at its place.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::wording::printable;

/// An error in a line of text. It displays as `LINE: message`, and then the line with a caret under the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    line: u64,
    column: usize,
    /// The text that is shown on either side of the place.
    before: String,
    after: String,
    message: String,
}

/// Characters shown on either side of the place.
const CONTEXT: usize = 60;

impl TextError {
    /// `offset` is in bytes, and may lie past the end of the line.
    #[cold]
    pub(crate) fn new(line: u64, text: &str, offset: usize, message: impl Into<String>) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let column = before.chars().count() + 1;
        let before = before
            .char_indices()
            .nth_back(CONTEXT)
            .map_or_else(|| before.into(), |(cut, _)| format!("…{}", &before[cut..]));
        let after =
            after.char_indices().nth(CONTEXT).map_or_else(|| after.into(), |(cut, _)| format!("{}…", &after[..cut]));
        Self(Box::new(Parts { line, column, before, after, message: message.into() }))
    }

    /// The number of the line, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The place in the line, in characters from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What is wrong, without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn followed_by(mut self, more: &str) -> Self {
        self.0.message += more;
        self
    }
}

impl std::error::Error for TextError {}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts { line, before, after, message, .. } = &*self.0;
        write!(f, "{line}: {}", printable(message))?;
        if [before, after].iter().any(|text| text.contains('\0')) {
            write!(f, " (save the file as UTF-8, or as UTF-16 with a byte-order mark)")?;
        }
        if before.trim().is_empty() && after.trim().is_empty() {
            return Ok(());
        }
        let (before, after) = (printable(before), printable(after));
        let (line, indent) = (line.to_string(), before.width());
        write!(f, "\n  {line} | {before}{after}\n  {} | {}^", " ".repeat(line.len()), " ".repeat(indent))
    }
}
