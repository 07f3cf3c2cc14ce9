//! Boards as the moves that make them, and puzzles that may be held in several ways.

use std::sync::{Arc, OnceLock};

use foldhash::HashSet;
use idastar::grid::SyntaxError;
use idastar::{Message, Puzzle, message};

use crate::map::{Cell, Map};
use crate::moves::{Move, Moves};
use crate::rules::{Board, Permutation};

/// No solid has more ways to be held.
const MOST_ROTATIONS: usize = 120;
const MOST_NESTED: usize = 16;
/// A longer scramble is not kept as a solution.
const LONGEST_INVERSE: usize = 10_000;
const PRIMES: [char; 6] = ['\'', '’', '‘', '′', '`', '´'];

/// All that a scramble may use, whichever moves a solution may.
#[derive(Clone, Debug)]
pub(crate) struct Vocabulary {
    pub moves: Arc<Moves>,
    /// Turns of the whole puzzle, and other names for moves and their sequences.
    pub others: Vec<(String, Effect)>,
    /// The goal of the definition.
    pub solved: Box<[Cell]>,
    pub faces: Vec<Face>,
    pub rotations: OnceLock<Vec<Map>>,
}

/// A face's letter, and its cells in the order in which they are written. The middle one is its centre.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub name: String,
    pub cells: Vec<Cell>,
}

/// What some moves come to.
#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub map: Map,
    /// The part of that which turns the whole puzzle.
    pub rotation: Map,
}

impl Effect {
    pub fn of_move(map: Map) -> Self {
        Self { rotation: Map::identity(map.0.len()), map }
    }

    pub fn of_rotation(map: Map) -> Self {
        Self { rotation: map.clone(), map }
    }

    fn then(&self, next: &Self) -> Self {
        Self { map: self.map.then(&next.map), rotation: self.rotation.then(&next.rotation) }
    }

    /// Takes a number of times and a prime off `text`, in either order, and applies them.
    fn with_suffix(mut self, text: &mut &str) -> Self {
        let strip_prime = |text: &mut &str| text.strip_prefix(PRIMES).map(|rest| *text = rest).is_some();
        let is_primed = strip_prime(text);
        let digits = text.len() - text.trim_start_matches(|mark: char| mark.is_ascii_digit()).len();
        if let Some(times) = text[..digits].parse().ok().filter(|&times| times > 0) {
            (self, *text) =
                (Self { map: self.map.power(times), rotation: self.rotation.power(times) }, &text[digits..]);
        }
        if is_primed || strip_prime(text) {
            Self { map: self.map.inverse(), rotation: self.rotation.inverse() }
        } else {
            self
        }
    }
}

fn is_gap(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | '，' | '"' | '\u{feff}')
}

impl Vocabulary {
    pub fn new(moves: Arc<Moves>, solved: Box<[Cell]>) -> Self {
        Self { moves, others: Vec::new(), solved, faces: Vec::new(), rotations: OnceLock::new() }
    }

    /// The names, but for powers.
    pub fn legend(&self, has_others: bool) -> Message {
        let moves =
            self.moves.named.iter().filter(|mv| !mv.is_multiple && !mv.name.ends_with('\'')).map(|mv| &*mv.name);
        let others = self.others.iter().filter(|_| has_others).map(|(name, _)| &**name);
        message!(move_names { names = moves.chain(others).take(64).collect::<Vec<_>>().join(" ") }, "one of the moves {names}")
    }

    pub fn has(&self, name: &str) -> bool {
        self.moves.named.iter().any(|mv| mv.name == name) || self.others.iter().any(|(known, _)| known == name)
    }

    /// Takes the longest name off `text`, with its suffix.
    fn take(&self, text: &mut &str) -> Option<Effect> {
        let moves = self.moves.named.iter().map(|mv| (&mv.name, &mv.map, None));
        let all = moves.chain(self.others.iter().map(|(name, effect)| (name, &effect.map, Some(effect))));
        let (name, map, effect) =
            all.filter(|(name, ..)| text.starts_with(*name)).max_by_key(|(name, ..)| name.len())?;
        // `R23` is `R` 23 times, and not `R2` three times.
        let stem = name.trim_end_matches(|mark: char| mark.is_ascii_digit());
        let goes_on = text[name.len()..].starts_with(|mark: char| mark.is_ascii_digit()) && stem.len() < name.len();
        if let Some(base) = self.moves.named.iter().find(|mv| goes_on && mv.name == stem) {
            *text = &text[stem.len()..];
            return Some(Effect::of_move(base.map.clone()).with_suffix(text));
        }
        *text = &text[name.len()..];
        Some(effect.cloned().unwrap_or_else(|| Effect::of_move(map.clone())).with_suffix(text))
    }

    /// What a sequence comes to. `each` sees its moves, and `None` for a group in brackets that is repeated or inverted.
    pub fn read(&self, whole: &str, each: &mut dyn FnMut(Option<&Effect>)) -> Result<Effect, SyntaxError> {
        let nothing = || Effect::of_move(Map::identity(self.solved.len()));
        let (mut text, mut effect, mut outer) = (whole, nothing(), Vec::new());
        loop {
            text = text.trim_start_matches(is_gap);
            let rest = &text[text.ceil_char_boundary(1)..];
            if let Some(next) = self.take(&mut text) {
                each(Some(&next));
                effect = effect.then(&next);
            } else if text.starts_with('(') && outer.len() < MOST_NESTED {
                outer.push((text, std::mem::replace(&mut effect, nothing())));
                text = rest;
            } else if let Some((_, before)) = outer.pop_if(|_| text.starts_with(')')) {
                text = rest;
                effect = before.then(&effect.with_suffix(&mut text));
                if text.len() < rest.len() {
                    each(None);
                }
            } else if text.is_empty() {
                let unclosed = |(bracket, _)| {
                    SyntaxError::new(whole, bracket, message!(open_bracket, "this bracket is not closed"))
                };
                return outer.pop().map(unclosed).map_or(Ok(effect), Err);
            } else {
                let word = text.split(is_gap).next().unwrap_or(text);
                return Err(SyntaxError::new(whole, text, Message::unexpected(word, self.legend(true))));
            }
        }
    }

    /// All turns of the whole puzzle, with no turn first.
    fn rotations(&self) -> &[Map] {
        self.rotations.get_or_init(|| {
            let (mut all, mut next) = (vec![Map::identity(self.solved.len())], 0);
            let mut seen = HashSet::from_iter(all.clone());
            while next < all.len().min(MOST_ROTATIONS) {
                let turned: Vec<Map> = self.others.iter().map(|(_, effect)| all[next].then(&effect.rotation)).collect();
                all.extend(turned.into_iter().filter(|map| seen.insert(map.clone())));
                next += 1;
            }
            all
        })
    }

    /// Whether two boards agree on the cells that no move changes.
    fn agree(&self, one: &[Cell], other: &[Cell]) -> bool {
        (0..one.len())
            .all(|cell| one[cell] == other[cell] || self.moves.maps().any(|map| usize::from(map.0[cell]) != cell))
    }
}

/// A line without its comment, or the number that it has in a list.
pub(crate) fn bare<'t>(line: &'t str, vocabulary: &Vocabulary) -> &'t str {
    let is_comment =
        |&(at, _): &(usize, &str)| line[at..].starts_with("//") || line[at..].starts_with('#') && !vocabulary.has("#");
    let line = &line[..line.match_indices(['/', '#']).find(is_comment).map_or(line.len(), |(at, _)| at)];
    let text = line.trim_start_matches(is_gap);
    let after_digits = text.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let number = &text[..text.len() - after_digits.len()];
    let after_number = after_digits
        .strip_prefix(['.', ')', ':'])
        .or(after_digits.strip_prefix(is_gap).filter(|_| !vocabulary.has(number)));
    let after_label = text
        .split_once(':')
        .filter(|_| !vocabulary.moves.named.iter().any(|mv| mv.name.contains(':')))
        .map(|(_, rest)| rest);
    after_number.filter(|_| !number.is_empty()).or(after_label).unwrap_or(text).trim_end()
}

impl Permutation {
    /// The board that some moves make of the goal. They may have a number before them, a comment after them, brackets, powers
    /// such as `R2'`, and no spaces. After turns of the whole puzzle, the board is the puzzle as it is then held.
    ///
    /// # Errors
    /// Where the text has no move.
    pub fn scramble(&self, text: &str) -> Result<Board, SyntaxError> {
        let (moves, mut inverse_scramble) = (bare(text, &self.vocabulary), Some(Vec::new()));
        let note = &mut |effect: Option<&Effect>| {
            let back = effect
                .filter(|effect| effect.rotation.is_identity())
                .and_then(|effect| self.moves.find(&effect.map.inverse()));
            inverse_scramble =
                inverse_scramble.take().filter(|way| way.len() < LONGEST_INVERSE).zip(back).map(|(mut way, back)| {
                    way.push(back);
                    way
                });
        };
        let Effect { map, rotation } = self
            .vocabulary
            .read(moves, note)
            .map_err(|error| SyntaxError::new(text, &moves[error.offset()..], error))?;
        // Begin with the solved puzzle rotated the opposite way, so that the scramble's rotations leave it held as usual.
        let from = |rotation: &Map| map.carry(&rotation.gather(&self.origin));

        let symbols = [&rotation]
            .into_iter()
            .chain(self.vocabulary.rotations())
            .map(from)
            .find(|symbols| self.vocabulary.agree(symbols, &self.origin))
            .unwrap_or_else(|| from(&rotation));
        let inverse_scramble =
            inverse_scramble.filter(|_| self.illegal.is_empty() && self.meets_goal(&self.origin)).map(|mut way| {
                let mut merged = Vec::new();
                way.reverse();
                self.moves.append(&mut merged, &way);
                merged.into()
            });
        Ok(Board { symbols, inverse_scramble })
    }

    /// A board of stickers, renamed as if the puzzle had been solved while it was held as it is now.
    pub(crate) fn as_held(&self, board: Board) -> Board {
        let vocabulary = &*self.vocabulary;
        if vocabulary.rotations().len() == 1 || self.sets.is_some() {
            return board;
        }
        let renamed = |rotation: &Map| {
            let (turned, mut names) = (rotation.carry(&vocabulary.solved), vec![None; self.symbols.names.len()]);
            let is_renaming = turned
                .iter()
                .zip(&vocabulary.solved)
                .all(|(&now, &usual)| *names[usize::from(now)].get_or_insert(usual) == usual);
            is_renaming.then(|| {
                board
                    .symbols
                    .iter()
                    .map(|&symbol| names[usize::from(symbol)].unwrap_or(symbol))
                    .collect::<Box<[Cell]>>()
            })
        };
        let usual = vocabulary
            .rotations()
            .iter()
            .filter_map(renamed)
            .filter(|symbols| vocabulary.agree(symbols, &vocabulary.solved));
        let mut candidates: Vec<Board> = usual.map(Board::new).collect();
        // Where nothing stays put, the pieces must tell. A board with a defect still has whole ones.
        let best = candidates.iter().position(|board| candidates.len() == 1 || self.has_whole_pieces(board));
        best.map_or(board, |best| candidates.swap_remove(best))
    }

    /// Moves that lead from the end of a solution back to its start, unless one is too hard to take back.
    pub fn inverse(&self, moves: &[Move]) -> Option<Vec<Move>> {
        let mut inverse = Vec::new();
        for &mv in moves.iter().rev() {
            self.moves.append(&mut inverse, &self.moves.reversal(mv, LONGEST_INVERSE)?);
        }
        Some(inverse)
    }

    pub(crate) fn after(&self, board: &Board, moves: &[Move]) -> Board {
        moves.iter().fold(board.clone(), |board, mv| self.successor(&board, mv))
    }
}
