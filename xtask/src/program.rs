//! The built `idastar` binary.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

/// Builds the binary in this task's own profile, and returns its path.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    // With its tests selected it has the features that `cargo test` gave it, and is not built again.
    let flags = if cfg!(debug_assertions) { &["--workspace", "--test", "cli"][..] } else { &["--release"] };
    let messages =
        cmd!(shell, "cargo build {flags...} --bin idastar --message-format json-render-diagnostics").read()?;
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut ours = messages.filter(|message| message["target"]["name"] == "idastar");
    ours.find_map(|message| Some(message["executable"].as_str()?.into())).context("cargo built no binary")
}
