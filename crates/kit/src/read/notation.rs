//! How a puzzle's boards are written.

use idastar::Message;
use idastar::grid::Grid;

use super::forms::Form;
use super::marks;
use super::spelling::in_ascii;
use super::syntax::{HOLE, Layout, Syntax, UNKNOWN};

type Build<'a, Board> = Box<dyn Fn(&[u8]) -> Result<Board, Message> + Send + 'a>;
type Forms<'a, Board> = Box<dyn Fn(&str) -> Form<Board> + Send + 'a>;

/// How a puzzle's boards are written: its marks, and how to make a position of them.
///
/// The kit adds all that people put around the marks: counts, comments, titles, brackets and tables.
/// A mark's *code* is any number below 254 that the puzzle chooses.
///
/// ```
/// use idastar_kit::Notation;
///
/// let digit = |word: &str| word.parse().ok().filter(|&digit| digit < 10);
/// let notation = Notation::list(3, digit, "a digit", |digits| Ok(digits.to_vec()));
/// assert_eq!(notation.read_all("My locks\n[[1, 2, 3], [4, 4, 0]] # two"), Ok(vec![vec![1, 2, 3], vec![4, 4, 0]]));
/// ```
#[must_use]
pub struct Notation<'a, Board> {
    pub(super) syntax: Syntax<'a>,
    pub(super) build: Build<'a, Board>,
    pub(super) forms: Option<Forms<'a, Board>>,
}

impl<'a, Board> Notation<'a, Board> {
    /// A board on each line, which `parse` reads or says what is wrong with. A `#` after a space begins a comment.
    pub fn lines(parse: impl Fn(&str) -> Result<Board, String> + Send + 'a) -> Self {
        let syntax = Syntax::new(Layout::Lines, 1, "".into(), Box::new(|_| None));
        let build = move |text: &[u8]| {
            let text = String::from_utf8_lossy(text);
            parse(&text).or_else(|reason| parse(&text.chars().map(in_ascii).collect::<String>()).or(Err(reason.into())))
        };
        Self { syntax, build: Box::new(build), forms: None }
    }

    /// A word for each of so many cells, in any layout. `code` reads a word, `legend` says which words there
    /// are, and `build` makes the position or says why the codes are none.
    ///
    /// # Panics
    /// If `cells` is 0.
    pub fn list(
        cells: usize,
        code: impl Fn(&str) -> Option<u8> + Send + 'a,
        legend: impl Into<Message>,
        build: impl Fn(&[u8]) -> Result<Board, String> + Send + 'a,
    ) -> Self {
        Self::words(cells, code, legend, move |codes| Ok(build(codes)?))
    }

    /// [`list`](Self::list), for a puzzle whose errors are [`Message`]s and not plain text.
    pub fn words(
        cells: usize,
        code: impl Fn(&str) -> Option<u8> + Send + 'a,
        legend: impl Into<Message>,
        build: impl Fn(&[u8]) -> Result<Board, Message> + Send + 'a,
    ) -> Self {
        assert!(cells > 0, "a board needs a cell");
        Self {
            syntax: Syntax::new(Layout::List, cells, legend.into(), Box::new(code)),
            build: Box::new(build),
            forms: None,
        }
    }

    /// A picture of the grid, with a character for each cell and `#` for a hole. The other arguments are
    /// those of [`list`](Self::list). If `code` has a meaning for `#`, that is a mark like any other, and only `//` begins a comment.
    ///
    /// ```
    /// let grid = idastar_kit::idastar::grid::Grid::rectangle(2, 2);
    /// let lamp = |mark: &str| [".", "#"].iter().position(|known| *known == mark).map(|code| code as u8);
    /// let notation = idastar_kit::Notation::rows(&grid, lamp, ". or #", |lamps| Ok(lamps.to_vec()));
    /// assert_eq!(notation.read_all("#./.#\n\n##\n.. // two"), Ok(vec![vec![1, 0, 0, 1], vec![1, 1, 0, 0]]));
    /// ```
    pub fn rows(
        grid: &'a Grid,
        code: impl Fn(&str) -> Option<u8> + Send + 'a,
        legend: impl Into<Message>,
        build: impl Fn(&[u8]) -> Result<Board, String> + Send + 'a,
    ) -> Self {
        Self::list(grid.places().len(), code, legend, build).in_rows(grid)
    }

    /// A picture of a rectangle in which a mark is any letter or number, or one of `._*@#`. Where spaces part them, marks may be
    /// words. `build` gets them in reading order, and makes the position or says which cell is at fault, and why.
    pub fn marks(
        grid: &'a Grid,
        legend: impl Into<Message>,
        build: impl Fn(&[&str]) -> Result<Board, (usize, Message)> + Send + 'a,
    ) -> Self {
        let syntax = Syntax::new(Layout::Marks, grid.places().len(), legend.into(), Box::new(marks::code));
        let build = move |text: &[u8]| {
            build(&String::from_utf8_lossy(text).split(marks::GAP).collect::<Vec<_>>())
                .map_err(|(cell, reason)| marks::at_cell(cell, reason))
        };
        Self { syntax, build: Box::new(build), forms: None }.on_grid(grid)
    }

    /// Boards that are all in forms of the puzzle's own, of a line or of several. See [`or_forms`](Self::or_forms).
    pub fn forms(read: impl Fn(&str) -> Form<Board> + Send + 'a) -> Self {
        Self::lines(|_| Err("expected a board".into())).or_forms(read)
    }

    /// Has `read` look first at each line between boards, for one in a form of the puzzle's own.
    pub fn or_forms(self, read: impl Fn(&str) -> Form<Board> + Send + 'a) -> Self {
        Self { forms: Some(Box::new(read)), ..self }
    }

    /// Says that the cells are drawn as in [`rows`](Self::rows).
    pub fn in_rows(mut self, grid: &'a Grid) -> Self {
        self.syntax.layout = Layout::Rows;
        self.on_grid(grid)
    }

    /// Says that the cells of a list lie on this grid, so that a file may give its size.
    pub fn on_grid(mut self, grid: &'a Grid) -> Self {
        (self.syntax.grid, self.syntax.columns) = (Some(grid), grid.columns());
        self
    }

    /// Says that a board has exactly one empty cell, with this mark. It may then be written as `null` or left
    /// out of a table, and in a picture it may be a space.
    pub fn blank(mut self, mark: Option<char>) -> Self {
        self.syntax.blank = mark;
        self
    }

    /// Says that no symbol of a list stands twice on a board. Its lines may then be numbered.
    pub fn distinct(mut self) -> Self {
        self.syntax.is_distinct = true;
        self
    }

    /// Lets a lone `0` end a file of lists, as in many contest problems.
    pub fn terminator(mut self) -> Self {
        self.syntax.has_terminator = true;
        self
    }

    /// Adds an explanation to the message for some unknown marks.
    pub fn hint(mut self, hint: fn(&str) -> Option<Message>) -> Self {
        self.syntax.hint = hint;
        self
    }

    /// Replaces the legend.
    pub fn legend(mut self, legend: impl Into<Message>) -> Self {
        self.syntax.legend = legend.into();
        self
    }

    /// A judge's format: a count always or never, and no comments, titles or brackets. Of the symbols
    /// that are one character, only `marks` remain.
    pub fn strict(mut self, has_count: bool, marks: &str) -> Self {
        self.syntax.strict_count = Some(has_count);
        for (byte, code) in (0..=u8::MAX).zip(&mut self.syntax.ascii) {
            if *code < HOLE && !marks.as_bytes().contains(&byte) {
                *code = UNKNOWN;
            }
        }
        self
    }

    /// The same notation, for positions that are made of these.
    pub fn map<Other>(self, convert: impl Fn(Board) -> Other + Copy + Send + 'a) -> Notation<'a, Other>
    where
        Board: 'a,
    {
        let forms = self.forms.map(|read| Box::new(move |text: &str| read(text).map(convert)) as Forms<'a, Other>);
        Notation { syntax: self.syntax, build: Box::new(move |codes| (self.build)(codes).map(convert)), forms }
    }

    /// The cells of a board, if the notation has any.
    pub(crate) fn cells(&self) -> Option<usize> {
        (self.syntax.layout != Layout::Lines).then_some(self.syntax.cells)
    }
}
