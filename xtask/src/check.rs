//! The pipeline.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::dependencies::{self, CRATES};
use crate::{fixtures, golden};

pub fn run(shell: &Shell, only: Option<&str>) -> Result<()> {
    let find = |name| {
        let known = CRATES.iter().find(|known| known.folder == name || known.package == name);
        known.with_context(|| {
            format!("no crate is named {name:?}; there are {:?}", CRATES.each_ref().map(|known| known.folder))
        })
    };
    let only = only.map(find).transpose()?;
    let scope = |everything| only.map_or(vec![everything], |only| vec!["--package", only.package]);
    let (formatted, packages) = (scope("--all"), &scope("--workspace"));

    cmd!(shell, "cargo fmt {formatted...} --check").run()?;
    dependencies::check(shell)?;
    cmd!(shell, "cargo clippy --locked {packages...} --all-targets -- --deny warnings").run()?;
    if only.is_none_or(|only| only.folder == "search") {
        cmd!(shell, "cargo clippy --package idastar --no-default-features --all-targets -- --deny warnings").run()?;
    }
    // Doctests are among these.
    cmd!(shell, "cargo test {packages...}").run()?;
    cmd!(shell, "cargo doc {packages...} --no-deps").env("RUSTDOCFLAGS", "--deny warnings").run()?;
    if only.is_none() {
        fixtures::run(shell, true)?;
    }
    golden::run(shell, only.map(|only| only.folder))?;
    println!("All checks passed.");
    Ok(())
}
