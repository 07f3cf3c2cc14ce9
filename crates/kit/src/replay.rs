//! Moves as text: writing them, and replaying what a user wrote.

use std::borrow::Cow;

use idastar::{Message, message, quoted};

use crate::any::{AnyBoard, AnyGame, Name};
use crate::decorations::undecorated;
use crate::freedom::Ending;
use crate::read::in_ascii;
use crate::wording::counted;

/// Stands for an empty list of moves, as in UVa 1343.
pub const NO_MOVES: &str = "No moves needed";

/// The most times that a number after a move repeats it.
const MOST_REPEATS: usize = 256;

/// What lies between moves, in a sentence or in a JSON array.
fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | '[' | ']' | '，' | '、' | '\u{feff}')
}

/// A move's name, in JSON's quotes where it could be taken for several.
pub fn spelled(name: &str) -> Cow<'_, str> {
    let needs_quotes = name.contains(is_separator) || name.starts_with('"');
    if needs_quotes { serde_json::Value::from(name).to_string().into() } else { name.into() }
}

impl dyn AnyGame + '_ {
    /// Moves as an answer lists them.
    pub fn in_a_line(&self, moves: &[Name<'_>]) -> String {
        Vec::from_iter(moves.iter().map(|name| spelled(name))).join(if self.steps().is_some() { "" } else { " " })
    }

    /// The ending of a solution, for a puzzle that has several.
    pub fn ending(&self, start: &AnyBoard, moves: &[Name<'_>]) -> Option<Ending> {
        let (twisty, mut board) = (self.twisty()?, start.clone());
        moves.iter().try_for_each(|name| self.play_named(&mut board, name).map(drop))?;
        twisty.ending(&board)
    }

    /// Plays the moves that `text` names on `board`, wherever they lead, and returns them.
    ///
    /// # Errors
    /// Which move is illegal, and why.
    pub fn play(&self, board: &mut AnyBoard, text: &str) -> Result<Vec<Name<'_>>, Message> {
        // The text as it stands comes first, as a puzzle's names may have any marks.
        let start = board.clone();
        self.play_as_written(board, text).or_else(|flaw| {
            let bare = undecorated(text);
            *board = start;
            // The error that is further on is the one about the moves themselves.
            match (bare.is_empty(), self.play_as_written(board, &bare)) {
                (false, Ok(moves)) => Ok(moves),
                (false, Err(other)) if illegal_at(&other) > illegal_at(&flaw) => Err(other),
                _ => Err(flaw),
            }
        })
    }

    fn play_as_written(&self, board: &mut AnyBoard, text: &str) -> Result<Vec<Name<'_>>, Message> {
        let mut replay = Replay { game: self, board, moves: Vec::new() };
        let text = if text.trim().eq_ignore_ascii_case(NO_MOVES) { "" } else { text };
        let steps = self.steps().map(|steps| steps.read_steps(text)).transpose()?;
        let mut rest = steps.as_deref().unwrap_or(text);
        while let Some(word) = next_word(&mut rest, &self.moves(replay.board)) {
            let word = if replay.is_move(&word) { word } else { word.chars().map(in_ascii).collect() };
            replay.moves_in(&word).into_iter().try_for_each(|name| replay.play(name))?;
        }
        Ok(replay.moves)
    }

    /// Plays the legal move of exactly this name, and returns its index among the moves.
    pub fn play_named(&self, board: &mut AnyBoard, name: &str) -> Option<usize> {
        self.moves(board).iter().position(|legal| legal == name).inspect(|&mv| self.apply(board, mv))
    }

    /// The moves that `text` names, if they lead to a goal.
    pub(crate) fn replay(&self, start: &AnyBoard, text: &str) -> Result<Vec<Name<'_>>, Message> {
        let mut end = start.clone();
        let flaw = match self.play(&mut end, text) {
            Ok(moves) if self.is_goal(&end) => return Ok(moves),
            Err(illegal) => illegal,
            Ok(moves) => {
                let mut board = start.clone();
                let passed = moves.iter().position(|name| (self.is_goal(&board), self.play_named(&mut board, name)).0);
                let passed = passed
                    .map(|at| message!(solved_on_the_way { at }, "it was solved after {}", counted(at as u64, "move")));
                let (length, end) = (moves.len() as u64, self.write(&end));
                message!(
                    goal_not_reached { length, end },
                    "the goal is not reached: after {} the board is {end}",
                    counted(length, "move")
                )
                .with_hint(passed)
            }
        };
        let Some((meant, convention)) = self.other_convention(text) else { return Err(flaw) };
        let mut end = start.clone();
        let Some(moves) = self.play(&mut end, &meant).ok().filter(|_| self.is_goal(&end)) else { return Err(flaw) };
        Err(
            message!(other_convention { flaw, convention, moves = self.in_a_line(&moves) }, "{flaw}; {convention}: write {moves}"),
        )
    }
}

/// The number of the move that an error is about.
fn illegal_at(flaw: &Message) -> Option<u64> {
    flaw.arguments().iter().find(|(name, _)| *name == "number")?.1.to_string().parse().ok()
}

struct Replay<'a, 'g> {
    game: &'g dyn AnyGame,
    board: &'a mut AnyBoard,
    moves: Vec<Name<'g>>,
}

impl Replay<'_, '_> {
    /// The legal move that a word means. Case matters only where it tells two moves apart.
    fn meant_by(&self, word: &str) -> Option<usize> {
        let names = self.game.moves(self.board);
        let mut alike = (0..names.len()).filter(|&mv| names[mv].eq_ignore_ascii_case(word));
        // On a cube, `r` is a move of its own, even where a solution may not use it.
        let is_other = || self.game.twisty().is_some_and(|twisty| twisty.scramble(word).is_ok());
        let only_alike = || alike.next().filter(|_| alike.next().is_none() && !is_other());
        let alias = || (0..names.len()).find(|&mv| self.game.is_move_alias(self.board, mv, word));
        names.iter().position(|name| name == word).or_else(only_alike).or_else(alias)
    }

    /// Whether `word` names one move, legal or not.
    fn is_move(&self, word: &str) -> bool {
        self.meant_by(word).is_some() || self.game.why_illegal(self.board, word).is_some()
    }

    /// Cuts up moves of one letter that run together, as in `RRD` or `R2D'`. Any other word is left whole.
    fn moves_in<'w>(&self, word: &'w str) -> Vec<&'w str> {
        let names = self.game.moves(self.board);
        let has_numbers = names.iter().any(|name| name.starts_with(is_suffix));
        let is_suffix = |mark| !has_numbers && is_suffix(mark);
        let are_letters = names.iter().all(|name| name.trim_end_matches(is_suffix).chars().count() == 1);
        let starts = word.match_indices(|mark| !is_suffix(mark)).map(|(start, _)| start).filter(|&start| start > 0);
        let parts = starts.chain([word.len()]).scan(0, |start, end| Some(&word[std::mem::replace(start, end)..end]));
        let mut trial = Replay { game: self.game, board: &mut self.board.clone(), moves: Vec::new() };
        let is_move = |part: &str| trial.play(part).is_ok() || trial.is_move(part.trim_end_matches(is_suffix));
        if are_letters && !self.is_move(word) && parts.clone().all(is_move) { parts.collect() } else { vec![word] }
    }

    /// Plays a move, or a move with a number of times, as in `R2`.
    fn play(&mut self, word: &str) -> Result<(), Message> {
        let Some((name, times)) = repetition(word).filter(|(name, _)| !self.is_move(word) && self.is_move(name)) else {
            return self.play_once(word);
        };
        let (before, played) = (self.board.clone(), self.moves.len());
        (0..times).try_for_each(|_| self.play_once(&name))?;
        // Where the puzzle has powers, `R3` is the one move `R'`.
        let stem = self.moves[played].trim_end_matches(is_suffix);
        let is_power = |(mv, name): &(usize, Name<'_>)| {
            let mut after = before.clone();
            name.trim_end_matches(is_suffix) == stem && {
                self.game.apply(&mut after, *mv);
                after == *self.board && after != before
            }
        };
        if let Some((_, power)) = self.game.moves(&before).into_iter().enumerate().find(is_power) {
            self.moves.splice(played.., [power]);
        }
        Ok(())
    }

    fn play_once(&mut self, word: &str) -> Result<(), Message> {
        let Some(mv) = self.meant_by(word) else {
            let reason = self.game.why_illegal(self.board, word).unwrap_or_else(|| self.game.move_legend(self.board));
            let (number, word) = (self.moves.len() + 1, quoted(word));
            return Err(message!(illegal_move { number, word, reason }, "move {number}, {word}, is illegal: {reason}"));
        };
        self.moves.push(self.game.moves(self.board).swap_remove(mv));
        self.game.apply(self.board, mv);
        Ok(())
    }
}

/// What may follow the name of a move to make another of it.
fn is_suffix(mark: char) -> bool {
    mark.is_ascii_digit() || mark == '\''
}

/// `R` and 2 for `R2`, or `R'` and 2 for `R2'`.
fn repetition(word: &str) -> Option<(String, usize)> {
    let (counted, prime) = word.strip_suffix('\'').map_or((word, ""), |counted| (counted, "'"));
    let name = counted.trim_end_matches(|mark: char| mark.is_ascii_digit());
    let times = counted[name.len()..].parse().ok().filter(|times| (1..=MOST_REPEATS).contains(times))?;
    Some((format!("{name}{prime}"), times))
}

/// Takes the next word off `rest`: a JSON string, a legal name even if it holds separators, or all up to a separator.
fn next_word(rest: &mut &str, legal: &[Cow<'_, str>]) -> Option<String> {
    let begins_name = |text: &str| legal.iter().any(|name| text.starts_with(&**name));
    let text = &rest[rest.char_indices().find(|&(at, mark)| !is_separator(mark) || begins_name(&rest[at..]))?.0..];
    let mut json = serde_json::Deserializer::from_str(text).into_iter::<String>();
    if let Some(Ok(name)) = text.starts_with('"').then(|| json.next()).flatten() {
        *rest = &text[json.byte_offset()..];
        return Some(name);
    }
    let first = text.ceil_char_boundary(1);
    let word = &text[..text[first..].find(is_separator).map_or(text.len(), |end| first + end)];
    let stands_here = |name: &&Cow<'_, str>| {
        text.strip_prefix(&***name).is_some_and(|after| after.chars().next().is_none_or(is_separator))
    };
    let longer_name = legal.iter().filter(stands_here).map(|name| name.len()).max();
    let length = longer_name.filter(|_| !legal.iter().any(|name| name == word)).unwrap_or(word.len());
    *rest = &text[length..];
    Some(text[..length].into())
}
