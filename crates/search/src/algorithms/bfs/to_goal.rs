//! How far each state that a search has reached is from a goal. Moves may go one way, so no search from the goals tells that.

use std::hash::Hash;

use super::Reached;
use crate::table::Census;
use crate::{Puzzle, Search, Stop};

/// The limits are checked once in so many states.
const CHECK_PERIOD: usize = 1024;
/// The distance of a state that reaches no goal, and the end of a list of edges.
const NONE: u32 = u32::MAX;

/// A move, in the list of those that lead to one state.
struct Edge {
    from: u32,
    next: u32,
}

impl<S: Clone + Eq + Hash> Reached<S> {
    /// After a search that has reached all that it can: those of its states that can be solved, by their distance to a goal.
    /// The histogram is empty if there are none.
    ///
    /// # Errors
    /// If the search's deadline or its cancel token stops it.
    pub fn census_to_goal<P: Puzzle<State = S>>(&self, puzzle: &P, search: &Search<'_>) -> Result<Census<S>, Stop> {
        let states = self.set.states();
        let mut distances = Vec::from_iter(states.iter().map(|state| if puzzle.is_goal(state) { 0 } else { NONE }));
        let each_successor = |from: usize, visit: &mut dyn FnMut(usize)| {
            let successors = puzzle.moves(&states[from]).map(|mv| puzzle.successor(&states[from], &mv));
            successors.filter_map(|state| self.set.index_of(&state)).for_each(visit);
            if from.is_multiple_of(CHECK_PERIOD) { search.check_interrupts() } else { Ok(()) }
        };
        let bytes = self.nodes * size_of::<Edge>() as u64 + (self.set.bytes() + 3 * size_of_val(&distances[..])) as u64;
        if bytes <= search.memory as u64 && self.nodes < NONE.into() {
            by_turning_edges_round(&mut distances, self.nodes as usize, &each_successor)?;
        } else {
            by_sweeps(&mut distances, &each_successor)?;
        }
        let solvable = || distances.iter().filter(|&&distance| distance != NONE).map(|&distance| distance as usize);
        let mut histogram = vec![0; solvable().max().map_or(0, |most| most + 1)];
        solvable().for_each(|distance| histogram[distance] += 1);
        let layers = histogram.len() as u64;
        let hardest = states.iter().zip(&distances).filter(|&(_, &distance)| u64::from(distance) + 1 == layers);
        Ok(Census::new(histogram, Some(hardest.map(|(state, _)| state.clone()))))
    }
}

/// Shows its second argument the index of each successor of a state, and may say to stop.
type EachSuccessor<'a> = &'a dyn Fn(usize, &mut dyn FnMut(usize)) -> Result<(), Stop>;

/// Breadth-first search from the goals, back along the edges.
fn by_turning_edges_round(distances: &mut [u32], edges: usize, each_successor: EachSuccessor<'_>) -> Result<(), Stop> {
    let (mut last_edges, mut edges) = (vec![NONE; distances.len()], Vec::with_capacity(edges));
    for from in 0..distances.len() {
        each_successor(from, &mut |to| {
            let next = std::mem::replace(&mut last_edges[to], edges.len() as u32);
            edges.push(Edge { from: from as u32, next });
        })?;
    }
    let (mut queue, mut done) =
        (Vec::from_iter((0..distances.len() as u32).filter(|&at| distances[at as usize] == 0)), 0);
    while let Some(&to) = queue.get(done) {
        let first = edges.get(last_edges[to as usize] as usize);
        for &Edge { from, .. } in std::iter::successors(first, |edge| edges.get(edge.next as usize)) {
            if distances[from as usize] == NONE {
                distances[from as usize] = distances[to as usize] + 1;
                queue.push(from);
            }
        }
        done += 1;
    }
    Ok(())
}

/// Where the edges do not fit in memory: lowers each state to one more than its nearest successor, until nothing changes.
fn by_sweeps(distances: &mut [u32], each_successor: EachSuccessor<'_>) -> Result<(), Stop> {
    let (mut has_changed, mut is_backward) = (true, false);
    while std::mem::take(&mut has_changed) {
        is_backward = !is_backward;
        for step in 0..distances.len() {
            let (from, mut nearest) = (if is_backward { distances.len() - 1 - step } else { step }, NONE);
            each_successor(from, &mut |to| nearest = nearest.min(distances[to]))?;
            has_changed |= nearest.saturating_add(1) < distances[from];
            distances[from] = distances[from].min(nearest.saturating_add(1));
        }
    }
    Ok(())
}
