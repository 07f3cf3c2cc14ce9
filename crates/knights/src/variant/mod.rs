//! Knight puzzles with more rules: turns, sliding pieces, and no attacks. They have a type of their own, so that the plain
//! rules pay nothing for them.

#[cfg(feature = "kit")]
mod adapter;
mod heuristics;

use std::iter;

use idastar::Puzzle;

pub use self::heuristics::VariantSolver;
use crate::bitboard::{Bitboard, Square};
use crate::{Board, Knights, Move, Piece};

/// A [`Knights`] puzzle with any of three more rules. Dudeney's bishops have them all:
///
/// ```
/// use idastar_knights::{Knights, Outcome, Piece, Search, Solver, Variant, VariantSolver};
///
/// let bishops = Knights::new("WWWW/..../..../..../BBBB", [1, 1]).unwrap();
/// let start = bishops.parse("BBBB/..../..../..../WWWW").unwrap();
/// let solver = VariantSolver::new(Variant::new(bishops).turns(Some(Piece::White)).slide(true).safe(true));
/// assert_eq!(solver.cost(&solver.puzzle().start(start), &Search::new()), Outcome::Solved(36));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Variant {
    knights: Knights,
    first: Option<Piece>,
    slides: bool,
    is_safe: bool,
    /// For each square, the lines of repeated leaps from it.
    rays: Vec<Vec<Ray>>,
}

/// Squares in a line. Their numbers need not rise or fall along it.
type Ray = Vec<Square>;

/// A board, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces.
    pub board: Board,
    /// `None` if either colour may move.
    pub turn: Option<Piece>,
}

fn other(colour: Piece) -> Piece {
    if colour == Piece::White { Piece::Black } else { Piece::White }
}

impl Variant {
    /// The same puzzle, with no more rules yet.
    pub fn new(knights: Knights) -> Self {
        let (grid, place) =
            (knights.grid(), |square: Square| knights.grid().places()[usize::from(knights.cells[square.index()])]);
        let ray = |from: Square, next: Square| {
            let (down, right) = (place(next).0.wrapping_sub(place(from).0), place(next).1.wrapping_sub(place(from).1));
            let onward = |&square: &Square| {
                grid.cell_at(place(square).0.wrapping_add(down), place(square).1.wrapping_add(right))
            };
            iter::successors(Some(next), |square| Some(knights.squares[onward(square)?])).collect()
        };
        let rays = knights.all.map(|from| knights.jumps.from(from).map(|next| ray(from, next)).collect()).collect();
        Self { knights, first: None, slides: false, is_safe: false, rays }
    }

    /// Has one colour move `first`, and then the two in turn. Nobody passes, and the goal counts on either turn.
    pub fn turns(self, first: Option<Piece>) -> Self {
        Self { first: first.filter(|&first| first != Piece::Empty), ..self }
    }

    /// Lets a piece repeat its leap in a line over empty squares, as a bishop or a rook does.
    pub fn slide(self, slides: bool) -> Self {
        Self { slides, ..self }
    }

    /// Forbids a move that leaves two pieces of different colours attacking each other.
    pub fn safe(self, is_safe: bool) -> Self {
        Self { is_safe, ..self }
    }

    /// The puzzle without these rules, which reads and writes boards and moves.
    pub fn knights(&self) -> &Knights {
        &self.knights
    }

    /// The position in which nobody has moved yet.
    pub fn start(&self, board: Board) -> Position {
        Position { board, turn: self.first }
    }

    /// The squares that a piece attacks: those that it can reach, and the pieces in its way.
    #[inline]
    fn attacks(&self, from: Square, empty: Bitboard) -> Bitboard {
        if !self.slides {
            return self.knights.jumps.from(from);
        }
        let open =
            |ray: &Ray| ray.iter().position(|&square| !empty.has(square)).map_or(ray.len(), |blocker| blocker + 1);
        self.rays[from.index()].iter().flat_map(|ray| &ray[..open(ray)]).copied().collect()
    }

    /// Whether the board may be left so. Attacks are mutual, so it is enough to check Black's.
    fn is_allowed(&self, board: &Board) -> bool {
        let mut black = board.black;
        let white = board.holding(Piece::White, self.knights.all);
        !self.is_safe || black.all(|square| (self.attacks(square, board.empty) & white).is_empty())
    }

    /// Whether the goal is unsafe, so that no move from this board may lead there.
    fn is_goal_forbidden(&self, board: &Board) -> bool {
        *board != self.knights.goal && !self.is_allowed(&self.knights.goal)
    }

    /// The moves of a colour, or of both, whether they are safe or not.
    fn leaps(&self, board: Board, colour: Option<Piece>) -> impl Iterator<Item = Move> {
        let movers = colour.map_or(self.knights.all - board.empty, |colour| board.holding(colour, self.knights.all));
        movers.flat_map(move |from| (self.attacks(from, board.empty) & board.empty).map(move |to| Move { from, to }))
    }
}

impl Puzzle for Variant {
    type State = Position;
    type Move = Move;

    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        self.leaps(position.board, position.turn).filter(|mv| self.is_allowed(&self.successor(position, mv).board))
    }

    fn moves_after(&self, position: &Position, last: &Move) -> impl Iterator<Item = Move> {
        self.moves(position).filter(|mv| (mv.from, mv.to) != (last.to, last.from))
    }

    #[inline]
    fn apply(&self, position: &mut Position, mv: &Move) {
        position.board.swap(*mv);
        position.turn = position.turn.map(other);
    }

    #[inline]
    fn undo(&self, position: &mut Position, mv: &Move) {
        self.apply(position, mv);
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position.board == self.knights.goal
    }
}
