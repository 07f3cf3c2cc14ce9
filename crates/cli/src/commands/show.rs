use std::fs;
use std::io::{self, Write};
use std::path::Path;

use idastar::{Outcome, Solver};

use super::{is_stopped, summary};
use crate::args::Show;
use crate::batch;
use crate::failure::{Exit, Failure, Result, warn};
use crate::game::Game;
use crate::interrupt;
use crate::picture::{Film, animation, screen_width, strip};

pub fn run<G: Game>(game: &G, args: &Show, memory: usize) -> Result<Exit> {
    let solver = game.best_solver(memory);
    let film = |board: &G::State, outcome: Outcome<_>| {
        let title = summary(game, board, &outcome);
        Film::new(game, board, outcome.solved().as_ref().map_or(&[], |solution| solution.moves()), title)
    };
    let Some(path) = &args.svg else {
        let width = screen_width();
        return batch::run(
            args.boards.reader(game)?,
            &args.boards.time,
            anstream::stdout().lock(),
            |case, search, sink| {
                let outcome = solver.solve(&case.board, &search).outcome;
                if is_stopped(&outcome) {
                    sink.mark_stopped();
                }
                let (film, gap) = (film(&case.board, outcome), if case.number > 1 { "\n" } else { "" });
                sink.text
                    .extend(format!("{gap}Board {}: {}\n{}", case.number, film.title, strip(&film, width)).bytes());
            },
        );
    };
    let board = args.boards.first(game)?;
    let outcome = solver.solve(&board, &args.boards.time.search().parallel(true)).outcome;
    match outcome {
        Outcome::Stopped { .. } => return Err(Failure::Stopped(summary(game, &board, &outcome))),
        Outcome::Unsolvable => warn(summary(game, &board, &outcome)),
        _ => {}
    }
    let picture = animation(&film(&board, outcome));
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
