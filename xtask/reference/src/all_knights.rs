//! Breadth-first search of the whole 5x5 knight puzzle, which is too large for a hash map.

use std::collections::VecDeque;

use crate::{Description, EMPTY, Rules};

pub type Squares = [u8; 25];

pub const JUMPS: [(isize, isize); 8] = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
pub const UNSEEN: u8 = u8::MAX;

pub fn goal() -> Squares {
    Rules::new(&Description::knights()).goal.try_into().expect("the goal has 25 squares")
}

pub fn jumps(square: usize) -> impl Iterator<Item = usize> {
    JUMPS.into_iter().filter_map(move |(down, right)| {
        let (row, column) = ((square / 5).wrapping_add_signed(down), (square % 5).wrapping_add_signed(right));
        (row < 5 && column < 5).then(|| row * 5 + column)
    })
}

/// The empty square, and then a bit for each knight.
pub fn index(board: &Squares, empty: usize) -> usize {
    board.iter().filter(|&&piece| piece != EMPTY).fold(empty, |index, &piece| 2 * index + usize::from(piece))
}

pub fn board(index: usize) -> Squares {
    let empty = index >> 24;
    std::array::from_fn(|square| {
        if square == empty { EMPTY } else { (index >> (23 + usize::from(square > empty) - square) & 1) as u8 }
    })
}

/// The distance of the [`board`] at each index.
pub fn distances() -> Vec<u8> {
    let (mut distances, home) = (vec![UNSEEN; 25 << 24], index(&goal(), 12));
    let mut queue = VecDeque::from([home as u32]);
    distances[home] = 0;
    while let Some(here) = queue.pop_front().map(|here| here as usize) {
        let (mut board, empty) = (board(here), here >> 24);
        for from in jumps(empty) {
            board.swap(from, empty);
            let next = index(&board, from);
            if distances[next] == UNSEEN {
                distances[next] = distances[here] + 1;
                queue.push_back(next as u32);
            }
            board.swap(from, empty);
        }
    }
    distances
}

pub fn histogram(distances: &[u8]) -> Vec<u64> {
    let mut counts = [0; 256];
    distances.iter().for_each(|&distance| counts[usize::from(distance)] += 1);
    counts.into_iter().take_while(|&count| count > 0).collect()
}
