//! `show --sheet`.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use idastar::Outcome;
use idastar_kit::AnyGame;
use idastar_kit::answer::summary;
use idastar_kit::picture::Sheet;

use super::show::no_pictures;
use crate::args::Show;
use crate::batch;
use crate::failure::{Exit, Result};
use crate::input::Input;
use crate::picture_file::PictureFile;
use crate::resources::BeamMemory;

pub fn run(game: &dyn AnyGame, path: &Path, args: &Show, memory: usize) -> Result<Exit> {
    let (mut sheet, file) = (Sheet::new(game).ok_or_else(no_pictures)?, PictureFile::sheet(path, &args.boards)?);
    let (beams, questions) = (BeamMemory::out_of(memory), Mutex::new(BTreeMap::new()));
    let solver = game.default_solver(memory - beams.total);
    let ending =
        batch::run(Input::of(game, &args.boards)?, &args.boards.time, &mut io::sink(), &|case, search, sink| {
            let answer = solver.solve(&case.board, &beams.give(search));
            let moves = answer.report.moves().unwrap_or_default();
            let side = game.ending(&case.board, moves).unwrap_or_default().side_in_words();
            let length = match &answer.report.outcome {
                Outcome::Solved(solution) => game.unit().counted(solution.cost()),
                other => {
                    let summary = summary(game, &case.board, &answer);
                    sink.note_outcome(other);
                    sink.warn(format!("board {}: {summary}", case.number));
                    summary
                }
            };
            let question = (case.clone(), length, game.in_a_line(moves) + &side);
            questions.lock().unwrap_or_else(PoisonError::into_inner).insert(case.number, question);
        });
    // After a bad board or Ctrl-C, those before it are still written.
    let questions = questions.into_inner().unwrap_or_else(PoisonError::into_inner);
    if !questions.is_empty() {
        for (case, length, answer) in questions.values() {
            sheet.add(case.number, case.title.as_deref(), &case.board, length, answer);
        }
        file.write(&sheet.finish(&args.boards.puzzle.file_stem().unwrap_or_default().to_string_lossy()))?;
    }
    ending
}
