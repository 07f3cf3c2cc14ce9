//! Lines that begin with their own number, as Korf's boards do.
//!
//! Such a line has one number too many, and so has a board with a typing mistake. Its first number is
//! surely a row number if it is no symbol, if it is set apart, or if the rows are numbered in rising order.

use idastar::message;

use super::line::{Emit, Line, Parsed, offset_in};
use super::syntax::{HOLE, Syntax};
use crate::error::TextError;

#[derive(Clone, Default)]
pub enum Numbering {
    /// No board has begun.
    #[default]
    Unknown,
    /// The first board has no number, or a sure one.
    Settled {
        is_numbered: bool,
    },
    InDoubt(Box<FirstRow>),
}

/// A first line with one number too many, whose board waits for the next line.
#[derive(Clone)]
pub struct FirstRow {
    line: u64,
    text: String,
    number: u64,
    /// The words without the first, and without the first one's twin.
    readings: [String; 2],
    /// Whether that twin is the last word, so that the line also reads as a board and a stray number.
    ends_with_twin: bool,
    codes: Vec<u8>,
}

impl FirstRow {
    fn doubt(&self) -> TextError {
        let ([numbered, stray], number) = (&self.readings, self.number);
        let message = message!(
            row_number_or_stray { number, numbered, stray },
            "there is one mark too many: this is either row {number} with the board {numbered}, or the board \
             {stray} with a stray {number}; remove one, or write the row number as \"{number}:\""
        );
        TextError::new(self.line, &self.text, 0, message)
    }

    /// Whether this row and one with that number begin a series. It may skip numbers, unless both rows end in a twin.
    fn is_followed_by(&self, number: u64, ends_with_twin: bool) -> bool {
        if self.ends_with_twin && ends_with_twin { number == self.number + 1 } else { number > self.number }
    }

    fn emit(&self, mut emit: impl Emit) -> Parsed {
        emit(&self.codes, self.line).map_err(|reason| TextError::new(self.line, &self.text, 0, reason))
    }
}

impl Numbering {
    /// `text`, which begins a board, without its row number if it has one.
    pub fn without_number<'t>(
        &mut self,
        syntax: &Syntax<'_>,
        line: Line<'_>,
        text: &'t str,
        emit: impl Emit,
    ) -> Parsed<&'t str> {
        let words: Vec<&str> = syntax.words(text).take(syntax.cells + 2).collect();
        let number =
            words.first().filter(|_| words.len() == syntax.cells + 1).and_then(|word| word.parse::<u64>().ok());
        let Some(number) = number else {
            match self {
                Self::Unknown => *self = Self::Settled { is_numbered: false },
                Self::InDoubt(first) => return Err(first.doubt()),
                Self::Settled { .. } => {}
            }
            return Ok(text);
        };
        let (rest, code) = (&text[offset_in(text, words[1])..], syntax.code(words[0]));
        // Dropping the first word or an equal second one gives the same board.
        let twin = (2..words.len()).find(|&at| code < HOLE && syntax.code(words[at]) == code);
        let twin = twin.filter(|_| !is_set_apart(text, &words));
        let ends_with_twin = twin == Some(syntax.cells);
        match (&*self, twin) {
            (Self::Settled { is_numbered: false }, Some(_)) => return Ok(text),
            (Self::Settled { .. }, _) => return Ok(rest),
            (Self::Unknown, None) => {}
            (Self::Unknown, Some(twin)) => {
                let readings = [0, twin].map(|at| [&words[..at], &words[at + 1..]].concat().join(" "));
                let (line, text, codes) = (line.number, line.text.into(), Vec::new());
                *self = Self::InDoubt(Box::new(FirstRow { line, text, number, readings, ends_with_twin, codes }));
                return Ok(rest);
            }
            (Self::InDoubt(first), Some(_)) if !first.is_followed_by(number, ends_with_twin) => {
                return Err(first.doubt());
            }
            (Self::InDoubt(first), _) => first.emit(emit)?,
        }
        *self = Self::Settled { is_numbered: true };
        Ok(rest)
    }

    /// Keeps back the board of a first line that is in doubt, and says whether it did.
    pub fn hold(&mut self, codes: &[u8]) -> bool {
        let Self::InDoubt(first) = self else { return false };
        first.codes = codes.into();
        true
    }

    /// A line that is the only one is part of no series.
    pub fn finish(&self) -> Parsed {
        if let Self::InDoubt(first) = self { Err(first.doubt()) } else { Ok(()) }
    }
}

/// Whether what follows the first word is unlike all that lies between the others.
fn is_set_apart(text: &str, words: &[&str]) -> bool {
    let gap = |pair: &[&str]| &text[offset_in(text, pair[0]) + pair[0].len()..offset_in(text, pair[1])];
    let mut gaps = words.windows(2).map(gap);
    gaps.next().is_some_and(|first| gaps.all(|other| other != first))
}
