//! SCOI2005 and UVa 10422. Their hardest boards take 39 moves.

use idastar_kit::Game;
use idastar_knights::Knights;

use super::output::Output;
use super::statement::{Framing, Input, Statement, Tests};

const MARKS: &str = "01*BWbw.";

pub fn scoi2005() -> Statement<Knights> {
    Statement {
        game: Knights::classic(),
        input: Input {
            framing: Framing::Count,
            most_cases: 10,
            notation: |knights| knights.notation().blank(None).strict(true, MARKS),
            write: |knights, board| knights.format(board).replace('/', "\n"),
        },
        output: Output::Length("", ""),
        limit: Some(15),
        no_solution: |_| "-1".into(),
        tests: Tests { generated_up_to: Some(20), ..Tests::new(&[0, 1, 2, 14, 15, 15, 16, 16, 17, 39], 17) },
    }
}

pub fn uva10422() -> Statement<Knights> {
    Statement {
        game: Knights::classic(),
        input: Input {
            framing: Framing::Count,
            most_cases: 13,
            notation: |knights| knights.notation().strict(true, MARKS),
            write: |knights, board| knights.format(board).replace('/', "\n").replace('*', " "),
        },
        output: Output::Length("Solvable in ", " move(s)."),
        limit: Some(10),
        no_solution: |limit| format!("Unsolvable in less than {} move(s).", u128::from(limit) + 1).into(),
        tests: Tests { generated_up_to: Some(14), ..Tests::new(&[0, 1, 2, 9, 10, 10, 11, 11, 12, 39], 12) },
    }
}
