//! Moves as text: writing them, and replaying what a user wrote.

use std::borrow::Cow;

use crate::game::Game;
use crate::read::in_ascii;
use crate::wording::{counted, quoted};

/// Stands for an empty list of moves, as in UVa 1343.
pub const NO_MOVES: &str = "No moves needed";

/// The most times that a number after a move repeats it.
const MOST_REPEATS: usize = 256;

/// What lies between moves, in a sentence or in a JSON array.
fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | '[' | ']' | '，' | '、' | '\u{feff}')
}

/// A move's name, in JSON's quotes where it could be taken for several.
pub fn spelled<'a, G: Game>(game: &'a G, mv: &G::Move) -> Cow<'a, str> {
    let name = game.move_name(mv);
    if name.contains(is_separator) || name.starts_with('"') {
        serde_json::Value::from(name).to_string().into()
    } else {
        name
    }
}

/// Plays the moves that `text` names, and returns them if they lead to a goal.
///
/// # Errors
/// What is wrong with them, as a sentence.
pub(crate) fn replay<G: Game>(game: &G, start: &G::State, text: &str) -> Result<Vec<G::Move>, String> {
    let mut board = start.clone();
    let moves = play(game, &mut board, text)?;
    if game.is_goal(&board) {
        return Ok(moves);
    }
    let (length, end) = (counted(moves.len() as u64, "move"), game.write(&board));
    board.clone_from(start);
    let solved_after = moves.iter().position(|mv| {
        let is_solved = game.is_goal(&board);
        game.apply(&mut board, mv);
        is_solved
    });
    let passed =
        solved_after.map_or(String::new(), |at| format!(" (it was solved after {})", counted(at as u64, "move")));
    Err(format!("the goal is not reached: after {length} the board is {end}{passed}"))
}

/// Plays the moves that `text` names on `board`, wherever they lead, and returns them.
///
/// # Errors
/// Which move is illegal, and why.
pub fn play<G: Game>(game: &G, board: &mut G::State, text: &str) -> Result<Vec<G::Move>, String> {
    let mut replay = Replay { game, board, moves: Vec::new() };
    let mut rest = if text.trim().eq_ignore_ascii_case(NO_MOVES) { "" } else { text };
    while let Some(word) = next_word(&mut rest, &replay.legal_names()) {
        let is_known = |word: &str| replay.is_move(replay.board, word);
        let word = if is_known(&word) { word } else { word.chars().map(in_ascii).collect() };
        replay.moves_in(&word).into_iter().try_for_each(|name| replay.play(name))?;
    }
    Ok(replay.moves)
}

/// Adds to what is wrong with some moves that they work under another convention, if they do.
pub fn with_other_convention<G: Game>(game: &G, board: &G::State, moves: &str, flaw: String) -> String {
    game.other_convention(board, moves).map_or(flaw.clone(), |convention| format!("{flaw}; {convention}"))
}

struct Replay<'a, G: Game> {
    game: &'a G,
    board: &'a mut G::State,
    moves: Vec<G::Move>,
}

impl<'a, G: Game> Replay<'a, G> {
    fn legal_names(&self) -> Vec<Cow<'a, str>> {
        self.game.moves(self.board).map(|mv| self.game.move_name(&mv)).collect()
    }

    /// The legal move of this name. Case matters only where it tells two moves apart.
    fn named(&self, board: &G::State, name: &str) -> Option<G::Move> {
        let mut alike = self.game.moves(board).filter(|mv| self.game.move_name(mv).eq_ignore_ascii_case(name));
        let only_alike = alike.next().filter(|_| alike.next().is_none());
        self.game.moves(board).find(|mv| self.game.move_name(mv) == name).or(only_alike)
    }

    fn meant_by(&self, board: &G::State, word: &str) -> Option<G::Move> {
        self.named(board, word).or_else(|| self.game.moves(board).find(|mv| self.game.is_move_alias(board, mv, word)))
    }

    /// Whether `word` names one move, legal or not.
    fn is_move(&self, board: &G::State, word: &str) -> bool {
        self.meant_by(board, word).is_some() || self.game.why_illegal(board, word).is_some()
    }

    /// Cuts up moves of one letter that run together, as in `RRD` or `R2D'`. Any other word is left whole.
    fn moves_in<'w>(&self, word: &'w str) -> Vec<&'w str> {
        let names = self.legal_names();
        let has_numbers = names.iter().any(|name| name.starts_with(is_suffix));
        let is_suffix = |mark| !has_numbers && is_suffix(mark);
        let are_letters = names.iter().all(|name| name.trim_end_matches(is_suffix).chars().count() == 1);
        let starts = word.match_indices(|mark| !is_suffix(mark)).map(|(start, _)| start).filter(|&start| start > 0);
        let parts = starts.chain([word.len()]).scan(0, |start, end| Some(&word[std::mem::replace(start, end)..end]));
        let mut trial = Replay { game: self.game, board: &mut self.board.clone(), moves: Vec::new() };
        let mut is_move =
            |part: &str| trial.play(part).is_ok() || trial.is_move(trial.board, part.trim_end_matches(is_suffix));
        let is_run = are_letters && !self.is_move(self.board, word) && parts.clone().all(&mut is_move);
        if is_run { parts.collect() } else { vec![word] }
    }

    /// Plays a move, or a move with a number of times, as in `R2`.
    fn play(&mut self, word: &str) -> Result<(), String> {
        let is_own_name = self.is_move(self.board, word);
        let Some((name, times)) = repetition(word).filter(|(name, _)| !is_own_name && self.is_move(self.board, name))
        else {
            return self.play_once(word);
        };
        let (before, played) = (self.board.clone(), self.moves.len());
        (0..times).try_for_each(|_| self.play_once(&name))?;
        // Where the puzzle has powers, `R3` is the one move `R'`.
        let stem = |mv: &G::Move| self.game.move_name(mv).trim_end_matches(is_suffix).to_owned();
        let is_power = |mv: &G::Move| {
            let mut after = before.clone();
            self.game.apply(&mut after, mv);
            after == *self.board && after != before && stem(mv) == stem(&self.moves[played])
        };
        if let Some(power) = self.game.moves(&before).find(is_power) {
            self.moves.splice(played.., [power]);
        }
        Ok(())
    }

    fn play_once(&mut self, word: &str) -> Result<(), String> {
        let Some(mv) = self.meant_by(self.board, word) else {
            let reason = self.game.why_illegal(self.board, word).unwrap_or_else(|| self.game.move_legend(self.board));
            return Err(format!("move {}, {}, is illegal: {reason}", self.moves.len() + 1, quoted(word)));
        };
        self.game.apply(self.board, &mv);
        self.moves.push(mv);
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
