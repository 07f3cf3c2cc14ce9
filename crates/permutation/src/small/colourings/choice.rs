//! Chooses the two colourings of a table: one for its rows, and one on another orbit for its columns.

use std::hash::Hash;

use foldhash::HashSet;

use super::{Colouring, of_subgroups, orbits_of_subsets};
use crate::small::{CellMap, Engine};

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
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) kept: usize,
    /// Symmetries that turn the colourings into different ones.
    pub(super) axes: Vec<usize>,
    /// Whether every move leaves the colourings solved on some axis.
    pub(super) covers_moves: bool,
    /// The rows, before symmetry, and the columns.
    sizes: [f64; 2],
}

impl Choice {
    /// The best for each number of entries, where that is better than the one before.
    pub fn all(engine: &Engine, symmetries: &[CellMap], order: u128, entries: &[f64]) -> Vec<Self> {
        let Engine { moves, pieces } = engine;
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
            let is_symmetric = |colouring: &Colouring| {
                symmetries.iter().filter(|symmetry| colouring.is_kept_by(&symmetry.cells)).count() >= FEWEST_KEPT
            };
            let colourings = subgroups
                .iter()
                .map(|colouring| colouring.within(orbit))
                .filter(|&colouring| seen.insert(colouring) && is_symmetric(&colouring));
            let sized = colourings.map(|colouring| (orbit, colouring, colouring.arrangements(&pieces.shapes)));
            candidates.extend(sized.filter(|(.., size)| (2.0..=MOST_ROWS).contains(size)));
        }
        let pairs = candidates.iter().flat_map(|row| candidates.iter().map(move |column| (row, column)));
        let pairs = pairs.filter(|(row, column)| {
            row.0 != column.0 && column.2 <= row.2.min(MOST_COLUMNS) && row.2 * column.2 >= entries[0]
        });
        let choices: Vec<Self> = pairs
            .filter_map(|(row, column)| Self::new(engine, &symmetries, [row.1, column.1], [row.2, column.2]))
            .collect();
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

    fn new(engine: &Engine, all: &[Symmetry], colourings: [Colouring; 2], sizes: [f64; 2]) -> Option<Self> {
        let mut seen = HashSet::default();
        let keeps = |symmetry: &&Symmetry| colourings.iter().all(|colouring| colouring.is_kept_by(&symmetry.cells));
        let mut symmetries: Vec<&Symmetry> =
            all.iter().filter(keeps).filter(|symmetry| seen.insert(&symmetry.moves)).collect();
        let kept = Some(symmetries.len()).filter(|&kept| kept >= FEWEST_KEPT)?;
        symmetries.extend(all.iter().filter(|symmetry| seen.insert(&symmetry.moves)));
        let (mut axes, mut covered) = (Vec::new(), HashSet::default());
        for (index, axis) in symmetries.iter().enumerate() {
            if axes.len() < MOST_AXES && !covered.contains(&axis.moves) {
                axes.push(index);
                covered.extend(symmetries[..kept].iter().map(|next| axis.then(next)));
            }
        }
        let fixes =
            |mv: u8| colourings.iter().all(|colouring| colouring.is_fixed_by(&engine.moves.maps[usize::from(mv)]));
        let covers_moves =
            (0..engine.moves.maps.len()).all(|mv| axes.iter().any(|&axis| fixes(symmetries[axis].moves[mv])));
        let symmetries: Vec<Symmetry> = symmetries.into_iter().cloned().collect();
        (symmetries.len() <= usize::from(u8::MAX)).then_some(Self {
            colourings,
            symmetries,
            kept,
            axes,
            covers_moves,
            sizes,
        })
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

impl Symmetry {
    /// What this and then `next` turn the moves into.
    pub fn then(&self, next: &Self) -> Vec<u8> {
        self.moves.iter().map(|&mv| next.moves[usize::from(mv)]).collect()
    }
}
