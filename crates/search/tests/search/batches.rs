use idastar::{Cost, Heuristic, Puzzle, Search, Solver};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::graph::{Edge, Graph};

/// Half of the graph's own estimate at first, and all of it once refined.
struct Batched;

impl Heuristic<Graph> for Batched {
    type Memo = Cost;
    const BATCHED: bool = true;

    fn evaluate(&self, graph: &Graph, node: &usize) -> Cost {
        graph.estimates[*node]
    }

    fn advance(&self, graph: &Graph, _: &Cost, _: &usize, edge: &Edge) -> Cost {
        graph.estimates[edge.to] / 2
    }

    fn refine(&self, graph: &Graph, memo: &mut Cost, node: &usize, _: Cost) -> bool {
        std::mem::replace(memo, graph.estimates[*node]) < *memo
    }

    fn estimate(&self, memo: &Cost) -> Option<Cost> {
        Some(*memo)
    }
}

/// Layers of five nodes, whose edges cost 1 to 3 and may skip a layer. So equally cheap solutions differ in length.
fn layered(seed: u64, layers: usize, error: Cost) -> Graph {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let last = 5 * layers;
    let mut edge = |index: usize| {
        let to = (index / 15 + random.random_range(1..=2)) * 5 + random.random_range(0..5);
        (index / 3, to.min(last), random.random_range(1..=3))
    };
    let mut graph = Graph::new(last + 1, (0..3 * last).map(&mut edge).collect::<Vec<_>>(), &[last]);
    graph.estimates = graph
        .distances()
        .iter()
        .map(|distance| distance.unwrap().saturating_sub(random.random_range(error - 1..=error)))
        .collect();
    graph
}

#[test]
fn batches_lead_to_the_first_cheapest_solution() {
    let mut long_searches = 0;
    for (seed, (layers, error)) in (0..60).zip([(16, 9), (30, 6), (70, 3)].into_iter().cycle()) {
        let graph = layered(seed, layers, error);
        let distances = graph.distances();
        let is_optimal = |edge: &Edge| distances[edge.to].map(|rest| rest + edge.cost) == distances[edge.from];
        let first_optimal = |node: usize| graph.moves(&node).find(is_optimal);
        let expected: Vec<Edge> = std::iter::successors(first_optimal(0), |edge| first_optimal(edge.to)).collect();
        let search = Search::new().max_nodes(20_000_000);
        let searches = [
            search,
            #[cfg(feature = "parallel")]
            search.parallel(true),
        ];
        for search in searches {
            let report = graph.guided_by(Batched).solve(&0, &search);
            long_searches += usize::from(report.nodes > 3_000);
            assert_eq!(report.outcome.solved().unwrap().moves(), expected);
        }
    }
    assert!(long_searches > 20, "{long_searches}");
}
