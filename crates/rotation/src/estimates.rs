//! Bounds for one symbol, and the heuristic that takes the least over the symbols.

use idastar::table::{Layers, Table};
use idastar::{Cost, Heuristic};

use crate::Rotation;
use crate::moves::Contenders;
use crate::placements::Placements;

/// A lower bound on the moves that one symbol needs to cover the targets.
pub(crate) trait Bound: Sync {
    /// `None` if it never can.
    fn of(&self, mask: u64) -> Option<Cost>;
}

/// The classic heuristic: the targets not covered, over the most that one move can gain.
pub(crate) struct Misplaced {
    targets: u64,
    /// By the number of targets not covered.
    moves: [Option<u8>; 65],
}

impl Misplaced {
    pub fn new(puzzle: &Rotation) -> Self {
        let entering =
            puzzle.pulls.iter().map(|pull| (pull.apply(!puzzle.targets) & puzzle.targets).count_ones() as usize);
        let gain = entering.max().unwrap_or(0);
        let moves =
            std::array::from_fn(|missing| (missing == 0 || gain > 0).then(|| missing.div_ceil(gain.max(1)) as u8));
        Self { targets: puzzle.targets, moves }
    }
}

impl Bound for Misplaced {
    #[inline]
    fn of(&self, mask: u64) -> Option<Cost> {
        self.moves[(self.targets & !mask).count_ones() as usize].map(Cost::from)
    }
}

impl Bound for Table<Placements> {
    #[inline(always)]
    fn of(&self, mask: u64) -> Option<Cost> {
        self.distance(&mask)
    }
}

/// Some symbol must win, so the least of their bounds is a bound for the board.
pub(crate) struct Least<'a, B: ?Sized, const N: usize, const EXACT: bool>(pub [&'a B; N]);

impl<B: Bound + ?Sized, const N: usize, const EXACT: bool> Heuristic<Contenders<'_, N>> for Least<'_, B, N, EXACT> {
    /// `Cost::MAX` where no symbol can win, so that taking the least needs no branch.
    type Memo = Cost;
    const EXACT: bool = EXACT;

    #[inline(always)]
    fn assess(&self, _: &Contenders<'_, N>, masks: &[u64; N]) -> Cost {
        let mut least = Cost::MAX;
        for (bound, &mask) in self.0.iter().zip(masks) {
            least = least.min(bound.of(mask).unwrap_or(Cost::MAX));
        }
        least
    }

    #[inline(always)]
    fn estimate(&self, &least: &Cost) -> Option<Cost> {
        (least != Cost::MAX).then_some(least)
    }
}
