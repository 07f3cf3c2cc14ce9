//! The marks of a notation, and what lies between them.

use idastar::Message;
use idastar::grid::Grid;

/// In the table of ASCII marks: `#`, and a byte that is no mark.
pub const HOLE: u8 = u8::MAX - 1;
pub const UNKNOWN: u8 = u8::MAX;

type Decode<'a> = Box<dyn Fn(&str) -> Option<u8> + Send + 'a>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// A character for each place, row by row.
    Rows,
    /// A word for each cell, in any layout.
    List,
    /// Rows in which any letter or number may be a mark.
    Marks,
    /// A board on each line, in a form of the puzzle's own.
    Lines,
}

/// All that the reader knows of a notation, apart from how to make a position.
pub struct Syntax<'a> {
    pub layout: Layout,
    pub grid: Option<&'a Grid>,
    /// The cells of a board, and the places in a row of it.
    pub cells: usize,
    pub columns: usize,
    decode: Decode<'a>,
    /// The codes of the marks that are one byte.
    pub ascii: [u8; 256],
    /// What a cell may hold, to follow the word "expected".
    pub legend: Message,
    pub hint: fn(&str) -> Option<Message>,
    /// The mark of the board's one empty cell.
    pub blank: Option<char>,
    pub is_distinct: bool,
    pub has_terminator: bool,
    /// For a judge's format: whether a file begins with a count.
    pub strict_count: Option<bool>,
}

impl<'a> Syntax<'a> {
    pub fn new(layout: Layout, cells: usize, legend: Message, decode: Decode<'a>) -> Self {
        // The other letter case is the same mark, unless the puzzle has a meaning for it.
        let decode: Decode<'a> = Box::new(move |mark| {
            decode(mark).or_else(|| decode(&mark.to_uppercase())).or_else(|| decode(&mark.to_lowercase()))
        });
        let code = |byte: usize| str::from_utf8(&[byte as u8]).ok().and_then(&decode).unwrap_or(UNKNOWN);
        let mut ascii = std::array::from_fn(code);
        if layout != Layout::List || ascii[usize::from(b'#')] == UNKNOWN {
            ascii[usize::from(b'#')] = HOLE;
        }
        Self {
            layout,
            grid: None,
            cells,
            columns: cells,
            decode,
            ascii,
            legend,
            hint: |_| None,
            blank: None,
            is_distinct: false,
            has_terminator: false,
            strict_count: None,
        }
    }

    #[inline]
    pub fn is_strict(&self) -> bool {
        self.strict_count.is_some()
    }

    pub fn rows(&self) -> usize {
        self.grid.map_or(1, Grid::rows)
    }

    pub fn cells_in_row(&self, row: usize) -> usize {
        self.grid.map_or(self.cells, |grid| grid.places().iter().filter(|place| place.0 == row).count())
    }

    /// Whether `#` may stand for a place with no cell. Lists of repeating symbols are often drawn in a shape.
    pub fn has_holes(&self) -> bool {
        self.cells < self.rows() * self.columns
            || (self.layout == Layout::List && !self.is_distinct)
            || self.layout == Layout::Marks
    }

    /// The code of a mark: a symbol's, `HOLE` or `UNKNOWN`.
    #[inline]
    pub fn code(&self, mark: &str) -> u8 {
        match *mark.as_bytes() {
            [byte] => self.ascii[usize::from(byte)],
            _ if self.is_strict() && !mark.is_ascii() => UNKNOWN,
            _ => (self.decode)(mark).unwrap_or(UNKNOWN),
        }
    }

    /// Whether a mark only draws a place with no cell, in a list.
    pub fn is_padding(&self, mark: &str) -> bool {
        self.has_holes() && (mark == "#" && self.code(mark) == HOLE || mark == "." && self.code(mark) == UNKNOWN)
    }

    /// White space and what spreadsheets and old editors put between values; outside a judge's format, also
    /// brackets, quotes and the lines of a table.
    #[inline]
    pub fn is_separator(&self, mark: char) -> bool {
        let is_punctuation = || {
            matches!(mark, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '|' | '─'..='╿' | '，' | '、' | '；')
                && self.code(mark.encode_utf8(&mut [0; 4])) == UNKNOWN
        };
        matches!(mark, ',' | ';' | '\u{1a}' | '\u{feff}')
            || mark.is_whitespace()
            || !self.is_strict() && is_punctuation()
    }

    pub fn is_blank(&self, text: &str) -> bool {
        text.chars().all(|mark| self.is_separator(mark))
    }

    /// The pieces of `text` between separators and slashes.
    pub fn words<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> + Clone {
        text.split(|mark| mark == '/' || self.is_separator(mark)).filter(|word| !word.is_empty())
    }

    /// The pieces of `text` that a slash, a closing bracket or a quote ends, which are usually rows.
    pub fn groups<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let is_end = |mark| mark == '/' || matches!(mark, ']' | ')' | '}' | '"' | '\'') && self.is_separator(mark);
        text.split(is_end).filter(|group| !self.is_blank(group))
    }

    /// How many cells a word stands for if it is one symbol or several run together, and else `None`.
    pub fn cells_in(&self, word: &str) -> Option<usize> {
        if self.layout == Layout::List && self.code(word) < HOLE {
            return Some(1);
        }
        let is_known = |mark: &str| self.code(mark) < HOLE || self.is_padding(mark);
        characters(word).all(is_known).then(|| word.chars().count())
    }

    /// How many places `text` holds, if it holds nothing else.
    pub fn width(&self, text: &str) -> Option<usize> {
        self.words(text).map(|word| self.cells_in(word)).sum()
    }

    /// The message for a mark that is no symbol.
    pub fn unexpected(&self, mark: &str) -> Message {
        Message::unexpected(mark, self.legend.clone()).with_hint((self.hint)(mark))
    }
}

/// Each character of `text`, as a slice of it.
pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}
