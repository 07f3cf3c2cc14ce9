use std::fs;
use std::io::{self, Write};
use std::path::Path;

use idastar::{Outcome, Solver};
use idastar_kit::answer::summary;
use idastar_kit::picture::{Storyboard, animation, strip};
use idastar_kit::{Game, default_solver};

use crate::args::Show;
use crate::failure::{Exit, Failure, Result, warn};
use crate::input::Input;
use crate::terminal::screen_width;
use crate::{batch, interrupt};

pub fn run<G: Game>(game: &G, args: &Show, memory: usize) -> Result<Exit> {
    if game.as_draw().is_none() {
        return Err(Failure::Bad("this puzzle has no pictures; solve prints its moves".into()));
    }
    let (solver, input) = (default_solver(game, memory), Input::open(game, &args.boards)?);
    let storyboard = |board: &G::State, outcome: Outcome<idastar::Solution<_>>| {
        let moves = outcome.solved().map_or(Vec::new(), |solution| solution.moves().to_vec());
        Storyboard::new(game, board, &moves).expect("the puzzle has pictures")
    };
    let Some(path) = &args.svg else {
        let width = screen_width();
        return batch::run(input, &args.boards.time, anstream::stdout().lock(), |case, search, sink| {
            let outcome = solver.solve(&case.board, &search).outcome;
            sink.note_outcome(&outcome);
            let (title, gap) = (summary(game, &case.board, &outcome), if case.number > 1 { "\n" } else { "" });
            let frames = strip(&storyboard(&case.board, outcome), width);
            sink.text.extend(format!("{gap}Board {}: {title}\n{frames}", case.number).bytes());
        });
    };
    let board = input.first()?;
    let outcome = solver.solve(&board, &args.boards.time.search().parallel(true)).outcome;
    let title = summary(game, &board, &outcome);
    match outcome {
        Outcome::Stopped { .. } => return Err(Failure::Stopped(title)),
        Outcome::Unsolvable => warn(&title),
        _ => {}
    }
    let picture = animation(&storyboard(&board, outcome), &title);
    if path.as_os_str() == "-" {
        io::stdout().write_all(picture.as_bytes())?;
    } else {
        let failure = |error: io::Error| {
            // The error's own text would name the draft.
            let cause = if error.kind() == io::ErrorKind::NotFound {
                "no such folder".into()
            } else {
                error.kind().to_string()
            };
            Failure::Bad(format!("cannot write {}: {cause}", path.display()))
        };
        interrupt::deferred(|| save(path, &picture).map_err(failure))?;
    }
    Ok(Exit::Answered)
}

/// Writes the whole file, or leaves things as they were.
fn save(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    match fs::metadata(&path) {
        // A device or a pipe must not be replaced.
        Ok(old) if !old.is_file() => return fs::write(path, text),
        Ok(_) => drop(fs::File::options().write(true).open(&path)?),
        Err(_) => {}
    }
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}
