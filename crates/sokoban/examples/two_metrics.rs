//! Solves one level in the least moves, and in the least pushes.

use idastar_sokoban::{Board, Metric, Search, Sokoban, SokobanSolver, Solver};

const LEVEL: &str = "
    #######
    #     #
    # ### #
    # #.  #
    #@$   #
    ###  ##
      ####";

fn main() {
    let board = Board::parse(LEVEL).expect("the level is well formed");
    for metric in [Metric::Moves, Metric::Pushes] {
        let report = SokobanSolver::new(Sokoban::new(metric)).solve(&board, &Search::new());
        let lurd = board.lurd(report.moves().expect("the level can be solved"));
        println!("{metric:?}: {} moves and {} pushes: {lurd}", lurd.len(), lurd.matches(char::is_uppercase).count());
    }
}
