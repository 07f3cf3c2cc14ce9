//! Random solvable boards. They depend on the seed, and not on the machine or the number of threads.

mod table;
mod unique;
pub(crate) mod walks;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use idastar::{Cost, Message, Search, message};
use rand::RngExt;

use crate::any::{AnyBoard, AnyGame, AnySolver};
use crate::game::{Miss, SampleTable};
use crate::random::Random;
use crate::wording::counted;

/// What the search for one board at a given distance may spend, unless it has limits of its own.
const NODES_PER_BOARD: u64 = 200_000_000;

/// Why there is no board at a distance.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct SampleError {
    /// Whether there is no such board, or the search for one was given up.
    pub miss: Miss,
    /// The same for the user.
    pub message: Message,
}

/// Draws boards of a puzzle: by its own [`Sample`](crate::Sample) where it has one, and else by random walks.
pub struct Sampler<'a> {
    game: &'a dyn AnyGame,
    memory: usize,
    limits: Option<&'a dyn Fn() -> Search<'a>>,
    solver: Box<dyn AnySolver + 'a>,
    table: Option<Box<dyn SampleTable<AnyBoard>>>,
    random: Random,
}

impl<'a> Sampler<'a> {
    /// A sampler whose tables stay within `memory` bytes.
    pub fn new(game: &'a dyn AnyGame, seed: u64, memory: usize) -> Self {
        Self { game, memory, limits: None, solver: game.default_solver(memory), table: None, random: Random::new(seed) }
    }

    /// Calls `limits` as it begins to search for each board, and obeys them in place of its own limit on nodes.
    #[must_use]
    pub fn limits(self, limits: &'a dyn Fn() -> Search<'a>) -> Self {
        Self { limits: Some(limits), ..self }
    }

    /// Whether boards come from a table, and so many at once take hardly longer than one.
    #[doc(hidden)]
    pub fn is_quick(&self) -> bool {
        self.game.sampling().is_small()
    }

    /// The solver that it uses.
    pub fn solver(&self) -> &dyn AnySolver {
        &*self.solver
    }

    /// Boards at distances drawn evenly from a range, or uniform ones where there is none.
    ///
    /// # Errors
    /// If no board is found at one of the distances drawn.
    pub fn draw(&mut self, count: usize, range: Option<RangeInclusive<Cost>>) -> Result<Vec<AnyBoard>, SampleError> {
        let Some(range) = range else { return Ok(self.uniform(count)) };
        let distances: Vec<Cost> = (0..count).map(|_| self.random.0.random_range(range.clone())).collect();
        self.at(&distances)
    }

    /// Boards whose distances cover a range at equal intervals, in a random order. So even a few have near ones and far ones.
    ///
    /// # Errors
    /// If no board is found at one of the distances.
    pub fn spread(&mut self, count: usize, range: RangeInclusive<Cost>) -> Result<Vec<AnyBoard>, SampleError> {
        let (least, size) = (*range.start(), range.end() - range.start() + 1);
        let offset = self.random.0.random_range(range) - least;
        let mut distances: Vec<Cost> =
            (0..count as Cost).map(|at| least + (at * size + offset) / count as Cost).collect();
        self.random.shuffle(&mut distances);
        self.at(&distances)
    }

    /// A board at this distance, if a walk from the goal finds one with so many nodes in all. It builds no table of all distances.
    pub fn by_walking(&mut self, distance: Cost, max_nodes: u64) -> Option<AnyBoard> {
        walks::climb(self.game, &*self.solver, distance, Search::new(), max_nodes, &mut self.random)
    }

    /// Boards drawn uniformly from the solvable ones, or nearly so where they come from walks.
    fn uniform(&mut self, count: usize) -> Vec<AnyBoard> {
        if let Some(boards) = self.game.sampling().shuffled(count, &mut self.random) {
            return boards;
        }
        self.build_table_if(self.is_quick());
        match &mut self.table {
            Some(table) => table.uniform(count, &mut self.random),
            None => (0..count).map(|_| self.game.sampling().long_walk(&mut self.random)).collect(),
        }
    }

    /// A board at each of these distances.
    ///
    /// # Errors
    /// If none is found at one of them.
    pub fn at(&mut self, distances: &[Cost]) -> Result<Vec<AnyBoard>, SampleError> {
        let mut places = BTreeMap::<Cost, Vec<usize>>::new();
        distances.iter().enumerate().for_each(|(place, &distance)| places.entry(distance).or_default().push(place));
        let mut boards = vec![None; distances.len()];
        // The farthest is the likeliest to fail.
        for (distance, places) in places.into_iter().rev() {
            let found = self.all_at(distance, places.len()).map_err(|miss| self.error(miss, distance))?;
            places.into_iter().zip(found).for_each(|(place, board)| boards[place] = Some(board));
        }
        Ok(boards.into_iter().flatten().collect())
    }

    fn all_at(&mut self, distance: Cost, count: usize) -> Result<Vec<AnyBoard>, Miss> {
        self.build_table_if(self.is_quick());
        if self.table.is_none() {
            let limit = self.game.sampling().distance_limit(self.memory);
            if limit.is_some_and(|limit| distance > limit) {
                return Err(Miss::NoSuchBoard);
            }
            let climb = |_| {
                let (search, max_nodes) = self.budget();
                walks::climb(self.game, &*self.solver, distance, search, max_nodes, &mut self.random)
            };
            if let Some(boards) = (0..count).map(climb).collect() {
                return Ok(boards);
            }
            // Dropping the solver's tables makes room for this one, whose building no limit could stop.
            self.solver = self.game.default_solver(self.memory);
            self.build_table_if(self.limits.is_none());
        }
        self.table.as_mut().ok_or(Miss::GaveUp)?.at(distance, count, &mut self.random)
    }

    fn error(&mut self, miss: Miss, distance: Cost) -> SampleError {
        let length = counted(distance, "move");
        let mut message = match (miss, self.game.sampling().restriction()) {
            (Miss::NoSuchBoard, None) => message!(no_such_board { distance }, "no board of this puzzle takes {length}"),
            (Miss::NoSuchBoard, Some(restriction)) => message!(
                no_such_generated_board { restriction, distance },
                "generated boards have {restriction}, and no such board takes {length}"
            ),
            (Miss::GaveUp, _) if self.is_quick() => {
                message!(
                    none_turned_up { distance },
                    "gave up looking for a board of {length}: none turned up, though there may be one"
                )
            }
            (Miss::GaveUp, _) => message!(
                too_large_to_know { distance },
                "gave up looking for a board of {length}; random walks found none, and no table tells whether there is one"
            ),
        };
        if let Some(most) = (miss == Miss::NoSuchBoard).then(|| self.greatest_distance(distance)).flatten() {
            message = message!(with_hardest { text = message, most }, "{text}; the hardest take {most}");
        }
        SampleError { miss, message }
    }

    /// Found by bisection, as every lower distance has boards too.
    fn greatest_distance(&mut self, mut missing: Cost) -> Option<Cost> {
        let mut found = 0;
        while missing - found > 1 {
            let middle = found.midpoint(missing);
            match self.all_at(middle, 1) {
                Ok(_) => found = middle,
                Err(Miss::NoSuchBoard) => missing = middle,
                Err(Miss::GaveUp) => return None,
            }
        }
        Some(found)
    }

    /// The limits and the nodes for finding one board.
    fn budget(&self) -> (Search<'a>, u64) {
        self.limits.map_or((Search::new(), NODES_PER_BOARD), |new| (new(), u64::MAX))
    }

    fn build_table_if(&mut self, is_worth_it: bool) {
        if is_worth_it && self.table.is_none() {
            self.table = self.game.sampling().table(self.memory);
        }
    }
}
