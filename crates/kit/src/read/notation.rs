//! How a puzzle's boards are written.

use idastar::Message;
use idastar::grid::{Grid, SyntaxError};

use super::form::Form;
use super::levels::{LevelLine, Levels};
use super::scrambles::Scrambles;
use super::spelling::in_ascii;
use super::syntax::{HOLE, Layout, Syntax, UNKNOWN};

/// Makes a position of the cells' codes and marks, or says which cell is at fault, if one is, and why.
type Build<'a, Board> = Box<dyn Fn(&[u8], &[&str]) -> Result<Board, (Option<usize>, Message)> + Send + 'a>;
type ReadForm<'a, Board> = Box<dyn Fn(&str) -> Form<Board> + Send + 'a>;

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
    pub(crate) syntax: Syntax<'a>,
    pub(super) build: Build<'a, Board>,
    pub(super) form: Option<ReadForm<'a, Board>>,
    pub(super) scrambles: Option<Scrambles<'a, Board>>,
    pub(super) levels: Option<Levels<'a, Board>>,
}

impl<'a, Board> Notation<'a, Board> {
    /// A board on each line, which `parse` reads or says what is wrong with. A `#` after a space begins a comment.
    pub fn lines(parse: impl Fn(&str) -> Result<Board, String> + Send + 'a) -> Self {
        Self::forms(move |text| {
            let in_ascii = || parse(&text.chars().map(in_ascii).collect::<String>());
            parse(text)
                .or_else(|reason| in_ascii().or(Err(Form::Fault(0, reason.into()))))
                .map_or_else(|fault| fault, Form::Board)
        })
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
        let build: Build<'a, Board> = Box::new(move |codes, _| build(codes).map_err(|reason| (None, reason)));
        Self {
            syntax: Syntax::of_cells(cells, legend.into(), Box::new(code)),
            build,
            form: None,
            scrambles: None,
            levels: None,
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

    /// A list of the grid's cells, with more symbols than codes can tell apart. `build` gets the marks in reading order, and
    /// makes the position or says which cell is at fault, if one is, and why.
    pub fn symbols(
        grid: &'a Grid,
        is_symbol: impl Fn(&str) -> bool + Send + 'a,
        legend: impl Into<Message>,
        build: impl Fn(&[&str]) -> Result<Board, (Option<usize>, Message)> + Send + 'a,
    ) -> Self {
        let code = Box::new(move |mark: &str| is_symbol(mark).then_some(0));
        let mut syntax = Syntax::of_cells(grid.places().len(), legend.into(), code);
        syntax.has_named_marks = true;
        Self { syntax, build: Box::new(move |_, marks| build(marks)), form: None, scrambles: None, levels: None }
            .on_grid(grid)
    }

    /// A picture of a rectangle in which a mark is any letter or number, or one of `._*@#`. Where spaces part them, marks may be
    /// words. `build` is as for [`symbols`](Self::symbols).
    pub fn marks(
        grid: &'a Grid,
        legend: impl Into<Message>,
        build: impl Fn(&[&str]) -> Result<Board, (Option<usize>, Message)> + Send + 'a,
    ) -> Self {
        let is_mark = |mark: char| (mark.is_alphanumeric() || "._*@".contains(mark)) && in_ascii(mark) == mark;
        Self::symbols(grid, move |word| word.chars().all(is_mark), legend, build).in_rows(grid)
    }

    /// Boards that are all in a form of the puzzle's own, of a line or of several. See [`or_form`](Self::or_form).
    pub fn forms(read: impl Fn(&str) -> Form<Board> + Send + 'a) -> Self {
        let mut notation = Self::words(1, |_| None, "", |_| unreachable!("no word has a code")).or_form(read);
        (notation.syntax.layout, notation.syntax.legend) = (Layout::Forms, None);
        notation.one_line()
    }

    /// Levels of any size, whose rows have `#` for a wall, in a collection as Sokoban's are published. The kit finds each level's rows and
    /// its title. `parse` gets the rows, with newlines between them.
    pub fn levels(
        kind_of_line: fn(&str) -> LevelLine,
        parse: impl Fn(&str) -> Result<Board, SyntaxError> + Send + 'a,
    ) -> Self {
        Self { levels: Some(Levels { kind_of_line, parse: Box::new(parse) }), ..Self::forms(|_| Form::Other) }
    }

    /// Has `read` look first at each line, without its label and comment, for a board in a form of the puzzle's own.
    pub fn or_form(self, read: impl Fn(&str) -> Form<Board> + Send + 'a) -> Self {
        Self { form: Some(Box::new(read)), ..self }
    }

    /// Lets a board be given as the moves that make it.
    pub fn or_scrambles(self, scrambles: Scrambles<'a, Board>) -> Self {
        Self { scrambles: Some(scrambles), ..self }
    }

    /// Says that each line is known to be a scramble, which `play` reads unless the notation has scrambles already.
    pub fn only_scrambles(self, play: impl Fn(&str) -> Result<Board, SyntaxError> + Send + 'a) -> Self {
        let mut scrambles = self.scrambles.unwrap_or_else(|| Scrambles::new(play, |_| false, []));
        scrambles.is_certain = true;
        Self { form: None, scrambles: Some(scrambles), ..self }
    }

    /// A scramble of several lines as one line, without the comments, each of which ends with its own line.
    pub fn scramble_on_one_line(&self, text: &str) -> String {
        let moves = |line| self.scrambles.as_ref().map_or(line, |scrambles| scrambles.without_comment(line));
        Vec::from_iter(text.split(['\n', '\r']).map(moves)).join(" ")
    }

    /// Says that the cells are drawn as in [`rows`](Self::rows).
    pub fn in_rows(mut self, grid: &'a Grid) -> Self {
        self.syntax.layout = Layout::Rows;
        self.on_grid(grid)
    }

    /// Says that the cells of a list lie on this grid, so that a file may give its size.
    pub fn on_grid(mut self, grid: &'a Grid) -> Self {
        (self.syntax.grid, self.syntax.columns) = (Some(grid), grid.columns());
        self.syntax.row_cells = vec![0; grid.rows()];
        grid.places().iter().for_each(|&(row, _)| self.syntax.row_cells[row] += 1);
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

    /// Says that a list is never wrapped.
    pub fn one_line(mut self) -> Self {
        self.syntax.is_one_line = true;
        self
    }

    /// Says that a board is a line of any length up to the puzzle's, and may have its length on the line above.
    pub fn short_boards(mut self) -> Self {
        self.syntax.has_short_boards = true;
        self.one_line()
    }

    /// Names words that say something about a position, such as whose turn it is. A line that has one is an error,
    /// with this advice.
    pub fn position_words(mut self, words: &'a [&'a str], advice: Message) -> Self {
        self.syntax.position_words = Some((words, advice));
        self
    }

    /// Lets a lone `0` end a file of lists, as in many contest problems.
    pub fn terminator(mut self) -> Self {
        self.syntax.has_terminator = true;
        self
    }

    /// Adds an explanation to the message for some unknown marks.
    pub fn hint(mut self, hint: fn(&str) -> Option<Message>) -> Self {
        self.syntax.hint = Some(hint);
        self
    }

    /// Replaces the legend.
    pub fn legend(mut self, legend: impl Into<Message>) -> Self {
        self.syntax.legend = Some(legend.into());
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
        Notation {
            syntax: self.syntax,
            build: Box::new(move |codes, marks| (self.build)(codes, marks).map(convert)),
            form: self.form.map(|read| Box::new(move |text: &str| read(text).map(convert)) as _),
            scrambles: self.scrambles.map(|scrambles| scrambles.map(convert)),
            levels: self.levels.map(|Levels { kind_of_line, parse }| Levels {
                kind_of_line,
                parse: Box::new(move |text| parse(text).map(convert)),
            }),
        }
    }

    /// The notation of one board, such as a goal, which has no count.
    pub(crate) fn without_count(mut self) -> Self {
        self.syntax.is_one_board = true;
        self
    }

    /// The cells of a board, if the notation has any.
    pub(crate) fn cells(&self) -> Option<usize> {
        (self.syntax.layout != Layout::Forms).then_some(self.syntax.cells)
    }
}
