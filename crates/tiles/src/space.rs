//! Ranks all arrangements of the tiles, for the core's tables.

use idastar::Puzzle;
use idastar::table::{Build, Census, Layers, Lehmer, Space, Table, TooLarge, census_within};

use crate::board::SLOTS;
use crate::{Board, Tiles};

struct Arrangements(Tiles);

impl Space for Arrangements {
    type State = Board;

    fn size(&self) -> u128 {
        self.0.positions()
    }

    /// Half of all have the right parity.
    fn least_solvable(&self) -> u128 {
        if self.0.grid().rows().min(self.0.grid().columns()) == 1 { 1 } else { self.size() / 2 }
    }

    fn rank(&self, board: &Board) -> usize {
        self.0.orders().rank(self.0.tiles(board))
    }

    fn unrank(&self, rank: usize) -> Board {
        let tiles = &mut [0; SLOTS][..self.0.cell_count().into()];
        self.0.orders().unrank(rank, tiles);
        self.0.board(tiles).expect("a permutation has each tile once")
    }

    fn goals(&self, mut visit: impl FnMut(Board)) {
        visit(self.0.goal);
    }

    fn predecessors(&self, board: &Board, visit: impl FnMut(Board)) {
        self.0.moves(board).map(|mv| self.0.successor(board, &mv)).for_each(visit);
    }
}

impl Tiles {
    fn orders(&self) -> Lehmer {
        Lehmer::new(self.cell_count().into(), self.cell_count().into())
    }

    /// The number of arrangements of the tiles, solvable or not.
    pub fn positions(&self) -> u128 {
        self.orders().size()
    }

    /// Counts the positions at each distance from the goal.
    ///
    /// # Errors
    /// At once, if that takes more than `memory` bytes.
    pub fn census(&self, memory: usize) -> Result<Census<Board>, TooLarge> {
        self.census_within(memory, &Build::new())
    }

    pub(crate) fn census_within(&self, memory: usize, build: &Build) -> Result<Census<Board>, TooLarge> {
        census_within(&Arrangements(self.clone()), memory, build)
    }

    /// The distance of every position.
    ///
    /// # Errors
    /// If that takes more than `memory` bytes.
    pub fn distances(&self, memory: usize) -> Result<impl Layers<State = Board> + Send + Sync + use<>, TooLarge> {
        Table::build(Arrangements(self.clone()), memory)
    }
}
