//! Any puzzle as a problem: a count and boards in the one-line form, and for each its length or `-1`.

use idastar::{Cost, Search};

use super::{Format, Framing, Output, Problem, Tests};
use crate::any::{AnyBoard, AnyGame};
use crate::read::Notation;
use crate::sample::Sampler;

/// Tests have no board whose search takes more nodes, so that a contestant's program has a chance.
const MOST_NODES: u64 = 300_000;
/// Where boards bring their own pieces, tests go as far as a set is found within so many positions.
const MOST_POSITIONS: u64 = 100_000;
/// A distance is used only if so many boards are found there, and the tests go no farther than this in any case.
const WITNESSES: usize = 3;
const FARTHEST: Cost = 200;

impl Format for Box<dyn AnyGame> {
    fn game(&self) -> &dyn AnyGame {
        &**self
    }

    fn notation(&self) -> Notation<'_, AnyBoard> {
        self.game().notation()
    }

    fn write(&self, board: &AnyBoard) -> String {
        self.game().write(board)
    }

    fn unsolvable_twin(&self, _: &AnyBoard) -> Option<AnyBoard> {
        None
    }

    fn allows_unsolvable(&self) -> bool {
        true
    }
}

impl Problem {
    /// The problem of a puzzle's least moves. Call [`fit_tests`](Self::fit_tests) before making any.
    pub fn of_puzzle(game: Box<dyn AnyGame>, limit: Option<Cost>) -> Self {
        let tests = Tests { framing: Framing::Count, most_cases: 10, traps: &[], farthest: 0, generated: None };
        Self { limit, ..Self::with_format(Box::new(game), Output::Length("", ""), tests) }
    }

    /// Where no statement says how far the tests go, finds that out: to just past the limit, as far as boards are quickly found.
    pub fn fit_tests(&mut self, memory: usize) {
        if self.tests.traps.is_empty() {
            let limits = || Search::new().max_nodes(MOST_NODES);
            let mut sampler = Sampler::new(self.format.game(), 0, memory).limits(&limits);
            let most = self.limit.map_or(FARTHEST, |limit| limit.saturating_add(2).min(FARTHEST));
            self.tests.farthest = if sampler.tries_sets() {
                (0..WITNESSES).map(|_| sampler.depth_within(MOST_POSITIONS)).fold(most, Cost::min)
            } else {
                (1..=most).take_while(|&distance| sampler.at(&[distance; WITNESSES]).is_ok()).last().unwrap_or(0)
            };
        }
    }

    /// The distances at both ends, and on both sides of the limit.
    pub(super) fn edges(&self) -> Vec<Cost> {
        let (farthest, limit) = (self.tests.farthest, self.limit.unwrap_or(Cost::MAX));
        [0, 1, 2, limit, limit.saturating_add(1), farthest].into_iter().filter(|&edge| edge <= farthest).collect()
    }
}
