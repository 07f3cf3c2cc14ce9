use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use idastar::strategy::{Prepared, Unprepared};
use idastar_kit::wording::{bytes, counted};
use idastar_kit::{AnyGame, Random};
use serde::Serialize;

use super::json::write_json;
use crate::args::{Prepare, Time};
use crate::cache::CACHE;
use crate::failure::{Exit, Failure, Result};
use crate::interrupt;
use crate::progress::{self, Status};
use crate::resources::BeamMemory;

const TICK: Duration = Duration::from_millis(10);

#[derive(Default, Serialize)]
struct Record {
    heuristic: Option<&'static str>,
    built: bool,
    bytes: u64,
    files: Vec<String>,
}

pub fn run(game: &dyn AnyGame, args: &Prepare, memory: usize) -> Result<Exit> {
    let began = Instant::now();
    let record = match build(game, args, memory)? {
        Ok(Prepared { heuristic, files, is_new, .. }) => {
            let size = |file: &PathBuf| file.metadata().map_or(0, |metadata| metadata.len());
            let (bytes, files) =
                (files.iter().map(size).sum(), files.iter().map(|file| file.display().to_string()).collect());
            Record { heuristic: Some(heuristic), built: is_new, bytes, files }
        }
        Err(Unprepared::NoTables) => Record::default(),
        Err(refusal) => return Err(failure(&refusal, memory)),
    };
    let mut output = io::stdout().lock();
    match record.heuristic {
        _ if args.json => write_json(&record, &mut output)?,
        None => writeln!(output, "This puzzle has no tables to build.")?,
        Some(heuristic) => {
            let (tables, size) = (counted(record.files.len() as u64, "table"), bytes(record.bytes.into()));
            let (deed, seconds) =
                (if record.built { "Built" } else { "Already cached, and checked:" }, began.elapsed().as_secs_f64());
            writeln!(output, "{deed} {tables} of {size} for the heuristic {heuristic}, in {seconds:.1} s:")?;
            record.files.iter().try_for_each(|file| writeln!(output, "  {file}"))?;
        }
    }
    Ok(Exit::Answered)
}

/// The tables get the memory that they have in `solve`, so that it finds the same ones.
fn build(game: &dyn AnyGame, args: &Prepare, memory: usize) -> Result<Result<Prepared, Unprepared>> {
    let (solver, status) = (game.default_solver(memory - BeamMemory::out_of(memory).total), Status::default());
    let (board, search) = (game.solved_board(&mut Random::new(0)), Time { timeout: args.timeout }.search());
    let ending = interrupt::deferred(|| {
        std::thread::scope(|scope| {
            let (builder, mut line) =
                (scope.spawn(|| solver.prepare(&board, &search.progress(&status.search))), status.line(game.unit()));
            while !builder.is_finished() {
                status.search.built().inspect(|_| line.advance(0));
                std::thread::sleep(TICK);
            }
            Ok(builder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    });
    progress::clear();
    ending
}

fn failure(refusal: &Unprepared, memory: usize) -> Failure {
    match (refusal, CACHE.get()) {
        (Unprepared::Unwritable(fault), Some(cache)) => Failure::Bad(format!(
            "cannot write to the cache, {}: {fault}; IDASTAR_CACHE names another folder",
            cache.folder().display()
        )),
        (Unprepared::NoCache, _) => {
            Failure::Bad(format!("{refusal}: leave out --no-cache, or name a folder in IDASTAR_CACHE"))
        }
        (Unprepared::TooLarge { bytes: needed }, _) => {
            let needed =
                needed.map_or(String::new(), |needed| format!("the smallest needs over {}, and ", bytes(needed)));
            Failure::Stopped(format!(
                "{refusal}: {needed}{} is allowed (by --memory, or by the system)",
                bytes(memory as u128)
            ))
        }
        _ => Failure::Stopped(format!("{refusal}, before the tables were finished")),
    }
}
