//! Sets of cells in one word.

use std::iter;

/// The positions of the set bits of `mask`, from the lowest.
///
/// ```
/// assert!(idastar::set_bits(0b10110).eq([1, 2, 4]));
/// ```
#[inline]
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}
