use std::io::{self, Write};

use idastar_kit::Problem;
use idastar_kit::wording::counted;

use crate::args::Check;
use crate::contest::{InputFile, first_fault, read_output, with_answers};
use crate::failure::{Exit, Failure, Result, with_verdict};
use crate::source::is_standard_stream;

pub fn run(problem: &Problem, args: &Check, memory: usize) -> Result<Exit> {
    if is_standard_stream(&args.input) && is_standard_stream(&args.output) {
        return Err(Failure::Bad("only one of INPUT and OUTPUT can be standard input".into()));
    }
    let (input, output) = (InputFile::read(problem, &args.input)?, read_output(&args.output)?);
    let tests = with_answers(problem, &*problem.game().default_solver(memory), input.boards)?;
    let (exit, verdict) = match first_fault(problem, &tests.iter().collect::<Vec<_>>(), &output) {
        None => (Exit::Answered, format!("Right: {}.", counted(tests.len() as u64, "board"))),
        Some(fault) => (Exit::FoundFault, format!("Wrong answer on line {}: {fault}", fault.line)),
    };
    with_verdict(exit, writeln!(io::stdout(), "{verdict}").map_err(Failure::from))
}
