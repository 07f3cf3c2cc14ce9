//! The four ways to step.

/// In move order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The number of the next cell, where cells are numbered in reading order and a row has `columns`.
    #[inline(always)]
    pub fn from(self, cell: usize, columns: usize) -> usize {
        cell.wrapping_add([usize::MAX, columns.wrapping_neg(), 1, columns][self as usize])
    }

    /// The next row and column. Past the top or the left edge, they wrap round to a huge number.
    pub fn beside(self, (row, column): (usize, usize)) -> (usize, usize) {
        let (down, right) = [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize];
        (row.wrapping_add_signed(down), column.wrapping_add_signed(right))
    }
}
