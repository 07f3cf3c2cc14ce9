//! What the Python package shares with the command. It is no stable interface.

use std::ffi::OsString;

use idastar_kit::Registry;

#[cfg(target_os = "linux")]
pub use crate::allocator::{HugePages, fit_address_space};
pub use crate::args::size;
pub use crate::cache::usual_cache;
pub use crate::failure::Failure;
pub use crate::resources::{BeamMemory, Claim};
use crate::stress::launcher;
pub use crate::subject::open;

/// Runs the command that the `arguments` name, and gives its exit code. The first is the name that it goes by. `program` starts
/// another copy of it, or is empty if the process's own file does.
pub fn run_as(registry: Registry, program: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    if let Some(exit) = launcher::run_if_asked(&arguments) {
        return exit;
    }
    launcher::PROGRAM.get_or_init(|| program);
    let ending = crate::dispatch(&registry, &arguments);
    crate::progress::clear();
    ending.map_or_else(Failure::report, |exit| exit as u8)
}
