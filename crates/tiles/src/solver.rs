//! Chooses how to search a board.

use std::fmt;
use std::ops::ControlFlow;

use idastar::table::{Build, DEFAULT_MEMORY, Deferred, TableBudget};
use idastar::{Blind, Run, Solver, Stop};

use crate::patterns::{Additive, MOST_GROUPS, Patterns};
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
    /// Additive pattern databases of up to six tiles, and their mirror image.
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

/// Databases that cost more nodes than this take seconds to build, so smaller ones serve until then.
const LONG_BUILD: u64 = 100_000_000;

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
        let (mut stages, mut left) = (Vec::new(), bytes as u64);
        for size in Patterns::GROUP_SIZES.rev() {
            let (needed, price) = (Patterns::bytes(&self.puzzle, size), Patterns::price(&self.puzzle, size));
            let Some(rest) = left.checked_sub(needed) else { continue };
            stages.insert(0, (Deferred::new(price).bytes(needed.into()), size));
            left = if price > LONG_BUILD { rest } else { 0 };
        }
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
            Some(few) if few.groups() <= 3 => run.attempt(&self.puzzle, &Additive::<3>(few), start, nodes),
            Some(many) => run.attempt(&self.puzzle, &Additive::<MOST_GROUPS>(many), start, nodes),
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
        let stages = match self.guide {
            Guide::None => return run.attempt(puzzle, &Blind, start, u64::MAX),
            Guide::Misplaced => return run.attempt(puzzle, &TileSum::misplaced(puzzle), start, u64::MAX),
            Guide::Manhattan => &[],
            Guide::Patterns if self.stages.is_empty() => return run.stop(Stop::Memory),
            Guide::Patterns => &self.stages[self.stages.len() - 1..],
            Guide::Auto => {
                &self.stages[self.stages.iter().rposition(|(stage, _)| stage.get().is_some()).unwrap_or(0)..]
            }
        };
        let mut best = None;
        for (stage, size) in stages {
            let without = |run: &mut Run<'_, Move>, nodes| self.search(best, start, run, nodes);
            let builder = || {
                let (puzzle, size) = (puzzle.clone(), *size);
                move |build: &Build| Patterns::build(&puzzle, size, build)
            };
            best = match self.guide {
                Guide::Auto => stage.escalate(run, &self.budget, without, builder)?,
                _ => stage.obtain(run, &self.budget, without, builder)?,
            };
        }
        self.search(best, start, run, u64::MAX)
    }
}
