//! Rows of bytes that are added and compared all at once.

use wide::u8x16;

/// Arithmetic wraps.
pub(crate) trait Lanes: Copy + Sync {
    const COUNT: usize;

    fn splat(value: u8) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn highest(self) -> u8;
    fn set(&mut self, lane: usize, value: u8);
}

impl Lanes for u8 {
    const COUNT: usize = 1;

    fn splat(value: u8) -> Self {
        value
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn highest(self) -> u8 {
        self
    }

    fn set(&mut self, _: usize, value: u8) {
        *self = value;
    }
}

impl Lanes for u8x16 {
    const COUNT: usize = 16;

    fn splat(value: u8) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn highest(self) -> u8 {
        self.reduce_max()
    }

    fn set(&mut self, lane: usize, value: u8) {
        self.as_mut_array()[lane] = value;
    }
}

impl<L: Lanes> Lanes for [L; 2] {
    const COUNT: usize = 2 * L::COUNT;

    fn splat(value: u8) -> Self {
        [L::splat(value); 2]
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        [self[0].plus(other[0]), self[1].plus(other[1])]
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        [self[0].minus(other[0]), self[1].minus(other[1])]
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        [self[0].greater(other[0]), self[1].greater(other[1])]
    }

    #[inline(always)]
    fn highest(self) -> u8 {
        self[0].greater(self[1]).highest()
    }

    fn set(&mut self, lane: usize, value: u8) {
        self[lane / L::COUNT].set(lane % L::COUNT, value);
    }
}
