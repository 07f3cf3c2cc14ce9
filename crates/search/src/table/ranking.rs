//! Ranks permutations and tuples of digits.

/// The partial permutations of `chosen` different items out of `0..items`, ranked in dictionary order by their Lehmer
/// code: each item less the number of smaller ones before it.
///
/// ```
/// let pairs = idastar::table::Lehmer::new(4, 2);
/// assert_eq!((pairs.size(), pairs.rank(&[0, 1]), pairs.rank(&[2, 1])), (12, 0, 7));
///
/// let mut pair = [0; 2];
/// pairs.unrank(7, &mut pair);
/// assert_eq!(pair, [2, 1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "permutations", alias = "factoradic")]
pub struct Lehmer {
    items: usize,
    chosen: usize,
}

impl Lehmer {
    /// The partial permutations; whole ones if `chosen` is `items`.
    ///
    /// # Panics
    /// Unless `chosen <= items <= 127`.
    pub fn new(items: usize, chosen: usize) -> Self {
        assert!(chosen <= items && items <= 127, "no permutations of {chosen} out of {items}");
        Self { items, chosen }
    }

    /// How many there are. It saturates.
    pub fn size(&self) -> u128 {
        (0..self.chosen).fold(1, |size: u128, taken| size.saturating_mul((self.items - taken) as u128))
    }

    /// The number of a permutation.
    #[inline]
    pub fn rank(&self, order: &[u8]) -> usize {
        let digit = |at: usize| order[at] - Self::smaller([order[at]], order[..at].iter().map(|&item| [item]))[0];
        (0..self.chosen).fold(0, |rank, at| rank * (self.items - at) + usize::from(digit(at)))
    }

    /// Fills `order` with the permutation of this number.
    #[inline]
    pub fn unrank(&self, mut rank: usize, order: &mut [u8]) {
        for at in (0..self.chosen).rev() {
            (order[at], rank) = ((rank % (self.items - at)) as u8, rank / (self.items - at));
        }
        Self::decode(&mut order[..self.chosen]);
    }

    /// The code of up to eight items below 128, a byte each from the lowest: each less the earlier ones that are smaller.
    /// Bytes after the last item mean nothing.
    ///
    /// ```
    /// let code = idastar::table::Lehmer::encode_word(u64::from_le_bytes([2, 0, 3, 1, 0, 0, 0, 0]));
    /// assert_eq!(code.to_le_bytes()[..4], [2, 0, 1, 0]);
    /// ```
    #[inline(always)]
    pub fn encode_word(items: u64) -> u64 {
        const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
        // A byte's high bit survives the subtraction if the earlier item is no greater.
        let smaller = |bits: u32| (((items | HIGH_BITS) - (items << bits)) & HIGH_BITS << bits) >> 7;
        items.wrapping_sub(
            smaller(8) + smaller(16) + smaller(24) + smaller(32) + smaller(40) + smaller(48) + smaller(56),
        )
    }

    /// How many of `others` are smaller than `item`, of which every digit of the code is made. It counts for several
    /// permutations at once, one in each lane of a vector. Items are below 128.
    #[inline(always)]
    pub fn smaller<const LANES: usize>(
        item: [u8; LANES],
        others: impl IntoIterator<Item = [u8; LANES]>,
    ) -> [u8; LANES] {
        let mut count = [0u8; LANES];
        for other in others {
            // Vector instructions compare signed bytes.
            for lane in 0..LANES {
                count[lane] = count[lane].wrapping_add(u8::from((other[lane] as i8) < item[lane] as i8));
            }
        }
        count
    }

    /// Turns a Lehmer code back into its items.
    #[inline]
    pub fn decode(code: &mut [u8]) {
        for at in (0..code.len()).rev() {
            let item = code[at];
            code[at + 1..].iter_mut().for_each(|later| *later += u8::from(*later >= item));
        }
    }
}

/// Tuples whose digits each have a radix of their own, numbered in dictionary order.
///
/// ```
/// let clock = idastar::table::MixedRadix::new([24, 60]);
/// assert_eq!((clock.size(), clock.rank([2, 5])), (1440, 125));
///
/// let mut time = [0; 2];
/// clock.unrank(125, &mut time);
/// assert_eq!(time, [2, 5]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MixedRadix {
    radices: Vec<usize>,
}

impl MixedRadix {
    /// The radices, from the most significant digit's.
    ///
    /// # Panics
    /// If one is 0.
    pub fn new(radices: impl IntoIterator<Item = usize>) -> Self {
        let radices: Vec<usize> = radices.into_iter().collect();
        assert!(!radices.contains(&0), "a digit needs a radix of at least 1");
        Self { radices }
    }

    /// How many tuples there are. It saturates.
    pub fn size(&self) -> u128 {
        self.radices.iter().fold(1, |size: u128, &radix| size.saturating_mul(radix as u128))
    }

    /// The number of a tuple. Digits past the last radix are not read.
    #[inline(always)]
    pub fn rank(&self, digits: impl IntoIterator<Item = usize>) -> usize {
        let mut rank = 0;
        for (radix, digit) in self.radices.iter().zip(digits) {
            rank = rank * radix + digit;
        }
        rank
    }

    /// Fills `digits` with the tuple of this number.
    #[inline]
    pub fn unrank(&self, mut rank: usize, digits: &mut [usize]) {
        for (digit, &radix) in digits[..self.radices.len()].iter_mut().zip(&self.radices).rev() {
            // Many processors divide 32 bits several times as fast as 64.
            let narrow = u32::try_from(rank).ok().zip(u32::try_from(radix).ok());
            let higher = narrow.map_or_else(|| rank / radix, |(rank, radix)| (rank / radix) as usize);
            (*digit, rank) = (rank - higher * radix, higher);
        }
    }
}
