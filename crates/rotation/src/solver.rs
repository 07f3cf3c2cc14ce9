//! Chooses how to search a board.

use std::array;
use std::fmt;
use std::ops::ControlFlow::{self, Continue};
use std::sync::OnceLock;

use arrayvec::ArrayVec;
use idastar::table::{Build, DEFAULT_MEMORY, Deferred, Subsets, Table, TableBudget};
use idastar::{Blind, Cost, Run, Solver, Stop};

use crate::board::SYMBOLS;
use crate::estimates::{Bound, Least, Misplaced};
use crate::first_moves::{FirstMoves, Pruned};
use crate::moves::Contenders;
use crate::partial::Partial;
use crate::placements::Placements;
use crate::{Board, Move, Rotation, classic};

/// The heuristic that a [`RotationSolver`] uses. All give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "heuristic")]
pub enum Guide {
    /// Begins with the cheapest to set up, and moves on as the work repays it.
    #[default]
    Auto,
    /// Plain iterative deepening.
    None,
    /// The targets that the best symbol does not cover.
    Misplaced,
    /// Pattern databases, with a transposition table.
    Partial,
    /// A table of the distance of each placement of a symbol.
    Exact,
}

impl Guide {
    /// Every guide with its name: `auto`, and then from the weakest to the strongest.
    pub const NAMED: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("none", Self::None),
        ("misplaced", Self::Misplaced),
        ("partial", Self::Partial),
        ("exact", Self::Exact),
    ];
}

type Exact = Table<Placements>;
/// The masks of the symbols that can win, each with its heuristic.
type Candidates<'a, B> = ArrayVec<(u64, &'a B), SYMBOLS>;

/// Solves boards of one puzzle. Share one among threads: it keeps the tables that it builds.
pub struct RotationSolver {
    puzzle: Rotation,
    guide: Guide,
    memory: usize,
    misplaced: Misplaced,
    first_moves: Option<FirstMoves>,
    built_in: OnceLock<Option<Exact>>,
    partial: Deferred<Partial>,
    /// By a symbol's number of blocks.
    exact: Vec<Deferred<Exact>>,
    /// For the exact tables: six eighths of the memory.
    budget: TableBudget,
}

/// The memory for an exact table. With its sweep it takes 11 bits an entry, and the rest lets a small one hold long distances.
fn exact_bytes(puzzle: &Rotation, blocks: u32) -> usize {
    let entries = usize::try_from(Subsets::count(puzzle.cell_count(), blocks)).unwrap_or(usize::MAX);
    entries.saturating_add(entries / 2).saturating_add(4 * entries.min(1 << 16) + 8)
}

impl RotationSolver {
    /// A solver with [`Guide::Auto`] and 1 GiB for tables.
    pub fn new(puzzle: Rotation) -> Self {
        // A sweep tries each move on each entry, and takes about a node's time for it.
        let price = |entries: u64| entries.saturating_mul(puzzle.pulls.len() as u64);
        let exact = |blocks| {
            Deferred::new(price(Subsets::count(puzzle.cell_count(), blocks)))
                .bytes(exact_bytes(&puzzle, blocks) as u128)
        };
        Self {
            guide: Guide::Auto,
            memory: 0,
            misplaced: Misplaced::new(&puzzle),
            first_moves: FirstMoves::of(&puzzle),
            built_in: OnceLock::new(),
            partial: Deferred::new(price(2 * Partial::entries(&puzzle, DEFAULT_MEMORY) as u64)),
            exact: (0..=puzzle.cell_count()).map(exact).collect(),
            budget: TableBudget::new(0),
            puzzle,
        }
        .memory(DEFAULT_MEMORY)
    }

    /// Uses this heuristic.
    #[must_use]
    pub fn guide(self, guide: Guide) -> Self {
        Self { guide, ..self }
    }

    /// Keeps its tables within `bytes`, over all the threads of the current rayon pool.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, budget: TableBudget::new(bytes / 8 * 6), ..self }
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Rotation {
        &self.puzzle
    }

    /// Partial tables may take an eighth of the memory, and transposition tables another.
    fn eighth(&self) -> usize {
        self.memory / 8
    }

    #[inline]
    fn ready_table(&self, mask: u64) -> Option<&Exact> {
        let blocks = mask.count_ones();
        let built_in = || self.built_in.get_or_init(|| self.puzzle.built_in_table()).as_ref();
        (blocks == classic::BLOCKS).then(built_in).flatten().or_else(|| self.exact[blocks as usize].get())
    }

    /// Builds the exact table for a symbol, if it fits, once searching without it has cost enough.
    #[inline]
    fn escalate(&self, mask: u64, masks: &[u64], run: &mut Run<'_, Move>) -> ControlFlow<(), Option<&Exact>> {
        if let Some(table) = self.ready_table(mask) {
            return Continue(Some(table));
        }
        let (blocks, table) = (mask.count_ones(), &self.exact[mask.count_ones() as usize]);
        let without = |run: &mut Run<'_, Move>, nodes| self.search(masks, run, nodes);
        let builder = || {
            let (placements, bytes) = (self.puzzle.placements_of(blocks), exact_bytes(&self.puzzle, blocks));
            move |build: &Build| Table::build_in_steps(placements, bytes, build)?.ok()
        };
        match self.guide {
            Guide::Exact => table.obtain(run, &self.budget, without, builder),
            _ => table.escalate(run, &self.budget, without, builder),
        }
    }

    /// Searches with the guide's heuristic, or the best that is short of exact for all symbols.
    fn search(&self, masks: &[u64], run: &mut Run<'_, Move>, budget: u64) -> ControlFlow<()> {
        let with = |bound: &dyn Bound, run: &mut Run<'_, Move>, allowance| {
            let best = |mask| self.ready_table(mask).filter(|_| self.guide == Guide::Auto).map_or(bound, |table| table);
            self.attempt::<_, false>(&masks.iter().map(|&mask| (mask, best(mask))).collect(), run, allowance)
        };
        let without = |run: &mut Run<'_, Move>, nodes| with(&self.misplaced, run, Allowance::nodes(nodes));
        let builder = || {
            let (puzzle, memory) = (self.puzzle.clone(), self.eighth());
            move |build: &Build| Partial::build(&puzzle, memory, build)
        };
        let partial = match self.guide {
            Guide::None => return run.attempt(&Contenders(&self.puzzle), &Blind, &padded::<_, SYMBOLS>(masks), budget),
            Guide::Misplaced => {
                let candidates = masks.iter().map(|&mask| (mask, &self.misplaced)).collect();
                return self.attempt::<_, false>(&candidates, run, Allowance::nodes(budget));
            }
            Guide::Auto if budget <= self.partial.price() => self.partial.get(),
            Guide::Auto => self.partial.escalate(run, &self.budget, without, builder)?,
            _ => self.partial.obtain(run, &self.budget, without, builder)?,
        };
        match partial {
            Some(partial) => with(partial, run, Allowance { nodes: budget, transpositions: self.eighth() }),
            None => without(run, budget),
        }
    }

    #[inline]
    fn follow_tables(&self, mut candidates: Candidates<'_, Exact>, run: &mut Run<'_, Move>) -> ControlFlow<()> {
        keep_nearest(&mut candidates, |&(mask, table)| table.of(mask).unwrap_or(Cost::MAX));
        self.attempt::<_, true>(&candidates, run, Allowance::nodes(u64::MAX))
    }

    #[inline]
    fn follow_first_moves<const N: usize>(
        &self,
        table: &FirstMoves,
        masks: &[u64],
        run: &mut Run<'_, Move>,
    ) -> ControlFlow<()> {
        let pruned = Pruned::<N>(Contenders(&self.puzzle), table);
        run.attempt(&pruned, &pruned, &table.look_up(padded(masks)), u64::MAX)
    }

    #[inline]
    fn attempt<B: Bound + ?Sized, const EXACT: bool>(
        &self,
        candidates: &Candidates<'_, B>,
        run: &mut Run<'_, Move>,
        allowance: Allowance,
    ) -> ControlFlow<()> {
        match candidates.len() {
            1 => self.attempt_with::<B, 1, EXACT>(candidates, run, allowance),
            2 | 3 => self.attempt_with::<B, 3, EXACT>(candidates, run, allowance),
            _ => self.attempt_with::<B, SYMBOLS, EXACT>(candidates, run, allowance),
        }
    }

    fn attempt_with<B: Bound + ?Sized, const N: usize, const EXACT: bool>(
        &self,
        candidates: &Candidates<'_, B>,
        run: &mut Run<'_, Move>,
        allowance: Allowance,
    ) -> ControlFlow<()> {
        let (puzzle, candidates) = (Contenders(&self.puzzle), padded::<_, N>(candidates));
        let (least, start) =
            (Least::<B, N, EXACT>(candidates.map(|(_, bound)| bound)), candidates.map(|(mask, _)| mask));
        run.attempt_with_transpositions(&puzzle, &least, &start, allowance.nodes, allowance.transpositions)
    }
}

/// What an attempt may use.
#[derive(Clone, Copy)]
struct Allowance {
    nodes: u64,
    /// In bytes.
    transpositions: usize,
}

impl Allowance {
    fn nodes(nodes: u64) -> Self {
        Self { nodes, transpositions: 0 }
    }
}

/// With exact distances, only the nearest symbols can win.
#[inline]
fn keep_nearest<T>(symbols: &mut ArrayVec<T, SYMBOLS>, distance: impl Fn(&T) -> Cost) {
    let distances: ArrayVec<Cost, SYMBOLS> = symbols.iter().map(distance).collect();
    let (least, mut distances) = (distances.iter().min(), distances.iter());
    symbols.retain(|_| distances.next() == least);
}

/// Fills an array by repeating the last symbol, which changes no answer.
#[inline]
fn padded<T: Copy, const N: usize>(symbols: &[T]) -> [T; N] {
    array::from_fn(|index| symbols[index.min(symbols.len() - 1)])
}

impl fmt::Debug for RotationSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RotationSolver")
            .field("guide", &self.guide)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

impl Solver for RotationSolver {
    type State = Board;
    type Move = Move;

    fn drive(&self, start: &Board, run: &mut Run<'_, Move>) -> ControlFlow<()> {
        let mut masks: ArrayVec<u64, SYMBOLS> =
            start.masks.iter().copied().filter(|&mask| self.puzzle.has_enough(mask)).collect();
        if masks.is_empty() {
            return run.unsolvable();
        }
        if let (Guide::Auto, Some(table)) = (self.guide, &self.first_moves)
            && masks.iter().all(|mask| mask.count_ones() == classic::BLOCKS)
        {
            keep_nearest(&mut masks, |&mask| table.distance(mask));
            return match masks.len() {
                1 => self.follow_first_moves::<1>(table, &masks, run),
                _ => self.follow_first_moves::<3>(table, &masks, run),
            };
        }
        // The weaker guides get the tables too, as only those can tell that there is no solution.
        let follows_tables = matches!(self.guide, Guide::Auto | Guide::Exact);
        let mut candidates = Candidates::new();
        for &mask in &masks {
            match self.escalate(mask, &masks, run)? {
                Some(table) if follows_tables || table.of(mask).is_none() => candidates.push((mask, table)),
                None if self.guide == Guide::Exact => return run.stop(Stop::Memory),
                None if follows_tables => {}
                _ => break,
            }
        }
        if candidates.len() == masks.len() {
            self.follow_tables(candidates, run)
        } else {
            self.search(&masks, run, u64::MAX)
        }
    }
}
