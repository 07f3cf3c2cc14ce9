//! Tells a title from a board in marks that the puzzle does not have, which must be an error and not be skipped.

use std::collections::VecDeque;

use super::line::{Line, Parsed};
use super::syntax::{Layout, Syntax, characters};
use crate::error::TextError;

/// Titles such as `Board 1: 0 moves` have so many words.
const FEW_WORDS: usize = 4;

/// The latest lines that read as titles, with no board between them.
#[derive(Clone, Default)]
pub struct Titles(VecDeque<Title>);

#[derive(Clone)]
struct Title {
    /// In characters, for each word.
    lengths: Vec<usize>,
    /// What to say if the line proves to begin a board.
    as_board: TextError,
}

impl Titles {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Fails if this line, alone or with those before it, has as many marks as a board.
    pub fn add(&mut self, syntax: &Syntax<'_>, line: Line<'_>) -> Parsed {
        let words = syntax.words(syntax.without_comment(line.text));
        let unknown = words.clone().find(|word| syntax.cells_in(word).is_none()).unwrap_or(line.text);
        let as_board = line.error_at(unknown, syntax.unexpected(unknown));
        let lengths = words.map(|word| characters(word).count()).collect();
        self.0.truncate(syntax.cells);
        self.0.push_front(Title { lengths, as_board });
        let mut lines = VecDeque::new();
        for title in &self.0 {
            lines.push_front(&title.lengths[..]);
            if is_board(syntax, lines.make_contiguous()) {
                return Err(title.as_board.clone());
            }
        }
        Ok(())
    }
}

/// Whether lines whose words have these lengths are laid out like a board.
fn is_board(syntax: &Syntax<'_>, lines: &[&[usize]]) -> bool {
    let (lengths, rows) = (lines.concat(), || (0..syntax.rows()).map(|row| syntax.cells_in_row(row)));
    let places = if syntax.layout == Layout::Rows { syntax.rows() * syntax.columns } else { syntax.cells };
    let is_whole = |marks: usize| marks == syntax.cells || marks == places;
    let is_even = lengths.iter().all(|&length| length == lengths[0]);
    let is_laid_out = lines.len() == 1 && is_whole(lengths.len()) || lines.iter().map(|line| line.len()).eq(rows());
    let has_word_for_each_cell = is_even && is_whole(lengths.len()) || is_laid_out && syntax.cells > FEW_WORDS;
    let has_letter_for_each_cell = is_even && is_whole(lengths.iter().sum()) || lengths.iter().copied().eq(rows());
    has_word_for_each_cell || has_letter_for_each_cell
}
