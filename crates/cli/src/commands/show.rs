use std::fs;
use std::io::{self, Write};
use std::path::Path;

use idastar::{Outcome, Report, Solver};
use idastar_kit::answer::{moves_of, solution_summary, summary};
use idastar_kit::picture::{Storyboard, animation, strip};
use idastar_kit::{Game, default_solver};

use crate::args::Show;
use crate::failure::{Exit, Failure, Result, warn};
use crate::input::Input;
use crate::resources::BeamMemory;
use crate::terminal::screen_width;
use crate::{batch, interrupt};

pub fn run<G: Game>(game: &G, args: &Show, memory: usize) -> Result<Exit> {
    if game.as_draw().is_none() {
        return Err(Failure::Bad("this puzzle has no pictures; solve prints its moves".into()));
    }
    let (beams, input) = (BeamMemory::out_of(memory), Input::open(game, &args.boards)?);
    let solver = default_solver(game, memory - beams.total);
    let storyboard = |board: &G::State, report: &Report<G::Move>| {
        Storyboard::new(game, board, moves_of(report).unwrap_or_default()).expect("the puzzle has pictures")
    };
    let Some(path) = &args.svg else {
        let width = screen_width();
        return batch::run(input, &args.boards.time, anstream::stdout().lock(), |case, search, sink| {
            let report = solver.solve(&case.board, &beams.give(search));
            sink.note_outcome(&report.outcome);
            let (title, gap) = (summary(game, &case.board, &report), if case.number > 1 { "\n" } else { "" });
            let frames = strip(&storyboard(&case.board, &report), width);
            sink.text.extend(format!("{gap}Board {}: {title}\n{frames}", case.number).bytes());
        });
    };
    let board = input.first()?;
    // Ctrl-C stops the search, and the best solution so far is still drawn.
    interrupt::deferred(|| {
        let report = solver.solve(&board, &beams.give(args.boards.time.search().parallel(true)));
        let summary = summary(game, &board, &report);
        let (title, exit) = match (&report.outcome, &report.best) {
            (Outcome::Stopped { .. }, None) => return interrupt::check().and(Err(Failure::Stopped(summary))),
            (Outcome::Stopped { lower_bound, .. }, Some(best)) => (
                format!("{} (at least {lower_bound} needed)", solution_summary(game, &board, best.moves())),
                Exit::Stopped,
            ),
            _ => (summary.clone(), Exit::Answered),
        };
        if !matches!(report.outcome, Outcome::Solved(_)) {
            warn(summary);
        }
        write_picture(path, &animation(&storyboard(&board, &report), &title)).map(|()| exit)
    })
}

fn write_picture(path: &Path, picture: &str) -> Result<()> {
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
        save(path, picture).map_err(failure)?;
    }
    Ok(())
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
