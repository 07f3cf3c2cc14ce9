//! Boards that have exactly one shortest solution.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;

use idastar::{Cost, Outcome, Search, message};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{NODES_PER_BOARD, SampleError, Sampler};
use crate::any::{AnyBoard, Name};
use crate::extras::Miss;
use crate::wording::Unit;

/// After so many boards in a row with several solutions, all boards of that distance are tried, if there is a table of them.
const MOST_REJECTED: usize = 2_000;
const MOST_TRIED: u64 = 2_000_000;

impl Sampler<'_> {
    /// As [`draw`](Self::draw), but only boards with exactly one shortest solution.
    ///
    /// # Errors
    /// If none is found, at any of the distances.
    pub fn unique(
        &mut self,
        count: usize,
        mut range: Option<RangeInclusive<Cost>>,
    ) -> Result<Vec<AnyBoard>, SampleError> {
        let mut boards = Vec::new();
        while boards.len() < count {
            let distance = range.clone().map(|range| self.random.0.random_range(range));
            let size = range.as_ref().map_or(1, |range| range.end() - range.start() + 1);
            let wanted = (count - boards.len()).div_ceil(4 * size as usize - 3);
            match (self.unique_at(distance, wanted), distance.zip(range.clone())) {
                (Ok(found), _) => boards.extend(found),
                // The rest of an only solution is an only solution, so no greater distance has such a board either.
                (Err(_), Some((missed, whole))) if missed > *whole.start() => range = Some(*whole.start()..=missed - 1),
                (Err(error), _) => return Err(error),
            }
        }
        self.random.shuffle(&mut boards);
        Ok(boards)
    }

    fn unique_at(&mut self, distance: Option<Cost>, count: usize) -> Result<Vec<AnyBoard>, SampleError> {
        let (mut boards, mut rejected, mut budget, unit) = (Vec::new(), 0, self.budget(), self.game.unit());
        while boards.len() < count && rejected < MOST_REJECTED {
            // A table gives many boards as quickly as one.
            let batch = if self.is_quick() { (count - boards.len()).max(rejected) } else { 1 };
            for board in self.draw(batch, distance.map(|distance| distance..=distance))? {
                if self.is_unique(&board, &mut budget).ok_or_else(|| missing(Miss::GaveUp, distance, unit))? {
                    (rejected, budget) = (0, self.budget());
                    boards.push(board);
                } else {
                    rejected += 1;
                }
            }
        }
        if boards.len() >= count {
            boards.truncate(count);
            return Ok(boards);
        }
        let gave_up = || missing(Miss::GaveUp, distance, unit);
        self.build_table_if(distance.is_some() && self.budget().1 < u64::MAX);
        let layer = self.table.as_mut().zip(distance).and_then(|(table, distance)| table.all_at(distance, MOST_TRIED));
        let mut all = Vec::new();
        for board in layer.ok_or_else(gave_up)? {
            budget.1 = budget.1.max(NODES_PER_BOARD);
            all.extend(self.is_unique(&board, &mut budget).ok_or_else(gave_up)?.then_some(board));
        }
        let boards = (0..count).map(|_| all.choose(&mut self.random.0).cloned());
        boards.collect::<Option<_>>().ok_or_else(|| missing(Miss::NoSuchBoard, distance, unit))
    }

    /// `None` if the search, or the nodes that are left of it, do not suffice.
    fn is_unique(&self, board: &AnyBoard, (search, nodes): &mut (Search<'_>, u64)) -> Option<bool> {
        let mut solutions = 0;
        let mut second = |_: &[Name<'_>], _| {
            solutions += 1;
            if solutions > 1 { Break(()) } else { Continue(()) }
        };
        let report =
            self.solver.solve_all(board, &search.max_nodes(*nodes).batch(MOST_REJECTED as u64), &mut second).report;
        *nodes = nodes.saturating_sub(report.nodes);
        matches!(report.outcome, Outcome::Solved(_)).then_some(solutions == 1)
    }
}

fn missing(miss: Miss, distance: Option<Cost>, unit: Unit) -> SampleError {
    let message = match (miss, distance) {
        (Miss::NoSuchBoard, Some(distance)) => {
            message!(none_unique { distance }, "no board of {} has only one shortest solution", unit.counted(distance))
        }
        _ => {
            message!(no_unique_found, "gave up looking for a board with only one shortest solution; there may be none")
        }
    };
    SampleError { miss, message }
}
