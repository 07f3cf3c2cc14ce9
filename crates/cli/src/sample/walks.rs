//! Random walks from a goal, for puzzles too large for a table. Every puzzle here can come back
//! from wherever its moves lead, so these boards are solvable.

use idastar::{Cost, Solver};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Dice;
use crate::args::Time;
use crate::game::Game;

const MIXING_STEPS_PER_CELL: usize = 500;
/// What a climb may spend, unless it has a time-out instead.
const CLIMB_NODES: u64 = 200_000_000;
/// A climb ends after this many walks in a row that gain nothing.
const PATIENCE: u32 = 500;
/// No walk is longer, whatever the distance asked for.
const LONGEST_WALK: Cost = 1000;

/// The end of a long walk that tends to the uniform distribution: it rests half the time, which
/// defeats parity, and refuses boards with more moves in proportion (the Metropolis rule).
pub fn mixed<G: Game>(game: &G, dice: &mut Dice) -> G::State {
    let mut board = game.random_goal(dice);
    let mut choices = game.moves(&board).count() as u32;
    for _ in 0..MIXING_STEPS_PER_CELL * game.grid().places().len() {
        let Some(mv) = game.moves(&board).nth(dice.random_range(0..=2 * choices) as usize) else { continue };
        game.apply(&mut board, &mv);
        match game.moves(&board).count() as u32 {
            next if dice.random_range(0..next) < choices => choices = next,
            _ => game.undo(&mut board, &mv),
        }
    }
    board
}

fn wander<G: Game>(game: &G, mut board: G::State, steps: Cost, dice: &mut Dice) -> G::State {
    let mut last = None;
    for _ in 0..steps {
        let mut moves: Vec<G::Move> = last.iter().flat_map(|last| game.moves_after(&board, last)).collect();
        if moves.is_empty() {
            moves.extend(game.moves(&board));
        }
        last = moves.choose(dice).copied();
        last.iter().for_each(|mv| game.apply(&mut board, mv));
    }
    board
}

/// Wanders on from the farthest board so far until one is far enough, and then follows its
/// solution back to exactly `distance`.
pub fn climb<G: Game>(game: &G, solver: &G::Solver, distance: Cost, time: &Time, dice: &mut Dice) -> Option<G::State> {
    let (search, mut budget) = (time.search(), if time.timeout.is_some() { u64::MAX } else { CLIMB_NODES });
    let (mut best, mut reached, mut setbacks) = (game.random_goal(dice), 0, 0);
    while setbacks < PATIENCE {
        let steps = (distance - reached).min(LONGEST_WALK) + dice.random_range(0..=Cost::from(setbacks / 8));
        let mut board = wander(game, best.clone(), steps, dice);
        let report = solver.solve(&board, &search.max_nodes(budget));
        budget = budget.saturating_sub(report.nodes);
        let solution = report.outcome.solved()?;
        if let Some(excess) = solution.cost().checked_sub(distance) {
            solution.moves()[..excess as usize].iter().for_each(|mv| game.apply(&mut board, mv));
            return Some(board);
        }
        setbacks = if solution.cost() > reached { 0 } else { setbacks + 1 };
        if solution.cost() >= reached {
            (best, reached) = (board, solution.cost());
        }
    }
    None
}
