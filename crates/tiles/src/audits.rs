//! Every heuristic against breadth-first search, on boards of many shapes.

use idastar::audit;
use idastar::table::Build;

use crate::Tiles;
use crate::additive::Additive;
use crate::duplicates::Pruned;
use crate::patterns::{MOST_GROUPS, Patterns};
use crate::tile_sum::TileSum;

const STATES: usize = 60_000;

#[test]
fn every_heuristic_passes_the_audit() {
    let five = "1 2 3 4 5/6 7 8 9 10/11 12 0 13 14/15 16 17 18 19/20 21 22 23 24";
    let goals = [
        "1 2 3/4 5 6/7 8 0",
        "8 1 2/7 0 3/6 5 4",
        "1 2 0 3/4 5 6 7",
        "1 2/3 0/4 5",
        "1 0 2",
        "1 0 2/3 4 5/6 7 8/9 10 11",
    ];
    for (goal, sizes) in goals.map(|goal| (goal, 4..=8)).into_iter().chain([(five, 4..=4)]) {
        let puzzle = &Tiles::new(goal).unwrap();
        for sum in [TileSum::misplaced(puzzle), TileSum::manhattan(puzzle)] {
            assert!(audit(puzzle, &sum, &puzzle.goal(), STATES).unwrap().solvable >= 3);
        }
        for size in sizes {
            let patterns = Patterns::build(puzzle, size, &Build::new()).unwrap();
            let pruned = Pruned { puzzle, automaton: &patterns.automaton };
            audit(&pruned, &Additive::<MOST_GROUPS>(&patterns), &puzzle.goal(), STATES).unwrap();
        }
    }
}
