//! A suite through its library, under each heuristic that can finish it.

use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;

use anyhow::{Result, ensure};
use idastar::table::DEFAULT_MEMORY;
use idastar::{Outcome, Search, Solver, Stop};
use idastar_knights::{KnightSolver, Knights};
use idastar_rotation::{Rotation, RotationSolver};
use idastar_tiles::{TileSolver, Tiles};

use crate::fixtures::Suite;
use crate::reference::Answer;

/// A heuristic that needs more nodes than this is excused, unless it is `auto`.
const BUDGET: u64 = 300_000;
/// Longer lists of solutions are only counted.
const MOST_LISTED: u128 = 2000;

pub fn knights(goal: &str, jump: Option<[u32; 2]>, suite: &Suite) -> Result<usize> {
    let puzzle = Knights::new(goal, jump.unwrap_or(Knights::KNIGHT))?;
    check_census(suite, || Ok(puzzle.census(DEFAULT_MEMORY)?.histogram))?;
    let solver = |guide| KnightSolver::new(puzzle.clone()).guide(guide);
    check(suite, idastar_knights::Guide::NAMED, solver, |text| Ok(puzzle.parse(text)?), |mv| puzzle.name(mv))
}

pub fn rotation(layout: &str, lines: &BTreeMap<String, Vec<usize>>, suite: &Suite) -> Result<usize> {
    let puzzle = Rotation::new(
        layout,
        lines.iter().map(|(name, cells)| (name, cells.iter().map(|cell| cell - 1).collect::<Vec<_>>())),
    )?;
    check_census(suite, || Ok(puzzle.census(DEFAULT_MEMORY)?.histogram))?;
    let solver = |guide| RotationSolver::new(puzzle.clone()).guide(guide);
    check(suite, idastar_rotation::Guide::NAMED, solver, |text| Ok(puzzle.parse(text)?), |mv| puzzle.name(mv).into())
}

pub fn tiles(goal: &str, suite: &Suite) -> Result<usize> {
    let puzzle = Tiles::new(goal)?;
    check_census(suite, || Ok(puzzle.census(DEFAULT_MEMORY)?.histogram))?;
    let solver = |guide| TileSolver::new(puzzle.clone()).guide(guide);
    check(suite, idastar_tiles::Guide::NAMED, solver, |text| Ok(puzzle.parse(text)?), |mv| mv.name().into())
}

fn check_census(suite: &Suite, census: impl Fn() -> Result<Vec<u64>>) -> Result<()> {
    let Some(expected) = &suite.histogram else { return Ok(()) };
    let found = census()?;
    ensure!(found == *expected, "the census is {found:?}, not {expected:?}");
    Ok(())
}

/// Returns the number of answers compared.
fn check<G: Copy, S: Solver<Move: Copy + PartialEq>>(
    suite: &Suite,
    guides: &[(&str, G)],
    solver: impl Fn(G) -> S,
    parse: impl Fn(&str) -> Result<S::State>,
    name: impl Fn(S::Move) -> String,
) -> Result<usize> {
    let mut compared = 0;
    for &(guide, choice) in guides {
        let (solver, search) =
            (solver(choice), Search::new().max_nodes(if guide == "auto" { u64::MAX } else { BUDGET }));
        for case in &suite.cases {
            let (board, expected) = (parse(&case.board)?, &case.answer);
            let report = solver.count(&board, &search);
            let solution = match report.outcome {
                Outcome::Stopped { reason: Stop::Nodes | Stop::Memory, lower_bound } if guide != "auto" => {
                    let is_sound = expected.as_ref().is_none_or(|answer| lower_bound <= answer.moves.len() as u64);
                    ensure!(is_sound, "{guide} claims at least {lower_bound} moves for {}", case.board);
                    continue;
                }
                outcome => outcome.solved(),
            };
            let moves = solution.as_ref().map(|solution| solution.moves());
            let found = moves
                .map(|moves| Answer { moves: moves.iter().map(|&mv| name(mv)).collect(), solutions: report.solutions });
            ensure!(found == *expected, "{guide} on {}: found {found:?}, expected {expected:?}", case.board);
            if report.solutions <= MOST_LISTED {
                let mut listed = Vec::new();
                solver.solve_all(&board, &Search::new(), |moves| {
                    listed.push(moves.to_vec());
                    Continue(())
                });
                let is_whole = listed.len() as u128 == report.solutions && listed.first().map(Vec::as_slice) == moves;
                ensure!(is_whole, "{guide} lists {} solutions of {}", listed.len(), case.board);
            }
            compared += 1;
        }
    }
    Ok(compared)
}
