//! `generate --tests`: a folder of numbered inputs and outputs, as judges' sites take them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use idastar::{Cost, Search};
use idastar_kit::wording::counted;
use idastar_kit::{AnyBoard, Problem};

use crate::args::Generate;
use crate::contest::{Maker, input_text, output_text, package_files, with_answers};
use crate::failure::{Exit, Failure, Result};
use crate::source::name_of;
use crate::{interrupt, progress};

/// The files of ordinary boards. Each has more boards than the last, and farther ones.
const GRADES: usize = 10;

pub fn run(problem: &Problem, folder: &Path, args: &Generate, memory: usize) -> Result<Exit> {
    let (mut maker, mut pairs, mut boards) = (Maker::new(problem, args.seed, memory), Vec::new(), 0);
    progress::during("Making the boards on which programs go wrong", |tell| -> Result<()> {
        let mut of_files = graded_boards(problem, &mut maker, tell)?;
        if args.format.is_some() {
            let (count, farthest) = (problem.tests.most_cases.min(2), problem.tests.farthest);
            of_files.insert(0, maker.ordinary(count, farthest.min(2)..=farthest.min(4))?);
        }
        tell("Solving the boards".into());
        for of_file in of_files {
            let tests = with_answers(problem, maker.solver(), of_file)?;
            let tests: Vec<_> = tests.iter().collect();
            pairs.push([input_text(problem, &tests), output_text(problem, &tests)]);
            boards += tests.len() as u64;
        }
        Ok(())
    })?;
    let time_limit = args.time_limit.unwrap_or(problem.time_limit);
    let (count, name) = (pairs.len(), args.subject.file_stem().unwrap_or_default().to_string_lossy());
    let files = package_files(args.format, problem, (&name, time_limit), pairs)
        .into_iter()
        .map(|(path, text)| (folder.join(path), text));
    interrupt::deferred(|| write_all_or_none(&Vec::from_iter(files)))?;
    writeln!(io::stdout(), "Wrote {count} pairs of files, with {}, to {}.", counted(boards, "board"), name_of(folder))?;
    Ok(Exit::Answered)
}

/// The boards of each file, the easiest file first.
fn graded_boards(problem: &Problem, maker: &mut Maker<'_>, tell: &dyn Fn(String)) -> Result<Vec<Vec<AnyBoard>>> {
    let mut files = maker.trap_files()?;
    for grade in 1..=GRADES {
        tell(format!("Making the boards of grade {grade} of {GRADES}"));
        let farthest = (problem.tests.farthest * grade as Cost).div_ceil(GRADES as Cost);
        let count = (problem.tests.most_cases * grade).div_ceil(GRADES);
        // A lone board alone sets its file's grade.
        files.push(maker.ordinary(count, if count == 1 { farthest } else { farthest / 2 }..=farthest)?);
    }
    let distance = |board: &AnyBoard| maker.solver().cost(board, &Search::new()).solved();
    // A program that misses the parity searches longest on an unsolvable board.
    let hardest = |boards: &[AnyBoard]| boards.iter().map(|board| distance(board).unwrap_or(Cost::MAX)).max();
    files.sort_by_cached_key(|boards| (boards.len(), hardest(boards)));
    Ok(files)
}

fn write_all_or_none(files: &[(PathBuf, String)]) -> Result<()> {
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::Bad(format!("{} exists, so nothing was written; name a new folder", name_of(taken))));
    }
    let failure = |path: &Path, error| Failure::Bad(format!("cannot write {}: {error}", name_of(path)));
    for folder in files.iter().filter_map(|(path, _)| path.parent()) {
        fs::create_dir_all(folder).map_err(|error| failure(folder, error))?;
    }
    let mut created = Vec::new();
    let written = files.iter().try_for_each(|(path, text)| {
        let file = File::create_new(path).inspect(|_| created.push(path));
        file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| failure(path, error))
    });
    written.inspect_err(|_| created.iter().for_each(|path| drop(fs::remove_file(path))))
}
