//! Finds the puzzle or problem that a command names: in the registry, or in a file.

use std::path::Path;

use idastar_kit::{AnyGame, Problem, Registry};

use crate::args::Goal;
use crate::failure::{Failure, Result};
use crate::source::{name_of, read_whole, text_of};

const LARGEST_DEFINITION: u64 = 1 << 20;

pub fn problem(registry: &Registry, name: &str) -> Problem {
    registry.open_problem(name).expect("the parser of the arguments admits only problems")
}

/// With its other goal, if one is given. The error for an unknown name lists the problems too if the command `takes_problems`.
pub fn puzzle(registry: &Registry, name: &Path, goal: &Goal, takes_problems: bool) -> Result<Box<dyn AnyGame>> {
    let game = open(registry, name, takes_problems)?;
    let Some(goal) = &goal.board else { return Ok(game) };
    game.with_goal(goal).map_err(|reason| Failure::Bad(format!("--goal: {reason}")))
}

fn open(registry: &Registry, name: &Path, takes_problems: bool) -> Result<Box<dyn AnyGame>> {
    let (text, mut known) = (name.to_string_lossy(), registry.puzzles().collect::<Vec<_>>());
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
            known.extend(registry.problems().filter(|_| takes_problems).map(|problem| problem.name));
            known.extend(registry.kinds().next().map(|_| "or the path of a definition"));
            Err(Failure::Bad(format!("{text:?} is no puzzle and no file; expected {}", known.join(", "))))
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
    let looks_like_boards = !text.contains("kind") && path.extension().is_none_or(|ending| ending != "toml");
    let note =
        looks_like_boards.then(|| "this was read as a definition; the puzzle comes before the file of boards".into());
    registry.define(&text).map_err(|error| Failure::InFile { name, error, note })
}
