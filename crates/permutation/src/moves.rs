//! The moves, and which pairs of them are needless.

use std::sync::OnceLock;

use foldhash::HashMap;
use idastar::{MovePairs, Product};

use crate::map::{Cell, Map};

pub(crate) const MOST_MOVES: usize = 1024;
pub(crate) const MOST_CELLS: usize = 1 << 14;
/// The products of all pairs are worked out for so many moves, if they come to at most so many cells. Past that, it would
/// take longer than most searches, and only moves that undo each other are skipped.
const MOST_PAIRED: (usize, usize) = (256, 12_000_000);

/// A move. [`Permutation::name`](crate::Permutation::name) writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u16);

impl Move {
    #[inline(always)]
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A move, as a definition gives it.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub name: String,
    pub map: Map,
    /// Whether it is a power of another move, other than its inverse.
    pub is_multiple: bool,
}

#[derive(Debug)]
pub(crate) struct Moves {
    pub named: Vec<Named>,
    /// The first move that has each effect.
    by_map: HashMap<Map, Move>,
    /// For each move, the one that takes it back.
    pub undoing: Vec<Option<Move>>,
    swaps: OnceLock<Vec<Vec<[Cell; 2]>>>,
    pairs: Option<MovePairs>,
}

impl Moves {
    /// There is at least one.
    pub fn new(named: Vec<Named>) -> Self {
        let by_map: HashMap<Map, Move> =
            named.iter().enumerate().rev().map(|(index, mv)| (mv.map.clone(), Move::new(index))).collect();
        let (maps, cells) = (named.iter().map(|mv| &mv.map), named[0].map.0.len());
        let are_few = maps.len() <= MOST_PAIRED.0 && maps.len().pow(2) * cells <= MOST_PAIRED.1;
        Self {
            undoing: maps.clone().map(|map| by_map.get(&map.inverse()).copied()).collect(),
            pairs: are_few.then(|| MovePairs::new(&Vec::from_iter(maps.cloned()), &Map::identity(cells), Map::then)),
            swaps: OnceLock::new(),
            by_map,
            named,
        }
    }

    #[inline]
    pub fn all(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        (0..self.named.len()).map(Move::new)
    }

    pub fn map(&self, mv: Move) -> &Map {
        &self.named[mv.index()].map
    }

    pub fn maps(&self) -> impl Iterator<Item = &Map> + Clone {
        self.named.iter().map(|mv| &mv.map)
    }

    /// The move that has this effect.
    pub fn find(&self, map: &Map) -> Option<Move> {
        self.by_map.get(map).copied()
    }

    #[inline]
    pub fn swaps(&self, mv: Move) -> &[[Cell; 2]] {
        &self.swaps.get_or_init(|| self.maps().map(Map::swaps).collect())[mv.index()]
    }

    #[inline(always)]
    pub fn product(&self, last: Move, next: Move) -> Product {
        match &self.pairs {
            Some(pairs) => pairs.product(last.index(), next.index()),
            None if self.undoing[last.index()] == Some(next) => Product::Nothing,
            None => Product::New,
        }
    }

    /// Whether `next` neither takes `last` back nor merges with it.
    #[inline(always)]
    pub fn may_follow(&self, last: Move, next: Move) -> bool {
        matches!(self.product(last, next), Product::New | Product::EarlierPair)
    }

    #[inline(always)]
    pub fn is_reordering(&self, last: Move, next: Move) -> bool {
        self.product(last, next) == Product::EarlierPair
    }

    /// Appends moves, and merges or cancels them where they meet.
    pub fn append(&self, moves: &mut Vec<Move>, more: &[Move]) {
        for mut next in more.iter().copied().map(Some) {
            while let Some((&last, second)) = moves.last().zip(next) {
                next = match self.product(last, second) {
                    Product::Nothing => None,
                    Product::Single(both) => Some(Move(both)),
                    Product::EarlierPair | Product::New => break,
                };
                moves.pop();
            }
            moves.extend(next);
        }
    }

    /// Moves that take one back, unless they are more than `most`.
    pub fn reversal(&self, mv: Move, most: usize) -> Option<Vec<Move>> {
        let repeated =
            || Some(vec![mv; self.map(mv).powers().take(most + 1).count()]).filter(|moves| moves.len() <= most);
        self.undoing[mv.index()].map(|back| vec![back]).or_else(repeated)
    }
}
