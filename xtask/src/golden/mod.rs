//! Runs every fixture through each library, and through the binary.

mod binary;
mod libraries;

use anyhow::{Context, Result};
use rayon::prelude::*;
use xshell::Shell;

use crate::fixtures::Suite;
use crate::reference::Description;
use crate::{program, released};

/// With a crate's folder, runs only what goes through that crate.
pub fn run(shell: &Shell, only: Option<&str>) -> Result<()> {
    let mut suites = Vec::new();
    for path in shell.read_dir("fixtures/golden")? {
        for (number, line) in (1..).zip(shell.read_file(&path)?.lines()) {
            let name = path.file_name().unwrap_or_default().display();
            suites.push((format!("fixtures/golden/{name}:{number}"), serde_json::from_str::<Suite>(line)?));
        }
    }
    let concerns = |folder| only.is_none_or(|only| only == folder || only == "search" && folder != "cli");
    let check = |(place, suite): &(String, Suite)| {
        let answers = match &suite.definition {
            Description::Knights { goal, jump } if concerns("knights") => libraries::knights(goal, *jump, suite),
            Description::Rotation { layout, lines } if concerns("rotation") => {
                libraries::rotation(layout, lines, suite)
            }
            Description::Tiles { goal } if concerns("tiles") => libraries::tiles(goal, suite),
            _ => Ok(0),
        };
        answers.with_context(|| place.clone())
    };
    let answers: usize = suites.par_iter().map(check).sum::<Result<_>>()?;
    println!("golden: {answers} answers of the libraries match the reference");
    if concerns("cli") {
        let program = binary::Program { shell, path: program::build(shell)? };
        released::replay(shell, &program.path)?;
        program.check_judges()?;
        suites.iter().try_for_each(|(place, suite)| program.check(suite).with_context(|| place.clone()))?;
        println!("golden: the binary matches the reference on 3 judge files and {} puzzles", suites.len());
    }
    Ok(())
}
