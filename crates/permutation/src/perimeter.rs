//! The heuristics for a puzzle of any size, which search on the boards themselves.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use idastar::table::Build;
use idastar::{Cost, Heuristic, Product, Puzzle};

use crate::map::Cell;
use crate::moves::Move;
use crate::rules::{Board, Permutation};

/// A table has so many slots for each sequence of moves, so that few boards beyond it share one with a board in it.
const SLOTS_PER_ENTRY: u64 = 8;
const DEEPEST: usize = 40;

/// The cells that hold a wrong symbol, over the most that one move changes; and perhaps a [`Perimeter`].
pub(crate) struct OnBoards {
    most_changed: usize,
    any: Option<Cell>,
    perimeter: Option<Perimeter>,
}

/// The boards within a few moves of the goal. All others are at least one more away. A slot has, for the nearest board
/// whose hash leads there, by how much it is nearer than that.
struct Perimeter {
    slots: Vec<u8>,
    beyond: u8,
}

impl Perimeter {
    fn slot(&self, board: &Board) -> usize {
        ((u128::from(FixedState::default().hash_one(&board.symbols)) * self.slots.len() as u128) >> 64) as usize
    }

    /// Notes the boards from which `next` and the moves after it solve the puzzle, and those up to `left` moves before them.
    fn fill(
        &mut self,
        puzzle: &Permutation,
        board: &mut Board,
        next: Option<Move>,
        left: u8,
        build: &Build,
    ) -> Option<()> {
        let slot = self.slot(board);
        self.slots[slot] = self.slots[slot].max(left + 1);
        if left == 2 {
            build.step(|| ())?;
        }
        for mv in puzzle
            .moves
            .all()
            .filter(|&mv| left > 0 && next.is_none_or(|next| puzzle.moves.product(mv, next) == Product::New))
        {
            puzzle.undo(board, &mv);
            self.fill(puzzle, board, Some(mv), left - 1, build)?;
            puzzle.apply(board, &mv);
        }
        Some(())
    }
}

impl OnBoards {
    pub fn misplaced(puzzle: &Permutation) -> Self {
        Self {
            most_changed: puzzle.moves.maps().map(|map| map.shifts().count()).fold(1, usize::max),
            any: puzzle.any(),
            perimeter: None,
        }
    }

    /// For each depth from 1, the sequences of up to so many moves that no pruning drops, while they are at most `most`.
    pub fn sequences(puzzle: &Permutation, most: u64) -> Vec<u64> {
        let (moves, mut totals) = (&puzzle.moves, Vec::<u64>::new());
        let mut by_first = vec![1; moves.named.len()];
        loop {
            let total = totals.last().unwrap_or(&1) + by_first.iter().sum::<u64>();
            if total > most || totals.len() == DEEPEST {
                return totals;
            }
            totals.push(total);
            let longer = |first| {
                moves
                    .all()
                    .filter(|&next| moves.product(first, next) == Product::New)
                    .map(|next| by_first[next.index()])
                    .sum()
            };
            by_first = moves.all().map(longer).collect();
        }
    }

    pub fn bytes(sequences: u64) -> u64 {
        sequences * SLOTS_PER_ENTRY
    }

    /// With the perimeter of this depth. The goal has no `?`. `None` if the build is cancelled.
    pub fn with_perimeter(puzzle: &Permutation, depth: u8, sequences: u64, build: &Build) -> Option<Self> {
        let fill = || {
            let mut perimeter = Perimeter { slots: vec![0; Self::bytes(sequences) as usize], beyond: depth + 1 };
            perimeter.fill(puzzle, &mut Board::new(puzzle.goal.clone()), None, depth, build)?;
            Some(vec![perimeter.slots])
        };
        Some(Self {
            perimeter: Some(Perimeter { slots: build.cached(fill)?.pop()?, beyond: depth + 1 }),
            ..Self::misplaced(puzzle)
        })
    }
}

impl Heuristic<Permutation> for OnBoards {
    type Memo = Cost;
    const INCREMENTAL: bool = false;

    fn evaluate(&self, puzzle: &Permutation, board: &Board) -> Cost {
        let any = self.any.unwrap_or(Cell::MAX);
        let wrong: u16 = board
            .symbols
            .iter()
            .zip(&puzzle.goal)
            .map(|(&found, &wanted)| u16::from((found != wanted) & (wanted != any)))
            .sum();
        let near =
            self.perimeter.as_ref().map_or(0, |perimeter| perimeter.beyond - perimeter.slots[perimeter.slot(board)]);
        usize::from(wrong).div_ceil(self.most_changed).max(near.into()) as Cost
    }

    #[inline]
    fn estimate(&self, moves: &Cost) -> Option<Cost> {
        Some(*moves)
    }
}
