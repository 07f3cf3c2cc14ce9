//! Pattern databases, for layouts whose exact table is too large.

use std::array;

use idastar::Cost;
use idastar::set_bits;
use idastar::table::{Build, Layers, Space, Subsets, Table};

use crate::Rotation;
use crate::estimates::{Bound, Misplaced};
use crate::placements::Placements;
use crate::pull::Pull;

/// The most entries in either table: larger ones cost more to build than they save.
const MOST_ENTRIES: usize = 1 << 22;
/// A table's bytes for each entry, counting those for building it.
const ENTRY_BYTES: usize = 2;

/// The greatest of three bounds:
///
/// - [`Misplaced`];
/// - a [`Window`] around the targets;
/// - for a symbol with no block to spare, the moves that a few of its blocks need to be on targets
///   all at once. The farthest few are tried, and the nearest few.
pub(crate) struct Partial {
    misplaced: Misplaced,
    targets: u32,
    /// For each byte of a mask, its cells renumbered by their distance from the targets.
    by_distance: Vec<[u64; 256]>,
    window: Option<Table<Window>>,
    window_cells: u64,
    few_blocks: Option<Table<Placements>>,
    /// How many blocks that table follows.
    few: u32,
}

impl Partial {
    pub fn entries(puzzle: &Rotation, memory: usize) -> usize {
        (memory / (2 * ENTRY_BYTES)).min(MOST_ENTRIES).min(1 << puzzle.cell_count().min(30)).max(1)
    }

    /// `None` if the build is cancelled.
    pub fn build(puzzle: &Rotation, memory: usize, build: &Build) -> Option<Self> {
        let (size, targets, entries) =
            (puzzle.cell_count(), puzzle.targets.count_ones(), Self::entries(puzzle, memory));
        let order = nearest_first(puzzle);
        let mut numbers = [0; 64];
        (0..).zip(&order).for_each(|(number, &cell)| numbers[cell] = number);
        let renumber =
            |mask: u64| set_bits(mask).filter(|&cell| cell < order.len()).map(|cell| 1 << numbers[cell]).sum::<u64>();
        let by_distance =
            (0..size.div_ceil(8)).map(|byte| array::from_fn(|value| renumber((value as u64) << (8 * byte)))).collect();
        let line = |mv| Pull::along(&puzzle.cells_of(mv).iter().map(|&cell| numbers[cell]).collect::<Vec<_>>());
        let (pulls, goal): (Vec<Pull>, _) = (puzzle.lines().map(line).collect(), renumber(puzzle.targets));

        let window_cells = (1 << entries.ilog2()) - 1;
        let window = Window {
            cells: window_cells,
            targets: goal & window_cells,
            pushes: pulls.iter().map(Pull::inverse).collect(),
        };
        let few =
            (1..=targets).take_while(|&blocks| Subsets::count(size, blocks) <= entries as u64).last().unwrap_or(0);
        let few_blocks = Placements::new(size, goal, &pulls, few);
        build.begin_part(0, 2);
        let window = Table::build_in_steps(window, entries * ENTRY_BYTES, build)?.ok();
        build.begin_part(1, 2);
        Some(Self {
            misplaced: Misplaced::new(puzzle),
            targets,
            by_distance,
            window,
            window_cells,
            few_blocks: Table::build_in_steps(few_blocks, entries * ENTRY_BYTES, build)?.ok(),
            few,
        })
    }
}

impl Bound for Partial {
    #[inline]
    fn of(&self, mask: u64) -> Option<Cost> {
        let mut bound = self.misplaced.of(mask)?;
        let mask: u64 =
            self.by_distance.iter().zip(mask.to_le_bytes()).map(|(table, byte)| table[usize::from(byte)]).sum();
        if let Some(window) = &self.window {
            bound = bound.max(window.distance(&(mask & self.window_cells))?);
        }
        if let Some(few_blocks) = self.few_blocks.as_ref().filter(|_| mask.count_ones() == self.targets) {
            let without_nearest = |mask: u64, count: u32| (0..count).fold(mask, |mask, _| mask & (mask - 1));
            let spare = self.targets - self.few;
            let farthest = without_nearest(mask, spare);
            bound = bound.max(few_blocks.distance(&farthest)?);
            let nearest = mask ^ without_nearest(mask, self.few);
            bound = bound.max(few_blocks.distance(&nearest)?);
        }
        Some(bound)
    }
}

/// The cells by the number of moves that take a block from them to a target.
fn nearest_first(puzzle: &Rotation) -> Vec<usize> {
    let (mut order, mut reached, mut ring) = (Vec::new(), 0, puzzle.targets);
    while ring != 0 {
        order.extend(set_bits(ring));
        reached |= ring;
        ring = puzzle.lines.iter().fold(0, |next, line| next | line.push.apply(ring)) & !reached;
    }
    order.extend(set_bits(!reached).take_while(|&cell| cell < puzzle.cell_count() as usize));
    order
}

/// The cells nearest the targets, supposing that every block that enters has the right symbol.
/// More blocks of a symbol never cost moves, so this bounds a symbol with any number of them.
struct Window {
    cells: u64,
    targets: u64,
    pushes: Vec<Pull>,
}

/// Every subset of `mask`.
fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(mask), move |&subset| Some(subset.checked_sub(1)? & mask))
}

impl Space for Window {
    type State = u64;

    fn size(&self) -> u128 {
        u128::from(self.cells) + 1
    }

    #[inline]
    fn rank(&self, mask: &u64) -> usize {
        *mask as usize
    }

    fn unrank(&self, rank: usize) -> u64 {
        rank as u64
    }

    fn goals(&self, visit: impl FnMut(u64)) {
        subsets(self.cells & !self.targets).map(|others| others | self.targets).for_each(visit);
    }

    #[inline]
    fn predecessors(&self, mask: &u64, mut visit: impl FnMut(u64)) {
        for push in &self.pushes {
            // No gap can have come from outside, and the blocks that left may have been anything.
            if push.apply(self.cells & !mask) & !self.cells == 0 {
                let (kept, left) = (push.apply(*mask) & self.cells, push.apply(!self.cells) & self.cells);
                subsets(left).for_each(|left| visit(kept | left));
            }
        }
    }
}
