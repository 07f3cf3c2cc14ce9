//! Chooses how to search a board.

use std::fmt;
use std::ops::ControlFlow;

use idastar::table::{Build, DEFAULT_MEMORY, Deferred, Layers, TableBudget};
use idastar::{Blind, Cost, Heuristic, Outcome, Run, Search, Solver, Stop};

use crate::distance::Distance;
use crate::matching::Matching;
use crate::misplaced::Misplaced;
use crate::one_empty::{ForOneEmpty, OneEmpty};
use crate::table::Distances;
use crate::{Board, Knights, Move};

/// The heuristic that a [`KnightSolver`] uses. All give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "heuristic")]
pub enum Guide {
    /// Begins with the cheapest to set up, and moves on as the work repays it.
    #[default]
    Auto,
    /// Plain iterative deepening.
    None,
    /// The number of misplaced knights.
    Misplaced,
    /// The sum of the knights' distances to goal squares of their colour.
    Distance,
    /// The cheapest matching of knights to goal squares, with a transposition table.
    Matching,
    /// A table of every position's distance.
    Exact,
}

impl Guide {
    /// Every guide with its name: `auto`, and then from the weakest to the strongest.
    pub const NAMED: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("none", Self::None),
        ("misplaced", Self::Misplaced),
        ("distance", Self::Distance),
        ("matching", Self::Matching),
        ("exact", Self::Exact),
    ];
}

/// Under `auto`, `distance` has a first try of this many nodes. They are quick, and enough for an easy board.
const FIRST_TRY_NODES: u64 = 200;
/// A table of the boards near the goal costs about this fraction of the whole.
const NEAR_DISCOUNT: u64 = 6;
/// A node of the matching takes about as long as this many of those in which tables are priced.
const MATCHING_NODE_COST: u64 = 8;

/// Solves boards of one puzzle. Share one among threads: it keeps the tables that it builds.
pub struct KnightSolver {
    puzzle: Knights,
    guide: Guide,
    memory: usize,
    budget: TableBudget,
    misplaced: Misplaced,
    distance: Distance,
    /// Whether every board without an obstacle is known to be solvable.
    is_free: bool,
    whole: Deferred<Distances>,
    /// Reaches as far as the limit of the search that asked for it.
    near: Deferred<Distances>,
    table_bytes: u128,
}

impl KnightSolver {
    /// A solver with [`Guide::Auto`] and 1 GiB for tables.
    pub fn new(puzzle: Knights) -> Self {
        let (price, table_bytes) = (Distances::price(&puzzle), Distances::bytes_needed(&puzzle));
        Self {
            guide: Guide::Auto,
            memory: DEFAULT_MEMORY,
            budget: TableBudget::new(DEFAULT_MEMORY),
            misplaced: Misplaced::new(&puzzle),
            distance: Distance::new(&puzzle),
            is_free: puzzle.free_groups().is_some(),
            whole: Deferred::new(price).bytes(table_bytes),
            near: Deferred::new(price / NEAR_DISCOUNT).bytes(table_bytes),
            table_bytes,
            puzzle,
        }
    }

    /// Uses this heuristic.
    #[must_use]
    pub fn guide(self, guide: Guide) -> Self {
        Self { guide, ..self }
    }

    /// Keeps its tables within `bytes`, over all the threads of the current rayon pool.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, budget: TableBudget::new(bytes), ..self }
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Knights {
        &self.puzzle
    }

    /// How many of the two tables the memory holds.
    fn tables_that_fit(&self) -> u128 {
        (self.memory as u128 / self.table_bytes).min(2)
    }

    /// A table that is built and answers every board within `limit`.
    #[inline]
    fn ready_table(&self, limit: Cost) -> Option<&Distances> {
        let built = [&self.whole, &self.near].into_iter().filter_map(Deferred::get);
        built.filter(|_| matches!(self.guide, Guide::Auto | Guide::Exact)).find(|table| table.radius() >= limit)
    }

    /// Searches for so many nodes with the guide's heuristic, or the best that needs no table.
    fn search(&self, start: &Board, run: &mut Run<'_, Move>, nodes: u64) -> ControlFlow<()> {
        match self.guide {
            Guide::None => return run.attempt(&self.puzzle, &Blind, start, nodes),
            Guide::Misplaced => return self.attempt(&self.misplaced, start, run, nodes, 0),
            Guide::Distance => return self.attempt(&self.distance, start, run, nodes, 0),
            Guide::Auto if nodes > 0 => self.attempt(&self.distance, start, run, FIRST_TRY_NODES, 0)?,
            _ => {}
        }
        let for_transpositions = self.memory - (self.tables_that_fit() * self.table_bytes) as usize;
        self.attempt(&Matching, start, run, nodes, for_transpositions)
    }

    /// Searches for so many nodes, with so much memory for transpositions.
    fn attempt<H: Heuristic<Knights> + Sync>(
        &self,
        heuristic: &H,
        start: &Board,
        run: &mut Run<'_, Move>,
        nodes: u64,
        memory: usize,
    ) -> ControlFlow<()> {
        if self.puzzle.has_one_empty() {
            run.attempt_with_transpositions(&OneEmpty(&self.puzzle), &ForOneEmpty(heuristic), start, nodes, memory)
        } else {
            run.attempt_with_transpositions(&self.puzzle, heuristic, start, nodes, memory)
        }
    }

    /// Builds a table if it fits, once searching for `start` without it has cost enough.
    fn escalate(&self, start: &Board, run: &mut Run<'_, Move>) -> ControlFlow<(), Option<&Distances>> {
        let limit = run.search().cost_limit();
        // The mean distance is about one move a square, so few boards lie within two thirds of that.
        let is_near = limit < Cost::from(self.puzzle.all.len()) * 2 / 3 && self.puzzle.has_one_empty();
        let wants_near =
            is_near && self.guide == Guide::Auto && self.tables_that_fit() == 2 && self.near.get().is_none();
        let (table, radius) = if wants_near { (&self.near, limit) } else { (&self.whole, Cost::MAX) };
        let without = |run: &mut Run<'_, Move>, nodes: u64| self.search(start, run, nodes / MATCHING_NODE_COST);
        let builder = || {
            let (puzzle, memory) = (self.puzzle.clone(), self.memory);
            move |build: &Build| Distances::build(&puzzle, radius, memory, build)?.ok()
        };
        let built = match self.guide {
            Guide::Exact => table.obtain(run, &self.budget, without, builder),
            _ => table.escalate(run, &self.budget, without, builder),
        };
        // A search with a lower limit may have asked for it first.
        built.map_continue(|table| table.filter(|table| table.radius() >= limit))
    }
}

impl fmt::Debug for KnightSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KnightSolver").field("guide", &self.guide).field("memory", &self.memory).finish_non_exhaustive()
    }
}

impl Solver for KnightSolver {
    type State = Board;
    type Move = Move;

    fn drive(&self, start: &Board, run: &mut Run<'_, Move>) -> ControlFlow<()> {
        if self.puzzle.blocked_part(start).is_some() {
            return run.unsolvable();
        }
        // The weaker guides get the table too, where only it can tell that there is no solution.
        let follows_table = matches!(self.guide, Guide::Auto | Guide::Exact);
        let mut table = self.ready_table(run.search().cost_limit());
        if table.is_none() && (follows_table || !self.is_free) {
            table = self.escalate(start, run)?;
        }
        match table {
            Some(table) if follows_table => run.attempt(&self.puzzle, table, start, u64::MAX),
            Some(table) if table.distance(start).is_none() => run.unsolvable(),
            None if self.guide == Guide::Exact => run.stop(Stop::Memory),
            _ => self.search(start, run, u64::MAX),
        }
    }

    fn cost(&self, start: &Board, search: &Search<'_>) -> Outcome<Cost> {
        let limit = search.cost_limit();
        match self.ready_table(limit) {
            None => self.solve(start, search).outcome.map(|solution| solution.cost()),
            Some(_) if self.puzzle.blocked_part(start).is_some() => Outcome::Unsolvable,
            Some(table) => match table.lower_bound(start) {
                Some(distance) if distance <= limit => Outcome::Solved(distance),
                Some(lower_bound) => Outcome::BeyondLimit { lower_bound },
                None => Outcome::Unsolvable,
            },
        }
    }
}
