//! Every heuristic against breadth-first search, on boards of many shapes.

use idastar::strategy::audit_all;
use idastar::table::{DEFAULT_MEMORY, Layers};
use idastar::{Fault, Heuristic, Puzzle, Search, audit};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;

use crate::Knights;
use crate::matching::Matching;

const STATES: usize = 40_000;

#[test]
fn every_heuristic_passes_the_audit() {
    let puzzles = [
        ("11111/01111/00*11/00001/00000", "10110/01*11/10111/01001/00000", [1, 2]),
        ("BBBB/WBBB/WW.B/WWWW", "WWWW/BWWB/BB.W/BBBB", [1, 2]),
        ("WWW/.../.../BBB", "BBB/.../.../WWW", [1, 2]),
        ("#B##/#..#/#.B./W.W.", "#W##/#..#/#.W./B.B.", [1, 2]),
        ("BB..#/...../...../#..WW", "WW..#/...../...../#..BB", [1, 3]),
        ("BBW/W.B/WBW", "WWB/B.W/BWB", [0, 1]),
    ];
    for (goal, start, jump) in puzzles {
        let puzzle = &Knights::new(goal, jump).unwrap();
        // Under a limit, a table of just the near boards is listed too.
        let audited = audit_all(puzzle, &puzzle.goal(), STATES, &Search::new().max_cost(5)).unwrap();
        assert!(audited.len() == 4 + usize::from(puzzle.has_one_empty()) && audited[0].1.solvable > 100);
        // Far from the goal, the audit can still compare the incremental estimate with a fresh one.
        let far = audit(puzzle, &Matching, &puzzle.parse(start).unwrap(), STATES);
        assert!(far.as_ref().err().is_none_or(|found| found.fault == Fault::NoGoal), "{far:?}");
    }
}

/// The audit refines a memo with no limit on the budget, which leaves out the tests for a stuck board.
#[test]
fn no_move_is_cut_off_when_the_budget_is_enough() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for goal in ["BBBB/WBBB/WW.B/WWWW", "BBBBB/WB.BB/WWWWW", "BBBBB/WW..B/WWWBB/WWWW#"] {
        let puzzle = &Knights::new(goal, Knights::KNIGHT).unwrap();
        let table = puzzle.distances(DEFAULT_MEMORY).unwrap();
        let mut board = puzzle.goal();
        for _ in 0..20_000 {
            let mv = puzzle.moves(&board).choose(&mut random).unwrap();
            let mut memo = Matching.advance(puzzle, &Matching.evaluate(puzzle, &board), &board, &mv);
            puzzle.apply(&mut board, &mv);
            let distance = table.distance(&board).unwrap();
            Matching.refine(puzzle, &mut memo, &board, distance);
            assert!(Matching.estimate(&memo).unwrap() <= distance, "{board:?} after {mv:?}");
        }
    }
}
