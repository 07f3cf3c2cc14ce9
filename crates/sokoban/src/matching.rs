//! A cheapest way to give each box a goal of its own, by the Hungarian method in the form of Jonker and Volgenant (1987).
//!
//! Each goal has a *price*, such that every box holds the goal for which its pushes plus the price are least. That proves the matching
//! cheapest. After a push, only the box that moved must choose again, and may set off one chain of exchanges.

use crate::distances::{Distances, FAR};

const VACANT: u16 = u16::MAX;

/// For up to so many goals.
#[derive(Clone, Copy)]
pub(crate) struct Matching<const GOALS: usize> {
    /// For each goal, the stance of its box.
    holders: [u16; GOALS],
    prices: [i32; GOALS],
}

impl<const GOALS: usize> Matching<GOALS> {
    pub const EMPTY: Self = Self { holders: [VACANT; GOALS], prices: [0; GOALS] };

    /// There are no more of these stances than goals.
    pub fn new(distances: &Distances, stances: impl Iterator<Item = usize>) -> Self {
        let (mut matching, no_box) = (Self::EMPTY, distances.no_box());
        let padded = stances.chain(std::iter::repeat(no_box)).take(distances.row(no_box).len());
        padded.for_each(|stance| matching.add(distances, stance));
        matching
    }

    /// Gives the box on this cell a new stance.
    #[inline(always)]
    pub fn replace(&mut self, distances: &Distances, cell: usize, stance: usize) {
        for holder in &mut self.holders {
            *holder = if usize::from(*holder) / 4 == cell { VACANT } else { *holder };
        }
        self.add(distances, stance);
    }

    /// The pushes of all boxes, which are at least [`FAR`] if they cannot all have a goal.
    #[inline(always)]
    pub fn pushes(&self, distances: &Distances) -> i32 {
        let goals = distances.row(0).len();
        (0..goals.min(GOALS)).map(|goal| distances.row(self.holders[goal].into())[goal]).sum::<i32>().min(FAR)
    }

    /// Dijkstra's algorithm finds the cheapest chain in which the box takes a goal, whose holder takes another, and so on to a
    /// vacant one.
    #[inline(always)]
    fn add(&mut self, distances: &Distances, stance: usize) {
        let row = distances.row(stance);
        let goals = row.len().min(GOALS);
        // For each goal: the cost of the best chain to it, and the goal before it in that chain.
        let (mut costs, mut before, mut settled) = ([0; GOALS], [u8::MAX; GOALS], 0u32);
        (0..goals).for_each(|goal| costs[goal] = row[goal] + self.prices[goal]);
        let mut last = loop {
            let (mut least, mut goal) = (i32::MAX, 0);
            for (other, cost) in costs[..goals].iter().enumerate() {
                // Among equals, a vacant goal ends the chain soonest.
                let rank = 2 * cost + i32::from(self.holders[other] != VACANT);
                (least, goal) = if rank < least && settled >> other & 1 == 0 { (rank, other) } else { (least, goal) };
            }
            if self.holders[goal] == VACANT {
                break goal;
            }
            settled |= 1 << goal;
            let row = distances.row(self.holders[goal].into());
            let base = costs[goal] - row[goal] - self.prices[goal];
            for other in 0..goals {
                let cost = base + row[other] + self.prices[other];
                if cost < costs[other] {
                    (costs[other], before[other]) = (cost, goal as u8);
                }
            }
        };
        idastar::set_bits(settled.into()).for_each(|goal| self.prices[goal] += costs[last] - costs[goal]);
        while let Some(&holder) = self.holders.get(usize::from(before[last])) {
            self.holders[last] = holder;
            last = before[last].into();
        }
        self.holders[last] = stance as u16;
    }
}
