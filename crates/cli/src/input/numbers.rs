//! Boards that are lists of numbers.
//!
//! The layout is free, but a board that lost a number must not borrow one from the next. So a
//! board may end inside a line only where that cannot be what happened.

use super::lines::Line;
use super::{Emit, Parsed, is_separator};
use crate::failure::Fault;
use crate::wording::{counted, quoted};

/// Lines within this many numbers of a board's length are faulty boards, not wrapped text.
const NEAR: usize = 2;

pub struct Numbers {
    /// The numbers of a board.
    length: usize,
    highest: u8,
    is_permutation: bool,
    /// The numbers that are not yet part of a board.
    pending: Vec<u8>,
    /// The line on which they start, and the last that added to them.
    first_line: u64,
    last_line: (u64, String),
    /// The length of the first line, and whether all since have had it too.
    wrap: Option<(usize, bool)>,
}

fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|mark| mark == '/' || is_separator(mark)).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

impl Numbers {
    pub fn digits(length: usize, highest: u8) -> Self {
        let (pending, last_line) = (Vec::new(), (0, String::new()));
        Self { length, highest, is_permutation: false, pending, first_line: 0, last_line, wrap: None }
    }

    pub fn permutation(length: usize) -> Self {
        Self { is_permutation: true, ..Self::digits(length, length as u8 - 1) }
    }

    pub fn is_between_boards(&self) -> bool {
        self.pending.is_empty()
    }

    /// Says whether the line ends with the terminator.
    #[inline]
    pub fn feed(&mut self, line: Line<'_>, mut emit: impl Emit) -> Parsed<bool> {
        let carried = self.pending.len();
        let has_end =
            if self.is_permutation { self.read_numbers(line).map(|()| false) } else { self.read_digits(line) }?;
        if self.pending.len() > carried {
            self.check_layout(line, carried)?;
            let mut start = if carried == 0 { line.number } else { self.first_line };
            for board in self.pending.chunks_exact(self.length) {
                let prefix =
                    || if start < line.number { format!("in the board from line {start}, ") } else { String::new() };
                emit(board, start).map_err(|misfit| line.fault(0, prefix() + &misfit))?;
                start = line.number;
            }
            self.pending.drain(..self.pending.len() - self.pending.len() % self.length);
            if !self.pending.is_empty() {
                (self.first_line, self.last_line) = (start, (line.number, line.text.into()));
            }
        }
        if has_end { self.finish().map(|()| true) } else { Ok(false) }
    }

    pub fn finish(&self) -> Parsed {
        if self.pending.is_empty() { Ok(()) } else { Err(self.short_board(self.pending.len())) }
    }

    #[cold]
    fn short_board(&self, found: usize) -> Box<Fault> {
        let (line, text) = &self.last_line;
        let from = if self.first_line < *line { format!(" from line {}", self.first_line) } else { String::new() };
        let message =
            format!("the board{from} ends after {}, expected {}", counted(found as u64, "number"), self.length);
        let hint = if found == 1 && self.wrap.is_some_and(|(width, _)| width == 1) {
            " (a count has no place here)"
        } else {
            ""
        };
        Fault::new(*line, text, usize::MAX, message + hint)
    }

    #[inline]
    fn check_layout(&mut self, line: Line<'_>, carried: usize) -> Parsed {
        let (total, length) = (self.pending.len(), self.length);
        let found = total - carried;
        let (width, was_even) = self.wrap.unwrap_or((found, true));
        self.wrap = Some((width, was_even && found == width));
        if total <= length || (carried == 0 && total % length == 0) {
            return Ok(());
        }
        let is_wrapped = was_even && width.abs_diff(length) > NEAR && (found == width || total % length == 0);
        // A permutation that borrows a number almost always repeats one, which shows.
        if is_wrapped || (self.is_permutation && found.abs_diff(length) > 1) {
            Ok(())
        } else if carried > 0 && (found >= length || length - carried < total - length) {
            Err(self.short_board(carried))
        } else {
            let from = if carried > 0 { format!(" from line {}", self.first_line) } else { String::new() };
            Err(line.fault(usize::MAX, format!("the board{from} has {total} numbers by here, expected {length}")))
        }
    }

    /// Digits stand apart, or else fill their row. `#` and `.` draw the places with no cell.
    fn read_digits(&mut self, line: Line<'_>) -> Parsed<bool> {
        if self.read_plain_digits(line.text.as_bytes()) {
            return Ok(false);
        }
        let is_spaced = line.text.split('/').any(|row| words(row).nth(1).is_some());
        let mut words = words(line.text).peekable();
        while let Some((offset, word)) = words.next() {
            if word == "0" && words.peek().is_none() && (self.pending.len().is_multiple_of(self.length) || !is_spaced) {
                return Ok(true);
            }
            let unknown =
                || line.fault(offset, format!("found {}, expected a symbol from 1 to {}", quoted(word), self.highest));
            for mark in word.bytes() {
                match mark.wrapping_sub(b'0') {
                    _ if is_spaced && word.len() > 1 => return Err(unknown()),
                    digit if (1..=self.highest).contains(&digit) => self.pending.push(digit),
                    _ if mark == b'#' || mark == b'.' => {}
                    _ => return Err(unknown()),
                }
            }
        }
        Ok(false)
    }

    /// Reads the usual line, which has one space between digits.
    #[inline]
    fn read_plain_digits(&mut self, text: &[u8]) -> bool {
        let (pairs, last) = text.as_chunks::<2>();
        let highest = u16::from(self.highest);
        let is_digit = |pair: [u8; 2]| u16::from_le_bytes(pair).wrapping_sub(u16::from_le_bytes(*b"1 ")) < highest;
        let is_plain =
            pairs.iter().fold(last.iter().all(|&digit| is_digit([digit, b' '])), |all, &pair| all & is_digit(pair));
        if is_plain {
            self.pending.extend(pairs.iter().map(|pair| pair[0] - b'0'));
            self.pending.extend(last.iter().map(|digit| digit - b'0'));
        }
        is_plain
    }

    fn read_numbers(&mut self, line: Line<'_>) -> Parsed {
        let is_label = |(_, word): (usize, &str)| word.bytes().all(|mark| mark.is_ascii_digit());
        let is_numbered = self.pending.is_empty()
            && words(line.text).count() == self.length + 1
            && words(line.text).next().is_some_and(is_label);
        for (offset, word) in words(line.text).skip(is_numbered.into()) {
            let number = if word.eq_ignore_ascii_case("x") { Some(0) } else { word.parse().ok() };
            let expected = || {
                format!(
                    "found {}, expected tiles from 1 to {} with spaces between, and 0 or x for the blank",
                    quoted(word),
                    self.highest
                )
            };
            self.pending
                .push(number.filter(|&number| number <= self.highest).ok_or_else(|| line.fault(offset, expected()))?);
        }
        Ok(())
    }
}
