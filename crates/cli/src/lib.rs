#![doc = include_str!("../README.md")]

#[cfg(target_os = "linux")]
mod allocator;
mod args;
mod batch;
mod cache;
mod commands;
mod contest;
mod failure;
mod help;
#[doc(hidden)]
pub mod host;
mod input;
mod interrupt;
mod memory_limits;
mod picture_file;
mod progress;
mod resources;
mod source;
mod stress;
mod subject;
mod terminal;
mod watchdog;

use std::ffi::OsString;
use std::process::ExitCode;

pub use idastar_kit::{self as kit, Registry, idastar};

use crate::args::{Arguments, Boards, Command};
use crate::commands::{census, check, explain, generate, judge, prepare, sheet, show, solve, trace, verify};
use crate::failure::{Exit, Result};
use crate::resources::Claim;

/// Runs the command that the process's arguments name, on the registry's puzzles. Call it once, from `main`.
pub fn run(registry: Registry) -> ExitCode {
    host::run_as(registry, Vec::new(), std::env::args_os().collect()).into()
}

fn dispatch(registry: &Registry, arguments: &[OsString]) -> Result<Exit> {
    let Some(Arguments { command, resources }) = &help::parse(registry, arguments)? else { return Ok(Exit::Answered) };
    let claim @ Claim { memory, .. } = Claim::new(resources.threads, resources.memory);
    // `judge` may need no threads. But where their number is given, nothing else may get to start the pool.
    if !matches!(command, Command::Judge(_)) || resources.threads.is_some() {
        claim.start_threads()?;
    }
    // Tests must not depend on what the cache holds.
    let makes_tests = matches!(command, Command::Generate(args) if args.tests.is_some());
    if !resources.no_cache
        && !makes_tests
        && !matches!(command, Command::Judge(_) | Command::Check(_) | Command::Stress(_))
    {
        cache::choose_folder();
    }
    let may_adjust = matches!(command, Command::Solve(_) | Command::Verify(_));
    let puzzle_of = |boards: &Boards| subject::puzzle_of(registry, boards, may_adjust);
    match command {
        Command::Completions { shell } => help::write_completions(registry, arguments, *shell),
        Command::List => commands::list::run(registry),
        Command::Manual { page } => commands::manual::run(*page),
        Command::Judge(args) => judge::run(&subject::problem(registry, &args.contest)?, args, &claim),
        Command::Check(args) => check::run(&subject::problem(registry, &args.contest)?, args, memory),
        Command::Stress(args) => stress::run(subject::problem(registry, &args.contest)?, args, memory),
        Command::Solve(args) => solve::run(&*puzzle_of(&args.boards)?, args, memory),
        Command::Show(args) if let Some(path) = &args.sheet => {
            sheet::run(&*puzzle_of(&args.boards)?, path, args, memory)
        }
        Command::Show(args) => show::run(&*puzzle_of(&args.boards)?, args, memory),
        Command::Verify(args) => verify::run(&*puzzle_of(&args.boards)?, args, memory),
        Command::Explain(args) if args.trace => trace::run(&*puzzle_of(&args.boards)?, args, memory),
        Command::Explain(args) => explain::run(&*puzzle_of(&args.boards)?, args, memory),
        Command::Census(args) => {
            census::run(&*subject::puzzle(registry, &args.puzzle, &args.rules, false)?, args, memory)
        }
        Command::Prepare(args) => {
            prepare::run(&*subject::puzzle_to_prepare(registry, &args.puzzle, &args.rules)?, args, memory)
        }
        Command::Generate(args) => generate::run(registry, args, memory),
    }
}
