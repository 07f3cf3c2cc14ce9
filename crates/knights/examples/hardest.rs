//! Counts all 67,603,900 positions of the 5x5 puzzle, and solves one of the hardest.

use idastar_knights::{KnightSolver, Knights, Search, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let solver = KnightSolver::new(Knights::classic());
    let puzzle = solver.puzzle();
    let board = puzzle.census(1 << 30)?.hardest[0];
    let solution = solver.solve(&board, &Search::new().parallel(true)).outcome.solved().ok_or("not solved")?;
    let names: Vec<String> = solution.moves().iter().map(|&mv| puzzle.name(mv)).collect();
    println!("{} takes {} moves: {}", puzzle.format(&board), solution.cost(), names.join(" "));
    Ok(())
}
