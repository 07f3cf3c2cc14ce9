//! Breadth-first search over a hash set, which asks no ranking of the puzzle.

mod layered_pass;
mod reached;
mod solutions;
mod state_set;

use std::ops::ControlFlow::{Break, Continue};

pub(crate) use self::layered_pass::{LayeredEnd, LayeredPass};
pub use self::reached::{End, Reached};
pub(crate) use self::solutions::Solutions;
pub(crate) use self::state_set::heap_bytes;
use crate::limits::{LimitCheck, NodeLimit};
use crate::{Puzzle, Search};

/// Reaches states from `start`, layer by layer, until one is `wanted`, there are no more, or the search's limits on nodes,
/// time and [memory](Search::memory) stop it. `wanted` sees each state once. Every move counts as one step.
///
/// ```
/// use idastar::table::Layers;
/// use idastar::{End, Search, breadth_first};
/// # mod dial { include!("../../tests/support/dial.rs"); } use dial::Dial;
///
/// // A dial of 1000 marks, which turns by 1 or by 10.
/// let (reached, end) = breadth_first(&Dial, &0, &Search::new(), |_| false);
/// assert_eq!((end, reached.len(), reached.distance(&21)), (End::Exhausted, 1000, Some(3)));
/// ```
#[doc(alias = "BFS")]
pub fn breadth_first<P: Puzzle>(
    puzzle: &P,
    start: &P::State,
    search: &Search<'_>,
    mut wanted: impl FnMut(&P::State) -> bool,
) -> (Reached<P::State>, End) {
    let (mut reached, node_limit) = (Reached::new([start.clone()], search.memory), NodeLimit::new(search.max_nodes));
    let mut limits = LimitCheck::new(search, &node_limit, 0);
    let mut end = if wanted(start) { Break(End::Found) } else { Continue(()) };
    while end.is_continue() {
        let admit = |state: &P::State, ()| if wanted(state) { Break(()) } else { Continue(true) };
        end = reached.expand(admit, &mut |nodes| limits.check(nodes).map(drop), |state, children| {
            puzzle.moves(state).try_for_each(|mv| children.add(puzzle.successor(state, &mv), ()))
        });
    }
    (reached, end.break_value().unwrap_or(End::Exhausted))
}
