//! A pattern database straight from a puzzle.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::TooLarge;
use crate::{Cost, Heuristic, Puzzle};

const UNREACHED: u8 = u8::MAX;
/// A projection that is an abstraction on so many states is taken to be one on all.
const STATES_CHECKED: usize = 1 << 16;
/// The moves of so many states are checked for a way back.
const STATES_REVERSED: usize = 1 << 10;

/// For each *pattern*, the least distance of the states that have it. A *projection* gives a state the number of its
/// pattern, such as the [rank](super::Lehmer) of the places of a few pieces.
///
/// ```
/// use idastar::table::{MixedRadix, PatternDatabase};
/// use idastar::{Outcome, Puzzle, Search, Solver};
///
/// /// The Tower of Hanoi. A state is the peg of each disc, from the smallest, and a move is a disc, from and to.
/// struct Hanoi;
///
/// impl Puzzle for Hanoi {
///     type State = [usize; 4];
///     type Move = [usize; 3];
///
///     fn moves(&self, pegs: &[usize; 4]) -> impl Iterator<Item = [usize; 3]> {
///         let moves = (0..4).flat_map(move |disc| (0..3).map(move |to| [disc, pegs[disc], to]));
///         moves.filter(|&[disc, from, to]| from != to && pegs[..disc].iter().all(|&peg| peg != from && peg != to))
///     }
///     fn apply(&self, pegs: &mut [usize; 4], &[disc, _, to]: &[usize; 3]) { pegs[disc] = to }
///     fn undo(&self, pegs: &mut [usize; 4], &[disc, from, _]: &[usize; 3]) { pegs[disc] = from }
///     fn is_goal(&self, pegs: &[usize; 4]) -> bool { *pegs == [2; 4] }
/// }
///
/// // The pattern is where the two largest discs are.
/// let ranking = MixedRadix::new([3, 3]);
/// let largest = |pegs: &[usize; 4]| ranking.rank([pegs[2], pegs[3]]);
/// let database = PatternDatabase::build(&Hanoi, [[2; 4]], ranking.size(), largest, 1 << 20).unwrap();
/// assert_eq!(Hanoi.guided_by(database).cost(&[0; 4], &Search::new()), Outcome::Solved(15));
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "PDB")]
pub struct PatternDatabase<F> {
    projection: F,
    distances: Vec<u8>,
}

/// Why a [`PatternDatabase`] cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// The table, with a state in hand for each pattern, does not fit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The projection leaves out something that decides which moves are legal, and the whole puzzle does not fit.
    #[error(
        "two states with pattern {0} have moves to different patterns, and the puzzle is too large to search whole; \
         put all that decides which moves are legal into the pattern, or build from a puzzle without the other pieces"
    )]
    NoAbstraction(usize),
    /// Distances from the goals are not those to the goals.
    #[error("a move from pattern {0} cannot be taken back at the same cost; implement `Space`, and build a `Table`")]
    OneWay(usize),
    /// A goal's pattern would have an estimate above 0.
    #[error("a goal has pattern {0}, but none of the goals that were given has")]
    MissingGoal(usize),
}

impl<F> PatternDatabase<F> {
    /// Searches the puzzle outward from its `goals`. Costs of 254 or more are stored as 254.
    ///
    /// Any projection gives an admissible table, as long as the search reaches every pattern within `memory` bytes. For a
    /// large puzzle it must be an *abstraction*: states with the same pattern have moves to the same patterns. Once
    /// that has held for tens of thousands of states, the search goes on with one state for each pattern.
    ///
    /// Moves may cost 0. Where each move costs something in only one of several databases, those are *additive*, and their
    /// [`Sum`](crate::Sum) is admissible. A [`Table`](super::Table) is built on all cores and in less memory, but asks
    /// for a [`Space`](super::Space).
    ///
    /// # Errors
    /// Where the table would be wrong, or does not fit.
    ///
    /// # Panics
    /// If the projection gives a number that is not below `patterns`.
    pub fn build<P: Puzzle>(
        puzzle: &P,
        goals: impl IntoIterator<Item = P::State>,
        patterns: u128,
        projection: F,
        memory: usize,
    ) -> Result<Self, PatternError>
    where
        F: Fn(&P::State) -> usize,
    {
        TooLarge::check(patterns, patterns, memory)?;
        let mut search = Dijkstra {
            puzzle,
            projection: &projection,
            memory,
            distances: vec![UNREACHED; patterns as usize],
            buckets: vec![Vec::new(); UNREACHED.into()],
            states: Some(HashMap::default()),
            neighbours: HashMap::default(),
            conflict: None,
        };
        goals.into_iter().try_for_each(|goal| search.reach(&goal, 0))?;
        Ok(Self { distances: search.run()?, projection })
    }
}

struct Dijkstra<'a, P: Puzzle, F> {
    puzzle: &'a P,
    projection: &'a F,
    memory: usize,
    /// By pattern.
    distances: Vec<u8>,
    /// The states to expand, by distance.
    buckets: Vec<Vec<P::State>>,
    /// The distance of each state, until one state may stand for its pattern.
    states: Option<HashMap<P::State, u8>>,
    /// For each pattern, where the moves of its first state lead and what they cost.
    neighbours: HashMap<usize, BTreeSet<(usize, Cost)>>,
    /// A pattern whose states differ in that.
    conflict: Option<usize>,
}

impl<P: Puzzle, F: Fn(&P::State) -> usize> Dijkstra<'_, P, F> {
    fn run(mut self) -> Result<Vec<u8>, PatternError> {
        // No pattern that the search of all states has missed is nearer than this.
        let (mut radius, mut expanded) = (0, 0);
        for distance in 0..UNREACHED {
            if self.states.is_some() && !self.buckets[usize::from(distance)].is_empty() {
                if self.distances.iter().all(|&known| known < distance) {
                    break;
                }
                radius = distance;
            }
            while let Some(state) = self.buckets[usize::from(distance)].pop() {
                self.expand(&state, distance, expanded < STATES_REVERSED)?;
                expanded += 1;
            }
            self.buckets[usize::from(distance)] = Vec::new();
        }
        if self.states.is_none() {
            self.distances.iter_mut().filter(|known| **known == UNREACHED).for_each(|known| *known = radius);
        }
        Ok(self.distances)
    }

    fn successors(&self, state: &P::State) -> Vec<(P::State, Cost)> {
        self.puzzle.moves(state).map(|mv| (self.puzzle.successor(state, &mv), self.puzzle.cost(&mv))).collect()
    }

    fn expand(&mut self, state: &P::State, distance: u8, checks_way_back: bool) -> Result<(), PatternError> {
        let (pattern, successors) = ((self.projection)(state), self.successors(state));
        let leads_back = |(next, cost): &(P::State, Cost)| self.successors(next).contains(&(state.clone(), *cost));
        if checks_way_back && !successors.iter().all(leads_back) {
            return Err(PatternError::OneWay(pattern));
        } else if self.distances[pattern] > 0 && self.puzzle.is_goal(state) {
            return Err(PatternError::MissingGoal(pattern));
        }
        if self.states.is_some() && self.conflict.is_none() {
            let patterns = successors.iter().map(|(next, cost)| ((self.projection)(next), *cost));
            let neighbours: BTreeSet<_> = patterns.filter(|&(other, _)| other != pattern).collect();
            let first = self.neighbours.entry(pattern).or_insert_with(|| neighbours.clone());
            self.conflict = (*first != neighbours).then_some(pattern);
        }
        successors.iter().try_for_each(|(next, cost)| self.reach(next, cost.saturating_add(distance.into())))
    }

    fn reach(&mut self, state: &P::State, distance: Cost) -> Result<(), PatternError> {
        let (pattern, patterns) = ((self.projection)(state), self.distances.len());
        assert!(pattern < patterns, "the projection gave {pattern}, but there are only {patterns} patterns");
        let distance = distance.min(Cost::from(UNREACHED) - 1) as u8;
        let best = match &mut self.states {
            Some(states) => states.entry(state.clone()).or_insert(UNREACHED),
            None => &mut self.distances[pattern],
        };
        if distance >= *best {
            return Ok(());
        }
        *best = distance;
        self.distances[pattern] = self.distances[pattern].min(distance);
        self.buckets[usize::from(distance)].push(state.clone());
        self.check_memory(usize::from(distance))
    }

    /// Stops keeping all states once enough are checked, or they would not fit.
    fn check_memory(&mut self, grown: usize) -> Result<(), PatternError> {
        let kept = self.states.as_ref().map_or(0, HashMap::len);
        if !self.buckets[grown].len().is_power_of_two() && !kept.is_power_of_two() {
            return Ok(());
        }
        // Vectors and maps double, and a map has spare slots too.
        let in_hand = 2 * self.buckets.iter().map(Vec::len).sum::<usize>() + 6 * kept;
        let patterns = self.distances.len() as u128;
        let fits = TooLarge::check(patterns, patterns + (in_hand * size_of::<(P::State, u8)>()) as u128, self.memory);
        match self.conflict {
            Some(pattern) => fits.or(Err(PatternError::NoAbstraction(pattern))),
            None if kept >= STATES_CHECKED || kept >= STATES_REVERSED && fits.is_err() => {
                (self.states, self.neighbours) = (None, HashMap::default());
                Ok(())
            }
            None => Ok(fits?),
        }
    }
}

impl<P: Puzzle, F: Fn(&P::State) -> usize> Heuristic<P> for PatternDatabase<F> {
    type Memo = u8;

    #[inline]
    fn evaluate(&self, _: &P, state: &P::State) -> u8 {
        self.distances[(self.projection)(state)]
    }

    #[inline]
    fn estimate(&self, &distance: &u8) -> Option<Cost> {
        (distance != UNREACHED).then_some(distance.into())
    }
}
