//! What a player may do on a board, and why not.

use std::collections::{HashSet, VecDeque};

use idastar_kit::{AnyBoard, AnyGame, Message, message};
use serde_json::{Value, json};

use crate::frames::Frames;
use crate::protocol::{Attempt, Reply};

pub fn moves(game: &dyn AnyGame, board: &AnyBoard) -> Value {
    let legal = |(index, name)| json!({ "move": name, "shifts": game.shifts(board, index) });
    game.moves(board).iter().enumerate().map(legal).collect()
}

pub fn replay(game: &dyn AnyGame, start: &AnyBoard, names: &[String]) -> Reply {
    let (mut board, mut frames) = (start.clone(), Frames::new(game));
    frames.push(start, game.looks(start));
    for name in names {
        frames.play(&mut board, name).ok_or(message!(illegal_name { name }, "{name:?} is illegal"))?;
    }
    Ok(frames.finish(start))
}

/// The reason that `verify` gives for such a move.
pub fn refusal(game: &dyn AnyGame, board: &AnyBoard, attempt: Attempt) -> Option<Message> {
    let name = match attempt {
        Attempt::Typed { name } => name,
        Attempt::Taken { from, to } => game.attempted_move(board, from, to)?,
    };
    // Some words, such as a tile's number, are no name of a move and yet mean a legal one.
    game.play(&mut board.clone(), &name).is_err().then(|| game.why_illegal(board, &name))?
}

/// The fewest steps that take the player to a cell and push nothing.
pub fn walk(game: &dyn AnyGame, start: &AnyBoard, to: usize) -> Option<Vec<String>> {
    let (steps, mut reached) = (game.steps()?, HashSet::new());
    let mut queue = VecDeque::from([(start.clone(), Vec::new())]);
    while let Some((board, way)) = queue.pop_front() {
        for (index, name) in game.moves(&board).iter().enumerate().filter(|(_, name)| steps.is_walk(name)) {
            let (_, cell) = *game.shifts(&board, index).first()?;
            let longer = || [&way[..], &[name.to_string()]].concat();
            if cell == to {
                return Some(longer());
            } else if reached.insert(cell) {
                let mut next = board.clone();
                game.apply(&mut next, index);
                queue.push_back((next, longer()));
            }
        }
    }
    None
}
