//! All the shortest solutions, from the layers of a pass that has found the first.

use bitvec::vec::BitVec;

use super::LayeredPass;
use crate::tree::Listener;
use crate::{Cost, Puzzle, Search, Stop};

/// The limits are checked once in so many states or solutions.
const CHECK_PERIOD: usize = 1024;

pub(crate) struct Solutions<'a, P: Puzzle> {
    pass: &'a LayeredPass<'a, P>,
    /// For each state, whether it lies on one.
    is_on_the_way: BitVec,
    /// `None` if it is beyond a `u128`.
    pub count: Option<u128>,
}

impl<'a, P: Puzzle> Solutions<'a, P> {
    /// Goes back through the layers, and adds up for each state the solutions that go on from its children.
    pub fn find(pass: &'a LayeredPass<'a, P>, search: &Search<'_>) -> Result<Self, Stop> {
        let (reached, mut later) = (&pass.reached, foldhash::HashMap::<&P::State, Option<u128>>::default());
        let mut is_on_the_way = BitVec::repeat(false, reached.len());
        for (left, depth) in (1..).zip((0..reached.layers()).rev()) {
            let ways_from = |child: &P::State| match left {
                1 => Some(pass.tree.puzzle.is_goal(child).into()),
                _ => later.get(child).copied().unwrap_or(Some(0)),
            };
            let mut here = foldhash::HashMap::default();
            for index in reached.layer(depth) {
                if index.is_multiple_of(CHECK_PERIOD) {
                    search.check_interrupts()?;
                }
                let state = &reached.set.states()[index];
                let ways = pass
                    .children(state, left)
                    .iter()
                    .try_fold(0, |ways: u128, (_, child)| ways.checked_add(ways_from(child)?));
                if ways != Some(0) {
                    here.insert(state, ways);
                    is_on_the_way.set(index, true);
                }
            }
            later = here;
        }
        Ok(Self { pass, is_on_the_way, count: later[pass.tree.start] })
    }

    /// Shows them to the listener in move order until it breaks, but for the first ones that are `listed` already.
    pub fn list(&self, search: &Search<'_>, listed: &mut u128, listener: Listener<'_, P::Move>) -> Result<(), Stop> {
        let (reached, length) = (&self.pass.reached, self.pass.reached.layers());
        let onward = |state: &P::State, depth: usize| {
            let is_next = |index: usize| self.is_on_the_way[index] && reached.layer(depth + 1).contains(&index);
            let mut children = self.pass.children(state, (length - depth) as Cost);
            children.retain(|(_, child)| match depth + 1 == length {
                true => self.pass.tree.puzzle.is_goal(child),
                false => reached.set.index_of(child).is_some_and(is_next),
            });
            children.into_iter()
        };
        let (mut stack, mut path, mut seen) = (vec![onward(self.pass.tree.start, 0)], Vec::new(), 0);
        while let Some(children) = stack.last_mut() {
            let Some((mv, child)) = children.next() else {
                stack.pop();
                continue;
            };
            path.truncate(stack.len() - 1);
            path.push(mv);
            if path.len() < length {
                stack.push(onward(&child, path.len()));
                continue;
            }
            seen += 1;
            let is_new = seen > *listed;
            *listed = seen.max(*listed);
            if is_new && listener(&path).is_break() {
                break;
            } else if seen.is_multiple_of(CHECK_PERIOD as u128) {
                search.check_interrupts()?;
            }
        }
        Ok(())
    }
}
