//! Boards as symbols: in reading order, or face by face.

use idastar::grid::Marks;
use idastar::{Message, message};

use crate::map::Cell;
use crate::rules::{ANY, Board, Permutation};

/// A legend lists no more symbols than this.
const MOST_LISTED: usize = 64;

impl Permutation {
    /// Reads a position: its symbols in reading order, in any layout. Symbols of one character may run together.
    ///
    /// # Errors
    /// Unless the text has the goal's symbols, each as often.
    pub fn parse(&self, text: &str) -> Result<Board, Message> {
        let code = |mark| self.code(mark).ok_or_else(|| Message::unexpected(mark, self.legend()));
        let codes =
            self.marks().split(text).filter(|&mark| mark != "#").map(code).collect::<Result<Box<[Cell]>, _>>()?;
        self.board(codes).map(|board| self.as_held(board))
    }

    /// Writes a position on one line, with spaces between the symbols.
    pub fn format(&self, board: &Board) -> String {
        let unsolved = board
            .symbols
            .iter()
            .zip(&self.goal)
            .rposition(|(found, wanted)| found != wanted)
            .map_or(0, |last| last + 1);
        let length = if self.has_short_boards { unsolved.max(2) } else { self.cell_count() };
        self.symbols_of(board).take(length).collect::<Vec<_>>().join(" ")
    }

    /// The symbols of a position, in reading order.
    pub fn symbols_of(&self, board: &Board) -> impl Iterator<Item = &str> {
        board.symbols.iter().map(|&code| &*self.symbols.names[usize::from(code)])
    }

    pub(crate) fn marks(&self) -> Marks {
        let are_letters = self.symbols.names.iter().all(|symbol| symbol.chars().count() == 1);
        if are_letters && !(self.has_unnamed_pieces() && self.cell_count() > 9) {
            Marks::Characters
        } else {
            Marks::Words
        }
    }

    /// Whether the puzzle was defined with `?`, so that a board has symbols which nothing names.
    fn has_unnamed_pieces(&self) -> bool {
        self.symbols.codes.get(ANY).is_some_and(|any| self.origin.contains(any))
    }

    /// Letter case matters only where it tells two symbols apart.
    pub(crate) fn code(&self, word: &str) -> Option<Cell> {
        let names = &self.symbols.names;
        let in_any_case = || {
            let mut alike = (0..).zip(names).filter(|(_, symbol)| symbol.eq_ignore_ascii_case(word));
            alike.next().filter(|_| alike.next().is_none()).map(|(code, _)| code)
        };
        let as_unnamed = || {
            let is_short = names.iter().any(|name| name.chars().count() >= word.chars().count());
            let is_like_a_symbol = is_short && word.chars().all(char::is_alphanumeric)
                || word.parse().is_ok_and(|number: usize| number <= self.cell_count());
            self.symbols.codes.get(ANY).copied().filter(|_| is_like_a_symbol && self.has_unnamed_pieces())
        };
        self.symbols.codes.get(word).copied().or_else(in_any_case).or_else(as_unnamed)
    }

    pub(crate) fn legend(&self) -> Message {
        let (names, more) = self.symbols.names.split_at(self.symbols.names.len().min(MOST_LISTED));
        let symbols = names.join(" ") + if more.is_empty() { "" } else { " …" };
        message!(symbol_list { symbols }, "one of the symbols {symbols}")
    }

    pub(crate) fn board(&self, mut codes: Box<[Cell]>) -> Result<Board, Message> {
        let (found, expected) = (codes.len(), self.cell_count());
        if found < expected && self.has_short_boards {
            codes = [&codes, &self.goal[found..]].concat().into();
        } else if found != expected {
            return Err(Message::wrong_length(found, expected));
        }
        let counts = |codes: &[Cell]| {
            let mut counts = vec![0; self.symbols.names.len()];
            codes.iter().for_each(|&code| counts[usize::from(code)] += 1);
            counts
        };
        // Behind a `?`, there may be more of any symbol.
        let is_open = self.has_unnamed_pieces() || self.any().is_some_and(|any| codes.contains(&any));
        let pairs = counts(&codes).into_iter().zip(counts(&self.origin));
        match self.symbols.names.iter().zip(pairs).find(|(_, (found, expected))| found > expected && !is_open) {
            Some((symbol, (found, expected))) => Err(message!(
                symbol_count { symbol, found, expected },
                "the board has {found} of the symbol {symbol}, but the goal has {expected}"
            )),
            None => Ok(Board::new(codes)),
        }
    }

    /// The symbols of the cells in reading order, from a mark for each in the order of the faces, with `None` for `?`. A mark
    /// means the symbol of the face whose centre has it, or else of the face that it names.
    pub(crate) fn by_faces(&self, marks: &[&str]) -> Option<Vec<Option<Cell>>> {
        let vocabulary = &*self.vocabulary;
        let cells: Vec<Cell> = vocabulary.faces.iter().flat_map(|face| face.cells.iter().copied()).collect();
        if marks.len() != cells.len() {
            return None;
        }
        let mut by_cell = vec![ANY; cells.len()];
        cells.iter().zip(marks).for_each(|(&cell, mark)| by_cell[usize::from(cell)] = mark);
        let meanings = vocabulary.faces.iter().map(|face| {
            let centre = usize::from(face.cells[face.cells.len() / 2]);
            (if by_cell[centre] == ANY { &*face.name } else { by_cell[centre] }, vocabulary.solved[centre])
        });
        let meanings: Vec<(&str, Cell)> = meanings.collect();
        let meaning = |&mark: &&str| {
            let mut faces = meanings.iter().filter(|(centre, _)| centre.eq_ignore_ascii_case(mark));
            if mark == ANY {
                Some(None)
            } else {
                faces.next().filter(|_| faces.next().is_none()).map(|&(_, symbol)| Some(symbol))
            }
        };
        by_cell.iter().map(meaning).collect()
    }
}
