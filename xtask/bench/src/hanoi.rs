//! The Tower of Hanoi with four pegs and no heuristic, from its rules alone and by a plain breadth-first search.

use std::collections::HashSet;

use arrayvec::ArrayVec;
use idastar::{Blind, Puzzle, Search, Solver};

/// A state has two bits for the peg of each disc. All begin on peg 0, and belong on peg 3.
const DISCS: u32 = 11;
const GOAL: u32 = (1 << (2 * DISCS)) - 1;

/// For each move, the bits that change. Every side of the race uses this.
#[inline]
fn changes(state: u32) -> ArrayVec<u32, 6> {
    const LOW_BITS: u32 = GOAL / 3;
    let tops = [0, 1, 2, 3].map(|peg| {
        let differs = state ^ (peg * LOW_BITS);
        (!(differs | differs >> 1) & LOW_BITS).trailing_zeros()
    });
    let mut changes = ArrayVec::new();
    for (one, other) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
        changes.extend((one as u32 ^ other as u32).checked_shl(tops[one].min(tops[other])));
    }
    changes
}

struct Hanoi;

impl Puzzle for Hanoi {
    type State = u32;
    type Move = u32;

    fn moves(&self, state: &u32) -> impl Iterator<Item = u32> {
        changes(*state).into_iter()
    }

    fn apply(&self, state: &mut u32, change: &u32) {
        *state ^= change;
    }

    fn undo(&self, state: &mut u32, change: &u32) {
        *state ^= change;
    }

    fn is_goal(&self, state: &u32) -> bool {
        *state == GOAL
    }
}

pub fn by_trait() -> Option<u64> {
    Hanoi.guided_by(Blind).cost(&0, &Search::new()).solved()
}

pub fn by_closures() -> Option<u64> {
    let successors = |&state: &u32| changes(state).into_iter().map(move |change| (state ^ change, 1));
    Some(idastar::idastar(&0, successors, |_| 0, |&state| state == GOAL).solved()?.1)
}

/// It finds only the length.
pub fn by_hash_set() -> Option<u64> {
    let (mut seen, mut layer) = (HashSet::from([0]), vec![0]);
    (1..).find(|_| {
        let children = layer.iter().flat_map(|&state| changes(state).into_iter().map(move |change| state ^ change));
        layer = children.filter(|&child| seen.insert(child)).collect();
        seen.contains(&GOAL)
    })
}
