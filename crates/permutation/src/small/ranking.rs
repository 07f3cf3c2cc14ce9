//! The rank of a pattern. It has a digit for each piece: its slot among those still free, times the twists, plus its twist.

use idastar::table::Lehmer;

pub(crate) const MOST_PIECES: usize = 8;

/// The moves whose ranks are worked out together, one in each lane of a vector.
pub(crate) const LANES: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Digit {
    /// The first slot of the piece's orbit, less one for each piece of an earlier orbit.
    pub first_slot: u8,
    /// In each slot.
    pub twists: u8,
    /// Its place value.
    pub weight: u32,
}

/// The slots and twists to which a group of moves take one cell.
#[derive(Clone, Copy)]
pub(super) struct Images {
    pub slots: [u8; LANES],
    pub twists: [u8; LANES],
}

impl Digit {
    /// What it adds to a rank. `code` is the slot's digit in the Lehmer code.
    #[inline(always)]
    pub fn value(&self, code: u8, twist: u8) -> u32 {
        (u32::from(code.wrapping_sub(self.first_slot)) * u32::from(self.twists) + u32::from(twist)) * self.weight
    }
}

/// In each lane, the rank of pieces that have these digits and images. The compiler makes what vector code it can of this.
pub(super) fn ranks_by_lanes(digits: &[Digit], images: &[&Images; MOST_PIECES]) -> [u32; LANES] {
    let mut ranks = [0; LANES];
    for (piece, (digit, Images { slots, twists })) in digits.iter().zip(images).enumerate() {
        let taken = Lehmer::smaller(*slots, images[..piece].iter().map(|earlier| earlier.slots));
        for lane in 0..LANES {
            ranks[lane] += digit.value(slots[lane] - taken[lane], twists[lane]);
        }
    }
    ranks
}
