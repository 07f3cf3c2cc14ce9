//! The moves, and which pairs of them are needless.

use foldhash::{HashMap, HashSet};
use idastar::set_bits;

use crate::perm::{MOST_CELLS, Perm};

pub(crate) const MOST_MOVES: usize = 256;

/// A move. [`Permutation::name`](crate::Permutation::name) writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// What one move and then another come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Product {
    Nothing,
    Single(Move),
    /// The same as a pair that is earlier in move order, as when the two commute.
    EarlierPair,
    New,
}

#[derive(Debug)]
pub(crate) struct Moves {
    pub names: Vec<String>,
    pub perms: Vec<Perm>,
    pub inverses: Vec<Perm>,
    /// Whether each move's inverse is a move too.
    pub are_reversible: bool,
    /// For two cells, how many moves move both.
    pub shared: Vec<[u16; MOST_CELLS]>,
    /// By first move and second.
    products: Vec<Product>,
    /// For each move, those that do not cancel it or merge with it.
    successors: Vec<Vec<Move>>,
}

impl Moves {
    pub fn new(named: Vec<(String, Perm)>) -> Self {
        let (names, perms): (Vec<String>, Vec<Perm>) = named.into_iter().unzip();
        let all = || (0..perms.len()).map(|index| Move(index as u8));
        let singles: HashMap<Perm, Move> = all().rev().map(|mv| (perms[mv.index()], mv)).collect();
        let mut pairs = HashSet::default();
        let mut product = |both: Perm| match singles.get(&both) {
            Some(&single) => Product::Single(single),
            None if both.support() == 0 => Product::Nothing,
            None if pairs.insert(both) => Product::New,
            None => Product::EarlierPair,
        };
        let products: Vec<Product> =
            perms.iter().flat_map(|first| perms.iter().map(|second| first.then(second))).map(&mut product).collect();
        let successors = |row: &[Product]| {
            all().filter(|next| matches!(row[next.index()], Product::New | Product::EarlierPair)).collect()
        };
        let inverses: Vec<Perm> = perms.iter().map(Perm::inverse).collect();
        let mut shared = vec![[0; MOST_CELLS]; MOST_CELLS];
        for cells in perms.iter().map(|perm| set_bits(perm.support())) {
            cells.clone().for_each(|a| cells.clone().for_each(|b| shared[a][b] += 1));
        }
        Self {
            shared,
            are_reversible: inverses.iter().all(|inverse| singles.contains_key(inverse)),
            successors: products.chunks(perms.len()).map(successors).collect(),
            names,
            perms,
            inverses,
            products,
        }
    }

    #[inline]
    pub fn all(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        (0..self.perms.len()).map(|index| Move(index as u8))
    }

    #[inline(always)]
    pub fn after(&self, last: Move) -> impl Iterator<Item = Move> {
        self.successors[last.index()].iter().copied()
    }

    #[inline(always)]
    pub fn product(&self, first: Move, second: Move) -> Product {
        self.products[first.index() * self.perms.len() + second.index()]
    }
}
