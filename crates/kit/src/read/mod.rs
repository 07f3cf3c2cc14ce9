//! The one reader of boards. Text goes through these steps, none of which looks at a clock or a solver:
//!
//! 1. `reader` cuts it into lines, and `spelling` writes their marks in the usual way.
//! 2. `readings` follows each meaning that a first line may have, until one is certain.
//! 3. `grammar` says what a line is: nothing, a title, a header or cells.
//! 4. `parser` holds the lines to the order that a file has, and to its count.
//! 5. `rows`, `list` or `marks` gathers the cells of one board, and the puzzle makes its position of them.

mod forms;
mod goal;
mod grammar;
mod line;
mod list;
mod marks;
mod notation;
mod numbering;
mod parser;
mod reader;
mod readings;
mod rows;
mod spelling;
mod syntax;
mod titles;

pub use self::forms::Form;
pub(crate) use self::goal::picture_rows;
pub use self::notation::Notation;
pub use self::parser::Case;
pub use self::reader::Reader;
pub use self::spelling::in_ascii;
use crate::error::TextError;

impl<Board: Clone + PartialEq> Notation<'_, Board> {
    /// Reads the boards of a whole text. [`Reader`] takes it piece by piece.
    ///
    /// # Errors
    /// The first error in the text.
    pub fn read_all(self, text: &str) -> Result<Vec<Board>, TextError> {
        let mut reader = Reader::new(self);
        reader.push(text);
        reader.close();
        let boards = reader.take(usize::MAX).into_iter().map(|case| case.board).collect();
        reader.error().map_or(Ok(boards), |error| Err(error.clone()))
    }
}
