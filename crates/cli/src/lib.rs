#![doc = include_str!("../README.md")]

mod args;
mod batch;
mod commands;
mod contest;
mod failure;
mod front_end;
mod help;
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

use std::process::ExitCode;

pub use idastar_kit::{self as kit, Registry, idastar};

use crate::args::{Arguments, Command};
use crate::failure::{Exit, Failure, Result};
pub use crate::front_end::Cli;

/// Runs the command that the process's arguments name, on the registry's puzzles. Call it once, from `main`.
pub fn run(registry: Registry<Cli>) -> ExitCode {
    if let Some(exit) = stress::launcher::run_if_asked() {
        return exit;
    }
    interrupt::listen();
    dispatch(&registry).map_or_else(Failure::report, |exit| ExitCode::from(exit as u8))
}

fn dispatch(registry: &Registry<Cli>) -> Result<Exit> {
    let Some(Arguments { command, resources }) = &help::parse(registry)? else { return Ok(Exit::Answered) };
    let memory = resources::claim(resources)?;
    match command {
        Command::Completions { shell } => help::write_completions(registry, *shell),
        Command::Manual { page } => commands::manual::run(*page),
        _ => subject::open(registry, command)?.run(command, memory),
    }
}
