//! What the search needs to know about a puzzle.

use std::hash::Hash;

use crate::Guided;

/// The cost of a move or a path. Sums saturate, and a path that saturates is beyond every limit.
pub type Cost = u64;

/// The rules of a puzzle.
///
/// The puzzle owns the immutable tables, so a state can be a few words. [`audit`](crate::audit)
/// checks the contracts stated here.
pub trait Puzzle {
    /// A position.
    type State: Clone + Eq + Hash;
    /// A move, with whatever it takes to undo it.
    type Move: Clone;

    /// The legal moves in *move order*, which decides between equally cheap solutions.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move>;

    /// Makes a legal move in place.
    fn apply(&self, state: &mut Self::State, mv: &Self::Move);

    /// Takes back the move that was applied last.
    fn undo(&self, state: &mut Self::State, mv: &Self::Move);

    /// Whether the puzzle is solved.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// What a move costs. Zero needs [`Search::check_cycles`](crate::Search::check_cycles).
    fn cost(&self, _mv: &Self::Move) -> Cost {
        1
    }

    /// [`moves`](Self::moves), less any that no optimal solution plays right after `last`,
    /// such as the one that takes it back.
    fn moves_after(&self, state: &Self::State, _last: &Self::Move) -> impl Iterator<Item = Self::Move> {
        self.moves(state)
    }

    /// Whether `last` then `next` only repeats an equally cheap sequence that is earlier in move
    /// order, as when two independent moves are swapped. Such pairs are skipped when one solution
    /// is wanted, and kept when all are.
    fn is_reordering(&self, _last: &Self::Move, _next: &Self::Move) -> bool {
        false
    }

    /// Pairs the puzzle with a heuristic, ready to [`solve`](crate::Solver::solve).
    fn guided_by<H: Heuristic<Self>>(&self, heuristic: H) -> Guided<'_, Self, H>
    where
        Self: Sized,
    {
        Guided::new(self, heuristic)
    }
}

/// A lower bound on the cost from a state to the nearest goal. It must never overestimate.
///
/// Any `Fn(&State) -> Cost` is one. Implement the trait to update the estimate from move to move:
/// a move that is then cut off is never even made.
pub trait Heuristic<P: Puzzle> {
    /// What is carried from a state to its successors; often just the estimate.
    type Memo: Copy;

    /// With `false`, the search makes each move and calls [`assess`](Self::assess), and never
    /// calls [`advance`](Self::advance).
    const INCREMENTAL: bool = true;

    /// A hint that the estimate is the true cost, as a table's is. The search then first tries to
    /// walk straight to the goal. A wrong hint costs only time.
    const EXACT: bool = false;

    /// Looks at a state from scratch.
    fn assess(&self, puzzle: &P, state: &P::State) -> Self::Memo;

    /// The memo after `mv`, given the state and the memo *before* it.
    /// The default assesses a copy of the state, which suits states of a few words.
    #[inline(always)]
    fn advance(&self, puzzle: &P, _memo: &Self::Memo, state: &P::State, mv: &P::Move) -> Self::Memo {
        let mut next = state.clone();
        puzzle.apply(&mut next, mv);
        self.assess(puzzle, &next)
    }

    /// The bound, or `None` if no goal can be reached.
    fn estimate(&self, memo: &Self::Memo) -> Option<Cost>;
}

impl<P: Puzzle, F: Fn(&P::State) -> Cost> Heuristic<P> for F {
    type Memo = Cost;
    const INCREMENTAL: bool = false;

    fn assess(&self, _: &P, state: &P::State) -> Cost {
        self(state)
    }

    fn estimate(&self, memo: &Cost) -> Option<Cost> {
        Some(*memo)
    }
}

/// The heuristic that always says 0, which makes IDA* plain iterative deepening.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blind;

impl<P: Puzzle> Heuristic<P> for Blind {
    type Memo = ();

    fn assess(&self, _: &P, _: &P::State) {}

    fn advance(&self, _: &P, _: &(), _: &P::State, _: &P::Move) {}

    fn estimate(&self, _: &()) -> Option<Cost> {
        Some(0)
    }
}
