//! Builds the classic puzzle's exact table, so that no board waits for it.

#![allow(dead_code, reason = "the table needs only part of the modules that it shares with the library")]

#[path = "src/classic.rs"]
mod classic;
#[path = "src/placements.rs"]
mod placements;
#[path = "src/pull.rs"]
mod pull;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use idastar::table::{DEFAULT_MEMORY, Table};

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["classic", "placements", "pull"] {
        println!("cargo::rerun-if-changed=src/{source}.rs");
    }
    let table = Table::build(classic::placements(), DEFAULT_MEMORY)?;
    let bytes = table.as_bytes().ok_or("the distances do not fit in bytes")?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("classic.table"), bytes)?)
}
