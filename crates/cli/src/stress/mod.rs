//! `stress`: runs a user's program on test files, and judges its output as `check` does.

mod command;
pub mod launcher;
mod process_tree;
mod program;
mod report;
mod rounds;
mod shrink;
mod trial;

use std::io::{self, Write};

use idastar_kit::Problem;

use self::program::Program;
use self::report::Summary;
use self::rounds::Rounds;
use self::trial::Tester;
use crate::args::Stress;
use crate::failure::{Exit, Failure, Result, with_verdict};
use crate::progress;

pub fn run(mut problem: Problem, args: &Stress, memory: usize) -> Result<Exit> {
    let program = Program::new(args)?;
    if args.input.is_none() {
        progress::during("Finding how far the tests can go", |_| problem.fit_tests(memory));
    }
    let (problem, tester) = (&problem, Tester { problem: &problem, program });
    let mut rounds = progress::during("Making the first files", |_| Rounds::new(problem, args, memory))?;
    let mut summary = Summary::default();
    for number in 1..=rounds.count() {
        progress::show(format!("Round {number} of {}", rounds.count()), None);
        let round = rounds.make(number)?;
        let trial = tester.attempt(round.tests.iter().collect(), round.input)?;
        if trial.has_passed() {
            summary.add(&round.place, round.tests.len(), &trial.execution);
            continue;
        }
        let headline = format!("{} {}.", trial.execution.ending, round.place);
        progress::show(format!("{headline} Looking for a smaller input"), None);
        let smallest = shrink::smallest(&tester, trial)?;
        progress::clear();
        let printed = smallest.report(problem, &headline, args, &mut io::stdout().lock());
        return with_verdict(Exit::FoundFault, printed.map_err(Failure::from));
    }
    progress::clear();
    writeln!(io::stdout(), "{summary}")?;
    Ok(Exit::Answered)
}
