//! Every heuristic against breadth-first search, on puzzles of many kinds.

use idastar::strategy::audit_all;
use idastar::table::Build;
use idastar::{Search, audit};

use crate::Permutation;
use crate::labelled::{Labelled, LabelledRules};
use crate::plan::Plan;
use crate::symmetry::symmetries;

const STATES: usize = 6000;
const POCKET: [(&str, &str); 3] = [
    ("F", "(3 9 22 14)(4 17 21 6)(7 8 16 15)"),
    ("R", "(2 19 22 8)(4 11 24 16)(9 10 18 17)"),
    ("U", "(1 2 4 3)(5 11 9 7)(6 12 10 8)"),
];
const TORUS: [(&str, &str); 6] =
    [("A", "(1 2 3)"), ("B", "(4 5 6)"), ("C", "(7 8 9)"), ("D", "(1 4 7)"), ("E", "(2 5 8)"), ("F", "(3 6 9)")];
const STICKERS: &str = "W W W W O O G G R R B B O O G G R R B B Y Y Y Y";

#[test]
fn every_heuristic_passes_the_audit() {
    let puzzles = [
        Permutation::with_powers(STICKERS, POCKET),
        Permutation::new(&STICKERS.replace(['O', 'G', 'B'], "R"), POCKET),
        Permutation::with_powers("1 2 3 4 5 6 7 8 9", TORUS),
        Permutation::new("1 2 3 4 5 6 7 8 9", TORUS),
        Permutation::with_powers("a a a b b b c c c", TORUS),
        Permutation::new("1 2 3 4 5 5 7 8 9", [("A", "(1 2 3)(4 5)"), ("B", "(2 3)(5 6 7)"), ("C", "(4 7)")]),
    ];
    for puzzle in puzzles.map(Result::unwrap) {
        let audited = audit_all(&puzzle, &puzzle.goal(), STATES, &Search::new().memory(1 << 19)).unwrap();
        assert!(audited.len() >= 3 && audited[0].1.solvable > 20);
        // Smaller tables than the list has make these puzzles need several, and their symmetries.
        let rules = LabelledRules::new(&puzzle.moves, &puzzle.pieces);
        let goal = Labelled::new(&puzzle.pieces, &puzzle.goal().0).unwrap();
        for entries in [100, 20_000] {
            let plan = Plan::new(&puzzle, &symmetries(&puzzle.moves, &puzzle.pieces), entries);
            audit(&rules, &plan.build(&Build::new()).unwrap(), &goal, STATES).unwrap();
        }
    }
}

#[test]
fn pieces_and_symmetries_are_derived_from_the_moves() {
    let count = |puzzle: Permutation| symmetries(&puzzle.moves, &puzzle.pieces).len();
    let pocket = Permutation::with_powers(STICKERS, POCKET).unwrap();
    // Seven corners of three stickers move, and the eighth stays.
    assert_eq!(pocket.pieces.frames.iter().filter(|frame| frame.len() == 3).count(), 21);
    assert!(pocket.pieces.all_differ() && pocket.group().order() == 5040 * 729);
    // Three turns about the fixed corner, each with its mirror image; and turning all corners' stickers alike.
    assert_eq!(count(pocket) % 6, 0);
    // Any order of the rows and of the columns, and the diagonal. One-way lines allow only shifts.
    assert_eq!(count(Permutation::with_powers("1 2 3 4 5 6 7 8 9", TORUS).unwrap()), 6 * 6 * 2);
    assert_eq!(count(Permutation::new("1 2 3 4 5 6 7 8 9", TORUS).unwrap()), 3 * 3 * 2);
}
