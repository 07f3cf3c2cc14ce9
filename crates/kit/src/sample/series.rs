//! A whole run of boards, in the order in which `generate` gives them.

use std::ops::RangeInclusive;

use idastar::Cost;

use super::{SampleError, Sampler};
use crate::any::AnyBoard;
use crate::extras::Miss;

/// Boards drawn from a table at a time. The boards that a seed gives depend on it.
const BLOCK: u64 = 1 << 17;
/// Graded boards climb through their range in rounds of at most so many.
const ROUND: u64 = 64;

/// Which boards are wanted.
#[derive(Clone, Debug, Default)]
pub struct Series {
    /// How many, in all.
    pub count: u64,
    /// With none, any solvable boards.
    pub distances: Option<RangeInclusive<Cost>>,
    /// Whether they are to cover that range at equal intervals.
    pub is_spread: bool,
    /// Whether each is to have exactly one shortest solution.
    pub is_unique: bool,
}

impl Sampler<'_> {
    /// Call this first, so that it is no matter of luck whether a range is an error.
    ///
    /// # Errors
    /// If no board is as far as its end.
    pub fn check_range(&mut self, series: &Series) -> Result<(), SampleError> {
        let range = series.distances.as_ref().filter(|range| range.start() < range.end() && !series.is_spread);
        let is_known = |end: &&Cost| self.tries_sets() || self.depth_of_model.is_some_and(|depth| **end <= depth);
        let Some(&end) = range.map(RangeInclusive::end).filter(|end| !is_known(end)) else { return Ok(()) };
        self.at(&[end]).err().filter(|error| error.miss == Miss::NoSuchBoard).map_or(Ok(()), Err)
    }

    /// The next boards of a series, of which so many are `left`. Those that take a search come one at a time.
    ///
    /// # Errors
    /// If one is not found.
    pub fn next_of(&mut self, series: &Series, left: u64) -> Result<Vec<AnyBoard>, SampleError> {
        let count = left.min(if self.is_quick() { BLOCK } else { 1 }) as usize;
        match series.distances.clone() {
            distances if series.is_unique => self.unique(count, distances),
            Some(range) if series.is_spread => self.spread(count, range),
            // The easy ones come first, and are not lost if a hard one is given up.
            Some(range) if series.count > 1 && (self.tries_sets() || self.model.is_some()) => {
                let (round, width) = (series.count.min(ROUND), u128::from(range.end() - range.start()));
                let (index, last) = (u128::from((series.count - left) % round), u128::from(round - 1));
                self.at(&[range.start() + ((index * width + last / 2) / last) as Cost])
            }
            distances => self.draw(count, distances),
        }
    }
}
