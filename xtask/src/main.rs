//! The workspace's own tasks: `cargo xtask --help`. This links no puzzle, and only starts cargo and what cargo builds.

mod check;
mod new_puzzle;
mod program;
mod python;
mod web;
mod workspace;

use std::path::Path;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use crate::program::Profile::{Bench, Release};

const HELP: &str = "\
Usage: cargo xtask TASK

  check [CRATE]       Run the whole pipeline, or the part that concerns one crate. `web` and `python` are checked only so
  new-puzzle NAME     Write a small working puzzle crate, and register it
  web                 Write the playground to target/web/index.html
  fixtures [--check]  Write the generated fixtures from their seeds, or only say whether they are up to date
  golden              Run every fixture through each library and through the binary
  prove               Check every classic position and every heuristic against the plain reference
  bench [FILTER]      Race against textbook solvers and other libraries; only the races whose names contain FILTER
  bench python        Race the Python package";

fn main() -> Result<()> {
    let (shell, arguments) = (&Shell::new()?, Vec::from_iter(std::env::args().skip(1)));
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["help"] | [.., "--help" | "-h"] => println!("{HELP}"),
        ["check", "web" | "idastar-web"] => web::check(shell)?,
        ["check", "python" | "idastar-python"] => python::check(shell)?,
        ["bench", "python"] => python::bench(shell)?,
        ["check"] => check::run(shell, None)?,
        ["check", only] => check::run(shell, Some(only))?,
        ["new-puzzle", name] => new_puzzle::run(shell, name)?,
        ["web"] => web::build(shell)?,
        ["fixtures", flags @ ..] if matches!(flags, [] | ["--check"]) => {
            cmd!(shell, "cargo run --quiet --package reference -- {flags...}").run()?;
        }
        ["golden"] => check::golden(shell, None)?,
        ["prove"] => shell.cmd(program::build(shell, "prove", Release("golden"))?).run()?,
        ["bench", filter @ ..] if filter.len() < 2 => {
            let (idastar, bench) =
                (program::build(shell, "idastar", Release("idastar-cli"))?, program::build(shell, "bench", Bench)?);
            cmd!(shell, "{bench} race {idastar} {filter...}").run()?;
        }
        _ => bail!("there is no such task\n\n{HELP}"),
    }
    Ok(())
}
