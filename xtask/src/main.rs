//! The workspace's own tasks: `cargo xtask --help`.

mod bench;
mod check;
mod fixtures;
mod golden;
mod new_puzzle;
mod program;
mod prove;
mod random;
mod reference;
mod released;
mod web;
mod workspace;

use std::path::Path;

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the whole pipeline, or the part that concerns one crate
    Check {
        #[arg(value_name = "CRATE")]
        only: Option<String>,
    },
    /// Write a small working puzzle crate, and register it
    NewPuzzle { name: String },
    /// Write the playground to target/web/index.html
    Web,
    /// Write the generated fixtures from their seeds, with answers from the plain reference
    Fixtures {
        /// Only say whether they are up to date
        #[arg(long)]
        check: bool,
    },
    /// Run every fixture through each library and through the binary
    Golden,
    /// Compare the public items with those of the release, by cargo-semver-checks
    Semver,
    /// Check every classic position and every heuristic against the plain reference
    Prove,
    /// Race the solver against textbook IDA*, plain breadth-first search, `pathfinding` and `twips`
    Bench {
        /// Only the races whose names contain this
        filter: Option<String>,
    },
    #[command(flatten)]
    BenchPart(bench::Part),
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    match Task::parse() {
        Task::Prove if cfg!(debug_assertions) => run_again(&shell, &["--release"]),
        Task::Bench { .. } if cfg!(debug_assertions) => run_again(&shell, &["--release", "--features", "twips"]),
        Task::Check { only: Some(name) } if ["web", "idastar-web"].contains(&&*name) => web::check(&shell),
        Task::Check { only } => check::run(&shell, only.as_deref()),
        Task::NewPuzzle { name } => new_puzzle::run(&shell, &name),
        Task::Web => web::build(&shell),
        Task::Fixtures { check } => fixtures::run(&shell, check),
        Task::Golden => golden::run(&shell, None),
        Task::Semver => released::check_semver(&shell),
        Task::Prove => prove::run(),
        Task::Bench { filter } => bench::run(&shell, filter.as_deref().unwrap_or("")),
        Task::BenchPart(part) => part.run(),
    }
}

/// Runs the same task in a build with these flags.
fn run_again(shell: &Shell, flags: &[&str]) -> Result<()> {
    let arguments = std::env::args_os().skip(1);
    Ok(cmd!(shell, "cargo run --package xtask {flags...} -- {arguments...}").run()?)
}
