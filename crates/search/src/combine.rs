//! Heuristics made of others.

use crate::{Cost, Heuristic, Puzzle};

/// The greatest of several estimates, which is admissible if each is. It holds a pair of heuristics of any types, or
/// an array or a vector of one type.
#[derive(Clone, Copy, Debug)]
pub struct Max<T>(pub T);

/// The sum of several estimates, held as for [`Max`]. It is admissible if no move's cost counts in more than one.
///
/// ```
/// use idastar::{Outcome, Puzzle, Search, Solver, Sum};
/// # mod dial { include!("../tests/support/dial.rs"); } use dial::Dial;
///
/// // Turns of 10 cannot change the last digit of a dial's mark, and nine turns of 1 hardly change the rest.
/// let way = |mark: &usize| (1000 - *mark as u64) % 1000;
/// let (ones, tens) = (|mark: &usize| way(mark) % 10, |mark: &usize| way(mark) / 10);
/// assert_eq!(Dial.guided_by(Sum((ones, tens))).cost(&123, &Search::new()), Outcome::Solved(94));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sum<T>(pub T);

macro_rules! combination {
    ($name:ident, $combine:expr) => {
        /// Each part keeps its own memo.
        impl<P: Puzzle, A: Heuristic<P>, B: Heuristic<P>> Heuristic<P> for $name<(A, B)> {
            type Memo = (A::Memo, B::Memo);
            const INCREMENTAL: bool = A::INCREMENTAL && B::INCREMENTAL;

            #[inline]
            fn evaluate(&self, puzzle: &P, state: &P::State) -> Self::Memo {
                (self.0.0.evaluate(puzzle, state), self.0.1.evaluate(puzzle, state))
            }

            #[inline]
            fn advance(&self, puzzle: &P, memo: &Self::Memo, state: &P::State, mv: &P::Move) -> Self::Memo {
                (self.0.0.advance(puzzle, &memo.0, state, mv), self.0.1.advance(puzzle, &memo.1, state, mv))
            }

            #[inline]
            fn refine(&self, puzzle: &P, memo: &mut Self::Memo, state: &P::State, budget: Cost) -> bool {
                self.0.0.refine(puzzle, &mut memo.0, state, budget) | self.0.1.refine(puzzle, &mut memo.1, state, budget)
            }

            #[inline]
            fn estimate(&self, memo: &Self::Memo) -> Option<Cost> {
                Some($combine(self.0.0.estimate(&memo.0)?, self.0.1.estimate(&memo.1)?))
            }
        }

        combination!($name, $combine, [H; N], const N: usize);
        combination!($name, $combine, Vec<H>,);
    };
    ($name:ident, $combine:expr, $list:ty, $($length:tt)*) => {
        /// Each part evaluates each state afresh.
        impl<P: Puzzle, H: Heuristic<P>, $($length)*> Heuristic<P> for $name<$list> {
            type Memo = Option<Cost>;
            const INCREMENTAL: bool = false;

            #[inline]
            fn evaluate(&self, puzzle: &P, state: &P::State) -> Option<Cost> {
                self.0.iter().try_fold(0, |all, part| Some($combine(all, part.estimate(&part.evaluate(puzzle, state))?)))
            }

            #[inline]
            fn estimate(&self, memo: &Option<Cost>) -> Option<Cost> {
                *memo
            }
        }
    };
}

combination!(Max, Cost::max);
combination!(Sum, Cost::saturating_add);
