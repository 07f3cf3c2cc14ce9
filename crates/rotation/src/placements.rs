//! Ranks the placements of one symbol's blocks.

use idastar::set_bits;
use idastar::table::{Space, Subsets};

use crate::pull::Pull;

/// The ways to place so many like blocks. The goals put as many on the targets as can be: all the
/// targets covered or, with too few blocks for that, all the blocks on targets.
#[derive(Clone, Debug)]
pub(crate) struct Placements {
    subsets: Subsets,
    targets: u64,
    others: u64,
    pub blocks: u32,
    /// The inverses of the moves, as distances run *to* the goal and a line may go only one way.
    pushes: Vec<Pull>,
}

impl Placements {
    pub fn new(cells: u32, targets: u64, pulls: &[Pull], blocks: u32) -> Self {
        let others = u64::MAX >> (64 - cells) & !targets;
        Self {
            subsets: Subsets::new(cells, blocks),
            targets,
            others,
            blocks,
            pushes: pulls.iter().map(Pull::inverse).collect(),
        }
    }
}

/// Every way to choose `count` of the cells in `among`.
fn choices(among: u64, count: u32) -> impl Iterator<Item = u64> {
    let spread =
        move |choice: u64| set_bits(among).enumerate().map(|(index, cell)| (choice >> index & 1) << cell).sum();
    Subsets::masks(among.count_ones(), count).map(spread)
}

impl Space for Placements {
    type State = u64;

    fn size(&self) -> u128 {
        self.subsets.size().into()
    }

    #[inline]
    fn rank(&self, mask: &u64) -> usize {
        self.subsets.rank(*mask)
    }

    #[inline]
    fn unrank(&self, rank: usize) -> u64 {
        self.subsets.unrank(rank)
    }

    fn goals(&self, mut visit: impl FnMut(u64)) {
        match self.blocks.checked_sub(self.targets.count_ones()) {
            Some(spare) => choices(self.others, spare).for_each(|spare| visit(self.targets | spare)),
            None => choices(self.targets, self.blocks).for_each(visit),
        }
    }

    #[inline]
    fn predecessors(&self, mask: &u64, visit: impl FnMut(u64)) {
        self.pushes.iter().map(|push| push.apply(*mask)).for_each(visit);
    }
}
