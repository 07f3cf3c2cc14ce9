//! Moves as text: writing them, and replaying what a user wrote.

use std::borrow::Cow;

use crate::game::Game;
use crate::read::characters;
use crate::wording::{counted, quoted};

/// Stands for an empty list of moves, as in UVa 1343.
pub const NO_MOVES: &str = "No moves needed";

/// What lies between moves, in a sentence or in a JSON array.
fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | '[' | ']' | '\u{feff}')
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
        if replay.is_run_of_moves(&word) {
            characters(&word).try_for_each(|letter| replay.play(letter))?;
        } else {
            replay.play(&word)?;
        }
    }
    Ok(replay.moves)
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

    fn meant_by(&self, word: &str) -> Option<G::Move> {
        let Self { game, board, .. } = self;
        self.named(board, word).or_else(|| game.moves(board).find(|mv| game.is_move_alias(board, mv, word)))
    }

    /// Whether `word` is moves of one letter, run together. A word with any other letter is left whole.
    fn is_run_of_moves(&self, word: &str) -> bool {
        let is_one_move = self.meant_by(word).is_some() || self.game.why_illegal(self.board, word).is_some();
        let mut board = self.board.clone();
        let is_move = |letter: &str| match self.named(&board, letter) {
            Some(mv) => {
                self.game.apply(&mut board, &mv);
                true
            }
            None => self.game.why_illegal(&board, letter).is_some(),
        };
        let are_names_letters = self.legal_names().iter().all(|name| name.chars().count() == 1);
        !is_one_move && !word.is_empty() && are_names_letters && characters(word).all(is_move)
    }

    fn play(&mut self, word: &str) -> Result<(), String> {
        let Some(mv) = self.meant_by(word) else {
            let reason = self.game.why_illegal(self.board, word).unwrap_or_else(|| self.game.move_legend(self.board));
            return Err(format!("move {}, {}, is illegal: {reason}", self.moves.len() + 1, quoted(word)));
        };
        self.game.apply(self.board, &mv);
        self.moves.push(mv);
        Ok(())
    }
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
