//! What the search needs to know about a puzzle.

use std::hash::Hash;

use either::Either;

use crate::{Budget, Guided};

/// The cost of a move or a path. Sums saturate, and a path that saturates is beyond every limit.
pub type Cost = u64;

/// The rules of a puzzle.
///
/// The puzzle owns the immutable tables, so a state can be a few words. [`audit`](crate::audit)
/// checks the contracts stated here.
///
/// ```
/// use idastar::{Blind, Puzzle, Search, Solver};
///
/// /// Two lamps, a switch for each, and one for both. The goal is darkness.
/// struct Lamps;
///
/// impl Puzzle for Lamps {
///     type State = u8;
///     /// The lamps that a switch turns on or off, as bits.
///     type Move = u8;
///
///     fn moves(&self, _: &u8) -> impl Iterator<Item = u8> { 1..=3 }
///     fn apply(&self, lit: &mut u8, switch: &u8) { *lit ^= switch }
///     fn undo(&self, lit: &mut u8, switch: &u8) { *lit ^= switch }
///     fn is_goal(&self, lit: &u8) -> bool { *lit == 0 }
/// }
///
/// let solution = Lamps.guided_by(Blind).solve(&0b11, &Search::new()).outcome.solved().unwrap();
/// assert_eq!(solution.moves(), [0b11]);
/// ```
#[doc(alias = "domain", alias = "state space")]
pub trait Puzzle {
    /// A position.
    type State: Clone + Eq + Hash;
    /// A move, with whatever it takes to [undo](Self::undo) it.
    type Move: Clone;

    /// Set this to `false` if no move costs 0. Breadth-first search then need not look for one past its last layer.
    const MAY_HAVE_FREE_MOVES: bool = true;

    /// Set this to `true` if the puzzle has [`moves_in_any_order`](Self::moves_in_any_order).
    const HAS_COSTLY_ORDER: bool = false;

    /// The legal moves in *move order*, which decides between equally cheap solutions.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move>;

    /// Makes a legal move in place.
    fn apply(&self, state: &mut Self::State, mv: &Self::Move);

    /// Takes back the move that was applied last. Leave it out where that is hard: IDA* then copies the state before each move.
    fn undo(&self, _state: &mut Self::State, _mv: &Self::Move) {}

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

    /// The moves that the search tries: [`moves_after`](Self::moves_after) the `last` one, less any that no solution
    /// within the `budget` begins with. Implement it where a state has very many moves, of which the budget rules out
    /// most, and end the iterator early. `examples/egyptian.rs` is such a puzzle.
    #[inline(always)]
    fn moves_within(
        &self,
        state: &Self::State,
        last: Option<&Self::Move>,
        _budget: Budget<'_>,
    ) -> impl Iterator<Item = Self::Move> {
        match last {
            None => Either::Left(self.moves(state)),
            Some(last) => Either::Right(self.moves_after(state, last)),
        }
    }

    /// Whether `last` then `next` only repeats an equally cheap sequence that is earlier in move
    /// order, as when two independent moves are swapped. Such pairs are skipped when one solution
    /// is wanted, and kept when all are.
    #[doc(alias = "move pruning", alias = "commutativity")]
    fn is_reordering(&self, _last: &Self::Move, _next: &Self::Move) -> bool {
        false
    }

    /// [`moves_within`](Self::moves_within), less [reorderings](Self::is_reordering), for breadth-first search and other searches
    /// for the first solution. Implement it where many of those can be left out at a stroke, before they are generated.
    #[inline(always)]
    fn canonical_moves(
        &self,
        state: &Self::State,
        last: Option<&Self::Move>,
        budget: Budget<'_>,
    ) -> impl Iterator<Item = Self::Move> {
        self.moves_within(state, last, budget)
            .filter(move |next| last.is_none_or(|last| !self.is_reordering(last, next)))
    }

    /// [`moves_within`](Self::moves_within) in any order, for a puzzle that has [`HAS_COSTLY_ORDER`](Self::HAS_COSTLY_ORDER).
    /// A* then asks for the true order only on its way to the first solution. That order may even differ between states that
    /// are equal, as it does in Sokoban between the places where the player may stand.
    #[inline(always)]
    fn moves_in_any_order(
        &self,
        state: &Self::State,
        last: Option<&Self::Move>,
        budget: Budget<'_>,
    ) -> impl Iterator<Item = Self::Move> {
        self.moves_within(state, last, budget)
    }

    /// The state that a legal move leads to.
    #[inline(always)]
    fn successor(&self, state: &Self::State, mv: &Self::Move) -> Self::State {
        let mut next = state.clone();
        self.apply(&mut next, mv);
        next
    }

    /// Pairs the puzzle with a heuristic, ready to [`solve`](crate::Solver::solve).
    fn guided_by<H: Heuristic<Self>>(&self, heuristic: H) -> Guided<'_, Self, H>
    where
        Self: Sized,
    {
        Guided::new(self, heuristic)
    }
}

/// Whether the puzzle has written [`Puzzle::undo`], as the first move from `state` that changes anything shows.
#[doc(hidden)]
#[inline]
pub fn has_undo<P: Puzzle>(puzzle: &P, state: &P::State) -> bool {
    // Copying is always right, so a state with endless idle moves may as well say no.
    const MOST_TRIED: usize = 64;
    let mut children = puzzle.moves(state).take(MOST_TRIED).map(|mv| (puzzle.successor(state, &mv), mv));
    children.find(|(child, _)| child != state).is_some_and(|(child, mv)| {
        let mut restored = child.clone();
        puzzle.undo(&mut restored, &mv);
        restored != child
    })
}

/// A lower bound on the cost from a state to the nearest goal. It must never overestimate.
///
/// Any `Fn(&State) -> Cost` is one. Implement the trait to update the estimate from move to move:
/// a move that is then cut off is never even made.
///
/// ```
/// use idastar::{Cost, Heuristic, Outcome, Puzzle, Search, Solver};
/// # mod dial { include!("../tests/support/dial.rs"); } use dial::Dial;
///
/// /// For a dial of 1000 marks that turns by 1 or by 10: a tenth of the way still to go.
/// struct Tenths;
///
/// impl Heuristic<Dial> for Tenths {
///     type Memo = usize;
///
///     fn evaluate(&self, _: &Dial, mark: &usize) -> usize { (1000 - mark) % 1000 }
///     fn advance(&self, _: &Dial, way: &usize, _: &usize, turn: &usize) -> usize { (way + 1000 - turn) % 1000 }
///     fn estimate(&self, way: &usize) -> Option<Cost> { Some(way.div_ceil(10) as Cost) }
/// }
///
/// assert_eq!(Dial.guided_by(Tenths).cost(&958, &Search::new()), Outcome::Solved(6));
/// ```
#[doc(alias = "admissible", alias = "h")]
pub trait Heuristic<P: Puzzle> {
    /// What is carried from a state to its successors; often just the estimate.
    type Memo: Copy;

    /// With `false`, the search makes each move and calls [`evaluate`](Self::evaluate), and never
    /// calls [`advance`](Self::advance).
    const INCREMENTAL: bool = true;

    /// A hint that the estimate is the true cost, as a table's is. The search then first tries to
    /// walk straight to the goal. A wrong hint costs only time.
    const EXACT: bool = false;

    /// A hint that [`advance_all`](Self::advance_all) is much faster than a call of [`advance`](Self::advance) for each
    /// move. A long search then expands many nodes at a time, and so generates a few more of them.
    const BATCHED: bool = false;

    /// Looks at a state from scratch.
    fn evaluate(&self, puzzle: &P, state: &P::State) -> Self::Memo;

    /// The memo after `mv`, given the state and the memo *before* it.
    /// The default evaluates a copy of the state, which suits states of a few words.
    #[inline(always)]
    fn advance(&self, puzzle: &P, _memo: &Self::Memo, state: &P::State, mv: &P::Move) -> Self::Memo {
        self.evaluate(puzzle, &puzzle.successor(state, mv))
    }

    /// Advances each memo in place, given with its state and a move. A heuristic with large tables can work out all the
    /// addresses first and then read them, so that the cache misses overlap.
    #[inline(always)]
    fn advance_all<'a>(&self, puzzle: &P, steps: impl Iterator<Item = (&'a mut Self::Memo, &'a P::State, &'a P::Move)>)
    where
        Self::Memo: 'a,
        P::State: 'a,
        P::Move: 'a,
    {
        steps.for_each(|(memo, state, mv)| *memo = self.advance(puzzle, memo, state, mv));
    }

    /// Completes a memo, for a heuristic with a costly part that is not worth doing for a node that is cut off anyway.
    ///
    /// The search calls this when it enters a node, with the node's state, before it advances from the memo. It may
    /// raise the estimate, and must say whether it did. With no limit on the `budget`, the estimate must then be that of
    /// [`evaluate`](Self::evaluate). A stronger test may be saved for when it would lift the estimate past the budget.
    #[inline(always)]
    fn refine(&self, _puzzle: &P, _memo: &mut Self::Memo, _state: &P::State, _budget: Cost) -> bool {
        false
    }

    /// Searches below a node by a quicker way of its own, and says no if it proves that no solution lies within the `budget`.
    /// IDA* asks this before it expands the node, and counts the `nodes` that this adds. A call should take milliseconds at most.
    ///
    /// It need not find which solution is first, so it may try moves in any order, or from the goal's end. If it is told the
    /// `last` move, it may leave out those that [`canonical_moves`](Puzzle::canonical_moves) does.
    #[inline(always)]
    fn look_ahead(
        &self,
        _state: &P::State,
        _memo: &Self::Memo,
        _last: Option<&P::Move>,
        _budget: Cost,
        _nodes: &mut u64,
    ) -> bool {
        true
    }

    /// The bound, or `None` if no goal can be reached.
    fn estimate(&self, memo: &Self::Memo) -> Option<Cost>;
}

impl<P: Puzzle, F: Fn(&P::State) -> Cost> Heuristic<P> for F {
    type Memo = Cost;
    const INCREMENTAL: bool = false;

    fn evaluate(&self, _: &P, state: &P::State) -> Cost {
        self(state)
    }

    fn estimate(&self, memo: &Cost) -> Option<Cost> {
        Some(*memo)
    }
}

/// The heuristic that always says 0, which makes IDA* plain iterative deepening.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "IDDFS", alias = "zero heuristic")]
pub struct Blind;

impl<P: Puzzle> Heuristic<P> for Blind {
    type Memo = ();

    fn evaluate(&self, _: &P, _: &P::State) {}

    fn advance(&self, _: &P, _: &(), _: &P::State, _: &P::Move) {}

    fn estimate(&self, _: &()) -> Option<Cost> {
        Some(0)
    }
}
