//! Distances stored as bit planes over the [`Layout`].
//!
//! The side of the empty square tells a distance's parity, so only its half is stored, in Gray code. Counting up
//! changes one digit of that code. So after each layer, one plane is flipped at all the positions seen so far. A position
//! ends with the digits in which the code of its own layer differs from that of the first layer not reached.

use idastar::Cost;
use idastar::table::{Build, Layers, TooLarge};
use rayon::prelude::*;

use super::frontier::Frontier;
use super::layout::Layout;
use crate::{Board, Knights};

/// Enough for distances below 62. Narrow boards need more, and get them if there is room.
const USUAL_PLANES: usize = 5;
const FRONTIER_SETS: usize = 2;
const WORDS_PER_TASK: usize = 1 << 14;

pub(crate) struct Planes {
    layout: Layout,
    /// For each side, a plane for each digit.
    planes: [Vec<Vec<u64>>; 2],
    /// For each side, how many layers it has.
    layers: [Cost; 2],
    goal_side: usize,
    histogram: Vec<u64>,
    /// A board that is not in the table is farther than this.
    pub radius: Cost,
}

impl Planes {
    pub fn bytes_needed(puzzle: &Knights) -> u128 {
        (FRONTIER_SETS + USUAL_PLANES) as u128 * Layout::bytes_per_set(puzzle)
    }

    /// `None` if the build is cancelled.
    pub fn build(puzzle: &Knights, radius: Cost, memory: usize, build: &Build) -> Option<Result<Self, TooLarge>> {
        let (layout, mut too_large) = (Layout::new(puzzle), None);
        let arrays = build.cached(|| {
            Self::search(puzzle, &layout, radius, memory, build)?.map_err(|error| too_large = Some(error)).ok()
        });
        let Some(mut arrays) = arrays else { return too_large.map(Err) };
        let (histogram, [first_planes, first_layers, second_layers, goal_side, radius]) =
            (arrays.pop()?, arrays.pop()?.try_into().ok()?);
        let second_planes = arrays.split_off(first_planes as usize);
        let (planes, layers) = ([arrays, second_planes], [first_layers, second_layers]);
        Some(Ok(Self { layout, planes, layers, goal_side: goal_side as usize, histogram, radius }))
    }

    /// The table as a cache keeps it: the planes of both sides, then its other fields, and then the histogram.
    fn search(
        puzzle: &Knights,
        layout: &Layout,
        mut radius: Cost,
        memory: usize,
        build: &Build,
    ) -> Option<Result<Vec<Vec<u64>>, TooLarge>> {
        let mut frontier = Frontier::new(puzzle, layout);
        let goal_side = frontier.layer().0;
        let mut planes = [Vec::new(), Vec::new()];
        let mut layers: [Cost; 2] = [0; 2];
        for distance in 0..=radius {
            if distance > 0 && !frontier.advance(build)? {
                radius = Cost::MAX;
                break;
            }
            let share_reached = frontier.histogram.iter().sum::<u64>() as f64 / puzzle.positions() as f64;
            build.advance_to(share_reached.max(distance as f64 / (radius as f64 + 1.0)));
            let side = frontier.layer().0;
            layers[side] += 1;
            let (seen, digit) = (&frontier.seen[side], layers[side].trailing_zeros() as usize);
            if digit == planes[side].len() {
                let sets = (FRONTIER_SETS + digit + 1) as u128;
                if let Err(error) = TooLarge::check(puzzle.positions(), sets * Layout::bytes_per_set(puzzle), memory) {
                    return Some(Err(error));
                }
                planes[side].push(vec![0; seen.len()]);
            }
            let tasks = planes[side][digit].par_chunks_mut(WORDS_PER_TASK).zip(seen.par_chunks(WORDS_PER_TASK));
            tasks.try_for_each(|(plane, seen)| {
                build.step(|| plane.iter_mut().zip(seen).for_each(|(word, seen)| *word ^= seen))
            })?;
        }
        let fields = vec![planes[0].len() as u64, layers[0], layers[1], goal_side as u64, radius];
        Some(Ok(planes.into_iter().flatten().chain([fields, frontier.histogram]).collect()))
    }
}

fn gray_code(number: Cost) -> Cost {
    number ^ number >> 1
}

impl Layers for Planes {
    type State = Board;

    #[inline]
    fn distance(&self, board: &Board) -> Option<Cost> {
        let (side, word, bit) = self.layout.locate(board)?;
        // Each binary digit is the sum of the Gray code's digits from there up.
        let difference =
            self.planes[side].iter().rev().fold(0, |number, plane| number << 1 | (number ^ plane[word] >> bit) & 1);
        (difference != 0).then_some(2 * (difference ^ self.layers[side]) + Cost::from(side != self.goal_side))
    }

    fn histogram(&self) -> Vec<u64> {
        self.histogram.clone()
    }

    fn pick(&self, distance: Cost, ordinals: &[u64]) -> Vec<Board> {
        if distance >= self.histogram.len() as Cost {
            return Vec::new();
        }
        let side = self.goal_side ^ (distance % 2) as usize;
        let code = gray_code(distance / 2) ^ gray_code(self.layers[side]);
        let layer = (0..self.layout.words(side)).map(|word| {
            let digits = self.planes[side].iter().enumerate();
            digits.fold(u64::MAX, |layer, (digit, plane)| {
                layer & if code >> digit & 1 == 1 { plane[word] } else { !plane[word] }
            })
        });
        self.layout.pick(side, layer, ordinals.iter().copied())
    }
}
