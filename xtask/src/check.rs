//! The pipeline.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::program::{self, Profile, TESTED};
use crate::workspace::{Layer, Package, Workspace};

pub fn run(shell: &Shell, only: Option<&str>) -> Result<()> {
    let workspace = Workspace::read(shell)?;
    let only = only.map(|name| workspace.find(name)).transpose()?;
    let formatted = only.map_or(vec!["--all"], |only| vec!["--package", &only.name]);
    let packages = &only.map_or(vec!["--workspace"], |only| vec!["--package", &only.name, "--all-features"]);
    let tested = &only.map_or(TESTED.to_vec(), |_| packages.clone());

    cmd!(shell, "cargo fmt {formatted...} --check").run()?;
    workspace.check_dependencies()?;
    workspace.check_licences(shell)?;
    cmd!(shell, "cargo clippy --locked {packages...} --all-targets -- --deny warnings").run()?;
    // A library that is used alone has none of the features that the workspace turns on.
    let is_checked = |package: &&Package| only.is_none_or(|only| only.name == package.name);
    for layer in [Layer::Core, Layer::Puzzle] {
        let alone = selecting(workspace.packages.iter().filter(is_checked).filter(|package| package.layer() == layer));
        if !alone.is_empty() {
            cmd!(shell, "cargo clippy {alone...} --no-default-features --all-targets -- --deny warnings").run()?;
        }
    }
    // Plain `cargo test` would also build the examples that have no tests, which clippy has checked.
    cmd!(shell, "cargo test {tested...} --tests").run()?;
    if only.is_none_or(|only| only.layer() == Layer::Core) {
        // Optimising this second build of the core would take about as long as it saves.
        cmd!(shell, "cargo test --package idastar --no-default-features --test search")
            .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
            .run()?;
    }
    if only.is_none_or(|only| only.has_library) {
        cmd!(shell, "cargo test {tested...} --doc").run()?;
        cmd!(shell, "cargo doc {tested...} --lib --no-deps").env("RUSTDOCFLAGS", "--deny warnings").run()?;
    }
    if only.is_none() {
        shell.cmd(program::build(shell, "fixtures", Profile::Test)?).arg("--check").run()?;
    }
    golden(shell, only)?;
    println!("All checks passed.");
    Ok(())
}

/// With a crate, runs only what goes through it. A puzzle crate's folder is the name of its kind or of its puzzle.
pub fn golden(shell: &Shell, only: Option<&Package>) -> Result<()> {
    let golden = || program::build(shell, "golden", Profile::Test).map(|golden| shell.cmd(golden));
    let layer = only.map(Package::layer);
    if layer.is_none_or(|layer| layer != Layer::FrontEnd) {
        golden()?.arg("libraries").args(only.filter(|_| layer == Some(Layer::Puzzle)).map(Package::folder)).run()?;
    }
    if layer.is_none_or(|layer| !(Layer::Core..Layer::FrontEnd).contains(&layer)) {
        golden()?.arg("binary").arg(program::build(shell, "idastar", Profile::Test)?).run()?;
    }
    Ok(())
}

fn selecting<'a>(packages: impl Iterator<Item = &'a Package>) -> Vec<&'a str> {
    packages.flat_map(|package| ["--package", &package.name]).collect()
}
