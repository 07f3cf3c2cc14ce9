//! How many pushes a box needs to reach a goal, if it is alone in the room.
//!
//! That depends on the side from which the player comes at it, as a box in a doorway keeps the player on one side. So a
//! *stance* is a box's cell with the direction in which the player stands.

use crate::direction::Direction;
use crate::room::Room;

/// For a goal that cannot be reached. It exceeds any sum of true distances.
pub(crate) const FAR: i32 = 1 << 22;
/// With more goals there is no table for each, and no matching.
pub(crate) const MOST_GOALS: usize = 32;

#[inline(always)]
pub(crate) fn stance(cell: usize, side: Direction) -> usize {
    4 * cell + side as usize
}

#[derive(Debug)]
pub(crate) struct Distances {
    /// For each cell, the least pushes to any goal, from any side.
    pub nearest: Vec<i32>,
    /// For each stance, a row of the pushes to each goal. A last row of zeros is for a goal that stays empty.
    to_each: Vec<i32>,
    goals: usize,
    tree: DepthFirstTree,
}

impl Distances {
    pub fn new(room: &Room) -> Self {
        let (tree, goals) =
            (DepthFirstTree::new(room), if room.goals.len() <= MOST_GOALS { room.goals.len() } else { 0 });
        let part = |cell, side| room.next(cell, side).map(|player| tree.part_without(room, cell, player));
        let parts = Vec::from_iter((0..room.cells()).map(|cell| Direction::ALL.map(|side| part(cell, side))));
        let mut to_each = vec![0; (4 * room.cells() + 1) * goals];
        for (index, &goal) in room.goals[..goals].iter().enumerate() {
            let column = to_each[index..].iter_mut().step_by(goals);
            column.zip(pull_from(room, &parts, &[goal])).for_each(|(entry, pushes)| *entry = pushes);
        }
        let to_any = pull_from(room, &parts, &room.goals);
        let nearest = to_any.chunks(4).map(|sides| sides.iter().copied().fold(FAR, i32::min)).collect();
        Self { nearest, to_each, goals, tree }
    }

    /// A *dead square* is one from which no box reaches a goal.
    pub fn is_live(&self, cell: usize) -> bool {
        self.nearest[cell] < FAR
    }

    /// Whether a box can reach a goal, with the player on that side of it.
    #[cfg(feature = "kit")]
    pub fn reaches_a_goal(&self, room: &Room, cell: usize, player: usize) -> bool {
        let row = self.row(self.stance_of(room, cell, player));
        self.is_live(cell) && (row.is_empty() || row.iter().any(|&pushes| pushes < FAR))
    }

    #[inline(always)]
    pub fn row(&self, stance: usize) -> &[i32] {
        &self.to_each[stance * self.goals..][..self.goals]
    }

    /// The index of the row of zeros.
    pub fn no_box(&self) -> usize {
        4 * self.nearest.len()
    }

    /// The stance of a box, with the player anywhere else.
    pub fn stance_of(&self, room: &Room, cell: usize, player: usize) -> usize {
        let part = |other| self.tree.part_without(room, cell, other);
        let side = Direction::ALL.into_iter().find(|&side| room.next(cell, side).map(part) == Some(part(player)));
        stance(cell, side.expect("a room is connected"))
    }
}

/// For each stance, the pushes to one of these goals, by a breadth-first search that pulls a box away from them. The player
/// can walk from one side of a box to another if they are in the same one of the `parts`.
fn pull_from(room: &Room, parts: &[[Option<usize>; 4]], goals: &[usize]) -> Vec<i32> {
    let mut pushes = vec![FAR; 4 * room.cells()];
    let (mut queue, mut done) =
        (Vec::from_iter(goals.iter().flat_map(|&goal| Direction::ALL.map(|side| (goal, side)))), 0);
    queue.iter().for_each(|&(goal, side)| pushes[stance(goal, side)] = 0);
    while let Some(&(cell, side)) = queue.get(done) {
        done += 1;
        let Some(before) = room.next(cell, side).filter(|&before| parts[before][side as usize].is_some()) else {
            continue;
        };
        for other in Direction::ALL {
            if parts[before][other as usize] == parts[before][side as usize] && pushes[stance(before, other)] == FAR {
                pushes[stance(before, other)] = pushes[stance(cell, side)] + 1;
                queue.push((before, other));
            }
        }
    }
    pushes
}

/// Tells into which parts a box on any cell cuts the room (Hopcroft and Tarjan, 1973).
#[derive(Debug)]
struct DepthFirstTree(Vec<Visit>);

/// Cells are numbered from 1, as the search enters them.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    number: usize,
    parent: usize,
    /// The highest number in the cell's subtree, and the lowest that is next to it.
    last: usize,
    low: usize,
}

impl DepthFirstTree {
    fn new(room: &Room) -> Self {
        let (mut visits, mut count) = (vec![Visit::default(); room.cells()], 0);
        let mut path = Vec::from_iter(room.floor().next().map(|root| (root, usize::MAX, Direction::ALL.into_iter())));
        while let Some((cell, parent, directions)) = path.last_mut() {
            let (cell, parent) = (*cell, *parent);
            if visits[cell].number == 0 {
                count += 1;
                visits[cell] = Visit { number: count, parent, last: count, low: count };
            }
            match directions.find_map(|direction| room.next(cell, direction)) {
                Some(next) if visits[next].number == 0 => path.push((next, cell, Direction::ALL.into_iter())),
                Some(next) => visits[cell].low = visits[cell].low.min(visits[next].number),
                None => {
                    path.pop();
                    visits[cell].last = count;
                    let low = visits[cell].low;
                    visits.get_mut(parent).into_iter().for_each(|parent| parent.low = parent.low.min(low));
                }
            }
        }
        Self(visits)
    }

    /// Names the part of the room in which `other` lies when `cell` is blocked. A child of that cell whose subtree touches nothing
    /// above it begins a part of its own. All the rest is one.
    fn part_without(&self, room: &Room, cell: usize, other: usize) -> usize {
        let is_cut_off_with_other = |&child: &usize| {
            let Visit { number, parent, last, low } = self.0[child];
            parent == cell && low >= self.0[cell].number && (number..=last).contains(&self.0[other].number)
        };
        Direction::ALL.into_iter().filter_map(|side| room.next(cell, side)).find(is_cut_off_with_other).unwrap_or(cell)
    }
}
