//! Runs every fixture through each library, with `golden libraries [KIND]`, or through the binary, with `golden binary PATH`.

mod binary;
mod libraries;
mod released;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use reference::Suite;
use xshell::Shell;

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

fn main() -> Result<()> {
    let (shell, arguments) = (&Shell::new()?, Vec::from_iter(std::env::args().skip(1)));
    let mut suites = Vec::new();
    for path in shell.read_dir("fixtures/golden")? {
        for (number, line) in (1..).zip(shell.read_file(&path)?.lines()) {
            let name = path.file_name().unwrap_or_default().display();
            suites.push((format!("fixtures/golden/{name}:{number}"), serde_json::from_str::<Suite>(line)?));
        }
    }
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["libraries", only @ ..] => check_libraries(&suites, &|name| only.is_empty() || only.contains(&name)),
        ["binary", path] => check_binary(&suites, &binary::Program { shell, path: path.into() }),
        _ => bail!("run this through `cargo xtask golden`"),
    }
}

fn check_libraries(suites: &[(String, Suite)], concerns: &(dyn Fn(&str) -> bool + Sync)) -> Result<()> {
    let registry = idastar_catalogue::registry();
    let check = |(place, suite): &(String, Suite)| -> Result<Vec<_>> {
        let definition = toml::Table::try_from(&suite.definition)?;
        let kind = definition["kind"].as_str().unwrap_or_default();
        if !concerns(kind) {
            return Ok(Vec::new());
        }
        let game = registry.define(&definition.to_string())?;
        let answered = libraries::check(&*game, suite).with_context(|| place.clone())?.into_iter();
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

    for (name, game) in
        registry.puzzles().filter(|name| concerns(name)).filter_map(|name| Some((name, registry.open(name)?)))
    {
        libraries::check_round_trip(&*game).with_context(|| format!("the puzzle {name}"))?;
        println!("golden: {name} reads, solves and verifies the boards that it generates");
    }
    Ok(())
}

fn check_binary(suites: &[(String, Suite)], program: &binary::Program<'_>) -> Result<()> {
    released::replay(program.shell, &program.path)?;
    program.check_judges()?;
    suites.iter().try_for_each(|(place, suite)| program.check(suite).with_context(|| place.clone()))?;
    println!("golden: the binary matches the reference on the judges' files and {} puzzles", suites.len());
    Ok(())
}
