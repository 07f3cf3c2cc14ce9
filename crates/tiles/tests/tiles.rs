//! Published answers, and properties of every heuristic on seeded boards.

use idastar::Puzzle;
use idastar::table::{DEFAULT_MEMORY, Layers};
use idastar_tiles::{Guide, Outcome, Search, Solver, TileSolver, Tiles};
use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};

/// Boards 12, 42 and 79 of Korf (1985), with their lengths and the nodes that he reports.
const KORF: [(&str, u64, u64); 3] = [
    ("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", 45, 546_344),
    ("4 5 7 2 9 14 12 13 0 3 6 11 8 1 15 10", 42, 877_823),
    ("0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15", 42, 540_860),
];

#[test]
fn korf_s_lengths_and_node_counts_are_reproduced() {
    let puzzle = Tiles::new("0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15").unwrap();
    let [manhattan, patterns] =
        [Guide::Manhattan, Guide::Patterns].map(|guide| TileSolver::new(puzzle.clone()).guide(guide));
    for (board, length, nodes) in KORF {
        let mut board = puzzle.parse(board).unwrap();
        let report = manhattan.solve(&board, &Search::new());
        assert_eq!((report.lower_bound(), report.nodes), (Some(length), nodes));
        assert_eq!(manhattan.solve(&board, &Search::new().parallel(true)).outcome, report.outcome);
        assert_eq!(patterns.solve(&board, &Search::new()).outcome, report.outcome);
        report.outcome.solved().unwrap().moves().iter().for_each(|mv| puzzle.apply(&mut board, mv));
        assert_eq!(board, puzzle.goal());
    }
}

#[test]
fn the_eight_puzzle_has_its_known_figures() {
    let census = Tiles::eight().census(DEFAULT_MEMORY).unwrap();
    assert_eq!((census.reachable(), census.histogram.len(), census.histogram[31]), (181_440, 32, 2));
}

#[test]
fn parity_and_search_agree_with_the_sweep() {
    let dice = &mut rand::rngs::ChaCha8Rng::seed_from_u64(1);
    for goal in ["8 1 2/7 0 3/6 5 4", "1 0 2 3/4 5 6 7", "1 2/0 3/4 5", "2 0 1 3"] {
        let puzzle = Tiles::new(goal).unwrap();
        let (table, solver) = (puzzle.distances(DEFAULT_MEMORY).unwrap(), TileSolver::new(puzzle.clone()));
        let mut tiles = puzzle.tiles(&puzzle.goal()).to_vec();
        for _ in 0..200 {
            tiles.shuffle(dice);
            let board = puzzle.board(&tiles).unwrap();
            assert_eq!(
                solver.cost(&board, &Search::new()),
                table.distance(&board).map_or(Outcome::Unsolvable, Outcome::Solved)
            );
        }
    }
}

/// Manhattan distance uses neither the automaton nor batched expansion.
#[test]
fn databases_change_neither_the_first_solution_nor_their_number() {
    let random = &mut rand::rngs::ChaCha8Rng::seed_from_u64(2);
    let five = "1 2 3 4 5/6 0 7 8 9/10 11 12 13 14/15 16 17 18 19/20 21 22 23 24";
    for goal in [
        "1 2 3/4 5 6/7 8 0",
        "1 2 0 3 4/5 6 7 8 9",
        "3 2 1/4 0 5/6 7 8/11 10 9",
        "1 2 3 4/5 6 7 8/9 0 10 11/12 13 14 15",
        five,
    ] {
        let puzzle = Tiles::new(goal).unwrap();
        let [manhattan, patterns] = [Guide::Manhattan, Guide::Patterns]
            .map(|guide| TileSolver::new(puzzle.clone()).guide(guide).memory(32 << 20));
        for round in 0..12 {
            let mut board = puzzle.goal();
            for _ in 0..2400 / puzzle.tiles(&board).len() {
                let mv = puzzle.moves(&board).choose(random).unwrap();
                puzzle.apply(&mut board, &mv);
            }
            let expected = manhattan.count(&board, &Search::new());
            assert_eq!(patterns.solve(&board, &Search::new().parallel(round % 2 == 0)).outcome, expected.outcome);
            assert_eq!(patterns.count(&board, &Search::new()).solutions, expected.solutions);
        }
    }
}

#[test]
fn an_easy_board_does_not_wait_for_a_table_that_a_hard_one_ordered() {
    let solver = TileSolver::new(Tiles::fifteen());
    let [easy, hard] = ["1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1"]
        .map(|board| solver.puzzle().parse(board).unwrap());
    let soon = std::time::Instant::now() + std::time::Duration::from_millis(5);
    solver.solve(&hard, &Search::new().batch(1_000_000).deadline(soon));
    // Waiting, it could only say that it was cancelled before it had any bound.
    let cancel = idastar::Cancel::new();
    cancel.cancel();
    assert_eq!(solver.solve(&easy, &Search::new().cancel(&cancel)).lower_bound(), Some(1));
}

#[test]
fn a_wrong_board_says_how() {
    let kind = |text| Tiles::eight().parse(text).unwrap_err().kind();
    assert_eq!(
        ["1 2 3 4 5 6 7 7 x", "1 2 3 4 5 6 7 9 x", "1 2 3"].map(kind),
        ["tile_twice", "tile_too_high", "wrong_length"]
    );
}

#[test]
fn every_heuristic_passes_the_audit() {
    let five = "1 2 3 4 5/6 7 8 9 10/11 12 0 13 14/15 16 17 18 19/20 21 22 23 24";
    let small = [
        "1 2 3/4 5 6/7 8 0",
        "8 1 2/7 0 3/6 5 4",
        "1 2 0 3/4 5 6 7",
        "1 2/3 0/4 5",
        "1 0 2",
        "1 0 2/3 4 5/6 7 8/9 10 11",
    ];
    for (goal, memory, heuristics) in
        small.map(|goal| (goal, DEFAULT_MEMORY, 7)).into_iter().chain([(five, 4 << 20, 3)])
    {
        let puzzle = Tiles::new(goal).unwrap();
        let audited =
            idastar::strategy::audit_all(&puzzle, &puzzle.goal(), 60_000, &Search::new().memory(memory)).unwrap();
        assert!(audited.len() == heuristics && audited[0].1.solvable >= 3, "{audited:?}");
    }
}
