//! SCOI2005 and UVa 10422. Their hardest boards take 39 moves.

use idastar_kit::Game;
use idastar_kit::problem::{Framing, Input, Output, Problem, Tests};
use idastar_knights::Knights;

const MARKS: &str = "01*BWbw.";

pub fn scoi2005() -> Problem {
    let input = Input::<Knights> {
        notation: |knights| knights.notation().blank(None).strict(true, MARKS),
        write: |knights, board| knights.format(board).replace('/', "\n"),
        unsolvable_twin: None,
    };
    let traps = &[0, 1, 2, 14, 15, 15, 16, 16, 17, 39];
    let tests = Tests { framing: Framing::Count, most_cases: 10, traps, farthest: 17, generated: Some(0..=20) };
    Problem::new(Knights::classic(), input, Output::Length("", ""), tests).limited(Some(15), |_| "-1".into())
}

pub fn uva10422() -> Problem {
    let input = Input::<Knights> {
        notation: |knights| knights.notation().strict(true, MARKS),
        write: |knights, board| knights.format(board).replace('/', "\n").replace('*', " "),
        unsolvable_twin: None,
    };
    let traps = &[0, 1, 2, 9, 10, 10, 11, 11, 12, 39];
    let tests = Tests { framing: Framing::Count, most_cases: 13, traps, farthest: 12, generated: Some(0..=14) };
    Problem::new(Knights::classic(), input, Output::Length("Solvable in ", " move(s)."), tests)
        .limited(Some(10), |limit| format!("Unsolvable in less than {} move(s).", u128::from(limit) + 1).into())
}
