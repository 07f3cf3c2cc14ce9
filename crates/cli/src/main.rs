//! The `idastar` command.

mod args;
mod batch;
mod commands;
mod definition;
mod failure;
mod game;
#[cfg(target_os = "linux")]
mod huge_pages;
mod input;
mod interrupt;
mod picture;
mod problem;
mod progress;
mod replay;
mod resources;
mod sample;
mod stress;
mod wording;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let arguments = args::Arguments::parse();
    interrupt::listen();
    commands::run(arguments).map_or_else(failure::Failure::report, |exit| ExitCode::from(exit as u8))
}
