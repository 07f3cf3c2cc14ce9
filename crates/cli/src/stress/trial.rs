//! One run of the user's program on one input, compared with the right answers.

use idastar_kit::{BoardOf, Problem};

use super::program::{Ending, Execution, Program};
use crate::failure::Result;
use crate::interrupt;

/// A board with its right answer.
pub struct Test<P: Problem> {
    pub board: BoardOf<P>,
    pub answer: String,
}

/// An input on which the program fails.
pub struct Finding<'a, P: Problem> {
    pub tests: Vec<&'a Test<P>>,
    pub input: Vec<u8>,
    pub execution: Execution,
}

pub struct Tester<'a, P> {
    pub problem: &'a P,
    pub program: Program<'a>,
}

impl<P: Problem> Tester<'_, P> {
    /// Runs the program on `input`, or else on a clean file of the tests.
    pub fn attempt<'a>(&self, tests: Vec<&'a Test<P>>, input: Option<Vec<u8>>) -> Result<Option<Finding<'a, P>>> {
        let input = input.unwrap_or_else(|| {
            let (head, tail) = self.problem.frame(tests.len() as u64);
            (tests.iter().fold(head, |file, test| file + &self.problem.write(&test.board)) + tail).into()
        });
        let expected: String = tests.iter().map(|test| &*test.answer).collect();
        let execution = interrupt::deferred(|| self.program.run(&input, expected.len()))?;
        let is_right = execution.ending == Ending::Finished && judged(&execution.output) == judged(&expected);
        Ok((!is_right).then_some(Finding { tests, input, execution }))
    }
}

/// The lines that a judge compares: without trailing white space.
pub fn judged(output: &str) -> Vec<&str> {
    output.trim_end().lines().map(str::trim_end).collect()
}

impl<P: Problem> Finding<'_, P> {
    /// The index of the first test whose lines are wrong, and the lines in their place.
    pub fn first_wrong(&self) -> Option<(usize, Vec<&str>)> {
        let mut lines = judged(&self.execution.output).into_iter();
        self.tests.iter().enumerate().find_map(|(index, test)| {
            let found: Vec<&str> = lines.by_ref().take(test.answer.lines().count()).collect();
            (found != judged(&test.answer)).then_some((index, found))
        })
    }
}
