//! The pattern databases of two partitions of the tiles, and the automaton that is worth building beside them.

use std::collections::btree_map::Entry::Vacant;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use idastar::table::Build;

use crate::Tiles;
use crate::board::SLOTS;
use crate::database::Database;
use crate::duplicates::Automaton;
use crate::orders::{self, MOST_TILES};
use crate::partition::{Goal, canonical, partitions};
use crate::ranking::Ranking;

/// Smaller groups are hardly better than Manhattan distance.
const FEWEST_TILES: usize = 4;
/// A power of two, which makes indexing cheap.
pub(crate) const MOST_GROUPS: usize = 24usize.div_ceil(FEWEST_TILES).next_power_of_two();

pub(crate) struct Patterns {
    pub sums: [Sum; 2],
    pub automaton: Automaton,
}

/// The groups of one partition.
pub(crate) struct Sum {
    pub groups: Vec<Group>,
    /// By tile.
    pub group_of: [u8; SLOTS],
}

pub(crate) struct Group {
    pub database: Arc<Database>,
    /// Where each cell of the board is in the database, which may be that of a turned or mirrored group.
    pub cells: [u8; SLOTS],
}

/// The goals of the databases for groups of this size.
pub(crate) fn goals(puzzle: &Tiles, size: usize) -> BTreeSet<Goal> {
    partitions(puzzle, size).iter().flatten().map(|homes| canonical(puzzle, homes).0).collect()
}

fn databases(puzzle: &Tiles, size: usize, build: &Build) -> Option<BTreeMap<Goal, Arc<Database>>> {
    let (mut rankings, mut databases) = (BTreeMap::new(), BTreeMap::new());
    let goals = goals(puzzle, size);
    for (index, &goal) in goals.iter().enumerate() {
        build.begin_part(index, goals.len());
        let tiles = goal.set.count_ones() as usize;
        if let Vacant(place) = rankings.entry(tiles) {
            place.insert(Arc::new(build.step(|| Ranking::new(puzzle, tiles))?));
        }
        let home = rankings[&tiles].shape(goal.set, goal.region.trailing_zeros() as u8);
        databases.insert(goal, Arc::new(Database::build(Arc::clone(&rankings[&tiles]), home, build)?));
    }
    Some(databases)
}

impl Patterns {
    /// The sizes of group that there are, from the least.
    pub const GROUP_SIZES: RangeInclusive<usize> = FEWEST_TILES..=MOST_TILES;

    /// The memory that it takes to build the databases for groups of this size. The time is about in proportion.
    pub fn bytes(puzzle: &Tiles, size: usize) -> u64 {
        let sizes: Vec<usize> = goals(puzzle, size).iter().map(|goal| goal.set.count_ones() as usize).collect();
        let ranking = |&tiles: &usize| Ranking::size(puzzle.cell_count(), tiles);
        let tables = || sizes.iter().map(|tiles| ranking(tiles).0 * orders::bytes_for(*tiles) as u64);
        let rankings: u64 = BTreeSet::from_iter(&sizes).into_iter().map(|tiles| ranking(tiles).1).sum();
        tables().sum::<u64>() + tables().max().unwrap_or(0) + rankings
    }

    /// `None` if the build is cancelled.
    pub fn build(puzzle: &Tiles, size: usize, build: &Build) -> Option<Self> {
        // Two more moves cost the automaton seven times as much. This keeps it to a fraction of the databases' time.
        let depth = match Self::bytes(puzzle, size) >> 20 {
            0..4 => 8,
            4..64 => 10,
            64..256 => 12,
            _ => 14,
        };
        let automaton = || build.step(|| Automaton::new(puzzle.grid(), depth));
        let (databases, automaton) = rayon::join(|| databases(puzzle, size, build), automaton);
        let (databases, automaton) = databases.zip(automaton)?;
        let sums = partitions(puzzle, size).map(|partition| {
            let group = |homes: &Vec<u8>| {
                let (goal, cells) = canonical(puzzle, homes);
                Group { database: Arc::clone(&databases[&goal]), cells }
            };
            let group_of = |home| partition.iter().position(|group| group.contains(&home)).unwrap_or(0) as u8;
            Sum { groups: partition.iter().map(group).collect(), group_of: puzzle.homes.map(group_of) }
        });
        Some(Self { sums, automaton })
    }

    pub fn groups(&self) -> usize {
        self.sums[0].groups.len().max(self.sums[1].groups.len())
    }
}
