//! Distances stored as bit planes over the [`Layout`].

use idastar::Cost;
use idastar::table::{Build, Layers, TooLarge};
use rayon::prelude::*;

use super::layout::Layout;
use super::sweep::Sweep;
use crate::{Board, Knights};

/// Enough for distances below 64. Narrow boards need more, and get them if there is room.
const USUAL_PLANES: usize = 5;
const SWEEP_SETS: usize = 2;
const WORDS_PER_TASK: usize = 1 << 14;

pub(crate) struct Planes {
    layout: Layout,
    seen: [Vec<u64>; 2],
    /// For each side, the binary digits of half the distance. The side tells its parity.
    planes: [Vec<Vec<u64>>; 2],
    goal_side: usize,
    histogram: Vec<u64>,
    /// A board that is not in the table is farther than this.
    pub radius: Cost,
}

impl Planes {
    pub fn bytes_needed(puzzle: &Knights) -> u128 {
        (SWEEP_SETS + USUAL_PLANES) as u128 * Layout::bytes_per_set(puzzle)
    }

    pub fn build(puzzle: &Knights, mut radius: Cost, memory: usize, build: &Build) -> Option<Result<Self, TooLarge>> {
        let layout = Layout::new(puzzle);
        let mut sweep = Sweep::new(puzzle, &layout);
        let goal_side = sweep.layer().0;
        let mut planes = [Vec::new(), Vec::new()];
        for distance in 1..=radius {
            if !sweep.advance(build)? {
                radius = Cost::MAX;
                break;
            }
            let ((side, layer), half) = (sweep.layer(), distance / 2);
            if half >> planes[side].len() != 0 {
                let sets = (SWEEP_SETS + planes[side].len() + 1) as u128;
                if let Err(error) = TooLarge::check(puzzle.positions(), sets * Layout::bytes_per_set(puzzle), memory) {
                    return Some(Err(error));
                }
                planes[side].push(vec![0; layer.len()]);
            }
            for (_, plane) in planes[side].iter_mut().enumerate().filter(|(digit, _)| half >> digit & 1 == 1) {
                let tasks = plane.par_chunks_mut(WORDS_PER_TASK).zip(layer.par_chunks(WORDS_PER_TASK));
                tasks.try_for_each(|(plane, layer)| {
                    build.step(|| plane.iter_mut().zip(layer).for_each(|(word, fresh)| *word |= fresh))
                })?;
            }
        }
        let Sweep { seen, histogram, .. } = sweep;
        Some(Ok(Self { layout, seen, planes, goal_side, histogram, radius }))
    }
}

impl Layers for Planes {
    type State = Board;

    #[inline]
    fn distance(&self, board: &Board) -> Option<Cost> {
        let (side, word, bit) = self.layout.locate(board)?;
        let half = self.planes[side].iter().rev().fold(0, |half, plane| half << 1 | plane[word] >> bit & 1);
        (self.seen[side][word] >> bit & 1 == 1).then_some(2 * half + Cost::from(side != self.goal_side))
    }

    fn histogram(&self) -> Vec<u64> {
        self.histogram.clone()
    }

    fn pick(&self, distance: Cost, ordinals: &[u64]) -> Vec<Board> {
        if distance >= self.histogram.len() as Cost {
            return Vec::new();
        }
        let side = self.goal_side ^ (distance % 2) as usize;
        let layer = self.seen[side].iter().enumerate().map(|(word, &seen)| {
            let digits = self.planes[side].iter().enumerate();
            digits.fold(seen, |layer, (digit, plane)| {
                layer & if (distance / 2) >> digit & 1 == 1 { plane[word] } else { !plane[word] }
            })
        });
        self.layout.pick(side, layer, ordinals.iter().copied())
    }
}
