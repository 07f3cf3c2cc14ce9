//! A permutation puzzle: its goal and its moves.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use idastar::Puzzle;
use idastar::grid::Grid;

use crate::definition::{DefinitionError, read_goal, read_moves};
use crate::ksolve::Sets;
use crate::map::{Cell, Map};
use crate::moves::{MOST_MOVES, Move, Moves, Named};
use crate::scramble::Vocabulary;
use crate::small::Models;
use crate::solvability::Solvability;

/// In a goal, a cell that may hold anything.
pub(crate) const ANY: &str = "?";

/// A puzzle whose cells each have a symbol, and whose moves permute the cells. Equal symbols are interchangeable.
/// Move order is that of the names, by code point, with each move's powers right after it.
#[derive(Clone, Debug)]
pub struct Permutation {
    pub(crate) grid: Grid,
    pub(crate) symbols: Arc<Symbols>,
    pub(crate) goal: Box<[Cell]>,
    /// The board that scrambles begin from. It is the goal, unless that came later and has `?`.
    pub(crate) origin: Box<[Cell]>,
    pub(crate) moves: Arc<Moves>,
    pub(crate) vocabulary: Arc<Vocabulary>,
    /// Those of a puzzle from a ksolve file.
    pub(crate) sets: Option<Arc<Sets>>,
    /// Cells, each with a symbol that no move may bring there.
    pub(crate) illegal: Vec<[Cell; 2]>,
    /// Whether a board may leave out its last cells, if they are solved.
    pub(crate) has_short_boards: bool,
    /// For a solid puzzle with another goal or fewer moves, or any that one of its named goals repaints: the puzzle of its definition, which says what real pieces are.
    pub(crate) defined: Option<Arc<Self>>,
    /// Whether the goal has other symbols than that puzzle's.
    pub(crate) is_repainted: bool,
    /// Other goals that the definition offers, each with its name.
    pub(crate) named_goals: Arc<[(String, String)]>,
    /// A random board that takes fewer moves than this gives no scramble.
    #[cfg_attr(not(feature = "kit"), expect(dead_code, reason = "only the kit draws scrambles"))]
    pub(crate) shortest_scramble: usize,
    /// For a puzzle that may end in several ways. They take the place of its goal.
    #[cfg(feature = "kit")]
    pub(crate) endings: Option<Arc<crate::adapter::Endings>>,
    /// A larger stabiliser chain is given up.
    pub(crate) most_chain_entries: usize,
    pub(crate) derived: Arc<Derived>,
}

/// What follows from the goal and the moves, and is worked out when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Derived {
    pub solvability: OnceLock<Option<Solvability>>,
    pub models: OnceLock<Option<Models>>,
}

/// The symbols' names, by their codes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Symbols {
    pub names: Vec<String>,
    pub codes: HashMap<String, Cell>,
}

impl Symbols {
    /// The code of a symbol, which is added if it is new.
    pub fn add(&mut self, name: &str) -> Cell {
        *self.codes.entry(name.into()).or_insert_with(|| {
            self.names.push(name.into());
            self.names.len() as Cell - 1
        })
    }
}

/// A position. It has a meaning only for the [`Permutation`] that made it.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) symbols: Box<[Cell]>,
    /// For a board that was just scrambled: that scramble, taken back.
    pub(crate) inverse_scramble: Option<Arc<[Move]>>,
    /// Where a turn at the start is free: what the board would be by now after each such turn.
    pub(crate) adjusted: Vec<Box<[Cell]>>,
}

impl Board {
    pub(crate) fn new(symbols: Box<[Cell]>) -> Self {
        Self { symbols, inverse_scramble: None, adjusted: Vec::new() }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.symbols == other.symbols
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.symbols.hash(hasher);
    }
}

impl Permutation {
    /// A puzzle from a picture of its goal, and each move's name and cycles. In the picture, symbols have spaces
    /// between them, `?` is any symbol, `#` is no cell, and rows end at a newline or `/`. Cells count from 1 in reading order, and
    /// `(a b c)` takes the piece on a to b, b to c, and c to a. A move goes only that way.
    ///
    /// # Errors
    /// If the picture or a move is malformed.
    pub fn new<N: Into<String>, C: Into<String>>(
        goal: &str,
        moves: impl IntoIterator<Item = (N, C)>,
    ) -> Result<Self, DefinitionError> {
        Self::from_text(goal, &owned(moves), false)
    }

    /// [`new`](Self::new), where each move X also has X2, X3 and so on and, last, its inverse X'. Each costs one move.
    ///
    /// # Errors
    /// Also if that makes too many moves, or two of one name.
    pub fn with_powers<N: Into<String>, C: Into<String>>(
        goal: &str,
        moves: impl IntoIterator<Item = (N, C)>,
    ) -> Result<Self, DefinitionError> {
        Self::from_text(goal, &owned(moves), true)
    }

    pub(crate) fn from_text(goal: &str, moves: &[(String, String)], has_powers: bool) -> Result<Self, DefinitionError> {
        let (grid, words) = read_goal(goal)?;
        Ok(Self::from_parts(grid, &words, read_moves(moves, has_powers, words.len())?))
    }

    /// A puzzle of the numbers from 1 in a row, for a program that makes its moves. Each is a name and, for each cell from 0, the
    /// cell that its piece goes to. Move order is the order given.
    ///
    /// # Panics
    /// If there are no moves or too many, or they are not all permutations of the same cells.
    pub fn of_numbers(moves: impl IntoIterator<Item = (String, Vec<u16>)>) -> Self {
        let named = |(name, images): (String, Vec<u16>)| Named { name, map: Map(images.into()), is_multiple: false };
        let moves = Vec::from_iter(moves.into_iter().map(named));
        let cells = moves[0].map.0.len();
        let is_permutation = |map: &Map| map.0.len() == cells && map.inverse().then(map).is_identity();
        assert!(
            moves.len() <= MOST_MOVES && moves.iter().all(|mv| is_permutation(&mv.map)),
            "these moves make no puzzle"
        );
        let goal = Vec::from_iter((1..=cells).map(|number| number.to_string())).join(" ");
        let (grid, words) = read_goal(&goal).expect("the row is not too long");
        Self::from_parts(grid, &words, moves)
    }

    pub(crate) fn from_parts(grid: Grid, words: &[impl AsRef<str>], moves: Vec<Named>) -> Self {
        let mut symbols = Symbols::default();
        let goal: Box<[Cell]> = words.iter().map(|word| symbols.add(word.as_ref())).collect();
        let moves = Arc::new(Moves::new(moves));
        Self {
            grid,
            symbols: Arc::new(symbols),
            vocabulary: Arc::new(Vocabulary::new(Arc::clone(&moves), goal.clone())),
            origin: goal.clone(),
            goal,
            moves,
            sets: None,
            illegal: Vec::new(),
            has_short_boards: false,
            defined: None,
            is_repainted: false,
            named_goals: Arc::default(),
            shortest_scramble: 0,
            #[cfg(feature = "kit")]
            endings: None,
            most_chain_entries: crate::group::MOST_ENTRIES,
            derived: Arc::default(),
        }
    }

    /// The shape of the board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A solved position.
    pub fn goal(&self) -> Board {
        Board::new(if self.meets_goal(&self.origin) { &self.origin } else { &self.goal }.clone())
    }

    /// A move's name.
    pub fn name(&self, mv: Move) -> &str {
        &self.moves.named[mv.index()].name
    }

    pub(crate) fn as_defined(&self) -> &Self {
        self.defined.as_deref().unwrap_or(self)
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.goal.len()
    }

    /// The code of `?`, if the goal has one.
    pub(crate) fn any(&self) -> Option<Cell> {
        self.symbols.codes.get(ANY).copied().filter(|any| self.goal.contains(any))
    }

    pub(crate) fn meets_goal(&self, symbols: &[Cell]) -> bool {
        let is_met =
            |(&found, &wanted): (&Cell, &Cell)| found == wanted || self.symbols.names[usize::from(wanted)] == ANY;
        symbols.iter().zip(&self.goal).all(is_met)
    }

    #[inline]
    fn is_legal(&self, board: &Board, mv: Move) -> bool {
        let source = |cell: Cell| self.moves.map(mv).0.iter().position(|&to| to == cell).unwrap_or(0);
        self.illegal.iter().all(|&[cell, symbol]| board.symbols[source(cell)] != symbol)
    }
}

fn owned<N: Into<String>, C: Into<String>>(moves: impl IntoIterator<Item = (N, C)>) -> Vec<(String, String)> {
    moves.into_iter().map(|(name, cycles)| (name.into(), cycles.into())).collect()
}

impl Puzzle for Permutation {
    type State = Board;
    type Move = Move;

    fn moves(&self, board: &Board) -> impl Iterator<Item = Move> {
        self.moves.all().filter(|&mv| self.is_legal(board, mv))
    }

    fn moves_after(&self, board: &Board, last: &Move) -> impl Iterator<Item = Move> {
        self.moves.all().filter(|&mv| self.moves.may_follow(*last, mv) && self.is_legal(board, mv))
    }

    /// The other order might pass through an illegal position.
    #[inline(always)]
    fn is_reordering(&self, last: &Move, next: &Move) -> bool {
        self.moves.is_reordering(*last, *next) && self.illegal.is_empty()
    }

    fn apply(&self, board: &mut Board, mv: &Move) {
        #[cfg(feature = "kit")]
        if let Some(endings) = &self.endings {
            board.adjusted = endings.adjusted(board).iter().map(|symbols| self.moves.map(*mv).carry(symbols)).collect();
        }
        self.moves.swaps(*mv).iter().for_each(|&[one, other]| board.symbols.swap(one.into(), other.into()));
        board.inverse_scramble = None;
    }

    fn undo(&self, board: &mut Board, mv: &Move) {
        board.adjusted.iter_mut().for_each(|symbols| *symbols = self.moves.map(*mv).gather(symbols));
        self.moves.swaps(*mv).iter().rev().for_each(|&[one, other]| board.symbols.swap(one.into(), other.into()));
        board.inverse_scramble = None;
    }

    fn is_goal(&self, board: &Board) -> bool {
        #[cfg(feature = "kit")]
        if let Some(endings) = &self.endings {
            return endings.reached(self, board).is_some();
        }
        self.meets_goal(&board.symbols)
    }
}
