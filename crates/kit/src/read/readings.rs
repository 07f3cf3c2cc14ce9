//! The meanings of a line that could be a header or cells.
//!
//! `10000` is both a count and a row of knights, and `2 3` both a size and two tiles. Each reading gets
//! a parser of its own, and no board is given out until the text rules out all but one. Whether a
//! reading's boards are solvable never counts.

use idastar::{Message, message};

use super::grammar::{Header, Kind};
use super::line::{Line, Parsed};
use super::notation::Notation;
use super::parser::Parser;
use super::syntax::{Layout, Syntax};
use crate::error::TextError;
use crate::wording::{counted, grouped};

/// The most boards that are held while the reading is in doubt.
const MOST_HELD: u64 = 250_000;
/// A number of so many digits is not taken for a count if it could be cells.
const TOO_LONG_FOR_A_COUNT: usize = 9;

struct Reading<Board> {
    parser: Parser<Board>,
    /// What it takes the doubtful line for, unless for cells.
    header: Option<Header>,
    error: Option<TextError>,
}

impl<Board> Reading<Board> {
    fn begins_with_bad_row(&self, syntax: &Syntax<'_>) -> bool {
        let is_bad_row = |width| width != syntax.columns && is_near_a_row(syntax, width);
        syntax.layout == Layout::Rows && self.header.is_none() && self.parser.first_width.is_some_and(is_bad_row)
    }

    fn role(&self) -> Message {
        match self.header {
            None => message!(role_cells, "part of a board"),
            Some(Header::Count(_)) => message!(role_count, "the number of boards"),
            Some(Header::Size) => message!(role_size, "the size of a board"),
        }
    }
}

pub struct Readings<Board> {
    /// Never empty.
    all: Vec<Reading<Board>>,
    /// The number and the text of the line that they differ on.
    doubtful: (u64, String),
    has_seen_empty_line: bool,
    /// A number in an array is no header.
    has_seen_bracket: bool,
}

impl<Board: Clone + PartialEq> Readings<Board> {
    pub fn new(syntax: &Syntax<'_>) -> Self {
        let all = vec![Reading { parser: Parser::new(syntax), header: None, error: None }];
        Self { all, doubtful: (0, String::new()), has_seen_empty_line: false, has_seen_bracket: false }
    }

    /// The parser of the one reading, once it is certain.
    pub fn certain(&self) -> Option<&Parser<Board>> {
        if let [only] = &self.all[..] { Some(&only.parser) } else { None }
    }

    pub fn certain_mut(&mut self) -> Option<&mut Parser<Board>> {
        if let [only] = &mut self.all[..] { Some(&mut only.parser) } else { None }
    }

    /// The parser of the reading that has fared best.
    pub fn likeliest(&self, syntax: &Syntax<'_>) -> &Parser<Board> {
        &self.best(syntax).parser
    }

    #[inline(always)]
    pub fn feed(&mut self, notation: &Notation<'_, Board>, line: Line<'_>) -> Parsed {
        match &mut self.all[..] {
            [only] if only.parser.first_width.is_some() => only.parser.feed(notation, line),
            _ => self.feed_each(notation, line),
        }
    }

    #[inline(never)]
    fn feed_each(&mut self, notation: &Notation<'_, Board>, line: Line<'_>) -> Parsed {
        let syntax = &notation.syntax;
        for index in 0..self.all.len() {
            if self.all[index].error.is_none() && !self.take_header(index, syntax, line)? {
                self.all[index].error = self.all[index].parser.feed(notation, line).err();
            }
        }
        if self.all.len() > 1 {
            self.rule_out(syntax, line)?;
        }
        if self.all.iter().all(|reading| reading.error.is_some()) { Err(self.all_failed(syntax)) } else { Ok(()) }
    }

    /// Says whether a reading has used up the line as a header. If it may be cells too, a new reading takes the header.
    fn take_header(&mut self, index: usize, syntax: &Syntax<'_>, line: Line<'_>) -> Parsed<bool> {
        let parser = &mut self.all[index].parser;
        if parser.first_width.is_some() || syntax.layout == Layout::Lines && !syntax.is_strict() {
            return Ok(false);
        }
        let line = Line { text: &syntax.respelled(line.text), ..line };
        let kind = syntax.kind(line.text);
        self.has_seen_bracket |= !matches!(kind, Kind::Title) && syntax.without_comment(line.text).contains(['[', '(']);
        let Kind::Cells(text) = kind else { return Ok(false) };
        if let Some(has_count) = syntax.strict_count {
            if !has_count || parser.count().is_some() {
                return Ok(false);
            }
            let word = text.trim_matches(|mark| syntax.is_separator(mark));
            let no_count = |_| line.error(0, Message::unexpected(word, message!(role_count, "the number of boards")));
            parser.take_header(Header::Count(word.parse().map_err(no_count)?), line);
            return Ok(true);
        }
        let header = syntax.header(text).filter(|&header| parser.may_take(header) && !self.has_seen_bracket);
        let Some(header) = header else { return Ok(false) };
        let Some(width) = width_as_cells(syntax, text) else {
            parser.take_header(header, line);
            return Ok(true);
        };
        // Digits run together, such as 123450, are a board.
        let is_whole_board = syntax.is_distinct && width == syntax.cells && width > 4;
        if !is_whole_board && width < TOO_LONG_FOR_A_COUNT {
            let mut parser = parser.clone();
            parser.take_header(header, line);
            self.all.push(Reading { parser, header: Some(header), error: None });
            self.doubtful = (line.number, line.text.into());
        }
        Ok(false)
    }

    /// Drops the readings that the layout of the text contradicts. An error alone drops none: it may be a typing
    /// mistake under the right reading, which a wrong one happens to survive for a while.
    fn rule_out(&mut self, syntax: &Syntax<'_>, line: Line<'_>) -> Parsed {
        let has_board = |reading: &Reading<Board>| reading.error.is_none() && reading.parser.sure() > 0;
        let is_in_rows = |reading: &Reading<Board>| reading.parser.begins_with_whole_rows(syntax);
        // A short line above a board in whole rows is a header, unless it may be a mistyped row of a picture.
        let is_header =
            |reading: &Reading<Board>| reading.header.is_some() && has_board(reading) && is_in_rows(reading);
        if self.all.iter().any(is_header) && !self.all.iter().any(|reading| reading.begins_with_bad_row(syntax)) {
            self.all.retain(is_in_rows);
        }
        // The first empty line, right after a board, is not inside another.
        if line.text.trim().is_empty() && !std::mem::replace(&mut self.has_seen_empty_line, true) {
            let is_at_end = |reading: &Reading<Board>| reading.parser.is_between_boards();
            if self.all.iter().any(|reading| has_board(reading) && is_at_end(reading)) {
                self.all.retain(is_at_end);
            }
        }
        let mut alive = self.all.iter().filter(|reading| reading.error.is_none());
        let is_full = self.all.iter().any(|reading| reading.parser.total > MOST_HELD);
        match (alive.next(), alive.next()) {
            (Some(only), None) if is_full || only.parser.is_complete() => self.all.retain(|one| one.error.is_none()),
            (Some(first), Some(second)) if is_full => {
                let (first, second, most) = (first.role(), second.role(), grouped(MOST_HELD));
                return Err(self.doubt(message!(
                    undecided { first, second, most },
                    "this is {first} or {second}, and {most} boards do not tell which"
                )));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(&mut self, notation: &Notation<'_, Board>) -> Parsed {
        for reading in self.all.iter_mut().filter(|reading| reading.error.is_none()) {
            reading.error = reading.parser.finish(notation).err();
        }
        if self.all.iter().all(|reading| reading.error.is_some()) {
            return Err(self.all_failed(&notation.syntax));
        }
        self.all.retain(|reading| reading.error.is_none());
        let first = &self.all[0];
        let is_same = |other: &Reading<Board>| {
            other.parser.cases.iter().map(|case| &case.board).eq(first.parser.cases.iter().map(|case| &case.board))
        };
        if let Some(other) = self.all[1..].iter().find(|other| !is_same(other)) {
            let gives = |reading: &Reading<Board>| {
                let (role, total) = (reading.role(), reading.parser.total);
                message!(role_gives { role, total }, "{role}, which gives {}", counted(total, "board"))
            };
            return Err(self.doubt(message!(ambiguous { first = gives(first), second = gives(other) }, "this is either {first}, or {second}")));
        }
        self.all.truncate(1);
        Ok(())
    }

    fn doubt(&self, doubt: Message) -> TextError {
        let (line, text) = &self.doubtful;
        TextError::new(
            *line,
            text,
            0,
            message!(
                header_advice { doubt },
                "{doubt}; remove it if it is a header, or else put the number of boards above it"
            ),
        )
    }

    fn best(&self, syntax: &Syntax<'_>) -> &Reading<Board> {
        let merit = |reading: &&Reading<Board>| {
            let is_in_rows = reading.parser.begins_with_whole_rows(syntax);
            (
                reading.parser.total,
                reading.begins_with_bad_row(syntax),
                is_in_rows,
                reading.header.is_none() == is_in_rows,
            )
        };
        self.all.iter().max_by_key(merit).expect("there is always a reading")
    }

    /// The error of the reading that came farthest, and that of another which read a board too.
    fn all_failed(&self, syntax: &Syntax<'_>) -> TextError {
        let best = self.best(syntax);
        let error = best.error.clone().expect("every reading has failed");
        let others = self.all.iter().filter(|other| {
            (other.parser.total > 0 || other.begins_with_bad_row(syntax))
                && other.error.as_ref().map(TextError::message) != Some(error.message())
        });
        let Some((role, other)) = others.filter_map(|other| Some((other.role(), other.error.as_ref()?))).next() else {
            return error;
        };
        let (line, own_role, other_line, message) = (self.doubtful.0, best.role(), other.line(), other.message());
        error.with_hint(message!(
            other_reading { line, own_role, role, other_line, message },
            "with line {line} as {own_role}; as {role}, line {other_line} fails: {message}"
        ))
    }
}

/// How many places a header would fill if it were the start of a board. `None` if it cannot be.
fn width_as_cells(syntax: &Syntax<'_>, text: &str) -> Option<usize> {
    let width = syntax.width(text)?;
    let words: Vec<&str> = syntax.words(text).take(2).collect();
    let fits = match syntax.layout {
        Layout::Rows => width == syntax.cells_in_row(0) || is_near_a_row(syntax, width),
        Layout::Marks => width == syntax.columns || width == syntax.cells,
        _ if !syntax.is_distinct => true,
        _ if words.len() == 1 => [1, syntax.columns, syntax.cells].contains(&width),
        _ => words[0] != words[1],
    };
    fits.then_some(width)
}

/// Whether so many marks may be meant as a row. One or two digits are far likelier to be a count.
fn is_near_a_row(syntax: &Syntax<'_>, width: usize) -> bool {
    let least = if syntax.blank.is_some() { 3.min(syntax.columns - 1) } else { 3.min(syntax.columns) };
    (least.max(syntax.columns.saturating_sub(2))..=syntax.columns + 1).contains(&width)
}
