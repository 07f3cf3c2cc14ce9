//! Known answers, and properties of every heuristic on seeded boards.

use idastar::table::{DEFAULT_MEMORY, Layers};
use idastar::{Cost, Fault, Puzzle, Stop, audit};
use idastar_knights::{Board, Guide, KnightSolver, Knights, Outcome, Piece, Search, Solver};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IteratorRandom, SliceRandom};

fn solvers(puzzle: &Knights) -> impl Iterator<Item = KnightSolver> {
    Guide::NAMED.iter().map(|&(_, guide)| KnightSolver::new(puzzle.clone()).guide(guide))
}

#[test]
fn every_guide_gives_the_same_solution_and_it_replays() {
    let (puzzle, dice) = (Knights::classic(), &mut ChaCha8Rng::seed_from_u64(1));
    let solvers: Vec<_> = solvers(&puzzle).collect();
    for steps in 0..60 {
        let mut board = puzzle.goal();
        for _ in 0..steps / 4 {
            let mv = puzzle.moves(&board).choose(dice).unwrap();
            puzzle.apply(&mut board, &mv);
        }
        let solutions: Vec<_> =
            solvers.iter().map(|solver| solver.solve(&board, &Search::new()).outcome.solved().unwrap()).collect();
        assert!(solutions.iter().all(|solution| *solution == solutions[0]));
        for mv in solutions[0].moves() {
            assert!(puzzle.moves(&board).any(|legal| legal == *mv));
            puzzle.apply(&mut board, mv);
        }
        assert_eq!(board, puzzle.goal());
    }
}

#[test]
fn the_classic_puzzle_has_its_known_figures() {
    let puzzle = Knights::classic();
    let census = puzzle.census(DEFAULT_MEMORY).unwrap();
    assert_eq!((census.reachable(), census.histogram.len(), census.histogram[39]), (67_603_900, 40, 62));
    let swapped = puzzle.parse("00000/10000/11*00/11110/11111").unwrap();
    let solver = KnightSolver::new(puzzle);
    let report = solver.count(&swapped, &Search::new());
    assert_eq!((report.lower_bound(), report.solutions), (Some(36), 1200));
    assert_eq!(solver.cost(&census.hardest[0], &Search::new()), Outcome::Solved(39));
}

#[test]
fn tables_and_matchings_agree_on_uniform_boards_at_any_limit() {
    let (puzzle, dice) = (Knights::classic(), &mut ChaCha8Rng::seed_from_u64(2));
    let (batch, matching) =
        (KnightSolver::new(puzzle.clone()), KnightSolver::new(puzzle.clone()).guide(Guide::Matching));
    let mut pieces: Vec<Piece> = puzzle.pieces(&puzzle.goal()).collect();
    for limit in [15, 15, 12, 21, 99, 15].into_iter().flat_map(|limit| [limit; 8]) {
        pieces.shuffle(dice);
        let mut board = puzzle.board(pieces.iter().copied()).unwrap();
        let solution = matching.solve(&board, &Search::new().parallel(true)).outcome.solved().unwrap();
        // Each board on the way is one move nearer, and so the limit is met from both sides.
        for (distance, mv) in (1..=solution.cost()).rev().zip(solution.moves()) {
            let found = batch.cost(&board, &Search::new().max_cost(limit).batch(1_000_000));
            assert_eq!(found.solved(), Some(distance).filter(|&distance| distance <= limit));
            puzzle.apply(&mut board, mv);
        }
    }
}

/// The audit does not reach what the matching remembers along a path within a tight budget.
#[test]
fn the_matching_cuts_off_no_shortest_solution_on_any_shape() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    for goal in ["BBBB/WBBB/WW.B/WWWW", "BBBBB/W.BB./WWWWW/WWWB#", "#BBB#/BB.BW/BW#WW/#WWW#", "BBB/B.B/W.W/WWW/.WB"] {
        let puzzle = Knights::new(goal, Knights::KNIGHT).unwrap();
        let [matching, exact] =
            [Guide::Matching, Guide::Exact].map(|guide| KnightSolver::new(puzzle.clone()).guide(guide));
        let mut board = puzzle.goal();
        for _ in 0..60 {
            for _ in 0..41 {
                let mv = puzzle.moves(&board).choose(random).unwrap();
                puzzle.apply(&mut board, &mv);
            }
            let [found, expected] = [&matching, &exact].map(|solver| solver.count(&board, &Search::new()));
            assert_eq!((found.outcome, found.solutions), (expected.outcome, expected.solutions));
        }
    }
}

#[test]
fn guarini_is_decided_under_every_guide() {
    let puzzle = Knights::new("W.W/.../B.B", Knights::KNIGHT).unwrap();
    for solver in solvers(&puzzle) {
        assert_eq!(solver.cost(&puzzle.parse("B.W/.../W.B").unwrap(), &Search::new()), Outcome::Unsolvable);
    }
    assert_eq!(puzzle.census(DEFAULT_MEMORY).unwrap().reachable(), 280);
    assert_eq!(
        KnightSolver::new(puzzle.clone()).cost(&puzzle.parse("B.B/.../W.W").unwrap(), &Search::new()),
        Outcome::Solved(16)
    );
}

#[test]
fn the_rule_for_free_shapes_matches_the_table() {
    let goals = ["BBB/WWW/W.W/BWB", "BBWW/B..W/BWWB", "BWWW/W.WW/WWBW/WWW#", "B.W/WWB/BWW", "BBBBB/WW.WW/WWWWW"];
    let free = goals
        .map(|goal| Knights::new(goal, Knights::KNIGHT).unwrap())
        .into_iter()
        .filter(|puzzle| puzzle.free_groups().is_some());
    let is_whole = |puzzle: Knights| {
        u128::from(puzzle.distances(DEFAULT_MEMORY).unwrap().histogram().iter().sum::<u64>()) == puzzle.positions()
    };
    assert_eq!(free.map(is_whole).collect::<Vec<_>>(), [true; 4]);
}

#[test]
fn wrong_counts_are_unsolvable_with_a_reason() {
    let puzzle = Knights::classic();
    let board = puzzle.parse("11111/11111/00*11/00001/00000").unwrap();
    let reason = "the board has 13 black and 11 white knights, but the goal has 12 and 12";
    assert_eq!(puzzle.obstacle(&board).unwrap().to_string(), reason);
    assert!(solvers(&puzzle).all(|solver| solver.cost(&board, &Search::new()) == Outcome::Unsolvable));
    assert_eq!(puzzle.parse("11111/01111/00111/00001/00000").unwrap_err().kind(), "empty_squares");
}

#[test]
fn an_exact_table_respects_the_memory() {
    let solver = KnightSolver::new(Knights::classic()).guide(Guide::Exact).memory(1 << 20);
    assert!(matches!(
        solver.cost(&solver.puzzle().goal(), &Search::new()),
        Outcome::Stopped { reason: Stop::Memory, .. }
    ));
}

#[test]
fn the_audit_catches_a_heuristic_that_counts_the_empty_square() {
    let puzzle = Knights::classic();
    let differences =
        |board: &Board| puzzle.pieces(board).zip(puzzle.pieces(&puzzle.goal())).filter(|(a, b)| a != b).count() as Cost;
    let fault = audit(&puzzle, &differences, &puzzle.goal(), 1000).unwrap_err().fault;
    assert_eq!(fault, Fault::Overestimate { estimate: Some(2), distance: 1 });
    assert!(audit(&puzzle, &|board: &Board| differences(board).saturating_sub(1), &puzzle.goal(), 1000).is_ok());
}

#[test]
fn counting_under_auto_moves_on_to_the_table() {
    let puzzle = Knights::new("BBBB/..../..../WWWW", Knights::KNIGHT).unwrap();
    let (swapped, search) = (puzzle.parse("WWWW/..../..../BBBB").unwrap(), Search::new().max_nodes(50_000_000));
    let [auto, exact] = [Guide::Auto, Guide::Exact]
        .map(|guide| KnightSolver::new(puzzle.clone()).guide(guide).count(&swapped, &search));
    assert_eq!((auto.solutions, auto.outcome), (354_459_156_480, exact.outcome));
}

#[test]
fn thirty_two_knights_that_trade_sides_get_a_solution() {
    let picture =
        |top: &str, bottom: &str| [top, top, "........", "........", "........", "........", bottom, bottom].join("/");
    let puzzle = Knights::new(&picture("BBBBBBBB", "WWWWWWWW"), Knights::KNIGHT).unwrap();
    let mut board = puzzle.parse(&picture("WWWWWWWW", "BBBBBBBB")).unwrap();
    let report = KnightSolver::new(puzzle.clone()).solve(&board, &Search::new().max_nodes(1_000_000).anytime(1 << 24));
    let solution = report.best.or(report.outcome.solved()).unwrap();
    for mv in solution.moves() {
        assert!(puzzle.moves(&board).any(|legal| legal == *mv));
        puzzle.apply(&mut board, mv);
    }
    assert_eq!(board, puzzle.goal());
}
