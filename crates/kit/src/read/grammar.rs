//! What a line is.
//!
//! ```text
//! line    = (nothing | title | header | [label] cells) [comment]
//! nothing = separators, a rule such as |---|---|, or a Markdown fence
//! title   = words, with too few cells among them to be a damaged row
//! header  = a count | the side of a square | rows and columns
//! label   = "Board 1:" | "start =" | "12." | one word before a whole board
//! comment = "#" or "//", and the rest of the line
//! ```

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::line::offset_in;
use super::marks;
use super::syntax::{HOLE, Layout, Syntax, characters};

/// Letters that are mistyped or misscanned for digits.
const LIKE_DIGITS: &str = "OoIl";
const RULE_MARKS: &str = "-+=:~–—";

pub enum Kind<'t> {
    Nothing,
    Title,
    /// The part of the line that should be cells. It may yet prove damaged.
    Cells(&'t str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Header {
    Count(u64),
    Size,
}

impl Syntax<'_> {
    /// The line with spaces for the labels that `show` puts round a board. Nothing else moves.
    pub fn without_labels<'t>(&self, text: &'t str) -> Cow<'t, str> {
        // Few boards are so wide that their files have two letters.
        let files = (b'a'..=b'z').take(self.columns).map(|letter| char::from(letter).to_string());
        // Where letters are marks, only the indent tells the files from a row.
        let has_files = self.layout == Layout::Rows || self.layout == Layout::Marks && text.starts_with("   a  b");
        let is_files = has_files && text.split_whitespace().eq(files);
        let is_move = |word: &str| {
            (word.starts_with(['↑', '↓', '←']) || word.ends_with('→'))
                && self.cells_in(word).is_none()
                && word.chars().count() > 1
        };
        let mut cleared = Cow::from(text);
        // Where any letter is a mark, a bracket would end the row.
        for (start, _) in text.match_indices('[').filter(|_| self.layout == Layout::Marks && self.columns > 1) {
            let inside = text[start + 1..].chars().next().map_or(0, char::len_utf8);
            if text[start + 1 + inside..].starts_with(']') {
                [start, start + 1 + inside].into_iter().for_each(|at| cleared.to_mut().replace_range(at..=at, " "));
            }
        }
        for word in self
            .words(text)
            .filter(|word| !self.is_strict() && self.layout != Layout::Lines && (is_files || is_move(word)))
        {
            let start = offset_in(text, word);
            cleared.to_mut().replace_range(start..start + word.len(), &" ".repeat(word.len()));
        }
        cleared
    }

    /// The line with the blank's mark where it was `null`, `None` or an empty cell of a table. Nothing else moves.
    pub fn with_blank_marked<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let Some(blank) = self.blank.filter(|_| !self.is_strict() && self.words(text).next().is_some()) else {
            return text.into();
        };
        let is_bar = |mark| matches!(mark, '|' | '│' | '┃' | '║');
        let mut between_bars = text.split(is_bar);
        let _outside = (between_bars.next(), between_bars.next_back());
        let is_empty = |cell: &&str| cell.starts_with(' ') && cell.trim().is_empty();
        let nulls = self.words(text).filter(|&word| matches!(word, "null" | "None" | "nan" | "NaN"));
        let mut marked = Cow::from(text);
        for part in between_bars.filter(is_empty).map(|cell| &cell[..1]).chain(nulls) {
            let (start, length) = (offset_in(text, part), part.len());
            marked.to_mut().replace_range(start..start + length, &format!("{blank:length$}"));
        }
        marked
    }

    pub fn kind<'t>(&self, text: &'t str) -> Kind<'t> {
        if self.is_strict() {
            return if self.is_blank(text) { Kind::Nothing } else { Kind::Cells(text) };
        }
        if self.layout == Layout::Marks {
            return self.kind_by_shape(text);
        }
        let text = self.without_comment(text);
        if self.layout == Layout::Lines {
            return if text.trim().is_empty() { Kind::Nothing } else { Kind::Cells(text.trim()) };
        }
        if self.is_blank(text) || self.is_rule(text) || text.starts_with("```") {
            Kind::Nothing
        } else if let Some(cells) = self.after_label(text) {
            Kind::Cells(cells)
        } else if self.is_title(text) {
            Kind::Title
        } else {
            Kind::Cells(text)
        }
    }

    /// What `text` would say as a header.
    pub fn header(&self, text: &str) -> Option<Header> {
        let mut words = self.words(text).flat_map(|word| word.split(['x', 'X', '×'])).filter(|word| !word.is_empty());
        let number = |word: &str| word.parse::<u64>().ok().filter(|number| number.to_string() == word);
        let (first, second) = (number(words.next()?)?, words.next().map(number));
        let size = self.grid.filter(|_| !self.has_terminator).map(|grid| (grid.rows() as u64, grid.columns() as u64));
        match second {
            None if text.contains(['x', 'X', '×', '/']) => None,
            None if size == Some((first, first)) => Some(Header::Size),
            None => Some(Header::Count(first)),
            Some(second) => (size == Some((first, second?)) && words.next().is_none()).then_some(Header::Size),
        }
    }

    /// Whether the text begins as a comment does. A `#` that the puzzle has a meaning for begins none.
    fn is_marker(&self, text: &str) -> bool {
        text.starts_with('#') && self.code("#") == HOLE || text.starts_with("//")
    }

    pub fn without_comment<'t>(&self, text: &'t str) -> &'t str {
        let markers = || text.match_indices(['#', '/']).map(|(at, _)| at).filter(|&at| self.is_marker(&text[at..]));
        let is_apart = |&at: &usize| text[..at].chars().next_back().is_none_or(char::is_whitespace);
        if markers().next().is_none() {
            return text;
        }
        // Where `#` may be a hole, a comment begins at the last one before its first word.
        let before_prose = || {
            let words = self.words(text).map(|word| word.trim_start_matches('#'));
            let prose = offset_in(text, words.into_iter().find(|word| self.is_prose(word))?);
            let marker = markers().take_while(|&at| at < prose).last()?;
            Some(text[..marker].strip_suffix('#').filter(|rest| rest.trim().is_empty()).map_or(marker, str::len))
        };
        let is_never_hole = |&at: &usize| !self.has_holes() || text[at..].starts_with('/');
        let plain = markers().filter(is_apart).find(is_never_hole);
        let start = plain.or_else(|| before_prose().filter(|_| self.layout != Layout::Lines));
        // A spreadsheet's `#REF!` in a row of cells is damage.
        let is_damage = |&at: &usize| {
            text[at..].strip_prefix('#').is_some_and(|rest| rest.starts_with(|mark: char| mark.is_ascii_uppercase()))
                && self.is_damaged_row(&text[at..])
        };
        &text[..start.filter(|at| !is_damage(at)).unwrap_or(text.len())]
    }

    pub fn is_rule(&self, text: &str) -> bool {
        let is_rule_mark = |mark: &str| RULE_MARKS.contains(mark) && self.code(mark) >= HOLE;
        // A single dash may be a cell.
        self.words(text).flat_map(characters).try_fold(0, |marks, mark| is_rule_mark(mark).then_some(marks + 1))
            > Some(1)
    }

    /// The cells after a label, if the line has both.
    fn after_label<'t>(&self, text: &'t str) -> Option<&'t str> {
        let first = self.words(text).next()?;
        let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
        let after_first = &text[offset_in(text, first) + first.len()..];
        let holds = |rest: &str, least: usize| self.width(rest).is_some_and(|width| width >= least);
        if let Some((label, rest)) = text.split_once([':', '=', '：']) {
            let is_label = is_number(label.trim()) || self.words(label).any(|word| self.is_prose(word));
            // `show` numbers the ranks, and leaves the holes out.
            let is_rank = self.layout == Layout::Rows && self.has_holes() && is_number(label.trim());
            return (is_label && holds(rest, if is_rank { 1 } else { self.columns })).then_some(rest);
        }
        let is_label = first.strip_suffix('.').is_some_and(is_number) || self.is_prose(first) && first.len() > 2;
        let places = self.words(after_first).map(|word| self.cells_in(word)).sum::<Option<usize>>();
        let whole = if self.layout == Layout::Rows { self.rows() * self.columns } else { self.cells };
        (is_label && places == Some(whole)).then_some(after_first)
    }

    /// Whether most of a word is letters that are neither symbols nor mistaken for them.
    fn is_prose(&self, word: &str) -> bool {
        if self.layout == Layout::Marks {
            return marks::is_natural(word);
        }
        // U+FFFD is what is left of letters in another encoding.
        let is_letter = |mark: &&str| mark.starts_with(|mark: char| mark.is_alphabetic() || mark == '\u{fffd}');
        let is_foreign = |mark: &&str| self.code(mark) >= HOLE && !LIKE_DIGITS.contains(mark);
        let foreign = characters(word).filter(is_letter).filter(is_foreign).count();
        let others = characters(word).filter(|mark| !is_letter(mark)).count();
        // Where a to f are symbols, few letters of a word such as `Board` are foreign.
        let is_row_like = word.len() == self.columns && !word.starts_with(char::is_uppercase);
        let is_plain_word = self.layout == Layout::List && others == 0 && word.len() > 2 && !is_row_like;
        let least = if is_plain_word && word.contains(char::is_lowercase) { 1 } else { 2 };
        self.code(word) >= HOLE && foreign >= least && foreign >= others
    }

    /// Whether a line that has other words too has so many cells that it was meant as a row.
    fn is_damaged_row(&self, text: &str) -> bool {
        let words = self.words(text);
        let (prose, total) = (words.clone().filter(|word| self.is_prose(word)).count(), words.clone().count());
        let cells: usize = words.filter_map(|word| self.cells_in(word)).sum();
        let has_width_of_row = total == self.columns && cells > 0 && 2 * cells >= total - 1;
        2 * cells > self.columns && cells >= prose || has_width_of_row && (cells > 1 || total < 3)
    }

    fn is_title(&self, text: &str) -> bool {
        let words = self.words(text);
        // `X0XX0` is a row in other marks. `Week1` has more different characters than the puzzle has symbols.
        let marks = || words.clone().flat_map(str::chars);
        if self.layout == Layout::Rows && marks().count() == self.columns {
            let symbols = BTreeSet::from_iter(self.ascii.iter().filter(|&&code| code < HOLE));
            if BTreeSet::from_iter(marks()).len() <= symbols.len() && self.columns > symbols.len() {
                return false;
            }
        }
        let has_prose = words.clone().any(|word| self.is_prose(word));
        has_prose && !self.is_damaged_row(text) || self.is_caption(text) && self.width(text).is_none()
    }

    /// Whether the line is like the caption of a frame of `show`, such as `2. D`.
    pub fn is_caption(&self, text: &str) -> bool {
        matches!(self.words(text).take(3).collect::<Vec<_>>()[..], [number, name]
            if number.strip_suffix('.').is_some_and(|number| number.parse::<u64>().is_ok()) && name.starts_with(char::is_alphabetic))
    }
}

/// Whether a line holds the captions of several frames of `show`, whose rows would run into each other.
pub fn is_strip_of_frames(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next() == Some("start") && matches!(words.next(), Some("1." | "goal" | "goal:"))
}
