//! The graph of jumps: its connected parts and its distances.

use std::iter;

use crate::bitboard::{Bitboard, Square};

/// The squares one jump from each square.
#[derive(Clone, Debug)]
pub(crate) struct Jumps(pub [Bitboard; 64]);

impl Jumps {
    #[inline]
    pub fn from(&self, square: Square) -> Bitboard {
        self.0[square.index()]
    }

    #[inline]
    pub fn reach(&self, squares: Bitboard) -> Bitboard {
        squares.fold(Bitboard::NONE, |reach, square| reach | self.from(square))
    }
}

/// The jumps whose ends' numbers differ by the same amount, so that one shift makes them all. A rectangle has four strides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    length: u32,
    pub lower_ends: Bitboard,
}

impl Stride {
    #[inline(always)]
    pub fn up(self, squares: Bitboard) -> Bitboard {
        Bitboard(squares.0 << self.length)
    }

    #[inline(always)]
    pub fn down(self, squares: Bitboard) -> Bitboard {
        Bitboard(squares.0 >> self.length)
    }
}

/// The distance between squares that no jumps join.
const APART: u8 = 100;

#[derive(Clone, Debug)]
pub(crate) struct Connectivity {
    /// The connected parts of the board.
    pub parts: Vec<Bitboard>,
    /// Every jump joins one of these squares with one of the others, whatever the leap.
    pub light: Bitboard,
    pub strides: Vec<Stride>,
    distances: Vec<[u8; 64]>,
}

/// The squares of `within` at 0, 1, 2, .. jumps from `source`.
pub(crate) fn rings(jumps: &Jumps, source: Square, mut within: Bitboard) -> impl Iterator<Item = Bitboard> {
    iter::successors(Some(Bitboard::of(source)), move |&ring| {
        within = within - ring;
        Some(jumps.reach(ring) & within).filter(|next| !next.is_empty())
    })
}

impl Connectivity {
    pub fn new(jumps: &Jumps, all: Bitboard) -> Self {
        let lower_ends =
            |length: u32| all.filter(|&end| (jumps.from(end).0 >> length) >> end.index() & 1 == 1).collect();
        let strides = (1..all.len()).map(|length| Stride { length, lower_ends: lower_ends(length) });
        let strides = strides.filter(|stride| !stride.lower_ends.is_empty()).collect();
        let mut graph = Self { parts: Vec::new(), light: Bitboard::NONE, strides, distances: Vec::new() };
        for source in all {
            let mut distances = [APART; 64];
            for (distance, ring) in (0..).zip(rings(jumps, source, all)) {
                ring.for_each(|square| distances[square.index()] = distance);
            }
            graph.distances.push(distances);
            if !graph.parts.iter().any(|part| part.has(source)) {
                graph.parts.push(rings(jumps, source, all).flatten().collect());
                graph.light = graph.light | rings(jumps, source, all).step_by(2).flatten().collect();
            }
        }
        graph
    }

    /// The jumps that a knight needs from `square` to each square of an empty board.
    #[inline]
    pub fn distances(&self, square: Square) -> &[u8; 64] {
        &self.distances[square.index()]
    }
}
