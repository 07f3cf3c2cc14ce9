//! Other spellings of the same marks: full-width characters, and whole numbers written as floats.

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
        ('‘' | '’' | '′', ..) => '\'',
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
    /// The line with its marks spelled in the usual way. Each word stays in its column, for the sake of errors.
    pub fn respelled<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.layout == Layout::Lines {
            return text.into();
        }
        let mut text = if text.is_ascii() { Cow::from(text) } else { self.in_ascii(text).into() };
        if let Some(plain) =
            (text.contains(FLOAT_MARKS) && self.layout != Layout::Marks).then(|| self.without_floats(&text)).flatten()
        {
            text = plain.into();
        }
        text
    }

    /// Leaves alone the puzzle's own symbols, which may be any characters.
    fn in_ascii(&self, text: &str) -> String {
        let is_gap = |mark| mark == '/' || self.is_separator(mark);
        let is_symbol = |word: &str| self.code(word) < HOLE;
        let respell = |mark: char| if is_symbol(mark.encode_utf8(&mut [0; 4])) { mark } else { in_ascii(mark) };
        let words = text.split_inclusive(is_gap).map(|word| (word, is_symbol(word.trim_end_matches(is_gap))));
        words
            .flat_map(|(word, is_kept)| word.chars().map(move |mark| if is_kept { mark } else { respell(mark) }))
            .collect()
    }

    /// `None` if the line has no floats. A `.` may also be an empty cell, so a word that can be a row is one.
    fn without_floats(&self, text: &str) -> Option<String> {
        let words = self.words(self.without_comment(text));
        if self.layout == Layout::Rows && !words.clone().count().is_multiple_of(self.columns) {
            return None;
        }
        // numpy prints `[1. 2. 3.]`, but a lone `12.` is a label.
        let is_array = words.clone().nth(1).is_some() && words.clone().all(|word| word.ends_with('.'));
        let is_rows = |word: &str| {
            let has_two_blanks = self.is_distinct && word.contains('.') && word.contains('0');
            self.cells_in(word).is_some_and(|cells| cells % self.columns == 0) && !has_two_blanks
        };
        let mut plain = None;
        for word in words.filter(|word| self.code(word) >= HOLE && (is_array || !word.ends_with('.')) && !is_rows(word))
        {
            let number = whole_number(word).map(|number| format!("{number:<0$}", word.len()));
            if let Some(number) = number.filter(|number| number.len() == word.len()) {
                let start = offset_in(text, word);
                plain.get_or_insert_with(|| text.to_owned()).replace_range(start..start + word.len(), &number);
            }
        }
        plain
    }
}
