//! The group that the moves generate, as a stabiliser chain (the Schreier-Sims algorithm, in Knuth's form).
//!
//! Level `i` is the subgroup that leaves cells `0..i` alone. For each cell that this subgroup can bring to cell `i`, the
//! level has one element that does so. Every element of the group is a product of one from each level.

use crate::cell_map::{CellMap, Cells, MOST_CELLS, at};

/// A search through the chain is given up after this many steps. Where all labels differ, it takes one a level.
const MOST_STEPS: usize = 20_000;

pub(crate) enum Membership {
    Yes,
    No,
    Unknown,
}

#[derive(Debug)]
pub(crate) struct Group {
    /// By level and cell, an element that takes the cell to the level's own.
    pub levels: Vec<[Option<CellMap>; MOST_CELLS]>,
}

impl Group {
    pub fn new(moves: &[CellMap], cells: usize) -> Self {
        let level = |own: usize| std::array::from_fn(|cell| (cell == own).then(CellMap::identity));
        let (mut group, mut generators) = (Self { levels: (0..cells).map(level).collect() }, vec![Vec::new(); cells]);
        moves.iter().for_each(|map| group.add(&mut generators, 0, map));
        group
    }

    fn contains(&self, first_level: usize, map: &CellMap) -> bool {
        let sift = |rest: CellMap, (own, level): (usize, &[Option<CellMap>; MOST_CELLS])| match usize::from(rest.0[own])
        {
            image if image == own => Some(rest),
            image => Some(rest.then(level[image].as_ref()?)),
        };
        self.levels.iter().enumerate().skip(first_level).try_fold(*map, sift).is_some()
    }

    /// Makes `map`, which leaves the cells before `level` alone, a member of that level's subgroup.
    fn add(&mut self, generators: &mut [Vec<CellMap>], level: usize, map: &CellMap) {
        if self.contains(level, map) {
            return;
        }
        generators[level].push(*map);
        let mut pending: Vec<CellMap> =
            self.levels[level].iter().flatten().map(|known| known.inverse().then(map)).collect();
        while let Some(element) = pending.pop() {
            match self.levels[level][usize::from(element.0[level])] {
                // By Schreier's lemma, these products generate the next level.
                Some(back) => self.add(generators, level + 1, &element.then(&back)),
                None => {
                    self.levels[level][usize::from(element.0[level])] = Some(element.inverse());
                    pending.extend(generators[level].iter().map(|generator| element.then(generator)));
                }
            }
        }
    }

    /// The number of elements. It saturates.
    pub fn order(&self) -> u128 {
        self.levels.iter().fold(1, |order: u128, level| order.saturating_mul(level.iter().flatten().count() as u128))
    }

    /// Whether some element turns `labels` into `goal`.
    pub fn can_sort(&self, labels: &Cells, goal: &Cells) -> Membership {
        let elements = |level: usize, cell: usize| Some((0, self.levels[level][cell].as_ref()?));
        sort(labels, goal, self.levels.len(), &elements, &mut Vec::new())
    }
}

/// Brings the right label to each cell in turn, by the elements of a chain, and backtracks where equal labels leave a
/// choice. `elements` gives a level's element for a cell, with its cost, and the cheapest is tried first.
/// On success, `chosen` has each level's cell.
pub(crate) fn sort<'a>(
    labels: &Cells,
    goal: &Cells,
    levels: usize,
    elements: &impl Fn(usize, usize) -> Option<(usize, &'a CellMap)>,
    chosen: &mut Vec<usize>,
) -> Membership {
    let choices = |level: usize, labels: Cells| {
        let fitting = (level..levels).filter(|&cell| labels[cell] == at(goal, level as u8));
        let mut choices: Vec<_> = fitting.filter_map(|cell| Some((cell, elements(level, cell)?))).collect();
        choices.sort_by_key(|&(cell, (cost, _))| std::cmp::Reverse((cost, cell)));
        (labels, choices)
    };
    let mut stack = vec![choices(0, *labels)];
    for _ in 0..MOST_STEPS {
        let level = stack.len().wrapping_sub(1);
        let Some((labels, untried)) = stack.last_mut() else { return Membership::No };
        let Some((cell, (_, element))) = untried.pop() else {
            stack.pop();
            continue;
        };
        chosen.truncate(level);
        chosen.push(cell);
        if level + 1 == levels {
            return Membership::Yes;
        }
        let next = if cell == level { *labels } else { element.carry(labels) };
        stack.push(choices(level + 1, next));
    }
    Membership::Unknown
}
