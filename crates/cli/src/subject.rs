//! Finds the puzzle or problem that a command names: in the registry, or in a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use idastar_kit::Registry;
use idastar_kit::wording::{bytes, printable};

use crate::args::Command;
use crate::failure::{Failure, Result};
use crate::front_end::{Cli, Subject};
use crate::source::decoded;

const LARGEST_DEFINITION: u64 = 1 << 20;

pub fn open(registry: &Registry<Cli>, command: &Command) -> Result<Subject> {
    let (name, takes_problems) = command.subject().expect("only `completions` names nothing");
    let (text, mut known) = (name.to_string_lossy(), registry.puzzles().collect::<Vec<_>>());
    if let Some(puzzle) = registry.open(&text) {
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
    let (name, mut text) = (printable(&path.to_string_lossy()), Vec::new());
    if registry.kinds().next().is_none() {
        let known = registry.puzzles().collect::<Vec<_>>().join(", ");
        return Err(Failure::Bad(format!("{name} is a file, but this program reads no definitions; it has {known}")));
    }
    let read = File::open(path).and_then(|file| decoded(file).take(LARGEST_DEFINITION + 1).read_to_end(&mut text));
    if read.map_err(|error| Failure::unreadable(&name, error))? as u64 > LARGEST_DEFINITION {
        return Err(Failure::Bad(format!("{name}: a definition has at most {}", bytes(LARGEST_DEFINITION.into()))));
    }
    registry.define(&String::from_utf8_lossy(&text)).map_err(|error| Failure::in_file(&name, error))
}
