//! The best solution of a search that is stopped.

use idastar::{Blind, Cancel, Iteration, Outcome, Progress, Puzzle, Search, Solver, Stop};

use crate::fifteen::{Board, Fifteen, KORF_12};
use crate::graph::{Graph, Stored, Tree};

/// Boards 1, 3 and 88 of Korf (1985), with their lengths.
const HARD: [(Board, u64); 3] = [
    ([14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3], 57),
    ([14, 7, 8, 2, 13, 11, 10, 4, 9, 12, 5, 0, 3, 6, 1, 15], 59),
    ([15, 2, 12, 11, 14, 13, 9, 5, 1, 3, 8, 7, 0, 10, 6, 4], 65),
];

#[test]
fn a_stopped_search_brackets_the_optimum_with_a_solution_that_replays() {
    let puzzle = Fifteen([1; 16]);
    let solver = puzzle.guided_by(|board: &Board| puzzle.manhattan(board));
    for (board, length) in HARD {
        let report = solver.solve(&board, &Search::new().max_nodes(1_000_000).anytime(8 << 20));
        assert!(matches!(report.outcome, Outcome::Stopped { lower_bound, .. } if lower_bound <= length));
        let best = report.best.unwrap();
        assert!(puzzle.replay(board, best.moves()) == best.cost() && (length..length * 4 / 3).contains(&best.cost()));
        assert!(solver.solve(&board, &Search::new().max_nodes(100_000)).best.is_none());
    }
}

#[test]
fn a_cancelled_search_has_a_solution_and_the_progress_showed_it() {
    let (puzzle, token, progress) = (Fifteen([1; 16]), Cancel::new(), Progress::default());
    let cancel = |_: &Iteration| progress.best().into_iter().for_each(|_| token.cancel());
    let search = Search::new().cancel(&token).observe(&cancel).progress(&progress).anytime(1 << 20);
    let report = puzzle.guided_by(|board: &Board| puzzle.manhattan(board)).solve(&HARD[2].0, &search);
    assert!(matches!(report.outcome, Outcome::Stopped { reason: Stop::Cancelled, .. }));
    assert!(puzzle.replay(HARD[2].0, report.best.unwrap().moves()) >= 65);
}

#[test]
fn beams_change_no_answer_and_no_iteration() {
    let puzzle = Fifteen([1; 16]);
    let solver = puzzle.guided_by(|board: &Board| puzzle.manhattan(board));
    let [plain, anytime] =
        [0, 1 << 20].map(|bytes| solver.solve(&KORF_12, &Search::new().max_nodes(600_000).anytime(bytes)));
    assert_eq!((plain.outcome, plain.iterations, anytime.best), (anytime.outcome, anytime.iterations, None));
}

#[test]
fn best_solutions_of_weighted_graphs_are_paths_to_a_goal() {
    let mut found = 0;
    for graph in (0..300).map(|seed| Graph::random(4 * seed + 3, 400, 1)) {
        let report = graph.guided_by(Stored).solve(&0, &Search::new().max_nodes(200).anytime(1 << 20));
        let Some(best) = report.best else { continue };
        let end =
            best.moves().iter().try_fold(0, |node, edge| graph.moves(&node).any(|own| own == *edge).then_some(edge.to));
        assert!(graph.is_goal(&end.unwrap()) && Some(best.cost()) >= graph.distances()[0]);
        found += 1;
    }
    assert!(found > 5, "{found}");
}

#[test]
fn a_beam_with_no_goal_or_no_memory_ends() {
    for bytes in [1, 1 << 16] {
        let report =
            Tree(3, Vec::new()).guided_by(Blind).solve(&Vec::new(), &Search::new().max_nodes(50_000).anytime(bytes));
        assert!(report.best.is_none() && matches!(report.outcome, Outcome::Stopped { reason: Stop::Nodes, .. }));
    }
}
