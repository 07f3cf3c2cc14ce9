//! A permutation puzzle: its goal, its moves, and its boards as text.

use std::sync::{Arc, OnceLock};

use idastar::grid::{Grid, Marks};
use idastar::{Message, Puzzle, message};

use crate::cell_map::{Cells, MOST_CELLS};
use crate::definition::{DefinitionError, read_goal, read_moves};
use crate::group::{Group, Membership};
use crate::labelled::Labelled;
use crate::moves::{MOST_MOVES, Move, Moves};
use crate::pieces::Pieces;

/// A puzzle of up to 64 cells, each with a symbol, whose moves permute the cells. Equal symbols are interchangeable.
/// Move order is that of the names, by code point, with each move's powers right after it.
#[derive(Clone, Debug)]
pub struct Permutation {
    grid: Grid,
    /// In the order of their first cells in the goal.
    pub(crate) symbols: Vec<String>,
    goal: Board,
    pub(crate) moves: Arc<Moves>,
    pub(crate) pieces: Arc<Pieces>,
    group: Arc<OnceLock<Group>>,
}

/// A position. It has a meaning only for the [`Permutation`] that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Cells);

impl Permutation {
    /// The most moves that a puzzle has, counting powers.
    pub const MAX_MOVES: usize = MOST_MOVES;

    /// A puzzle from a picture of its goal, and each move's name and cycles. In the picture, symbols have spaces
    /// between them, `#` is no cell, and rows end at a newline or `/`. Cells count from 1 in reading order, and
    /// `(a b c)` takes the piece on a to b, b to c, and c to a. A move goes only that way.
    ///
    /// # Errors
    /// If the picture or a move is malformed.
    pub fn new<N: Into<String>, C: Into<String>>(
        goal: &str,
        moves: impl IntoIterator<Item = (N, C)>,
    ) -> Result<Self, DefinitionError> {
        Self::from_text(goal, moves, false)
    }

    /// [`new`](Self::new), where each move X also has X2, X3 and so on and, last, its inverse X'. Each costs one move.
    ///
    /// # Errors
    /// Also if that makes too many moves, or two of one name.
    pub fn with_powers<N: Into<String>, C: Into<String>>(
        goal: &str,
        moves: impl IntoIterator<Item = (N, C)>,
    ) -> Result<Self, DefinitionError> {
        Self::from_text(goal, moves, true)
    }

    pub(crate) fn from_text<N: Into<String>, C: Into<String>>(
        goal: &str,
        moves: impl IntoIterator<Item = (N, C)>,
        has_powers: bool,
    ) -> Result<Self, DefinitionError> {
        let (grid, words) = read_goal(goal)?;
        let given: Vec<(String, String)> =
            moves.into_iter().map(|(name, cycles)| (name.into(), cycles.into())).collect();
        Ok(Self::from_parts(grid, &words, Arc::new(Moves::new(read_moves(&given, has_powers, words.len())?))))
    }

    pub(crate) fn from_parts(grid: Grid, words: &[&str], moves: Arc<Moves>) -> Self {
        let (mut symbols, mut goal) = (Vec::<String>::new(), Board([0; MOST_CELLS]));
        for (code, &word) in goal.0.iter_mut().zip(words) {
            *code = symbols.iter().take_while(|known| *known != word).count() as u8;
            symbols.extend((usize::from(*code) == symbols.len()).then(|| word.into()));
        }
        let pieces = Arc::new(Pieces::new(&moves.maps, &goal.0, words.len()));
        Self { grid, symbols, goal, moves, pieces, group: Arc::default() }
    }

    /// The shape of the board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The solved position.
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// A move's name.
    pub fn name(&self, mv: Move) -> &str {
        &self.moves.names[mv.index()]
    }

    /// Reads a position: its symbols in reading order, in any layout. Symbols of one character may run together.
    ///
    /// # Errors
    /// Unless the text has the goal's symbols, each as often.
    pub fn parse(&self, text: &str) -> Result<Board, Message> {
        let marks = if self.symbols.iter().all(|symbol| symbol.chars().count() == 1) {
            Marks::Characters
        } else {
            Marks::Words
        };
        let code = |mark| self.code(mark).ok_or_else(|| Message::unexpected(mark, self.legend()));
        self.board(&marks.split(text).filter(|&mark| mark != "#").map(code).collect::<Result<Vec<u8>, _>>()?)
    }

    /// Writes a position on one line, with spaces between the symbols.
    pub fn format(&self, board: &Board) -> String {
        self.symbols_of(board).collect::<Vec<_>>().join(" ")
    }

    /// The symbols of a position, in reading order.
    pub fn symbols_of(&self, board: &Board) -> impl Iterator<Item = &str> {
        board.0.into_iter().take(self.cell_count()).map(|code| &*self.symbols[usize::from(code)])
    }

    /// Why the board is unsolvable. Where all pieces differ, every other board has a solution. Where some are equal,
    /// that holds too unless the group is so large and intricate that a short search cannot tell.
    pub fn obstacle(&self, board: &Board) -> Option<Message> {
        match Labelled::new(&self.pieces, &board.0).map(|labelled| self.membership(&labelled)) {
            None => Some(message!(broken_piece, "it has a piece that is split up, or is where no move can bring it")),
            Some(Membership::No) => Some(message!(outside_group, "it is outside the group that the moves generate")),
            Some(Membership::Yes | Membership::Unknown) => None,
        }
    }

    pub(crate) fn membership(&self, board: &Labelled) -> Membership {
        self.group().can_sort(&board.labels, &self.pieces.goal_labels)
    }

    pub(crate) fn group(&self) -> &Group {
        self.group.get_or_init(|| Group::new(&self.moves.maps, self.cell_count()))
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.grid.places().len()
    }

    /// Letter case matters only where it tells two symbols apart.
    pub(crate) fn code(&self, word: &str) -> Option<u8> {
        let in_any_case = || {
            let mut alike = (0..).zip(&self.symbols).filter(|(_, symbol)| symbol.eq_ignore_ascii_case(word));
            alike.next().filter(|_| alike.next().is_none())
        };
        (0..).zip(&self.symbols).find(|(_, symbol)| *symbol == word).or_else(in_any_case).map(|(code, _)| code)
    }

    pub(crate) fn legend(&self) -> Message {
        message!(symbol_list { symbols = self.symbols.join(" ") }, "one of the symbols {symbols}")
    }

    pub(crate) fn board(&self, codes: &[u8]) -> Result<Board, Message> {
        let (found, expected) = (codes.len(), self.cell_count());
        if found != expected {
            return Err(Message::wrong_length(found, expected));
        }
        let counts = |codes: &[u8]| {
            let mut counts = [0; MOST_CELLS];
            codes.iter().for_each(|&code| counts[usize::from(code)] += 1);
            counts
        };
        let pairs = counts(codes).into_iter().zip(counts(&self.goal.0[..expected]));
        if let Some((symbol, (found, expected))) =
            self.symbols.iter().zip(pairs).find(|(_, (found, expected))| found > expected)
        {
            return Err(message!(
                symbol_count { symbol, found, expected },
                "the board has {found} of the symbol {symbol}, but the goal has {expected}"
            ));
        }
        Ok(Board(std::array::from_fn(|cell| codes.get(cell).copied().unwrap_or(0))))
    }
}

impl Puzzle for Permutation {
    type State = Board;
    type Move = Move;

    fn moves(&self, _: &Board) -> impl Iterator<Item = Move> {
        self.moves.all()
    }

    fn moves_after(&self, _: &Board, last: &Move) -> impl Iterator<Item = Move> {
        self.moves.after(*last)
    }

    #[inline(always)]
    fn is_reordering(&self, last: &Move, next: &Move) -> bool {
        self.moves.is_reordering(*last, *next)
    }

    fn apply(&self, board: &mut Board, mv: &Move) {
        board.0 = self.moves.maps[mv.index()].carry(&board.0);
    }

    fn undo(&self, board: &mut Board, mv: &Move) {
        board.0 = self.moves.inverses[mv.index()].carry(&board.0);
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == self.goal
    }
}
