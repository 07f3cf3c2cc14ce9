//! Which pairs of moves are needless, for puzzles in which every move is always legal.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

/// What one move and then another come to. Moves are numbered from 0, in move order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// The second takes the first back.
    Nothing,
    /// The same as this one move.
    Single(u16),
    /// The same as a pair that is earlier in move order, as when the two commute.
    EarlierPair,
    /// None of these.
    New,
}

/// The [`Product`] of every pair of moves, from which [`moves_after`](crate::Puzzle::moves_after) and
/// [`is_reordering`](crate::Puzzle::is_reordering) follow.
///
/// ```
/// // A dial of ten marks turns by 1, 2 or 9.
/// let pairs = idastar::MovePairs::new(&[1, 2, 9], &0, |first, second| (first + second) % 10);
/// assert!(pairs.after(0).eq([1]) && pairs.is_reordering(1, 0));
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "move pruning")]
pub struct MovePairs {
    /// By first move and second.
    products: Vec<Product>,
    successors: Vec<Vec<u16>>,
}

impl MovePairs {
    /// From the effect of each move, the effect of none, and the function that gives that of one and then another.
    ///
    /// # Panics
    /// If there are more than 65,535 moves.
    pub fn new<T: Eq + Hash>(moves: &[T], identity: &T, then: impl Fn(&T, &T) -> T) -> Self {
        let numbers = 0..u16::try_from(moves.len()).expect("a move's number has 16 bits");
        let (singles, mut pairs) = (HashMap::from_iter(moves.iter().zip(numbers.clone()).rev()), HashSet::default());
        let product = |both: T| match singles.get(&both) {
            Some(&single) => Product::Single(single),
            None if both == *identity => Product::Nothing,
            None if pairs.insert(both) => Product::New,
            None => Product::EarlierPair,
        };
        let both = moves.iter().flat_map(|first| moves.iter().map(|second| then(first, second)));
        let products: Vec<Product> = both.map(product).collect();
        let successors = |row: &[Product]| {
            numbers
                .clone()
                .filter(|&next| matches!(row[usize::from(next)], Product::New | Product::EarlierPair))
                .collect()
        };
        Self { successors: products.chunks(moves.len().max(1)).map(successors).collect(), products }
    }

    /// The moves that neither take `last` back nor merge with it.
    #[inline(always)]
    pub fn after(&self, last: usize) -> impl Iterator<Item = usize> {
        self.successors[last].iter().map(|&next| next.into())
    }

    /// What the two come to.
    #[inline(always)]
    pub fn product(&self, first: usize, second: usize) -> Product {
        self.products[first * self.successors.len() + second]
    }

    /// Whether the two come to the same as an earlier pair.
    #[inline(always)]
    pub fn is_reordering(&self, last: usize, next: usize) -> bool {
        matches!(self.product(last, next), Product::EarlierPair)
    }
}
