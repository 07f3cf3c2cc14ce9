use std::io::{self, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use idastar_kit::wording::{counted, grouped, printable};
use idastar_kit::{AnyGame, Verdict};

use crate::args::Verify;
use crate::failure::{Exit, Failure, Result, note, with_verdict};
use crate::input::Input;

/// After this long, the user is told what is already known.
const LONG_SEARCH: Duration = Duration::from_millis(300);

pub fn run(game: &dyn AnyGame, args: &Verify, memory: usize) -> Result<Exit> {
    let input = Input::of(game, &args.boards)?;
    let file = input.name().to_owned();
    let (board, total) = input.first_and_total()?;
    if total > 1 {
        return Err(Failure::Bad(format!("{file}: found {} boards, but verify takes one", grouped(total))));
    }
    let (sentence, exit) = match game.check_solution(&board, &args.moves) {
        Err(flaw) => (flaw.to_string(), Exit::FoundFault),
        Ok(moves) => {
            let known = format!(
                "the moves are valid ({}); searching for a shorter solution",
                counted(moves.len() as u64, "move")
            );
            let search = args.boards.time.search().parallel(true);
            let verdict = noting_if_long(known, || game.default_solver(memory).verdict(&board, moves.len(), &search));
            let exit = match verdict {
                Verdict::Optimal { .. } => Exit::Answered,
                Verdict::TooLong { .. } => Exit::FoundFault,
                _ => Exit::Stopped,
            };
            (verdict.to_string(), exit)
        }
    };
    with_verdict(exit, writeln!(io::stdout(), "{}", printable(&sentence)).map_err(Failure::from))
}

fn noting_if_long<T>(message: String, work: impl FnOnce() -> T) -> T {
    let (_working, done) = channel::<()>();
    // Without this thread, only the note is lost.
    let _ = thread::Builder::new().spawn(move || {
        if done.recv_timeout(LONG_SEARCH) == Err(RecvTimeoutError::Timeout) {
            note(message);
        }
    });
    work()
}
