//! What the goal asks of each sticker.
//!
//! A piece tells its cells apart better than their symbols do: on a cube there are many white stickers, but only one
//! that has red and green beside it. So each sticker has a set of cells that it may end on, and stickers with the same set
//! share a *label*. Labels move with the cells just as symbols do. Under a goal with `?`, the sets may overlap.

use std::array::from_fn;
use std::sync::Arc;

use foldhash::HashMap;
use idastar::set_bits;

use super::cell_map::{CellMap, Cells, MOST_CELLS};
use super::shapes::Shapes;
use crate::map::Cell;
use crate::rules::{Board, Permutation};

/// For each cell, where the sticker on it may end.
type Allowed = [u64; MOST_CELLS];

/// The cells of the goal, by their orbit and the symbols on their piece.
#[derive(Debug)]
pub(crate) struct Places {
    by_look: HashMap<u64, HashMap<Vec<Cell>, u64>>,
    any: Option<Cell>,
}

impl Places {
    pub fn new(puzzle: &Permutation, shapes: &Shapes) -> Self {
        let mut by_look = HashMap::<u64, HashMap<Vec<Cell>, u64>>::default();
        for (cell, frame) in shapes.frames.iter().enumerate() {
            let look = frame.iter().map(|&member| puzzle.goal[usize::from(member)]).collect();
            *by_look.entry(shapes.orbits[cell]).or_default().entry(look).or_default() |= 1 << cell;
        }
        Self { by_look, any: puzzle.any() }
    }

    /// `None` if the stickers cannot all end on such a cell.
    pub fn allowed(&self, shapes: &Shapes, board: &Board) -> Option<Allowed> {
        let (mut allowed, mut look): (Allowed, _) = (from_fn(|cell| 1 << cell), Vec::new());
        for (cell, frame) in shapes.frames.iter().enumerate() {
            look.clear();
            look.extend(frame.iter().map(|&member| board.symbols[usize::from(member)]));
            let (in_orbit, fits) = (&self.by_look[&shapes.orbits[cell]], |wanted: &[Cell]| {
                wanted.iter().zip(&look).all(|(&wanted, &found)| wanted == found || Some(wanted) == self.any)
            });
            allowed[cell] = match self.any {
                None => *in_orbit.get(&look)?,
                Some(_) => in_orbit.iter().filter(|(wanted, _)| fits(wanted)).map(|(_, cells)| cells).sum(),
            };
        }
        if self.any.is_some() {
            return narrowed(&allowed);
        }
        let mut counts = [0; MOST_CELLS];
        allowed.iter().for_each(|cells| counts[cells.trailing_zeros() as usize] += 1);
        allowed.iter().all(|cells| counts[cells.trailing_zeros() as usize] == cells.count_ones()).then_some(allowed)
    }
}

/// Keeps of each sticker's cells those that leave a cell for every other sticker (Régin, 1994). So the one piece that a cell of
/// the goal needs is no longer allowed behind a `?`.
fn narrowed(allowed: &Allowed) -> Option<Allowed> {
    fn place(sticker: usize, allowed: &Allowed, owners: &mut [Option<usize>; MOST_CELLS], tried: &mut u64) -> bool {
        while let Some(cell) = set_bits(allowed[sticker] & !*tried).min_by_key(|&cell| owners[cell].is_some()) {
            *tried |= 1 << cell;
            if owners[cell].is_none_or(|owner| place(owner, allowed, owners, tried)) {
                owners[cell] = Some(sticker);
                return true;
            }
        }
        false
    }
    let mut owners = [None; MOST_CELLS];
    (0..MOST_CELLS).all(|sticker| place(sticker, allowed, &mut owners, &mut 0)).then_some(())?;
    // By cell, the cells that a chain of stickers making way for each other leads to. A sticker may move if one leads back.
    let mut reach: Allowed = owners.map(|owner| owner.map_or(0, |owner| allowed[owner]));
    for via in 0..MOST_CELLS {
        reach = reach.map(|cells| if cells >> via & 1 == 1 { cells | reach[via] } else { cells });
    }
    let mut narrowed = [0; MOST_CELLS];
    for (own, owner) in owners.into_iter().flatten().enumerate() {
        narrowed[owner] =
            set_bits(allowed[owner]).filter(|&cell| reach[cell] >> own & 1 == 1).map(|cell| 1 << cell).sum();
    }
    Some(narrowed)
}

#[derive(Debug)]
pub(crate) struct Pieces {
    pub shapes: Arc<Shapes>,
    /// The labels of one board, whose cells are the *homes* that name the stickers. It is the goal, if there is just one.
    /// A label is the first home that has it.
    pub home_labels: Cells,
    /// By home, where its sticker may end.
    pub goal_cells: Allowed,
    /// Whether those sets do not overlap, so that one arrangement of the labels is the goal.
    pub has_one_goal: bool,
    labels: HashMap<u64, u8>,
}

impl Pieces {
    pub fn new(shapes: Arc<Shapes>, allowed: &Allowed) -> Self {
        let has_one_goal = allowed.iter().all(|one| allowed.iter().all(|other| one == other || one & other == 0));
        let set_with = |cell: usize| allowed.iter().copied().find(|cells| cells >> cell & 1 == 1).unwrap_or(0);
        let (goal_cells, mut labels) = (if has_one_goal { from_fn(set_with) } else { *allowed }, HashMap::default());
        let home_labels = from_fn(|home| *labels.entry(goal_cells[home]).or_insert(home as u8));
        Self { shapes, home_labels, goal_cells, has_one_goal, labels }
    }

    /// The labels of a board, if it has these pieces.
    pub fn labels_for(&self, allowed: &Allowed) -> Option<Cells> {
        let (mut labels, mut counts) = ([0; MOST_CELLS], [0; MOST_CELLS]);
        for cell in 0..MOST_CELLS {
            labels[cell] = *self.labels.get(&allowed[cell])?;
            counts[usize::from(labels[cell])] += 1;
            counts[usize::from(self.home_labels[cell])] -= 1;
        }
        (counts == [0; MOST_CELLS]).then_some(labels)
    }

    /// Whether each sticker has one cell to end on, so that a board is one permutation.
    pub fn all_differ(&self) -> bool {
        self.has_one_goal && self.home_labels == CellMap::identity().0
    }

    /// The homes that have the same label as this one.
    pub fn like(&self, home: usize) -> u64 {
        (0..self.shapes.frames.len())
            .map(|other| u64::from(self.home_labels[other] == self.home_labels[home]) << other)
            .sum()
    }
}
