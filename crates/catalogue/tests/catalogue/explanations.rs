//! What `explain` says of every puzzle.

use idastar::Search;
use idastar_kit::explain::{Explanation, Trial};
use idastar_kit::sample::Sampler;

const MEMORY: usize = 16 << 20;

#[test]
fn a_trial_counts_the_nodes_of_its_trace_and_each_algorithm_has_its_memory() {
    let registry = idastar_catalogue::registry();
    for (puzzle, heuristic) in [
        ("guarini", "matching"),
        ("rotation", "partial"),
        ("eight", "manhattan"),
        ("klotski", "distance"),
        ("sokoban", "pairs"),
    ] {
        let game = registry.open(puzzle).unwrap();
        let (board, search) = (Sampler::new(&*game, 1, MEMORY).at(&[8]).unwrap().remove(0), Search::new());
        let (solver, mut shown) = (game.solver(heuristic, MEMORY).unwrap(), 1);
        solver.trace(&board, &search, &mut |visit| shown += u64::from(visit.depth > 0));
        let trial = Trial::run(&*game, &*solver, &board, search, u64::MAX);
        let mut explanation = Explanation::new(&*game, &board, vec![trial], &search.memory(0));
        explanation.compare(solver.name(), |algorithm| solver.solve(&board, &search.algorithm(algorithm)).report);
        assert_eq!(explanation.algorithms[0].nodes, shown, "{puzzle}");
        assert!(explanation.algorithms.iter().all(|compared| compared.bytes > 0), "{puzzle}: {explanation:?}");
    }
}
