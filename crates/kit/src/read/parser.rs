//! One reading of a file: headers, and then boards, each perhaps under a title.

use std::collections::VecDeque;

use idastar::{Message, message, quoted};

use super::forms::{Form, Unfinished};
use super::grammar::{Header, Kind, is_strip_of_frames};
use super::line::{Emit, Line, Parsed};
use super::list::List;
use super::marks::Marks;
use super::notation::Notation;
use super::rows::{Rows, wrong_width};
use super::syntax::{Layout, Syntax};
use super::titles::Titles;
use crate::error::TextError;
use crate::wording::counted;

/// A board's first rows are fewer than this.
const MOST_UNDECIDED: usize = 64;

/// A board of the input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case<Board> {
    /// Its number among the boards, from 1.
    pub number: u64,
    /// The line on which it begins, from 1.
    pub line: u64,
    /// The position.
    pub board: Board,
}

#[derive(Clone)]
enum Gatherer {
    Rows(Rows),
    List(List),
    Marks(Marks),
    Lines,
}

#[derive(Clone)]
struct Count {
    boards: u64,
    line: u64,
    text: String,
}

impl Count {
    fn surplus(&self) -> Message {
        let Self { boards, line, .. } = *self;
        message!(
            past_count { line, boards },
            "expected the end: the count on line {line} says {}",
            counted(boards, "board")
        )
    }
}

#[derive(Clone)]
pub struct Parser<Board> {
    gatherer: Gatherer,
    count: Option<Count>,
    has_size: bool,
    /// Whether the first board had a title. If so, the others may have one too.
    has_titles: bool,
    /// The error to give if no board follows the last title.
    open_title: Option<TextError>,
    titles: Titles,
    /// How many places the first line of cells holds.
    pub first_width: Option<usize>,
    /// Whether it has a word that is neither cells nor a number.
    pub begins_damaged: bool,
    is_terminated: bool,
    unfinished: Unfinished,
    /// Lines that are boards in a form of the puzzle's own, unless rows of cells follow them.
    undecided: Vec<(u64, String, Board)>,
    /// The boards that came in such forms.
    in_forms: u64,
    /// Boards that are read and not yet taken.
    pub cases: VecDeque<Case<Board>>,
    /// How many of the last of them a later line may yet show to be misread.
    unsure: usize,
    pub total: u64,
}

impl<Board> Parser<Board> {
    pub fn new(syntax: &Syntax<'_>) -> Self {
        Self {
            gatherer: match syntax.layout {
                Layout::Rows => Gatherer::Rows(Rows::default()),
                Layout::List => Gatherer::List(List::default()),
                Layout::Marks => Gatherer::Marks(Marks::default()),
                Layout::Lines => Gatherer::Lines,
            },
            count: None,
            has_size: false,
            has_titles: false,
            open_title: None,
            titles: Titles::default(),
            first_width: None,
            begins_damaged: false,
            is_terminated: false,
            unfinished: Unfinished::default(),
            undecided: Vec::new(),
            in_forms: 0,
            cases: VecDeque::new(),
            unsure: 0,
            total: 0,
        }
    }

    pub fn count(&self) -> Option<u64> {
        self.count.as_ref().map(|count| count.boards)
    }

    /// Whether the text so far has no board, and no part of one.
    pub fn has_nothing(&self) -> bool {
        self.count.is_none() && self.first_width.is_none() && self.undecided.is_empty() && self.unfinished.is_empty()
    }

    /// How many of `cases` may be taken.
    #[inline]
    pub fn sure(&self) -> usize {
        self.cases.len() - self.unsure
    }

    /// Whether the input itself has said that no board follows.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.is_terminated || self.count() == Some(self.total)
    }

    pub fn is_between_boards(&self) -> bool {
        match &self.gatherer {
            Gatherer::Rows(rows) => rows.is_between_boards(),
            Gatherer::List(list) => list.is_between_boards(),
            Gatherer::Marks(marks) => marks.is_between_boards(),
            Gatherer::Lines => true,
        }
    }

    /// Whether the first line of cells holds whole rows or whole boards, as a header does not.
    pub fn begins_with_whole_rows(&self, syntax: &Syntax<'_>) -> bool {
        let is_numbered = |width| syntax.is_distinct && width == syntax.cells + 1;
        self.first_width
            .is_some_and(|width| width % syntax.columns == 0 || width % syntax.cells == 0 || is_numbered(width))
    }

    /// Whether a file may have this header here: a count and then a size, or either, before all cells.
    pub fn may_take(&self, header: Header) -> bool {
        self.first_width.is_none() && !self.has_size && (header == Header::Size || self.count.is_none())
    }

    pub fn take_header(&mut self, header: Header, line: Line<'_>) {
        match header {
            Header::Count(boards) => self.count = Some(Count { boards, line: line.number, text: line.text.into() }),
            Header::Size => self.has_size = true,
        }
    }

    /// Reads a line that is not one of the file's first headers.
    #[inline(always)]
    pub fn feed(&mut self, notation: &Notation<'_, Board>, line: Line<'_>) -> Parsed {
        let syntax = &notation.syntax;
        if notation.forms.is_some() && self.feed_form(notation, line)? {
            return Ok(());
        }
        if self.first_width.is_some() && self.open_title.is_none() && !self.is_complete() {
            let Self { gatherer, count, cases, total, .. } = self;
            let mut emit = emitter(notation, count, cases, total);
            // The forms that judges use take a short cut past the grammar.
            if let Gatherer::Rows(rows) = gatherer
                && rows.read_plain_row(syntax, line.text)
            {
                return rows.add_row(syntax, line, &mut emit);
            } else if let Gatherer::List(list) = gatherer
                && list.read_plain_board(syntax, line.text)
            {
                return list.emit_plain_board(line, emit);
            }
        }
        self.feed_unusual(notation, line)
    }

    /// Says whether the line belongs to a board in a form of the puzzle's own.
    #[inline(never)]
    fn feed_form(&mut self, notation: &Notation<'_, Board>, line: Line<'_>) -> Parsed<bool> {
        let Some(read) = notation.forms.as_ref().filter(|_| self.is_between_boards() && !self.is_complete()) else {
            return Ok(false);
        };
        match self.unfinished.read(line, read)? {
            (_, Form::BoardOrRow(board)) if self.in_forms == self.total && self.undecided.len() < MOST_UNDECIDED => {
                self.undecided.push((line.number, line.text.into(), board))
            }
            (_, Form::BoardOrRow(_)) if self.in_forms < self.total => return Ok(false),
            (first, Form::Board(board) | Form::BoardOrRow(board)) => {
                self.undecided.push((first, line.text.into(), board));
                self.take_undecided(&notation.syntax)?;
            }
            (_, Form::Unfinished) => self.first_width = Some(notation.syntax.cells),
            (_, Form::End) => (self.is_terminated, self.first_width) = (true, Some(notation.syntax.cells)),
            _ if self.undecided.is_empty() => return Ok(false),
            _ if !matches!(notation.syntax.kind(line.text), Kind::Cells(_)) => {}
            _ => {
                for (number, text, _) in std::mem::take(&mut self.undecided) {
                    self.feed_unusual(notation, Line { number, text: &text })?;
                }
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn take_undecided(&mut self, syntax: &Syntax<'_>) -> Parsed {
        for (line, text, board) in std::mem::take(&mut self.undecided) {
            if let Some(count) = self.count.as_ref().filter(|count| count.boards == self.total) {
                return Err(TextError::new(line, &text, 0, count.surplus()));
            }
            (self.total, self.in_forms, self.open_title, self.first_width) =
                (self.total + 1, self.in_forms + 1, None, Some(syntax.cells));
            self.titles.clear();
            self.cases.push_back(Case { number: self.total, line, board });
        }
        Ok(())
    }

    #[inline(never)]
    fn feed_unusual(&mut self, notation: &Notation<'_, Board>, line: Line<'_>) -> Parsed {
        let syntax = &notation.syntax;
        let text = syntax.respelled(line.text);
        let text = syntax.without_labels(&text);
        let text = syntax.with_blank_marked(&text);
        let line = Line { text: &text, ..line };
        if !syntax.is_strict() && is_strip_of_frames(line.text) {
            return Err(
                line.error(0, message!(side_by_side, "these are several boards side by side; keep only one of them"))
            );
        }
        match syntax.kind(line.text) {
            Kind::Nothing => match &mut self.gatherer {
                Gatherer::Rows(rows) => rows.feed_brackets(syntax, syntax.without_comment(line.text)),
                _ => Ok(()),
            },
            Kind::Cells(cells) if syntax.has_terminator && self.is_complete() && syntax.words(cells).eq(["0"]) => {
                Ok(())
            }
            _ if self.is_complete() => {
                let surplus = self.count.as_ref().filter(|_| !self.is_terminated).map(Count::surplus);
                Err(line.error(
                    0,
                    surplus.unwrap_or_else(|| {
                        message!(past_terminator, "expected nothing after the 0 that ends the input")
                    }),
                ))
            }
            Kind::Title if self.is_between_boards() && (self.has_titles || self.first_width.is_none()) => {
                let message = message!(lone_title { found = quoted(line.text.trim()) }, "found {found}, which reads as a title, but no board follows");
                (self.has_titles, self.open_title) = (true, Some(line.error(0, message)));
                self.titles.add(syntax, line)
            }
            Kind::Title => self.feed_cells(notation, line, line.text),
            Kind::Cells(cells) if self.is_repeated_size(syntax, cells) => Ok(()),
            Kind::Cells(cells) => self.feed_cells(notation, line, cells),
        }
    }

    /// Whether each board has a size line, and this is one. It cannot be where it might be a row.
    fn is_repeated_size(&self, syntax: &Syntax<'_>, text: &str) -> bool {
        self.has_size
            && self.is_between_boards()
            && syntax.header(text) == Some(Header::Size)
            && (self.first_width.is_none() || self.begins_with_whole_rows(syntax))
            && syntax.width(text).is_none_or(|width| width % syntax.columns != 0 && self.first_width.is_some())
    }

    fn feed_cells(&mut self, notation: &Notation<'_, Board>, line: Line<'_>, text: &str) -> Parsed {
        let (syntax, before) = (&notation.syntax, self.cases.len());
        let is_one_word = syntax.layout == Layout::List;
        let places = |word: &str| syntax.cells_in(word).unwrap_or(if is_one_word { 1 } else { word.chars().count() });
        if self.first_width.is_none() {
            self.first_width = Some(syntax.words(text).map(places).sum());
            self.begins_damaged =
                syntax.words(text).any(|word| syntax.cells_in(word).is_none() && word.parse::<u64>().is_err());
        }
        self.open_title = None;
        self.titles.clear();
        let Self { gatherer, count, cases, total, .. } = self;
        let parsed = match (gatherer, emitter(notation, count, cases, total)) {
            (Gatherer::Rows(rows), emit) => rows.feed(syntax, Line { text, ..line }, emit),
            (Gatherer::List(list), emit) => {
                list.feed(syntax, line, text, emit).map(|has_end| self.is_terminated = has_end)
            }
            (Gatherer::Marks(marks), emit) => marks.feed(syntax, line, text, emit),
            (Gatherer::Lines, mut emit) => {
                emit(text.as_bytes(), line.number).map_err(|reason| line.error_at(text, reason))
            }
        };
        // A board that ends inside a line may have borrowed from the next. A line that ends with a board clears it.
        let is_sure = syntax.is_strict() || parsed.is_ok() && self.is_between_boards();
        self.unsure = if is_sure { 0 } else { self.unsure + self.cases.len() - before };
        parsed
    }

    pub fn finish(&mut self, notation: &Notation<'_, Board>) -> Parsed {
        let syntax = &notation.syntax;
        self.take_undecided(syntax)?;
        self.unfinished.finish()?;
        // Where the count could be a row, a missing count is the likelier cause of a short board.
        let is_doubtful = self.count.as_ref().is_some_and(|count| {
            syntax.layout == Layout::Rows && count.text.len() == syntax.columns && count.boards > self.total + 1
        });
        if let (Gatherer::Rows(rows), Some(count)) = (&self.gatherer, &self.count)
            && let Some(width) = syntax.width(&count.text).filter(|&width| width != syntax.columns)
            && !syntax.is_strict()
            && count.boards > self.total + 1
            && rows.lacks_one_row(syntax)
        {
            return Err(TextError::new(count.line, &count.text, usize::MAX, wrong_width(width, syntax)));
        }
        match &mut self.gatherer {
            Gatherer::Rows(rows) if !is_doubtful => rows.finish(syntax)?,
            Gatherer::List(list) => list.finish(syntax)?,
            Gatherer::Marks(marks) => marks.finish(syntax)?,
            _ => {}
        }
        self.open_title.take().map_or(Ok(()), Err)?;
        let Some(Count { boards, line, text }) = self.count.as_ref().filter(|count| count.boards != self.total) else {
            return Ok(());
        };
        let message = message!(short_of_count { boards, total = self.total }, "the count says {}, but the input has {total}", counted(*boards, "board"));
        let digits = text.trim_start().chars().take_while(char::is_ascii_digit).count();
        let message = match syntax.is_strict() {
            true if is_doubtful => {
                message.with_hint(Some(message!(count_missing, "is the count missing, and this a row?")))
            }
            false if self.total == 0 && digits > 4 => {
                message!(digits_alone { digits, cells = syntax.cells }, "found {digits} digits, expected a board of {cells} cells, or a count and then its boards")
            }
            _ => message,
        };
        Err(TextError::new(*line, text, 0, message))
    }
}

/// Makes cases of the cells that it is given, up to the count.
#[inline(always)]
fn emitter<'a, Board>(
    notation: &'a Notation<'_, Board>,
    count: &'a Option<Count>,
    cases: &'a mut VecDeque<Case<Board>>,
    total: &'a mut u64,
) -> impl Emit {
    move |cells: &[u8], line| {
        if let Some(count) = count.as_ref().filter(|count| count.boards == *total) {
            return Err(count.surplus());
        }
        let board = (notation.build)(cells)?;
        if cases.len() == cases.capacity() && cases.try_reserve(1).is_err() {
            return Err(message!(
                crowded_line,
                "there is no memory for all the boards of this line; give each a line of its own"
            ));
        }
        cases.push_back(Case { number: *total + 1, line, board });
        *total += 1;
        Ok(())
    }
}
