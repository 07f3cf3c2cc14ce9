//! Builds one of the workspace's programs.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

/// The crates that have tests. The two others are slow to compile, and are only linted.
pub const TESTED: [&str; 5] = ["--workspace", "--exclude", "bench", "--exclude", "bindings"];

pub enum Profile<'a> {
    /// With the features that `cargo test` gives the libraries, so that they are not built again.
    Test,
    /// Optimised, with only this package's features.
    Release(&'a str),
    /// The package `bench`, optimised as far as it goes.
    Bench,
}

/// Returns its path.
pub fn build(shell: &Shell, name: &str, profile: Profile<'_>) -> Result<PathBuf> {
    let flags = match profile {
        Profile::Test => [&TESTED[..], &["--test", "cli"]].concat(),
        Profile::Release(package) => vec!["--release", "--package", package],
        Profile::Bench => vec!["--profile", "bench", "--package", "bench"],
    };
    let messages =
        cmd!(shell, "cargo build {flags...} --bin {name} --message-format json-render-diagnostics").read()?;
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut ours = messages.filter(|message| message["target"]["name"] == name);
    ours.find_map(|message| Some(message["executable"].as_str()?.into())).context("cargo built no binary")
}
