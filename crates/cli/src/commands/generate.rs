use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use idastar::Cost;
use idastar_kit::sample::Sampler;
use idastar_kit::{Game, Problem};

use crate::args::Generate;
use crate::failure::{Exit, Failure, Result, note};

/// Boards drawn at a time. The bytes that a seed gives depend on it.
const BLOCK: u64 = 1 << 17;

pub fn boards<G: Game>(game: &G, args: &Generate, memory: usize) -> Result<Exit> {
    if args.tests.is_some() {
        return Err(Failure::Bad(
            "--tests takes a contest problem, not a puzzle; `idastar judge --help` lists them".into(),
        ));
    }
    generate(game, args, args.distance.clone(), memory, (String::new(), ""), |board| game.write(board) + "\n")
}

pub fn input_file(problem: &impl Problem, args: &Generate, memory: usize) -> Result<Exit> {
    let distances = args.distance.clone().or_else(|| problem.generated_distances());
    if let (Some(asked), Some(allowed)) = (&args.distance, problem.generated_distances())
        && asked.end() > allowed.end()
        && problem.limit().is_none()
    {
        note(format_args!("the statement's boards take at most {} moves", allowed.end()));
    }
    if problem.most_cases() == 1 && args.cases > 1 {
        note("the statement has one board in a file; --tests DIR writes a file for each");
    }
    generate(problem.game(), args, distances, memory, problem.frame(args.cases), |board| problem.write(board))
}

fn generate<G: Game>(
    game: &G,
    args: &Generate,
    distances: Option<RangeInclusive<Cost>>,
    memory: usize,
    (mut head, tail): (String, &str),
    write: impl Fn(&G::State) -> String,
) -> Result<Exit> {
    let (sampler, limits) = (Sampler::new(game, args.seed, memory), || args.time.search());
    let mut sampler = if args.time.timeout.is_some() { sampler.limits(&limits) } else { sampler };
    if let Some(range) = args.distance.as_ref().filter(|range| range.start() < range.end()) {
        // Whether a range is an error must not be a matter of luck.
        sampler.at(&[*range.end()])?;
    }
    let (mut output, mut left) = (BufWriter::new(io::stdout().lock()), args.cases);
    let block = if sampler.is_quick() { BLOCK } else { 1 };
    while left > 0 {
        let count = left.min(block);
        let boards = match distances.clone() {
            Some(usual) if args.distance.is_none() => sampler.spread(count as usize, usual)?,
            asked => sampler.draw(count as usize, asked)?,
        };
        // The count waits for the first boards, so that a failure leaves no start of a file.
        output.write_all(std::mem::take(&mut head).as_bytes())?;
        boards.iter().try_for_each(|board| output.write_all(write(board).as_bytes()))?;
        if distances.is_some() {
            output.flush()?;
        }
        left -= count;
    }
    write!(output, "{head}{tail}")?;
    output.flush()?;
    Ok(Exit::Answered)
}
