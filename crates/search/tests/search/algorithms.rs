//! Every algorithm gives the same answers, also where IDA* alone would repeat its work for ever.

use idastar::{Algorithm, Blind, Cost, Outcome, Puzzle, Search, Solver, Stop};

use crate::answers::check;
use crate::graph::{Edge, Graph, Stored};
use crate::hanoi::Hanoi;

/// A row of 16 counters, of which two neighbours of different colours swap at a cost. The black ones belong at the high end.
struct Row(Cost);

impl Puzzle for Row {
    type State = u16;
    type Move = u16;

    fn moves(&self, &row: &u16) -> impl Iterator<Item = u16> {
        (0..15).map(|place| 3 << place).filter(move |pair: &u16| (row & pair).count_ones() == 1)
    }
    fn apply(&self, row: &mut u16, pair: &u16) {
        *row ^= pair;
    }
    fn undo(&self, row: &mut u16, pair: &u16) {
        *row ^= pair;
    }
    fn is_goal(&self, row: &u16) -> bool {
        *row == 0xff00
    }
    fn cost(&self, _: &u16) -> Cost {
        self.0
    }
}

#[test]
fn each_algorithm_matches_dijkstra() {
    for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Bfs] {
        for seed in 0..1500 {
            let search = Search::new().algorithm(algorithm);
            check(&Graph::random(seed, 30, 1), &search);
            check(&Graph::random(seed, 12, 0), &search.check_cycles(true));

            let graph = Graph::random(seed, 20, seed % 2);
            let successors = |node: &usize| Vec::from_iter(graph.moves(node).map(|edge| (edge.to, edge.cost)));
            let report =
                search.cheapest_path(&0, successors, |&node| graph.estimates[node], |node| graph.is_goal(node));
            let path = |edges: &Vec<Edge>| [0].into_iter().chain(edges.iter().map(|edge| edge.to)).collect();
            let expected = graph.solutions().first().map(path).zip(graph.distances()[0]);
            assert_eq!(report.outcome, expected.map_or(Outcome::Unsolvable, Outcome::Solved), "{algorithm:?} {seed}");

            let any = graph.guided_by(|&node: &usize| graph.estimates[node]);
            let any = any.solve(&0, &search.check_cycles(true).any_cheapest(true)).outcome.solved();
            assert_eq!(any.as_ref().map(|solution| solution.cost()), graph.distances()[0], "{algorithm:?} {seed}");
            assert!(any.is_none_or(|solution| graph.solutions().contains(&solution.moves().to_vec())));
        }
    }
}

#[test]
fn those_that_keep_every_state_stop_when_the_memory_is_full() {
    for algorithm in [Algorithm::AStar, Algorithm::Bfs] {
        let report = Row(1).guided_by(Blind).solve(&0x00ff, &Search::new().algorithm(algorithm).memory(100_000));
        assert!(matches!(report.outcome, Outcome::Stopped { reason: Stop::Memory, lower_bound: 1..64 }));
        assert!(report.table_bytes <= 100_000);
    }
}

/// Halve the number, rounding down, or take 3 from it. A halving forgets the last bit.
struct Halving;

impl Puzzle for Halving {
    type State = u64;
    type Move = bool;

    fn moves(&self, &number: &u64) -> impl Iterator<Item = bool> {
        [false, true].into_iter().filter(move |&halves| halves || number >= 3)
    }
    fn apply(&self, number: &mut u64, &halves: &bool) {
        *number = if halves { *number / 2 } else { *number - 3 };
    }
    fn is_goal(&self, number: &u64) -> bool {
        *number == 10
    }
}

#[test]
fn a_puzzle_needs_no_undo() {
    let mut distances = vec![None; 3000];
    distances[10] = Some(0);
    for number in 11..distances.len() {
        distances[number] =
            distances[number / 2].into_iter().chain(distances[number - 3]).min().map(|rest: Cost| rest + 1);
    }
    for (number, distance) in (0..).zip(distances).step_by(7) {
        for search in [Search::new(), Search::new().plain(), Search::new().plain().transpositions(1 << 12)] {
            let cost = Halving.guided_by(Blind).cost(&number, &search.check_cycles(true));
            assert_eq!(cost, distance.map_or(Outcome::Unsolvable, Outcome::Solved));
        }
    }
    #[cfg(feature = "parallel")]
    assert_eq!(Halving.guided_by(Blind).cost(&(10 << 20), &Search::new().plain().parallel(true)), Outcome::Solved(20));
    assert!(idastar::audit(&Halving, &Blind, &1000, 2000).is_ok());
}

#[test]
fn breadth_first_search_matches_dijkstra() {
    for seed in 0..3000 {
        let graph = Graph::nearly_even(seed, 40, usize::MAX);
        check(&graph, &Search::new().breadth_first());
        for limit in [0, 2, 4] {
            match (
                graph.guided_by(Stored).cost(&0, &Search::new().breadth_first().max_cost(limit)),
                graph.distances()[0],
            ) {
                (Outcome::Solved(cost), distance) => assert!(Some(cost) == distance && cost <= limit),
                (Outcome::BeyondLimit { lower_bound }, distance) => {
                    assert!((limit + 1..=distance.unwrap_or(99)).contains(&lower_bound))
                }
                other => assert_eq!(other, (Outcome::Unsolvable, None)),
            }
        }
        // A move of another cost may turn up late, or lie just beyond the last layer.
        check(&Graph::nearly_even(seed, 14, 9), &Search::new().breadth_first().check_cycles(true));
    }
}

#[test]
fn hanoi_takes_few_more_nodes_than_it_has_moves() {
    for (pegs, discs, length) in [(4, 9, 41), (3, 11, 2047)] {
        let (hanoi, search) = (Hanoi { pegs, discs }, Search::new().max_nodes(40 * u64::from(pegs.pow(discs))));
        let solution = hanoi.guided_by(Blind).solve(&0, &search).outcome.solved().unwrap();
        assert_eq!(
            (solution.cost(), solution.moves().iter().fold(0, |state, change| state ^ change)),
            (length, hanoi.goal())
        );

        let misplaced =
            |state: &u32| (0..discs).filter(|disc| (state ^ hanoi.goal()) >> (2 * disc) & 3 != 0).count() as Cost;
        assert_eq!(hanoi.guided_by(misplaced).solve(&0, &search).outcome, Outcome::Solved(solution));

        let successors = |state: &u32| hanoi.moves(state).map(|change| (state ^ change, 1)).collect::<Vec<_>>();
        let report = search.cheapest_path(&0, successors, |_| 0, |state| hanoi.is_goal(state));
        assert_eq!(report.outcome.solved().map(|(_, cost)| cost), Some(length));
    }
}

#[test]
fn the_answer_is_the_same_with_a_table_in_place_of_layers() {
    let first =
        |row: Row, search| row.guided_by(Blind).solve(&0x00ff, &search).outcome.solved().unwrap().moves().to_vec();
    // The first solution always makes the lowest swap that takes a black counter up.
    let swaps = |mut row: u16| {
        std::iter::from_fn(move || {
            (0..15).find(|place| row >> place & 3 == 1).map(|place| 3 << place).inspect(|pair| row ^= pair)
        })
    };
    let expected: Vec<u16> = swaps(0x00ff).collect();
    assert_eq!(expected.len(), 64);
    assert_eq!(first(Row(1), Search::new()), expected);
    assert_eq!(first(Row(3), Search::new()), expected);
}

#[test]
fn all_solutions_come_from_the_layers() {
    // The standard Young tableaux of an 8 by 8 square, by the hook length formula.
    assert_eq!(
        Row(1).guided_by(Blind).count(&0x00ff, &Search::new()).solutions,
        22_081_374_992_701_950_398_847_674_830_857_600
    );
}

#[test]
fn an_unsolvable_start_is_proved_so() {
    for cost in [1, 2] {
        assert_eq!(Row(cost).guided_by(Blind).cost(&0x007f, &Search::new()), Outcome::Unsolvable);
    }
    let ring = idastar::idastar(&0, |&at: &u32| [1, 7, 4999].map(|step| ((at + step) % 5000, 1)), |_| 0, |_| false);
    assert_eq!(ring, Outcome::Unsolvable);
}

#[test]
fn limits_hold_and_plain_stays_plain() {
    let solver = Row(1).guided_by(Blind);
    assert_eq!(solver.cost(&0x00ff, &Search::new().max_cost(63)), Outcome::BeyondLimit { lower_bound: 64 });
    for search in [Search::new().plain(), Search::new().memory(0)] {
        let report = solver.solve(&0x00ff, &search.max_nodes(1_000_000));
        assert!(
            matches!(report.outcome, Outcome::Stopped { lower_bound: ..20, reason: Stop::Nodes })
                && report.table_bytes == 0
        );
    }
    assert!(solver.solve(&0x00ff, &Search::new().memory(100_000).max_nodes(1_000_000)).table_bytes <= 100_000);
}
