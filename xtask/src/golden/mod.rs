//! Runs every fixture through each library, and through the binary.

mod binary;
mod libraries;

use anyhow::{Context, Result};
use rayon::prelude::*;
use xshell::Shell;

pub use self::libraries::Libraries;
use crate::fixtures::Suite;
use crate::workspace::{Layer, Package};
use crate::{program, released};

/// With a crate, runs only what goes through it. A puzzle crate's folder is the name of its kind or of its puzzle.
pub fn run(shell: &Shell, only: Option<&Package>) -> Result<()> {
    let mut suites = Vec::new();
    for path in shell.read_dir("fixtures/golden")? {
        for (number, line) in (1..).zip(shell.read_file(&path)?.lines()) {
            let name = path.file_name().unwrap_or_default().display();
            suites.push((format!("fixtures/golden/{name}:{number}"), serde_json::from_str::<Suite>(line)?));
        }
    }
    let concerns = |name: &str| {
        only.is_none_or(|only| {
            if only.layer() == Layer::Puzzle { only.folder() == name } else { only.layer() < Layer::FrontEnd }
        })
    };
    let check = |(place, suite): &(String, Suite)| -> Result<usize> {
        let definition = toml::Table::try_from(&suite.definition)?;
        if !concerns(definition["kind"].as_str().unwrap_or_default()) {
            return Ok(0);
        }
        let library = idastar_catalogue::registry::<Libraries>().define(&definition.to_string())?;
        library.check(suite).with_context(|| place.clone())
    };
    let answers: usize = suites.par_iter().map(check).sum::<Result<_>>()?;
    println!("golden: {answers} answers of the libraries match the reference");

    let registry = idastar_catalogue::registry::<Libraries>();
    for (name, library) in
        registry.puzzles().filter(|name| concerns(name)).filter_map(|name| Some((name, registry.open(name)?)))
    {
        library.check_round_trip().with_context(|| format!("the puzzle {name}"))?;
        println!("golden: {name} reads, solves and verifies the boards that it generates");
    }
    if only.is_none_or(|only| only.layer() >= Layer::FrontEnd) {
        let program = binary::Program { shell, path: program::build(shell)? };
        released::replay(shell, &program.path)?;
        program.check_judges()?;
        suites.iter().try_for_each(|(place, suite)| program.check(suite).with_context(|| place.clone()))?;
        println!("golden: the binary matches the reference on the judges' files and {} puzzles", suites.len());
    }
    Ok(())
}
