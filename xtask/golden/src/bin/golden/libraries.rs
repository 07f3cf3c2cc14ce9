//! Checks puzzles: against a suite under each heuristic that can finish it, or against themselves.

use std::ops::ControlFlow::Continue;

use anyhow::{Context, Result, ensure};
use idastar::table::DEFAULT_MEMORY;
use idastar::{Outcome, Search, Stop};
use idastar_kit::sample::Sampler;
use idastar_kit::{AnyBoard, AnyGame, AnySolver, Name, spelled};

use reference::Answer;
use reference::Suite;

/// A heuristic that needs more nodes than this is excused on that board, unless it is `auto` or the board is unsolvable.
const BUDGET: u64 = 300_000;
/// Longer lists of solutions are only counted.
const MOST_LISTED: u128 = 2000;
/// Too little for the tables that take long to build.
const ROUND_TRIP_MEMORY: usize = 16 << 20;

/// Returns each heuristic with the number of boards that it answered.
pub fn check(game: &dyn AnyGame, suite: &Suite) -> Result<Vec<(&'static str, usize)>> {
    if let Some(expected) = &suite.histogram {
        let found = game.census(None, &Search::new())?.layers.histogram;
        ensure!(found == *expected, "the census is {found:?}, not {expected:?}");
    }
    let mut answered = Vec::new();
    for name in game.heuristics() {
        let (solver, mut compared) = (game.solver(name, DEFAULT_MEMORY)?, 0);
        for case in &suite.cases {
            let board = &game.notation().read_all(&case.board)?[0];
            let has_finished = compare(&*solver, name == "auto" || case.answer.is_none(), board, &case.answer);
            compared += usize::from(has_finished.with_context(|| format!("{name} on {}", case.board))?);
        }
        answered.push((name, compared));
    }
    Ok(answered)
}

/// What any puzzle must do, with no reference: read what it writes, and verify what it answers.
pub fn check_round_trip(game: &dyn AnyGame) -> Result<()> {
    let mut sampler = Sampler::new(game, 1, ROUND_TRIP_MEMORY);
    for (distance, board) in sampler.at(&[0, 1, 2])?.into_iter().enumerate() {
        let text = game.write(&board);
        ensure!(game.notation().read_all(&text)? == [board.clone()], "{text} reads as another board");
        for name in game.heuristics() {
            let solver = game.solver(name, ROUND_TRIP_MEMORY)?;
            let outcome = solver.solve(&board, &Search::new()).report.outcome;
            if let Outcome::Stopped { reason: Stop::Memory, .. } = outcome {
                continue;
            }
            let solution = outcome.solved().with_context(|| format!("{name} does not solve {text}"))?;
            let moves: Vec<_> = solution.moves().iter().map(|mv| spelled(mv)).collect();
            let length = game.check_solution(&board, &moves.join(" "))?.len();
            ensure!(length == distance, "{name} takes {length} moves for {text}, not {distance}");
        }
    }
    Ok(())
}

/// Compares the first solution, their count and their list. Says whether the solver finished.
fn compare(solver: &dyn AnySolver, must_finish: bool, board: &AnyBoard, expected: &Option<Answer>) -> Result<bool> {
    let names = |moves: &[Name<'_>]| moves.iter().map(ToString::to_string).collect::<Vec<String>>();
    let report = solver.count(board, &Search::new().max_nodes(if must_finish { u64::MAX } else { BUDGET })).report;
    if let (Outcome::Stopped { reason: Stop::Nodes | Stop::Memory, lower_bound }, false) =
        (&report.outcome, must_finish)
    {
        let is_sound = expected.as_ref().is_none_or(|answer| *lower_bound <= answer.moves.len() as u64);
        ensure!(is_sound, "it claims at least {lower_bound} moves");
        return Ok(false);
    }
    let solutions = report.solutions;
    let found = report.outcome.solved().map(|solution| Answer { moves: names(solution.moves()), solutions });
    ensure!(found == *expected, "found {found:?}, expected {expected:?}");
    if solutions <= MOST_LISTED {
        let mut listed = Vec::new();
        solver.solve_all(board, &Search::new(), &mut |moves, _| {
            listed.push(names(moves));
            Continue(())
        });
        let is_whole = listed.len() as u128 == solutions && listed.first() == found.as_ref().map(|found| &found.moves);
        ensure!(is_whole, "it lists {} solutions", listed.len());
    }
    Ok(true)
}
