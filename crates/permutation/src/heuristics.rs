//! The heuristics, and what each costs.

use idastar::Heuristic;
use idastar::strategy::{Estimator, Fallback, Heuristics, Job, List, Recipe, Stage, Strategy};
use idastar::table::Build;

use crate::group::Membership;
use crate::labelled::{Labelled, LabelledRules};
use crate::moves::Move;
use crate::plan::Plan;
use crate::rules::{Board, Permutation};
use crate::short_words::ShortWords;
use crate::simple::{misplaced, small_patterns};
use crate::symmetry::symmetries;

idastar::guides! {
    /// The cells that hold a wrong piece, over the most that one move changes.
    Misplaced = "misplaced",
    /// The greatest of a few pattern databases of up to 1000 entries.
    SmallPatterns = "small-patterns",
    /// Pattern databases that grow with the work, looked up under the puzzle's symmetries and for the inverse.
    Patterns = "patterns",
}

/// Solves boards of one permutation puzzle.
pub type PermutationSolver = Strategy<Permutation>;

/// The most entries of a table, at each stage.
const STAGE_ENTRIES: [u128; 7] = [1 << 16, 1 << 20, 1 << 22, 1 << 23, 1 << 25, 1 << 27, 1 << 30];
/// In quick nodes: the time of a node under pattern databases, and that of building one of their entries.
const NODE_COST: u64 = 10;

impl Heuristics for Permutation {
    type Guide = Guide;

    fn heuristics(&self, list: &mut impl List<Self>) {
        list.push(Stage::new(Guide::Misplaced, |puzzle| OnLabels(misplaced(puzzle))));
        list.push(Stage::new(Guide::SmallPatterns, |puzzle| OnLabels(small_patterns(puzzle))).node_cost(NODE_COST));
    }

    fn tables(&self, list: &mut impl List<Self>) {
        let symmetries = symmetries(&self.moves, &self.pieces);
        for entries in STAGE_ENTRIES {
            let plan = Plan::new(self, &symmetries, entries);
            let (price, bytes) = (plan.entries() as u64 * NODE_COST, plan.bytes());
            let homes = Vec::from_iter(plan.patterns.iter().map(|pattern| pattern.homes.clone()));
            let key = ("permutation 1", &self.moves.maps, self.goal(), homes);
            let recipe = Recipe::new(format!("up to {entries} entries"), price, bytes, move |build| {
                plan.build(build).map(OnLabels)
            });
            list.push(Stage::table(Guide::Patterns, recipe.key(key)).node_cost(NODE_COST));
        }
    }

    fn is_solvable(&self, board: &Board) -> Option<bool> {
        match Labelled::new(&self.pieces, &board.0).map(|labelled| self.membership(&labelled)) {
            Some(Membership::Yes) => Some(true),
            Some(Membership::Unknown) => None,
            Some(Membership::No) | None => Some(false),
        }
    }

    fn fallback(&self) -> Option<Recipe<Fallback<Self>>> {
        let puzzle = self.clone();
        let build = move |build: &Build| -> Option<Fallback<Self>> {
            let words = ShortWords::find(&puzzle, build)?;
            Some(Box::new(move |Self { moves, pieces, .. }, board, _, found| {
                pieces
                    .labels_of(&board.0)
                    .and_then(|labels| words.solve(moves, &labels, &pieces.goal_labels))
                    .map(found);
            }))
        };
        Some(Recipe::new("short words", 0, ShortWords::bytes(self.cell_count()), build))
    }
}

/// A heuristic that searches with [labelled](crate::labelled) boards.
struct OnLabels<H>(H);

impl<H: for<'a> Heuristic<LabelledRules<'a>> + Send + Sync + 'static> Estimator<Permutation> for OnLabels<H> {
    fn with_rules<J: Job<Move>>(&self, puzzle: &Permutation, start: &Board, job: J) -> J::Output {
        let start =
            Labelled::new(&puzzle.pieces, &start.0).expect("a board that may be solvable has the goal's pieces");
        job.run(&LabelledRules::new(&puzzle.moves, &puzzle.pieces), &self.0, &start)
    }
}
