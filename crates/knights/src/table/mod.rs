//! Exact distances, by the bit-parallel search for one empty square or the core's for several.

mod frontier;
mod layout;
mod pack;
mod planes;
mod positions;

use std::hash::Hash;

use idastar::table::{Build, Census, Layers, Space, Table, TooLarge, census_within};
use idastar::{Cost, Heuristic};

use self::frontier::Frontier;
use self::layout::Layout;
use self::planes::Planes;
use self::positions::Positions;
use crate::{Board, Knights};

pub(crate) struct Distances {
    layers: Box<dyn Layers<State = Board> + Send + Sync>,
    /// A board that is not in the table is farther than this.
    radius: Cost,
}

impl Distances {
    /// A table that is exact up to `radius` at least. `None` if the build is cancelled.
    pub fn build(puzzle: &Knights, radius: Cost, memory: usize, build: &Build) -> Option<Result<Self, TooLarge>> {
        if !puzzle.has_one_empty() {
            let table = Table::build_in_steps(Positions::new(puzzle), memory, build)?;
            return Some(table.map(|table| Self { layers: Box::new(table), radius: Cost::MAX }));
        }
        match TooLarge::check(puzzle.positions(), Self::bytes_needed(puzzle), memory) {
            Ok(()) => Some(
                Planes::build(puzzle, radius, memory, build)?
                    .map(|planes| Self { radius: planes.radius, layers: Box::new(planes) }),
            ),
            Err(error) => Some(Err(error)),
        }
    }

    pub fn bytes_needed(puzzle: &Knights) -> u128 {
        if puzzle.has_one_empty() { Planes::bytes_needed(puzzle) } else { Table::bytes_needed(&Positions::new(puzzle)) }
    }

    /// All that a table depends on. The number must change with its layout.
    pub fn key(puzzle: &Knights) -> impl Hash {
        ("knights 1", puzzle.grid(), puzzle.all, puzzle.leap, puzzle.goal)
    }

    /// Of the whole table, in quick nodes.
    pub fn price(puzzle: &Knights) -> u64 {
        let price = if puzzle.has_one_empty() { puzzle.positions() / 8 } else { puzzle.positions() * 4 };
        price.try_into().unwrap_or(u64::MAX)
    }
}

impl Heuristic<Knights> for Distances {
    type Memo = Option<Cost>;
    const EXACT: bool = true;

    #[inline]
    fn evaluate(&self, _: &Knights, board: &Board) -> Option<Cost> {
        self.layers.distance(board).or(self.radius.checked_add(1))
    }

    #[inline]
    fn estimate(&self, memo: &Option<Cost>) -> Option<Cost> {
        *memo
    }
}

impl Knights {
    pub(crate) fn has_one_empty(&self) -> bool {
        self.goal.empty.len() == 1
    }

    /// The number of ways to place the goal's knights, solvable or not.
    pub fn positions(&self) -> u128 {
        positions::arrangements(self, self.all)
    }

    /// Counts the positions at each distance from the goal.
    ///
    /// # Errors
    /// If that takes more than `memory` bytes.
    pub fn census(&self, memory: usize) -> Result<Census<Board>, TooLarge> {
        self.census_within(memory, &Build::new())
    }

    pub(crate) fn census_within(&self, memory: usize, build: &Build) -> Result<Census<Board>, TooLarge> {
        let space = Positions::new(self);
        let fits = self.has_one_empty().then(|| TooLarge::check(space.size(), 2 * Layout::bytes_per_set(self), memory));
        match fits {
            Some(Ok(())) => {}
            Some(Err(error)) if space.least_solvable() == space.size() => return Err(error),
            _ => return census_within(&space, memory, build),
        }
        let layout = Layout::new(self);
        let mut frontier = Frontier::new(self, &layout);
        let is_whole =
            std::iter::repeat_with(|| frontier.advance(build)).find(|&has_more| has_more != Some(true)) != Some(None);
        let (side, layer) = frontier.layer();
        let hardest = is_whole.then(|| layout.pick(side, layer.iter().copied(), 0..Census::<Board>::SAMPLES as u64));
        Ok(Census::new(frontier.histogram, hardest))
    }

    /// The distance of every position that has no [`obstacle`](Self::obstacle).
    ///
    /// # Errors
    /// If that takes more than `memory` bytes.
    pub fn distances(&self, memory: usize) -> Result<impl Layers<State = Board> + Send + Sync + use<>, TooLarge> {
        Ok(Distances::build(self, Cost::MAX, memory, &Build::new()).expect("nobody can cancel this build")?.layers)
    }
}
