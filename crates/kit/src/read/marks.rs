//! Pictures in which any letter or number may be a mark, and `#` is one too.
//!
//! No mark is foreign here, so it is a line's shape that tells cells from a title or a comment.

use std::ops::Range;

use idastar::{Message, message};

use super::grammar::Kind;
use super::line::{Emit, Line, Parsed, offset_in};
use super::rows::wrong_width;
use super::spelling::in_ascii;
use super::syntax::{Syntax, UNKNOWN, characters};
use crate::error::TextError;
use crate::wording::counted;

/// What parts the marks that a board's builder is given.
pub const GAP: &str = " ";
/// A longer word is a damaged board, and no title.
const LONGEST_WORD: usize = 14;

/// The code of every mark that may stand in such a picture.
pub fn code(mark: &str) -> Option<u8> {
    mark.chars().all(|mark| (mark.is_alphanumeric() || "._*@#".contains(mark)) && in_ascii(mark) == mark).then_some(0)
}

/// Marks the reason why some marks are no board with the one that is at fault.
pub fn at_cell(cell: usize, reason: Message) -> Message {
    message!(at_cell { cell, reason }, "{reason}")
}

/// Whether a word looks like one of a language, as `Level` and `横刀立马` do, and `BBoo` and `ooxo` do not.
pub fn is_natural(word: &str) -> bool {
    let (word, length) = (word.trim_end_matches([':', '.', '!', '?']), word.chars().count());
    let is_latin =
        length > 2 && word.contains(['a', 'e', 'i', 'u', 'y']) && word.chars().skip(1).all(char::is_lowercase);
    length <= LONGEST_WORD && word.chars().all(char::is_alphabetic) && (is_latin || !word.is_ascii())
}

impl Syntax<'_> {
    /// The marks of some whole rows, if `text` is that: its words if they make rows, or else its characters.
    fn row_marks<'t>(&self, text: &'t str) -> Option<Vec<&'t str>> {
        let words: Vec<&str> = self.words(text).collect();
        let letters: Vec<&str> = words.iter().copied().flat_map(characters).collect();
        let are_rows = words.iter().all(|word| word.chars().count().is_multiple_of(self.columns));
        let are_marks =
            words.len().is_multiple_of(self.columns) && !words.iter().any(|word| word.is_ascii() && is_natural(word));
        let is_known = letters.iter().all(|letter| self.code(letter) != UNKNOWN);
        match are_marks && !(are_rows && letters.len().is_multiple_of(self.cells)) {
            true => is_known.then_some(words),
            false => (is_known && are_rows).then_some(letters),
        }
    }

    pub fn kind_by_shape<'t>(&self, text: &'t str) -> Kind<'t> {
        let is_rows = |text: &str| !self.is_blank(text) && self.groups(text).all(|rows| self.row_marks(rows).is_some());
        let text = if is_rows(text) { text } else { self.without_comment(text) };
        let is_number = |word: &str| word.trim_end_matches('.').parse::<u64>().is_ok();
        // Databases of Rush Hour put a board between its length and its number of positions.
        let among_numbers = match self.words(text).filter(|word| !is_number(word)).take(2).collect::<Vec<_>>()[..] {
            [board] if board.chars().count() == self.cells => Some(board),
            _ => None,
        };
        let after_label = text.split_once([':', '=']).map(|(_, rest)| self.without_comment(rest));
        if self.is_blank(text) || self.is_rule(text) || text.starts_with("```") {
            Kind::Nothing
        } else if let Some(cells) =
            [Some(text), among_numbers, after_label].into_iter().flatten().find(|cells| is_rows(cells))
        {
            Kind::Cells(cells)
        } else if self.words(text).any(is_natural) && self.words(text).all(|word| word.chars().count() <= LONGEST_WORD)
            || self.is_caption(text)
        {
            Kind::Title
        } else {
            Kind::Cells(text)
        }
    }
}

/// The rows so far of the board at hand.
#[derive(Clone, Default)]
pub struct Marks {
    /// Their lines, with their numbers.
    lines: Vec<(u64, String)>,
    /// For each mark, its index in `lines` and its place there.
    places: Vec<(usize, Range<usize>)>,
}

impl Marks {
    pub fn is_between_boards(&self) -> bool {
        self.places.is_empty()
    }

    /// Reads `cells`, the part of the line that is not a label or a comment.
    pub fn feed(&mut self, syntax: &Syntax<'_>, line: Line<'_>, cells: &str, mut emit: impl Emit) -> Parsed {
        // `show` names the files above its numbered ranks.
        let has_rank = line.text[..offset_in(line.text, cells)].trim() == format!("{}:", syntax.rows());
        if has_rank && syntax.grid.is_some_and(|grid| self.marks(line).eq(&grid.coordinates()[0])) {
            *self = Self::default();
        }
        // A board on one line is whole, and must neither lend rows nor borrow them.
        let has_several_rows =
            syntax.groups(cells).filter_map(|group| syntax.row_marks(group)).flatten().nth(syntax.columns).is_some();
        if has_several_rows {
            self.finish(syntax)?;
        }
        for group in syntax.groups(cells) {
            let marks = syntax.row_marks(group).ok_or_else(|| damage(syntax, line, group))?;
            for row in marks.chunks(syntax.columns) {
                let place = |mark: &&str| offset_in(line.text, mark)..offset_in(line.text, mark) + mark.len();
                self.places.extend(row.iter().map(|mark| (self.lines.len(), place(mark))));
                if self.places.len() == syntax.cells {
                    self.emit(line, &mut emit)?;
                }
            }
        }
        if !self.is_between_boards() {
            self.lines.push((line.number, line.text.into()));
        }
        if has_several_rows { self.finish(syntax) } else { Ok(()) }
    }

    /// The line of this index, where the one being read comes last.
    fn line<'a>(&'a self, index: usize, current: Line<'a>) -> Line<'a> {
        self.lines.get(index).map_or(current, |(number, text)| Line { number: *number, text })
    }

    fn marks<'a>(&'a self, current: Line<'a>) -> impl Iterator<Item = &'a str> {
        self.places.iter().map(move |(index, place)| &self.line(*index, current).text[place.clone()])
    }

    fn emit(&mut self, current: Line<'_>, emit: &mut impl Emit) -> Parsed {
        let marks = self.marks(current).collect::<Vec<_>>().join(GAP);
        emit(marks.as_bytes(), self.line(0, current).number).map_err(|reason| {
            let (cell, reason) = match (reason.kind(), reason.arguments()) {
                ("at_cell", [(_, cell), (_, reason)]) => (cell.to_string().parse().unwrap_or(0), reason.clone()),
                _ => (0, reason),
            };
            let (index, place) = &self.places[cell];
            self.line(*index, current).error(place.start, reason)
        })?;
        self.lines.clear();
        self.places.clear();
        Ok(())
    }

    pub fn finish(&mut self, syntax: &Syntax<'_>) -> Parsed {
        let Some((number, text)) = self.lines.last() else { return Ok(()) };
        let (found, expected) = ((self.places.len() / syntax.columns) as u64, syntax.rows());
        let message = message!(
            too_few_rows { found, expected },
            "the board ends after {}, expected {expected}",
            counted(found, "row")
        );
        Err(TextError::new(*number, text, usize::MAX, message))
    }
}

/// Why `text`, a part of the line, is not whole rows.
fn damage(syntax: &Syntax<'_>, line: Line<'_>, text: &str) -> TextError {
    let letters = || syntax.words(text).flat_map(characters);
    if let Some(unknown) = letters().find(|letter| syntax.code(letter) == UNKNOWN) {
        return line.error_at(unknown, syntax.unexpected(unknown));
    }
    let (words, letters) = (syntax.words(text).count(), letters().count());
    let width =
        if words.abs_diff(syntax.columns) < letters.abs_diff(syntax.columns) && words > 1 { words } else { letters };
    let is_nearer_a_board = width.abs_diff(syntax.cells) < width.abs_diff(syntax.columns);
    let message =
        if is_nearer_a_board { Message::wrong_length(width, syntax.cells) } else { wrong_width(width, syntax) };
    line.error_at(text.trim_start(), message)
}
