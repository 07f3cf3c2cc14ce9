//! Permutations by number.

use arrayvec::ArrayVec;

/// A permutation's number in dictionary order.
pub(crate) fn rank_order(items: &[u8]) -> usize {
    (0..items.len())
        .fold(0, |rank, at| rank * (items.len() - at) + items[at..].iter().filter(|&&item| item < items[at]).count())
}

/// The permutation of `0..length` with this number.
pub(crate) fn unrank_order<const N: usize>(length: usize, mut rank: usize) -> ArrayVec<u8, N> {
    let mut items = ArrayVec::<u8, N>::new();
    for size in 1..=length {
        let first = (rank % size) as u8;
        rank /= size;
        items.iter_mut().for_each(|item| *item += u8::from(*item >= first));
        items.insert(0, first);
    }
    items
}
