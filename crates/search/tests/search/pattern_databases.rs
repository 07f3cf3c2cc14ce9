//! A pattern database is admissible, or is not built.

use idastar::table::{PatternDatabase, PatternError};
use idastar::{Outcome, Puzzle, Search, Solver, audit};

use crate::graph::Graph;
use crate::hanoi::Hanoi;

#[test]
fn any_two_discs_of_hanoi_give_an_admissible_table() {
    let hanoi = Hanoi { pegs: 3, discs: 4 };
    for shift in [0, 2, 4] {
        let pattern = |state: &u32| (state >> shift) as usize % 16;
        let database = PatternDatabase::build(&hanoi, [hanoi.goal()], 16, pattern, 1 << 20).unwrap();
        assert_eq!(audit(&hanoi, &database, &0, 100).unwrap().solvable, 81);
        assert_eq!(hanoi.guided_by(database).cost(&0, &Search::new()), Outcome::Solved(15));
    }
}

#[test]
fn a_large_puzzle_needs_an_abstraction() {
    // No larger disc is ever in the way of the smallest ones.
    let hanoi = Hanoi { pegs: 4, discs: 14 };
    let build = |shift: u32| {
        PatternDatabase::build(
            &hanoi,
            [hanoi.goal()],
            1 << 16,
            move |state: &u32| (state >> shift) as usize % (1 << 16),
            4 << 20,
        )
    };
    assert!(audit(&hanoi, &build(0).unwrap(), &hanoi.goal(), 100_000).is_ok());
    assert!(matches!(build(12), Err(PatternError::NoAbstraction(_))));
}

#[test]
fn one_way_moves_and_missing_goals_are_named() {
    let error = |graph: Graph| PatternDatabase::build(&graph, [0], 3, |node: &usize| *node, 1 << 20).err();
    let ring = [(0, 1, 1), (1, 2, 1), (2, 0, 1)];
    assert_eq!(error(Graph::new(3, ring, &[0])), Some(PatternError::OneWay(0)));
    let both_ways = ring.into_iter().flat_map(|(from, to, cost)| [(from, to, cost), (to, from, cost)]);
    assert_eq!(error(Graph::new(3, both_ways, &[0, 2])), Some(PatternError::MissingGoal(2)));
}
