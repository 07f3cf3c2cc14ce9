//! Moves as text: writing them, and replaying what a user wrote.

use std::borrow::Cow;

use crate::game::Game;
use crate::wording::{counted, quoted};

pub const NO_MOVES: &str = "No moves needed";

/// What lies between moves, in a sentence or in a JSON array.
fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | '[' | ']' | '\u{feff}')
}

/// A move's name, in JSON's quotes where it could be taken for several.
pub fn spelled<G: Game>(game: &G, mv: G::Move) -> Cow<'_, str> {
    let name = game.move_name(mv);
    if name.contains(is_separator) || name.starts_with('"') {
        serde_json::Value::from(name).to_string().into()
    } else {
        name
    }
}

/// Plays the moves that `text` names. Unless they lead to a goal, says what is wrong with them.
pub fn play<G: Game>(game: &G, start: &G::State, text: &str) -> Result<Vec<G::Move>, String> {
    let (mut board, mut moves, mut first_goal) = (start.clone(), Vec::new(), None);
    let mut rest = if text.trim().eq_ignore_ascii_case(NO_MOVES) { "" } else { text };
    loop {
        first_goal = first_goal.or(game.is_goal(&board).then_some(moves.len()));
        let legal: Vec<(Cow<'_, str>, G::Move)> = game.moves(&board).map(|mv| (game.move_name(mv), mv)).collect();
        let Some(name) = next_name(&mut rest, &legal.iter().map(|(name, _)| &**name).collect::<Vec<_>>()) else {
            break;
        };
        let mut alike = legal.iter().filter(|(known, _)| known.eq_ignore_ascii_case(&name));
        let only_alike = alike.next().filter(|_| alike.next().is_none());
        let Some(&(_, mv)) = legal.iter().find(|(known, _)| *known == name).or(only_alike) else {
            return Err(format!(
                "move {}, {}, is illegal: {}",
                moves.len() + 1,
                quoted(&name),
                game.why_illegal(&board, &name)
            ));
        };
        game.apply(&mut board, &mv);
        moves.push(mv);
    }
    if game.is_goal(&board) {
        return Ok(moves);
    }
    let passed =
        first_goal.map_or(String::new(), |at| format!(" (it was solved after {})", counted(at as u64, "move")));
    Err(format!(
        "the goal is not reached: after {} the board is {}{passed}",
        counted(moves.len() as u64, "move"),
        game.write(&board)
    ))
}

/// Takes the next name off `rest`.
fn next_name(rest: &mut &str, legal: &[&str]) -> Option<String> {
    let begins_name = |text: &str| legal.iter().any(|name| text.starts_with(name));
    let text = &rest[rest.char_indices().find(|&(at, mark)| !is_separator(mark) || begins_name(&rest[at..]))?.0..];
    let mut json = serde_json::Deserializer::from_str(text).into_iter::<String>();
    if let Some(Ok(name)) = text.starts_with('"').then(|| json.next()).flatten() {
        *rest = &text[json.byte_offset()..];
        return Some(name);
    }
    let first = text.ceil_char_boundary(1);
    let word = &text[..text[first..].find(is_separator).map_or(text.len(), |end| first + end)];
    let stands_here =
        |name: &&str| text.strip_prefix(name).is_some_and(|after| after.chars().next().is_none_or(is_separator));
    let length = if !legal.is_empty() && legal.iter().all(|name| name.chars().count() == 1) {
        first
    } else if legal.contains(&word) {
        word.len()
    } else {
        legal.iter().copied().filter(stands_here).map(str::len).max().unwrap_or(word.len())
    };
    *rest = &text[length..];
    Some(text[..length].into())
}
