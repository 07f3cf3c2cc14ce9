//! The player's walks between pushes.

use crate::Move;
use crate::direction::Direction;
use crate::room::Room;

/// The first shortest walk from one cell to each other. Breadth-first search in move order finds just those, and they form a tree.
pub(crate) struct Walks<'a> {
    room: &'a Room,
    /// The cells that are reached, nearest first.
    cells: Vec<usize>,
    last_steps: Vec<Option<Direction>>,
}

impl<'a> Walks<'a> {
    #[inline]
    pub fn new(room: &'a Room, start: usize, is_box: impl Fn(usize) -> bool) -> Self {
        let (mut last_steps, mut cells, mut done) = (vec![None; room.cells()], Vec::with_capacity(64), 0);
        cells.push(start);
        while let Some(&cell) = cells.get(done) {
            for direction in Direction::ALL {
                let is_new = |&next: &usize| next != start && last_steps[next].is_none() && !is_box(next);
                if let Some(next) = room.next(cell, direction).filter(is_new) {
                    last_steps[next] = Some(direction);
                    cells.push(next);
                }
            }
            done += 1;
        }
        Self { room, cells, last_steps }
    }

    pub fn reaches(&self, cell: usize) -> bool {
        cell == self.cells[0] || self.last_steps[cell].is_some()
    }

    /// The step into a cell, and the cell before it.
    #[inline]
    fn last_step(&self, cell: usize) -> Option<(Direction, usize)> {
        self.last_steps[cell].map(|step| (step, step.opposite().from(cell, self.room.columns)))
    }

    /// The steps to a cell that it reaches.
    pub fn to(&self, cell: usize) -> impl Iterator<Item = Direction> {
        let backward = std::iter::successors(self.last_step(cell), |&(_, before)| self.last_step(before));
        Vec::from_iter(backward.map(|(step, _)| step)).into_iter().rev()
    }

    /// Puts pushes in move order: that of their letters, with those of the walks. A depth-first search of the tree meets them so.
    pub fn sort(&self, pushes: &mut [Move]) {
        // For each cell and direction: first the number of pushes that way, and then the number of all that come earlier.
        let mut counts = vec![[0u16; 4]; self.room.cells()];
        pushes.iter().for_each(|push| counts[usize::from(push.from)][push.direction as usize] = 1);
        for &cell in self.cells.iter().rev() {
            if let Some((step, before)) = self.last_step(cell) {
                counts[before][step as usize] = counts[cell].iter().sum();
            }
        }
        for &cell in &self.cells {
            let mut earlier = self.last_step(cell).map_or(0, |(step, before)| counts[before][step as usize]);
            for count in &mut counts[cell] {
                earlier += std::mem::replace(count, earlier);
            }
        }
        pushes.sort_unstable_by_key(|push| counts[usize::from(push.from)][push.direction as usize]);
    }
}
