//! Boards as the moves that make them.

use idastar::grid::SyntaxError;
use idastar::{message, quoted};

use super::content::is_number_sign;
use super::line::{Line, Parsed, after, characters, offset_in};
use super::syntax::Syntax;
use super::timer::without_number_and_time;
use super::titles::{LONGEST_WORD, has_run, is_capitalised};

/// Letters that are within so many of a board's number are a position.
pub const NEAR: usize = 3;

/// What a puzzle says of its scrambles. The kit adds their numbers, labels, times and comments.
pub struct Scrambles<'a, Board> {
    read: Play<'a, Board>,
    is_move: Box<dyn Fn(&str) -> bool + Send + 'a>,
    names: Vec<&'a str>,
    pub(super) faces: usize,
    pub(super) are_all_symbols_moves: bool,
    pub(super) is_certain: bool,
}

/// A line that may be a scramble.
pub struct Attempt<'t, Board> {
    pub label: &'t str,
    pub moves: &'t str,
    pub board: Parsed<Board>,
}

impl<'a, Board> Scrambles<'a, Board> {
    /// `read` plays a sequence of moves, and `is_move` says whether a word is one move. `symbols` are those of a board.
    pub fn new<'s>(
        read: impl Fn(&str) -> Result<Board, SyntaxError> + Send + 'a,
        is_move: impl Fn(&str) -> bool + Send + 'a,
        symbols: impl IntoIterator<Item = &'s str>,
    ) -> Self {
        let are_all_symbols_moves = symbols.into_iter().all(&is_move);
        Self {
            read: Box::new(read),
            is_move: Box::new(is_move),
            names: Vec::new(),
            faces: 0,
            are_all_symbols_moves,
            is_certain: false,
        }
    }

    /// Gives the names of the moves, so that one which is misspelled is not taken for a word.
    #[must_use]
    pub fn names(self, names: Vec<&'a str>) -> Self {
        Self { names, ..self }
    }

    /// Says that the puzzle has so many faces, whose letters are marks as well as moves.
    #[must_use]
    pub fn faces(self, faces: usize) -> Self {
        Self { faces, ..self }
    }

    pub(super) fn map<Other>(self, convert: impl Fn(Board) -> Other + Send + 'a) -> Scrambles<'a, Other>
    where
        Board: 'a,
    {
        let Self { read, is_move, names, faces, are_all_symbols_moves, is_certain } = self;
        Scrambles {
            read: Box::new(move |text| read(text).map(&convert)),
            is_move,
            names,
            faces,
            are_all_symbols_moves,
            is_certain,
        }
    }

    pub(super) fn is_move(&self, word: &str) -> bool {
        (self.is_move)(word)
    }

    /// Whether a word is moves, or is but for one slip of the finger. `My`, `Fun` and `OLL` are words all the same.
    pub(super) fn is_like_moves(&self, word: &str) -> bool {
        let is_moves = |word: &str| !word.is_empty() && (self.read)(word).is_ok();
        if self.is_move(word) || is_moves(word) {
            return self.is_move(word) || !is_capitalised(word);
        }
        let is_run = !is_capitalised(word) && characters(word).next().is_some_and(is_moves);
        let shorter = characters(word).map(|mark| [&word[..offset_in(word, mark)], after(word, mark)].concat());
        let is_slip = |shorter: String| self.is_move(&shorter) || is_run && is_moves(&shorter);
        // Any short word is one letter away from a short name.
        let is_misspelled = |name: &&str| name.len() > 3 && strsim::osa_distance(name, word) == 1;
        word.len() <= LONGEST_WORD && (shorter.into_iter().any(is_slip) || self.names.iter().any(is_misspelled))
    }

    /// Whether the text has a word of a language, does not begin with a move, and has no two running.
    pub(super) fn allow_title(&self, syntax: &Syntax<'_>, text: &str) -> bool {
        // Most boards are ruled out here, without playing each of their marks as a move.
        if syntax.words(text).all(|word| word.len() <= 2) {
            return false;
        }
        let (mut is_after_move, mut has_word) = (true, false);
        for word in syntax.words(text) {
            let is_move = self.is_like_moves(word);
            if is_move && is_after_move {
                return false;
            }
            let is_acronym = word.len() <= 4
                && word.chars().all(char::is_uppercase)
                && word.ends_with(|mark| self.is_move(&format!("{mark}")));
            (is_after_move, has_word) = (
                is_move,
                has_word || !is_move && word.len() > 2 && (syntax.is_prose(word) || is_acronym && !has_run(word, 3)),
            );
        }
        has_word
    }

    pub(super) fn without_comment<'t>(&self, line: &'t str) -> &'t str {
        let is_comment = |&(at, mark): &(usize, &str)| {
            line[at..].starts_with("//") || mark == "#" && !self.is_move("#") && !is_number_sign(line, at)
        };
        &line[..line.match_indices(['/', '#']).find(is_comment).map_or(line.len(), |(at, _)| at)]
    }

    /// Plays `text`, a part of the line, which may have a number, a time and a label before the moves.
    pub(super) fn attempt<'t>(&self, syntax: &Syntax<'_>, line: Line<'_>, text: &'t str) -> Attempt<'t, Board> {
        let text = self.without_comment(text).trim();
        let play = |label, moves: &'t str| {
            let board = (self.read)(moves)
                .map_err(|error| line.error(offset_in(line.text, moves) + error.offset(), error.into()));
            Attempt { label, moves, board }
        };
        let (whole, rest) = (play("", text), without_number_and_time(text.trim_start_matches('\u{feff}')));
        // `F perm` is a label, and `F R U` is none.
        let is_label = |label: &str| {
            let moves = Vec::from_iter(syntax.words(label).map(|word| self.is_like_moves(word)));
            !label.contains('[') && !self.is_move(label.trim()) && !moves.windows(2).any(|pair| pair[0] && pair[1])
        };
        match rest
            .split_once(':')
            .filter(|(label, moves)| whole.board.is_err() && !moves.trim().is_empty() && is_label(label))
        {
            Some((label, moves)) => play(label, without_number_and_time(moves.trim())),
            None if whole.board.is_err() && rest.len() < text.len() && !rest.is_empty() => play("", rest),
            None => whole,
        }
    }

    /// Refuses moves that are as likely to be something else.
    pub(super) fn check(&self, syntax: &Syntax<'_>, line: Line<'_>, moves: &str) -> Parsed {
        let (words, found) = (|| syntax.words(moves), || quoted(moves));
        let is_piece = |word: &str| (2..=3).contains(&word.len()) && syntax.is_cells(word);
        let stickers = words().map(str::len).sum::<usize>() + self.faces;
        if self.faces > 0 && !moves.contains('\'') && words().all(is_piece) && stickers.abs_diff(syntax.cells) <= NEAR {
            let message = message!(piece_list { cells = syntax.cells }, "this is a list of pieces; expected a scramble, or a facelet string of {cells} letters");
            return Err(line.error_at(moves, message));
        }
        let is_word = |word: &str| {
            word.len() > 2
                && is_capitalised(word)
                && word.contains(['a', 'e', 'i', 'o', 'u', 'y'])
                && !self.is_move(word)
        };
        if !self.is_certain && !moves.contains('\'') && words().next().is_some_and(is_word) {
            let message = message!(title_or_moves { found = found() }, "{found} is either a title or moves; begin a title with #, and put spaces between moves");
            return Err(line.error_at(moves, message));
        }
        Ok(())
    }
}

/// Gives the board that some moves make.
type Play<'a, Board> = Box<dyn Fn(&str) -> Result<Board, SyntaxError> + Send + 'a>;
