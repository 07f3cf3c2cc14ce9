//! Scrambles, subsets of the moves, and which moves commute.

use std::sync::OnceLock;

use idastar::grid::SyntaxError;
use idastar::strategy::Request;
use idastar::table::Build;
use idastar::{Search, Solver};
use idastar_kit::{Ending, Freedom, Message, Scrambler, Twisty, message, spelled};

use crate::map::Map;
use crate::moves::{MOST_MOVES, Named};
use crate::short_words::ShortWords;
use crate::small::TwoPhase;
use crate::{Board, Permutation, PermutationSolver};

/// A puzzle with no more positions gets shortest scrambles.
const MOST_POSITIONS: u128 = 10_000_000_000;
/// The limit of the two-phase search for a scramble, in quick nodes.
const NODES_PER_SCRAMBLE: u64 = 1 << 26;
/// The limit of the optimal search that is tried where neither two phases nor short words give a scramble.
const MOST_NODES: u64 = 100_000_000;

impl Twisty<Self> for Permutation {
    fn scramble(&self, text: &str) -> Result<Board, SyntaxError> {
        Self::scramble(self, text)
    }

    fn scrambler(&self, memory: usize) -> Scrambler<'_, Board> {
        // Scrambles begin from the whole board, whatever the goal hides.
        let derived = if self.goal == self.origin { self.derived.clone() } else { Default::default() };
        let whole = Self { goal: self.origin.clone(), derived, ..self.clone() };
        let (solver, phases, words) =
            (PermutationSolver::new(whole.clone()).memory(memory), OnceLock::new(), OnceLock::new());
        Box::new(move |board| {
            let (search, (positions, is_exact)) =
                (Search::new().parallel(true).batch(8).memory(memory), whole.positions());
            let shortest = |search: Search<'_>| Some(solver.solve(board, &search).outcome.solved()?.moves().to_vec());
            let in_two_phases = || {
                let phases = phases
                    .get_or_init(|| TwoPhase::build(&whole, TwoPhase::share_of(memory), &Build::new()))
                    .as_ref()?;
                let (request, mut best) =
                    (Request::new(&search.enough(phases.usual_length().into()), NODES_PER_SCRAMBLE), None);
                phases.solve(&whole, board, &request, &mut |moves| best = Some(moves));
                best
            };
            let has_words = whole.illegal.is_empty() && ShortWords::bytes(&whole) <= memory;
            let by_words = || {
                let words = words
                    .get_or_init(|| has_words.then(|| ShortWords::find(&whole, memory, &Build::new()))?)
                    .as_ref()?;
                let mut best = None;
                // With no limit the words are at their shortest, whatever boards came before.
                words.solve(&whole, board, &Request::new(&search, u64::MAX), &mut |moves| best = Some(moves));
                best
            };
            let solution = match is_exact && positions <= MOST_POSITIONS {
                true => shortest(search),
                false => in_two_phases().or_else(by_words).or_else(|| shortest(search.max_nodes(MOST_NODES))),
            };
            Some(self.inverse(&solution?)?.iter().map(|&mv| spelled(self.name(mv))).collect::<Vec<_>>().join(" "))
        })
    }

    fn restricted(&self, only: &[&str], in_quarter_turns: bool) -> Result<Self, Message> {
        let puzzle = if only.is_empty() { self.clone() } else { self.only(only)? };
        // In the quarter-turn metric, `R2` is `R R`, which needs `R`.
        let has_root = |power: &Named| {
            puzzle
                .moves
                .named
                .iter()
                .any(|root| !root.is_multiple && root.map.powers().take(MOST_MOVES).any(|map| map == power.map))
        };
        match puzzle.moves.named.iter().find(|mv| in_quarter_turns && mv.is_multiple && !has_root(mv)) {
            Some(power) => Err(
                message!(no_quarter_turn { name = &power.name }, "{name} cannot be counted in quarter turns that may not be used"),
            ),
            None => Ok(if in_quarter_turns { puzzle.quarter_turns() } else { puzzle }),
        }
    }

    fn with_freedom(&self, freedom: &Freedom<'_>) -> Result<Self, Message> {
        Self::with_freedom(self, freedom)
    }

    fn ending(&self, board: &Board) -> Option<Ending> {
        self.endings.as_ref()?.reached(self, board)
    }

    fn is_adjustment(&self, name: &str) -> bool {
        self.endings.iter().flat_map(|endings| &endings.adjustments).any(|(own, _)| own == name)
    }

    fn move_names(&self) -> Vec<&str> {
        self.moves.all().map(|mv| self.name(mv)).collect()
    }

    fn commute(&self, one: usize, other: usize) -> bool {
        let (one, other) = (&self.moves.named[one].map, &self.moves.named[other].map);
        one.0.iter().zip(&other.0).all(|(&by_one, &by_other)| other.of(by_one) == one.of(by_other))
    }

    fn forbids_positions(&self) -> bool {
        !self.illegal.is_empty()
    }

    fn shortest_scramble(&self) -> usize {
        self.shortest_scramble
    }

    fn merge(&self, moves: &[usize]) -> bool {
        let product =
            moves.iter().fold(Map::identity(self.cell_count()), |product, &mv| product.then(&self.moves.named[mv].map));
        product.is_identity() || self.moves.find(&product).is_some()
    }
}
