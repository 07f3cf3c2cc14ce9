use std::io::{self, Write};

use idastar::{Cost, Outcome, Solver};

use crate::args::Verify;
use crate::failure::{Exit, Failure, Result};
use crate::game::Game;
use crate::replay;
use crate::wording::{counted, grouped};

pub fn run<G: Game>(game: &G, args: &Verify, memory: usize) -> Result<Exit> {
    let reader = args.boards.reader(game)?;
    let file = reader.name().to_owned();
    let (board, total) = reader.first()?;
    if total > 1 {
        return Err(Failure::Bad(format!("{file}: found {} boards, but verify takes one", grouped(total))));
    }
    let (verdict, exit) = match replay::play(game, &board, &args.moves) {
        Err(flaw) => (flaw, Exit::FoundFault),
        Ok(moves) => judge_length(game, &board, moves.len() as Cost, args, memory),
    };
    writeln!(io::stdout(), "{verdict}")?;
    Ok(exit)
}

fn judge_length<G: Game>(game: &G, board: &G::State, length: Cost, args: &Verify, memory: usize) -> (String, Exit) {
    let search = args.boards.time.search().parallel(true).max_cost(length.saturating_sub(1));
    match game.best_solver(memory).cost(board, &search) {
        Outcome::Solved(best) if best < length => (
            format!("valid, but {} too long: the shortest solution has {best}", counted(length - best, "move")),
            Exit::FoundFault,
        ),
        Outcome::Stopped { lower_bound, reason } => (
            format!("valid; stopped, {reason}: the shortest solution has {lower_bound} to {length} moves"),
            Exit::Stopped,
        ),
        _ => (format!("optimal: {}", counted(length, "move")), Exit::Answered),
    }
}
