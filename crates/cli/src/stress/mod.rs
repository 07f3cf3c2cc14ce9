//! `stress`: runs a user's program against the answers of `judge`.

mod program;
mod rounds;
mod shrink;

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::iter;
use std::path::Path;

use idastar::Search;

use self::program::{Ending, Program};
use crate::args::{Stress, Time};
use crate::failure::{Exit, Failure, Result, with_verdict};
use crate::game::Game;
use crate::input::Lines;
use crate::interrupt;
use crate::problem::{Board, Problem};
use crate::progress;
use crate::sample::Sampler;
use crate::wording::{bytes, counted, printable};

const LARGEST_INPUT: u64 = 16 << 20;
/// Of each file and output in a report.
const LINES_SHOWN: usize = 70;
const CHARACTERS_SHOWN: usize = 200;

/// A board with its right answer.
struct Case<P: Problem> {
    board: Board<P>,
    answer: String,
}

/// An input on which the program fails.
struct Finding<'a, P: Problem> {
    cases: Vec<&'a Case<P>>,
    input: Vec<u8>,
    run: program::Run,
}

pub fn run<P: Problem>(problem: &P, args: &Stress, memory: usize) -> Result<Exit> {
    let (solver, time) = (problem.game().best_solver(memory), Time { timeout: None });
    let mut sampler = Sampler::new(problem.game(), args.seed, &time, memory);
    let bench = Bench { problem, program: Program { command: &args.command, timeout: args.timeout } };
    let (rounds, mut total) = (if args.input.is_some() { 1 } else { args.rounds.get() }, 0);
    let status = progress::spinner();
    for round in 1..=rounds {
        status.set_message(format!("Round {round} of {rounds}"));
        let (boards, input) = match &args.input {
            Some(path) => read_own(problem, path).map(|(boards, input)| (boards, Some(input)))?,
            None => (rounds::boards(problem, round, &solver, &mut sampler)?, None),
        };
        let search = Search::new().batch(boards.len() as u64);
        let solve = |board| {
            let mut answer = Vec::new();
            problem.answer(&solver, &board, search, &mut answer).map_err(|stop| Failure::Stopped(stop.to_string()))?;
            Ok(Case { board, answer: String::from_utf8_lossy(&answer).into() })
        };
        let cases: Vec<Case<P>> = boards.into_iter().map(solve).collect::<Result<_>>()?;
        total += cases.len() as u64;
        if let Some(finding) = bench.attempt(cases.iter().collect(), input)? {
            let place =
                args.input.as_ref().map_or(format!("in round {round}"), |path| format!("on {}", path.display()));
            let headline = format!("{} {place}.", finding.run.ending);
            status.set_message(format!("{headline} Looking for a smaller input"));
            let smallest = shrink::smallest(&bench, finding)?;
            drop(status);
            let printed =
                writeln!(io::stdout(), "{headline}").and_then(|()| smallest.report(problem, &mut io::stdout().lock()));
            return with_verdict(Exit::FoundFault, printed.map_err(Failure::from));
        }
    }
    drop(status);
    writeln!(io::stdout(), "No fault found in {} with {}.", counted(rounds, "file"), counted(total, "board"))?;
    Ok(Exit::Answered)
}

/// The boards of the user's file, and its bytes, which the program gets as they are.
fn read_own<P: Problem>(problem: &P, path: &Path) -> Result<(Vec<Board<P>>, Vec<u8>)> {
    let (name, mut input) = (printable(&path.to_string_lossy()), Vec::new());
    let source = if name == "-" {
        Ok(Box::new(io::stdin()) as Box<dyn Read>)
    } else {
        File::open(path).map(|file| Box::new(file) as _)
    };
    let read = source.and_then(|source| source.take(LARGEST_INPUT + 1).read_to_end(&mut input));
    if read.map_err(|error| Failure::unreadable(&name, error))? as u64 > LARGEST_INPUT {
        return Err(Failure::Bad(format!("{name}: an input for stress has at most {}", bytes(LARGEST_INPUT.into()))));
    }
    let mut reader = problem.reader(Lines::new(name, Cursor::new(input.clone()), 0)?);
    let boards = iter::from_fn(|| reader.take(1).pop()).map(|case| case.board).collect();
    reader.finish().map(|()| (boards, input))
}

struct Bench<'a, P> {
    problem: &'a P,
    program: Program<'a>,
}

impl<P: Problem> Bench<'_, P> {
    /// Runs the program on `input`, or else on a clean file of the cases.
    fn attempt<'a>(&self, cases: Vec<&'a Case<P>>, input: Option<Vec<u8>>) -> Result<Option<Finding<'a, P>>> {
        let input = input.unwrap_or_else(|| {
            let (head, tail) = self.problem.frame(cases.len() as u64);
            (cases.iter().fold(head, |file, case| file + &self.problem.write(&case.board)) + tail).into()
        });
        let expected: String = cases.iter().map(|case| &*case.answer).collect();
        let run = interrupt::deferred(|| self.program.run(&input, expected.len()))?;
        let is_right = run.ending == Ending::Finished && judged(&run.output) == judged(&expected);
        Ok((!is_right).then_some(Finding { cases, input, run }))
    }
}

/// The lines that a judge compares: without trailing white space.
fn judged(output: &str) -> Vec<&str> {
    output.trim_end().lines().map(str::trim_end).collect()
}

impl<P: Problem> Finding<'_, P> {
    /// The index of the first case whose lines are wrong, and the lines in their place.
    fn first_wrong(&self) -> Option<(usize, Vec<&str>)> {
        let mut lines = judged(&self.run.output).into_iter();
        self.cases.iter().enumerate().find_map(|(index, case)| {
            let found: Vec<&str> = lines.by_ref().take(case.answer.lines().count()).collect();
            (found != judged(&case.answer)).then_some((index, found))
        })
    }

    fn report(&self, problem: &P, output: &mut impl Write) -> io::Result<()> {
        let input = format!("Input ({})", counted(self.cases.len() as u64, "board"));
        section(output, &input, &String::from_utf8_lossy(&self.input))?;
        section(output, "Expected", &self.cases.iter().map(|case| &*case.answer).collect::<String>())?;
        section(output, "Your output", &self.run.output)?;
        if !self.run.errors.is_empty() {
            section(output, "Your standard error", &self.run.errors)?;
        }
        if self.run.ending != Ending::Finished {
            return Ok(());
        }
        let diagnosis = match self.first_wrong() {
            None => Some("there is more output after the last answer".into()),
            Some((index, found)) if found.is_empty() => Some(format!("board {}: no answer", index + 1)),
            Some((index, found)) => {
                let Case { board, answer } = self.cases[index];
                problem
                    .diagnose(board, &judged(answer), &found)
                    .map(|diagnosis| format!("board {}: {diagnosis}", index + 1))
            }
        };
        diagnosis.map_or(Ok(()), |diagnosis| writeln!(output, "\nDiagnosis: {}", printable(&diagnosis)))
    }
}

fn section(output: &mut impl Write, heading: &str, text: &str) -> io::Result<()> {
    writeln!(output, "\n{heading}:")?;
    for line in text.lines().take(LINES_SHOWN) {
        writeln!(output, "{}", printable(&line[..line.floor_char_boundary(CHARACTERS_SHOWN)]))?;
    }
    match text.lines().count() {
        0 => writeln!(output, "(nothing)"),
        1..=LINES_SHOWN => Ok(()),
        _ => writeln!(output, "(and more)"),
    }
}
