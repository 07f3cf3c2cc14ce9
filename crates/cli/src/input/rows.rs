//! Boards that are drawn row by row.
//!
//! Where a board marks its empty square, white space means nothing. Where it does not, a space is
//! the empty square and columns are positional. Only the whole board tells which.

use std::ops::Range;

use idastar::grid::Grid;

use super::lines::Line;
use super::{Emit, Parsed, is_blank, is_separator};
use crate::failure::Fault;
use crate::wording::counted;

const HOLE: u8 = u8::MAX - 1;
const UNKNOWN: u8 = u8::MAX;

pub struct Rows {
    /// For each byte, its code.
    codes: [u8; 256],
    legend: &'static str,
    space: Option<u8>,
    /// For each row and column, whether it is a hole.
    holes: Vec<Vec<bool>>,
    has_holes: bool,
    /// The rows so far of the board at hand: their lines, and their places in `text`.
    rows: Vec<(u64, Range<usize>)>,
    text: String,
    /// How many of them are already in `cells`.
    plain_rows: usize,
    cells: Vec<u8>,
}

impl Rows {
    pub fn new(grid: &Grid, code: fn(char) -> Option<u8>, legend: &'static str, space: Option<u8>) -> Self {
        let mut codes = std::array::from_fn(|mark| code(char::from(mark as u8)).unwrap_or(UNKNOWN));
        codes[usize::from(b'#')] = HOLE;
        let holes = |row| (0..grid.columns()).map(|column| grid.cell_at(row, column).is_none()).collect();
        let holes = (0..grid.rows()).map(holes).collect();
        let has_holes = grid.places().len() < grid.rows() * grid.columns();
        Self {
            codes,
            legend,
            space,
            holes,
            has_holes,
            plain_rows: 0,
            rows: Vec::new(),
            text: String::new(),
            cells: Vec::new(),
        }
    }

    pub fn is_between_boards(&self) -> bool {
        self.rows.is_empty()
    }

    #[inline(always)]
    pub fn feed(&mut self, line: Line<'_>, mut emit: impl Emit) -> Parsed {
        if self.read_plain_row(line.text) {
            return self.add_row(line, &mut emit);
        }
        self.feed_unusual(line, emit)
    }

    #[inline(never)]
    fn feed_unusual(&mut self, line: Line<'_>, mut emit: impl Emit) -> Parsed {
        let rows = || line.text.split('/').filter(|row| !is_blank(row));
        let (found, expected) = (rows().count(), self.holes.len());
        if found > 1 {
            // A board on one line is whole, and must neither lend rows nor borrow them.
            self.finish()?;
        }
        if found > expected {
            return Err(line.fault(0, format!("found {found} rows, expected {expected}")));
        }
        for text in rows() {
            self.read_plain_row(text);
            self.add_row(Line { text, ..line }, &mut emit)?;
        }
        if found > 1 { self.finish() } else { Ok(()) }
    }

    /// Reads the usual row, which is just a mark for each square. Others wait for [`Self::read_rows`].
    #[inline]
    fn read_plain_row(&mut self, text: &str) -> bool {
        let index = self.rows.len();
        if text.len() != self.holes[0].len() || self.plain_rows != index || self.has_holes {
            return false;
        }
        let (before, mut highest) = (self.cells.len(), 0);
        self.cells.extend(text.bytes().map(|mark| {
            highest = highest.max(self.codes[usize::from(mark)]);
            self.codes[usize::from(mark)]
        }));
        if highest < HOLE {
            self.plain_rows += 1;
        } else {
            self.cells.truncate(before);
        }
        highest < HOLE
    }

    #[inline(always)]
    fn add_row(&mut self, row: Line<'_>, emit: &mut impl Emit) -> Parsed {
        self.rows.push((row.number, self.text.len()..self.text.len() + row.text.len()));
        self.text.push_str(row.text);
        if self.rows.len() == self.holes.len() {
            if self.plain_rows < self.rows.len() {
                self.read_rows()?;
            }
            emit(&self.cells, self.rows[0].0).map_err(|misfit| self.misfit(misfit))?;
            self.rows.clear();
            self.text.clear();
            self.cells.clear();
            self.plain_rows = 0;
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Parsed {
        let Some(last) = self.rows.len().checked_sub(1) else { return Ok(()) };
        self.read_rows()?;
        let message =
            format!("the board ends after {}, expected {}", counted(last as u64 + 1, "row"), self.holes.len());
        Err(self.row(last).fault(usize::MAX, message))
    }

    fn row(&self, index: usize) -> Line<'_> {
        let (number, place) = &self.rows[index];
        Line { number: *number, text: &self.text[place.clone()] }
    }

    #[inline]
    fn code(&self, mark: char) -> u8 {
        self.codes.get(mark as usize).copied().unwrap_or(UNKNOWN)
    }

    fn is_positional(&self) -> bool {
        self.space.is_some_and(|space| self.text.chars().all(|mark| self.code(mark) != space))
            && (0..self.rows.len()).any(|index| self.width(index) < self.holes[0].len())
    }

    /// The number of marks in a row.
    fn width(&self, index: usize) -> usize {
        self.row(index).text.chars().filter(|&mark| !is_separator(mark)).count()
    }

    fn read_rows(&mut self) -> Parsed {
        let (mut cells, space) = (std::mem::take(&mut self.cells), self.space.filter(|_| self.is_positional()));
        cells.clear();
        for (index, holes) in self.holes.iter().enumerate().take(self.rows.len()) {
            self.read_row(self.row(index), holes, space, &mut cells)?;
        }
        self.cells = cells;
        Ok(())
    }

    fn read_row(&self, row: Line<'_>, holes: &[bool], space: Option<u8>, cells: &mut Vec<u8>) -> Parsed {
        let text = row.text.trim_end_matches(is_separator);
        let mut width = 0;
        for (offset, mark) in text.char_indices().filter(|&(_, mark)| space.is_some() || !is_separator(mark)) {
            let code = space.filter(|_| mark == ' ' || mark == '\u{a0}').unwrap_or(self.code(mark));
            match (code, holes.get(width)) {
                (UNKNOWN, _) => return Err(row.fault(offset, format!("found {mark:?}, expected {}", self.legend))),
                (HOLE, Some(false)) => return Err(row.fault(offset, "found '#', but the puzzle has a square here")),
                (HOLE, _) | (_, None) => {}
                (_, Some(true)) => {
                    return Err(row.fault(offset, format!("found {mark:?}, expected '#': there is no square here")));
                }
                (_, Some(false)) => cells.push(code),
            }
            width += 1;
        }
        // An editor strips a space that ends the row.
        if let (Some(space), Some([false])) = (space, holes.get(width..)) {
            cells.push(space);
        } else if width != holes.len() {
            let hint = match (text.contains(' '), space) {
                (true, Some(_)) => " (with no * on the board, a space is a square)",
                (true, None) if text.len() == holes.len() => " (here the empty square is *, not a space)",
                _ => "",
            };
            let message = format!("found a row of {}, expected {}{hint}", counted(width as u64, "square"), holes.len());
            return Err(row.fault(if width < holes.len() { text.len() } else { 0 }, message));
        }
        Ok(())
    }

    /// Points at a short row if one was taken for an empty square, and else at the first.
    #[cold]
    fn misfit(&self, misfit: String) -> Box<Fault> {
        let is_short = |&index: &usize| self.row(index).text.chars().count() < self.holes[0].len();
        match (0..self.rows.len()).find(is_short) {
            Some(index) => self.row(index).fault(usize::MAX, format!("{misfit} (a short row ends in an empty square)")),
            None => self.row(0).fault(0, misfit),
        }
    }
}
