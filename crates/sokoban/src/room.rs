//! The floor that the player could walk on if there were no boxes.

use crate::direction::Direction;

/// Its *cells* are those of the least rectangle round that floor, numbered in reading order.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Room {
    /// The row and the column of the level at which the rectangle begins.
    corner: (usize, usize),
    pub columns: usize,
    is_floor: Vec<bool>,
    /// For each cell, a bit for each direction in which it has floor.
    exits: Vec<u8>,
    /// In rising order.
    pub goals: Vec<usize>,
}

impl Room {
    /// The room with floor at these rows and columns, of which there is at least one.
    pub fn new(floor: &[(usize, usize)], is_goal: impl Fn((usize, usize)) -> bool) -> Self {
        let least = floor.iter().fold(floor[0], |(top, left), &(row, column)| (top.min(row), left.min(column)));
        let most = floor.iter().fold(floor[0], |(bottom, right), &(row, column)| (bottom.max(row), right.max(column)));
        let (rows, columns) = (most.0 - least.0 + 1, most.1 - least.1 + 1);
        let (is_floor, exits) = (vec![false; rows * columns], vec![0; rows * columns]);
        let mut room = Self { corner: least, columns, is_floor, exits, goals: Vec::new() };
        for &place in floor {
            let cell = room.cell(place);
            room.is_floor[cell] = true;
            room.goals.extend(is_goal(place).then_some(cell));
        }
        let is_inside = |(row, column)| (least.0..=most.0).contains(&row) && (least.1..=most.1).contains(&column);
        for (&place, direction) in floor.iter().flat_map(|place| Direction::ALL.map(|direction| (place, direction))) {
            let (cell, next) = (room.cell(place), direction.beside(place));
            room.exits[cell] |= u8::from(is_inside(next) && room.is_floor[room.cell(next)]) << direction as u8;
        }
        room.goals.sort_unstable();
        room
    }

    pub fn cells(&self) -> usize {
        self.is_floor.len()
    }

    pub fn floor(&self) -> impl Iterator<Item = usize> {
        (0..self.cells()).filter(|&cell| self.is_floor[cell])
    }

    /// The cell at a row and column of the level, which must be in the rectangle.
    pub fn cell(&self, (row, column): (usize, usize)) -> usize {
        (row - self.corner.0) * self.columns + column - self.corner.1
    }

    pub fn place(&self, cell: usize) -> (usize, usize) {
        (self.corner.0 + cell / self.columns, self.corner.1 + cell % self.columns)
    }

    /// The next cell, if it is floor.
    #[inline]
    pub fn next(&self, cell: usize, direction: Direction) -> Option<usize> {
        (self.exits[cell] >> direction as u8 & 1 == 1).then(|| direction.from(cell, self.columns))
    }
}
