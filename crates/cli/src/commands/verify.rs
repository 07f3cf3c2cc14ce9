use std::io::{self, Write};

use idastar::{Cost, Outcome, Solver};

use crate::args::Verify;
use crate::failure::{Exit, Failure, Result, with_verdict};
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
    let (moves, claimed) = unwrapped::<G>(&args.moves);
    let (verdict, exit) = match replay::play(game, &board, moves).map(|moves| (game.centre(&board, &moves), moves)) {
        Err(flaw) => (flaw, Exit::FoundFault),
        Ok((Some(centre), _)) if claimed.is_some_and(|claimed| claimed != centre) => {
            (format!("the moves are valid, but they gather the symbol {centre}"), Exit::FoundFault)
        }
        Ok((_, moves)) => judge_length(game, &board, moves.len() as Cost, args, memory),
    };
    with_verdict(exit, writeln!(io::stdout(), "{verdict}").map_err(Failure::from))
}

/// The moves in a whole line of `solve` or a whole answer of `judge`, and the centre that it claims.
fn unwrapped<G: Game>(text: &str) -> (&str, Option<u8>) {
    let text = text.trim();
    let labelled = text.strip_prefix("Board ").and_then(|rest| rest.split_once(": "));
    if let Some((_, rest)) = labelled.filter(|(number, _)| number.parse::<u64>().is_ok()) {
        return (rest.split_once(": ").map_or("", |(_, moves)| moves), None);
    }
    let judged = text.split_once('\n').filter(|(moves, _)| G::HAS_CENTRE && !moves.contains(char::is_numeric));
    judged.and_then(|(moves, centre)| Some((moves, Some(centre.trim().parse().ok()?)))).unwrap_or((text, None))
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
