//! Boards that are lists of symbols.
//!
//! The layout is free, but a board that lost a symbol must not borrow one from the next. So a
//! board may end inside a line only where that cannot be what happened.

use idastar::{Message, message};

use super::line::{Emit, Line, Parsed};
use super::numbering::Numbering;
use super::syntax::{HOLE, Syntax, characters};
use crate::error::TextError;
use crate::wording::counted;

/// Lines within this many symbols of a board's length are faulty boards, not wrapped text.
const NEAR: usize = 2;

#[derive(Clone, Default)]
pub struct List {
    /// The codes that are not yet part of a board.
    pending: Vec<u8>,
    /// The line on which they start, and the number and text of the last that added to them.
    first_line: u64,
    last_line: (u64, String),
    wrapping: Option<Wrapping>,
    /// Whether some row of the board at hand is not as long as the puzzle is high.
    is_upright: bool,
    numbering: Numbering,
}

/// How long the lines are.
#[derive(Clone, Copy)]
struct Wrapping {
    first_width: usize,
    is_even: bool,
}

impl List {
    pub fn is_between_boards(&self) -> bool {
        self.pending.is_empty()
    }

    /// Reads the usual line, a whole board of one-byte symbols with one space between them, and says whether it was.
    #[inline]
    pub fn read_plain_board(&mut self, syntax: &Syntax<'_>, text: &str) -> bool {
        let follows_such_lines = self.wrapping.is_some_and(|wrapping| wrapping.first_width == syntax.cells);
        if text.len() + 1 != 2 * syntax.cells || !self.pending.is_empty() || !follows_such_lines || syntax.is_distinct {
            return false;
        }
        let (pairs, last) = text.as_bytes().as_chunks::<2>();
        self.pending.extend(pairs.iter().map(|&[mark, _]| syntax.ascii[usize::from(mark)]));
        self.pending.push(syntax.ascii[usize::from(last[0])]);
        let is_plain = pairs.iter().fold(true, |all, &[_, gap]| all & (gap == b' '))
            && self.pending.iter().fold(0, |highest, &code| code.max(highest)) < HOLE;
        if !is_plain {
            self.pending.clear();
        }
        is_plain
    }

    #[inline]
    pub fn emit_plain_board(&mut self, line: Line<'_>, mut emit: impl Emit) -> Parsed {
        emit(&self.pending, line.number).map_err(|reason| line.error(0, reason))?;
        self.pending.clear();
        Ok(())
    }

    /// Reads `text`, the part of the line that holds cells. Says whether it ends with the terminator.
    pub fn feed(&mut self, syntax: &Syntax<'_>, line: Line<'_>, text: &str, mut emit: impl Emit) -> Parsed<bool> {
        let carried = self.pending.len();
        let text = match syntax.is_distinct && !syntax.is_strict() && carried == 0 {
            true => self.numbering.without_number(syntax, line, text, &mut emit)?,
            false => text,
        };
        let has_end = self.read_codes(syntax, line, text)?;
        if self.pending.len() > carried {
            self.check_layout(syntax, line, carried)?;
            self.emit_boards(syntax, line, carried, &mut emit)?;
        }
        if has_end { self.finish(syntax).map(|()| true) } else { Ok(false) }
    }

    pub fn finish(&mut self, syntax: &Syntax<'_>) -> Parsed {
        self.numbering.finish()?;
        if self.pending.is_empty() { Ok(()) } else { Err(self.short_board(syntax, self.pending.len())) }
    }

    /// Adds the codes of `text` to those pending, and says whether the terminator follows them.
    fn read_codes(&mut self, syntax: &Syntax<'_>, line: Line<'_>, text: &str) -> Parsed<bool> {
        let last_word = syntax.words(text).last();
        for group in syntax.groups(text) {
            let (words, before) = (syntax.words(group), self.pending.len());
            let is_alone = words.clone().nth(1).is_none();
            let widths = || words.clone().map(|word| word.chars().count());
            let is_rows = [syntax.columns, syntax.cells].iter().any(|&whole| widths().all(|width| width == whole));
            // Symbols run together if they fill their group, or if each word is a row or a board.
            let may_run_together = is_rows || is_alone && !syntax.is_distinct;
            for word in words {
                let is_last = last_word.is_some_and(|last| std::ptr::eq(last, word));
                let is_apart = is_alone || self.pending.len().is_multiple_of(syntax.cells);
                if syntax.has_terminator && word == "0" && is_last && is_apart {
                    return Ok(true);
                }
                // `01` alone on its line is a row of a board that is two wide, and elsewhere a number.
                let is_symbol = syntax.code(word) < HOLE && !(is_alone && is_rows && word.starts_with('0'));
                let is_run = may_run_together && !is_symbol;
                for mark in word.split_inclusive(|_| is_run).filter(|mark| !syntax.is_padding(mark)) {
                    match syntax.code(mark) {
                        code @ ..HOLE => self.pending.push(code),
                        _ => return Err(line.error_at(word, unexpected(syntax, word))),
                    }
                }
            }
            self.is_upright |= self.pending.len() - before != syntax.rows();
        }
        Ok(false)
    }

    /// Refuses a line that ends a board and goes on, unless the layout shows that to be meant.
    fn check_layout(&mut self, syntax: &Syntax<'_>, line: Line<'_>, carried: usize) -> Parsed {
        let (total, cells) = (self.pending.len(), syntax.cells);
        let width = total - carried;
        let before = self.wrapping.unwrap_or(Wrapping { first_width: width, is_even: true });
        self.wrapping = Some(Wrapping { is_even: before.is_even && width == before.first_width, ..before });

        let stays_in_board = total <= cells;
        let holds_whole_boards = carried == 0 && total % cells == 0;
        let is_evenly_wrapped = before.is_even
            && before.first_width.abs_diff(cells) > NEAR
            && (width == before.first_width || total % cells == 0);
        // Distinct symbols that borrow one almost always repeat one, and are refused for that.
        let borrowing_would_show = syntax.is_distinct && width.abs_diff(cells) > 1;
        if stays_in_board || holds_whole_boards || is_evenly_wrapped || borrowing_would_show {
            return Ok(());
        }
        let (missing, surplus) = (cells - carried, total - cells);
        if carried > 0 && (width >= cells || missing < surplus) {
            return Err(self.short_board(syntax, carried));
        }
        let board = board_from(if carried > 0 { self.first_line } else { line.number }, line.number);
        Err(line.error(
            usize::MAX,
            message!(long_board { board, total, cells }, "{board} has {total} numbers by here, expected {cells}"),
        ))
    }

    fn emit_boards(&mut self, syntax: &Syntax<'_>, line: Line<'_>, carried: usize, emit: &mut impl Emit) -> Parsed {
        let mut start = if carried == 0 { line.number } else { self.first_line };
        let (rows, columns) = (syntax.rows(), syntax.columns);
        for board in self.pending.chunks_exact(syntax.cells) {
            let is_transposed = !std::mem::take(&mut self.is_upright) && rows != columns && rows.min(columns) > 1;
            if is_transposed && syntax.is_distinct && self.pending.len() == syntax.cells {
                let message = message!(
                    transposed { rows, columns },
                    "found {columns} rows of {rows}, but the puzzle has {rows} rows of {columns}"
                );
                return Err(line.error(0, message));
            }
            let placed = |reason: Message| match start < line.number {
                true => message!(in_board { board = board_from(start, line.number), reason }, "in {board}, {reason}"),
                false => reason,
            };
            if !self.numbering.hold(board) {
                emit(board, start).map_err(|reason| line.error(0, placed(reason)))?;
            }
            start = line.number;
        }
        self.pending.drain(..self.pending.len() - self.pending.len() % syntax.cells);
        if !self.pending.is_empty() {
            (self.first_line, self.last_line) = (start, (line.number, line.text.into()));
        }
        Ok(())
    }

    #[cold]
    fn short_board(&self, syntax: &Syntax<'_>, found: usize) -> TextError {
        let (line, text) = &self.last_line;
        let (board, cells) = (board_from(self.first_line, *line), syntax.cells);
        let may_be_count = found == 1 && self.wrapping.is_some_and(|wrapping| wrapping.first_width == 1);
        let hint = (may_be_count && syntax.is_strict()).then(|| message!(no_count_here, "a count has no place here"));
        let message = message!(
            short_board { board, found, cells },
            "{board} ends after {}, expected {cells}",
            counted(found as u64, "number")
        );
        TextError::new(*line, text, usize::MAX, message.with_hint(hint))
    }
}

/// The board that began on line `start`, in a message about the `current` line.
fn board_from(start: u64, current: u64) -> Message {
    if start < current {
        message!(board_from { start }, "the board from line {start}")
    } else {
        message!(whole_board, "the board")
    }
}

fn unexpected(syntax: &Syntax<'_>, word: &str) -> Message {
    let (length, cells) = (characters(word).count(), syntax.cells);
    if syntax.is_distinct && length > syntax.columns && syntax.cells_in(word).is_some() {
        return message!(run_together { length, cells }, "found {length} symbols run together, expected {cells}");
    }
    syntax.unexpected(word)
}
