//! The one reader of boards. A puzzle gives its [`Notation`], and the text goes through these steps, none of which
//! looks at a clock or a solver:
//!
//! 1. `reader` cuts it into lines, and `spelling` writes their marks in the usual way.
//! 2. `forms` takes the boards that are not written cell by cell. `letters` tells `scrambles` from positions.
//! 3. `content` says what each other line could be: a header, one of the `titles`, or cells.
//! 4. A `reading` gives every line one of its `roles`, and gathers `rows` or a `list` of cells in a `draft` of a board.
//! 5. `readings` follows all readings, and gives out boards only when those that are left agree on them.
//!
//! A collection of `levels` has its own way from the lines to the last step.

mod content;
mod draft;
mod form;
mod forms;
mod letters;
mod levels;
mod line;
mod list;
mod notation;
mod numbering;
mod reader;
mod reading;
mod readings;
mod roles;
mod rows;
mod scrambles;
mod spelling;
mod syntax;
mod tally;
mod timer;
mod titles;

pub use self::form::Form;
pub use self::levels::LevelLine;
pub use self::notation::Notation;
pub use self::reader::Reader;
pub use self::scrambles::Scrambles;
pub use self::spelling::in_ascii;
pub use self::tally::Case;
