//! The pipeline.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::workspace::{Layer, Package, Workspace};
use crate::{fixtures, golden};

pub fn run(shell: &Shell, only: Option<&str>) -> Result<()> {
    let workspace = Workspace::read(shell)?;
    let only = only.map(|name| workspace.find(name)).transpose()?;
    let formatted = only.map_or(vec!["--all"], |only| vec!["--package", &only.name]);
    let packages = &only.map_or(vec!["--workspace"], |only| vec!["--package", &only.name, "--all-features"]);
    // Only xtask has features that the workspace leaves off.
    let peers = only.is_none().then_some("--all-features");

    cmd!(shell, "cargo fmt {formatted...} --check").run()?;
    workspace.check_dependencies()?;
    workspace.check_licences(shell)?;
    cmd!(shell, "cargo clippy --locked {packages...} {peers...} --all-targets -- --deny warnings").run()?;
    // A library that is used alone has none of the features that the workspace turns on.
    let is_checked = |package: &&Package| only.is_none_or(|only| only.name == package.name);
    for layer in [Layer::Core, Layer::Puzzle] {
        let alone = selecting(workspace.packages.iter().filter(is_checked).filter(|package| package.layer() == layer));
        if !alone.is_empty() {
            cmd!(shell, "cargo clippy {alone...} --no-default-features --all-targets -- --deny warnings").run()?;
        }
    }
    // Doctests are among these.
    cmd!(shell, "cargo test {packages...}").run()?;
    if only.is_none_or(|only| only.layer() == Layer::Core) {
        cmd!(shell, "cargo test --package idastar --no-default-features --test search").run()?;
    }
    cmd!(shell, "cargo doc {packages...} --no-deps").env("RUSTDOCFLAGS", "--deny warnings").run()?;
    if only.is_none() {
        fixtures::run(shell, true)?;
    }
    golden::run(shell, only)?;
    println!("All checks passed.");
    Ok(())
}

fn selecting<'a>(packages: impl Iterator<Item = &'a Package>) -> Vec<&'a str> {
    packages.flat_map(|package| ["--package", &package.name]).collect()
}
