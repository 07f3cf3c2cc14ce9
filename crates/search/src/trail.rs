//! The states on the current path, kept only for checking cycles or seeking every solution.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use crate::Cost;

struct Step<S> {
    state: S,
    cost: Cost,
    solutions_before: u128,
}

pub(crate) struct Trail<S> {
    steps: Vec<Step<S>>,
    /// The same states as `steps`, when cycles are checked.
    members: Option<HashSet<S>>,
    /// For states on optimal solutions: their cost, and how many solutions go on from them.
    subtotals: HashMap<S, (Cost, u128)>,
    most_subtotals: usize,
}

impl<S: Clone + Eq + Hash> Trail<S> {
    pub fn new(check_cycles: bool, subtotal_bytes: usize) -> Self {
        Self {
            steps: Vec::new(),
            members: check_cycles.then(HashSet::default),
            subtotals: HashMap::default(),
            // A hash map has spare slots, and holds its old ones too while it grows.
            most_subtotals: subtotal_bytes / (4 * size_of::<(S, Cost, u128)>()),
        }
    }

    /// Steps onto `state`, unless that closes a cycle.
    pub fn enter(&mut self, state: &S, cost: Cost, solutions: u128) -> bool {
        let is_new = self.members.as_mut().is_none_or(|members| members.insert(state.clone()));
        if is_new {
            self.steps.push(Step { state: state.clone(), cost, solutions_before: solutions });
        }
        is_new
    }

    /// Keeps the first `depth` states, and shows `fruitful` those others that led to a solution.
    pub fn retreat(&mut self, depth: usize, solutions: u128, mut fruitful: impl FnMut(&S)) {
        for step in self.steps.drain(depth.min(self.steps.len())..) {
            if let Some(members) = &mut self.members {
                members.remove(&step.state);
            }
            if solutions > step.solutions_before {
                fruitful(&step.state);
                if self.subtotals.len() < self.most_subtotals {
                    self.subtotals.insert(step.state, (step.cost, solutions - step.solutions_before));
                }
            }
        }
    }

    /// How many solutions go on from `state`, if it has been left before at this cost.
    pub fn subtotal(&self, state: &S, cost: Cost) -> Option<u128> {
        self.subtotals.get(state).filter(|known| known.0 == cost).map(|known| known.1)
    }
}
