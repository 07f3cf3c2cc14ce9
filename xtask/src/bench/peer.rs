//! The three puzzles for `pathfinding::idastar`, with the classic heuristics. They are written to
//! be fast: small states, tables made once, and no allocation on our side of the call.

use std::array;

use arrayvec::ArrayVec;
use pathfinding::prelude::idastar;

use crate::reference::{Description, EMPTY, Rules, all_knights};

fn mask(board: &[u8], value: u8) -> u32 {
    board.iter().rev().fold(0, |mask, &cell| mask << 1 | u32::from(cell == value))
}

pub fn knights(line: &str) -> Option<u32> {
    let rules = Rules::new(&Description::knights());
    let state = |board: &[u8]| (mask(board, 1), mask(board, EMPTY));
    let (goal, jumps) =
        (state(&rules.goal), array::from_fn::<Vec<usize>, 25, _>(|square| all_knights::jumps(square).collect()));
    let successors = |&(black, empty): &(u32, u32)| {
        let jump = move |&from: &usize| ((black ^ ((black >> from & 1) * (1 << from | empty)), 1 << from), 1);
        jumps[empty.trailing_zeros() as usize].iter().map(jump)
    };
    let misplaced = |&(black, empty): &(u32, u32)| ((black ^ goal.0 | goal.1) & !empty).count_ones();
    Some(idastar(&state(&rules.parse(line)), successors, misplaced, |state| *state == goal)?.1)
}

pub fn rotation(line: &str) -> Option<u32> {
    let rules = Rules::new(&Description::rotation());
    let (board, targets) = (rules.parse(line), mask(&rules.goal, 1));
    // For each move and each byte of a mask, where its bits go.
    let image = |mv: usize, mask_before: u32| {
        mask(&rules.successors(&(0..24).map(|cell| (mask_before >> cell & 1) as u8).collect())[mv].1, 1)
    };
    let bits: [[u32; 24]; 8] = array::from_fn(|mv| array::from_fn(|cell| image(mv, 1 << cell)));
    let spread = |bits: &[u32], value: usize| (0..8).map(|bit| bits[bit] * (value >> bit & 1) as u32).sum();
    let pulls: [[[u32; 256]; 3]; 8] =
        bits.map(|bits| array::from_fn(|byte| array::from_fn(|value| spread(&bits[8 * byte..], value))));
    let successors = |&masks: &[u32; 3]| {
        pulls.iter().map(move |pull| {
            (masks.map(|mask| (0..3).map(|byte| pull[byte][(mask >> (8 * byte)) as usize % 256]).sum()), 1)
        })
    };
    let misplaced = |masks: &[u32; 3]| masks.iter().fold(8, |least, mask| (targets & !mask).count_ones().min(least));
    let is_goal = |masks: &[u32; 3]| masks.iter().any(|mask| mask & targets == targets);
    Some(idastar(&[1, 2, 3].map(|symbol| mask(&board, symbol)), successors, misplaced, is_goal)?.1)
}

pub fn fifteen(line: &str) -> Option<u32> {
    let tiles: [u8; 16] =
        line.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<u8>>>()?.try_into().ok()?;
    let apart = |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u32;
    let steps: [[u32; 16]; 16] =
        array::from_fn(|tile| array::from_fn(|cell| if tile == 0 { 0 } else { apart(tile - 1, cell) }));
    let neighbours: [ArrayVec<u8, 4>; 16] =
        array::from_fn(|cell| (0..16).filter(|&next| apart(cell, next.into()) == 1).collect());
    // The state carries its Manhattan distance, as this is the one way to update it move by move.
    let steps = &steps;
    let successors = |&(tiles, blank, distance): &([u8; 16], u8, u32)| {
        neighbours[usize::from(blank)].iter().map(move |&from| {
            let (mut tiles, steps) = (tiles, &steps[usize::from(tiles[usize::from(from)])]);
            tiles.swap(from.into(), blank.into());
            ((tiles, from, distance + steps[usize::from(blank)] - steps[usize::from(from)]), 1)
        })
    };
    let distance = tiles.iter().enumerate().map(|(cell, &tile)| steps[usize::from(tile)][cell]).sum();
    let start = (tiles, tiles.iter().position(|&tile| tile == 0)? as u8, distance);
    Some(idastar(&start, successors, |state| state.2, |state| state.2 == 0)?.1)
}
