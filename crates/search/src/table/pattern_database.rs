//! A pattern database straight from a puzzle.

use super::TooLarge;
use crate::{Cost, Heuristic, Puzzle};

const UNREACHED: u8 = u8::MAX;

/// The distances of an abstraction of a puzzle, which a *projection* defines: a function that gives a state the
/// number of its pattern, such as the [rank](super::Permutations) of the places of a few pieces.
///
/// ```
/// use idastar::table::{PatternDatabase, Permutations};
/// use idastar::{Max, Outcome, Puzzle, Search, Solver};
///
/// /// Eight pancakes; a move turns over the top few.
/// struct Pancakes;
///
/// impl Puzzle for Pancakes {
///     type State = [u8; 8];
///     type Move = usize;
///
///     fn moves(&self, _: &[u8; 8]) -> impl Iterator<Item = usize> { 2..=8 }
///     fn apply(&self, stack: &mut [u8; 8], &count: &usize) { stack[..count].reverse() }
///     fn undo(&self, stack: &mut [u8; 8], count: &usize) { self.apply(stack, count) }
///     fn is_goal(&self, stack: &[u8; 8]) -> bool { stack.is_sorted() }
/// }
///
/// let places = Permutations::new(8, 4);
/// let database = |pancakes: [u8; 4]| {
///     let place = |stack: &[u8; 8], pancake| stack.iter().position(|&other| other == pancake).unwrap() as u8;
///     let projection = move |stack: &[u8; 8]| places.rank(&pancakes.map(|pancake| place(stack, pancake)));
///     PatternDatabase::build(&Pancakes, [[0, 1, 2, 3, 4, 5, 6, 7]], places.size(), projection, 1 << 20).unwrap()
/// };
/// let solver = Pancakes.guided_by(Max([database([0, 1, 2, 3]), database([4, 5, 6, 7])]));
/// assert_eq!(solver.cost(&[1, 0, 3, 2, 4, 5, 6, 7], &Search::new()), Outcome::Solved(3));
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "PDB")]
pub struct PatternDatabase<F> {
    projection: F,
    distances: Vec<u8>,
}

impl<F> PatternDatabase<F> {
    /// Searches outward from the `goals`, which must have every pattern that a goal has, and keeps one state for each
    /// pattern in hand. Costs of 254 or more are stored as 254.
    ///
    /// States with the same pattern must have moves to the same patterns. The distances are *from* the goals, so where
    /// moves go only one way, give the puzzle with its moves reversed. Moves may cost 0: where each move costs
    /// something in only one of several databases, those are *additive*, and their [`Sum`](crate::Sum) is admissible.
    ///
    /// # Errors
    /// If the table and the states in hand take more than `memory` bytes. A [`Table`](super::Table) needs no states in
    /// hand and is built on all cores, but asks for a [`Space`](super::Space).
    ///
    /// # Panics
    /// If the projection gives a number that is not below `patterns`.
    pub fn build<P: Puzzle>(
        puzzle: &P,
        goals: impl IntoIterator<Item = P::State>,
        patterns: u128,
        projection: F,
        memory: usize,
    ) -> Result<Self, TooLarge>
    where
        F: Fn(&P::State) -> usize,
    {
        TooLarge::check(patterns, patterns, memory)?;
        let mut distances = vec![UNREACHED; patterns as usize];
        // Dijkstra's algorithm, with a bucket for each distance.
        let mut buckets: Vec<Vec<P::State>> = vec![Vec::new(); UNREACHED.into()];
        let mut reach = |buckets: &mut Vec<Vec<P::State>>, state: &P::State, distance: Cost| {
            let (pattern, distance) = (projection(state), distance.min(Cost::from(UNREACHED) - 1) as u8);
            assert!(pattern < distances.len(), "the projection gave {pattern}, but there are only {patterns} patterns");
            if distance >= distances[pattern] {
                return Ok(());
            }
            distances[pattern] = distance;
            let will_grow = buckets[usize::from(distance)].len() == buckets[usize::from(distance)].capacity();
            buckets[usize::from(distance)].push(state.clone());
            let in_hand = if will_grow { buckets.iter().map(Vec::capacity).sum() } else { 0 };
            TooLarge::check(patterns, patterns + (in_hand * size_of::<P::State>()) as u128, memory)
        };
        goals.into_iter().try_for_each(|goal| reach(&mut buckets, &goal, 0))?;
        for distance in 0..buckets.len() {
            while let Some(mut state) = buckets[distance].pop() {
                for mv in puzzle.moves(&state.clone()) {
                    puzzle.apply(&mut state, &mv);
                    reach(&mut buckets, &state, (distance as Cost).saturating_add(puzzle.cost(&mv)))?;
                    puzzle.undo(&mut state, &mv);
                }
            }
            buckets[distance] = Vec::new();
        }
        Ok(Self { projection, distances })
    }
}

impl<P: Puzzle, F: Fn(&P::State) -> usize> Heuristic<P> for PatternDatabase<F> {
    type Memo = u8;

    #[inline]
    fn assess(&self, _: &P, state: &P::State) -> u8 {
        self.distances[(self.projection)(state)]
    }

    #[inline]
    fn estimate(&self, &distance: &u8) -> Option<Cost> {
        (distance != UNREACHED).then_some(distance.into())
    }
}
