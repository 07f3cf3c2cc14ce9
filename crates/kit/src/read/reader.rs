//! Text in pieces of any size, to boards.

use idastar::message;

use super::draft::Draft;
use super::levels::Collection;
use super::line::{Line, Parsed};
use super::notation::Notation;
use super::readings::Readings;
use super::syntax::Layout;
use super::tally::{Case, Tally};
use super::timer::Table;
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
    pub(super) notation: Notation<'a, Board>,
    /// The lines so far of a board in a form that has several, with the number of the first.
    pub(super) block: Option<(u64, String)>,
    pub(super) letters: Letters,
    pub(super) collection: Collection,
    pub(super) readings: Readings<Board>,
    /// The start of a line whose end has not come yet.
    unfinished: String,
    lines: u64,
    /// Whether the last line ended with CR, so that an LF right after it ends none.
    is_after_return: bool,
    /// Set at the end of the text, or at the first error.
    end: Option<Parsed>,
}

/// What is known of lines whose letters may be moves or a position.
#[derive(Default)]
pub(super) struct Letters {
    /// The lines that wait, with their numbers, and all their letters.
    pub lines: Vec<(u64, String)>,
    pub letters: String,
    /// While those lines are handed on: whether they are a position.
    pub are_position: Option<bool>,
    /// If the last line was part of a position: its letters, and those of the position so far.
    pub begun: Option<(usize, usize)>,
    pub table: Option<Table>,
}

impl<Board: Clone + PartialEq> Notation<'_, Board> {
    /// Reads the boards of a whole text. [`Reader`] takes it piece by piece.
    ///
    /// # Errors
    /// The first error in the text.
    pub fn read_all(self, text: &str) -> Result<Vec<Board>, TextError> {
        let mut reader = Reader::new(self);
        reader.push(text);
        reader.close();
        let boards = reader.take(usize::MAX).into_iter().map(|case| case.board).collect();
        reader.error().map_or(Ok(boards), |error| Err(error.clone()))
    }
}

impl<'a, Board: Clone + PartialEq> Reader<'a, Board> {
    /// A reader that has had no text yet.
    pub fn new(notation: Notation<'a, Board>) -> Self {
        let (letters, readings, unfinished) = (Letters::default(), Readings::new(), String::new());
        Self {
            notation,
            block: None,
            letters,
            collection: Collection::default(),
            readings,
            unfinished,
            lines: 0,
            is_after_return: false,
            end: None,
        }
    }

    /// Makes a bad board a case of its own, which [`take_all`](Self::take_all) gives, and not the end of the boards.
    pub fn keep_going(&mut self) {
        self.readings.keeps_going = true;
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
            let forms = self.end_wait(false).and_then(|()| self.end_block()).and_then(|()| self.end_collection());
            self.end = Some(forms.and_then(|()| self.readings.finish(&self.notation.syntax)));
        }
    }

    /// Whether a whole level is held back only because its title may follow, after the empty line.
    pub fn awaits_title(&self) -> bool {
        self.collection.awaits_title
    }

    /// Gives such a level out. Call this when a pipe has fallen silent.
    pub fn stop_awaiting_title(&mut self) {
        if self.end.is_none() && self.awaits_title() {
            self.end = self.end_level(false).err().map(Err);
        }
    }

    /// Forgets all text so far, and reads one that is to be exactly one board, with no count.
    ///
    /// # Errors
    /// What is wrong with it.
    pub fn read_one(&mut self, text: &str) -> Result<Case<Board>, TextError> {
        (self.block, self.letters, self.collection, self.unfinished) = Default::default();
        (self.readings, self.lines, self.is_after_return, self.end) = (Readings::new(), 0, false, None);
        self.notation.syntax.is_one_board = true;
        self.push(text);
        self.close();
        let (error, mut cases) = (self.error().cloned(), self.take(2));
        let several = |line| {
            TextError::new(
                line,
                "",
                0,
                message!(several_goals { found = self.total() }, "found {found} boards, expected one"),
            )
        };
        match (error, cases.pop()) {
            (Some(error), _) => Err(error),
            (_, Some(case)) if cases.is_empty() => Ok(case),
            (_, second) => Err(several(second.map_or(1, |case| case.line))),
        }
    }

    /// How many boards can be taken now.
    #[inline]
    pub fn ready(&self) -> usize {
        self.readings.ready.len()
    }

    /// The board that would be taken next, with its number, if it is ready and good.
    pub fn peek(&self) -> Option<(u64, &Board)> {
        self.readings.ready.front().and_then(|case| Some((case.number, case.board.as_ref().ok()?)))
    }

    /// The next boards, up to `most`. Those before an error can still be taken.
    pub fn take(&mut self, most: usize) -> Vec<Case<Board>> {
        self.take_all(most).into_iter().flat_map(Case::transpose).collect()
    }

    /// The same with the bad boards too, for a reader that [keeps going](Self::keep_going).
    pub fn take_all(&mut self, most: usize) -> Vec<Case<Result<Board, TextError>>> {
        self.readings.ready.drain(..most.min(self.ready())).collect()
    }

    /// How many boards have been read, taken or not.
    pub fn total(&self) -> u64 {
        self.readings.total
    }

    /// How many boards the text says that it has.
    pub fn count(&self) -> Option<u64> {
        self.readings.best().map(|reading| Some(reading.tally.count.as_ref()?.boards)).min()?
    }

    /// Whether the text has been closed, or has an error.
    #[inline]
    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// Whether the text itself has said that no board follows.
    pub fn is_complete(&self) -> bool {
        self.readings.best().all(|reading| reading.tally.is_complete())
    }

    /// Whether a board is held back until its paragraph ends.
    pub fn is_waiting(&self) -> bool {
        !self.letters.lines.is_empty()
            || self.collection.is_waiting()
            || self.readings.best().any(|reading| !reading.tally.held.is_empty())
    }

    /// The error that ended the boards, if one did.
    pub fn error(&self) -> Option<&TextError> {
        self.end.as_ref()?.as_ref().err()
    }

    /// Whether the error is in the first board, and that board seems to have another size than the puzzle.
    pub fn suspects_another_size(&self) -> bool {
        let is_short = |error: &TextError| matches!(error.message().kind(), "short_board" | "too_few_rows");
        let is_other = self.readings.best().all(|reading| reading.seen.begins_well == Some(false));
        let is_free = !self.notation.syntax.is_strict() && self.notation.cells().is_some();
        is_free && self.total() == 0 && self.error().is_some_and(|error| is_other || is_short(error))
    }

    fn read_lines(&mut self, text: &str) -> Parsed {
        let mut start = 0;
        loop {
            start += self.read_plain_pictures(&text.as_bytes()[start..])?;
            let Some(length) = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[start..]) else { break };
            let end = start + length;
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

    /// Reads the plain pictures that the text begins with, which is all of a large file, and returns their length in bytes.
    #[inline(always)]
    fn read_plain_pictures(&mut self, text: &[u8]) -> Parsed<usize> {
        let (notation, mut start) = (&self.notation, 0);
        while notation.syntax.layout == Layout::Rows
            && self.unfinished.is_empty()
            && let Some(length) = self.readings.take_plain(notation, |draft, tally| {
                draft.add_plain_picture(notation, self.lines + 1, &text[start..], tally)
            })?
        {
            (start, self.is_after_return) = (start + length, false);
            self.lines += notation.syntax.rows() as u64;
        }
        Ok(start)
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
        let (notation, line) = (&self.notation, Line { number: self.lines, text });
        let add = |draft: &mut Draft, tally: &mut Tally<Board>| {
            match notation.syntax.layout {
                Layout::Rows => draft.add_plain_row(notation, line, tally),
                _ => draft.add_plain_list(notation, line, tally),
            }
            .then_some(())
        };
        if self.readings.take_strict_count(&notation.syntax, line)?
            || self.readings.take_plain(notation, add)?.is_some()
        {
            return Ok(());
        }
        match &self.notation.levels {
            Some(levels) => self.take_level_line(levels.kind_of_line, line),
            None => self.take_line(line),
        }
    }
}
