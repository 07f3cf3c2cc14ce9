//! The contest problems as a good contestant solves them: arrays, the classic heuristic, and never
//! undoing the last move.

use reference::all_knights::{self, Squares};
use reference::{Description, EMPTY, Rules};

fn knight_boards(input: &str) -> Vec<(Squares, usize)> {
    let pieces = Rules::new(&Description::knights()).parse(input.split_once('\n').map_or("", |(_, boards)| boards));
    let with_empty = |board: &Squares| Some((*board, board.iter().position(|&piece| piece == EMPTY)?));
    pieces.as_chunks().0.iter().filter_map(with_empty).collect()
}

pub fn knights(input: &str) -> String {
    fn reaches(board: &mut Squares, goal: &Squares, empty: usize, last: usize, left: usize) -> bool {
        let differences = board.iter().zip(goal).filter(|(piece, wanted)| piece != wanted).count();
        differences == 0
            || differences - 1 <= left
                && all_knights::jumps(empty).filter(|&from| from != last).any(|from| {
                    board.swap(from, empty);
                    let is_found = reaches(board, goal, from, empty, left - 1);
                    board.swap(from, empty);
                    is_found
                })
    }
    let goal = all_knights::goal();
    let length = |(mut board, empty)| (0..=15).find(|&bound| reaches(&mut board, &goal, empty, empty, bound));
    knight_boards(input)
        .into_iter()
        .map(|board| length(board).map_or("-1\n".into(), |length| format!("{length}\n")))
        .collect()
}

pub fn knights_by_table(input: &str) -> String {
    let distances = all_knights::distances();
    knight_boards(input)
        .iter()
        .map(|(board, empty)| format!("{}\n", distances[all_knights::index(board, *empty)]))
        .collect()
}

struct Rotation {
    lines: Vec<[usize; 7]>,
    blocks: [u8; 24],
    path: Vec<u8>,
}

const CENTRE: [usize; 8] = [6, 7, 8, 11, 12, 15, 16, 17];
const OPPOSITE: [u8; 8] = [5, 4, 7, 6, 1, 0, 3, 2];

impl Rotation {
    fn pull(&mut self, mv: u8) {
        let line = &self.lines[usize::from(mv)];
        let first = self.blocks[line[0]];
        (0..6).for_each(|at| self.blocks[line[at]] = self.blocks[line[at + 1]]);
        self.blocks[line[6]] = first;
    }

    fn reaches(&mut self, left: usize) -> bool {
        let mut counts = [0; 4];
        CENTRE.iter().for_each(|&cell| counts[usize::from(self.blocks[cell])] += 1);
        let missing = 8 - counts.into_iter().fold(0, usize::max);
        if missing == 0 || missing > left {
            return missing == 0;
        }
        let back = self.path.last().map(|&last| OPPOSITE[usize::from(last)]);
        for mv in (0..8).filter(|&mv| Some(mv) != back) {
            self.pull(mv);
            self.path.push(mv);
            if self.reaches(left - 1) {
                return true;
            }
            self.path.pop();
            self.pull(OPPOSITE[usize::from(mv)]);
        }
        false
    }
}

pub fn rotation(input: &str) -> String {
    let rules = Rules::new(&Description::rotation());
    let Description::Rotation { lines, .. } = &rules.description else { unreachable!() };
    let lines: Vec<[usize; 7]> = lines.values().map(|line| std::array::from_fn(|at| line[at] - 1)).collect();
    let answer = |&blocks: &[u8; 24]| {
        let mut search = Rotation { lines: lines.clone(), blocks, path: Vec::new() };
        (0..usize::MAX).any(|bound| search.reaches(bound));
        let moves: String = search.path.iter().map(|mv| char::from(b'A' + mv)).collect();
        format!("{}\n{}\n", if moves.is_empty() { "No moves needed" } else { &moves }, search.blocks[CENTRE[0]])
    };
    rules.parse(input).as_chunks().0.iter().map(answer).collect()
}

/// Egyptian fractions, with the bounds on denominators that the core's example has.
pub fn egyptian(top: u64, bottom: u64) -> Vec<u64> {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    fn search(top: u64, bottom: u64, parts: u64, sum: &mut Vec<u64>, best: &mut Vec<u64>) {
        if top == 0 {
            if best.last().is_none_or(|largest| Some(largest) > sum.last()) {
                best.clone_from(sum);
            }
            return;
        }
        let least = bottom.div_ceil(top).max(sum.last().map_or(1, |last| last + 1));
        for denominator in least..(bottom * parts / top).min(10_000_000) + 1 {
            let (top, bottom) = (top * denominator - bottom, bottom * denominator);
            let common = gcd(top, bottom);
            sum.push(denominator);
            search(top / common, bottom / common, parts - 1, sum, best);
            sum.pop();
        }
    }
    let (mut best, mut parts) = (Vec::new(), 0);
    while best.is_empty() {
        parts += 1;
        search(top, bottom, parts, &mut Vec::new(), &mut best);
    }
    best
}
