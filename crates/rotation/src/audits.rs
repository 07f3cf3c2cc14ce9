//! Every heuristic against breadth-first search, on the classic layout and on odd ones.

use idastar::table::{Build, DEFAULT_MEMORY, Table};
use idastar::{Blind, audit};

use crate::Rotation;
use crate::estimates::{Bound, Least, Misplaced};
use crate::first_moves::{FirstMoves, Pruned};
use crate::moves::Contenders;
use crate::partial::Partial;

const STATES: usize = 60_000;

fn check(puzzle: &Rotation, bound: &impl Bound, mask: u64) {
    let coverage = audit(&Contenders(puzzle), &Least::<_, 1, false>([bound]), &[mask], STATES).unwrap();
    assert!(coverage.solvable > 50);
}

#[test]
fn every_heuristic_passes_the_audit() {
    // The lines go one way only, and one pull can bring in several blocks.
    let lines = [("a", vec![0, 1, 2, 3, 4, 5, 6, 7]), ("b", vec![3, 8, 9, 10, 11, 12, 13]), ("c", vec![13, 14, 15, 0])];
    for puzzle in [Rotation::classic(), Rotation::new(".X.X/.X../..X./....", lines).unwrap()] {
        for mask in [puzzle.targets, puzzle.targets | 1] {
            check(&puzzle, &Misplaced::new(&puzzle), mask);
            for memory in [0, 1 << 10, 1 << 16] {
                check(&puzzle, &Partial::build(&puzzle, memory, &Build::new()).unwrap(), mask);
            }
            check(&puzzle, &Table::build(puzzle.placements_of(mask.count_ones()), DEFAULT_MEMORY).unwrap(), mask);
        }
    }
}

#[test]
fn first_moves_pass_the_audit() {
    let puzzle = Rotation::classic();
    let table = FirstMoves::of(&puzzle).unwrap();
    let (pruned, ends) = (Pruned(Contenders(&puzzle), &table), 0xf0_000f);
    let start = table.look_up([puzzle.targets, ends, !(puzzle.targets | ends) & 0xff_ffff]);
    assert!(audit(&pruned, &pruned, &start, STATES).unwrap().solvable > 1000);
}

#[test]
fn whole_boards_pass_the_audit() {
    let puzzle = Rotation::classic();
    let board = puzzle.parse("1 1 1 1 3 3 2 2 2 3 3 2 2 3 3 2 2 2 3 3 1 1 1 1").unwrap();
    assert!(audit(&puzzle, &Blind, &board, STATES).unwrap().solvable > 1000);
}
