//! The fifteen puzzle with a cost for each tile, and the blank first in the goal.

use idastar::{Cost, Puzzle};

pub type Board = [u8; 16];

/// Board 12 of Korf (1985).
pub const KORF_12: Board = [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15];

pub struct Fifteen(pub [Cost; 16]);

fn apart(a: usize, b: usize) -> Cost {
    ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as Cost
}

impl Fifteen {
    pub fn manhattan(&self, board: &Board) -> Cost {
        let tiles = board.iter().map(|&tile| usize::from(tile)).enumerate().filter(|&(_, tile)| tile != 0);
        tiles.map(|(cell, tile)| self.0[tile] * apart(cell, tile)).sum()
    }

    /// The cost of the moves, which must be legal and reach the goal.
    pub fn replay(&self, mut board: Board, moves: &[(usize, usize, u8)]) -> Cost {
        for &(from, to, tile) in moves {
            assert_eq!((board[from], board[to], apart(from, to)), (tile, 0, 1));
            board.swap(from, to);
        }
        assert!(board.is_sorted());
        moves.iter().map(|&(_, _, tile)| self.0[usize::from(tile)]).sum()
    }
}

impl Puzzle for Fifteen {
    type State = Board;
    /// From, to, and the tile.
    type Move = (usize, usize, u8);

    fn moves(&self, board: &Board) -> impl Iterator<Item = Self::Move> {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        (0..16).filter(move |&from| apart(from, blank) == 1).map(move |from| (from, blank, board[from]))
    }

    fn moves_after(&self, board: &Board, last: &Self::Move) -> impl Iterator<Item = Self::Move> {
        self.moves(board).filter(|next| next.0 != last.1)
    }

    fn apply(&self, board: &mut Board, &(from, to, _): &Self::Move) {
        board.swap(from, to);
    }

    fn undo(&self, board: &mut Board, mv: &Self::Move) {
        self.apply(board, mv);
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.is_sorted()
    }

    fn cost(&self, &(_, _, tile): &Self::Move) -> Cost {
        self.0[usize::from(tile)]
    }
}
