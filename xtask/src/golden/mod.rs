//! Runs every fixture through each library, and through the binary.

mod binary;
mod libraries;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use xshell::Shell;

pub use self::libraries::Libraries;
use crate::fixtures::Suite;
use crate::workspace::{Layer, Package};
use crate::{program, released};

/// On how many boards a heuristic may run out of nodes, or of memory for its table. All others must answer every board.
const EXCUSED: &[(&str, usize)] = &[
    ("knights distance", 12),
    ("knights exact", 6),
    ("knights misplaced", 12),
    ("knights none", 36),
    ("permutation misplaced", 4),
    ("permutation none", 8),
    ("permutation small-patterns", 1),
    ("rotation misplaced", 15),
    ("rotation none", 30),
    ("tiles misplaced", 4),
    ("tiles none", 17),
];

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
    let check = |(place, suite): &(String, Suite)| -> Result<Vec<_>> {
        let definition = toml::Table::try_from(&suite.definition)?;
        let kind = definition["kind"].as_str().unwrap_or_default();
        if !concerns(kind) {
            return Ok(Vec::new());
        }
        let library = idastar_catalogue::registry::<Libraries>().define(&definition.to_string())?;
        let answered = library.check(suite).with_context(|| place.clone())?.into_iter();
        Ok(answered.map(|(heuristic, answers)| (format!("{kind} {heuristic}"), answers, suite.cases.len())).collect())
    };
    let mut tallies = BTreeMap::<String, (usize, usize)>::new();
    for (name, answers, boards) in suites.par_iter().map(check).collect::<Result<Vec<_>>>()?.concat() {
        let tally = tallies.entry(name).or_default();
        *tally = (tally.0 + answers, tally.1 + boards - answers);
    }
    for (name, (answers, stops)) in tallies {
        println!("golden: {name} matches the reference on {answers} boards, and is stopped on {stops}");
        let excused = EXCUSED.iter().find(|(known, _)| *known == name).map_or(0, |(_, boards)| *boards);
        ensure!(stops <= excused, "{name} may be stopped on only {excused}");
    }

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
