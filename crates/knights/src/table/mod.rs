//! Exact distances, by the word-parallel sweep for one empty square or the core's for several.

mod layout;
mod pack;
mod planes;
mod positions;
mod sweep;

use idastar::table::{Build, Census, Layers, Table, TooLarge, census};
use idastar::{Cost, Heuristic};

use self::layout::Layout;
use self::planes::Planes;
use self::positions::Positions;
use self::sweep::Sweep;
use crate::{Board, Knights};

pub(crate) enum Distances {
    OneEmpty(Box<Planes>),
    SeveralEmpty(Box<Table<Positions>>),
}

impl Distances {
    /// A table that is exact up to `radius` at least. `None` if the build is cancelled.
    pub fn build(puzzle: &Knights, radius: Cost, memory: usize, build: &Build) -> Option<Result<Self, TooLarge>> {
        if !puzzle.has_one_empty() {
            let table = Table::build_in_steps(Positions::new(puzzle), memory, build)?;
            return Some(table.map(|table| Self::SeveralEmpty(Box::new(table))));
        }
        match TooLarge::check(puzzle.positions(), Self::bytes_needed(puzzle), memory) {
            Ok(()) => {
                Some(Planes::build(puzzle, radius, memory, build)?.map(|planes| Self::OneEmpty(Box::new(planes))))
            }
            Err(error) => Some(Err(error)),
        }
    }

    pub fn bytes_needed(puzzle: &Knights) -> u128 {
        if puzzle.has_one_empty() { Planes::bytes_needed(puzzle) } else { Table::bytes_needed(&Positions::new(puzzle)) }
    }

    /// The nodes that a search with a cheap heuristic generates in the time that the whole table takes.
    pub fn price(puzzle: &Knights) -> u64 {
        let price = if puzzle.has_one_empty() { puzzle.positions() / 40 } else { puzzle.positions() };
        price.try_into().unwrap_or(u64::MAX)
    }

    #[inline]
    pub fn radius(&self) -> Cost {
        match self {
            Self::OneEmpty(planes) => planes.radius,
            Self::SeveralEmpty(_) => Cost::MAX,
        }
    }

    #[inline]
    pub fn lower_bound(&self, board: &Board) -> Option<Cost> {
        self.distance(board).or(self.radius().checked_add(1))
    }

    fn layers(&self) -> &dyn Layers<State = Board> {
        match self {
            Self::OneEmpty(planes) => &**planes,
            Self::SeveralEmpty(table) => &**table,
        }
    }
}

impl Layers for Distances {
    type State = Board;

    #[inline]
    fn distance(&self, board: &Board) -> Option<Cost> {
        self.layers().distance(board)
    }

    fn histogram(&self) -> Vec<u64> {
        self.layers().histogram()
    }

    fn pick(&self, distance: Cost, ordinals: &[u64]) -> Vec<Board> {
        self.layers().pick(distance, ordinals)
    }
}

impl Heuristic<Knights> for Distances {
    type Memo = Option<Cost>;
    const EXACT: bool = true;

    #[inline]
    fn assess(&self, _: &Knights, board: &Board) -> Option<Cost> {
        self.lower_bound(board)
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
        positions::count(self)
    }

    /// Counts the positions at each distance from the goal.
    ///
    /// # Errors
    /// At once, if that takes more than `memory` bytes.
    pub fn census(&self, memory: usize) -> Result<Census<Board>, TooLarge> {
        if !self.has_one_empty() {
            return census(&Positions::new(self), memory);
        }
        TooLarge::check(self.positions(), 2 * Layout::bytes_per_set(self), memory)?;
        let layout = Layout::new(self);
        let mut sweep = Sweep::new(self, &layout);
        while sweep.advance(&Build::new()) == Some(true) {}
        let (side, layer) = sweep.layer();
        let hardest = layout.pick(side, layer.iter().copied(), 0..Census::<Board>::SAMPLES as u64);
        Ok(Census::new(sweep.histogram, hardest))
    }

    /// The distance of every position that has no [`obstacle`](Self::obstacle).
    ///
    /// # Errors
    /// If that takes more than `memory` bytes.
    pub fn distances(&self, memory: usize) -> Result<impl Layers<State = Board> + Send + Sync + use<>, TooLarge> {
        Distances::build(self, Cost::MAX, memory, &Build::new()).expect("nobody can cancel this build")
    }
}
