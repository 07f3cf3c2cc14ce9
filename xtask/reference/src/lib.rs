//! The plain reference: array boards and breadth-first search. It shares no code with the models,
//! and is to stay simple enough to check by eye.

pub mod all_knights;
#[cfg(test)]
mod large_knights;
pub mod random;
mod rules;

use std::collections::VecDeque;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

pub use self::rules::{Board, Description, EMPTY, Rules};

/// A puzzle with boards and their answers. A fixture has one on each line.
#[derive(Serialize, Deserialize)]
pub struct Suite {
    pub definition: Description,
    /// Where the puzzle is small enough to know it.
    pub histogram: Option<Vec<u64>>,
    pub cases: Vec<Case>,
}

#[derive(Serialize, Deserialize)]
pub struct Case {
    pub board: String,
    /// `None` if the board is unsolvable.
    pub answer: Option<Answer>,
}

/// The distance of every board within some radius of a goal.
pub struct Ball {
    pub distances: HashMap<Board, usize>,
}

impl Ball {
    pub fn new(rules: &Rules, goals: Vec<Board>, radius: usize) -> Self {
        let mut distances: HashMap<Board, usize> = goals.iter().map(|goal| (goal.clone(), 0)).collect();
        let mut queue = VecDeque::from(goals);
        while let Some(board) = queue.pop_front().filter(|board| distances[board] < radius) {
            let distance = distances[&board] + 1;
            for earlier in rules.predecessors(&board) {
                distances.entry(earlier).or_insert_with_key(|earlier| {
                    queue.push_back(earlier.clone());
                    distance
                });
            }
        }
        Self { distances }
    }

    pub fn histogram(&self) -> Vec<u64> {
        let mut histogram = vec![0; self.distances.values().max().map_or(0, |farthest| farthest + 1)];
        self.distances.values().for_each(|&distance| histogram[distance] += 1);
        histogram
    }

    /// The first shortest solution of a board inside the ball, and how many there are.
    fn descend(&self, rules: &Rules, board: &Board) -> Answer {
        let (mut moves, mut layer) = (Vec::new(), vec![(board.clone(), 1)]);
        for distance in (0..self.distances[board]).rev() {
            let is_nearer = |next: &Board| self.distances.get(next) == Some(&distance);
            let steps = rules.successors(&layer[0].0);
            moves.extend(steps.into_iter().find(|(_, next)| is_nearer(next)).map(|(name, _)| name.to_owned()));
            layer = spread(rules, &layer, is_nearer);
        }
        Answer { moves, solutions: layer.iter().map(|(_, ways)| ways).sum() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Answer {
    /// The shortest solution that is first in move order.
    pub moves: Vec<String>,
    pub solutions: u128,
}

/// The wanted boards one move on, in the order of their first paths, with their numbers of paths.
fn spread(rules: &Rules, layer: &[(Board, u128)], is_wanted: impl Fn(&Board) -> bool) -> Vec<(Board, u128)> {
    let (mut next, mut places) = (Vec::new(), HashMap::default());
    for (board, ways) in layer {
        for (_, successor) in rules.successors(board).into_iter().filter(|(_, successor)| is_wanted(successor)) {
            let place = *places.entry(successor).or_insert_with_key(|successor| {
                next.push((successor.clone(), 0));
                next.len() - 1
            });
            next[place].1 += ways;
        }
    }
    next
}

/// Searches forward from `start` until it meets a goal or the ball. `None` if it never does.
pub fn solve(rules: &Rules, start: &Board, ball: Option<&Ball>) -> Option<Answer> {
    let finish = |board: &Board| match ball {
        Some(ball) => ball.distances.contains_key(board).then(|| ball.descend(rules, board)),
        None => rules.is_goal(board).then(|| Answer { moves: Vec::new(), solutions: 1 }),
    };
    let mut parents: HashMap<Board, Option<(&str, Board)>> = HashMap::from_iter([(start.clone(), None)]);
    let mut layer = vec![(start.clone(), 1)];
    while !layer.is_empty() {
        // Boards that meet the ball at one depth all meet its rim, so their endings are equally long.
        let ends: Vec<_> = layer.iter().filter_map(|(board, ways)| Some((board, ways, finish(board)?))).collect();
        if let Some((first, _, ending)) = ends.first() {
            let (mut moves, mut board) = (ending.moves.clone(), *first);
            while let Some((name, parent)) = &parents[board] {
                moves.insert(0, (*name).into());
                board = parent;
            }
            return Some(Answer {
                moves,
                solutions: ends.iter().map(|(_, ways, ending)| *ways * ending.solutions).sum(),
            });
        }
        let next = spread(rules, &layer, |board| !parents.contains_key(board));
        for (board, _) in &layer {
            for (name, successor) in rules.successors(board) {
                parents.entry(successor).or_insert_with(|| Some((name, board.clone())));
            }
        }
        layer = next;
    }
    None
}

/// Solves a rotation board one symbol at a time, given the whole ball of a symbol's placements.
/// Each symbol must have as many blocks as there are targets.
pub fn solve_by_symbol(rules: &Rules, board: &Board, placements: &Ball) -> Option<Answer> {
    let alone = |symbol| board.iter().map(|&block| u8::from(block == symbol)).collect::<Board>();
    let solvable = (1..=9).map(alone).filter(|placement| placements.distances.contains_key(placement));
    let answers: Vec<Answer> = solvable.map(|placement| placements.descend(rules, &placement)).collect();
    let best = answers.iter().min_by_key(|answer| (answer.moves.len(), &answer.moves))?;
    let ties = answers.iter().filter(|answer| answer.moves.len() == best.moves.len());
    Some(Answer { moves: best.moves.clone(), solutions: ties.map(|answer| answer.solutions).sum() })
}
