//! Exact distances for one symbol.

use idastar::table::{Build, Census, Layers, Subsets, Table, TooLarge, census_within};

use crate::first_moves::FirstMoves;
use crate::placements::Placements;
use crate::{Board, Rotation};

impl Rotation {
    pub(crate) fn placements_of(&self, blocks: u32) -> Placements {
        Placements::new(self.cell_count(), self.targets, &self.pulls, blocks)
    }

    /// The number of placements of one symbol that has as many blocks as there are targets.
    pub fn placements(&self) -> u128 {
        Subsets::count(self.cell_count(), self.targets.count_ones()).into()
    }

    /// Counts those [`placements`](Self::placements) at each distance. In the hardest boards that
    /// symbol is 1, and the other cells share as few symbols as leaves each too scarce to win.
    ///
    /// # Errors
    /// If that takes more than `memory` bytes.
    pub fn census(&self, memory: usize) -> Result<Census<Board>, TooLarge> {
        self.census_within(memory, &Build::new())
    }

    pub(crate) fn census_within(&self, memory: usize, build: &Build) -> Result<Census<Board>, TooLarge> {
        let (cells, targets) = (self.cell_count(), self.targets.count_ones());
        let fillers = (cells - targets).div_ceil((targets - 1).max(1)).clamp(1, 8) as u8;
        let board = |mask: u64| {
            let mut filler = (2..2 + fillers).cycle();
            let blocks = (0..cells).map_while(|cell| if mask >> cell & 1 == 1 { Some(1) } else { filler.next() });
            self.board(&blocks.collect::<Vec<_>>()).expect("each cell has a symbol up to 9")
        };
        Ok(census_within(&self.placements_of(targets), memory, build)?.map(board))
    }

    /// The distance of each of those [`placements`](Self::placements), as a mask with bit `c` for
    /// cell `c`. A look-up must have exactly that many bits, all on cells.
    ///
    /// # Errors
    /// If that takes more than `memory` bytes.
    pub fn distances(&self, memory: usize) -> Result<impl Layers<State = u64> + Send + Sync + use<>, TooLarge> {
        if self.has_classic_rules() {
            return Ok(FirstMoves::distances());
        }
        Table::build(self.placements_of(self.targets.count_ones()), memory)
    }
}
