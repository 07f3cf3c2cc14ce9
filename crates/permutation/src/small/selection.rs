//! Chooses which pieces the pattern databases track, and how each is looked up.
//!
//! Each symmetry of the puzzle turns a board into another as far from the goal, and so does taking the inverse
//! permutation where there is one. Looking those up gives the distances of other sets of pieces from the same table.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashSet;
use idastar::set_bits;
use idastar::table::{Build, Space, Table};

use super::Model;
use super::cell_map::{CellMap, MOST_CELLS};
use super::databases::{Databases, Lookup, MOST_LOOKUPS};
use super::moves::SmallMoves;
use super::pattern::Pattern;
use super::ranking::MOST_PIECES;

const MOST_TABLES: usize = 4;

/// Which tables to build, and how to consult them.
pub(crate) struct PatternSelection {
    pub patterns: Vec<Pattern>,
    lookups: Vec<Lookup>,
    moves: Arc<SmallMoves>,
}

impl PatternSelection {
    /// Tables of at most so many entries, which between them track every piece if a few can.
    pub fn new(model: &Model, symmetries: &[CellMap], entries: u128) -> Self {
        let pieces = &model.pieces;
        let cells_of = |homes: &[u8]| homes.iter().fold(0, |cells, &home| cells | pieces.shapes.piece(home.into()));
        let (mut patterns, mut lookups, mut tracked) = (Vec::<Pattern>::new(), Vec::new(), 0);
        while let Some(pattern) = choose_pattern(model, tracked, entries).filter(|_| patterns.len() < MOST_TABLES) {
            let mut seen = HashSet::default();
            for symmetry in symmetries {
                let inverse = symmetry.inverse();
                let first = pattern.homes.iter().map(|&home| inverse.of(home)).collect();
                for homes in with_equal_pieces(model, first).into_iter().filter(|homes| seen.insert(cells_of(homes))) {
                    tracked |= cells_of(&homes);
                    let homes = std::array::from_fn(|piece| homes.get(piece).copied().unwrap_or(0));
                    lookups.push(Lookup { table: patterns.len(), homes, symmetry: *symmetry, is_of_inverse: false });
                }
            }
            patterns.push(pattern);
        }
        if pieces.all_differ() && model.moves.are_reversible {
            lookups.extend(lookups.clone().into_iter().map(|lookup| Lookup { is_of_inverse: true, ..lookup }));
        }

        // Each next look-up is the one whose pieces the earlier ones have seen least.
        let (mut chosen, mut times_seen) = (Vec::new(), [[0; MOST_CELLS]; 2]);
        let cells = |lookup: &Lookup| set_bits(cells_of(&lookup.homes[..patterns[lookup.table].homes.len()]));
        while chosen.len() < MOST_LOOKUPS && !lookups.is_empty() {
            let staleness = |lookup: &Lookup| {
                100 * cells(lookup).map(|cell| times_seen[usize::from(lookup.is_of_inverse)][cell]).sum::<usize>()
                    / cells(lookup).count()
            };
            let lookup =
                lookups.remove((0..lookups.len()).min_by_key(|&index| staleness(&lookups[index])).unwrap_or(0));
            cells(&lookup).for_each(|cell| times_seen[usize::from(lookup.is_of_inverse)][cell] += 1);
            chosen.push(lookup);
        }
        Self { patterns, lookups: chosen, moves: Arc::clone(&model.moves) }
    }

    pub fn entries(&self) -> u128 {
        self.patterns.iter().map(Space::size).sum()
    }

    /// The memory for the tables, and to build the largest.
    pub fn bytes(&self) -> u128 {
        self.entries() + self.patterns.iter().map(|pattern| table_bytes(pattern) - pattern.size()).max().unwrap_or(0)
    }

    /// `None` if the build is cancelled, or a large table has distances too long for a byte.
    pub fn build(&self, build: &Build) -> Option<Databases> {
        let table = |(index, pattern): (usize, &Pattern)| {
            build.begin_part(index, self.patterns.len());
            Table::build_in_steps(pattern.clone(), table_bytes(pattern) as usize, build)?.ok()
        };
        Some(Databases::new(
            self.patterns.iter().enumerate().map(table).collect::<Option<_>>()?,
            self.lookups.clone(),
            &self.moves,
        ))
    }
}

/// A small table may also hold long distances.
fn table_bytes(pattern: &Pattern) -> u128 {
    Table::bytes_needed(pattern) + 4 * pattern.size().min(1 << 20)
}

/// Begins at the untracked piece that the fewest moves touch, and adds the pieces that share most moves with those so
/// far, as long as the table stays within `entries`. Pieces that get in each other's way make for long distances.
pub(crate) fn choose_pattern(model: &Model, tracked: u64, entries: u128) -> Option<Pattern> {
    let (pieces, shared_moves) = (&model.pieces, |a: usize, b: usize| usize::from(model.moves.shared()[a][b]));
    // Of the orbits that a piece's cells lie in, one stands for it, and of its cells in that orbit the first.
    let stands_for_piece = |&cell: &usize| {
        let key = |member: usize| (pieces.shapes.orbits[member], member);
        // A piece that may end anywhere is not worth tracking.
        pieces.shapes.orbits[cell] != pieces.goal_cells[cell]
            && set_bits(pieces.shapes.piece(cell)).all(|member| key(cell) <= key(member))
    };
    let mut left: Vec<usize> = (0..model.cell_count()).filter(stands_for_piece).collect();
    let is_tracked = |cell: usize| tracked >> cell & 1 == 1;
    let first = left.iter().copied().filter(|&cell| !is_tracked(cell)).min_by_key(|&cell| shared_moves(cell, cell))?;
    let (mut homes, mut pattern) = (Vec::<u8>::new(), None);
    while homes.len() < MOST_PIECES {
        let closeness = |cell: usize| homes.iter().map(|&home| shared_moves(cell, home.into())).sum::<usize>();
        let order = |&cell: &usize| {
            let is_of_another_kind = pieces.shapes.orbits[cell] != pieces.shapes.orbits[first];
            (cell != first, is_of_another_kind, is_tracked(cell), shared_moves(cell, cell), Reverse(closeness(cell)))
        };
        let Some(next) = left.iter().copied().min_by_key(order) else { break };
        left.retain(|&cell| cell != next);
        homes.push(next as u8);
        match Pattern::new(&homes, pieces, &model.moves) {
            larger if larger.size() <= entries => pattern = Some(larger),
            _ => break,
        }
    }
    pattern
}

/// `homes`, and then the same with the other pieces that are equal to theirs, as many at a time as there are.
fn with_equal_pieces(model: &Model, homes: Vec<u8>) -> Vec<Vec<u8>> {
    let (pieces, mut all) = (&model.pieces, vec![homes]);
    let mut used = all[0].iter().fold(0, |used, &home| used | pieces.shapes.piece(home.into()));
    loop {
        let (before, mut taken) = (used, 0);
        let mut stand_in = |&home: &u8| {
            let free = pieces.like(home.into()) & !taken;
            let cell = set_bits(free & !used).chain(set_bits(free)).next().unwrap_or(home.into());
            (taken, used) = (taken | pieces.shapes.piece(cell), used | pieces.shapes.piece(cell));
            cell as u8
        };
        let next = all[0].iter().map(&mut stand_in).collect();
        if used == before {
            return all;
        }
        all.push(next);
    }
}
