//! Sorts a stack of pancakes in the fewest flips. docs/new-puzzle.md walks through this file.

use idastar::{Cost, Heuristic, Puzzle, Search, Solver, audit};

/// Sizes from the top down: 0 is the smallest, and belongs on top.
type Stack = Vec<u8>;

struct Pancakes;

impl Puzzle for Pancakes {
    type State = Stack;
    /// How many pancakes are turned over.
    type Move = usize;

    fn moves(&self, stack: &Stack) -> impl Iterator<Item = usize> {
        2..stack.len() + 1
    }

    fn apply(&self, stack: &mut Stack, &count: &usize) {
        stack[..count].reverse();
    }

    fn undo(&self, stack: &mut Stack, count: &usize) {
        self.apply(stack, count);
    }

    fn is_goal(&self, stack: &Stack) -> bool {
        stack.is_sorted()
    }

    fn moves_after(&self, stack: &Stack, last: &usize) -> impl Iterator<Item = usize> {
        self.moves(stack).filter(move |count| count != last)
    }
}

/// Whether a pancake is not next in size to the one at `below`. The plate is the largest.
fn gap(size: u8, stack: &Stack, below: usize) -> Cost {
    Cost::from(size.abs_diff(stack.get(below).copied().unwrap_or(stack.len() as u8)) != 1)
}

fn gaps(stack: &Stack) -> Cost {
    (0..stack.len()).map(|at| gap(stack[at], stack, at + 1)).sum()
}

struct Gaps;

impl Heuristic<Pancakes> for Gaps {
    type Memo = Cost;

    fn assess(&self, _: &Pancakes, stack: &Stack) -> Cost {
        gaps(stack)
    }

    fn advance(&self, _: &Pancakes, before: &Cost, stack: &Stack, &count: &usize) -> Cost {
        before - gap(stack[count - 1], stack, count) + gap(stack[0], stack, count)
    }

    fn estimate(&self, gaps: &Cost) -> Option<Cost> {
        Some(*gaps)
    }
}

fn main() {
    let coverage = audit(&Pancakes, &Gaps, &vec![0, 1, 2, 3, 4, 5, 6], 10_000).unwrap();
    assert!(coverage.complete && coverage.solvable == 5040);

    let stack = vec![7, 2, 11, 4, 0, 9, 13, 5, 1, 12, 8, 3, 10, 6];
    let report = Pancakes.guided_by(gaps).solve(&stack, &Search::new());
    let solution = report.outcome.solved().unwrap();
    println!("{} flips: {:?}, after {} nodes", solution.cost(), solution.moves(), report.nodes);

    assert_eq!(Pancakes.guided_by(Gaps).solve(&stack, &Search::new()).outcome.solved(), Some(solution));
}

#[test]
fn the_model_passes_its_audit() {
    main();
}
