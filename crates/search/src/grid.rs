//! The shape of a board, for puzzles that are played on cells in rows and columns.

use crate::{Message, message};

/// The most rows, columns and cells that [`Grid::parse`] takes.
pub const MAX_SIDE: usize = 64;

/// Cells in a rectangle that may have holes. Cells are numbered from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    columns: usize,
    places: Vec<(usize, usize)>,
}

/// A fault in a piece of text, with its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    offset: usize,
    message: Message,
}

impl SyntaxError {
    /// A fault at `part`, which is a slice of `text`.
    pub fn new(text: &str, part: &str, message: impl Into<Message>) -> Self {
        let offset = part.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len());
        Self { offset, message: message.into() }
    }

    /// Where the fault begins, in bytes from the start of the text.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl From<SyntaxError> for Message {
    fn from(error: SyntaxError) -> Self {
        error.message
    }
}

/// How a row of a picture divides into marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marks {
    /// Each character is a mark.
    Characters,
    /// Each word is a mark.
    Words,
}

impl Marks {
    /// The marks of `text`, as slices of it. White space, commas and slashes only separate them.
    pub fn split(self, text: &str) -> impl Iterator<Item = &str> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == '/');
        words.flat_map(move |word| word.split_inclusive(move |_| self == Self::Characters))
    }
}

/// The name of a column, as of a file in chess: `a` to `z`, and then `aa`, `ab` and so on.
pub fn file_name(column: usize) -> String {
    let letter = |index: usize| char::from(b'a' + index as u8);
    (column / 26).checked_sub(1).map(letter).into_iter().chain([letter(column % 26)]).collect()
}

impl Grid {
    /// Reads a picture whose rows end at a newline or a `/`, and in which `#` marks a hole.
    /// Returns the grid, and each cell's mark as a slice of `picture`.
    ///
    /// # Errors
    /// If the picture has no cell, is ragged, or exceeds [`MAX_SIDE`].
    ///
    /// ```
    /// use idastar::grid::{Grid, Marks};
    ///
    /// let (grid, marks) = Grid::parse("#ab/cd#", Marks::Characters)?;
    /// assert_eq!(marks, ["a", "b", "c", "d"]);
    /// assert_eq!(grid.places()[2], (1, 0));
    /// # Ok::<(), idastar::grid::SyntaxError>(())
    /// ```
    pub fn parse(picture: &str, marks: Marks) -> Result<(Self, Vec<&str>), SyntaxError> {
        Self::parse_within(picture, marks, MAX_SIDE)
    }

    /// [`parse`](Self::parse), with another limit on the rows, the columns and the cells.
    ///
    /// # Errors
    /// If the picture has no cell, is ragged, or exceeds that.
    pub fn parse_within(picture: &str, marks: Marks, most: usize) -> Result<(Self, Vec<&str>), SyntaxError> {
        let fault = |part, message: Message| Err(SyntaxError::new(picture, part, message));
        let mut grid = Self { rows: 0, columns: 0, places: Vec::new() };
        let mut cells = Vec::new();
        for row in picture.split(['\n', '/']).map(str::trim).filter(|row| !row.is_empty()) {
            let width = marks.split(row).count();
            if grid.rows == most || width > most {
                return fault(
                    row,
                    message!(too_many_rows { most }, "a board has at most {most} rows and {most} columns"),
                );
            }
            if grid.rows > 0 && width != grid.columns {
                return fault(
                    row,
                    message!(ragged_row { width, first = grid.columns }, "this row is {width} wide, but the first is {first} wide"),
                );
            }
            for (column, mark) in marks.split(row).enumerate().filter(|(_, mark)| *mark != "#") {
                if cells.len() == most {
                    return fault(
                        mark,
                        message!(too_many_cells { most }, "too many cells: a board has at most {most}"),
                    );
                }
                grid.places.push((grid.rows, column));
                cells.push(mark);
            }
            (grid.rows, grid.columns) = (grid.rows + 1, width);
        }
        if cells.is_empty() { fault(picture, message!(no_cells, "the board has no cells")) } else { Ok((grid, cells)) }
    }

    /// A grid with no holes.
    pub fn rectangle(rows: usize, columns: usize) -> Self {
        Self::of_places((0..rows * columns).map(|cell| (cell / columns, cell % columns)).collect())
    }

    /// The grid with a cell at each of these rows and columns, in any order.
    pub fn of_places(mut places: Vec<(usize, usize)>) -> Self {
        places.sort_unstable();
        places.dedup();
        let (rows, columns) =
            places.iter().fold((0, 0), |(rows, columns), place| (rows.max(place.0 + 1), columns.max(place.1 + 1)));
        Self { rows, columns, places }
    }

    /// The same rectangle with no holes.
    #[must_use]
    pub fn filled(&self) -> Self {
        let places = (0..self.rows * self.columns).map(|cell| (cell / self.columns, cell % self.columns)).collect();
        Self { places, ..*self }
    }

    /// The names of the columns from the left and of the rows from the top, as in chess.
    pub fn coordinates(&self) -> [Vec<String>; 2] {
        [(0..self.columns).map(file_name).collect(), (1..=self.rows).rev().map(|rank| rank.to_string()).collect()]
    }

    /// The height of the rectangle.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width of the rectangle.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Each cell's row and column, from the top left.
    pub fn places(&self) -> &[(usize, usize)] {
        &self.places
    }

    /// The cell at a row and column, unless that is a hole or outside.
    pub fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        self.places.binary_search(&(row, column)).ok()
    }
}
