//! A knight puzzle: its squares, its leap and its goal.

use std::iter;

use idastar::grid::{Grid, Marks, SyntaxError, file_name};
use idastar::{Message, Puzzle, message};

use crate::bitboard::{Bitboard, Square};
use crate::connectivity::{Connectivity, Jumps};
use crate::marks::read_piece;
use crate::{Board, Move, Piece};

/// A puzzle in which knights of two colours jump onto empty squares until they stand as in the
/// goal. Either colour may move at any time. Move order is the dictionary order of names like
/// `b1-c3`, with ranks compared as numbers.
#[derive(Clone, Debug)]
pub struct Knights {
    grid: Grid,
    /// The square of each cell of the grid, and the reverse.
    pub(crate) squares: Vec<Square>,
    pub(crate) cells: [u8; 64],
    pub(crate) names: Vec<String>,
    pub(crate) all: Bitboard,
    pub(crate) leap: [u32; 2],
    pub(crate) jumps: Jumps,
    pub(crate) graph: Connectivity,
    pub(crate) goal: Board,
    /// Whether every board without an obstacle is known to be solvable.
    pub(crate) counts_decide_solvability: bool,
}

/// Why a description is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DefinitionError {
    /// The picture of the goal is at fault.
    #[error(transparent)]
    Goal(#[from] SyntaxError),
    /// The leap goes nowhere.
    #[error(transparent)]
    Jump(Message),
}

impl Knights {
    /// The leap of a chess knight.
    pub const KNIGHT: [u32; 2] = [1, 2];

    /// The 5x5 puzzle of SCOI2005 and UVa 10422.
    pub fn classic() -> Self {
        Self::new("11111/01111/00*11/00001/00000", Self::KNIGHT).expect("the classic goal is well formed")
    }

    /// A puzzle of up to 64 squares, from a picture of its goal and the two lengths of its leap.
    /// Rows end at a newline or `/`; `#` is a hole, and the other marks are those of [`Piece`].
    ///
    /// # Errors
    /// If the picture is malformed or has no empty square, or the leap is `[0, 0]`.
    pub fn new(goal: &str, jump: [u32; 2]) -> Result<Self, DefinitionError> {
        let (grid, marks) = Grid::parse(goal, Marks::Characters)?;
        let pieces = marks.iter().map(|mark| read_piece(goal, mark)).collect::<Result<Vec<_>, _>>()?;
        if !pieces.contains(&Piece::Empty) {
            return Err(SyntaxError::new(
                goal,
                marks[0],
                message!(no_empty_square, "the goal has no empty square (`*` or `.`)"),
            )
            .into());
        }
        if jump == [0, 0] {
            return Err(DefinitionError::Jump(message!(jump_goes_nowhere, "a jump of [0, 0] goes nowhere")));
        }

        let places = grid.places();
        let label = |(cell, &(row, column)): (usize, _)| (file_name(column), grid.rows() - row, cell);
        let mut labels: Vec<_> = places.iter().enumerate().map(label).collect();
        labels.sort_unstable();
        let (mut squares, mut cells) = (vec![Square::new(0); places.len()], [0; 64]);
        for (index, &(_, _, cell)) in labels.iter().enumerate() {
            (squares[cell], cells[index]) = (Square::new(index), cell as u8);
        }
        let names = labels.iter().map(|(file, rank, _)| format!("{file}{rank}")).collect();

        let mut jumps = Jumps([Bitboard::NONE; 64]);
        for (from, square) in places.iter().zip(&squares) {
            let is_leap = |to: &(usize, usize)| {
                let (down, across) = (from.0.abs_diff(to.0) as u32, from.1.abs_diff(to.1) as u32);
                jump == [down, across] || jump == [across, down]
            };
            jumps.0[square.index()] =
                places.iter().zip(&squares).filter(|(to, _)| is_leap(to)).map(|(_, &to)| to).collect();
        }
        let all = squares.iter().copied().collect();
        let (graph, goal) = (Connectivity::new(&jumps, all), place(&squares, pieces));
        let puzzle =
            Self { grid, squares, cells, names, all, leap: jump, jumps, graph, goal, counts_decide_solvability: false };
        Ok(Self { counts_decide_solvability: puzzle.free_groups().is_some(), ..puzzle })
    }

    /// The shape of the board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The solved position.
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// The cells of the grid that a move goes from and to.
    pub fn cells_of(&self, mv: Move) -> (usize, usize) {
        (self.cells[mv.from.index()].into(), self.cells[mv.to.index()].into())
    }

    /// The jumps of the knights on `movers`, each of which has one.
    #[inline]
    fn jumps_of(&self, mut movers: Bitboard, empty: Bitboard) -> impl Iterator<Item = Move> {
        let (mut from, mut targets) = (Square::new(0), Bitboard::NONE);
        iter::from_fn(move || {
            if targets.is_empty() {
                from = movers.next()?;
                targets = self.jumps.from(from) & empty;
            }
            Some(Move { from, to: targets.next()? })
        })
    }
}

#[inline]
pub(crate) fn place(squares: &[Square], pieces: impl IntoIterator<Item = Piece>) -> Board {
    let mut board = Board { black: Bitboard::NONE, empty: Bitboard::NONE };
    for (&square, piece) in squares.iter().zip(pieces) {
        board.black = board.black | Bitboard::of(square).when(piece == Piece::Black);
        board.empty = board.empty | Bitboard::of(square).when(piece == Piece::Empty);
    }
    board
}

impl Puzzle for Knights {
    type State = Board;
    type Move = Move;

    #[inline]
    fn moves(&self, board: &Board) -> impl Iterator<Item = Move> {
        self.jumps_of(self.jumps.reach(board.empty) - board.empty, board.empty)
    }

    #[inline]
    fn moves_after(&self, board: &Board, last: &Move) -> impl Iterator<Item = Move> {
        // Dropping the knight that can only go back spares the filter a mispredicted branch.
        let can_only_return = self.jumps.from(last.to) & board.empty == Bitboard::of(last.from);
        let movers = self.jumps.reach(board.empty) - board.empty - Bitboard::of(last.to).when(can_only_return);
        let back = Move { from: last.to, to: last.from };
        self.jumps_of(movers, board.empty).filter(move |&mv| mv != back)
    }

    #[inline]
    fn is_reordering(&self, last: &Move, next: &Move) -> bool {
        next.to != last.from && next.from != last.to && next < last
    }

    #[inline]
    fn apply(&self, board: &mut Board, mv: &Move) {
        board.swap(*mv);
    }

    #[inline]
    fn undo(&self, board: &mut Board, mv: &Move) {
        board.swap(*mv);
    }

    #[inline]
    fn is_goal(&self, board: &Board) -> bool {
        *board == self.goal
    }
}
