//! A pattern database of two boxes and the player: the steps that it takes to put just those boxes on goals. With more boxes in
//! the way it takes no fewer, and if two alone are stuck then so are all.

use crate::bitboard::Bitboard;
use crate::direction::Direction;
use crate::distances::Distances;
use crate::room::Room;

/// A larger table would take longer to build than most levels take to solve.
const MOST_ENTRIES: usize = 1 << 21;
const LOST: u8 = u8::MAX;

#[derive(Debug)]
pub(crate) struct Pairs {
    /// Each cell's number. The live cells come first, and then the rest of the floor.
    numbers: Vec<u16>,
    live: usize,
    /// By the numbers of the player, the lower box and the higher one. A long way counts as `LOST - 1`.
    steps: Vec<u8>,
}

impl Pairs {
    /// `None` for a room that is too large.
    pub fn new(room: &Room, distances: &Distances) -> Option<Self> {
        let (mut cells, dead): (Vec<_>, Vec<_>) = room.floor().partition(|&cell| distances.is_live(cell));
        let (live, mut numbers) = (cells.len(), vec![0; room.cells()]);
        cells.extend(dead);
        (0..).zip(&cells).for_each(|(number, &cell)| numbers[cell] = number);
        let entries = Some(cells.len() * live * live).filter(|&entries| entries <= MOST_ENTRIES)?;
        let next = |cell| Direction::ALL.map(|direction| Some(numbers[room.next(cell, direction)?]));
        let (neighbours, goals) =
            (Vec::from_iter(cells.iter().copied().map(next)), room.goals.iter().map(|&goal| numbers[goal]));
        let pairs = goals
            .clone()
            .flat_map(|one| goals.clone().filter(move |&other| one < other).map(move |other| [one, other]));
        let solved = Vec::from_iter(pairs.flat_map(|boxes| {
            (0..cells.len() as u16).filter(move |player| !boxes.contains(player)).map(move |player| (player, boxes))
        }));
        let mut table = Self { numbers, live, steps: vec![LOST; entries] };
        table.pull_from(solved, &neighbours);
        Some(table)
    }

    #[inline(always)]
    fn index(&self, player: u16, [one, other]: [u16; 2]) -> usize {
        (usize::from(player) * self.live + usize::from(one.min(other))) * self.live + usize::from(one.max(other))
    }

    /// Breadth-first search backward, in which the player steps and may pull a box along.
    fn pull_from(&mut self, mut layer: Vec<(u16, [u16; 2])>, neighbours: &[[Option<u16>; 4]]) {
        let (mut next_layer, mut steps) = (Vec::new(), 0);
        for &(player, boxes) in &layer {
            let index = self.index(player, boxes);
            self.steps[index] = 0;
        }
        while !layer.is_empty() {
            steps = (steps + 1).min(LOST - 1);
            for (player, boxes) in layer.drain(..) {
                let around = &neighbours[usize::from(player)];
                for direction in Direction::ALL {
                    let Some(before) = around[direction as usize].filter(|cell| !boxes.contains(cell)) else {
                        continue;
                    };
                    let mut reach = |boxes| {
                        let index = self.index(before, boxes);
                        if self.steps[index] == LOST {
                            self.steps[index] = steps;
                            next_layer.push((before, boxes));
                        }
                    };
                    reach(boxes);
                    if let Some(pulled) = around[direction.opposite() as usize].filter(|cell| boxes.contains(cell)) {
                        reach(boxes.map(|cell| if cell == pulled { player } else { cell }));
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next_layer);
        }
    }

    /// The most steps that any two of these boxes need, unless some two are stuck. All must be on live cells.
    #[inline(always)]
    pub fn steps<const WORDS: usize, const MOST: usize>(&self, boxes: Bitboard<WORDS>, player: usize) -> Option<u8> {
        let (mut earlier, mut most) = ([0; MOST], 0);
        for (count, cell) in boxes.cells().take(MOST).enumerate() {
            earlier[count] = self.numbers[cell];
            let first = self.index(self.numbers[player], [0, earlier[count]]);
            most = earlier[..count]
                .iter()
                .fold(most, |most, &lower| most.max(self.steps[first + usize::from(lower) * self.live]));
        }
        (most != LOST).then_some(most)
    }
}
