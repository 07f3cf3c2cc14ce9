//! The solvers that race, other than the binary.

use anyhow::{Context, Result};
use clap::ValueEnum;
use idastar::{Search, Solver};
use idastar_knights::{self as knights, KnightSolver, Knights};
use idastar_rotation::{self as rotation, Rotation, RotationSolver};
use idastar_tiles::{self as tiles, TileSolver, Tiles};

use super::{peer, textbook};

#[derive(Clone, Copy, ValueEnum)]
pub enum Entrant {
    TextbookKnights,
    TextbookRotation,
    BfsKnights,
    PathfindingKnights,
    PathfindingRotation,
    PathfindingFifteen,
    CoreKnights,
    CoreRotation,
    CoreFifteen,
}

impl Entrant {
    pub fn solve(self, input: &str) -> Result<String> {
        match self {
            Self::TextbookKnights => Ok(textbook::knights(input)),
            Self::TextbookRotation => Ok(textbook::rotation(input)),
            Self::BfsKnights => Ok(textbook::knights_by_table(input)),
            Self::PathfindingKnights => lengths(input, peer::knights),
            Self::PathfindingRotation => lengths(input, peer::rotation),
            Self::PathfindingFifteen => lengths(input, peer::fifteen),
            Self::CoreKnights => {
                let solver = KnightSolver::new(Knights::classic()).guide(knights::Guide::Misplaced);
                lengths(input, |line| length(&solver, &solver.puzzle().parse(line).ok()?))
            }
            Self::CoreRotation => {
                let solver = RotationSolver::new(Rotation::classic()).guide(rotation::Guide::Misplaced);
                lengths(input, |line| length(&solver, &solver.puzzle().parse(line).ok()?))
            }
            Self::CoreFifteen => {
                let solver = TileSolver::new(Tiles::fifteen()).guide(tiles::Guide::Manhattan);
                lengths(input, |line| length(&solver, &solver.puzzle().parse(line).ok()?))
            }
        }
    }
}

fn length<S: Solver>(solver: &S, board: &S::State) -> Option<u32> {
    Some(solver.solve(board, &Search::new()).outcome.solved()?.cost() as u32)
}

fn lengths(input: &str, solve: impl Fn(&str) -> Option<u32>) -> Result<String> {
    input.lines().map(|line| Ok(format!("{}\n", solve(line).context("a board was not solved")?))).collect()
}
