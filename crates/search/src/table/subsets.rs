//! Ranks the ways to place like pieces.

use std::iter;

use crate::set_bits;

/// The masks with `ones` of their low `bits` set, numbered in increasing order.
///
/// ```
/// let pairs = idastar::table::Subsets::new(4, 2);
/// assert_eq!(pairs.iter().collect::<Vec<_>>(), [0b0011, 0b0101, 0b0110, 0b1001, 0b1010, 0b1100]);
/// assert_eq!((pairs.rank(0b1001), pairs.unrank(3)), (3, 0b1001));
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "combinations", alias = "combinadic")]
pub struct Subsets {
    bits: u32,
    ones: u32,
    /// A rank is a sum over the set bits, so each half of a short mask can look up its share.
    /// Both are empty for long masks.
    low_shares: Vec<u32>,
    high_shares: Vec<u32>,
}

const LONGEST_SHORT_MASK: u32 = 28;

static BINOMIALS: [[u64; 66]; 65] = {
    let mut table = [[0; 66]; 65];
    let mut n = 0;
    while n <= 64 {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

impl Subsets {
    /// The subsets of `ones` out of `bits`.
    ///
    /// # Panics
    /// Unless `ones <= bits <= 64`.
    pub fn new(bits: u32, ones: u32) -> Self {
        assert!(ones <= bits && bits <= 64, "no subsets of {ones} out of {bits}");
        let mut subsets = Self { bits, ones, low_shares: Vec::new(), high_shares: Vec::new() };
        if bits <= LONGEST_SHORT_MASK {
            let half = bits / 2;
            let (low, high) = (&mut subsets.low_shares, &mut subsets.high_shares);
            (*low, *high) = (vec![0; 1 << half], vec![0; 1 << (bits - half)]);
            // Each share is that of a mask with one bit fewer, plus that bit's own.
            for mask in 1..low.len() {
                let bit = mask.ilog2() as usize;
                low[mask] = low[mask ^ 1 << bit] + BINOMIALS[bit][mask.count_ones() as usize] as u32;
            }
            for mask in 1..high.len() {
                let (bit, place) = (half + mask.trailing_zeros(), (ones + 1).saturating_sub(mask.count_ones()));
                high[mask] = high[mask & (mask - 1)] + BINOMIALS[bit as usize][place as usize] as u32;
            }
        }
        subsets
    }

    /// The number of ways to choose `ones` out of `bits`.
    ///
    /// # Panics
    /// If `bits` exceeds 64.
    pub fn count(bits: u32, ones: u32) -> u64 {
        BINOMIALS[bits as usize].get(ones as usize).copied().unwrap_or(0)
    }

    /// The number of masks.
    pub fn size(&self) -> u64 {
        Self::count(self.bits, self.ones)
    }

    /// Every mask, in order.
    pub fn iter(&self) -> impl Iterator<Item = u64> + use<> {
        Self::masks(self.bits, self.ones)
    }

    /// The number of a mask of this family.
    #[inline]
    pub fn rank(&self, mask: u64) -> usize {
        if self.low_shares.is_empty() {
            return rank_of(mask) as usize;
        }
        let low = self.low_shares[mask as usize & (self.low_shares.len() - 1)];
        (low + self.high_shares[(mask >> (self.bits / 2)) as usize]) as usize
    }

    /// The mask with this number.
    #[inline]
    pub fn unrank(&self, rank: usize) -> u64 {
        let (mut rank, mut ones, mut mask) = (rank as u64, self.ones as usize, 0);
        for bit in (0..self.bits as usize).rev() {
            let without = BINOMIALS[bit][ones];
            let is_set = rank >= without;
            rank -= without * u64::from(is_set);
            ones -= usize::from(is_set);
            mask |= u64::from(is_set) << bit;
        }
        mask
    }

    /// Every mask with `ones` of its low `bits` set, in order.
    ///
    /// # Panics
    /// If `bits` exceeds 64.
    pub fn masks(bits: u32, ones: u32) -> impl Iterator<Item = u64> {
        let first = !u64::MAX.unbounded_shl(ones);
        // The lowest run of ones carries one up, and the rest of it drops to the bottom.
        let next = |&mask: &u64| {
            let carried = mask.wrapping_add(mask & mask.wrapping_neg());
            Some(carried | (mask ^ carried).unbounded_shr(mask.trailing_zeros() + 2))
        };
        iter::successors(Some(first), next).take(Self::count(bits, ones) as usize)
    }
}

/// The rank of a mask, bit by bit.
#[inline]
fn rank_of(mask: u64) -> u64 {
    set_bits(mask).zip(1..).map(|(bit, ones): (_, usize)| BINOMIALS[bit][ones]).sum()
}
