//! Random solvable boards. They depend on the seed, and not on the machine or the number of threads.

mod climber;
mod series;
mod table;
mod unique;
pub(crate) mod walks;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use idastar::{Cost, Message, Outcome, Search, Stop, message};
use rand::RngExt;

use self::climber::Climber;
pub use self::series::Series;
use crate::any::{AnyBoard, AnyGame, AnySolver};
use crate::by_distance::ByDistance;
use crate::extras::{Miss, SampleTable};
use crate::random::Random;

/// What the search for one board at a given distance may spend, unless it has limits of its own.
const NODES_PER_BOARD: u64 = 200_000_000;
/// The same where whole sets of pieces are tried, in positions.
const POSITIONS_PER_BOARD: u64 = 30_000_000;
/// With no distance asked for, a board is the hardest of a set that takes at least so many moves, if this much work finds one.
const LEAST_DEPTH: Cost = 3;
const POSITIONS_FOR_ANY_BOARD: u64 = 1_000_000;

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
    climber: Climber,
    /// A board with the pieces that all are to have, if those are not the puzzle's usual ones. With no table, it is solved.
    model: Option<AnyBoard>,
    /// The greatest distance in the table of those pieces.
    depth_of_model: Option<Cost>,
    random: Random,
}

impl<'a> Sampler<'a> {
    /// A sampler whose tables stay within `memory` bytes.
    pub fn new(game: &'a dyn AnyGame, seed: u64, memory: usize) -> Self {
        let (solver, random) = (game.default_solver(memory), Random::new(seed));
        Self {
            game,
            memory,
            limits: None,
            solver,
            table: None,
            climber: Climber::default(),
            model: None,
            depth_of_model: None,
            random,
        }
    }

    /// Lets boards have nearly the same pieces, where each would else take a search through many sets of them.
    #[must_use]
    pub fn with_similar_sets(mut self) -> Self {
        self.climber.may_repeat = true;
        self
    }

    /// Draws only from the positions that have this board's pieces, and are at most so far from the goal.
    ///
    /// # Errors
    /// If none of them can be solved, or a limit is met first.
    pub fn like(mut self, board: &AnyBoard, farthest: Option<Cost>) -> Result<Self, SampleError> {
        let (sampling, search) = (self.game.sampling(), self.budget().0.memory(self.memory));
        let unsolvable = |message| Err(SampleError { miss: Miss::NoSuchBoard, message });
        let stopped = |reason: Stop| SampleError {
            miss: Miss::GaveUp,
            message: message!(
                too_many_like { reason },
                "stopped, {reason}, before all positions with these pieces were counted"
            ),
        };
        if let Some(sets) = sampling.sets() {
            let positions =
                sets.solvable_like(board, &search.max_cost(farthest.unwrap_or(Cost::MAX))).map_err(stopped)?;
            if positions.depth().is_none() {
                return unsolvable(message!(none_like, "no position with these pieces can be solved"));
            }
            self.depth_of_model = positions.depth();
            self.table = Some(Box::new(positions));
            self.model = Some(board.clone());
        } else if sampling.restriction().is_some() || !self.game.has_fixed_pieces() {
            let mut solved = board.clone();
            match self.solver.solve(board, &search).report.outcome {
                Outcome::Solved(solution) => {
                    solution.moves().iter().for_each(|name| _ = self.game.play_named(&mut solved, name))
                }
                Outcome::Stopped { reason, .. } => return Err(stopped(reason)),
                _ => return unsolvable(message!(unsolvable_model, "the board to take the pieces from is unsolvable")),
            }
            self.model = Some(solved);
        }
        Ok(self)
    }

    /// Calls `limits` as it begins to search for each board, and obeys them. A limit on time or nodes replaces its own.
    #[must_use]
    pub fn limits(self, limits: &'a dyn Fn() -> Search<'a>) -> Self {
        Self { limits: Some(limits), ..self }
    }

    /// Whether boards come from a table, and so many at once take hardly longer than one.
    #[doc(hidden)]
    pub fn is_quick(&self) -> bool {
        self.game.sampling().is_small() && self.game.sampling().sets().is_none() && self.model.is_none()
    }

    /// Whether each board is the end of a search through many sets of pieces, so that no distance is known to be too far.
    pub fn tries_sets(&self) -> bool {
        self.game.sampling().sets().is_some() && self.model.is_none()
    }

    /// For such a sampler: the greatest distance that it finds in about so many positions.
    pub(crate) fn depth_within(&mut self, positions: u64) -> Cost {
        self.climber = Climber::default();
        self.climb(Cost::MAX, positions);
        self.climber.depth()
    }

    fn climb(&mut self, distance: Cost, positions: u64) -> Option<ByDistance<AnyBoard>> {
        let (game, search) = (self.game, self.budget().0.memory(self.memory));
        self.climber.climb((game, game.sampling().sets()?), distance, (&search, positions), &mut self.random)
    }

    fn solved_board(&mut self) -> AnyBoard {
        self.model.clone().unwrap_or_else(|| self.game.solved_board(&mut self.random))
    }

    fn by_walks(&mut self, distance: Cost, (search, max_nodes): (Search<'_>, u64)) -> Option<AnyBoard> {
        let solved = self.solved_board();
        walks::climb(self.game, &*self.solver, (solved, distance), search, max_nodes, &mut self.random)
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
        self.game.steps().is_none().then(|| self.by_walks(distance, (Search::new(), max_nodes)))?
    }

    /// Boards drawn uniformly from the solvable ones, or nearly so where they come from walks.
    fn uniform(&mut self, count: usize) -> Vec<AnyBoard> {
        let sampling = self.game.sampling();
        if let Some(boards) = self.model.is_none().then(|| sampling.shuffled(count, &mut self.random)).flatten() {
            return boards;
        } else if self.tries_sets() && sampling.is_small() {
            // Boards of all sets cannot be drawn evenly.
            let hardest_of_a_set = |_| {
                let positions = self.climb(LEAST_DEPTH, POSITIONS_FOR_ANY_BOARD);
                let hardest = positions.and_then(|mut positions| positions.draw(positions.depth()?, &mut self.random));
                hardest.unwrap_or_else(|| self.solved_board())
            };
            return (0..count).map(hardest_of_a_set).collect();
        }
        self.build_table_if(self.is_quick());
        match &mut self.table {
            Some(table) => table.uniform(count, &mut self.random),
            None => (0..count).map(|_| sampling.long_walk(&self.solved_board(), &mut self.random)).collect(),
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
            let (tries_sets, is_small) = (self.tries_sets(), self.game.sampling().is_small());
            let find = |_| {
                let walked = (!tries_sets || !is_small).then(|| self.by_walks(distance, self.budget())).flatten();
                let positions = if self.budget().0.may_be_cut_short() { u64::MAX } else { POSITIONS_PER_BOARD };
                walked.or_else(|| self.climb(distance, positions)?.draw(distance, &mut self.random))
            };
            if let Some(boards) = (0..count).map(find).collect() {
                return Ok(boards);
            }
            // Dropping the solver's tables makes room for this one, whose building no limit could stop.
            self.solver = self.game.default_solver(self.memory);
            self.build_table_if(self.budget().1 < u64::MAX);
        }
        self.table.as_mut().ok_or(Miss::GaveUp)?.at(distance, count, &mut self.random)
    }

    fn error(&mut self, miss: Miss, distance: Cost) -> SampleError {
        let length = self.game.unit().counted(distance);
        let mut message = match (miss, self.game.sampling().restriction()) {
            (Miss::NoSuchBoard, _) if self.model.is_some() => {
                message!(no_such_board_like { distance }, "no board with these pieces takes {length}")
            }
            (Miss::GaveUp, _) if self.tries_sets() => message!(
                no_set_so_hard { distance, most = self.climber.depth() },
                "gave up looking for a board of {length}: the hardest that turned up takes {most}"
            ),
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
        let search = self.limits.map_or_else(Search::new, |new| new());
        (search, if search.may_be_cut_short() { u64::MAX } else { NODES_PER_BOARD })
    }

    fn build_table_if(&mut self, is_worth_it: bool) {
        if is_worth_it && self.table.is_none() && self.model.is_none() {
            self.table = self.game.sampling().table(self.memory);
        }
    }
}
