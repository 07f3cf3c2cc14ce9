//! Chooses the two colourings of a table: one for its rows, and one on another orbit for its columns.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{Colouring, of_subgroups, orbits_of_subsets};
use crate::small::{CellMap, Model};

/// Pattern databases do well enough on a smaller group, and on one with fewer symmetries.
const LEAST_ORDER: u128 = 1 << 48;
const FEWEST_KEPT: usize = 8;
/// The most arrangements of each colouring, whose tables of moves must be quick to build and to read.
const MOST_ROWS: f64 = 2e6;
const MOST_COLUMNS: f64 = 2e5;
pub(super) const MOST_AXES: usize = 3;

/// A symmetry, and the move that it turns each move into. Two that turn the moves alike do the same to every position.
#[derive(Clone, Debug)]
pub(super) struct Symmetry {
    pub cells: CellMap,
    pub moves: Vec<u8>,
}

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(super) colourings: [Colouring; 2],
    /// The first `kept` keep both colourings, and the first of all is the identity.
    pub(super) symmetries: Arc<[Symmetry]>,
    pub(super) kept: usize,
    /// Symmetries that turn the colourings into different ones.
    pub(super) axes: Vec<usize>,
    /// Whether every move leaves the colourings solved on some axis.
    pub(super) covers_moves: bool,
    /// The rows, before symmetry, and the columns.
    sizes: [f64; 2],
}

/// A colouring of one orbit.
struct Candidate {
    orbit: u64,
    colouring: Colouring,
    arrangements: f64,
    /// For each symmetry, whether it keeps the colouring.
    is_kept: Vec<bool>,
}

impl Choice {
    /// The best for each number of entries, where that is better than the one before.
    pub fn all(model: &Model, symmetries: &[CellMap], order: u128, entries: &[f64]) -> Vec<Self> {
        let Model { moves, pieces } = model;
        let may_suit =
            order >= LEAST_ORDER && symmetries.len() >= FEWEST_KEPT && pieces.all_differ() && moves.are_reversible;
        if !may_suit || moves.followers().is_empty() {
            return Vec::new();
        }
        let turned =
            |&cells: &CellMap| Symmetry { cells, moves: moves.conjugates(&cells).map(|mv| mv as u8).collect() };
        let symmetries: Vec<Symmetry> = symmetries.iter().map(turned).collect();
        let subgroups =
            [of_subgroups(moves), orbits_of_subsets(&Vec::from_iter(symmetries.iter().map(|symmetry| symmetry.cells)))]
                .concat();
        let mut orbits = pieces.shapes.orbits.clone();
        orbits.sort_unstable();
        orbits.dedup();
        let mut candidates = Vec::new();
        for orbit in orbits.into_iter().filter(|orbit| orbit.count_ones() > 1 && *orbit != u64::MAX) {
            let mut seen = HashSet::default();
            let colourings = subgroups.iter().map(|colouring| colouring.within(orbit));
            for colouring in colourings.filter(|&colouring| seen.insert(colouring)) {
                let is_kept = Vec::from_iter(symmetries.iter().map(|symmetry| colouring.is_kept_by(&symmetry.cells)));
                if is_kept.iter().filter(|&&is_kept| is_kept).count() >= FEWEST_KEPT {
                    let arrangements = colouring.arrangements(&pieces.shapes);
                    candidates.push(Candidate { orbit, colouring, arrangements, is_kept });
                }
            }
        }
        candidates.retain(|candidate| (2.0..=MOST_ROWS).contains(&candidate.arrangements));
        let pairs = candidates.iter().flat_map(|row| candidates.iter().map(move |column| [row, column]));
        let pairs = pairs.filter(|[row, column]| {
            let (rows, columns) = (row.arrangements, column.arrangements);
            row.orbit != column.orbit && columns <= rows.min(MOST_COLUMNS) && rows * columns >= entries[0]
        });
        // Thousands of pairs share a few sets of symmetries, whose axes are worked out once.
        let mut by_kept = HashMap::default();
        let choice = |pair @ [row, column]: [&Candidate; 2]| {
            let is_kept = Vec::from_iter(row.is_kept.iter().zip(&column.is_kept).map(|(row, column)| row & column));
            let (symmetries, kept, axes) =
                by_kept.entry(is_kept).or_insert_with_key(|is_kept| with_axes(&symmetries, is_kept)).clone()?;
            let colourings = pair.map(|candidate| candidate.colouring);
            let fixes = |mv: u8| colourings.iter().all(|colouring| colouring.is_fixed_by(&moves.maps[usize::from(mv)]));
            let covers_moves =
                (0..moves.maps.len()).all(|mv| axes.iter().any(|&axis| fixes(symmetries[axis].moves[mv])));
            let sizes = pair.map(|candidate| candidate.arrangements);
            Some(Self { colourings, symmetries, kept, axes, covers_moves, sizes })
        };
        let choices: Vec<Self> = pairs.filter_map(choice).collect();
        let best = |&most: &f64| {
            choices
                .iter()
                .rev()
                .filter(|choice| choice.entries() <= most)
                .max_by(|one, other| one.strength().total_cmp(&other.strength()))
        };
        let mut best: Vec<Self> = entries.iter().filter_map(best).cloned().collect();
        best.dedup_by_key(|choice| choice.colourings);
        best
    }

    /// About how much smaller it makes a search. Each axis is worth a good part of a move, and so is covering the moves.
    fn strength(&self) -> f64 {
        self.sizes[0] * self.sizes[1] * (self.axes.len() as f64).powi(2) * if self.covers_moves { 2.0 } else { 1.0 }
    }

    /// A symmetric row stands for fewer than `kept`, so there are a few more.
    pub(super) fn most_rows(&self) -> usize {
        (self.sizes[0] / self.kept as f64 * 1.2) as usize + 500
    }

    pub(super) fn most_columns(&self) -> usize {
        self.sizes[1] as usize + 1
    }

    fn entries(&self) -> f64 {
        self.sizes[0] / self.kept as f64 * self.sizes[1]
    }

    /// In quick nodes.
    pub fn price(&self) -> u64 {
        self.entries() as u64 * 2
    }

    pub fn bytes(&self) -> u128 {
        let moves = self.symmetries[0].moves.len();
        let per_row = self.most_columns() / 4 + 4 * moves + 256;
        (self.most_rows() * per_row + self.most_columns() * (8 * moves + 4 * self.kept + 256)) as u128
    }

    /// All that its table depends on, besides the moves.
    pub fn key(&self) -> impl Hash + use<> {
        (self.colourings, Vec::from_iter(self.symmetries[..self.kept].iter().map(|symmetry| symmetry.cells)))
    }
}

/// The symmetries that differ, with those that are kept first; how many those are; and the axes. `None` if they do not suit.
fn with_axes(all: &[Symmetry], is_kept: &[bool]) -> Option<(Arc<[Symmetry]>, usize, Vec<usize>)> {
    let mut seen = HashSet::default();
    let keeping = all.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept).map(|(symmetry, _)| symmetry);
    let mut symmetries: Vec<&Symmetry> = keeping.filter(|symmetry| seen.insert(&symmetry.moves)).collect();
    let kept = Some(symmetries.len()).filter(|&kept| kept >= FEWEST_KEPT)?;
    symmetries.extend(all.iter().filter(|symmetry| seen.insert(&symmetry.moves)));
    let (mut axes, mut covered) = (Vec::new(), HashSet::default());
    for (index, axis) in symmetries.iter().enumerate() {
        if axes.len() < MOST_AXES && !covered.contains(&axis.moves) {
            axes.push(index);
            covered.extend(symmetries[..kept].iter().map(|next| axis.then(next)));
        }
    }
    (symmetries.len() <= usize::from(u8::MAX)).then(|| (symmetries.into_iter().cloned().collect(), kept, axes))
}

impl Symmetry {
    /// What this and then `next` turn the moves into.
    pub fn then(&self, next: &Self) -> Vec<u8> {
        self.moves.iter().map(|&mv| next.moves[usize::from(mv)]).collect()
    }
}
