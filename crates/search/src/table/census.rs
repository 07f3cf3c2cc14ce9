//! Counts the states at each distance from a goal.

use std::hash::Hash;
use std::ops::ControlFlow::{Break, Continue};

use super::backward::{search_backward, search_bytes};
use super::{Build, Layers, Space, TooLarge};
use crate::algorithms::state_set::heap_bytes;
use crate::{Cost, End, Reached, Search, Stop};

/// How many states lie at each distance from a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census<S> {
    /// The number of states at each distance, from 0.
    pub histogram: Vec<u64>,
    /// Up to [`Census::SAMPLES`] of the farthest states.
    pub hardest: Vec<S>,
    /// If not, the census was stopped: it has the layers that were finished, and no hardest states.
    pub is_whole: bool,
}

impl<S> Census<S> {
    /// How many of the hardest states a census keeps.
    pub const SAMPLES: usize = 10;

    /// A census from a search of one's own. One that was stopped has no `hardest` states.
    pub fn new(histogram: Vec<u64>, hardest: Option<impl IntoIterator<Item = S>>) -> Self {
        let is_whole = hardest.is_some();
        Self { histogram, hardest: hardest.into_iter().flatten().take(Self::SAMPLES).collect(), is_whole }
    }

    /// The number of states that can reach a goal.
    pub fn reachable(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The same census, with its states in another form.
    pub fn map<T>(self, convert: impl FnMut(S) -> T) -> Census<T> {
        Census {
            histogram: self.histogram,
            hardest: self.hardest.into_iter().map(convert).collect(),
            is_whole: self.is_whole,
        }
    }
}

impl<S: Clone + Eq + Hash> Reached<S> {
    /// Searches backward from the `goals`, for a puzzle that has no ranking.
    pub fn backward(
        goals: impl IntoIterator<Item = S>,
        predecessors: impl FnMut(&S, &mut dyn FnMut(S)),
        memory: usize,
        build: &Build,
    ) -> (Self, End) {
        Self::new(goals, memory)
            .expand_backward(predecessors, Cost::MAX, &mut |_| build.step(|| ()).ok_or(Stop::Cancelled))
    }

    /// The same to the end, or to the search's limit on cost. It obeys the limits on nodes, time and [memory](Search::memory).
    ///
    /// # Errors
    /// The limit that it met.
    pub fn from_goals(
        goals: impl IntoIterator<Item = S>,
        predecessors: impl FnMut(&S, &mut dyn FnMut(S)),
        search: &Search<'_>,
    ) -> Result<Self, Stop> {
        let mut check = |nodes| if nodes > search.max_nodes { Err(Stop::Nodes) } else { search.check_interrupts() };
        match Self::new(goals, search.memory).expand_backward(predecessors, search.max_cost, &mut check) {
            (_, End::Stopped(reason)) => Err(reason),
            (reached, _) => Ok(reached),
        }
    }

    fn expand_backward(
        mut self,
        mut predecessors: impl FnMut(&S, &mut dyn FnMut(S)),
        farthest: Cost,
        check: &mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> (Self, End) {
        while self.layers() as Cost <= farthest {
            let flow = self.expand(
                |_: &_, ()| Continue(true),
                check,
                |state, earlier| {
                    let mut flow = Continue(());
                    predecessors(state, &mut |state| {
                        flow = if flow.is_continue() { earlier.add(state, ()) } else { flow }
                    });
                    flow
                },
            );
            if let Break(end) = flow {
                return (self, end);
            }
        }
        (self, End::Found)
    }

    /// The census of a search that came to this `end`.
    ///
    /// # Errors
    /// If that was for want of its `memory`.
    pub fn census(&self, end: End, memory: usize) -> Result<Census<S>, TooLarge> {
        if end == End::Stopped(Stop::Memory) {
            return Err(TooLarge { states: self.len().max(1) as u128, bytes: memory as u128 + 1, is_exact: false });
        }
        let ordinals = Vec::from_iter(0..Census::<S>::SAMPLES as u64);
        let hardest = (end == End::Exhausted).then(|| self.pick(self.layers() as Cost - 1, &ordinals));
        Ok(Census::new(self.histogram(), hardest))
    }

    /// Checks that a search which reaches at least so many states, like `sample`, may fit in `memory`.
    ///
    /// # Errors
    /// If it cannot.
    pub fn may_fit(least: u128, sample: &S, memory: usize) -> Result<(), TooLarge> {
        let fits = TooLarge::check(
            least,
            least.saturating_mul((Self::bytes_per_state() + heap_bytes(sample)) as u128),
            memory,
        );
        fits.map_err(|error| TooLarge { is_exact: false, ..error })
    }
}

/// Counts the states at each distance, in three bits for each rank.
///
/// # Errors
/// At once, if that exceeds `memory` bytes.
///
/// # Panics
/// If the space gives a rank that is not below its size, or `unrank` does not reverse `rank`.
///
/// ```
/// # mod dial { include!("../../tests/support/dial.rs"); } use dial::Dial;
/// // A dial of 1000 marks, which turns by 1 or by 10 until it shows 0.
/// let census = idastar::table::census(&Dial, 1 << 20).unwrap();
/// assert_eq!((census.reachable(), &census.histogram[..3], census.hardest), (1000, &[1, 2, 3][..], vec![1]));
/// ```
pub fn census<S: Space>(space: &S, memory: usize) -> Result<Census<S::State>, TooLarge> {
    census_of_ranks(space, memory, &Build::new())
}

fn census_of_ranks<S: Space>(space: &S, memory: usize, build: &Build) -> Result<Census<S::State>, TooLarge> {
    TooLarge::check(space.size(), search_bytes(space.size()), memory)?;
    let mut histogram = Vec::new();
    let last = search_backward(space, build, |layer| histogram.push(layer.count_ones() as u64));
    Ok(Census::new(histogram, last.as_ref().map(|last| last.iter_ones().map(|rank| space.unrank(rank)))))
}

/// [`census`], which the `build` may stop. Where the ranks are too many, it keeps just the states that it reaches.
///
/// # Errors
/// If those too exceed `memory` bytes; at once, if [`Space::least_solvable`] shows that.
pub fn census_within<S: Space<State: Clone + Eq + Hash>>(
    space: &S,
    memory: usize,
    build: &Build,
) -> Result<Census<S::State>, TooLarge> {
    let least = space.least_solvable();
    let by_rank = match census_of_ranks(space, memory, build) {
        Err(error) if least < space.size() => error,
        decided => return decided,
    };
    let mut goals = Vec::new();
    space.goals(|goal| goals.push(goal));
    let fits = goals.first().map_or(Ok(()), |goal| Reached::may_fit(least, goal, memory));
    fits.map_err(|error| TooLarge { bytes: error.bytes.min(by_rank.bytes), ..error })?;
    let (reached, end) = Reached::backward(goals, |state, visit| space.predecessors(state, visit), memory, build);
    reached.census(end, memory)
}
