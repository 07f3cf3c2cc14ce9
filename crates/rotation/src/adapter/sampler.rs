//! Makes whole boards from the distances of one symbol's placements.

use std::collections::BTreeMap;

use idastar::Cost;
use idastar::table::{Layers, Subsets};
use idastar_kit::wording::counted;
use idastar_kit::{Message, Miss, Random, SampleTable, message};

use crate::board::SYMBOLS;
use crate::{Board, Rotation};

/// The blocks of a generated board: as many full symbols as fit, each with a block for each
/// target, and one more symbol for the rest.
pub struct Blocks {
    puzzle: Rotation,
    cells: usize,
    targets: usize,
    full: usize,
}

impl Blocks {
    pub fn new(puzzle: &Rotation) -> Self {
        let (cells, targets) = (puzzle.grid().places().len(), puzzle.targets().count());
        let full = if cells <= SYMBOLS * targets { cells / targets } else { SYMBOLS - 1 };
        Self { puzzle: puzzle.clone(), cells, targets, full }
    }

    fn rest(&self) -> usize {
        self.cells - self.full * self.targets
    }

    pub fn description(&self) -> Message {
        let (full, targets, rest) = (self.full as u64, self.targets as u64, self.rest());
        let others = if rest > 0 { format!(" and one of {rest}") } else { String::new() };
        message!(
            generated_blocks { full, targets, rest },
            "{} of {}{others}",
            counted(full, "symbol"),
            counted(targets, "block")
        )
    }

    /// Whether only the full symbols can win.
    pub fn has_scarce_rest(&self) -> bool {
        self.rest() < self.targets
    }

    /// The cells that `masks` leave, in a random order.
    fn free_cells(&self, masks: &[u64], random: &mut Random) -> Vec<u64> {
        let taken: u64 = masks.iter().sum();
        let mut free: Vec<u64> = (0..self.cells).map(|cell| 1 << cell).filter(|cell| taken & cell == 0).collect();
        random.shuffle(&mut free);
        free
    }

    /// A mask for each full symbol: those given, and random ones.
    fn complete(&self, masks: &[u64], random: &mut Random) -> Vec<u64> {
        let free = self.free_cells(masks, random);
        masks.iter().copied().chain(free.chunks(self.targets).map(|cells| cells.iter().sum())).take(self.full).collect()
    }

    /// A random board on which some symbols have these masks.
    pub fn board(&self, masks: &[u64], random: &mut Random) -> Board {
        let mut masks = self.complete(masks, random);
        random.shuffle(&mut masks);
        let symbol = |cell: usize| 1 + masks.iter().take_while(|&mask| mask >> cell & 1 == 0).count() as u8;
        self.puzzle.board(&(0..self.cells).map(symbol).collect::<Vec<_>>()).expect("each cell has a symbol up to 9")
    }
}

/// The most placements that are kept as candidates for one distance.
const MOST_CANDIDATES: u64 = 1 << 20;
/// The placements to try for one board.
const BUDGET: u64 = 200_000_000;

/// A board is as far from the goal as its nearest symbol. So a board at a distance is a placement at that
/// distance, with the other cells divided among symbols that are no nearer.
pub struct BoardSampler<L> {
    blocks: Blocks,
    placements: L,
    histogram: Vec<u64>,
    /// For each distance, the placements that may yet be the nearest symbol of a board.
    candidates: BTreeMap<Cost, Vec<u64>>,
}

impl<L: Layers<State = u64>> BoardSampler<L> {
    pub fn new(blocks: Blocks, placements: L) -> Self {
        Self { blocks, histogram: placements.histogram(), placements, candidates: BTreeMap::new() }
    }

    /// Divides `free` among the full symbols that have no mask yet, so that none is nearer than
    /// `distance`. The first cell either starts the next symbol or goes to the rest.
    fn divide(&self, free: &[u64], distance: Cost, masks: &mut Vec<u64>, budget: &mut u64) -> Result<bool, Miss> {
        let Blocks { targets, full, .. } = self.blocks;
        if masks.len() == full {
            return Ok(true);
        }
        if free.len() < (full - masks.len()) * targets {
            return Ok(false);
        }
        let (first, others) = (free[0], &free[1..]);
        for choice in Subsets::masks(others.len() as u32, targets as u32 - 1) {
            *budget = budget.checked_sub(1).ok_or(Miss::GaveUp)?;
            let mask = first + others.iter().enumerate().map(|(index, cell)| cell * (choice >> index & 1)).sum::<u64>();
            if self.placements.distance(&mask).is_none_or(|far| far >= distance) {
                masks.push(mask);
                let left: Vec<u64> = others.iter().copied().filter(|cell| mask & cell == 0).collect();
                if self.divide(&left, distance, masks, budget)? {
                    return Ok(true);
                }
                masks.pop();
            }
        }
        self.divide(others, distance, masks, budget)
    }

    fn one_at(&self, distance: Cost, candidates: &mut Vec<u64>, random: &mut Random) -> Result<Board, Miss> {
        let mut budget = BUDGET;
        while !candidates.is_empty() {
            let nearest = random.below(candidates.len() as u32) as usize;
            let mut masks = vec![candidates[nearest]];
            if self.divide(&self.blocks.free_cells(&masks, random), distance, &mut masks, &mut budget)? {
                return Ok(self.blocks.board(&masks, random));
            }
            candidates.swap_remove(nearest);
        }
        Err(if self.histogram[distance as usize] <= MOST_CANDIDATES { Miss::NoSuchBoard } else { Miss::GaveUp })
    }
}

impl<L: Layers<State = u64>> SampleTable<Board> for BoardSampler<L> {
    fn uniform(&mut self, count: usize, random: &mut Random) -> Vec<Board> {
        let mut boards = Vec::new();
        while boards.len() < count {
            for nearest in self.placements.uniform(count * self.blocks.full, random) {
                // A board can be drawn through each of its symbols that can win. This evens that out.
                let masks = self.blocks.complete(&[nearest], random);
                let ways = masks.iter().filter(|mask| self.placements.distance(mask).is_some()).count();
                if boards.len() < count && random.one_in(ways as u32) {
                    boards.push(self.blocks.board(&masks, random));
                }
            }
        }
        boards
    }

    fn at(&mut self, distance: Cost, count: usize, random: &mut Random) -> Result<Vec<Board>, Miss> {
        let size = usize::try_from(distance).ok().and_then(|distance| self.histogram.get(distance));
        let size = *size.ok_or(Miss::NoSuchBoard)?;
        let spread = || (0..size).step_by(size.div_ceil(MOST_CANDIDATES) as usize).collect::<Vec<_>>();
        let mut candidates =
            self.candidates.remove(&distance).unwrap_or_else(|| self.placements.pick(distance, &spread()));
        let boards = (0..count).map(|_| self.one_at(distance, &mut candidates, random)).collect();
        self.candidates.insert(distance, candidates);
        boards
    }
}
