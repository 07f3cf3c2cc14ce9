//! What tells a reader the meaning of a move's name: words round the board, and a key for the rest.

use std::collections::BTreeMap;

use idastar::grid::Grid;
use unicode_width::UnicodeWidthStr;

use super::frame::{Frame, Shifts};
use crate::look::Look;

/// Longer names do not fit at a board's edge.
const WIDEST_NAME: usize = 2;
/// More rings than this could not be told apart on one board.
pub const MOST_RINGS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

/// Each side, with the rows down and the columns right of a step toward it.
const WAYS: [(Side, (isize, isize)); 4] =
    [(Side::Top, (-1, 0)), (Side::Bottom, (1, 0)), (Side::Left, (0, -1)), (Side::Right, (0, 1))];

#[derive(Clone, Debug)]
pub struct Label {
    pub text: String,
    /// Whether it names a move that pulls this row or column toward it or, with no text, marks an exit. If not, it is a coordinate.
    pub is_move: bool,
}

#[derive(Clone, Debug)]
pub enum Key {
    /// Moves that turn a ring of neighbouring cells. The frames have no pieces.
    Rings(Vec<Frame>),
    /// A board of numbered pieces, and that board after each move.
    Numbered(Vec<Frame>),
}

#[derive(Clone, Debug)]
pub struct Labels {
    /// By side, and row or column.
    pub edges: BTreeMap<(Side, usize), Label>,
    pub key: Key,
}

impl Labels {
    pub fn new(
        grid: &Grid,
        coordinates: Option<[Vec<String>; 2]>,
        exit: Option<[usize; 2]>,
        moves: impl Iterator<Item = (String, Shifts)>,
    ) -> Self {
        let (mut edges, mut others) = (BTreeMap::new(), Vec::new());
        for (side, names) in [Side::Bottom, Side::Left].into_iter().zip(coordinates.into_iter().flatten()) {
            edges.extend(names.into_iter().enumerate().map(|(at, text)| ((side, at), Label { text, is_move: false })));
        }
        if let Some([last, before]) = exit {
            let (row, column) = grid.places()[last];
            let edge = WAYS.iter().find(|(_, way)| *way == step(grid, (before, last)));
            let edge = edge.map(|&(side, way)| (side, if way.0 == 0 { row } else { column }));
            // Where a coordinate stands, the tinted cells must do.
            edge.into_iter()
                .for_each(|edge| _ = edges.entry(edge).or_insert(Label { text: String::new(), is_move: true }));
        }
        for (name, shifts) in moves {
            match edge_pulled_to(grid, &shifts).filter(|edge| name.width() <= WIDEST_NAME && !edges.contains_key(edge))
            {
                Some(edge) => _ = edges.insert(edge, Label { text: name, is_move: true }),
                None => others.push(Frame { shifts, ..Frame::new(&name, vec![Look::Empty; grid.places().len()]) }),
            }
        }
        let are_rings = others.len() <= MOST_RINGS && others.iter().all(|frame| is_ring(grid, &frame.shifts));
        Self { edges, key: if are_rings { Key::Rings(others) } else { Key::Numbered(numbered(others)) } }
    }

    pub fn on(&self, side: Side) -> impl Iterator<Item = &Label> {
        self.edges.range((side, 0)..=(side, usize::MAX)).map(|(_, label)| label)
    }
}

/// The rows down and the columns right that a piece goes.
pub fn step(grid: &Grid, (from, to): (usize, usize)) -> (isize, isize) {
    let (from, to) = (grid.places()[from], grid.places()[to]);
    (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
}

pub fn is_to_neighbour(grid: &Grid, shift: (usize, usize)) -> bool {
    matches!(step(grid, shift), (-1..=1, -1..=1))
}

fn is_ring(grid: &Grid, shifts: &Shifts) -> bool {
    shifts.iter().all(|&(from, to)| is_to_neighbour(grid, (from, to)) && !shifts.contains(&(to, from)))
}

/// Where a move takes a straight line of three or more pieces one step, and the one at the edge to the other end.
fn edge_pulled_to(grid: &Grid, shifts: &Shifts) -> Option<(Side, usize)> {
    let back = 1 - shifts.len() as isize;
    WAYS.into_iter().filter(|_| shifts.len() >= 3).find_map(|(side, way)| {
        let [&wraps] = shifts.iter().filter(|&&shift| step(grid, shift) != way).collect::<Vec<_>>()[..] else {
            return None;
        };
        let (row, column) = grid.places()[wraps.0];
        let is_at_edge =
            row.wrapping_add_signed(way.0) >= grid.rows() || column.wrapping_add_signed(way.1) >= grid.columns();
        (is_at_edge && step(grid, wraps) == (back * way.0, back * way.1))
            .then_some((side, if way.0 == 0 { row } else { column }))
    })
}

fn numbered(mut moves: Vec<Frame>) -> Vec<Frame> {
    let before: Vec<Look> = (1..=moves[0].looks.len()).map(|cell| Look::Block(cell.to_string(), None)).collect();
    for frame in &mut moves {
        frame.looks.clone_from(&before);
        frame.shifts.iter().for_each(|&(from, to)| frame.looks[to] = before[from].clone());
    }
    moves.insert(0, Frame::new("before", before));
    moves
}
