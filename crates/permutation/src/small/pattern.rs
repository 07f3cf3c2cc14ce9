//! A pattern: the places of a few pieces, ranked for a pattern database.
//!
//! A piece is followed by one of its cells. A cell is a *slot*, which holds a whole piece, and a *twist* within it.
//! The rank has a digit for each piece: its slot among those still free, times the twists, plus its twist.

use std::array::from_fn;
use std::sync::Arc;

use arrayvec::ArrayVec;
use idastar::set_bits;
use idastar::table::{Lehmer, MixedRadix, Space};

use super::cell_map::{CellMap, Cells, MOST_CELLS, at};
use super::moves::SmallMoves;
use super::pieces::Pieces;

pub(crate) const MOST_PIECES: usize = 8;

/// The cell of each tracked piece. The entries past them mean nothing.
pub(crate) type Places = [u8; MOST_PIECES];

/// The moves whose ranks are worked out together, one in each lane of a vector.
pub(crate) const LANES: usize = 16;

/// The slots and twists to which a group of moves take one cell.
#[derive(Clone, Copy)]
struct Images {
    slots: [u8; LANES],
    twists: [u8; LANES],
}

/// [`from_fn`], which the compiler would leave as a call in the hot loops.
#[inline(always)]
fn inline_from_fn<T: Copy + Default, const N: usize>(item: impl Fn(usize) -> T) -> [T; N] {
    let mut array = [T::default(); N];
    for (index, place) in array.iter_mut().enumerate() {
        *place = item(index);
    }
    array
}

/// As a [`Space`], its states are their ranks.
#[derive(Clone)]
pub(crate) struct Pattern {
    /// The goal cell that stands for each tracked piece. Those of one orbit are together.
    pub homes: ArrayVec<u8, MOST_PIECES>,
    /// For each piece, the cells that it may have in a goal.
    goal_cells: ArrayVec<u64, MOST_PIECES>,
    /// For each piece, the twists in a slot, and the Lehmer digit of the first slot of its orbit.
    twists: [u8; MOST_PIECES],
    first_digits: [u8; MOST_PIECES],
    /// By cell. The slots of an orbit are numbered after those of the orbits before it.
    slot_of: Cells,
    twist_of: Cells,
    /// By slot, its cells.
    cells_of: Vec<Vec<u8>>,
    radices: MixedRadix,
    /// For each pair of pieces, their digits' place values within the pair, and the pair's within the rank.
    weights: [([u16; 2], u32); MOST_PIECES / 2],
    /// By group of moves and then by cell. The last group is filled up with the identity.
    forward: Arc<[[Images; MOST_CELLS]]>,
    backward: Arc<[[Images; MOST_CELLS]]>,
}

impl Pattern {
    /// `homes` are cells of different pieces, and pieces that can trade places are given by cells of the same orbit.
    pub fn new(homes: &[u8], pieces: &Pieces, moves: &SmallMoves) -> Self {
        let mut homes: ArrayVec<u8, MOST_PIECES> = homes.iter().copied().collect();
        homes.sort_by_key(|&home| pieces.shapes.orbits[usize::from(home)]);
        let (mut twists, mut first_digits, mut radices) = ([1; MOST_PIECES], [0; MOST_PIECES], Vec::new());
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
                (twists[radices.len()], first_digits[radices.len()]) =
                    (cells_of[first_slot].len() as u8, (first_slot - earlier) as u8);
                radices.push((cells_of.len() - first_slot - taken) * cells_of[first_slot].len());
            }
        }
        let images = |group: &[CellMap], cell: usize| {
            let cells: [u8; LANES] = from_fn(|lane| group.get(lane).map_or(cell as u8, |map| map.0[cell]));
            Images { slots: cells.map(|cell| at(&slot_of, cell)), twists: cells.map(|cell| at(&twist_of, cell)) }
        };
        let groups = |maps: &[CellMap]| maps.chunks(LANES).map(|group| from_fn(|cell| images(group, cell))).collect();
        // Patterns too large for 32 bits are only ever asked their size.
        let weight = |pair: usize| {
            let weight = radices.iter().skip(2 * pair + 2).fold(1, |all: u32, &radix| all.wrapping_mul(radix as u32));
            match radices.chunks(2).nth(pair) {
                Some(&[_, low]) => ([low as u16, 1], weight),
                Some(_) => ([1, 0], weight),
                None => ([0, 0], 0),
            }
        };
        Self {
            goal_cells: homes.iter().map(|&home| pieces.goal_cells[usize::from(home)]).collect(),
            weights: from_fn(weight),
            radices: MixedRadix::new(radices),
            forward: groups(&moves.maps),
            backward: groups(&moves.inverses),
            homes,
            twists,
            first_digits,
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
        let cells: Places = inline_from_fn(place);
        let slots: [_; MOST_PIECES] = inline_from_fn(|piece| [at(&self.slot_of, cells[piece])]);
        let mut digits = [0; MOST_PIECES];
        for piece in 0..MOST_PIECES {
            let taken = Lehmer::smaller(slots[piece], slots[..piece].iter().copied())[0];
            let slot = slots[piece][0].wrapping_sub(taken).wrapping_sub(self.first_digits[piece]);
            digits[piece] =
                usize::from(slot) * usize::from(self.twists[piece]) + usize::from(at(&self.twist_of, cells[piece]));
        }
        self.radices.rank(digits)
    }

    /// The ranks after each move, a group at a time.
    #[inline(always)]
    pub fn ranks_after<'a>(&'a self, places: &'a Places) -> impl Iterator<Item = [u32; LANES]> {
        self.forward.iter().map(|group| self.ranks(group, places))
    }

    #[inline(always)]
    fn digits(&self, images: &[&Images; MOST_PIECES], piece: usize) -> [u16; LANES] {
        let Images { slots, twists } = images[piece];
        let taken = Lehmer::smaller(*slots, images[..piece].iter().map(|earlier| earlier.slots));
        let digits: [u8; LANES] =
            inline_from_fn(|lane| slots[lane].wrapping_sub(taken[lane]).wrapping_sub(self.first_digits[piece]));
        inline_from_fn(|lane| {
            u16::from(digits[lane]).wrapping_mul(self.twists[piece].into()).wrapping_add(twists[lane].into())
        })
    }

    /// [`rank_by`](Self::rank_by) in every lane. The loops over the lanes compile to vector instructions.
    #[inline(never)]
    fn ranks(&self, group: &[Images; MOST_CELLS], places: &Places) -> [u32; LANES] {
        let images = places.map(|cell| &group[usize::from(cell) % MOST_CELLS]);
        // Two digits fit in 16 bits, where a vector has twice the lanes. A digit past the last piece has no weight.
        let mut ranks = [0; LANES];
        for pair in 0..MOST_PIECES / 2 {
            let ([high, low], weight) = self.weights[pair];
            if weight != 0 {
                let (first, second) = (self.digits(&images, 2 * pair), self.digits(&images, 2 * pair + 1));
                let both: [u16; LANES] =
                    inline_from_fn(|lane| first[lane].wrapping_mul(high).wrapping_add(second[lane].wrapping_mul(low)));
                ranks = inline_from_fn(|lane| u32::from(both[lane]).wrapping_mul(weight).wrapping_add(ranks[lane]));
            }
        }
        ranks
    }

    #[inline]
    fn places(&self, rank: u32) -> Places {
        let (mut digits, mut places, pieces) = ([0; MOST_PIECES], [0; MOST_PIECES], self.homes.len());
        self.radices.unrank(rank as usize, &mut digits);
        for piece in 0..pieces {
            let (digit, twists) = (digits[piece] as u8, self.twists[piece]);
            let (slot, twist) = if twists == 1 { (digit, 0) } else { (digit / twists, digit % twists) };
            (places[piece], digits[piece]) = (slot + self.first_digits[piece], twist.into());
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
