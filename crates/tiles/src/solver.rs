//! Chooses how to search a board.

use std::fmt;
use std::ops::ControlFlow;

use idastar::table::{Build, DEFAULT_MEMORY, Deferred, TableBudget};
use idastar::{Blind, Run, Solver, Stop};

use crate::additive::Additive;
use crate::duplicates::Pruned;
use crate::patterns::{MOST_GROUPS, Patterns};
use crate::tile_sum::TileSum;
use crate::{Board, Move, Tiles};

/// The heuristic that a [`TileSolver`] uses. All give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "heuristic")]
pub enum Guide {
    /// Manhattan distance, until the work repays pattern databases.
    #[default]
    Auto,
    /// Plain iterative deepening.
    None,
    /// The sum of the tiles' distances from their homes.
    Manhattan,
    /// Additive pattern databases over two partitions of the tiles: groups of up to six, and larger as the work repays them.
    #[doc(alias = "PDB")]
    Patterns,
    /// The number of tiles that are not at home, which is weaker than Manhattan distance.
    Misplaced,
}

impl Guide {
    /// Every guide with its name: `auto`, and then from the weakest to the strongest.
    pub const NAMED: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("none", Self::None),
        ("misplaced", Self::Misplaced),
        ("manhattan", Self::Manhattan),
        ("patterns", Self::Patterns),
    ];
}

/// Solves boards of one puzzle. Share one among threads: it keeps the tables that it builds.
pub struct TileSolver {
    puzzle: Tiles,
    guide: Guide,
    manhattan: TileSum,
    /// Databases that are tried in turn, the strongest last, each with the size of its groups.
    stages: Vec<(Deferred<Patterns>, usize)>,
    budget: TableBudget,
}

/// Each stage takes at least this many times the memory of the one before.
const GROWTH: u64 = 10;
/// A node of the databases takes as long as building 4 bytes of them, but a search that has come a third of the way
/// seldom ends before the next iteration.
const BYTES_PER_NODE: u64 = 12;
/// Manhattan distance makes this many nodes in the time of one of the databases.
const MANHATTAN_NODES: u64 = 6;
/// [`Guide::Patterns`] begins with groups of up to this size.
const FIRST_GROUP_SIZE: usize = 6;

impl TileSolver {
    /// A solver with [`Guide::Auto`] and 1 GiB for tables.
    pub fn new(puzzle: Tiles) -> Self {
        let (manhattan, budget) = (TileSum::manhattan(&puzzle), TableBudget::new(0));
        Self { guide: Guide::Auto, manhattan, stages: Vec::new(), budget, puzzle }.memory(DEFAULT_MEMORY)
    }

    /// Uses this heuristic.
    #[must_use]
    pub fn guide(self, guide: Guide) -> Self {
        Self { guide, ..self }
    }

    /// Keeps its tables within `bytes`.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        let (mut sizes, mut left, mut most) = (Vec::new(), bytes as u64, u64::MAX);
        for size in Patterns::GROUP_SIZES.rev() {
            let needed = Patterns::bytes(&self.puzzle, size);
            if needed <= left.min(most) {
                sizes.push((size, needed));
                (left, most) = (left - needed, needed / GROWTH);
            }
        }
        let stage = |(index, &(size, needed)): (usize, &(usize, u64))| {
            let price = needed / BYTES_PER_NODE * if index == 0 { MANHATTAN_NODES } else { 1 };
            (Deferred::new(price).bytes(needed.into()), size)
        };
        let stages = sizes.iter().rev().enumerate().map(stage).collect();
        Self { stages, budget: TableBudget::new(bytes), ..self }
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Tiles {
        &self.puzzle
    }

    /// Searches for so many nodes with the databases, or else with Manhattan distance.
    fn search(
        &self,
        patterns: Option<&Patterns>,
        start: &Board,
        run: &mut Run<'_, Move>,
        nodes: u64,
    ) -> ControlFlow<()> {
        match patterns {
            None => run.attempt(&self.puzzle, &self.manhattan, start, nodes),
            Some(patterns) => {
                let pruned = &Pruned { puzzle: &self.puzzle, automaton: &patterns.automaton };
                match patterns.groups() {
                    ..=4 => run.attempt(pruned, &Additive::<4>(patterns), start, nodes),
                    _ => run.attempt(pruned, &Additive::<MOST_GROUPS>(patterns), start, nodes),
                }
            }
        }
    }
}

impl fmt::Debug for TileSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileSolver").field("guide", &self.guide).finish_non_exhaustive()
    }
}

impl Solver for TileSolver {
    type State = Board;
    type Move = Move;

    fn drive(&self, start: &Board, run: &mut Run<'_, Move>) -> ControlFlow<()> {
        let puzzle = &self.puzzle;
        if puzzle.obstacle(start).is_some() {
            return run.unsolvable();
        }
        let built = self.stages.iter().rposition(|(stage, _)| stage.get().is_some());
        let first = self.stages.iter().rposition(|&(_, size)| size <= FIRST_GROUP_SIZE);
        let stages = match self.guide {
            Guide::None => return run.attempt(puzzle, &Blind, start, u64::MAX),
            Guide::Misplaced => return run.attempt(puzzle, &TileSum::misplaced(puzzle), start, u64::MAX),
            Guide::Manhattan => &[],
            Guide::Patterns if self.stages.is_empty() => return run.stop(Stop::Memory),
            Guide::Patterns => &self.stages[built.or(first).unwrap_or(0)..],
            Guide::Auto => &self.stages[built.unwrap_or(0)..],
        };
        let mut best = None;
        for (stage, size) in stages {
            let without = |run: &mut Run<'_, Move>, nodes| self.search(best, start, run, nodes);
            let builder = || {
                let (puzzle, size) = (puzzle.clone(), *size);
                move |build: &Build| Patterns::build(&puzzle, size, build)
            };
            let next = match (self.guide, best) {
                (Guide::Patterns, None) => stage.obtain(run, &self.budget, without, builder)?,
                _ => stage.escalate(run, &self.budget, without, builder)?,
            };
            best = next.or(best);
        }
        self.search(best, start, run, u64::MAX)
    }
}
