//! Giving a puzzle another goal.

use crate::game::Game;
use crate::read::picture_rows;

/// The puzzle with the goal that `text` gives: a board in any form, or a picture of another size, row by row.
///
/// # Errors
/// If the puzzle has no [`Goal`](crate::Goal), or the text is none.
pub fn with_goal<G: Game>(game: &G, text: &str) -> Result<G, String> {
    let goal = game.as_goal().ok_or("this puzzle's goal is not one picture, and cannot be replaced")?;
    let as_board = || match &game.notation().read_all(text).map_err(|error| error.message().to_owned())?[..] {
        [board] => goal.with_goal(&game.write(board)),
        boards => Err(format!("found {} boards, expected one", boards.len())),
    };
    let rows = picture_rows(&game.notation(), text);
    // One row is a whole board of this puzzle, unless a slash says that it is a row.
    if rows.len() < 2 && !text.contains('/') {
        let advice = if goal.can_resize() { " (for another size, put / between the rows)" } else { "" };
        return as_board().map_err(|reason| reason + advice);
    }
    let picture = |row: fn(&[String]) -> String| rows.iter().map(|words| row(words) + "/").collect::<String>();
    let spaced = picture(|words| words.join(" "));
    let spelled_out = picture(|words| words.concat().chars().flat_map(|mark| [mark, ' ']).collect());
    let is_run_together = rows.iter().all(|words| words.len() == 1 && words[0].chars().count() > 1) && rows.len() > 1;
    let as_picture = goal.with_goal(if is_run_together { &spelled_out } else { &spaced });
    as_picture.or_else(|reason| as_board().or(Err(reason)))
}
