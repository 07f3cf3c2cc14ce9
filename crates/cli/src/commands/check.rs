use std::io::{self, Write};

use idastar_kit::Problem;
use idastar_kit::wording::counted;

use crate::args::Check;
use crate::contest::{InputFile, first_fault, read_output, with_answers};
use crate::failure::{Exit, Failure, Result, with_verdict};
use crate::source::{is_standard_stream, name_of};

pub fn run(problem: &Problem, args: &Check, memory: usize) -> Result<Exit> {
    if [&args.input, &args.output].into_iter().chain(&args.answer).filter(|path| is_standard_stream(path)).count() > 1 {
        return Err(Failure::Bad("only one of the files can be standard input".into()));
    }
    let (input, output) = (InputFile::read(problem, &args.input)?, read_output(&args.output)?);
    let tests = with_answers(problem, &*problem.game().default_solver(memory), input.boards)?;
    let tests = Vec::from_iter(&tests);
    if let Some(path) = &args.answer
        && let Some(fault) = first_fault(problem, &tests, &read_output(path)?)
    {
        // This has the exit code that testlib gives to the jury's fault.
        return Err(Failure::Stopped(format!("{}:{}: the jury's answer is wrong: {fault}", name_of(path), fault.line)));
    }
    let (exit, verdict) = match first_fault(problem, &tests, &output) {
        None => (Exit::Answered, format!("Right: {}.", counted(tests.len() as u64, "board"))),
        Some(fault) => (Exit::FoundFault, format!("Wrong answer on line {}: {fault}", fault.line)),
    };
    with_verdict(exit, writeln!(io::stdout(), "{verdict}").map_err(Failure::from))
}
