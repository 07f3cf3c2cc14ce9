//! The files that a program is tried on: generated ones, or the user's own.

use std::fs;
use std::path::{Path, PathBuf};

use idastar_kit::{AnyBoard, Problem};

use crate::args::Stress;
use crate::contest::{InputFile, Maker, Test, first_fault, read_output, with_answers};
use crate::failure::{Failure, Result, warn};
use crate::source::name_of;

pub struct Round {
    /// `in round 3`, or `on tests/3.in`.
    pub place: String,
    pub tests: Vec<Test>,
    /// The bytes of the user's own file.
    pub input: Option<Vec<u8>>,
}

pub struct Rounds<'a> {
    problem: &'a Problem,
    maker: Maker<'a>,
    files: Files,
}

enum Files {
    Generated { count: u64, traps: std::vec::IntoIter<Vec<AnyBoard>> },
    Own(Vec<PathBuf>),
}

impl<'a> Rounds<'a> {
    pub fn new(problem: &'a Problem, args: &Stress, memory: usize) -> Result<Self> {
        let mut maker = Maker::new(problem, args.seed, memory);
        let files = match &args.input {
            None => Files::Generated { count: args.rounds, traps: maker.trap_files()?.into_iter() },
            Some(folder) if folder.is_dir() => Files::Own(inputs_in(folder)?),
            Some(file) => Files::Own(vec![file.clone()]),
        };
        Ok(Self { problem, maker, files })
    }

    pub fn count(&self) -> u64 {
        match &self.files {
            Files::Generated { count, .. } => *count,
            Files::Own(paths) => paths.len() as u64,
        }
    }

    /// The round with this number, from 1. They are made in order.
    pub fn make(&mut self, number: u64) -> Result<Round> {
        let Self { problem, maker, files } = self;
        match files {
            Files::Generated { traps, .. } => {
                // Files of one board must go on long enough to have their share of unsolvable ones.
                if problem.tests.most_cases > 1 || number.is_multiple_of(1024) {
                    maker.forget();
                }
                let boards = traps
                    .next()
                    .map_or_else(|| maker.ordinary(problem.tests.most_cases, 0..=problem.tests.farthest), Ok)?;
                let tests = with_answers(problem, maker.solver(), boards)?;
                Ok(Round { place: format!("in round {number}"), tests, input: None })
            }
            Files::Own(paths) => {
                let path = &paths[number as usize - 1];
                let InputFile { boards, bytes } = InputFile::read(problem, path)?;
                let tests = with_answers(problem, maker.solver(), boards)?;
                warn_of_wrong_answers(problem, path, &tests);
                Ok(Round { place: format!("on {}", name_of(path)), tests, input: Some(bytes) })
            }
        }
    }
}

/// The `.in` files of a folder, with `2.in` before `10.in`.
fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| Failure::unreadable(&name_of(folder), error))?;
    // Archives from macOS hide a `._1.in` beside each `1.in`.
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("in")) && path.is_file() && !is_hidden(path)
    });
    paths.sort_by_cached_key(|path| (path.as_os_str().len(), path.clone()));
    if paths.is_empty() {
        return Err(Failure::Bad(format!("{} has no input files; their names end in .in", name_of(folder))));
    }
    Ok(paths)
}

/// The program is judged by the true answers, so a setter should know if the package has others.
fn warn_of_wrong_answers(problem: &Problem, input: &Path, tests: &[Test]) {
    let path = input.with_extension("out");
    let output = Some(&path)
        .filter(|path| input.extension() == Some("in".as_ref()) && path.is_file())
        .and_then(|path| read_output(path).ok());
    if let Some(fault) = output.and_then(|output| first_fault(problem, &tests.iter().collect::<Vec<_>>(), &output)) {
        warn(format_args!("{}:{}: this file is wrong, and is not used: {fault}", name_of(&path), fault.line));
    }
}
