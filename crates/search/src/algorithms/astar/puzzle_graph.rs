//! A puzzle as A* sees it.

use either::Either;

use super::{Child, Graph};
use crate::algorithms::all_solutions::{self, Kept};
use crate::algorithms::any_heuristic::{AnyHeuristic, AnyMemos};
use crate::algorithms::query::Query;
use crate::algorithms::tree::Tree;
use crate::{Budget, Cost, Puzzle, Search, Solution, Stop};

pub(crate) struct PuzzleGraph<'a, P: Puzzle> {
    tree: Tree<'a, P>,
    /// Each state's memo, so that an estimate is updated from move to move here too.
    memos: Box<dyn AnyMemos<P> + 'a>,
    memo_bytes: usize,
}

impl<'a, P: Puzzle> PuzzleGraph<'a, P> {
    pub fn new(tree: Tree<'a, P>, heuristic: &'a dyn AnyHeuristic<P>) -> Self {
        Self { tree, memos: heuristic.memos(tree.puzzle, tree.start), memo_bytes: heuristic.memo_bytes() }
    }
}

impl<P: Puzzle> Graph for PuzzleGraph<'_, P> {
    type State = P::State;
    type Move = P::Move;
    type Edge = P::Move;
    const HAS_COSTLY_ORDER: bool = P::HAS_COSTLY_ORDER;

    /// No move is pruned for the one before it. That is right only on the first path to a state, which A* does not know yet.
    #[inline(always)]
    fn children<'a>(
        &'a self,
        state: &'a P::State,
        cost: Cost,
        budget: Budget<'a>,
        in_order: bool,
    ) -> impl Iterator<Item = Child<Self>> {
        let puzzle = self.tree.puzzle;
        let child = move |mv| Child {
            state: puzzle.successor(state, &mv),
            cost: cost.saturating_add(puzzle.cost(&mv)),
            edge: mv,
        };
        let last = None::<&'a P::Move>;
        if P::HAS_COSTLY_ORDER && !in_order {
            Either::Left(puzzle.moves_in_any_order(state, last, budget).map(child))
        } else {
            Either::Right(puzzle.moves_within(state, last, budget).map(child))
        }
    }

    #[inline(always)]
    fn estimate(&mut self, (parent, state): (usize, &P::State), child: &Child<Self>, number: usize) -> Option<Cost> {
        self.memos.estimate_or_add(number, parent, state, &child.edge, &child.state)
    }

    fn bytes_per_state(&self) -> usize {
        2 * self.memo_bytes
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.tree.puzzle.is_goal(state)
    }

    fn solution(&self, path: &[(&P::State, Cost)]) -> Solution<P::Move> {
        self.tree.solution_through(path)
    }

    fn answer(
        &self,
        cost: Cost,
        kept: &Kept<'_, P::State>,
        query: &mut Query<'_, P::Move>,
        search: &Search<'_>,
    ) -> (u128, Result<(), Stop>) {
        all_solutions::answer(Tree { threshold: cost, ..self.tree }, kept, query, search)
    }
}
