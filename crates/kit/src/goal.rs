//! Giving a puzzle another goal.

use idastar::{Message, message};

use crate::any::AnyGame;
use crate::read::picture_rows;

impl dyn AnyGame {
    /// The puzzle with the goal that `text` gives: a board in any form, or a picture of another size, row by row.
    ///
    /// # Errors
    /// If the puzzle has no [`Goal`](crate::Goal), or the text is none.
    pub fn with_goal(&self, text: &str) -> Result<Box<dyn AnyGame>, Message> {
        let Some((_, can_resize)) = self.goal() else { return self.with_goal_picture(text) };
        let as_board = || match &self.notation().read_all(text).map_err(|error| error.message().clone())?[..] {
            [board] => self.with_goal_picture(&self.write(board)),
            boards => Err(message!(several_goals { found = boards.len() }, "found {found} boards, expected one")),
        };
        let rows = picture_rows(&self.notation(), text);
        // A goal with `?` is no board, but has a board's size.
        if !can_resize && rows.iter().flatten().any(|word| word.contains('?')) {
            return self.with_goal_picture(&if rows.len() > 1 && text.contains('#') {
                rows.iter().map(|row| row.join(" ") + "/").collect()
            } else {
                rows.concat().join(" ")
            });
        }
        // One row is a whole board of this puzzle, unless a slash says that it is a row.
        if rows.len() < 2 && !text.contains('/') {
            let advice = can_resize.then(|| message!(slash_for_size, "for another size, put / between the rows"));
            return as_board().map_err(|reason| reason.with_hint(advice));
        }
        let picture = |row: fn(&[String]) -> String| rows.iter().map(|words| row(words) + "/").collect::<String>();
        let spaced = picture(|words| words.join(" "));
        let spelled_out = picture(|words| words.concat().chars().flat_map(|mark| [mark, ' ']).collect());
        let is_run_together =
            rows.iter().all(|words| words.len() == 1 && words[0].chars().count() > 1) && rows.len() > 1;
        let as_picture = self.with_goal_picture(if is_run_together { &spelled_out } else { &spaced });
        as_picture.or_else(|reason| as_board().or(Err(reason)))
    }
}
