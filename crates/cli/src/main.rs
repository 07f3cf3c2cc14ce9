//! The `idastar` command.

#[cfg(target_os = "linux")]
mod allocator;
mod args;
mod batch;
mod commands;
mod definition;
mod failure;
mod game;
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
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::fit_address_space();
    interrupt::listen();
    commands::run(arguments).map_or_else(failure::Failure::report, |exit| ExitCode::from(exit as u8))
}
