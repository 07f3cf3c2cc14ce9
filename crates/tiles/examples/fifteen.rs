//! Solves the first of Korf's 100 boards on all cores, and shows each iteration.

use idastar_tiles::{Search, Solver, TileSolver, Tiles};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let solver = TileSolver::new(Tiles::new("0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15")?);
    let board = solver.puzzle().parse("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3")?;
    let search = Search::new().parallel(true).observe(&|row| println!("bound {}: {} nodes", row.bound, row.nodes));
    let solution = solver.solve(&board, &search).outcome.solved().ok_or("not solved")?;
    println!("{} moves: {}", solution.cost(), solution.moves().iter().map(|mv| mv.name()).collect::<String>());
    Ok(())
}
