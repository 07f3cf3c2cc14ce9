//! Squares, and sets of them in one word.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use idastar::set_bits;

/// A square. Numbers follow the order of names (a1, a2, .. b1, ..), so bit order is move order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Square(u8);

impl Square {
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u8)
    }

    /// Masked, which spares the bounds check on a table of 64.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0 % 64)
    }
}

/// A set of squares, which iterates in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bitboard(pub u64);

impl Bitboard {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    #[inline]
    pub fn of(square: Square) -> Self {
        Self(1 << square.index())
    }

    /// This set if `condition` holds, and else none, without a branch.
    #[inline]
    pub fn when(self, condition: bool) -> Self {
        Self(self.0 & u64::from(condition).wrapping_neg())
    }

    #[inline]
    pub fn has(self, square: Square) -> bool {
        self.0 >> square.index() & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The first square of a set that has one.
    #[inline]
    pub fn first(self) -> Square {
        Square(self.0.trailing_zeros() as u8)
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let first = set_bits(self.0).next()?;
        self.0 &= self.0 - 1;
        Some(Square::new(first))
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::NONE, |set, square| set | Self::of(square))
    }
}

macro_rules! set_operator {
    ($trait:ident, $method:ident, $operation:expr) => {
        impl $trait for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self($operation(self.0, other.0))
            }
        }
    };
}

set_operator!(BitAnd, bitand, u64::bitand);
set_operator!(BitOr, bitor, u64::bitor);
set_operator!(BitXor, bitxor, u64::bitxor);
set_operator!(Sub, sub, |kept: u64, removed: u64| kept & !removed);

/// Takes bit `at` out of `mask`, and moves the bits above it down.
#[inline]
pub(crate) fn remove_bit(mask: u64, at: usize) -> u64 {
    let below = (1 << at) - 1;
    mask & below | mask >> 1 & !below
}

/// Opens a zero at bit `at`, and moves the bits from there up.
#[inline]
pub(crate) fn insert_zero(mask: u64, at: usize) -> u64 {
    let below = (1 << at) - 1;
    mask & below | (mask & !below) << 1
}
