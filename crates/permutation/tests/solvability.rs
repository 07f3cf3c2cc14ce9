//! Solvability and distance on random definitions, against a breadth-first search on strings.

use std::collections::HashMap;

use idastar_permutation::{Outcome, Permutation, PermutationSolver, Search, Solver};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

type Cycles = Vec<Vec<usize>>;

fn random_move(cells: usize, random: &mut ChaCha8Rng) -> Cycles {
    let mut order = Vec::from_iter(0..cells);
    order.shuffle(random);
    let (first, rest) = order.split_at(random.random_range(2..=4));
    let second = &rest[..random.random_range(0..=rest.len().min(3))];
    [first, second].into_iter().filter(|cycle| cycle.len() > 1).map(Vec::from).collect()
}

fn written(cycles: &Cycles) -> String {
    cycles.iter().map(|cycle| format!("({})", spaced(cycle.iter().map(|cell| cell + 1)))).collect()
}

fn spaced(words: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(words.into_iter().map(|word| word.to_string())).join(" ")
}

/// Each move may be repeated at no cost if `has_powers`.
fn distance(start: &[char], goal: &[char], moves: &[Cycles], has_powers: bool) -> Option<u64> {
    let (mut depths, mut queue, mut next) = (HashMap::from([(start.to_vec(), 0)]), vec![start.to_vec()], 0);
    while let Some(board) = queue.get(next).cloned() {
        let depth = depths[&board];
        if board.iter().zip(goal).all(|(found, wanted)| *wanted == '?' || found == wanted) {
            return Some(depth);
        }
        for cycles in moves {
            let mut moved = board.clone();
            for _ in 0..if has_powers { 12 } else { 1 } {
                cycles.iter().for_each(|cycle| cycle[1..].iter().for_each(|&cell| moved.swap(cycle[0], cell)));
                if !depths.contains_key(&moved) {
                    depths.insert(moved.clone(), depth + 1);
                    queue.push(moved.clone());
                }
            }
        }
        next += 1;
    }
    None
}

#[test]
fn repeated_symbols_partial_goals_and_fewer_moves_are_decided_exactly() {
    let (mut random, mut unsolvable) = (ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..400 {
        let (cells, colours) = (random.random_range(5..=7), random.random_range(2..=7));
        let solved = Vec::from_iter((0..cells).map(|_| char::from(b'a' + random.random_range(0..colours))));
        let mut moves = Vec::from_iter((0..3).map(|_| random_move(cells, &mut random)));
        let named = Vec::from_iter(["P", "Q", "S"].into_iter().zip(moves.iter().map(written)));
        let has_powers = random.random_bool(0.5);
        let make = if has_powers { Permutation::with_powers } else { Permutation::new };
        let mut puzzle = make(&spaced(&solved), named.clone()).unwrap();
        if has_powers && random.random_bool(0.5) {
            puzzle = puzzle.only(&["P", "Q"]).unwrap();
            moves.pop();
        }
        let hidden = if random.random_bool(0.5) { 0.3 } else { 0.0 };
        let goal = Vec::from_iter(solved.iter().map(|&symbol| if random.random_bool(hidden) { '?' } else { symbol }));
        let solver = PermutationSolver::new(puzzle.with_goal(&spaced(&goal)).unwrap());
        let mut start = solved.clone();
        start.shuffle(&mut random);
        let report = solver.solve(&solver.puzzle().parse(&spaced(&start)).unwrap(), &Search::new());
        let expected = distance(&start, &goal, &moves, has_powers);
        let case = format!("{start:?} to {goal:?} by {} of {named:?}, powers: {has_powers}", moves.len());
        assert_eq!(
            report.outcome.map(|found| found.cost()),
            expected.map_or(Outcome::Unsolvable, Outcome::Solved),
            "{case}"
        );
        // The one node is the start.
        assert!(expected.is_some() || report.nodes == 1, "{case}");
        unsolvable += u32::from(expected.is_none());
    }
    assert!((40..360).contains(&unsolvable));
}
