//! The boards of test files.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use idastar::Cost;
use idastar_kit::sample::Sampler;
use idastar_kit::{AnyBoard, AnySolver, Problem};

use crate::failure::Result;

/// Where the statement allows unsolvable boards, one ordinary board in so many is.
const UNSOLVABLE_EVERY: usize = 4;
/// Draws after which a file takes boards that it has had before.
const MOST_DRAWS: u64 = 100;

/// Makes files of boards, and gives no board twice as long as there are others.
pub struct Maker<'a> {
    problem: &'a Problem,
    sampler: Sampler<'a>,
    /// The boards so far, as text.
    used: HashSet<String>,
}

impl<'a> Maker<'a> {
    pub fn new(problem: &'a Problem, seed: u64, memory: usize) -> Self {
        Self { problem, sampler: Sampler::new(problem.game(), seed, memory).with_similar_sets(), used: HashSet::new() }
    }

    pub fn solver(&self) -> &dyn AnySolver {
        self.sampler.solver()
    }

    /// Full files that together hold all of the problem's traps.
    pub fn trap_files(&mut self) -> Result<Vec<Vec<AnyBoard>>> {
        let (mut traps, most) = (self.problem.traps(&mut self.sampler)?, self.problem.tests.most_cases);
        traps.retain(|board| self.used.insert(self.problem.write(board)));
        traps.extend(self.ordinary(traps.len().next_multiple_of(most) - traps.len(), 0..=self.problem.tests.farthest)?);
        Ok(traps.chunks(most).map(<[_]>::to_vec).collect())
    }

    /// Boards at distances drawn evenly from a range. It widens if its boards run out, as the nearest soon do.
    pub fn ordinary(&mut self, count: usize, distances: RangeInclusive<Cost>) -> Result<Vec<AnyBoard>> {
        let (mut boards, (low, high)) = (Vec::new(), distances.into_inner());
        for draws in 0.. {
            let widened = low..=(high + draws).min(self.problem.tests.farthest);
            for board in self.sampler.draw(count - boards.len(), Some(widened))? {
                let is_due = (self.used.len() + 1).is_multiple_of(UNSOLVABLE_EVERY);
                let board = self.problem.unsolvable_twin(&board).filter(|_| is_due).unwrap_or(board);
                if self.used.insert(self.problem.write(&board)) || draws == MOST_DRAWS {
                    boards.push(board);
                }
            }
            if boards.len() == count {
                break;
            }
        }
        Ok(boards)
    }

    /// Lets the boards so far come again.
    pub fn forget(&mut self) {
        self.used.clear();
    }
}
