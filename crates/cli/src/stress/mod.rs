//! `stress`: runs a user's program against the answers of `judge`.

mod program;
mod report;
mod shrink;
mod trial;

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::iter;
use std::path::Path;

use idastar::Search;
use idastar_kit::sample::Sampler;
use idastar_kit::wording::{bytes, counted, printable};
use idastar_kit::{BoardOf, Problem};

use self::program::Program;
use self::trial::{Test, Tester};
use crate::args::Stress;
use crate::failure::{Exit, Failure, Result, with_verdict};
use crate::input::Input;
use crate::progress;
use crate::source::Source;

const LARGEST_INPUT: u64 = 16 << 20;

pub fn run<P: Problem>(problem: &P, args: &Stress, memory: usize) -> Result<Exit> {
    let mut sampler = Sampler::new(problem.game(), args.seed, memory);
    let tester = Tester { problem, program: Program { command: &args.command, timeout: args.timeout } };
    let (rounds, mut total) = (if args.input.is_some() { 1 } else { args.rounds.get() }, 0);
    let status = progress::spinner();
    for round in 1..=rounds {
        status.set_message(format!("Round {round} of {rounds}"));
        let (boards, input) = match &args.input {
            Some(path) => read_own(problem, path).map(|(boards, input)| (boards, Some(input)))?,
            None => (draw_round(problem, round, &mut sampler)?, None),
        };
        let search = Search::new().batch(boards.len() as u64);
        let solve = |board| {
            let mut answer = Vec::new();
            problem
                .answer(sampler.solver(), &board, search, &mut answer)
                .map_err(|stop| Failure::Stopped(stop.to_string()))?;
            Ok(Test { board, answer: String::from_utf8_lossy(&answer).into() })
        };
        let tests: Vec<Test<P>> = boards.into_iter().map(solve).collect::<Result<_>>()?;
        total += tests.len() as u64;
        if let Some(finding) = tester.attempt(tests.iter().collect(), input)? {
            let place =
                args.input.as_ref().map_or(format!("in round {round}"), |path| format!("on {}", path.display()));
            let headline = format!("{} {place}.", finding.execution.ending);
            status.set_message(format!("{headline} Looking for a smaller input"));
            let smallest = shrink::smallest(&tester, finding)?;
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

/// A full file of boards. The first begins with the traps.
fn draw_round<P: Problem>(problem: &P, round: u64, sampler: &mut Sampler<'_, P::Game>) -> Result<Vec<BoardOf<P>>> {
    let mut boards = if round == 1 { problem.traps(sampler)? } else { Vec::new() };
    boards.extend(sampler.draw(problem.most_cases() - boards.len(), problem.usual_distances())?);
    Ok(boards)
}

/// The boards of the user's file, and its bytes, which the program gets as they are.
fn read_own<P: Problem>(problem: &P, path: &Path) -> Result<(Vec<BoardOf<P>>, Vec<u8>)> {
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
    let mut reader = Input::new(Source::new(name, Cursor::new(input.clone()), 0)?, problem.notation());
    let boards = iter::from_fn(|| reader.take(1).pop()).map(|case| case.board).collect();
    reader.finish().map(|()| (boards, input))
}
