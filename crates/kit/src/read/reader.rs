//! Text in pieces of any size, to boards.

use idastar::message;

use super::line::{Line, Parsed};
use super::notation::Notation;
use super::parser::{Case, Parser};
use super::readings::Readings;
use super::syntax::Layout;
use crate::error::TextError;
use crate::wording::bytes;

const LONGEST_LINE: usize = 16 << 20;

/// Reads boards from text that arrives piece by piece. How it is cut into pieces makes no difference, and
/// a board is given out only when no later text can change it.
///
/// ```
/// use idastar_kit::{Notation, Reader};
///
/// let mut reader = Reader::new(Notation::lines(|line| Ok(line.len())));
/// reader.push("one\nthr");
/// assert_eq!(reader.take(9)[0].board, 3);
/// reader.push("ee");
/// reader.close();
/// assert_eq!((reader.take(9)[0].board, reader.error()), (5, None));
/// ```
pub struct Reader<'a, Board> {
    notation: Notation<'a, Board>,
    readings: Readings<Board>,
    /// The start of a line whose end has not come yet.
    unfinished: String,
    lines: u64,
    /// Whether the last line ended with CR, so that an LF right after it ends none.
    is_after_return: bool,
    /// Set at the end of the text, or at the first error.
    end: Option<Parsed>,
    /// Whether the error came only with the end of the text.
    ran_out: bool,
}

impl<'a, Board: Clone + PartialEq> Reader<'a, Board> {
    /// A reader that has had no text yet.
    pub fn new(notation: Notation<'a, Board>) -> Self {
        let (readings, unfinished) = (Readings::new(&notation.syntax), String::new());
        Self { notation, readings, unfinished, lines: 0, is_after_return: false, end: None, ran_out: false }
    }

    /// Reads the next piece of text. Lines end at LF, CRLF or CR.
    // Front ends then share the kit's copy of it, which is optimised for speed.
    #[inline(never)]
    pub fn push(&mut self, text: &str) {
        if self.end.is_none() {
            self.end = self.read_lines(text).err().map(Err);
        }
    }

    /// Says that the text has ended.
    pub fn close(&mut self) {
        if !self.unfinished.is_empty() {
            self.push("\n");
        }
        if self.end.is_none() {
            let is_empty = self.readings.certain().is_some_and(Parser::has_nothing);
            let empty = || Err(TextError::new(1, "", 0, message!(empty_input, "the input is empty; expected boards")));
            self.end =
                Some(self.readings.finish(&self.notation).and_then(|()| if is_empty { empty() } else { Ok(()) }));
            self.ran_out = true;
        }
    }

    /// How many boards can be taken now.
    #[inline]
    pub fn ready(&self) -> usize {
        self.readings.certain().map_or(0, Parser::sure)
    }

    /// The next boards, up to `most`. Those before an error can still be taken.
    pub fn take(&mut self, most: usize) -> Vec<Case<Board>> {
        let count = most.min(self.ready());
        self.readings.certain_mut().map_or_else(Vec::new, |parser| parser.cases.drain(..count).collect())
    }

    /// How many boards have been read, taken or not.
    pub fn total(&self) -> u64 {
        self.readings.certain().map_or(0, |parser| parser.total)
    }

    /// How many boards the text says that it has.
    pub fn count(&self) -> Option<u64> {
        self.readings.certain().and_then(Parser::count)
    }

    /// Whether the text has been closed, or has an error.
    #[inline]
    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// Whether the text itself has said that no board follows.
    pub fn is_complete(&self) -> bool {
        self.readings.certain().is_some_and(Parser::is_complete)
    }

    /// Whether a board is held back, because an earlier line could be a header or part of a board.
    #[doc(hidden)]
    pub fn is_in_doubt(&self) -> bool {
        self.readings.certain().is_none() && self.readings.likeliest(&self.notation.syntax).total > 0
    }

    /// The error that ended the boards, if one did.
    pub fn error(&self) -> Option<&TextError> {
        self.end.as_ref()?.as_ref().err()
    }

    /// Whether the error is in the first board, and that board seems to have another size than the puzzle.
    #[doc(hidden)]
    pub fn suspects_another_size(&self) -> bool {
        let syntax = &self.notation.syntax;
        let parser = self.readings.likeliest(syntax);
        let is_first_board = parser.total == 0 && parser.first_width.is_some() && self.error().is_some();
        let is_other = self.ran_out && !parser.is_between_boards() || !parser.begins_with_whole_rows(syntax);
        is_first_board && is_other && !parser.begins_damaged && !syntax.is_strict() && syntax.layout != Layout::Lines
    }

    fn read_lines(&mut self, text: &str) -> Parsed {
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
            let (line, is_return) = (&text[start..end], text.as_bytes()[end] == b'\r');
            let was_after_return = std::mem::replace(&mut self.is_after_return, is_return);
            start = end + 1;
            if !self.unfinished.is_empty() || line.len() > LONGEST_LINE {
                self.extend_line(line)?;
                let line = std::mem::take(&mut self.unfinished);
                self.read_line(&line)?;
            } else if is_return || !line.is_empty() || !was_after_return {
                self.read_line(line)?;
            }
        }
        self.extend_line(&text[start..])
    }

    fn extend_line(&mut self, more: &str) -> Parsed {
        if self.unfinished.len() + more.len() > LONGEST_LINE {
            let start: String = self.unfinished.chars().chain(more.chars()).take(100).collect();
            return Err(TextError::new(
                self.lines + 1,
                &start,
                0,
                message!(long_line { most = bytes(LONGEST_LINE as u128) }, "a line has at most {most}"),
            ));
        }
        self.unfinished.push_str(more);
        Ok(())
    }

    #[inline(always)]
    fn read_line(&mut self, text: &str) -> Parsed {
        self.lines += 1;
        self.readings.feed(&self.notation, Line { number: self.lines, text })
    }
}
