//! Every heuristic against breadth-first search, on boards of many shapes.

use idastar::table::{Build, DEFAULT_MEMORY, Layers};
use idastar::{Cost, Fault, Heuristic, Puzzle, audit};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use crate::Knights;
use crate::distance::Distance;
use crate::matching::Matching;
use crate::misplaced::Misplaced;
use crate::one_empty::{ForOneEmpty, OneEmpty};
use crate::table::Distances;

const STATES: usize = 40_000;

fn check(puzzle: &Knights, heuristic: &impl Heuristic<Knights>) {
    let coverage = audit(puzzle, heuristic, &puzzle.goal(), STATES).unwrap();
    assert!(coverage.solvable > 100);
    if puzzle.has_one_empty() {
        assert_eq!(audit(&OneEmpty(puzzle), &ForOneEmpty(heuristic), &puzzle.goal(), STATES), Ok(coverage));
    }
}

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
        check(puzzle, &Misplaced::new(puzzle));
        check(puzzle, &Distance::new(puzzle));
        check(puzzle, &Matching);
        // Far from the goal, the audit can still compare the incremental estimate with a fresh one.
        let far = audit(puzzle, &Matching, &puzzle.parse(start).unwrap(), STATES);
        assert!(far.as_ref().err().is_none_or(|found| found.fault == Fault::NoGoal), "{far:?}");
        for radius in [5, Cost::MAX] {
            check(puzzle, &Distances::build(puzzle, radius, DEFAULT_MEMORY, &Build::new()).unwrap().unwrap());
        }
    }
}

/// The audit refines a memo with no limit on the budget, which leaves out the tests for a stuck board.
#[test]
fn no_move_is_cut_off_when_the_budget_is_enough() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for goal in ["BBBB/WBBB/WW.B/WWWW", "BBBBB/WB.BB/WWWWW", "BBBBB/WW..B/WWWBB/WWWW#"] {
        let puzzle = &Knights::new(goal, Knights::KNIGHT).unwrap();
        let table = Distances::build(puzzle, Cost::MAX, DEFAULT_MEMORY, &Build::new()).unwrap().unwrap();
        let mut board = puzzle.goal();
        for _ in 0..20_000 {
            let mv = puzzle.moves(&board).choose(&mut random).unwrap();
            let mut memo = Matching.advance(puzzle, &Matching.assess(puzzle, &board), &board, &mv);
            puzzle.apply(&mut board, &mv);
            let distance = table.distance(&board).unwrap();
            Matching.refine(puzzle, &mut memo, &board, distance);
            assert!(Matching.estimate(&memo).unwrap() <= distance, "{board:?} after {mv:?}");
        }
    }
}
