use std::io::{self, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use idastar_kit::wording::{grouped, printable};
use idastar_kit::{AnyGame, Verification};

use super::json::write_json;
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
    let verification = Verification::new(game, &board, &args.moves, |length| {
        let known = format!("the moves are valid ({}); searching for a shorter solution", game.unit().counted(length));
        let search = args.boards.time.search().parallel(true);
        noting_if_long(known, || game.default_solver(memory).verdict(&board, length as usize, &search))
    });
    let exit = match verification.is_shortest {
        Some(true) => Exit::Answered,
        Some(false) => Exit::FoundFault,
        None => Exit::Stopped,
    };
    let printed = match args.json {
        true => write_json(&verification, &mut io::stdout()),
        false => writeln!(io::stdout(), "{}", printable(&verification.reason)),
    };
    with_verdict(exit, printed.map_err(Failure::from))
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
