//! What the graph of jumps says about a board before any search.

use idastar::{Message, message};

use crate::bitboard::Bitboard;
use crate::connectivity::rings;
use crate::{Board, Knights, Piece};

impl Knights {
    /// Why the board is unsolvable, where counting shows it: knights never leave their connected
    /// part of the board, and never move in a part that has no empty square.
    pub fn obstacle(&self, board: &Board) -> Option<Message> {
        let part = self.blocked_part(board)?;
        let counts = |board: &Board, part| Piece::COLOURS.map(|colour| board.holding(colour, part).len());
        let name = &self.names[part.first().index()];
        let (subject, part) = if counts(board, self.all) == counts(&self.goal, self.all) {
            (message!(part_of_board { name }, "the part of the board that {name} is connected to"), part)
        } else {
            (message!(whole_board, "the board"), self.all)
        };
        let ([white, black], [goal_white, goal_black]) = (counts(board, part), counts(&self.goal, part));
        Some(if (white, black) == (goal_white, goal_black) {
            message!(frozen_part { subject }, "{subject} differs from the goal, and has no empty square")
        } else {
            message!(
                knight_counts { subject, black, white, goal_black, goal_white },
                "{subject} has {black} black and {white} white knights, but the goal has {goal_black} and {goal_white}"
            )
        })
    }

    #[inline]
    pub(crate) fn blocked_part(&self, board: &Board) -> Option<Bitboard> {
        let goal = &self.goal;
        self.graph.parts.iter().copied().find(|&part| {
            let is_frozen = (goal.empty & part).is_empty();
            (board.empty & part).len() != (goal.empty & part).len()
                || (board.black & part).len() != (goal.black & part).len()
                || (is_frozen && board.black & part != goal.black & part)
        })
    }

    /// Groups of cells, such that the solvable boards are exactly those that rearrange the goal
    /// within each group. `None` where the shape does not guarantee so simple a rule.
    ///
    /// By Wilson's theorem on graph puzzles, a part that is not a ring and that no one square
    /// cuts in two allows every even permutation; two knights of one colour supply the odd ones.
    pub fn free_groups(&self) -> Option<Vec<Vec<usize>>> {
        let is_connected =
            |squares: Bitboard| rings(&self.jumps, squares.first(), squares).flatten().collect::<Bitboard>() == squares;
        let counts_decide_solvability = |mut part: Bitboard| {
            let whole = part;
            Piece::COLOURS.iter().any(|&colour| self.goal.holding(colour, whole).is_empty())
                || ({ whole }.any(|square| self.jumps.from(square).len() > 2)
                    && part.all(|square| is_connected(whole - Bitboard::of(square))))
        };
        let movable = self.graph.parts.iter().filter(|&&part| !(self.goal.empty & part).is_empty());
        let cells = |part: Bitboard| part.map(|square| self.cells[square.index()].into()).collect();
        movable.map(|&part| counts_decide_solvability(part).then(|| cells(part))).collect()
    }
}
