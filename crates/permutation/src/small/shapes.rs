//! Finds the pieces: the cells that always move together, as the stickers of a cube's corner do.

use std::array;

use idastar::set_bits;

use super::cell_map::{CellMap, Cells, MOST_CELLS, at};

#[derive(Debug)]
pub(crate) struct Shapes {
    /// For each cell, the cells of its piece, itself first, in an order that every move keeps.
    pub frames: Vec<Vec<u8>>,
    /// For each cell, those that the moves can take it to.
    pub orbits: Vec<u64>,
}

impl Shapes {
    pub fn new(moves: &[CellMap], cells: usize) -> Self {
        let orbit = |cell: usize| {
            let widen = |&reach: &u64| {
                let images = moves.iter().flat_map(|map| set_bits(reach).map(|cell| 1 << map.0[cell]));
                Some(images.fold(reach, |wider, image| wider | image)).filter(|&wider| wider != reach)
            };
            std::iter::successors(Some(1 << cell), widen).last().unwrap_or_default()
        };
        let mut orbits = vec![0; cells];
        for cell in 0..cells {
            if orbits[cell] == 0 {
                let orbit = orbit(cell);
                set_bits(orbit).for_each(|member| orbits[member] = orbit);
            }
        }
        Self { frames: frames(moves, &blocks(moves, cells), &orbits), orbits }
    }

    /// The cells of the piece on a cell.
    pub fn piece(&self, cell: usize) -> u64 {
        self.frames[cell].iter().map(|member| 1 << member).sum()
    }
}

/// For each cell, the cells that no sequence of moves ever moves without it. This is the minimisation of an automaton:
/// begin with classes by which moves move a cell, and split them until every move takes each class into one.
fn blocks(moves: &[CellMap], cells: usize) -> Vec<u64> {
    let mut classes: Cells = [0; MOST_CELLS];
    loop {
        let key = |cell: usize| {
            moves.iter().map(|map| (usize::from(map.0[cell]) == cell, at(&classes, map.0[cell]))).collect::<Vec<_>>()
        };
        let keys: Vec<_> = (0..cells).map(|cell| (classes[cell], key(cell))).collect();
        let finer =
            array::from_fn(|cell| keys.iter().position(|other| keys.get(cell) == Some(other)).unwrap_or(0) as u8);
        if std::mem::replace(&mut classes, finer) == finer {
            let block = |cell: usize| (0..cells).map(|other| u64::from(classes[other] == classes[cell]) << other).sum();
            return (0..cells).map(block).collect();
        }
    }
}

/// Orders each block as seen from each of its cells. Blocks that moves can shuffle while one of their cells stays put
/// have no such order, and fall apart into single cells.
fn frames(moves: &[CellMap], blocks: &[u64], orbits: &[u64]) -> Vec<Vec<u8>> {
    let (mut frames, mut loose) = (vec![Vec::new(); blocks.len()], 0);
    for first in (0..blocks.len()).filter(|&cell| orbits[cell].trailing_zeros() as usize == cell) {
        let others = set_bits(blocks[first]).filter(|&cell| cell != first && orbits[first] != 1 << first);
        let mut pending = vec![[first].into_iter().chain(others).map(|cell| cell as u8).collect::<Vec<u8>>()];
        while let Some(frame) = pending.pop() {
            let known = &mut frames[usize::from(frame[0])];
            if known.is_empty() {
                pending.extend(moves.iter().map(|map| frame.iter().map(|&cell| map.of(cell)).collect()));
                *known = frame;
            } else if *known != frame {
                loose |= frame.iter().fold(0, |cells, &cell| cells | orbits[usize::from(cell)]);
            }
        }
    }
    set_bits(loose).for_each(|cell| frames[cell].truncate(1));
    frames
}
