//! `generate --tests`: a folder of numbered inputs and outputs, as judges' sites take them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use idastar::{Cost, Search};
use idastar_kit::wording::counted;
use idastar_kit::{AnyBoard, Problem};

use crate::contest::{Maker, input_text, output_text, with_answers};
use crate::failure::{Exit, Failure, Result};
use crate::interrupt;
use crate::source::name_of;

/// The files of ordinary boards. Each has more boards than the last, and farther ones.
const GRADES: usize = 10;

pub fn run(problem: &Problem, folder: &Path, seed: u64, memory: usize) -> Result<Exit> {
    let mut maker = Maker::new(problem, seed, memory);
    let (mut files, mut boards) = (Vec::new(), 0);
    for (number, of_file) in (1..).zip(graded_boards(problem, &mut maker)?) {
        let tests = with_answers(problem, maker.solver(), of_file)?;
        let tests: Vec<_> = tests.iter().collect();
        files.push((folder.join(format!("{number}.in")), input_text(problem, &tests)));
        files.push((folder.join(format!("{number}.out")), output_text(&tests)));
        boards += tests.len() as u64;
    }
    interrupt::deferred(|| write_all_or_none(folder, &files))?;
    let (pairs, boards) = (files.len() / 2, counted(boards, "board"));
    writeln!(io::stdout(), "Wrote {pairs} pairs of files, with {boards}, to {}.", name_of(folder))?;
    Ok(Exit::Answered)
}

/// The boards of each file, the easiest file first.
fn graded_boards(problem: &Problem, maker: &mut Maker<'_>) -> Result<Vec<Vec<AnyBoard>>> {
    let mut files = maker.trap_files()?;
    for grade in 1..=GRADES {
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

fn write_all_or_none(folder: &Path, files: &[(PathBuf, String)]) -> Result<()> {
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::Bad(format!("{} exists, so nothing was written; name a new folder", name_of(taken))));
    }
    let failure = |path: &Path, error| Failure::Bad(format!("cannot write {}: {error}", name_of(path)));
    fs::create_dir_all(folder).map_err(|error| failure(folder, error))?;
    let mut created = Vec::new();
    let written = files.iter().try_for_each(|(path, text)| {
        let file = File::create_new(path).inspect(|_| created.push(path));
        file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| failure(path, error))
    });
    written.inspect_err(|_| created.iter().for_each(|path| drop(fs::remove_file(path))))
}
