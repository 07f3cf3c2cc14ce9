//! The audit finds faults planted in a small model.

use idastar::{Cost, Fault, Heuristic, Puzzle, audit};

use crate::graph::{Graph, Stored};

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    Undo,
    Drift,
    ForbidsRepeats,
    ReordersBackward,
}

/// Two counters, each to be brought down to 0.
struct Counters(Bug);

impl Puzzle for Counters {
    type State = [Cost; 2];
    type Move = usize;

    fn moves(&self, counters: &[Cost; 2]) -> impl Iterator<Item = usize> {
        (0..2).filter(|&which| counters[which] > 0)
    }

    fn moves_after(&self, counters: &[Cost; 2], last: &usize) -> impl Iterator<Item = usize> {
        self.moves(counters).filter(move |next| self.0 != Bug::ForbidsRepeats || next != last)
    }

    fn is_reordering(&self, last: &usize, next: &usize) -> bool {
        if self.0 == Bug::ReordersBackward { next > last } else { next < last }
    }

    fn apply(&self, counters: &mut [Cost; 2], which: &usize) {
        counters[*which] -= 1;
    }

    fn undo(&self, counters: &mut [Cost; 2], which: &usize) {
        counters[if self.0 == Bug::Undo { 0 } else { *which }] += 1;
    }

    fn is_goal(&self, counters: &[Cost; 2]) -> bool {
        *counters == [0, 0]
    }
}

struct Sum;

impl Heuristic<Counters> for Sum {
    type Memo = Cost;

    fn evaluate(&self, _: &Counters, counters: &[Cost; 2]) -> Cost {
        counters.iter().sum()
    }

    fn advance(&self, puzzle: &Counters, sum: &Cost, counters: &[Cost; 2], which: &usize) -> Cost {
        sum - Cost::from(puzzle.0 != Bug::Drift || counters[*which] > 1)
    }

    fn estimate(&self, sum: &Cost) -> Option<Cost> {
        Some(*sum)
    }
}

#[test]
fn each_bug_gives_its_smallest_counterexample() {
    let found =
        |bug| audit(&Counters(bug), &Sum, &[3, 3], 100).map_err(|found| (found.fault, found.state, found.moves));
    let coverage = found(Bug::None).unwrap();
    assert_eq!((coverage.states, coverage.solvable, coverage.complete), (16, 16, true));
    assert_eq!(found(Bug::Undo), Err((Fault::Undo, [3, 3], vec![1])));
    assert_eq!(found(Bug::Drift), Err((Fault::Drift { incremental: Some(4), fresh: Some(3) }, [1, 3], vec![0])));
    assert_eq!(found(Bug::ForbidsRepeats), Err((Fault::Pruning, [0, 2], vec![1, 1])));
    assert_eq!(found(Bug::ReordersBackward), Err((Fault::Pruning, [1, 1], vec![0, 1])));
}

#[test]
fn it_accepts_just_the_admissible_estimates() {
    for mut graph in (0..300).map(|seed| Graph::random(seed, 30, 0)) {
        let fault = |states| audit(&graph, &Stored, &0, states).err().map(|found| found.fault);
        assert!(fault(10).is_none_or(|fault| fault == Fault::NoGoal));
        assert_eq!(fault(1000), graph.distances()[0].is_none().then_some(Fault::NoGoal));
        if let Some(distance) = graph.distances()[0] {
            graph.estimates[0] = distance + 1;
            let fault = audit(&graph, &Stored, &0, 1000).unwrap_err().fault;
            assert_eq!(fault, Fault::Overestimate { estimate: Some(distance + 1), distance });
        }
    }
}
