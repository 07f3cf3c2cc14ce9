//! Every classic position against the plain reference.

use anyhow::{Result, ensure};
use idastar::table::{DEFAULT_MEMORY, Layers};
use idastar::{Cost, Outcome, Search, Solver};
use idastar_knights::{self as knights, KnightSolver, Knights, Piece};
use idastar_rotation::{self as rotation, Rotation, RotationSolver};
use idastar_tiles::{self as tiles, TileSolver, Tiles};
use rand::SeedableRng;
use rayon::prelude::*;

use reference::all_knights::{self, UNSEEN};
use reference::random::{self, Random};
use reference::{Ball, Description, Rules};

/// Starts for the matching, which is too slow for all positions, and the nodes checked around each.
const SAMPLED_STARTS: usize = 20_000;
const SAMPLED_NODES: u64 = 2000;

fn main() -> Result<()> {
    prove_knights()?;
    prove_rotation()?;
    prove_tiles()
}

/// A search that may make no move reports the estimate of its start.
fn estimate<S: Solver>(solver: &S, board: &S::State) -> Option<Cost> {
    let report = solver.solve(board, &Search::new().max_cost(0));
    report.iterations.first().map(|first| first.bound).or(report.lower_bound())
}

/// Checks that the guide never overestimates, and that `exact` is exact.
fn check_guide<S: Solver + Sync>(
    name: &str,
    solver: &S,
    positions: impl ParallelIterator<Item = (S::State, Cost)>,
) -> Result<()> {
    let check = |(board, distance)| {
        let estimate = estimate(solver, &board).unwrap_or(Cost::MAX);
        ensure!(
            estimate == distance || (estimate < distance && name != "exact"),
            "{name} says {estimate} for a distance of {distance}"
        );
        Ok([1, estimate, distance])
    };
    let [count, estimates, distances] =
        positions.map(check).try_reduce(|| [0; 3], |a, b| Ok([0, 1, 2].map(|at| a[at] + b[at])))?;
    let mean = |sum: u64| sum as f64 / count as f64;
    println!(
        "  {name:<10} admissible on {count} positions: {:.2} on average, of {:.2}",
        mean(estimates),
        mean(distances)
    );
    Ok(())
}

fn prove_knights() -> Result<()> {
    println!("knights");
    let (puzzle, distances) = (Knights::classic(), all_knights::distances());
    ensure!(puzzle.census(DEFAULT_MEMORY)?.histogram == all_knights::histogram(&distances), "the census differs");
    let position = |index: usize| {
        let pieces =
            all_knights::board(index).map(|piece| [Piece::White, Piece::Black, Piece::Empty][usize::from(piece)]);
        let board = (distances[index] != UNSEEN).then(|| puzzle.board(pieces.into_iter()))?;
        Some((board.expect("the board has one empty square"), Cost::from(distances[index])))
    };
    for &(name, guide) in &knights::Guide::NAMED[1..] {
        if guide != knights::Guide::Matching {
            let positions = (0..distances.len()).into_par_iter().filter_map(position);
            check_guide(name, &KnightSolver::new(puzzle.clone()).guide(guide), positions)?;
        }
    }

    // The table is now proved, and can vouch for the nodes around each sampled start.
    let (table, rng) = (puzzle.distances(DEFAULT_MEMORY)?, &mut Random::seed_from_u64(1));
    let draws = std::iter::repeat_with(|| random::below(distances.len(), rng));
    let starts: Vec<_> = draws.filter_map(position).take(SAMPLED_STARTS).collect();
    let solver = KnightSolver::new(puzzle.clone()).guide(knights::Guide::Matching);
    check_guide("matching", &solver, starts.par_iter().copied())?;
    let check_tree = |(start, _): &(knights::Board, Cost)| {
        let (mut path, mut nodes, mut is_sound) = (vec![*start], 0u64, true);
        solver.trace(start, &Search::new().max_nodes(SAMPLED_NODES), |visit| {
            let Some(mv) = visit.last else { return };
            path.truncate(visit.depth);
            path.push(path[visit.depth - 1]);
            idastar::Puzzle::apply(&puzzle, &mut path[visit.depth], mv);
            is_sound &= visit.estimate.is_some() && visit.estimate <= table.distance(&path[visit.depth]);
            nodes += 1;
        });
        ensure!(is_sound, "matching overestimates in the search of {}", puzzle.format(start));
        Ok(nodes)
    };
    println!("  {:<10} and on {} nodes of their searches", "", starts.par_iter().map(check_tree).sum::<Result<u64>>()?);
    Ok(())
}

fn prove_rotation() -> Result<()> {
    println!("rotation");
    let (puzzle, rules) = (Rotation::classic(), Rules::new(&Description::rotation()));
    let ball = Ball::new(&rules, vec![rules.goal.clone()], usize::MAX);
    ensure!(puzzle.census(DEFAULT_MEMORY)?.histogram == ball.histogram(), "the census differs");
    let position = |(placement, &distance): (&Vec<u8>, &usize)| {
        // No other symbol has enough blocks to win.
        let blocks: Vec<u8> =
            (0..).zip(placement).map(|(cell, &is_own)| if is_own == 1 { 1 } else { 2 + cell % 4 }).collect();
        (puzzle.board(&blocks).expect("there is a symbol for each cell"), distance as Cost)
    };
    for &(name, guide) in &rotation::Guide::NAMED[1..] {
        check_guide(name, &RotationSolver::new(puzzle.clone()).guide(guide), ball.distances.par_iter().map(position))?;
    }
    Ok(())
}

fn prove_tiles() -> Result<()> {
    println!("eight");
    let (puzzle, rules) = (Tiles::eight(), Rules::new(&Description::Tiles { goal: "1 2 3\n4 5 6\n7 8 0".into() }));
    let ball = Ball::new(&rules, vec![rules.goal.clone()], usize::MAX);
    let position = |(board, &distance): (&Vec<u8>, &usize)| {
        (puzzle.board(board).expect("each tile is there once"), distance as Cost)
    };
    for &(name, guide) in &tiles::Guide::NAMED[1..] {
        check_guide(name, &TileSolver::new(puzzle.clone()).guide(guide), ball.distances.par_iter().map(position))?;
    }
    let solver = TileSolver::new(puzzle.clone());
    let is_exact = |(board, distance)| solver.cost(&board, &Search::new()) == Outcome::Solved(distance);
    ensure!(ball.distances.par_iter().map(position).all(is_exact), "a solution of the eight puzzle is not shortest");
    Ok(())
}
