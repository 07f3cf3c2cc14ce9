//! Other spellings of the same marks: full-width characters, whole numbers written as floats, and words for the blank.
//!
//! Each character stays in its column, for the sake of errors.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::line::offset_in;
use super::syntax::{HOLE, Layout, Syntax};

const FLOAT_MARKS: [char; 3] = ['.', 'e', 'E'];

/// The ASCII character that `mark` is a form of, such as `1` for the full-width `１`, or else `mark` itself.
pub fn in_ascii(mark: char) -> char {
    let mut normalised = mark.nfkc();
    match (mark, normalised.next(), normalised.next()) {
        (_, Some(plain), None) if plain.is_ascii() => plain,
        // What the keys `.`, `[` and `]` type on a Chinese keyboard. Unicode does not count them as forms of those.
        ('。', ..) => '.',
        ('【', ..) => '[',
        ('】', ..) => ']',
        ('‘' | '’' | '′' | 'ʼ' | 'ʹ', ..) => '\'',
        ('“' | '”', ..) => '"',
        _ => mark,
    }
}

/// The value of a word such as `1.0` or `1.000e+00`, if it is whole.
fn whole_number(word: &str) -> Option<u32> {
    let is_float = word.starts_with(|mark: char| mark.is_ascii_digit()) && word.contains(FLOAT_MARKS);
    let value = is_float.then(|| word.parse::<f64>().ok())??;
    (f64::from(value as u32) == value).then_some(value as u32)
}

impl Syntax<'_> {
    /// The line in ASCII where that has the same characters. The puzzle's own words may be any, and stay as they are.
    pub fn in_ascii<'t>(&self, text: &'t str, is_move: &dyn Fn(&str) -> bool) -> Cow<'t, str> {
        if text.is_ascii() || self.layout == Layout::Forms {
            return text.into();
        }
        let is_gap = |mark| mark == '/' || self.is_separator(mark) || self.is_separator(in_ascii(mark));
        let is_own = |word: &str| self.code(word) < HOLE || is_move(word);
        let respell = |mark: char| if is_own(mark.encode_utf8(&mut [0; 4])) { mark } else { in_ascii(mark) };
        let words = text.split_inclusive(is_gap).map(|word| (word, is_own(word.trim_end_matches(is_gap))));
        let respelled = words.flat_map(|(word, is_kept)| {
            word.chars().map(move |mark| if is_kept && !is_gap(mark) { mark } else { respell(mark) })
        });
        respelled.collect::<String>().into()
    }

    /// The line with plain marks for its floats and its blank, and without the arrows that `show` puts round a board.
    pub fn with_plain_marks<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut changes = self.floats(text);
        if !self.is_strict() && self.layout != Layout::Forms {
            let is_arrow = |word: &&str| {
                (word.starts_with(['↑', '↓', '←']) || word.ends_with('→')) && (word.len() > 3 || self.has_free_marks())
            };
            let arrows = self.words(text).filter(|word| is_arrow(word) && !self.is_cells(word));
            changes.extend(arrows.map(|word| (word, String::new())));
            changes.extend(self.blank.iter().flat_map(|blank| self.blanks(text).map(|part| (part, blank.to_string()))));
        }
        if changes.is_empty() {
            return text.into();
        }
        changes.sort_by_key(|(part, _)| part.as_ptr());
        let (mut plain, mut copied) = (String::new(), 0);
        for (part, mark) in changes {
            plain += &format!(
                "{}{mark:1$}",
                &text[copied..offset_in(text, part)],
                part.chars().count().min(u16::MAX.into())
            );
            copied = offset_in(text, part) + part.len();
        }
        (plain + &text[copied..]).into()
    }

    /// Where the line has `null`, `None` or an empty cell of a table.
    fn blanks<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let mut between_bars = text.split(['|', '│', '┃', '║']);
        let _outside = (between_bars.next(), between_bars.next_back());
        let has_marks = !self.is_blank(text);
        let empty = between_bars.filter(move |cell| has_marks && cell.starts_with(' ') && cell.trim().is_empty());
        empty.chain(self.words(text).filter(|&word| matches!(word, "null" | "None" | "nan" | "NaN")))
    }

    /// The floats of the line, each with its value. A `.` may also be an empty cell, so a word that can be a row is one.
    fn floats<'t>(&self, text: &'t str) -> Vec<(&'t str, String)> {
        let words = self.words(text.split(" #").next().filter(|_| !self.has_holes()).unwrap_or(text));
        let may_have_floats = self.layout != Layout::Forms && !self.has_free_marks() && text.contains(FLOAT_MARKS);
        if !may_have_floats || self.layout == Layout::Rows && !words.clone().count().is_multiple_of(self.columns) {
            return Vec::new();
        }
        // numpy prints `[1. 2. 3.]`, but a lone `12.` is a label.
        let is_array = words.clone().nth(1).is_some() && words.clone().all(|word| word.ends_with('.'));
        let is_rows = |word: &str| {
            let has_two_blanks = self.is_distinct && word.contains('.') && word.contains('0');
            self.is_cells(word) && word.len().is_multiple_of(self.columns) && !has_two_blanks
        };
        let floats =
            words.filter(|word| self.code(word) >= HOLE && (is_array || !word.ends_with('.')) && !is_rows(word));
        let values = floats.filter_map(|word| Some((word, whole_number(word)?.to_string())));
        values.filter(|(word, value)| value.len() <= word.len()).collect()
    }
}
