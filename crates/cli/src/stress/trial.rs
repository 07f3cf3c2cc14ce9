//! One run of the user's program on one input, judged.

use idastar_kit::Problem;

use super::program::{Ending, Execution, Program};
use crate::contest::{Fault, Test, first_fault, input_text, output_text};
use crate::failure::Result;
use crate::interrupt;

pub struct Trial<'a> {
    pub tests: Vec<&'a Test>,
    pub input: Vec<u8>,
    pub execution: Execution,
    /// What is wrong with the output of a program that finished.
    pub fault: Option<Fault>,
}

impl Trial<'_> {
    pub fn has_passed(&self) -> bool {
        self.execution.ending == Ending::Finished && self.execution.output.is_some() && self.fault.is_none()
    }
}

pub struct Tester<'a> {
    pub problem: &'a Problem,
    pub program: Program<'a>,
}

impl Tester<'_> {
    /// Runs the program on `input`, or else on a clean file of the tests.
    pub fn attempt<'a>(&self, tests: Vec<&'a Test>, input: Option<Vec<u8>>) -> Result<Trial<'a>> {
        let input = input.unwrap_or_else(|| input_text(self.problem, &tests).into());
        let execution = interrupt::deferred(|| self.program.run(&input, output_text(self.problem, &tests).len()))?;
        let output = execution.output.as_ref().filter(|_| execution.ending == Ending::Finished);
        let fault = output.and_then(|output| first_fault(self.problem, &tests, output));
        Ok(Trial { tests, input, execution, fault })
    }
}
