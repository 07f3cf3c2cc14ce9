//! Seeded boards and small definitions for the fixtures.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::{Board, Description, Rules};

pub type Random = rand::rngs::ChaCha8Rng;

pub fn below(limit: usize, rng: &mut Random) -> usize {
    rng.random_range(0..limit as u32) as usize
}

pub fn shuffled<T>(mut items: Vec<T>, rng: &mut Random) -> Vec<T> {
    items.shuffle(rng);
    items
}

/// The end of a walk that does not step straight back.
pub fn walk(rules: &Rules, mut board: Board, steps: usize, rng: &mut Random) -> Board {
    let mut before = board.clone();
    for _ in 0..steps {
        let onward: Vec<Board> = rules.predecessors(&board).into_iter().filter(|next| *next != before).collect();
        let next = onward.choose(rng).unwrap_or(&before).clone();
        before = std::mem::replace(&mut board, next);
    }
    board
}

fn picture(marks: &[String], columns: usize, gap: &str) -> String {
    marks.chunks(columns).map(|row| row.join(gap)).collect::<Vec<_>>().join("\n")
}

/// So many of each mark, in a random order.
fn marks(counts: &[(&str, usize)], rng: &mut Random) -> Vec<String> {
    shuffled(counts.iter().flat_map(|&(mark, count)| vec![mark.to_owned(); count]).collect(), rng)
}

pub fn knights(rng: &mut Random) -> Description {
    let (rows, columns) = [(3, 3), (3, 4), (4, 3), (4, 4), (2, 6), (3, 5), (11, 1)][below(7, rng)];
    let jump = [[1, 2], [2, 1], [1, 2], [1, 3], [0, 1], [1, 1], [0, 2]][below(7, rng)];
    let holes = below(3, rng) + (rows * columns - 9) / 3;
    let empty = [1, 1, 1, 2, 3, 5][below(6, rng)];
    let knights = rows * columns - holes - empty;
    let black = below(knights.min(4) + 1, rng);
    let counts = [("#", holes), (".", empty), ("B", black), ("W", knights - black)];
    Description::Knights { goal: picture(&marks(&counts, rng), columns, ""), jump: Some(jump) }
}

pub fn rotation(rng: &mut Random) -> Description {
    let (cells, targets) = (6 + below(5, rng), 2 + below(3, rng));
    let layout = picture(&marks(&[("#", 12 - cells), ("X", targets), (".", cells - targets)], rng), 4, "");
    let (mut names, mut lines) = (shuffled(vec!["A", "B", "C", "a", "A1", "10", "2", "up left"], rng), BTreeMap::new());
    for _ in 0..=below(4, rng) {
        let line = shuffled((1..=cells).collect(), rng)[..2 + below(5, rng)].to_vec();
        if rng.random() {
            lines.extend(names.pop().map(|name| (name.into(), line.iter().rev().copied().collect())));
        }
        lines.extend(names.pop().map(|name| (name.into(), line)));
    }
    Description::Rotation { layout, lines }
}

pub fn tiles(rng: &mut Random) -> Description {
    let (rows, columns) = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (1, 4), (5, 1)][below(7, rng)];
    let tiles: Vec<String> = (0..rows * columns).map(|tile| tile.to_string()).collect();
    Description::Tiles { goal: picture(&shuffled(tiles, rng), columns, " ") }
}

/// Some have equal symbols, and some have pieces of two cells, which move together and can be flipped.
pub fn permutation(rng: &mut Random) -> Description {
    let (pieces, sides) = if below(3, rng) == 0 { (3 + below(2, rng), 2) } else { (4 + below(4, rng), 1) };
    let symbols = if rng.random() { usize::MAX } else { 2 + below(3, rng) };
    let goal: Vec<String> = (0..pieces * sides).map(|cell| (1 + cell % symbols).to_string()).collect();
    let (mut names, mut moves) = (shuffled(vec!["A", "B", "a", "Bb", "10", "2"], rng), BTreeMap::new());
    for name in names.drain(..2 + below(3, rng)) {
        let moved = &shuffled((0..pieces).collect(), rng)[..2 + below(pieces - 1, rng)];
        let mut cycles = Vec::new();
        for cycle in moved.chunks(2 + below(moved.len() - 1, rng)) {
            let flips: Vec<usize> = cycle.iter().map(|_| below(sides, rng)).collect();
            let side = |side: usize| {
                let cell = |(piece, flip): (&usize, &usize)| (piece * sides + (side + flip) % sides + 1).to_string();
                cycle.iter().zip(&flips).map(cell).collect::<Vec<String>>().join(" ")
            };
            let each: Vec<String> = (0..sides).map(side).collect();
            cycles.push(format!("({})", each.join(if rng.random() { ")(" } else { " " })));
        }
        moves.insert(name.into(), cycles.concat());
    }
    Description::Permutation { goal: shuffled(goal, rng).join(" "), powers: rng.random(), moves }
}

/// A board of a small puzzle, which may well be unsolvable.
pub fn small_board(rules: &Rules, rng: &mut Random) -> Board {
    if rules.is_rotation() {
        let symbols = &shuffled((1..=9).collect(), rng)[..2 + below(3, rng)];
        rules.goal.iter().map(|_| symbols[below(symbols.len(), rng)]).collect()
    } else if rng.random() {
        shuffled(rules.goal.clone(), rng)
    } else {
        walk(rules, rules.goal.clone(), below(60, rng), rng)
    }
}

/// A classic rotation board with eight of each symbol.
pub fn even_deal(rng: &mut Random) -> Board {
    shuffled([1, 2, 3].repeat(8), rng)
}
