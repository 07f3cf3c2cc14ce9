use std::ops::ControlFlow::{Break, Continue};

use idastar::{Blind, Cost, Outcome, Puzzle, Search, Solver, Stop};

use crate::graph::{Edge, Graph, Stored};

/// Checks the first solution, all of them and their count, through both kinds of heuristic.
pub fn check(graph: &Graph, search: &Search<'_>) {
    fn against(expected: &[Vec<Edge>], solver: &impl Solver<State = usize, Move = Edge>, search: &Search<'_>) {
        match solver.solve(&0, search).outcome {
            Outcome::Solved(solution) => {
                assert_eq!(Some(solution.moves()), expected.first().map(Vec::as_slice));
                assert_eq!(solution.cost(), expected[0].iter().map(|edge| edge.cost).sum::<Cost>());
            }
            other => assert!(expected.is_empty() && other == Outcome::Unsolvable, "{other:?}"),
        }
        let mut listed = Vec::new();
        solver.solve_all(&0, search, |moves| {
            listed.push(moves.to_vec());
            Continue(())
        });
        assert_eq!(listed, expected);
        assert_eq!(solver.count(&0, search).solutions, expected.len() as u128);
    }
    let expected = graph.solutions();
    against(&expected, &graph.guided_by(Stored), search);
    against(&expected, &graph.guided_by(|node: &usize| graph.estimates[*node]), search);
}

/// None, one that evicts all the time, and a roomy one.
const TABLE_BYTES: [usize; 3] = [0, 200, 1 << 20];

#[test]
fn solvable_graphs_match_dijkstra() {
    let graphs = (0..1500).map(|seed| Graph::random(seed, 30, 1));
    for graph in graphs.filter(|graph| graph.distances()[0].is_some()) {
        TABLE_BYTES.iter().for_each(|&bytes| check(&graph, &Search::new().transpositions(bytes)));
    }
}

#[test]
fn checking_cycles_handles_free_moves_and_unsolvable_graphs() {
    for graph in (0..3000).map(|seed| Graph::random(seed, 12, seed / 4 % 2)) {
        TABLE_BYTES.iter().for_each(|&bytes| check(&graph, &Search::new().check_cycles(true).transpositions(bytes)));
    }
}

#[test]
fn a_transposition_table_exhausts_an_unsolvable_graph() {
    let graphs = (0..400).map(|seed| Graph::random(seed, 30, 1));
    let unsolvable: Vec<Graph> = graphs.filter(|graph| graph.distances()[0].is_none()).collect();
    assert!(unsolvable.len() > 20);
    for graph in unsolvable {
        let search = Search::new().transpositions(1 << 20).max_nodes(1_000_000);
        assert_eq!(graph.guided_by(Stored).solve(&0, &search).outcome, Outcome::Unsolvable);
    }
}

#[test]
fn closures_match_dijkstra() {
    for graph in (0..1000).map(|seed| Graph::random(seed, 12, 0)) {
        let successors = |node: &usize| graph.moves(node).map(|edge| (edge.to, edge.cost)).collect::<Vec<_>>();
        let found = idastar::idastar(&0, successors, |&node| graph.estimates[node], |node| graph.is_goal(node));
        let path = |edges: &Vec<Edge>| [0].into_iter().chain(edges.iter().map(|edge| edge.to)).collect();
        let expected = graph.solutions().first().map(path).zip(graph.distances()[0]);
        assert_eq!(found, expected.map_or(Outcome::Unsolvable, Outcome::Solved));
    }
}

#[test]
fn a_goal_beyond_the_bound_is_not_accepted() {
    let graph = Graph::new(3, [(0, 2, 9), (0, 1, 1), (1, 2, 1)], &[2]);
    assert_eq!(graph.guided_by(Blind).cost(&0, &Search::new()), Outcome::Solved(2));
}

#[test]
fn a_better_estimate_does_not_jump_the_queue() {
    let mut graph = Graph::new(4, [(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 1)], &[3]);
    graph.estimates = vec![2, 1, 0, 0];
    let solution = graph.guided_by(Stored).solve(&0, &Search::new()).outcome.solved().unwrap();
    assert_eq!(solution.moves()[0].to, 1);
}

#[test]
fn a_solved_start_takes_no_move() {
    let graph = Graph::new(1, [(0, 0, 1)], &[0]);
    let report = graph.guided_by(Blind).count(&0, &Search::new());
    assert_eq!((report.lower_bound(), report.solutions, report.nodes), (Some(0), 1, 1));
}

/// Two edges from each node to the next.
fn braid(length: usize) -> Graph {
    let mut graph = Graph::new(length + 1, (0..2 * length).map(|edge| (edge / 2, edge / 2 + 1, 1)), &[length]);
    graph.estimates = (0..=length as Cost).rev().collect();
    graph
}

#[test]
fn counts_add_subtotals_and_never_wrap() {
    assert_eq!(braid(127).guided_by(Stored).count(&0, &Search::new()).solutions, 1 << 127);
    let too_many = braid(128).guided_by(Stored).count(&0, &Search::new()).outcome;
    assert_eq!(too_many, Outcome::Stopped { lower_bound: 128, reason: Stop::Overflow });
}

#[test]
fn a_table_grows_within_a_long_first_iteration() {
    // Each layer joins all of the next, and only the start's last edge leads to the goal.
    let (width, layers) = (40, 700);
    let goal = 1 + width * layers;
    let inner = (1..goal - width)
        .flat_map(|node| (0..width).map(move |to| (node, 1 + ((node - 1) / width + 1) * width + to, 1)));
    let mut graph = Graph::new(goal + 1, [(0, 1, 1), (0, goal, 1000)].into_iter().chain(inner), &[goal]);
    graph.estimates[0] = 1000;
    let report = graph.guided_by(Stored).solve(&0, &Search::new().transpositions(64 << 20).max_nodes(100_000_000));
    assert_eq!(report.outcome.map(|solution| solution.cost()), Outcome::Solved(1000));
}

#[test]
fn a_listener_can_end_the_list() {
    let graph = braid(100);
    let report = graph.guided_by(Stored).solve_all(&0, &Search::new(), |_| Break(()));
    assert_eq!((report.lower_bound(), report.solutions), (Some(100), 1));
}

#[test]
fn a_path_of_100_000_steps_fits() {
    let graph = braid(100_000);
    for search in [Search::new(), Search::new().check_cycles(true)] {
        assert_eq!(graph.guided_by(Stored).cost(&0, &search), Outcome::Solved(100_000));
    }
    let walk = idastar::idastar(
        &100_000u32,
        |&left| left.checked_sub(1).map(|next| (next, 1)),
        |&left| left,
        |&left| left == 0,
    );
    assert_eq!(walk.solved().map(|(path, cost)| (path.len(), cost)), Some((100_001, 100_000)));
}

#[test]
fn costs_do_not_overflow() {
    let huge = Cost::MAX / 2 + 1;
    let graph = Graph::new(3, [(0, 1, huge), (1, 2, huge), (0, 2, huge + 5)], &[2]);
    assert_eq!(graph.guided_by(Blind).cost(&0, &Search::new()), Outcome::Solved(huge + 5));
    let graph = Graph::new(3, [(0, 1, huge), (1, 2, huge)], &[2]);
    assert_eq!(graph.guided_by(Blind).cost(&0, &Search::new()), Outcome::BeyondLimit { lower_bound: Cost::MAX });
}

#[cfg(feature = "parallel")]
mod parallel {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::graph::Tree;

    fn on_four_threads(test: impl FnOnce() + Send) {
        rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap().install(test);
    }

    #[test]
    fn threads_return_the_first_of_many_goals() {
        on_four_threads(|| {
            let dice = &mut rand::rngs::ChaCha8Rng::seed_from_u64(1);
            for round in 0..30 {
                let goals: Vec<Vec<u8>> = (0..6).map(|_| (0..9).map(|_| dice.random_range(0..4)).collect()).collect();
                let (tree, search) = (Tree(4, goals), Search::new().transpositions(round % 2 * 100_000));
                let report = tree.guided_by(Blind).solve(&Vec::new(), &search.parallel(true));
                let alone = tree.guided_by(Blind).solve(&Vec::new(), &search);
                assert_eq!(report.outcome.solved().unwrap().moves(), tree.1.iter().min().unwrap());
                assert_eq!(report.iterations[..9], alone.iterations[..9]);
            }
        });
    }

    #[test]
    fn a_goal_above_the_split_is_found_in_its_turn() {
        // Three edges join each node of a chain to the next. One dear edge from the start skips it.
        let chain = |length: usize| (0..3 * length).map(|edge| (edge / 3, edge / 3 + 1, 1));
        on_four_threads(|| {
            for (length, goal, first_cost) in [(20, 21, 12), (12, 12, 1)] {
                let graph = Graph::new(22, chain(length).chain([(0, goal, 12)]), &[goal]);
                let solution =
                    graph.guided_by(Blind).solve(&0, &Search::new().parallel(true)).outcome.solved().unwrap();
                assert_eq!((solution.cost(), solution.moves()[0].cost), (12, first_cost));
            }
        });
    }

    #[test]
    fn threads_obey_the_node_limit() {
        on_four_threads(|| {
            let report = Tree(4, Vec::new())
                .guided_by(Blind)
                .solve(&Vec::new(), &Search::new().parallel(true).max_nodes(1_000_000));
            assert_eq!(report.outcome, Outcome::Stopped { lower_bound: 9, reason: Stop::Nodes });
            assert!(report.nodes < 1_050_000);
        });
    }
}
