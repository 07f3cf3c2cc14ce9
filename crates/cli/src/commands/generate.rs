use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use idastar::Cost;
use idastar_kit::answer::Labelled;
use idastar_kit::sample::{Sampler, Series};
use idastar_kit::{AnyBoard, AnyGame, Problem, Registry};

use super::json::write_json;
use super::package;
use crate::args::Generate;
use crate::failure::{Exit, Failure, Result, note};
use crate::input::Input;
use crate::watchdog::Watchdog;
use crate::{progress, subject};

/// Boards that take no search are written together, at least this often.
const WRITE_PERIOD: Duration = Duration::from_millis(20);
/// With `--like`, so many first boards are looked at for repeats.
const MOST_COMPARED: usize = 10_000;
/// The search for a hard enough board is given up after so many in a row.
const MOST_TOO_EASY: u64 = 10_000;

pub fn run(registry: &Registry, args: &Generate, memory: usize) -> Result<Exit> {
    let name = args.subject.to_string_lossy();
    let watchdog = &Watchdog::new(args.time.timeout, "had found the next board");
    // A name may be both a problem's and a puzzle's.
    let is_puzzle = (args.json || args.like.is_some()) && registry.puzzles().any(|puzzle| puzzle == name);
    match (registry.open_problem(&name).filter(|_| !is_puzzle), &args.tests) {
        (None, None) => boards(&*subject::puzzle(registry, &args.subject, &args.rules, true)?, args, memory, watchdog),
        (None, Some(folder)) => {
            let mut problem =
                Problem::of_puzzle(subject::puzzle(registry, &args.subject, &args.rules, true)?, args.limit);
            progress::during("Finding how far the tests can go", |_| problem.fit_tests(memory));
            package::run(&problem, folder, args, memory)
        }
        _ if args.rules.goal.is_some() => Err(Failure::Bad("--goal: a problem's goal is set by its statement".into())),
        _ if args.rules.only.is_some()
            || args.rules.metric.is_some()
            || args.as_scrambles
            || args.json
            || args.like.is_some() =>
        {
            Err(Failure::Bad(
                "--only, --metric, --as-scrambles, --like and --json take a puzzle, and not a problem".into(),
            ))
        }
        (Some(problem), Some(folder)) => {
            package::run(&subject::limited(problem, &name, args.limit)?, folder, args, memory)
        }
        (Some(problem), None) => input_file(&problem, args, memory, watchdog),
    }
}

fn boards(game: &dyn AnyGame, args: &Generate, memory: usize, watchdog: &Watchdog) -> Result<Exit> {
    let twisty = args.as_scrambles.then(|| game.twisty_for("as_scrambles")).transpose()?;
    let scrambler = twisty.map(|twisty| twisty.scrambler(memory / 2));
    let shortest = twisty.filter(|_| args.distance.is_none()).map_or(0, |twisty| twisty.shortest_scramble());
    let write = |board: &AnyBoard| {
        let Some(scrambler) = &scrambler else { return Ok(Some(game.write(board) + "\n")) };
        let moves = scrambler(board)
            .ok_or_else(|| Failure::Stopped("found no scramble for a board of so large a puzzle".into()))?;
        // An empty line would be no board.
        Ok((moves.split_whitespace().count() >= shortest)
            .then(|| if moves.is_empty() { "()\n".into() } else { moves + "\n" }))
    };
    generate(
        game,
        args,
        args.distance.clone(),
        if args.as_scrambles { memory / 2 } else { memory },
        (String::new(), ""),
        watchdog,
        &write,
    )
}

fn input_file(problem: &Problem, args: &Generate, memory: usize, watchdog: &Watchdog) -> Result<Exit> {
    let distances = args.distance.clone().or_else(|| problem.tests.generated.clone());
    if let (Some(asked), Some(allowed)) = (&args.distance, problem.tests.generated.clone())
        && asked.end() > allowed.end()
        && problem.limit.is_none()
    {
        note(format_args!("the statement's boards take at most {} moves", allowed.end()));
    }
    if problem.tests.most_cases == 1 && args.cases > 1 {
        note("the statement has one board in a file; --tests DIR writes a file for each");
    }
    generate(problem.game(), args, distances, memory, problem.frame(args.cases), watchdog, &|board| {
        Ok(Some(problem.write(board)))
    })
}

/// A board for which `write` gives `None` is too easy, and another is drawn.
fn generate(
    game: &dyn AnyGame,
    args: &Generate,
    distances: Option<RangeInclusive<Cost>>,
    memory: usize,
    (mut head, tail): (String, &str),
    watchdog: &Watchdog,
    write: &dyn Fn(&AnyBoard) -> Result<Option<String>>,
) -> Result<Exit> {
    let (sampler, limits) = (Sampler::new(game, args.seed, memory), || args.time.search());
    let mut sampler = if args.time.timeout.is_some() { sampler.limits(&limits) } else { sampler };
    if let Some(argument) = &args.like {
        sampler = sampler.like(
            &watchdog.restart_after(|| Input::of_argument(game, "--like", argument)?.first())?,
            distances.as_ref().map(|range| *range.end()),
        )?;
    }
    let is_spread = args.distance.is_none();
    let series = Series { count: args.cases, distances, is_spread, is_unique: args.unique };
    let (mut unwritten, mut written_at) = (Vec::new(), Instant::now());
    let flush = |text: &mut Vec<u8>| {
        progress::clear();
        watchdog.restart_after(|| io::stdout().write_all(&std::mem::take(text)))
    };
    let ending = progress::during("Looking for board 1", |tell| {
        sampler.check_range(&series)?;
        watchdog.restart_after(|| ());
        let takes_search = !sampler.is_quick() && (series.distances.is_some() || args.unique || sampler.tries_sets());
        let may_take_long = takes_search || args.json || args.as_scrambles;
        let (mut left, mut too_easy, mut earlier) = (args.cases, 0, args.like.as_ref().map(|_| HashSet::new()));
        while left > 0 {
            let boards = sampler.next_of(&series, left)?;
            // The count waits for the first boards, so that a failure leaves no start of a file.
            unwritten.extend(std::mem::take(&mut head).bytes());
            for board in &boards {
                let text = write(board)?;
                (left, too_easy) = if text.is_some() { (left - 1, 0) } else { (left, too_easy + 1) };
                if earlier
                    .take_if(|earlier| earlier.len() < MOST_COMPARED && !earlier.insert(game.write(board)))
                    .is_some()
                {
                    note("these pieces have so few positions at some distance that a board comes twice");
                }
                match text {
                    Some(text) if args.json => {
                        let answer = sampler.solver().solve(board, &limits().parallel(true));
                        let labelled = Labelled::new(game, board, text.trim_end().into(), &answer);
                        write_json(&labelled.map_err(Failure::Stopped)?, &mut unwritten)?;
                    }
                    text => unwritten.extend(text.unwrap_or_default().bytes()),
                }
                if may_take_long {
                    flush(&mut unwritten)?;
                    tell(format!("Looking for board {} of {}", args.cases - left + 1, args.cases));
                }
            }
            if sampler.is_quick() || written_at.elapsed() > WRITE_PERIOD {
                written_at = flush(&mut unwritten).map(|()| Instant::now())?;
            }
            if too_easy > MOST_TOO_EASY {
                return Err(Failure::Stopped(
                    "found no board that takes as many moves as shortest_scramble asks".into(),
                ));
            }
        }
        unwritten.extend((head + tail).bytes());
        Ok(Exit::Answered)
    });
    flush(&mut unwritten)?;
    ending
}
