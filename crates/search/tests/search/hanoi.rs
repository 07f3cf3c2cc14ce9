//! The Tower of Hanoi, whose shortest solutions are known: 2^n - 1 moves on three pegs.

use idastar::Puzzle;

/// A state has two bits for the peg of each disc, from the smallest. All begin on peg 0, and belong on the last.
#[derive(Clone, Copy)]
pub struct Hanoi {
    pub pegs: u32,
    pub discs: u32,
}

impl Hanoi {
    pub fn goal(&self) -> u32 {
        (0..self.discs).map(|disc| (self.pegs - 1) << (2 * disc)).sum()
    }
}

impl Puzzle for Hanoi {
    type State = u32;
    /// The bits that change.
    type Move = u32;

    fn moves(&self, &state: &u32) -> impl Iterator<Item = u32> {
        let top = move |peg| (0..self.discs).find(|disc| state >> (2 * disc) & 3 == peg).unwrap_or(self.discs);
        let tops = [0, 1, 2, 3].map(top);
        let pairs = (0..self.pegs).flat_map(|from| (0..self.pegs).map(move |to| (from, to)));
        let legal = pairs.filter(move |&(from, to)| tops[from as usize] < tops[to as usize]);
        legal.map(move |(from, to)| (from ^ to) << (2 * tops[from as usize]))
    }

    fn apply(&self, state: &mut u32, change: &u32) {
        *state ^= change;
    }

    fn undo(&self, state: &mut u32, change: &u32) {
        *state ^= change;
    }

    fn is_goal(&self, state: &u32) -> bool {
        *state == self.goal()
    }
}
