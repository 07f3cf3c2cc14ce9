//! The moves of a small puzzle, in the forms that its searches want.

use std::sync::{Arc, OnceLock};

use idastar::set_bits;

use super::cell_map::{CellMap, MOST_CELLS};
use crate::moves::{Move, Moves};

#[derive(Debug)]
pub(crate) struct SmallMoves {
    pub general: Arc<Moves>,
    pub maps: Vec<CellMap>,
    pub inverses: Vec<CellMap>,
    /// Whether each move's inverse is a move too.
    pub are_reversible: bool,
    successors: OnceLock<Vec<Vec<Move>>>,
    shared: OnceLock<Vec<[u16; MOST_CELLS]>>,
}

impl SmallMoves {
    pub fn new(general: Arc<Moves>) -> Self {
        let maps: Vec<CellMap> = general.maps().map(CellMap::from).collect();
        let (inverses, are_reversible) =
            (maps.iter().map(CellMap::inverse).collect(), general.undoing.iter().all(Option::is_some));
        Self { general, maps, inverses, are_reversible, successors: OnceLock::new(), shared: OnceLock::new() }
    }

    #[inline]
    pub fn all(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        self.general.all()
    }

    /// For each move, those that may follow it.
    pub fn successors(&self) -> &[Vec<Move>] {
        self.successors.get_or_init(|| {
            self.all().map(|last| self.all().filter(|&next| self.general.may_follow(last, next)).collect()).collect()
        })
    }

    /// For each move, the set of those that the search for one solution tries after it. None, if they are too many for a word.
    pub fn followers(&self) -> Vec<u64> {
        let followers = |last: Move| {
            let wanted =
                self.successors()[last.index()].iter().filter(|&&next| !self.general.is_reordering(last, next));
            wanted.map(|next| 1 << next.index()).sum()
        };
        self.all().filter(|_| self.maps.len() <= u64::BITS as usize).map(followers).collect()
    }

    /// For two cells, how many moves move both.
    pub fn shared(&self) -> &[[u16; MOST_CELLS]] {
        self.shared.get_or_init(|| {
            let mut shared = vec![[0; MOST_CELLS]; MOST_CELLS];
            for cells in self.maps.iter().map(|map| set_bits(map.support())) {
                cells.clone().for_each(|a| cells.clone().for_each(|b| shared[a][b] += 1));
            }
            shared
        })
    }

    /// For each move, the one that a symmetry turns it into.
    pub fn conjugates(&self, symmetry: &CellMap) -> impl Iterator<Item = usize> {
        let inverse = symmetry.inverse();
        self.maps.iter().map(move |map| {
            let turned = inverse.then(map).then(symmetry);
            self.maps.iter().position(|map| *map == turned).expect("a symmetry turns moves into moves")
        })
    }
}
