//! The moves, and which pairs of them are needless.

use idastar::{MovePairs, set_bits};

use crate::cell_map::{CellMap, MOST_CELLS};

pub(crate) const MOST_MOVES: usize = 256;

/// A move. [`Permutation::name`](crate::Permutation::name) writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    #[inline(always)]
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Debug)]
pub(crate) struct Moves {
    pub names: Vec<String>,
    pub maps: Vec<CellMap>,
    pub inverses: Vec<CellMap>,
    /// Whether each move's inverse is a move too.
    pub are_reversible: bool,
    /// For two cells, how many moves move both.
    pub shared: Vec<[u16; MOST_CELLS]>,
    pub pairs: MovePairs,
}

impl Moves {
    pub fn new(named: Vec<(String, CellMap)>) -> Self {
        let (names, maps): (Vec<String>, Vec<CellMap>) = named.into_iter().unzip();
        let inverses: Vec<CellMap> = maps.iter().map(CellMap::inverse).collect();
        let mut shared = vec![[0; MOST_CELLS]; MOST_CELLS];
        for cells in maps.iter().map(|map| set_bits(map.support())) {
            cells.clone().for_each(|a| cells.clone().for_each(|b| shared[a][b] += 1));
        }
        Self {
            shared,
            are_reversible: inverses.iter().all(|inverse| maps.contains(inverse)),
            pairs: MovePairs::new(&maps, &CellMap::identity(), CellMap::then),
            names,
            maps,
            inverses,
        }
    }

    #[inline]
    pub fn all(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        (0..self.maps.len()).map(Move::new)
    }

    #[inline(always)]
    pub fn after(&self, last: Move) -> impl Iterator<Item = Move> {
        self.pairs.after(last.index()).map(Move::new)
    }

    #[inline(always)]
    pub fn is_reordering(&self, last: Move, next: Move) -> bool {
        self.pairs.is_reordering(last.index(), next.index())
    }
}
