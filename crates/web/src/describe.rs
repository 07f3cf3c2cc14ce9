//! What the page shows of a puzzle, beside its boards.

use idastar_kit::picture::{Scenery, Storyboard};
use idastar_kit::{AnyBoard, AnyGame, Look, Random};
use serde_json::{Value, json};

use crate::frames::Frames;
use crate::protocol::as_json;

/// What holds for all of its boards.
pub fn rules(game: &dyn AnyGame) -> Value {
    let goal = game.solved_board(&mut Random::new(0));
    let drawing = game.drawing(&goal);
    let is_part = |look: &Look| matches!(look, Look::Part { .. });
    json!({
        "goalPicture": game.goal().map(|(picture, _)| picture),
        "goalNames": game.goal_names(),
        "hasBlocks": drawing.as_ref().is_some_and(|drawing| drawing.goal.1.iter().any(is_part)),
        "hasPlayer": game.steps().is_some(),
        "isTwisty": game.twisty().is_some(),
        "note": drawing.and_then(|drawing| drawing.note).as_ref().map(as_json),
    })
}

/// What holds for a board and all that it leads to: a level of Sokoban has its own walls and goal.
pub fn setting(game: &dyn AnyGame, board: &AnyBoard) -> Value {
    let (mut frames, drawing) = (Frames::new(game), game.drawing(board));
    let exit = drawing.as_ref().and_then(|drawing| drawing.exit);
    match drawing {
        Some(drawing) => frames.push(board, drawing.goal.1),
        None => frames.push(&game.solved_board(&mut Random::new(0)), Vec::new()),
    }
    json!({
        "scenery": Storyboard::new(game, board, &[]).map(|storyboard| Scenery::new(&storyboard)),
        "exit": exit.map(|[last, before]| [before, last]),
        "goal": frames.finish(board),
    })
}
