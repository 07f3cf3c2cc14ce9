//! Random walks from a goal, for puzzles that have no table.

use idastar::{Cost, Search};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::any::{AnyBoard, AnySolver};
use crate::game::Game;
use crate::random::Random;

const MIXING_STEPS_PER_CELL: usize = 500;
/// The size assumed for a puzzle whose notation has no cells.
const USUAL_CELLS: usize = 16;
/// A climb ends after this many walks in a row that get no farther.
const MOST_SETBACKS: u32 = 500;
/// No walk of a climb is longer, whatever the distance asked for.
const LONGEST_WALK: Cost = 1000;

/// The end of a long walk that tends to the uniform distribution. It stays put half the time, so that
/// its length has no fixed parity, and refuses boards with more moves in proportion (the Metropolis rule).
pub fn nearly_uniform<G: Game>(game: &G, mut board: G::State, random: &mut Random) -> G::State {
    let mut choices = game.moves(&board).count() as u32;
    for _ in 0..MIXING_STEPS_PER_CELL * game.notation().cells().unwrap_or(USUAL_CELLS) {
        let Some(mv) = game.moves(&board).nth(random.0.random_range(0..=2 * choices) as usize) else { continue };
        let next = game.successor(&board, &mv);
        let next_choices = game.moves(&next).count() as u32;
        if next_choices > 0 && random.below(next_choices) < choices {
            (board, choices) = (next, next_choices);
        }
    }
    board
}

/// A walk that avoids stepping straight back.
pub fn walk<G: Game>(game: &G, board: &mut G::State, steps: Cost, is_backward: bool, random: &mut Random) {
    let mut last = None;
    for _ in 0..steps {
        let mut moves: Vec<G::Move> = last.iter().flat_map(|last| game.moves_after(board, last)).collect();
        if moves.is_empty() {
            moves.extend(game.moves(board));
        }
        last = moves.choose(&mut random.0).cloned();
        last.iter().for_each(|mv| if is_backward { game.undo(board, mv) } else { game.apply(board, mv) });
    }
}

/// Hill climbing: walks on from the farthest board so far, at first a solved one, until one is far enough, and then follows
/// its solution back to exactly `distance`. All its searches share `max_nodes` nodes.
pub fn climb(
    game: &dyn crate::AnyGame,
    solver: &dyn AnySolver,
    (solved, distance): (AnyBoard, Cost),
    search: Search<'_>,
    mut max_nodes: u64,
    random: &mut Random,
) -> Option<AnyBoard> {
    let (mut best, mut reached, mut setbacks) = (solved, 0, 0);
    while setbacks < MOST_SETBACKS {
        let steps = (distance - reached).min(LONGEST_WALK) + random.0.random_range(0..=Cost::from(setbacks / 8));
        let mut board = best.clone();
        game.sampling().walk(&mut board, steps, random);
        let report = solver.solve(&board, &search.max_nodes(max_nodes)).report;
        max_nodes = max_nodes.saturating_sub(report.nodes);
        let solution = report.outcome.solved()?;
        if let Some(excess) = solution.cost().checked_sub(distance) {
            solution.moves().iter().take(excess as usize).for_each(|name| _ = game.play_named(&mut board, name));
            return Some(board);
        }
        setbacks = if solution.cost() > reached { 0 } else { setbacks + 1 };
        if solution.cost() >= reached {
            (best, reached) = (board, solution.cost());
        }
    }
    None
}
