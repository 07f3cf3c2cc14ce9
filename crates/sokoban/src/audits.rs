//! Each deadlock test and each heuristic, against the true distances of all positions of small random rooms.

use std::collections::HashSet;

use idastar::strategy::audit_all;
use idastar::{Puzzle, Search, breadth_first};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::bitboard::BitRoom;
use crate::{Board, Metric, Sokoban};

/// Levels that can be solved, each with all the positions that it reaches and those of them that are lost.
fn levels() -> Vec<(Vec<Board>, HashSet<Board>)> {
    let (random, rules) = (&mut ChaCha8Rng::seed_from_u64(1), Sokoban::new(Metric::Moves));
    let level = || {
        let mut marks =
            Vec::from_iter(format!("{:25}", "@$$*...#####"[..random.random_range(8..=12)].to_owned()).chars());
        marks.shuffle(random);
        let rows = String::from_iter(marks.chunks(5).map(|row| format!("#{}#|", String::from_iter(row))));
        let start = Board::parse(&format!("7#|{rows}7#")).unwrap();
        let (reached, _) = breadth_first(&rules, &start, &Search::new(), |_| false);
        let all = Vec::from_iter((0..reached.layers()).flat_map(|layer| reached.at(layer).to_vec()));
        #[expect(clippy::mutable_key_type, reason = "what a level works out later is no part of its hash")]
        let mut lost: HashSet<Board> = all.iter().filter(|board| !rules.is_goal(board)).cloned().collect();
        // A position is not lost if some move leads to one that is not.
        let mut count = all.len();
        while std::mem::replace(&mut count, lost.len()) > lost.len() {
            for board in all.iter().rev() {
                if lost.contains(board) && rules.moves(board).any(|mv| !lost.contains(&rules.successor(board, &mv))) {
                    lost.remove(board);
                }
            }
        }
        (!lost.contains(&start)).then_some((all, lost))
    };
    std::iter::repeat_with(level).flatten().take(12).collect()
}

#[test]
fn deadlock_tests_condemn_only_lost_positions_and_heuristics_never_overestimate() {
    // How many positions each test finds that none before it does.
    let mut found = [0; 5];
    for (all, lost) in levels() {
        let (level, room) = (&all[0].level, all[0].room());
        let bits = BitRoom::<1>::new(room, |cell| level.distances().is_live(cell));
        for board in &all {
            let (boxes, player) = (board.box_cells().collect(), board.player.into());
            let is_on_dead_square = board.box_cells().any(|cell| !level.distances().is_live(cell));
            let verdicts = [
                is_on_dead_square,
                !(bits.frozen(boxes) - bits.goals).is_empty(),
                bits.is_frozen_out(boxes, player),
                !bits.fenced(boxes, player).is_empty(),
                !is_on_dead_square && level.pairs().unwrap().steps::<1, 8>(boxes, player).is_none(),
            ];
            if let Some(test) = verdicts.iter().position(|&is_lost| is_lost) {
                assert!(lost.contains(board), "{verdicts:?} for\n{board}");
                found[test] += 1;
            }
        }
        for metric in [Metric::Moves, Metric::Pushes] {
            assert_eq!(audit_all(&Sokoban::new(metric), &all[0], 20_000, &Search::new()).unwrap().len(), 4);
        }
    }
    assert!(found.iter().all(|&positions| positions > 0), "{found:?}");
}
