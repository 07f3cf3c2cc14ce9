//! The heuristics, and what each costs.

use idastar::Cost;
use idastar::strategy::{Heuristics, List, Recipe, Stage, Strategy};

use crate::distance::Distance;
use crate::matching::Matching;
use crate::misplaced::Misplaced;
use crate::one_empty::Specialised;
use crate::table::Distances;
use crate::{Board, Knights};

idastar::guides! {
    /// The number of misplaced knights.
    Misplaced = "misplaced",
    /// The sum of the knights' distances to goal squares of their colour.
    Distance = "distance",
    /// The cheapest matching of knights to goal squares, with a transposition table.
    Matching = "matching",
    /// A table of every position's distance.
    Exact = "exact",
}

/// Solves boards of one knight puzzle.
pub type KnightSolver = Strategy<Knights>;

/// A table of the boards near the goal costs about this fraction of the whole.
const NEAR_DISCOUNT: u64 = 6;

impl Heuristics for Knights {
    type Guide = Guide;

    fn heuristics(&self, list: &mut impl List<Self>) {
        list.push(Stage::new(Guide::Misplaced, |puzzle| Specialised(Misplaced::new(puzzle))));
        list.push(Stage::new(Guide::Distance, |puzzle| Specialised(Distance::new(puzzle))));
        list.push(Stage::new(Guide::Matching, |_| Specialised(Matching)).after(200).node_cost(8).with_transpositions());
    }

    fn tables(&self, list: &mut impl List<Self>) {
        let (memory, price, radius) = (list.memory(), Distances::price(self), list.class());
        let table = |radius: Cost, price| {
            let puzzle = self.clone();
            let build = move |build: &_| Distances::build(&puzzle, radius, memory, build)?.ok();
            let recipe = Recipe::new(format!("distances to {radius}"), price, Distances::bytes_needed(self), build);
            Stage::table(Guide::Exact, recipe.key(Distances::key(self))).exact()
        };
        if radius < Cost::MAX {
            list.push(table(radius, price / NEAR_DISCOUNT).automatic_only());
        }
        list.push(table(Cost::MAX, price));
    }

    /// How far from the goal a table must reach.
    #[inline]
    fn class(&self, _: &Board, limit: Cost) -> u64 {
        // The mean distance is about one move a square, so few boards lie within two thirds of that.
        let is_near = limit < self.squares.len() as Cost * 2 / 3 && self.has_one_empty();
        if is_near { limit } else { Cost::MAX }
    }

    #[inline]
    fn is_solvable(&self, board: &Board) -> Option<bool> {
        self.blocked_part(board).map_or(self.counts_decide_solvability.then_some(true), |_| Some(false))
    }
}
