//! A pattern: the places of a few pieces, ranked for a pattern database.
//!
//! A piece is followed by one of its cells. A cell is a *slot*, which holds a whole piece, and a *twist* within it.

use std::array::from_fn;
use std::sync::Arc;

use arrayvec::ArrayVec;
use idastar::set_bits;
use idastar::table::{Lehmer, MixedRadix, Space};

use super::cell_map::{CellMap, Cells, MOST_CELLS, at};
use super::moves::SmallMoves;
use super::pieces::Pieces;
use super::ranking::{Digit, Images, LANES, MOST_PIECES};
use super::vector;

/// The cell of each tracked piece. The entries past them mean nothing.
pub(crate) type Places = [u8; MOST_PIECES];

/// As a [`Space`], its states are their ranks.
#[derive(Clone)]
pub(crate) struct Pattern {
    /// The goal cell that stands for each tracked piece. Those of one orbit are together.
    pub homes: ArrayVec<u8, MOST_PIECES>,
    /// For each piece, the cells that it may have in a goal.
    goal_cells: ArrayVec<u64, MOST_PIECES>,
    /// Those past the tracked pieces have no weight.
    digits: [Digit; MOST_PIECES],
    /// By cell. The slots of an orbit are numbered after those of the orbits before it.
    slot_of: Cells,
    twist_of: Cells,
    /// By slot, its cells.
    cells_of: Vec<Vec<u8>>,
    radices: MixedRadix,
    /// By group of moves and then by cell. The last group is filled up with the identity.
    forward: Arc<[[Images; MOST_CELLS]]>,
    backward: Arc<[[Images; MOST_CELLS]]>,
}

impl Pattern {
    /// `homes` are cells of different pieces, and pieces that can trade places are given by cells of the same orbit.
    pub fn new(homes: &[u8], pieces: &Pieces, moves: &SmallMoves) -> Self {
        let mut homes: ArrayVec<u8, MOST_PIECES> = homes.iter().copied().collect();
        homes.sort_by_key(|&home| pieces.shapes.orbits[usize::from(home)]);
        let (mut digits, mut radices) = ([Digit::default(); MOST_PIECES], Vec::new());
        let (mut slot_of, mut twist_of, mut cells_of) = ([0; MOST_CELLS], [0; MOST_CELLS], Vec::<Vec<u8>>::new());
        for same_orbit in
            homes.chunk_by(|&a, &b| pieces.shapes.orbits[usize::from(a)] == pieces.shapes.orbits[usize::from(b)])
        {
            let (orbit, first_slot, earlier) =
                (pieces.shapes.orbits[usize::from(same_orbit[0])], cells_of.len(), radices.len());
            for slot in set_bits(orbit)
                .map(|cell| (cell, pieces.shapes.piece(cell) & orbit))
                .filter(|&(cell, slot)| slot.trailing_zeros() as usize == cell)
            {
                for (twist, cell) in set_bits(slot.1).enumerate() {
                    (slot_of[cell], twist_of[cell]) = (cells_of.len() as u8, twist as u8);
                }
                cells_of.push(set_bits(slot.1).map(|cell| cell as u8).collect());
            }
            for taken in 0..same_orbit.len() {
                let twists = cells_of[first_slot].len() as u8;
                digits[radices.len()] = Digit { first_slot: (first_slot - earlier) as u8, twists, weight: 0 };
                radices.push((cells_of.len() - first_slot - taken) * cells_of[first_slot].len());
            }
        }
        let images = |group: &[CellMap], cell: usize| {
            let cells: [u8; LANES] = from_fn(|lane| group.get(lane).map_or(cell as u8, |map| map.0[cell]));
            Images { slots: cells.map(|cell| at(&slot_of, cell)), twists: cells.map(|cell| at(&twist_of, cell)) }
        };
        let groups = |maps: &[CellMap]| maps.chunks(LANES).map(|group| from_fn(|cell| images(group, cell))).collect();
        // Patterns too large for 32 bits are only ever asked their size.
        for (piece, digit) in digits.iter_mut().enumerate().take(radices.len()) {
            digit.weight = radices[piece + 1..].iter().fold(1, |all: u32, &radix| all.wrapping_mul(radix as u32));
        }
        Self {
            goal_cells: homes.iter().map(|&home| pieces.goal_cells[usize::from(home)]).collect(),
            radices: MixedRadix::new(radices),
            forward: groups(&moves.maps),
            backward: groups(&moves.inverses),
            homes,
            digits,
            slot_of,
            twist_of,
            cells_of,
        }
    }

    /// All that its table depends on, besides the moves.
    pub fn key(&self) -> impl std::hash::Hash + use<> {
        (self.homes.clone(), self.goal_cells.clone())
    }

    /// The rank of the pattern in which piece number `i` is on `place(i)`. Past the tracked pieces, any place will do.
    #[inline(always)]
    pub fn rank_by(&self, place: impl Fn(usize) -> u8) -> usize {
        let (mut slots, mut twists, mut rank) = (0, [0; MOST_PIECES], 0);
        for (piece, twist) in twists.iter_mut().enumerate() {
            let cell = place(piece);
            slots |= u64::from(at(&self.slot_of, cell)) << (8 * piece);
            *twist = at(&self.twist_of, cell);
        }
        let code = Lehmer::encode_word(slots);
        for (piece, digit) in self.digits.iter().enumerate() {
            rank += digit.value((code >> (8 * piece)) as u8, twists[piece]);
        }
        rank as usize
    }

    /// The ranks after each move, a group at a time.
    #[inline(always)]
    pub fn ranks_after<'a>(&'a self, places: &'a Places) -> impl Iterator<Item = [u32; LANES]> {
        self.forward.iter().map(|group| self.ranks(group, places))
    }

    /// [`rank_by`](Self::rank_by) in every lane.
    #[inline(always)]
    fn ranks(&self, group: &[Images; MOST_CELLS], places: &Places) -> [u32; LANES] {
        let mut images = [&group[0]; MOST_PIECES];
        for (image, &cell) in images.iter_mut().zip(places) {
            *image = &group[usize::from(cell) % MOST_CELLS];
        }
        vector::ranks(&self.digits[..self.homes.len()], &images)
    }

    #[inline]
    fn places(&self, rank: u32) -> Places {
        let (mut digits, mut places, pieces) = ([0; MOST_PIECES], [0; MOST_PIECES], self.homes.len());
        self.radices.unrank(rank as usize, &mut digits);
        for piece in 0..pieces {
            let (digit, Digit { first_slot, twists, .. }) = (digits[piece] as u8, self.digits[piece]);
            let (slot, twist) = if twists == 1 { (digit, 0) } else { (digit / twists, digit % twists) };
            (places[piece], digits[piece]) = (slot + first_slot, twist.into());
        }
        Lehmer::decode(&mut places[..pieces]);
        for piece in 0..pieces {
            places[piece] = self.cells_of[usize::from(places[piece])][digits[piece]];
        }
        places
    }

    /// Shows `visit` every way to put the pieces into goal cells.
    fn goal_places(&self, mut visit: impl FnMut(Places)) {
        self.complete(&mut [0; MOST_PIECES], 0, &mut visit);
    }

    fn complete(&self, places: &mut Places, piece: usize, visit: &mut impl FnMut(Places)) {
        let Some(&cells) = self.goal_cells.get(piece) else { return visit(*places) };
        for cell in set_bits(cells) {
            if places[..piece].iter().all(|&taken| at(&self.slot_of, taken) != self.slot_of[cell]) {
                places[piece] = cell as u8;
                self.complete(places, piece + 1, visit);
            }
        }
    }
}

impl Space for Pattern {
    type State = u32;

    fn size(&self) -> u128 {
        self.radices.size()
    }

    #[inline(always)]
    fn rank(&self, &rank: &u32) -> usize {
        rank as usize
    }

    #[inline(always)]
    fn unrank(&self, rank: usize) -> u32 {
        rank as u32
    }

    fn goals(&self, mut visit: impl FnMut(u32)) {
        self.goal_places(|places| visit(self.rank_by(|piece| places[piece]) as u32));
    }

    #[inline(always)]
    fn predecessors(&self, &rank: &u32, mut visit: impl FnMut(u32)) {
        let places = self.places(rank);
        self.backward.iter().for_each(|group| self.ranks(group, &places).into_iter().for_each(&mut visit));
    }

    #[inline(always)]
    fn any_successor(&self, &rank: &u32, mut test: impl FnMut(u32) -> bool) -> Option<bool> {
        Some(self.ranks_after(&self.places(rank)).any(|ranks| ranks.into_iter().any(&mut test)))
    }
}
