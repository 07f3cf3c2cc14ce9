//! The built `idastar` binary.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

/// Builds the binary in this task's own profile, and returns its path.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    let release = (!cfg!(debug_assertions)).then_some("--release");
    let messages =
        cmd!(shell, "cargo build {release...} --workspace --bin idastar --message-format json-render-diagnostics")
            .read()?;
    let executable = |line: &str| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
    messages.lines().find_map(executable).context("cargo built no binary")
}
