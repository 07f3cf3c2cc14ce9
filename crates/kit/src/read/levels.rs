//! Collections of levels, as Sokoban's are published: each level is a run of rows, and all else is text round them.
//!
//! ```text
//! ; Notes on the collection
//!
//! ; 1                  a title above its level, perhaps with an empty line between
//! #####
//! #@$.#
//! #####
//! Title: First steps   notes right under a level are that level's
//! ```
//!
//! No level is lost as text: a line that is mostly walls is a row, however damaged, and a level that lacks a row is not closed.

use idastar::grid::SyntaxError;
use idastar::message;

use super::content::Content;
use super::line::{Line, Parsed, offset_in};
use super::reader::Reader;
use crate::error::TextError;

/// No level has so many rows, and no title is so far into its notes. Further lines are not kept.
const MOST_LINES: usize = 1000;
/// More lines above a level are notes, and no title.
const MOST_TITLE_LINES: usize = 3;
/// Fewer letters of moves, as in `Dull`, may be a word.
const SHORTEST_SOLUTION: usize = 7;
/// How the keys begin that are never part of a title.
const NOTE_KEYS: [&str; 12] = [
    "author",
    "collection",
    "comment",
    "copyright",
    "date",
    "description",
    "difficulty",
    "email",
    "note",
    "set",
    "solution",
    "url",
];
/// A wall, as all formats write it.
const WALL: char = '#';

/// What a line of a collection of levels is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelLine {
    /// A row, or several with `|` or `/` between them.
    Row,
    /// Floor alone, which is a row only inside a level.
    EmptyRow,
    /// It could be a saved solution.
    Moves,
    /// Anything else.
    Text,
}

type Parse<'a, Board> = Box<dyn Fn(&str) -> Result<Board, SyntaxError> + Send + 'a>;

/// What the puzzle says of its levels.
pub(super) struct Levels<'a, Board> {
    pub kind_of_line: fn(&str) -> LevelLine,
    pub parse: Parse<'a, Board>,
}

/// A paragraph of text.
#[derive(Default)]
struct Notes {
    /// The value of `Title:`, and the last few lines that could be a title.
    title: Option<String>,
    plain: Vec<String>,
    /// From `Comment:` to `Comment-End:`, all is text. It has the error to give if rows were passed over, and that end never comes.
    comment: Option<Option<TextError>>,
}

/// A line of text without the marks of a comment or a heading.
fn words_of(line: &str) -> &str {
    line.trim_start_matches([';', WALL, ' ', '\t', '\u{feff}']).trim_end_matches([WALL, ' ', '\t'])
}

/// The key of a line `Key: value` in lower case, and the value. `Level 3: The Cross` has none.
fn key_and_value(text: &str) -> Option<(String, &str)> {
    let (key, value) = text.split_once(':')?;
    let is_key = !key.is_empty() && key.chars().all(|mark| mark.is_alphabetic() || " -_".contains(mark));
    is_key.then(|| (key.trim().to_lowercase(), value.trim()))
}

impl Notes {
    /// Above a level, `Word: more` may be a title. Under one it is a note.
    fn add(&mut self, text: &str, kind: LevelLine, is_above: bool) {
        match key_and_value(text).as_ref().map(|(key, value)| (&**key, *value)) {
            Some(("comment", "")) => self.comment = Some(None),
            Some(("title" | "name", value)) if !value.is_empty() => _ = self.title.get_or_insert(value.into()),
            Some((key, _)) if !is_above || NOTE_KEYS.iter().any(|known| key.starts_with(known)) => {}
            _ if !text.contains(char::is_alphanumeric) || text.starts_with(['`', ':']) => {}
            // A solution's own title is no level's.
            _ if kind == LevelLine::Moves && (text.len() >= SHORTEST_SOLUTION || !self.plain.is_empty()) => {
                self.plain.clear()
            }
            _ => {
                self.plain.drain(..self.plain.len().saturating_sub(MOST_TITLE_LINES));
                self.plain.push(text.into());
            }
        }
    }

    /// Of a longer text, only a last line that `touches` the level.
    fn plain_title(&self, touches: bool) -> Option<String> {
        match self.plain.len() {
            1..=MOST_TITLE_LINES => Some(self.plain.join("\n")),
            _ => self.plain.last().filter(|_| touches).cloned(),
        }
    }
}

/// The level at hand, and the text round it.
#[derive(Default)]
pub(super) struct Collection {
    above: Notes,
    /// Whether an empty line has ended that paragraph.
    is_apart: bool,
    /// Each row's line with its number, and where in the line the row lies.
    rows: Vec<(u64, String, std::ops::Range<usize>)>,
    below: Option<Notes>,
    /// Whether an empty line has ended a level with no title, whose `Title:` may still follow.
    pub awaits_title: bool,
    first_text: Option<TextError>,
}

impl Collection {
    pub fn is_waiting(&self) -> bool {
        !self.rows.is_empty()
    }

    fn text(&self) -> String {
        Vec::from_iter(self.rows.iter().map(|(_, line, row)| &line[row.clone()])).join("\n")
    }

    /// The paragraph that a line of text would go on with.
    fn notes(&mut self) -> &mut Notes {
        if self.rows.is_empty() { &mut self.above } else { self.below.get_or_insert_default() }
    }

    fn open_comment(&mut self) -> Option<&mut Option<TextError>> {
        self.below.as_mut().unwrap_or(&mut self.above).comment.as_mut()
    }

    /// A heading of the whole file may stand above the first level, so a number right under it counts for more.
    fn title(&self) -> Option<String> {
        let (above, below) = (self.above.plain_title(!self.is_apart), self.below.as_ref());
        let has_number = |title: &String| title.contains(|mark: char| mark.is_ascii_digit());
        let plain_below = below.and_then(|notes| notes.plain_title(false));
        let is_heading =
            self.is_apart && plain_below.as_ref().is_some_and(has_number) && !above.as_ref().is_some_and(has_number);
        let keyed = below.and_then(|notes| notes.title.clone()).or(self.above.title.clone());
        keyed.or(above.filter(|_| !is_heading)).or(plain_below)
    }
}

/// A line without a comment at its end, and without the quotes of a program's list of rows.
fn bare(line: &str) -> &str {
    let code = line.trim_start_matches('\u{feff}').split(';').next().unwrap_or(line).trim_end();
    let unlisted = code.trim_matches(|mark: char| mark.is_whitespace() || "[],".contains(mark));
    let unquoted = |quote| unlisted.strip_prefix(quote)?.strip_suffix(quote);
    unquoted('"').or(unquoted('\'')).unwrap_or(code)
}

/// Whether a line that is not a good row was meant as one: it has two walls, and no word.
fn is_damaged_row(text: &str) -> bool {
    let has_word = text.split(|mark: char| !mark.is_alphabetic()).any(|word| word.len() > 2);
    let is_heading =
        text.trim_matches([WALL, ' ']).starts_with(|mark: char| mark.is_ascii_digit()) && text.contains("# ");
    text.matches(WALL).count() > 1 && !has_word && !is_heading && !text.starts_with("::")
}

impl<Board: Clone + PartialEq> Reader<'_, Board> {
    pub(super) fn take_level_line(&mut self, kind_of_line: fn(&str) -> LevelLine, line: Line<'_>) -> Parsed {
        let (row, words) = (bare(line.text), words_of(line.text));
        let (kind, key) = (if row.is_empty() { LevelLine::Text } else { kind_of_line(row) }, key_and_value(words));
        let is_empty =
            line.text.trim_matches(|mark: char| mark.is_whitespace() || "\u{feff}\u{1a}".contains(mark)).is_empty();
        if let Some(unclosed) = self.collection.open_comment() {
            let message = || message!(unclosed_comment, "this row is in a comment that has no line Comment-End:");
            match key.as_ref().map(|(key, _)| &**key) {
                Some("comment-end" | "comment_end") => self.collection.notes().comment = None,
                Some("comment" | "title") if unclosed.is_some() => return self.end_collection(),
                _ if kind == LevelLine::Row => _ = unclosed.get_or_insert_with(|| line.error(0, message())),
                _ => {}
            }
            return Ok(());
        }
        if std::mem::take(&mut self.collection.awaits_title) && key.is_none() {
            self.end_level(false)?;
        }
        let collection = &mut self.collection;
        let is_in_level = !collection.rows.is_empty() && collection.below.is_none();
        if is_empty {
            collection.awaits_title = is_in_level && collection.title().is_none();
            if !collection.awaits_title {
                self.end_level(false)?;
            }
            self.collection.is_apart = true;
            return Ok(());
        }
        // A long line of dashes under a whole level is a rule.
        let is_whole =
            || self.notation.levels.as_ref().is_some_and(|levels| (levels.parse)(&self.collection.text()).is_ok());
        let is_empty_row = kind == LevelLine::EmptyRow && is_in_level && (row.trim().len() < 3 || !is_whole());
        if kind == LevelLine::Row || is_empty_row || is_damaged_row(row) {
            return self.take_row(line, row, is_in_level);
        }
        let collection = &mut self.collection;
        let no_level =
            || message!(no_level, "found no level: its rows have # for a wall, @ for the player and $ for a box");
        collection.first_text.get_or_insert_with(|| line.error(0, no_level()));
        let is_above = collection.rows.is_empty();
        if is_above && std::mem::take(&mut collection.is_apart) {
            collection.above = Notes::default();
        }
        collection.notes().add(words, kind, is_above);
        Ok(())
    }

    fn take_row(&mut self, line: Line<'_>, row: &str, is_in_level: bool) -> Parsed {
        if !is_in_level {
            self.end_level(true)?;
        }
        let (start, rows) = (offset_in(line.text, row), &mut self.collection.rows);
        if rows.len() < MOST_LINES {
            rows.push((line.number, line.text.into(), start..start + row.len()));
        }
        let is_whole = rows.len() == 1 && row.contains(['|', '/']) && !row.ends_with(['|', '/']);
        if is_whole { self.end_level(false) } else { Ok(()) }
    }

    /// Gives out the level at hand, if there is one. The text under it `touches_next` if no empty line parts it from the next level.
    pub(super) fn end_level(&mut self, touches_next: bool) -> Parsed {
        let collection = &mut self.collection;
        let Some(levels) = self.notation.levels.as_ref().filter(|_| !collection.rows.is_empty()) else { return Ok(()) };
        let mut next = Notes::default();
        // Between two levels, `Title:` is the first one's, unless that has its own above it or an empty line under it.
        let takes_title = if collection.is_apart {
            collection.above.plain.is_empty() && collection.above.title.is_none()
        } else {
            collection.above.title.is_some()
        };
        if let Some(below) = collection.below.as_mut().filter(|_| touches_next) {
            (next.plain, next.title) = (std::mem::take(&mut below.plain), below.title.take_if(|_| takes_title));
        }
        let (text, title, lines) = (collection.text(), collection.title(), std::mem::take(&mut collection.rows));
        let below = collection.below.take();
        (collection.above, collection.is_apart, collection.awaits_title) = (next, false, false);
        // A line of walls is a rule in the text, as round a heading.
        if text.trim().trim_matches(WALL).is_empty() {
            collection.above.title = collection.above.title.take().or(below.and_then(|notes| notes.title));
            collection.above.plain.splice(..0, title);
            return Ok(());
        }
        let board = (levels.parse)(&text).map_err(|error| {
            let (before, (number, line, row)) =
                (&text[..error.offset()], &lines[text[..error.offset()].matches('\n').count()]);
            TextError::new(*number, line, row.start + before.rsplit('\n').next().map_or(0, str::len), error.into())
        });
        let (number, text, _) = &lines[0];
        self.readings.take(&self.notation, &Content::of_board(Line { number: *number, text }, title, board))
    }

    pub(super) fn end_collection(&mut self) -> Parsed {
        let unclosed = self.collection.open_comment().and_then(Option::take);
        self.end_level(false)?;
        unclosed.or(self.collection.first_text.take().filter(|_| self.total() == 0)).map_or(Ok(()), Err)
    }
}
