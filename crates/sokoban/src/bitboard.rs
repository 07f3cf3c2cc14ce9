//! Sets of cells as bits, and a room in such sets. A step of every cell of a set is one shift.

use std::array::from_fn;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, Sub};

use idastar::set_bits;

use crate::direction::Direction::{self, Down, Left, Right, Up};
use crate::room::Room;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bitboard<const WORDS: usize>([u64; WORDS]);

macro_rules! word_by_word {
    ($($trait:ident $method:ident $operation:expr;)*) => {$(
        impl<const WORDS: usize> $trait for Bitboard<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                (0..WORDS).for_each(|word| self.0[word] = $operation(self.0[word], other.0[word]));
                self
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand |one: u64, other: u64| one & other;
    BitOr bitor |one: u64, other: u64| one | other;
    Sub sub |one: u64, other: u64| one & !other;
}

impl<const WORDS: usize> Hash for Bitboard<WORDS> {
    /// An array would hash as a slice of bytes, which is slower.
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bitboard<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::toggled)
    }
}

impl<const WORDS: usize> Bitboard<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn of(cell: usize) -> Self {
        Self::EMPTY.toggled(cell)
    }

    #[inline(always)]
    pub fn toggled(mut self, cell: usize) -> Self {
        self.0[cell / 64 % WORDS] ^= 1 << (cell % 64);
        self
    }

    #[inline(always)]
    pub fn has(&self, cell: usize) -> bool {
        self.0[cell / 64 % WORDS] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// In rising order.
    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| set_bits(self.0[word]).map(move |bit| 64 * word + bit))
    }

    /// Each cell plus 1 to 63.
    #[inline(always)]
    fn raised(self, by: usize) -> Self {
        Self(from_fn(|word| self.0[word] << by | if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 }))
    }

    #[inline(always)]
    fn lowered(self, by: usize) -> Self {
        Self(from_fn(|word| self.0[word] >> by | if word + 1 < WORDS { self.0[word + 1] << (64 - by) } else { 0 }))
    }
}

/// A room of up to 64 times `WORDS` cells. The walls take two of a level's 64 columns, so a row is shorter than a word.
pub(crate) struct BitRoom<const WORDS: usize> {
    pub columns: usize,
    pub floor: Bitboard<WORDS>,
    pub goals: Bitboard<WORDS>,
    /// The cells onto which a box is worth pushing.
    pub live: Bitboard<WORDS>,
    /// For each direction, the floor that has floor there.
    exits: [Bitboard<WORDS>; 4],
}

impl<const WORDS: usize> BitRoom<WORDS> {
    pub fn new(room: &Room, is_live: impl Fn(usize) -> bool) -> Self {
        Self {
            columns: room.columns,
            floor: room.floor().collect(),
            goals: room.goals.iter().copied().collect(),
            live: room.floor().filter(|&cell| is_live(cell)).collect(),
            exits: Direction::ALL.map(|way| room.floor().filter(|&cell| room.next(cell, way).is_some()).collect()),
        }
    }

    /// The floor that is one step from these cells.
    #[inline(always)]
    pub fn step(&self, cells: Bitboard<WORDS>, direction: Direction) -> Bitboard<WORDS> {
        let leaving = cells & self.exits[direction as usize];
        match direction {
            Left => leaving.lowered(1),
            Up => leaving.lowered(self.columns % 64),
            Right => leaving.raised(1),
            Down => leaving.raised(self.columns % 64),
        }
    }

    #[inline(always)]
    pub fn neighbours(&self, cells: Bitboard<WORDS>) -> Bitboard<WORDS> {
        self.step(cells, Left) | self.step(cells, Up) | self.step(cells, Right) | self.step(cells, Down)
    }

    /// All that the player reaches from these cells.
    #[inline(always)]
    pub fn flood(&self, mut cells: Bitboard<WORDS>, boxes: Bitboard<WORDS>) -> Bitboard<WORDS> {
        loop {
            // Two steps for each test, as the branch is what costs.
            let near = cells | (self.neighbours(cells) - boxes);
            cells = near | (self.neighbours(near) - boxes);
            if cells == near {
                return cells;
            }
        }
    }

    /// The boxes that have a free live cell in this direction.
    #[inline(always)]
    pub fn pushable(&self, boxes: Bitboard<WORDS>, direction: Direction) -> Bitboard<WORDS> {
        boxes & self.step(self.live - boxes, direction.opposite())
    }
}
