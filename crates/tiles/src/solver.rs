//! Chooses how to search a board.

use std::fmt;
use std::ops::ControlFlow;

use idastar::table::{DEFAULT_MEMORY, Deferred};
use idastar::{Blind, Run, Solver, Stop};

use crate::manhattan::Manhattan;
use crate::patterns::{Additive, MOST_GROUPS, Patterns};
use crate::{Board, Move, Tiles};

/// The heuristic that a [`TileSolver`] uses. All give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guide {
    /// Manhattan distance, until the work repays pattern databases.
    #[default]
    Auto,
    /// Plain iterative deepening.
    None,
    /// The sum of the tiles' distances from their homes.
    Manhattan,
    /// Additive pattern databases of up to six tiles, and their mirror image.
    Patterns,
}

impl Guide {
    /// Every guide with its name: `auto`, and then from the weakest to the strongest.
    pub const NAMED: &[(&str, Self)] =
        &[("auto", Self::Auto), ("none", Self::None), ("manhattan", Self::Manhattan), ("patterns", Self::Patterns)];
}

/// Solves boards of one puzzle. Share one among threads: it keeps the tables that it builds.
pub struct TileSolver {
    puzzle: Tiles,
    guide: Guide,
    manhattan: Manhattan,
    /// With the size of their groups. `None` if no databases fit in memory.
    patterns: Option<(Deferred<Patterns>, usize)>,
}

impl TileSolver {
    /// A solver with [`Guide::Auto`] and 1 GiB for tables.
    pub fn new(puzzle: Tiles) -> Self {
        Self { guide: Guide::Auto, manhattan: Manhattan::new(&puzzle), patterns: None, puzzle }.memory(DEFAULT_MEMORY)
    }

    /// Uses this heuristic.
    #[must_use]
    pub fn guide(self, guide: Guide) -> Self {
        Self { guide, ..self }
    }

    /// Keeps its tables within `bytes`.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        let size = Patterns::group_size(&self.puzzle, bytes);
        Self { patterns: size.map(|size| (Deferred::new(Patterns::price(&self.puzzle, size)), size)), ..self }
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Tiles {
        &self.puzzle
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
        let manhattan = |run: &mut Run<'_, Move>, budget| run.attempt(puzzle, &self.manhattan, start, budget);
        let (patterns, size) = match (self.guide, &self.patterns) {
            (Guide::None, _) => return run.attempt(puzzle, &Blind, start, u64::MAX),
            (Guide::Manhattan, _) | (Guide::Auto, None) => return manhattan(run, u64::MAX),
            (Guide::Patterns, None) => return run.stop(Stop::Memory),
            (_, Some((patterns, size))) => (patterns, *size),
        };
        if self.guide == Guide::Auto {
            patterns.try_without(run, manhattan)?;
        }
        let order = || {
            let puzzle = puzzle.clone();
            move || Patterns::build(&puzzle, size)
        };
        match patterns.wait(run, order)? {
            few if few.groups() <= 3 => run.attempt(puzzle, &Additive::<3>(few), start, u64::MAX),
            many => run.attempt(puzzle, &Additive::<MOST_GROUPS>(many), start, u64::MAX),
        }
    }
}
