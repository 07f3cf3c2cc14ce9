//! Solves the classic layout of Klotski, 横刀立马, and counts its shortest solutions.

use idastar_blocks::{BlockSolver, Blocks, Search, Solver};

fn main() {
    let solver = BlockSolver::new(Blocks::klotski());
    let board = solver.puzzle().parse("HAAI/HAAI/JBBK/JNOK/P..Q").expect("the board is well formed");
    let report = solver.count(&board, &Search::new());
    let names: Vec<String> = report.moves().into_iter().flatten().map(|mv| solver.puzzle().name(mv)).collect();
    println!("{} moves, in {} ways. The first: {}", names.len(), report.solutions, names.join(" "));
}
