//! Chooses how to search a board.

use std::array;
use std::fmt;
use std::ops::ControlFlow::{self, Continue};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use arrayvec::ArrayVec;
use idastar::table::{DEFAULT_MEMORY, Deferred, Subsets, Table};
use idastar::{Blind, Cost, Run, Solver, Stop};

use crate::board::SYMBOLS;
use crate::estimates::{Bound, Least, Misplaced};
use crate::moves::Contenders;
use crate::partial::Partial;
use crate::placements::Placements;
use crate::{Board, Move, Rotation};

/// The heuristic that a [`RotationSolver`] uses. All give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guide {
    /// Begins with the cheapest to set up, and moves on as the work repays it.
    #[default]
    Auto,
    /// Plain iterative deepening.
    None,
    /// The targets that the best symbol does not cover.
    Misplaced,
    /// Tables of easier problems, with a transposition table.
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
/// The symbols that can win, each with what guides it.
type Field<'a, B> = ArrayVec<(u64, &'a B), SYMBOLS>;

/// Solves boards of one puzzle. Share one among threads: it keeps the tables that it builds.
pub struct RotationSolver {
    puzzle: Rotation,
    guide: Guide,
    memory: usize,
    misplaced: Misplaced,
    built_in: Option<Exact>,
    partial: Deferred<Partial>,
    /// By a symbol's number of blocks.
    exact: Vec<Slot>,
    /// The memory that exact tables have claimed.
    claimed: AtomicUsize,
}

struct Slot {
    /// Whether the table has a claim to its memory; decided when it is first wanted.
    has_room: OnceLock<bool>,
    /// `None` inside if the table proved too large.
    table: Deferred<Option<Exact>>,
}

impl RotationSolver {
    /// A solver with [`Guide::Auto`] and 1 GiB for tables.
    pub fn new(puzzle: Rotation) -> Self {
        // A sweep tries each move on each entry, and takes about a node's time for it.
        let price = |entries: u64| entries.saturating_mul(puzzle.pulls.len() as u64);
        let slot = |blocks| Slot {
            has_room: OnceLock::new(),
            table: Deferred::new(price(Subsets::count(puzzle.cell_count(), blocks))),
        };
        Self {
            guide: Guide::Auto,
            memory: DEFAULT_MEMORY,
            misplaced: Misplaced::new(&puzzle),
            built_in: puzzle.built_in_table(),
            partial: Deferred::new(price(2 * Partial::entries(&puzzle, DEFAULT_MEMORY) as u64)),
            exact: (0..=puzzle.cell_count()).map(slot).collect(),
            claimed: AtomicUsize::new(0),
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
        Self { memory: bytes, ..self }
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
        let built_in = self.built_in.as_ref().filter(|_| blocks == self.puzzle.targets.count_ones());
        built_in.or_else(|| self.exact[blocks as usize].table.get()?.as_ref())
    }

    /// Builds the exact table for a symbol, if it fits, once searching without it has cost enough.
    fn earn_table(&self, mask: u64, masks: &[u64], run: &mut Run<'_, Move>) -> ControlFlow<(), Option<&Exact>> {
        if let Some(table) = self.ready_table(mask) {
            return Continue(Some(table));
        }
        let (blocks, slot) = (mask.count_ones(), &self.exact[mask.count_ones() as usize]);
        let entries = usize::try_from(Subsets::count(self.puzzle.cell_count(), blocks)).unwrap_or(usize::MAX);
        // A table and its sweep take 11 bits an entry. The rest lets a small one hold long distances.
        let bytes = entries.saturating_add(entries / 2).saturating_add(4 * entries.min(1 << 16) + 8);
        let claim = |claimed: usize| claimed.checked_add(bytes).filter(|&sum| sum <= 6 * self.eighth());
        if slot.has_room.get().is_none() && claim(self.claimed.load(Relaxed)).is_none() {
            return Continue(None);
        }
        if self.guide != Guide::Exact {
            slot.table.try_without(run, |run, budget| self.search(masks, run, budget))?;
        }
        if !slot.has_room.get_or_init(|| self.claimed.fetch_update(Relaxed, Relaxed, claim).is_ok()) {
            return Continue(None);
        }
        let order = || {
            let placements = self.puzzle.placements_of(blocks);
            move || Table::build(placements, bytes).ok()
        };
        slot.table.wait(run, order).map_continue(Option::as_ref)
    }

    /// Searches with the guide's heuristic, or the best that is short of exact for all symbols.
    fn search(&self, masks: &[u64], run: &mut Run<'_, Move>, budget: u64) -> ControlFlow<()> {
        let with = |bound: &dyn Bound, run: &mut Run<'_, Move>, means| {
            let best = |mask| self.ready_table(mask).filter(|_| self.guide == Guide::Auto).map_or(bound, |table| table);
            self.attempt::<_, false>(&masks.iter().map(|&mask| (mask, best(mask))).collect(), run, means)
        };
        match self.guide {
            Guide::None => return run.attempt(&Contenders(&self.puzzle), &Blind, &padded::<_, SYMBOLS>(masks), budget),
            Guide::Misplaced => {
                let field = masks.iter().map(|&mask| (mask, &self.misplaced)).collect();
                return self.attempt::<_, false>(&field, run, Means::nodes(budget));
            }
            Guide::Auto if self.partial.get().is_none() => {
                if budget <= self.partial.price() {
                    return with(&self.misplaced, run, Means::nodes(budget));
                }
                self.partial.try_without(run, |run, budget| with(&self.misplaced, run, Means::nodes(budget)))?;
            }
            _ => {}
        }
        let order = || {
            let (puzzle, memory) = (self.puzzle.clone(), self.eighth());
            move || Partial::build(&puzzle, memory)
        };
        let partial = self.partial.wait(run, order)?;
        with(partial, run, Means { nodes: budget, transpositions: self.eighth() })
    }

    /// With exact distances, only the nearest symbols can win.
    #[inline]
    fn walk(&self, mut field: Field<'_, Exact>, run: &mut Run<'_, Move>) -> ControlFlow<()> {
        let distances: ArrayVec<Cost, SYMBOLS> =
            field.iter().map(|&(mask, table)| table.of(mask).unwrap_or(Cost::MAX)).collect();
        let (least, mut distances) = (distances.iter().min(), distances.iter());
        field.retain(|_| distances.next() == least);
        self.attempt::<_, true>(&field, run, Means::nodes(u64::MAX))
    }

    #[inline]
    fn attempt<B: Bound + ?Sized, const EXACT: bool>(
        &self,
        field: &Field<'_, B>,
        run: &mut Run<'_, Move>,
        means: Means,
    ) -> ControlFlow<()> {
        match field.len() {
            1 => self.attempt_with::<B, 1, EXACT>(field, run, means),
            2 if EXACT => self.attempt_with::<B, 2, EXACT>(field, run, means),
            2 | 3 => self.attempt_with::<B, 3, EXACT>(field, run, means),
            _ => self.attempt_with::<B, SYMBOLS, EXACT>(field, run, means),
        }
    }

    fn attempt_with<B: Bound + ?Sized, const N: usize, const EXACT: bool>(
        &self,
        field: &Field<'_, B>,
        run: &mut Run<'_, Move>,
        means: Means,
    ) -> ControlFlow<()> {
        let (puzzle, field) = (Contenders(&self.puzzle), padded::<_, N>(field));
        let (least, start) = (Least::<B, N, EXACT>(field.map(|(_, bound)| bound)), field.map(|(mask, _)| mask));
        run.attempt_with_transpositions(&puzzle, &least, &start, means.nodes, means.transpositions)
    }
}

/// What an attempt may use.
#[derive(Clone, Copy)]
struct Means {
    nodes: u64,
    /// In bytes.
    transpositions: usize,
}

impl Means {
    fn nodes(nodes: u64) -> Self {
        Self { nodes, transpositions: 0 }
    }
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
        let masks: ArrayVec<u64, SYMBOLS> =
            start.masks.iter().copied().filter(|&mask| self.puzzle.has_enough(mask)).collect();
        if masks.is_empty() {
            return run.unsolvable();
        }
        // The weaker guides get the tables too, as only those can tell that there is no solution.
        let follows_tables = matches!(self.guide, Guide::Auto | Guide::Exact);
        let mut field = Field::new();
        for &mask in &masks {
            match self.earn_table(mask, &masks, run)? {
                Some(table) if follows_tables || table.of(mask).is_none() => field.push((mask, table)),
                None if self.guide == Guide::Exact => return run.stop(Stop::Memory),
                None if follows_tables => {}
                _ => break,
            }
        }
        if field.len() == masks.len() { self.walk(field, run) } else { self.search(&masks, run, u64::MAX) }
    }
}
