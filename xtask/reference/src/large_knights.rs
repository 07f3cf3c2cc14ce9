//! The shipped knight boards that are too large for breadth-first search, by `pathfinding`'s A* and its Hungarian method.

use pathfinding::prelude::{Matrix, astar, dijkstra_all, kuhn_munkres_min};

use crate::{Board, Description, EMPTY, Rules};

fn length(definition: &str, board: &str) -> usize {
    let rules = Rules::new(&toml::from_str::<Description>(definition).unwrap());
    let side = rules.goal.len().isqrt();
    let jumps = |&from: &usize| {
        let is_jump = move |&to: &usize| (from / side).abs_diff(to / side) * (from % side).abs_diff(to % side) == 2;
        (0..side * side).filter(is_jump).map(|to| (to, 1))
    };
    let from_each = (0..side * side).map(|from| dijkstra_all(&from, jumps));
    let distances: Vec<Vec<i32>> =
        from_each.map(|ways| (0..side * side).map(|to| ways.get(&to).map_or(0, |way| way.1)).collect()).collect();
    let squares =
        |board: &Board, colour| (0..board.len()).filter(|&square| board[square] == colour).collect::<Vec<_>>();
    let assignment = |board: &Board, colour| {
        let (knights, homes) = (squares(board, colour), squares(&rules.goal, colour));
        kuhn_munkres_min(&Matrix::from_fn(knights.len(), homes.len(), |(knight, home)| {
            distances[knights[knight]][homes[home]]
        }))
        .0
    };
    let successors = |board: &Board| rules.successors(board).into_iter().map(|(_, next)| (next, 1));
    let estimate = |board: &Board| (0..EMPTY).map(|colour| assignment(board, colour)).sum::<i32>();
    astar(&rules.parse(board), successors, estimate, |board| rules.is_goal(board)).unwrap().0.len() - 1
}

#[test]
fn the_large_shipped_boards_take_28_and_36_moves() {
    let read = |name: String| {
        std::fs::read_to_string(format!("{}/../../fixtures/puzzles/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let lengths = ["six-by-six", "seven-by-seven"]
        .map(|name| length(&read(format!("{name}.toml")), &read(format!("{name}.txt"))));
    assert_eq!(lengths, [28, 36]);
}
