//! Boards that are drawn row by row.
//!
//! Where a board marks its empty square, white space means nothing. Where it does not, a space is
//! the empty square and columns are positional. Only the whole board tells which.

use std::ops::Range;

use idastar::{Message, message};

use super::line::{Emit, Line, Parsed, offset_in};
use super::syntax::{HOLE, Syntax, UNKNOWN, characters};
use crate::error::TextError;
use crate::wording::counted;

#[derive(Clone, Default)]
pub struct Rows {
    /// The rows so far of the board at hand: their lines, and their places in `text`.
    rows: Vec<(u64, Range<usize>)>,
    text: String,
    /// How many of them are plain, and so already in `cells`.
    plain_rows: usize,
    cells: Vec<u8>,
    /// Whether the last bracket was an opening one.
    is_in_brackets: bool,
    /// The marks so far of a row that has a line for each, as indented JSON does.
    gathered: Option<(u64, String)>,
}

/// The marks of `text`, known or not.
fn marks<'t>(syntax: &Syntax<'_>, text: &'t str) -> impl Iterator<Item = &'t str> {
    syntax.words(text).flat_map(characters)
}

impl Rows {
    pub fn is_between_boards(&self) -> bool {
        self.rows.is_empty() && self.gathered.is_none()
    }

    /// Reads the cells of a line if it is just a mark for each square, like all rows of the board so far, and says
    /// whether it is. If so, [`add_row`](Self::add_row) must follow.
    #[inline(always)]
    pub fn read_plain_row(&mut self, syntax: &Syntax<'_>, text: &str) -> bool {
        let follows_plain_rows = self.plain_rows == self.rows.len() && self.gathered.is_none();
        if text.len() != syntax.columns || !follows_plain_rows || syntax.has_holes() {
            return false;
        }
        let before = self.cells.len();
        for mark in text.bytes() {
            let code = syntax.ascii[usize::from(mark)];
            if code >= HOLE {
                self.cells.truncate(before);
                return false;
            }
            self.cells.push(code);
        }
        self.plain_rows += 1;
        true
    }

    /// Reads a line of any form: a row, a mark of one, or whole boards.
    pub fn feed(&mut self, syntax: &Syntax<'_>, line: Line<'_>, mut emit: impl Emit) -> Parsed {
        if self.is_in_brackets && syntax.columns > 1 && marks(syntax, line.text).count() == 1 {
            let (number, mut row) = self.gathered.take().unwrap_or((line.number, String::new()));
            row.extend(marks(syntax, line.text));
            if row.chars().count() == syntax.columns {
                self.add_row(syntax, Line { number, text: &row }, &mut emit)?;
            } else {
                self.gathered = Some((number, row));
            }
            return self.feed_brackets(syntax, line.text);
        }
        self.check_nothing_gathered(syntax)?;
        self.feed_brackets(syntax, line.text)?;
        let slashed = || line.text.split('/').filter(|row| !syntax.is_blank(row));
        // A line may hold millions of rows, so they are not collected.
        let rows = || slashed().flat_map(|text| cut_into_rows(syntax, text));
        let (found, expected) = (rows().count(), syntax.rows());
        let is_several_boards = found % expected == 0 && found > slashed().count();
        if found > 1 {
            // A board on one line is whole, and must neither lend rows nor borrow them.
            self.finish(syntax)?;
        }
        if found > expected && !is_several_boards {
            return Err(
                line.error(0, message!(row_count { found, expected }, "found {found} rows, expected {expected}"))
            );
        }
        let added = rows().try_for_each(|text| {
            self.read_plain_row(syntax, text);
            self.add_row(syntax, Line { text, ..line }, &mut emit)
        });
        if found > 1 {
            added.and_then(|()| self.finish(syntax)).map_err(|error| line.place(error, rows()))
        } else {
            added
        }
    }

    pub fn feed_brackets(&mut self, syntax: &Syntax<'_>, text: &str) -> Parsed {
        if let Some(last) = text.rmatches(['[', ']']).next().filter(|_| !syntax.is_strict()) {
            self.is_in_brackets = last == "[";
            self.check_nothing_gathered(syntax)?;
        }
        Ok(())
    }

    fn check_nothing_gathered(&self, syntax: &Syntax<'_>) -> Parsed {
        let Some((number, row)) = &self.gathered else { return Ok(()) };
        Err(TextError::new(*number, row, usize::MAX, wrong_width(row.chars().count(), syntax)))
    }

    #[inline(always)]
    pub fn add_row(&mut self, syntax: &Syntax<'_>, row: Line<'_>, emit: &mut impl Emit) -> Parsed {
        self.rows.push((row.number, self.text.len()..self.text.len() + row.text.len()));
        self.text.push_str(row.text);
        if self.rows.len() == syntax.rows() {
            if self.plain_rows < self.rows.len() {
                self.read_rows(syntax)?;
            }
            emit(&self.cells, self.rows[0].0).map_err(|reason| self.rejection(syntax, reason))?;
            self.rows.clear();
            self.text.clear();
            self.cells.clear();
            self.plain_rows = 0;
        }
        Ok(())
    }

    /// Whether one more row would complete the board at hand.
    pub fn lacks_one_row(&self, syntax: &Syntax<'_>) -> bool {
        self.rows.len() + 1 == syntax.rows()
    }

    pub fn finish(&mut self, syntax: &Syntax<'_>) -> Parsed {
        self.check_nothing_gathered(syntax)?;
        let Some(last) = self.rows.len().checked_sub(1) else { return Ok(()) };
        self.read_rows(syntax)?;
        let (found, expected) = (last as u64 + 1, syntax.rows());
        let message = message!(
            too_few_rows { found, expected },
            "the board ends after {}, expected {expected}",
            counted(found, "row")
        );
        Err(self.row(last).error(usize::MAX, message))
    }

    fn row(&self, index: usize) -> Line<'_> {
        let (number, place) = &self.rows[index];
        Line { number: *number, text: &self.text[place.clone()] }
    }

    /// The code that a space stands for on this board: the blank's, if it has no mark and a row lacks one.
    fn space(&self, syntax: &Syntax<'_>) -> Option<u8> {
        let blank = syntax.code(syntax.blank.filter(|_| syntax.columns > 1)?.encode_utf8(&mut [0; 4]));
        let is_short = |index| marks(syntax, self.row(index).text).count() < syntax.columns;
        let is_unmarked = characters(&self.text).all(|mark| syntax.code(mark) != blank);
        (is_unmarked && (0..self.rows.len()).any(is_short)).then_some(blank)
    }

    /// Fills `cells` from the rows so far.
    fn read_rows(&mut self, syntax: &Syntax<'_>) -> Parsed {
        let (mut cells, space) = (std::mem::take(&mut self.cells), self.space(syntax));
        let length = |index: usize| self.row(index).text.chars().count();
        cells.clear();
        for index in 0..self.rows.len() {
            // A space that ends a row is a square, unless every row is padded so. A judge's file may have lost that space.
            let is_full = |other: usize| other != index && length(other) <= length(index);
            let has_space = length(index) >= syntax.columns && (0..self.rows.len()).any(is_full);
            let may_end_in_space = syntax.is_strict() || has_space || syntax.rows() == 1 && length(0) == syntax.columns;
            read_row(syntax, self.row(index), index, (space, may_end_in_space), &mut cells)?;
        }
        self.cells = cells;
        Ok(())
    }

    /// Points at a short row if one was taken to end in an empty square, and else at the first.
    #[cold]
    fn rejection(&self, syntax: &Syntax<'_>, reason: Message) -> TextError {
        let is_short = |&index: &usize| syntax.is_strict() && self.row(index).text.chars().count() < syntax.columns;
        match (0..self.rows.len()).find(is_short) {
            Some(index) => self.row(index).error(
                usize::MAX,
                reason.with_hint(Some(message!(short_row_padded, "a short row ends in an empty square"))),
            ),
            None => self.row(0).error(0, reason),
        }
    }
}

/// Cuts text that holds several rows, as an array does. It stays whole, to be refused as a row, if a cut
/// would fall inside a word or a pair of brackets that is not itself whole rows.
fn cut_into_rows<'t>(syntax: &Syntax<'_>, text: &'t str) -> impl Iterator<Item = &'t str> {
    let (columns, width) = (syntax.columns, |part: &str| marks(syntax, part).count());
    let is_aligned = |part: &str| width(part) == 1 || width(part) % columns == 0;
    let is_several = width(text) > columns && width(text) % columns == 0;
    let is_cut = !syntax.is_strict() && is_several && syntax.words(text).chain(syntax.groups(text)).all(is_aligned);
    let mut starts =
        marks(syntax, if is_cut { text } else { "" }).step_by(columns).map(move |mark| offset_in(text, mark));
    let first = starts.next().unwrap_or(0);
    starts.chain([text.len()]).scan(first, move |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

/// Appends the cells of row number `index`.
fn read_row(
    syntax: &Syntax<'_>,
    row: Line<'_>,
    index: usize,
    (space, may_end_in_space): (Option<u8>, bool),
    cells: &mut Vec<u8>,
) -> Parsed {
    // `show` leaves the holes out.
    let omits_holes =
        space.is_none() && !row.text.contains('#') && marks(syntax, row.text).count() == syntax.cells_in_row(index);
    let has_cell = |column| omits_holes || syntax.grid.is_some_and(|grid| grid.cell_at(index, column).is_some());
    let is_separator = |mark| syntax.is_separator(mark);
    let text = row.text.trim_end_matches(is_separator);
    let mut width = 0;
    for mark in characters(text).filter(|mark| space.is_some() || !mark.starts_with(is_separator)) {
        let code = space.filter(|_| mark == " " || mark == "\u{a0}").unwrap_or(syntax.code(mark));
        match (code, has_cell(width)) {
            (UNKNOWN, _) if space.is_some() && mark.starts_with(is_separator) => {
                return Err(row.error_at(
                    mark,
                    message!(unmarked_empty, "a row is a square short, and the board has no mark for its empty square"),
                ));
            }
            (UNKNOWN, _) => return Err(row.error_at(mark, syntax.unexpected(mark))),
            (HOLE, true) => {
                return Err(row.error_at(mark, message!(hole_on_square, "found '#', but the puzzle has a square here")));
            }
            (_, true) => cells.push(code),
            (_, false) if code == HOLE || width >= syntax.columns => {}
            (_, false) => {
                return Err(row
                    .error_at(mark, Message::unexpected(mark, message!(hole_wanted, "'#': there is no square here"))));
            }
        }
        width += 1;
    }
    if let Some(space) = space.filter(|_| may_end_in_space && width + 1 == syntax.columns && has_cell(width)) {
        cells.push(space);
    } else if width != syntax.columns && !omits_holes {
        let hint = match (text.contains(' '), space) {
            (true, Some(_)) => Some(message!(space_is_square, "with no * on the board, a space is a square")),
            (true, None) if text.len() == syntax.columns => {
                Some(message!(star_not_space, "here the empty square is *, not a space"))
            }
            _ => None,
        };
        return Err(
            row.error(if width < syntax.columns { text.len() } else { 0 }, wrong_width(width, syntax).with_hint(hint))
        );
    }
    Ok(())
}

pub fn wrong_width(width: usize, syntax: &Syntax<'_>) -> Message {
    message!(row_width { width, expected = syntax.columns }, "found a row of {}, expected {expected}", counted(width as u64, "square"))
}
