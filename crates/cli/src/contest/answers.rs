//! The right answers to boards, and the first place where an output departs from them.

use std::fmt;

use idastar::Search;
use idastar_kit::wording::printable;
use idastar_kit::{AnyBoard, AnySolver, Problem};

use crate::failure::{Failure, Result};

/// A board with its right answer.
pub struct Test {
    pub board: AnyBoard,
    pub answer: String,
}

pub fn with_answers(problem: &Problem, solver: &dyn AnySolver, boards: Vec<AnyBoard>) -> Result<Vec<Test>> {
    let search = Search::new().batch(boards.len() as u64);
    let solve = |board| {
        let mut answer = Vec::new();
        problem.answer(solver, &board, search, &mut answer).map_err(|stop| Failure::Stopped(stop.to_string()))?;
        Ok(Test { board, answer: String::from_utf8_lossy(&answer).into() })
    };
    boards.into_iter().map(solve).collect()
}

/// A clean input file of the tests.
pub fn input_text(problem: &Problem, tests: &[&Test]) -> String {
    let (head, tail) = problem.frame(tests.len() as u64);
    tests.iter().fold(head, |file, test| file + &problem.write(&test.board)) + tail
}

pub fn output_text(problem: &Problem, tests: &[&Test]) -> String {
    (1..).zip(tests).map(|(number, test)| problem.label(number).unwrap_or_default() + &test.answer).collect()
}

/// What is wrong with an output. It displays as a sentence.
pub struct Fault {
    /// The index of the test, unless the fault is in what follows them all.
    pub test: Option<usize>,
    /// The line of the output at which that test's answer begins, from 1.
    pub line: usize,
    reason: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.test.map_or(String::new(), |index| format!("board {}: ", index + 1));
        write!(f, "{board}{}", printable(&self.reason))
    }
}

/// Judges an output. As on the judges' sites, white space at the end of a line or of the output does not count.
pub fn first_fault(problem: &Problem, tests: &[&Test], output: &str) -> Option<Fault> {
    // The same as in the packaged checkers.
    const SPACES: [char; 6] = [' ', '\t', '\n', '\u{b}', '\u{c}', '\r'];
    let lines = output.trim_end_matches(SPACES).lines().map(|line| line.trim_end_matches(SPACES));
    let (mut lines, mut line) = (lines.peekable(), 1);
    for (index, test) in tests.iter().enumerate() {
        let (expected, has_ended) = (test.answer.lines().collect::<Vec<_>>(), lines.peek().is_none());
        // An answer may end in an empty line, which at the end of the output is not seen.
        let mut found: Vec<&str> = expected.iter().map(|_| lines.next().unwrap_or("")).collect();
        let label = problem.label(index as u64 + 1).unwrap_or_default();
        let unlabelled = found[0].strip_prefix(&label).ok_or_else(|| format!("the line should begin with {label:?}"));
        let verdict = unlabelled.and_then(|first| {
            found[0] = first;
            problem.check(&test.board, &expected, &found).map_err(|reason| reason.to_string())
        });
        if let Err(reason) = verdict {
            return Some(Fault {
                test: Some(index),
                line,
                reason: if has_ended { "no answer".into() } else { reason },
            });
        }
        line += expected.len();
    }
    lines.next().map(|_| Fault { test: None, line, reason: "there is more output after the last answer".into() })
}
