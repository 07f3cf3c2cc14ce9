//! The compact state, and its moves.
//!
//! Blocks that can stand in for each other are of one *kind*. A position has the number of its kind at each block's anchor,
//! with a bit plane for each binary digit. So positions that differ only in which block is which are equal.

use idastar::{Budget, Puzzle, set_bits};

use crate::frame::{DIRECTIONS, Frame};
use crate::metric::Metric;

/// Enough for a kind on each of 64 cells.
pub(crate) const MOST_PLANES: usize = 7;
/// Most boards have at most seven kinds of block, which take so many planes.
pub(crate) const USUAL_PLANES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position<const PLANES: usize>(pub [u64; PLANES]);

impl<const PLANES: usize> std::hash::Hash for Position<PLANES> {
    /// An array would hash as a slice of bytes, which is slower.
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&plane| hasher.write_u64(plane));
    }
}

impl<const PLANES: usize> Position<PLANES> {
    /// The same on fewer planes, if the layout's kinds fit them.
    pub fn narrowed(&self, layout: &Layout) -> Option<Position<USUAL_PLANES>> {
        self.0.first_chunk().filter(|_| layout.kinds.len() < 1 << USUAL_PLANES).copied().map(Position)
    }

    #[cfg(feature = "kit")]
    pub fn widened(&self) -> Position<MOST_PLANES> {
        Position(std::array::from_fn(|plane| self.0.get(plane).copied().unwrap_or(0)))
    }

    /// The anchors of the blocks of a kind.
    #[inline(always)]
    pub fn anchors(&self, kind: &Kind) -> u64 {
        (0..PLANES).fold(u64::MAX, |anchors, digit| anchors & (self.0[digit] ^ kind.zeros[digit]))
    }

    #[inline(always)]
    fn kind_at(&self, bit: usize) -> usize {
        (0..PLANES).fold(0, |kind, digit| kind | ((self.0[digit] >> bit & 1) as usize) << digit)
    }

    /// Puts blocks of a kind on these anchors, or takes them off.
    #[inline(always)]
    pub fn toggle(&mut self, kind: usize, anchors: u64) {
        (0..PLANES).for_each(|digit| self.0[digit] ^= anchors & (kind as u64 >> digit & 1).wrapping_neg());
    }
}

/// One block's way from one place to another. [`Blocks::name`](crate::Blocks::name) writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Its anchor, before and after.
    pub(crate) from: u8,
    pub(crate) to: u8,
    /// Its cells before.
    pub(crate) cells: u64,
}

/// Cells as their distances in bits from an anchor, padded so that the usual block takes no loop.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Offsets([u32; 3], Vec<u32>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    /// The cells, shifted down to bit 0, and how far the anchor is from there.
    shape: u64,
    pub lead: u32,
    /// The cells besides the anchor.
    others: Offsets,
    /// For each plane, all ones if the kind's number has a 0 there.
    zeros: [u64; MOST_PLANES],
    /// For each direction, the anchors from which it may take a step in an empty frame.
    pub movable: [u64; DIRECTIONS],
    /// For each direction, the offset of one cell that such a step enters.
    fronts: [u32; DIRECTIONS],
    /// The anchors at which the goal wants one.
    pub homes: u64,
}

impl Kind {
    /// The kind of this block. Kinds are numbered from 1. With `lanes`, a block that is a cell wide and longer than that
    /// moves only along its length.
    pub fn new(number: usize, frame: &Frame, block: u64, lanes: bool) -> Self {
        let (anchor, lowest, places) = (frame.anchor(block) as u32, block.trailing_zeros(), frame.places_for(block));
        let mut offsets = set_bits(block.rotate_right(anchor)).skip(1).map(|offset| offset as u32);
        let others = Offsets([(); 3].map(|()| offsets.next().unwrap_or(0)), offsets.collect());
        let is_long =
            |direction: usize| (block & frame.inner[direction]).rotate_left(frame.strides[direction]) & block != 0;
        let movable: [u64; DIRECTIONS] = std::array::from_fn(|direction| {
            let is_across_lane = lanes && !is_long(direction) && is_long(direction ^ 2);
            let next_fits = places.rotate_right(frame.strides[direction]) & frame.inner[direction];
            if is_across_lane { 0 } else { places & next_fits }
        });
        let fronts =
            frame.strides.map(|stride| (block.rotate_left(stride) & !block).rotate_right(anchor).trailing_zeros());
        let zeros = std::array::from_fn(|digit| (number as u64 >> digit & 1).wrapping_sub(1));
        Self { shape: block >> lowest, lead: anchor - lowest, others, zeros, movable, fronts, homes: 0 }
    }

    /// The cells of the blocks on these anchors. They do not overlap, so the product has no carries.
    #[inline(always)]
    pub fn cells(&self, anchors: u64) -> u64 {
        (anchors >> self.lead).wrapping_mul(self.shape)
    }

    /// For a kind that keeps to a lane: 0 if that is a column, and 1 if it is a row.
    #[inline(always)]
    pub fn axis(&self) -> usize {
        usize::from(self.movable[0] == 0)
    }

    /// The anchors from which a step in this direction would enter one of these cells, as far as one cell of its front tells.
    #[inline(always)]
    fn facing(&self, direction: usize, cells: u64) -> u64 {
        self.movable[direction] & cells.rotate_right(self.fronts[direction])
    }

    /// The anchors at which all its cells would be among the `free` ones.
    #[inline(always)]
    fn fits(&self, free: u64) -> u64 {
        let (Offsets(usual, more), fit) = (&self.others, |fits: u64, &offset: &u32| fits & free.rotate_right(offset));
        let fits = usual.iter().fold(free, fit);
        if more.is_empty() { fits } else { more.iter().fold(fits, fit) }
    }
}

/// What stays the same as a board's blocks move: its walls, its kinds, and what the goal asks of them.
#[derive(Debug)]
pub(crate) struct Layout {
    pub frame: Frame,
    pub metric: Metric,
    pub walls: u64,
    pub kinds: Vec<Kind>,
    /// The cells that must be empty in the goal.
    pub cleared: u64,
    /// For each anchor, where the metric lets one move take it.
    pub ranges: Vec<u64>,
    /// If every block keeps to a lane, and goes any distance along it in one move: for each cell, its column and its row.
    pub lanes: Option<Vec<[u64; 2]>>,
}

impl Layout {
    /// The block that has just moved, if a second move of it would make one with the first.
    #[inline(always)]
    fn resting_after(&self, last: &Move) -> u64 {
        u64::from(self.metric == Metric::Path || self.lanes.is_some()) << last.to
    }
}

/// The rules for one layout, on so many planes as its kinds need.
pub(crate) struct Rules<'a, const PLANES: usize>(pub &'a Layout);

impl<'a, const PLANES: usize> Rules<'a, PLANES> {
    /// Each kind, with the anchors of its blocks.
    #[inline(always)]
    pub fn kinds(&self, position: Position<PLANES>) -> impl Iterator<Item = (&'a Kind, u64)> + use<'a, PLANES> {
        self.0.kinds.iter().map(move |kind| (kind, position.anchors(kind)))
    }

    #[inline(always)]
    pub fn empty(&self, position: Position<PLANES>) -> u64 {
        self.kinds(position)
            .fold(self.0.frame.all & !self.0.walls, |empty, (kind, anchors)| empty & !kind.cells(anchors))
    }

    /// The moves of the blocks that are not on the `resting` anchors.
    #[inline(always)]
    pub fn moves_but(&self, position: Position<PLANES>, resting: u64) -> Moves<'a, PLANES> {
        let (empty, mut movers) = (self.empty(position), 0);
        // Most blocks are hemmed in, which this shows for a whole kind at once.
        for (kind, anchors) in self.kinds(position) {
            movers |= anchors & (0..DIRECTIONS).fold(0, |free, direction| free | kind.facing(direction, empty));
        }
        Moves {
            layout: self.0,
            position,
            empty,
            movers: movers & !resting,
            targets: 0,
            mv: Move { from: 0, to: 0, cells: 0 },
        }
    }
}

/// The moves of some blocks, in move order.
pub(crate) struct Moves<'a, const PLANES: usize> {
    layout: &'a Layout,
    position: Position<PLANES>,
    empty: u64,
    movers: u64,
    /// Where the block of `mv` has still to go.
    targets: u64,
    mv: Move,
}

impl<const PLANES: usize> Iterator for Moves<'_, PLANES> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let Layout { frame, kinds, ranges, .. } = self.layout;
        while self.targets == 0 {
            let from = set_bits(self.movers).next()?;
            let number = self.position.kind_at(from);
            let kind = &kinds[number - 1];
            self.movers &= self.movers - 1;
            self.mv = Move { from: from as u8, to: 0, cells: kind.cells(1 << from) };
            let fits = kind.fits(self.empty | self.mv.cells);
            self.targets = frame.flood(1 << from, fits & ranges[from], &kind.movable) ^ 1 << from;
        }
        let to = self.targets.trailing_zeros() as u8;
        self.targets &= self.targets - 1;
        Some(Move { to, ..self.mv })
    }
}

impl<const PLANES: usize> Puzzle for Rules<'_, PLANES> {
    type State = Position<PLANES>;
    type Move = Move;

    const MAY_HAVE_FREE_MOVES: bool = false;

    #[inline(always)]
    fn moves(&self, position: &Position<PLANES>) -> impl Iterator<Item = Move> {
        self.moves_but(*position, 0)
    }

    #[inline(always)]
    fn moves_after(&self, position: &Position<PLANES>, last: &Move) -> impl Iterator<Item = Move> {
        self.moves_but(*position, self.0.resting_after(last)).filter(|mv| (mv.from, mv.to) != (last.to, last.from))
    }

    #[inline(always)]
    fn canonical_moves(
        &self,
        position: &Position<PLANES>,
        last: Option<&Move>,
        _: Budget<'_>,
    ) -> impl Iterator<Item = Move> {
        self.moves_but(*position, last.map_or(0, |last| self.0.resting_after(last)))
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position<PLANES>, mv: &Move) {
        // The block is on one of the two anchors, and no other block is on either.
        let kind = position.kind_at(mv.from.into()) | position.kind_at(mv.to.into());
        position.toggle(kind, 1 << mv.from | 1 << mv.to);
    }

    #[inline(always)]
    fn undo(&self, position: &mut Position<PLANES>, mv: &Move) {
        self.apply(position, mv);
    }

    #[inline]
    fn is_goal(&self, position: &Position<PLANES>) -> bool {
        // The kinds that the goal names come first.
        let mut named = self.kinds(*position).take_while(|(kind, _)| kind.homes != 0);
        named.all(|(kind, anchors)| kind.homes & !anchors == 0) && self.0.cleared & !self.empty(*position) == 0
    }
}
