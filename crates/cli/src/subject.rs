//! Finds the puzzle or problem that a command names: in the registry, or in a file.

use std::path::Path;

use idastar::Cost;
use idastar_kit::{AnyGame, Metric, Problem, Registry};

use crate::args::{Boards, Contest, Rules};
use crate::failure::{Failure, Result};
use crate::help;
use crate::source::{name_of, read_whole, text_of};

const LARGEST_DEFINITION: u64 = 16 << 20;

/// A contest problem, or that of a puzzle's least moves.
pub fn problem(registry: &Registry, Contest { problem: name, limit }: &Contest) -> Result<Problem> {
    let text = name.to_string_lossy();
    match registry.open_problem(&text) {
        Some(problem) => limited(problem, &text, *limit),
        None => Ok(Problem::of_puzzle(open(registry, name, true)?, *limit)),
    }
}

pub fn limited(mut problem: Problem, name: &str, limit: Option<Cost>) -> Result<Problem> {
    if let Some(limit) = limit {
        let refusal = || Failure::Bad(format!("--limit does not apply to {name}, which has no limit on moves"));
        *problem.limit.as_mut().ok_or_else(refusal)? = limit;
    }
    Ok(problem)
}

/// For a command that solves no board. The error for an unknown name lists the problems too if the command `takes_problems`.
pub fn puzzle(registry: &Registry, name: &Path, rules: &Rules, takes_problems: bool) -> Result<Box<dyn AnyGame>> {
    if rules.metric == Some(Metric::Slice) {
        return Err(Failure::Bad("--metric slice is for solve, show, explain, verify and prepare".into()));
    }
    Ok(rules.for_kit().apply(open(registry, name, takes_problems)?)?)
}

/// For a command that solves no board, but builds the tables for those that do.
pub fn puzzle_to_prepare(registry: &Registry, name: &Path, rules: &Rules) -> Result<Box<dyn AnyGame>> {
    Ok(rules.for_kit().apply(open(registry, name, false)?)?)
}

/// For a command that solves boards. Only one that draws no steps `may_adjust`.
pub fn puzzle_of(registry: &Registry, boards: &Boards, may_adjust: bool) -> Result<Box<dyn AnyGame>> {
    if boards.adjust.is_some() && !may_adjust {
        return Err(Failure::Bad("--adjust is for solve and verify".into()));
    }
    Ok(boards.rules_for_kit().apply(open(registry, &boards.puzzle, false)?)?)
}

/// The puzzle with this name, or the definition at this path. `takes_problems` only words the error.
pub fn open(registry: &Registry, name: &Path, takes_problems: bool) -> Result<Box<dyn AnyGame>> {
    let text = name.to_string_lossy();
    if let Some(puzzle) = registry.open(&text) {
        return Ok(puzzle);
    }
    match registry.problems().find(|problem| problem.matches(&text)) {
        _ if name.exists() => define(registry, name),
        Some(problem) => Err(Failure::Bad(format!(
            "{text} is a problem, for judge, check, generate and stress; this command takes its puzzle, {}",
            problem.puzzle
        ))),
        None => {
            let kinds = if takes_problems { "no puzzle, no problem" } else { "no puzzle" };
            let problems = registry.problems().filter(|_| takes_problems).map(|problem| format!("{}, ", problem.name));
            let known = String::from_iter(problems) + &help::puzzles(registry);
            Err(Failure::Bad(format!("{text:?} is {kinds} and no file; expected {known}")))
        }
    }
}

fn define(registry: &Registry, path: &Path) -> Result<Box<dyn AnyGame>> {
    let name = name_of(path);
    if registry.kinds().next().is_none() {
        let known = registry.puzzles().collect::<Vec<_>>().join(", ");
        return Err(Failure::Bad(format!("{name} is a file, but this program reads no definitions; it has {known}")));
    }
    let text = text_of(&read_whole(path, "a definition", LARGEST_DEFINITION)?);
    // Most likely, the puzzle was left out or comes second.
    let looks_like_boards = !text.contains("kind")
        && !text.contains("Set ")
        && path.extension().is_none_or(|ending| ["toml", "tws", "def"].iter().all(|known| ending != *known));
    let note =
        looks_like_boards.then(|| "this was read as a definition; the puzzle comes before the file of boards".into());
    registry
        .define_file(&text, &path.extension().unwrap_or_default().to_string_lossy())
        .map_err(|error| Failure::InFile { name, error, note })
}
