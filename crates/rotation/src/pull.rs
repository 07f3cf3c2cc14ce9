//! A line's move, as a permutation of the bits of a mask.

use idastar::set_bits;

/// Cells that all move by the same number of places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Shift {
    cells: u64,
    by: u32,
}

/// Every line of the classic puzzle moves its cells by at most this many different amounts.
const USUAL_SHIFTS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pull {
    still: u64,
    /// Padded, so that the usual line takes no loop.
    first: [Shift; USUAL_SHIFTS],
    rest: Vec<Shift>,
}

impl Pull {
    /// Each block moves one step toward the first cell, and the first block to the last cell.
    pub fn along(line: &[usize]) -> Self {
        Self::new(line.iter().cycle().skip(1).copied().zip(line.iter().copied()))
    }

    pub fn inverse(&self) -> Self {
        Self::new(set_bits(!self.still).map(|from| (self.destination(from), from)))
    }

    /// Equal permutations come out equal, as the shifts are sorted.
    fn new(steps: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut by_amount = [0; 64];
        for (from, to) in steps {
            by_amount[to.wrapping_sub(from) % 64] |= 1 << from;
        }
        let mut shifts =
            (0..).zip(by_amount).skip(1).filter(|&(_, cells)| cells != 0).map(|(by, cells)| Shift { cells, by });
        let first = [(); USUAL_SHIFTS].map(|()| shifts.next().unwrap_or_default());
        Self { still: !by_amount[1..].iter().sum::<u64>(), first, rest: shifts.collect() }
    }

    #[inline(always)]
    pub fn apply(&self, mask: u64) -> u64 {
        let shift = |moved: u64, shift: &Shift| moved | (mask & shift.cells).rotate_left(shift.by);
        let moved = self.first.iter().fold(mask & self.still, shift);
        if self.rest.is_empty() { moved } else { self.rest.iter().fold(moved, shift) }
    }

    pub fn destination(&self, cell: usize) -> usize {
        self.apply(1 << cell).trailing_zeros() as usize
    }
}
