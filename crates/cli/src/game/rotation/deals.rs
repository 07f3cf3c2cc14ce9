//! Makes whole boards from the distances of one symbol's placements.

use std::collections::BTreeMap;

use idastar::Cost;
use idastar::table::{Layers, Subsets};
use idastar_rotation::{Board, Rotation};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::sample::{Atlas, Dice, Miss};

/// The blocks of a generated board: as many full symbols as fit, each with a block for each
/// target, and one more symbol for the rest.
pub struct Deck {
    puzzle: Rotation,
    cells: usize,
    targets: usize,
    full: usize,
}

impl Deck {
    pub const SYMBOLS: usize = 9;

    pub fn new(puzzle: &Rotation) -> Self {
        let (cells, targets) = (puzzle.grid().places().len(), puzzle.targets().count());
        let full = if cells <= Self::SYMBOLS * targets { cells / targets } else { Self::SYMBOLS - 1 };
        Self { puzzle: puzzle.clone(), cells, targets, full }
    }

    fn rest(&self) -> usize {
        self.cells - self.full * self.targets
    }

    /// Whether only the full symbols can win.
    pub fn has_scarce_rest(&self) -> bool {
        self.rest() < self.targets
    }

    /// The cells that `masks` leave, in a random order.
    fn free_cells(&self, masks: &[u64], dice: &mut Dice) -> Vec<u64> {
        let taken: u64 = masks.iter().sum();
        let mut free: Vec<u64> = (0..self.cells).map(|cell| 1 << cell).filter(|cell| taken & cell == 0).collect();
        free.shuffle(dice);
        free
    }

    /// A mask for each full symbol: those given, and random ones.
    fn complete(&self, masks: &[u64], dice: &mut Dice) -> Vec<u64> {
        let free = self.free_cells(masks, dice);
        masks.iter().copied().chain(free.chunks(self.targets).map(|cells| cells.iter().sum())).take(self.full).collect()
    }

    /// A random board on which some symbols have these masks.
    pub fn deal(&self, masks: &[u64], dice: &mut Dice) -> Board {
        let mut masks = self.complete(masks, dice);
        masks.shuffle(dice);
        let symbol = |cell: usize| 1 + masks.iter().take_while(|&mask| mask >> cell & 1 == 0).count() as u8;
        self.puzzle.board(&(0..self.cells).map(symbol).collect::<Vec<_>>()).expect("each cell has a symbol up to 9")
    }
}

/// The most placements that are kept as the nearest symbol's, for one distance.
const MOST_LEADS: u64 = 1 << 20;
/// The placements to try for one board.
const BUDGET: u64 = 200_000_000;

pub struct Deals<L> {
    deck: Deck,
    placements: L,
    histogram: Vec<u64>,
    /// For each distance, its placements that are not yet known to be part of no board.
    leads: BTreeMap<Cost, Vec<u64>>,
}

impl<L: Layers<State = u64>> Deals<L> {
    pub fn new(deck: Deck, placements: L) -> Self {
        Self { deck, histogram: placements.histogram(), placements, leads: BTreeMap::new() }
    }

    /// Divides `free` among the full symbols that have no mask yet, so that none is nearer than
    /// `distance`. The first cell either starts the next symbol or goes to the rest.
    fn divide(&self, free: &[u64], distance: Cost, masks: &mut Vec<u64>, budget: &mut u64) -> Result<bool, Miss> {
        let Deck { targets, full, .. } = self.deck;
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

    fn one_at(&self, distance: Cost, leads: &mut Vec<u64>, dice: &mut Dice) -> Result<Board, Miss> {
        let mut budget = BUDGET;
        while !leads.is_empty() {
            let lead = dice.random_range(0..leads.len() as u32) as usize;
            let mut masks = vec![leads[lead]];
            if self.divide(&self.deck.free_cells(&masks, dice), distance, &mut masks, &mut budget)? {
                return Ok(self.deck.deal(&masks, dice));
            }
            leads.swap_remove(lead);
        }
        Err(if self.histogram[distance as usize] <= MOST_LEADS { Miss::NoSuchBoard } else { Miss::GaveUp })
    }
}

impl<L: Layers<State = u64>> Atlas<Board> for Deals<L> {
    fn uniform(&mut self, count: usize, dice: &mut Dice) -> Vec<Board> {
        let mut boards = Vec::new();
        while boards.len() < count {
            for lead in self.placements.uniform(count * self.deck.full, dice) {
                // A board can be drawn through each of its symbols that can win. This evens that out.
                let masks = self.deck.complete(&[lead], dice);
                let ways = masks.iter().filter(|mask| self.placements.distance(mask).is_some()).count();
                if boards.len() < count && dice.random_ratio(1, ways as u32) {
                    boards.push(self.deck.deal(&masks, dice));
                }
            }
        }
        boards
    }

    fn at(&mut self, distance: Cost, count: usize, dice: &mut Dice) -> Result<Vec<Board>, Miss> {
        let size = usize::try_from(distance).ok().and_then(|distance| self.histogram.get(distance));
        let size = *size.ok_or(Miss::NoSuchBoard)?;
        let spread = || (0..size).step_by(size.div_ceil(MOST_LEADS) as usize).collect::<Vec<_>>();
        let mut leads = self.leads.remove(&distance).unwrap_or_else(|| self.placements.pick(distance, &spread()));
        let boards = (0..count).map(|_| self.one_at(distance, &mut leads, dice)).collect();
        self.leads.insert(distance, leads);
        boards
    }
}
