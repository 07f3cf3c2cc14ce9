//! Many distinct costs, large ones, and floats.

use std::collections::BTreeMap;

use idastar::{Cost, OrderedCost, Outcome, Puzzle, Search, Solver};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::answers::check;
use crate::fifteen::{Board, Fifteen, KORF_12};
use crate::graph::{Graph, Stored};

#[test]
fn tiles_that_cost_their_roots_take_few_passes() {
    let puzzle = Fifteen(std::array::from_fn(|tile| (1e6 * (tile as f64).sqrt()) as Cost));
    let solver = puzzle.guided_by(|board: &Board| puzzle.manhattan(board));
    // A trace is plain IDA*.
    let (report, plain) = (solver.solve(&KORF_12, &Search::new()), solver.trace(&KORF_12, &Search::new(), |_| ()));
    assert!(plain.nodes > 10_000_000 && report.nodes < 3_000_000, "{} and {}", plain.nodes, report.nodes);
    assert_eq!(report.outcome, plain.outcome);
}

/// Roads between the neighbours of a square of towns. The estimate is half the true distance.
fn road_map(side: usize, seed: u64, lengths: impl Fn(&mut ChaCha8Rng) -> Cost) -> Graph {
    let (random, towns) = (&mut ChaCha8Rng::seed_from_u64(seed), side * side);
    let east = (0..towns).filter(|town| town % side > 0).map(|town| (town - 1, town));
    let roads = east.chain((side..towns).map(|town| (town - side, town))).map(|(a, b)| (a, b, lengths(random)));
    let mut graph = Graph::new(towns, roads.flat_map(|(a, b, length)| [(a, b, length), (b, a, length)]), &[towns - 1]);
    graph.estimates = graph.distances().iter().map(|distance| distance.unwrap() / 2).collect();
    graph
}

#[test]
fn skipping_ahead_keeps_the_first_of_tied_paths_and_all_the_others() {
    let mut skipped = 0;
    for seed in 0..120 {
        // Few different lengths make ties, and their sums still many different costs.
        let graph = road_map(5, seed, |random| [1000, 1000, 1013, 1171][random.random_range(0..4)]);
        for search in [Search::new(), Search::new().transpositions(1 << 16), Search::new().check_cycles(true)] {
            check(&graph, &search);
        }
        let report = graph.guided_by(Stored).solve(&0, &Search::new());
        skipped += usize::from(report.iterations.iter().any(|pass| Some(pass.bound) > report.lower_bound()));
    }
    assert!(skipped > 20, "{skipped}");
}

#[test]
fn bounds_stay_proved_when_a_search_that_skips_ahead_is_limited() {
    for seed in 0..200 {
        let graph = road_map(5, seed, |random| random.random_range(500_000..1_000_000));
        let (solver, distance) = (graph.guided_by(Stored), graph.distances()[0].unwrap());
        assert!(solver.solve(&0, &Search::new().max_nodes(20 * seed)).lower_bound() <= Some(distance));
        assert_eq!(solver.cost(&0, &Search::new().max_cost(distance)), Outcome::Solved(distance));
        assert_eq!(
            solver.cost(&0, &Search::new().max_cost(distance - 1)),
            Outcome::BeyondLimit { lower_bound: distance }
        );
    }
}

#[test]
fn a_road_map_takes_few_passes_at_any_scale() {
    for scale in [1, 1 << 32] {
        let graph = road_map(20, 1, |random| scale * random.random_range(1000..2000));
        let report = graph.guided_by(Stored).solve(&0, &Search::new().transpositions(1 << 20).max_nodes(5_000_000));
        assert_eq!(report.outcome.solved().map(|solution| solution.cost()), graph.distances()[0]);
        assert!(report.iterations.len() < 100, "{}", report.iterations.len());
    }
}

#[test]
fn float_costs_and_nodes_on_the_heap_match_bellman_ford() {
    for seed in 0..100 {
        let graph = road_map(4, seed, |random| random.random_range(0..1000));
        let roads =
            |town: usize| graph.moves(&town).map(|road| (road.to, (road.cost as f64).sqrt())).collect::<Vec<_>>();
        let mut distances = BTreeMap::from([(0, 0.0)]);
        for (town, (next, length)) in
            (0..16 * 16).flat_map(|turn| roads(turn % 16).into_iter().map(move |road| (turn % 16, road)))
        {
            let through = distances.get(&town).map_or(f64::INFINITY, |before| before + length);
            distances.insert(next, through.min(*distances.get(&next).unwrap_or(&f64::INFINITY)));
        }
        let successors =
            |name: &String| roads(name.parse().unwrap()).into_iter().map(|(town, length)| (town.to_string(), length));
        let search = Search::new().transpositions(seed as usize % 2 * 100_000);
        let report = search.cheapest_path(&"0".into(), successors, |_| 0.0, |name| name == "15");
        let (path, cost) = report.outcome.solved().unwrap();
        assert_eq!(
            (cost, report.lower_bound, &*path[0], &*path[path.len() - 1]),
            (distances[&15], Some(cost), "0", "15")
        );
        let limited =
            search.max_cost((cost / 2.0).to_key()).cheapest_path(&"0".into(), successors, |_| 0.0, |name| name == "15");
        assert!(limited.lower_bound.is_some_and(|bound| cost / 2.0 < bound && bound <= cost));
    }
}

#[test]
#[should_panic = "must not be negative or NaN"]
fn a_negative_float_is_refused() {
    Search::new().cheapest_path(&0, |&node| [(node + 1, 2.0 - f64::from(node))], |_| 0.0, |&node| node == 9);
}

#[test]
fn a_sum_that_saturates_a_narrow_type_is_no_solution() {
    let cheapest = |second: u8| {
        let onward = |&node: &usize| [200, second].get(node).map(|&cost| (node + 1, cost));
        Search::new().cheapest_path(&0, onward, |_| 0, |&node| node == 2).outcome
    };
    assert_eq!(cheapest(54), idastar::Outcome::Solved((vec![0, 1, 2], 254)));
    assert_eq!(cheapest(100), idastar::Outcome::BeyondLimit { lower_bound: 255 });
}
