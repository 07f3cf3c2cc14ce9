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

use idastar::table::{DEFAULT_MEMORY, Layers, Subsets, Table};

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["classic", "placements", "pull"] {
        println!("cargo::rerun-if-changed=src/{source}.rs");
    }
    let table = Table::build(classic::placements(), DEFAULT_MEMORY)?;
    let pulls = classic::pulls();
    let entry = |mask: u64| {
        let distance = table.distance(&mask)?;
        let first_move = pulls.iter().position(|pull| table.distance(&pull.apply(mask)) < Some(distance));
        u8::try_from((distance as usize) << classic::MOVE_BITS | first_move.unwrap_or(0)).ok()
    };
    let entries: Vec<u8> = Subsets::masks(classic::CELLS, classic::BLOCKS)
        .map(entry)
        .collect::<Option<_>>()
        .ok_or("an entry is not a byte")?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("classic.table"), entries)?)
}
