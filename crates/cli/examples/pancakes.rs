//! Gives a puzzle of its own the `idastar` commands. docs/new-puzzle.md walks through this file.

use std::borrow::Cow;

use idastar_cli::Registry;
use idastar_cli::idastar::{Cost, Puzzle, Solver};
use idastar_cli::kit::{Game, Notation, Random};

/// Sizes from the top down: 1 is the smallest, and belongs on top.
type Stack = Vec<u8>;

const HEIGHT: u8 = 12;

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

/// Neighbours that are not next in size. The plate counts as the largest pancake.
fn gaps(stack: &Stack) -> Cost {
    let below = stack[1..].iter().copied().chain([stack.len() as u8 + 1]);
    stack.iter().zip(below).filter(|&(size, below)| size.abs_diff(below) != 1).count() as Cost
}

impl Game for Pancakes {
    type Heuristic = fn(&Stack) -> Cost;
    const HEURISTICS: &[(&str, Self::Heuristic)] = &[("auto", gaps), ("none", |_| 0), ("gaps", gaps)];

    fn solver(&self, heuristic: Self::Heuristic, _memory: usize) -> impl Solver<State = Stack, Move = usize> + Sync {
        self.guided_by(heuristic)
    }

    fn notation(&self) -> Notation<'_, Stack> {
        let size = |word: &str| word.parse().ok().filter(|size| (1..=HEIGHT).contains(size));
        let stack = |sizes: &[u8]| match (1..=HEIGHT).find(|size| !sizes.contains(size)) {
            Some(size) => Err(format!("pancake {size} is missing")),
            None => Ok(sizes.to_vec()),
        };
        Notation::list(HEIGHT.into(), size, format!("a size from 1 to {HEIGHT}"), stack).distinct()
    }

    fn write(&self, stack: &Stack) -> String {
        stack.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
    }

    fn move_name(&self, count: &usize) -> Cow<'_, str> {
        format!("flip{count}").into()
    }

    fn solved_board(&self, _: &mut Random) -> Stack {
        (1..=HEIGHT).collect()
    }
}

fn main() -> std::process::ExitCode {
    idastar_cli::run(Registry::new().puzzle("pancakes", || Pancakes))
}

#[test]
fn the_model_passes_its_audit() {
    let coverage = idastar_cli::idastar::audit(&Pancakes, &gaps, &vec![1, 2, 3, 4, 5, 6, 7], 10_000).unwrap();
    assert!(coverage.complete && coverage.solvable == 5040);
}
