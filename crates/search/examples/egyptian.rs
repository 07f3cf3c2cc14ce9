//! Egyptian fractions: a fraction as a sum of the fewest different unit fractions and, among those sums, the one
//! whose smallest part is largest. A state has endlessly many moves, so the budget must say where to stop.

use std::ops::ControlFlow::Continue;

use idastar::{Budget, Cost, Puzzle, Search, Solver};

/// As in the contest problem (LOJ 10022).
const LARGEST_DENOMINATOR: u64 = 10_000_000;

/// What is left to write, as `top / bottom`, and the last denominator used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Rest {
    top: u64,
    bottom: u64,
    last: u64,
}

struct Egyptian;

impl Rest {
    /// The denominators that may come next, if at most `parts` unit fractions are to make up the rest.
    fn denominators(self, parts: Cost) -> impl Iterator<Item = (u64, Rest)> {
        let least = self.bottom.div_ceil(self.top).max(self.last + 1);
        // Later parts are smaller, so this one must be at least the average.
        let greatest = (self.bottom.saturating_mul(parts) / self.top).min(LARGEST_DENOMINATOR);
        (least..greatest + 1).map(move |denominator| (denominator, self))
    }
}

impl Puzzle for Egyptian {
    type State = Rest;
    /// A denominator, and what was left before it.
    type Move = (u64, Rest);

    fn moves(&self, rest: &Rest) -> impl Iterator<Item = (u64, Rest)> {
        rest.denominators(Cost::MAX)
    }

    fn moves_within(
        &self,
        rest: &Rest,
        _: Option<&(u64, Rest)>,
        budget: Budget<'_>,
    ) -> impl Iterator<Item = (u64, Rest)> {
        rest.denominators(budget.left())
    }

    fn apply(&self, rest: &mut Rest, &(denominator, _): &(u64, Rest)) {
        let (top, bottom) = (rest.top * denominator - rest.bottom, rest.bottom * denominator);
        let common = gcd(top, bottom);
        *rest = Rest { top: top / common, bottom: bottom / common, last: denominator };
    }

    fn undo(&self, rest: &mut Rest, &(_, before): &(u64, Rest)) {
        *rest = before;
    }

    fn is_goal(&self, rest: &Rest) -> bool {
        rest.top == 0
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The best denominators for `top / bottom`, and the nodes that it took.
pub fn denominators(top: u64, bottom: u64) -> (Vec<u64>, u64) {
    let mut best: Vec<u64> = Vec::new();
    let report = Egyptian.guided_by(idastar::Blind).solve_all(&Rest { top, bottom, last: 0 }, &Search::new(), |sum| {
        if best.last().is_none_or(|&largest| sum[sum.len() - 1].0 < largest) {
            best = sum.iter().map(|&(denominator, _)| denominator).collect();
        }
        Continue(())
    });
    (best, report.nodes)
}

fn main() {
    for (top, bottom) in [(19, 45), (59, 211), (523, 547)] {
        let (denominators, nodes) = denominators(top, bottom);
        let parts: Vec<String> = denominators.iter().map(|denominator| format!("1/{denominator}")).collect();
        println!("{top}/{bottom} = {}, after {nodes} nodes", parts.join(" + "));
    }
}

#[test]
fn the_statement_s_example_takes_few_nodes() {
    let (best, nodes) = denominators(19, 45);
    assert!(best == [5, 6, 18] && nodes < 100, "{best:?} after {nodes} nodes");
}
