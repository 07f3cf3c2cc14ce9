//! The Python package: its wheel, installed in an environment of its own, with the checks and the races that run there.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::program::{self, Profile};
use crate::workspace::Workspace;

const PACKAGE: &str = "crates/python";

/// Builds the wheel and installs it. Returns the environment's interpreter.
fn install(shell: &Shell) -> Result<PathBuf> {
    let folder = Workspace::read(shell)?.target_directory.join("python-package");
    let (system, inside) = if cfg!(windows) { ("python", "Scripts/python.exe") } else { ("python3", "bin/python") };
    let (environment, wheels) = (folder.join("environment"), folder.join("wheels"));
    cmd!(shell, "{system} -m venv {environment}").run().context("this needs Python 3.11 or later, with venv")?;
    let python = environment.join(inside);
    cmd!(shell, "{python} -m pip install --quiet --requirement {PACKAGE}/requirements-dev.txt").run()?;
    shell.remove_path(&wheels)?;
    cmd!(shell, "{python} -m maturin build --locked --manifest-path {PACKAGE}/Cargo.toml --out {wheels}").run()?;
    let built = shell.read_dir(&wheels)?;
    cmd!(shell, "{python} -m pip install --quiet --force-reinstall --no-index {built...}").run()?;
    Ok(python)
}

pub fn check(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --package idastar-python --check").run()?;
    cmd!(shell, "cargo clippy --locked --package idastar-python --features extension -- --deny warnings").run()?;
    let (python, cache) = (install(shell)?, shell.create_temp_dir()?);
    let (_folder, _cache) = (shell.push_dir(PACKAGE), shell.push_env("IDASTAR_CACHE", cache.path()));
    for tool in ["ruff check", "ruff format --check", "mypy", "pytest --quiet"] {
        shell.cmd(&python).arg("-m").args(tool.split(' ')).run()?;
    }
    println!("The Python package passed.");
    Ok(())
}

pub fn bench(shell: &Shell) -> Result<()> {
    let (python, idastar) = (install(shell)?, program::build(shell, "idastar", Profile::Release("idastar-cli"))?);
    let cache = shell.create_temp_dir()?;
    Ok(cmd!(shell, "{python} {PACKAGE}/benchmarks/races.py {idastar}").env("IDASTAR_CACHE", cache.path()).run()?)
}
