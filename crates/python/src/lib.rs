//! The native part of the Python package: the catalogue behind requests and replies in JSON, a search of Python's own objects,
//! and the command. `python/idastar` gives them their Python form.

#![cfg(feature = "extension")]

mod daemons;
mod engine;
mod questions;
mod search;
mod states;
mod workers;

use std::ffi::OsString;

use pyo3::prelude::*;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: idastar_cli::host::HugePages = idastar_cli::host::HugePages;

/// Runs the command, and gives its exit code. `program` starts another copy of it.
#[pyfunction]
fn run_command(py: Python<'_>, program: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| idastar_cli::host::run_as(idastar_catalogue::registry(), program, arguments))
}

/// The name and the title of each puzzle that is built in.
#[pyfunction]
fn puzzles() -> Vec<(&'static str, &'static str)> {
    idastar_catalogue::registry().titles().collect()
}

/// The bytes of a size such as `256MiB`.
#[pyfunction]
fn parse_size(text: &str) -> PyResult<u64> {
    idastar_cli::host::size(text).map_err(pyo3::exceptions::PyValueError::new_err)
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        daemons::end_daemon_searches, engine::Engine, engine::Session, parse_size, puzzles, run_command,
        search::search, workers::Job,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
