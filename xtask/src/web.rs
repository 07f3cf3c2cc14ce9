//! The playground: building it, and checking it in a browser.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::program;
use crate::workspace::Workspace;

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE_SOURCES: &str = "crates/web/page";
const PAGE: &str = "target/web/index.html";
const LARGEST_PAGE: usize = 3_500_000;

pub fn build(shell: &Shell) -> Result<()> {
    let libraries = cmd!(shell, "rustc --print target-libdir --target {TARGET}").read()?;
    ensure!(shell.path_exists(libraries), "the playground needs a target; add it with `rustup target add {TARGET}`");
    npm(shell, &["--version"]).context("the playground needs Node.js 20.19 or later, with npm")?;
    cmd!(shell, "cargo build --locked --package idastar-web --profile wasm --target {TARGET}").run()?;
    let module = Workspace::read(shell)?.target_directory.join(TARGET).join("wasm/idastar_web.wasm");
    cmd!(shell, "cargo run --quiet --package bindings -- {module} target/web/bindings").run()?;
    npm(shell, &["ci", "--prefer-offline", "--no-audit", "--no-fund", "--ignore-scripts"])?;
    npm(shell, &["run", "build"])?;
    let bytes = shell.read_binary_file(PAGE)?.len();
    ensure!(bytes <= LARGEST_PAGE, "{PAGE} has {bytes} bytes, but may have only {LARGEST_PAGE}");
    println!("Wrote {PAGE}: {bytes} bytes.");
    Ok(())
}

pub fn check(shell: &Shell) -> Result<()> {
    build(shell)?;
    cmd!(shell, "cargo fmt --package idastar-web --check").run()?;
    cmd!(shell, "cargo clippy --locked --package idastar-web --target {TARGET} -- --deny warnings").run()?;
    npm(shell, &["run", "lint"])?;
    let _binary = shell.push_env("IDASTAR", program::build(shell, "idastar", program::Profile::Test)?);
    npm(shell, &["test"])?;
    println!("The playground passed.");
    Ok(())
}

fn npm(shell: &Shell, arguments: &[&str]) -> Result<()> {
    let (_folder, npm) = (shell.push_dir(PAGE_SOURCES), if cfg!(windows) { "npm.cmd" } else { "npm" });
    Ok(cmd!(shell, "{npm} {arguments...}").run()?)
}
