//! A byte for each state's distance.

use super::backward::{members, search_backward, search_bytes};
use super::{Build, Space, TooLarge};
use crate::{Cost, Heuristic, Puzzle};

/// The states of a puzzle, grouped by their distance to a goal.
pub trait Layers {
    /// A position.
    type State;

    /// The fewest moves from `state` to a goal, or `None` if it reaches none.
    fn distance(&self, state: &Self::State) -> Option<Cost>;

    /// The number of states at each distance, from 0.
    fn histogram(&self) -> Vec<u64>;

    /// The states at `distance` that have the given ordinals, which must not decrease.
    /// The order of a layer is the same on every machine.
    fn pick(&self, distance: Cost, ordinals: &[u64]) -> Vec<Self::State>;
}

impl<L: Layers + ?Sized> Layers for Box<L> {
    type State = L::State;

    fn distance(&self, state: &L::State) -> Option<Cost> {
        L::distance(self, state)
    }

    fn histogram(&self) -> Vec<u64> {
        L::histogram(self)
    }

    fn pick(&self, distance: Cost, ordinals: &[u64]) -> Vec<L::State> {
        L::pick(self, distance, ordinals)
    }
}

const UNREACHABLE: u8 = u8::MAX;
/// Stands for this distance and all greater ones, which only narrow puzzles have.
const FAR: u8 = u8::MAX - 1;

/// The exact distance of every state in a [`Space`]: a perfect heuristic or, for an abstraction, a pattern database.
///
/// ```
/// use idastar::table::{Layers, Table};
/// use idastar::{Outcome, Puzzle, Search, Solver};
/// # mod dial { include!("../../tests/support/dial.rs"); } use dial::Dial;
///
/// // A dial of 1000 marks, which turns by 1 or by 10 until it shows 0.
/// let table = Table::build(Dial, 1 << 20).unwrap();
/// assert_eq!(table.distance(&123), Some(94));
/// assert_eq!(Dial.guided_by(&table).cost(&123, &Search::new()), Outcome::Solved(94));
/// ```
#[doc(alias = "pattern database", alias = "PDB", alias = "pruning table")]
#[derive(Clone, Debug)]
pub struct Table<S> {
    space: S,
    near: Vec<u8>,
    /// Four bytes for each state, or none unless some distance is `FAR` or more.
    far: Vec<u8>,
}

impl<S: Space> Table<S> {
    /// The memory that [`build`](Self::build) needs for `space`. A space with distances of 254 or
    /// more needs four more bytes a state, which only the search can tell.
    pub fn bytes_needed(space: &S) -> u128 {
        space.size().saturating_add(search_bytes(space.size()))
    }

    /// Searches the space backward from its goals.
    ///
    /// # Errors
    /// If that takes more than `memory` bytes.
    ///
    /// # Panics
    /// If the space gives a rank that is not below its size, or `unrank` does not reverse `rank`.
    pub fn build(space: S, memory: usize) -> Result<Self, TooLarge> {
        Self::build_in_steps(space, memory, &Build::new()).expect("nobody can cancel this build")
    }

    /// [`build`](Self::build), paced by a [`Build`]. `None` if that is cancelled.
    pub fn build_in_steps(space: S, memory: usize, build: &Build) -> Option<Result<Self, TooLarge>> {
        let (states, bytes) = (space.size(), Self::bytes_needed(&space));
        if let Err(error) = TooLarge::check(states, bytes, memory) {
            return Some(Err(error));
        }
        let far_fits = TooLarge::check(states, bytes + 4 * states, memory);
        let mut is_too_far = false;
        let arrays = build.cached(|| {
            let (near, far) = Self::search(&space, far_fits.is_ok(), build)?;
            is_too_far = far_fits.is_err() && near.contains(&FAR);
            (!is_too_far).then(|| vec![near, far])
        });
        if let (true, Err(error)) = (is_too_far, far_fits) {
            return Some(Err(error));
        }
        let [near, far] = arrays?.try_into().ok()?;
        Some(Ok(Self { space, near, far }))
    }

    fn search(space: &S, keeps_far: bool, build: &Build) -> Option<(Vec<u8>, Vec<u8>)> {
        let (mut near, mut far) = (vec![UNREACHABLE; space.size() as usize], Vec::new());
        let mut distance = 0;
        search_backward(space, build, |layer| {
            if distance == u32::from(FAR) && keeps_far {
                far = vec![0; 4 * near.len()];
            }
            for rank in members(layer, 0..layer.len(), false) {
                near[rank] = distance.min(FAR.into()) as u8;
                if let Some(slot) = far.as_chunks_mut().0.get_mut(rank) {
                    *slot = distance.to_ne_bytes();
                }
            }
            distance += 1;
        })?;
        Some((near, far))
    }

    /// A table from the [`capped_distance`](Self::capped_distance) of each rank, none of which is 254.
    ///
    /// # Panics
    /// If they are not as many as the size of the space.
    pub fn from_distances(space: S, distances: Vec<u8>) -> Self {
        assert_eq!(space.size(), distances.len() as u128, "the distances are for another space");
        Self { space, near: distances, far: Vec::new() }
    }

    /// The space that it is a table of.
    #[inline(always)]
    pub fn space(&self) -> &S {
        &self.space
    }

    /// The quickest look-up: the distance of the state of this rank, with 254 for that or more, and 255 for none.
    ///
    /// # Panics
    /// If the rank is not below the size of the space.
    #[inline(always)]
    pub fn capped_distance(&self, rank: usize) -> u8 {
        self.near[rank]
    }

    #[inline]
    fn distance_at(&self, rank: usize) -> Option<Cost> {
        match self.near[rank] {
            UNREACHABLE => None,
            FAR => Some(u32::from_ne_bytes(self.far.as_chunks().0[rank]).into()),
            near => Some(near.into()),
        }
    }
}

impl<S: Space> Layers for Table<S> {
    type State = S::State;

    #[inline(always)]
    fn distance(&self, state: &S::State) -> Option<Cost> {
        self.distance_at(self.space.rank(state))
    }

    fn histogram(&self) -> Vec<u64> {
        let mut histogram = Vec::new();
        for distance in (0..self.near.len()).filter_map(|rank| self.distance_at(rank)) {
            histogram.resize(histogram.len().max(distance as usize + 1), 0);
            histogram[distance as usize] += 1;
        }
        histogram
    }

    fn pick(&self, distance: Cost, ordinals: &[u64]) -> Vec<S::State> {
        let layer = (0..self.near.len()).filter(|&rank| self.distance_at(rank) == Some(distance));
        let mut layer = (0..).zip(layer).peekable();
        let mut find = |&wanted: &u64| {
            while layer.next_if(|&(ordinal, _)| ordinal < wanted).is_some() {}
            layer.peek().map(|&(_, rank)| self.space.unrank(rank))
        };
        ordinals.iter().map_while(&mut find).collect()
    }
}

/// Admissible for any puzzle on the same states whose moves cost at least 1.
impl<P: Puzzle, S: Space<State = P::State>> Heuristic<P> for Table<S> {
    type Memo = Option<Cost>;
    const EXACT: bool = true;

    #[inline]
    fn evaluate(&self, _: &P, state: &P::State) -> Option<Cost> {
        self.distance(state)
    }

    #[inline]
    fn estimate(&self, memo: &Option<Cost>) -> Option<Cost> {
        *memo
    }
}

impl<P: Puzzle, S: Space<State = P::State>> Heuristic<P> for &Table<S> {
    type Memo = Option<Cost>;
    const EXACT: bool = true;

    #[inline]
    fn evaluate(&self, _: &P, state: &P::State) -> Option<Cost> {
        self.distance(state)
    }

    #[inline]
    fn estimate(&self, memo: &Option<Cost>) -> Option<Cost> {
        *memo
    }
}
