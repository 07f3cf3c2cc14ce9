//! Chooses how to search a board.

use std::fmt;
use std::ops::ControlFlow::{self, Continue};
use std::sync::OnceLock;

use idastar::table::{Build, DEFAULT_MEMORY, Deferred, TableBudget};
use idastar::{Blind, Run, Solver, Stop};

use crate::databases::Databases;
use crate::labelled::{Labelled, LabelledRules};
use crate::moves::Move;
use crate::plan::Plan;
use crate::rules::{Board, Permutation};
use crate::short_words::ShortWords;
use crate::simple::{SmallPattern, misplaced, small_patterns};
use crate::symmetry::symmetries;

/// The heuristic that a [`PermutationSolver`] uses. All give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "heuristic")]
pub enum Guide {
    /// Begins with the cheapest to set up, and moves on as the work repays it.
    #[default]
    Auto,
    /// Plain iterative deepening.
    None,
    /// The cells that hold a wrong piece, over the most that one move changes.
    Misplaced,
    /// The greatest of a few pattern databases of up to 1000 entries.
    SmallPatterns,
    /// Pattern databases that grow with the work, looked up under the puzzle's symmetries and for the inverse.
    Patterns,
}

impl Guide {
    /// Every guide with its name: `auto`, and then from the weakest to the strongest.
    pub const NAMED: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("none", Self::None),
        ("misplaced", Self::Misplaced),
        ("small-patterns", Self::SmallPatterns),
        ("patterns", Self::Patterns),
    ];
}

/// The most entries of a table, at each stage.
const STAGE_ENTRIES: [u128; 7] = [1 << 16, 1 << 20, 1 << 22, 1 << 23, 1 << 25, 1 << 27, 1 << 30];
/// Under `auto`, a board has so many nodes before the symmetries are sought.
const FIRST_TRY_NODES: u64 = 2000;
/// A search that must be ready to give some solution gets one before it waits for a table of this price.
const SHORT_WORDS_PRICE: u64 = 500_000;

/// Solves boards of one puzzle. Share one among threads: it keeps the tables that it builds.
pub struct PermutationSolver {
    puzzle: Permutation,
    guide: Guide,
    memory: usize,
    budget: TableBudget,
    small: OnceLock<idastar::Max<Vec<SmallPattern>>>,
    /// Ever larger databases, which all fit in the memory together.
    stages: OnceLock<Vec<(Deferred<Databases>, Plan)>>,
    short_words: Deferred<ShortWords>,
}

impl PermutationSolver {
    /// A solver with [`Guide::Auto`] and 1 GiB for tables.
    pub fn new(puzzle: Permutation) -> Self {
        Self {
            guide: Guide::Auto,
            memory: DEFAULT_MEMORY,
            budget: TableBudget::new(DEFAULT_MEMORY),
            small: OnceLock::new(),
            stages: OnceLock::new(),
            short_words: Deferred::new(0).bytes(ShortWords::bytes(puzzle.cell_count())),
            puzzle,
        }
    }

    /// Uses this heuristic.
    #[must_use]
    pub fn guide(self, guide: Guide) -> Self {
        Self { guide, ..self }
    }

    /// Keeps its tables within `bytes`.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, budget: TableBudget::new(bytes), ..Self::new(self.puzzle).guide(self.guide) }
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Permutation {
        &self.puzzle
    }

    fn stages(&self) -> &[(Deferred<Databases>, Plan)] {
        self.stages.get_or_init(|| {
            let symmetries = symmetries(&self.puzzle.moves, &self.puzzle.pieces);
            let (mut stages, mut left) = (Vec::<(_, Plan)>::new(), self.memory as u128);
            for plan in STAGE_ENTRIES.map(|entries| Plan::new(&self.puzzle, &symmetries, entries)) {
                let is_larger = stages.last().is_none_or(|(_, last)| plan.entries() >= 2 * last.entries());
                if is_larger && plan.bytes() <= left {
                    left -= plan.bytes();
                    // An entry takes about as long to build as a node to search.
                    stages.push((Deferred::new(plan.entries() as u64).bytes(plan.bytes()), plan));
                }
            }
            stages
        })
    }

    /// Searches for so many nodes with the databases, or else with the small ones.
    fn search(
        &self,
        databases: Option<&Databases>,
        start: &Labelled,
        run: &mut Run<'_, Move>,
        nodes: u64,
    ) -> ControlFlow<()> {
        let rules = LabelledRules::new(&self.puzzle.moves, &self.puzzle.pieces);
        match databases {
            Some(databases) => run.attempt(&rules, databases, start, nodes),
            None => run.attempt(&rules, self.small.get_or_init(|| small_patterns(&self.puzzle)), start, nodes),
        }
    }

    /// Moves on to larger databases for as long as the search repays them.
    fn escalate(&self, start: &Labelled, run: &mut Run<'_, Move>) -> ControlFlow<()> {
        let stages = self.stages();
        if stages.is_empty() && self.guide == Guide::Patterns {
            return run.stop(Stop::Memory);
        }
        let (mut best, mut has_solution) = (None, false);
        for (stage, plan) in &stages[stages.iter().rposition(|(stage, _)| stage.get().is_some()).unwrap_or(0)..] {
            let without = |run: &mut Run<'_, Move>, nodes| self.search(best, start, run, nodes);
            if stage.price() > SHORT_WORDS_PRICE && stage.get().is_none() && !std::mem::replace(&mut has_solution, true)
            {
                self.offer_some_solution(start, run, &without)?;
            }
            let builder = || {
                let plan = plan.clone();
                move |build: &Build| plan.build(build)
            };
            let built = match best {
                None if self.guide == Guide::Patterns => stage.obtain(run, &self.budget, without, builder)?,
                _ => stage.escalate(run, &self.budget, without, builder)?,
            };
            best = built.or(best);
        }
        if !has_solution {
            self.offer_some_solution(start, run, &|run, nodes| self.search(best, start, run, nodes))?;
        }
        self.search(best, start, run, u64::MAX)
    }

    /// Gives an anytime search a solution to fall back on, if a short search does not decide it.
    fn offer_some_solution(
        &self,
        start: &Labelled,
        run: &mut Run<'_, Move>,
        search: &dyn Fn(&mut Run<'_, Move>, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !run.search().is_anytime() {
            return Continue(());
        }
        if self.short_words.get().is_none() {
            search(run, SHORT_WORDS_PRICE / 8)?;
        }
        let builder = || {
            let puzzle = self.puzzle.clone();
            move |build: &Build| ShortWords::find(&puzzle, build)
        };
        let words = self.short_words.obtain(run, &self.budget, |_, _| Continue(()), builder)?;
        let Permutation { moves, pieces, .. } = &self.puzzle;
        if let Some(solution) = words.and_then(|words| words.solve(moves, &start.labels, &pieces.goal_labels)) {
            run.suggest(&LabelledRules::new(moves, pieces), start, solution);
        }
        Continue(())
    }
}

impl fmt::Debug for PermutationSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PermutationSolver")
            .field("guide", &self.guide)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

impl Solver for PermutationSolver {
    type State = Board;
    type Move = Move;

    fn drive(&self, start: &Board, run: &mut Run<'_, Move>) -> ControlFlow<()> {
        let Ok(start) = &self.puzzle.labelled(start) else { return run.unsolvable() };
        let rules = LabelledRules::new(&self.puzzle.moves, &self.puzzle.pieces);
        match self.guide {
            Guide::None => return run.attempt(&rules, &Blind, start, u64::MAX),
            Guide::Misplaced => return run.attempt(&rules, &misplaced(&self.puzzle), start, u64::MAX),
            Guide::SmallPatterns => return self.search(None, start, run, u64::MAX),
            Guide::Auto if self.stages.get().is_none() => self.search(None, start, run, FIRST_TRY_NODES)?,
            Guide::Auto | Guide::Patterns => {}
        }
        self.escalate(start, run)
    }
}
