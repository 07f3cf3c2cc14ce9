//! Finds the puzzle or problem that a command names: in the registry, or in a file.

use std::path::Path;

use idastar_kit::Registry;

use crate::args::Command;
use crate::failure::{Failure, Result};
use crate::front_end::{Cli, Subject};
use crate::source::{name_of, read_whole, text_of};

const LARGEST_DEFINITION: u64 = 1 << 20;

pub fn open(registry: &Registry<Cli>, command: &Command) -> Result<Subject> {
    let (name, takes_problems) = command.subject().expect("commands that name nothing have been run");
    let (text, mut known) = (name.to_string_lossy(), registry.puzzles().collect::<Vec<_>>());
    let needs_problem = matches!(command, Command::Judge(_) | Command::Check(_) | Command::Stress(_));
    if let Some(puzzle) = (!needs_problem).then(|| registry.open(&text)).flatten() {
        return Ok(puzzle);
    }
    if let Some(problem) = registry.open_problem(&text).filter(|_| takes_problems) {
        return Ok(problem);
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

fn define(registry: &Registry<Cli>, path: &Path) -> Result<Subject> {
    let name = name_of(path);
    if registry.kinds().next().is_none() {
        let known = registry.puzzles().collect::<Vec<_>>().join(", ");
        return Err(Failure::Bad(format!("{name} is a file, but this program reads no definitions; it has {known}")));
    }
    let text = text_of(&read_whole(path, "a definition", LARGEST_DEFINITION)?);
    // Most likely, the puzzle was left out or comes second.
    let looks_like_boards = !text.contains("kind") && path.extension().is_none_or(|ending| ending != "toml");
    let advice = if looks_like_boards {
        "\nnote: this was read as a definition; the puzzle comes before the file of boards"
    } else {
        ""
    };
    registry.define(&text).map_err(|error| Failure::in_file(&name, format!("{error}{advice}")))
}
