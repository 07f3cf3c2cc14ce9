//! Why a board is unsolvable, in a cuber's words.

use idastar::{Message, message};

use crate::rules::{Board, Permutation};
use crate::small::Shapes;

/// The repairs that are tried, in every combination.
const MOST_REPAIRS: usize = 8;

/// A change that takes the puzzle apart: the cells whose symbols go to some others.
struct Repair {
    shifts: Vec<(u8, u8)>,
    defect: Message,
}

/// For each sort of piece, turning one in its place, and swapping two.
fn repairs(shapes: &Shapes, board: &Board) -> Vec<Repair> {
    let look =
        |cell: usize| Vec::from_iter(shapes.frames[cell].iter().map(|&member| board.symbols[usize::from(member)]));
    let onto = |from: usize, to: usize| shapes.frames[from].iter().copied().zip(shapes.frames[to].iter().copied());
    let (mut turns, mut swaps) = (Vec::new(), Vec::new());
    for orbit in shapes
        .orbits
        .iter()
        .enumerate()
        .filter(|(cell, orbit)| orbit.trailing_zeros() as usize == *cell)
        .map(|(_, &orbit)| orbit)
    {
        let pairs =
            || idastar::set_bits(orbit).flat_map(move |one| idastar::set_bits(orbit).map(move |other| (one, other)));
        let mut unlike = pairs().filter(|&(one, other)| look(one) != look(other));
        let is_one_piece = |&(one, other): &(usize, usize)| shapes.piece(one) >> other & 1 == 1;
        if let Some((one, _)) = unlike.clone().find(is_one_piece) {
            let defect = match shapes.frames[one].len() {
                2 => message!(flipped_edge, "an edge is flipped"),
                3 => message!(twisted_corner, "a corner is twisted"),
                _ => message!(turned_piece, "a piece is turned in its place"),
            };
            let ways = idastar::set_bits(shapes.piece(one) & orbit).filter(|&other| other != one);
            turns.extend(ways.map(|other| Repair { shifts: onto(one, other).collect(), defect: defect.clone() }));
        }
        if let Some((one, other)) = unlike.find(|pair| !is_one_piece(pair)) {
            let shifts = onto(one, other).chain(onto(other, one)).collect();
            swaps.push(Repair { shifts, defect: message!(swapped_pieces, "two pieces are swapped") });
        }
    }
    turns.into_iter().chain(swaps).take(MOST_REPAIRS).collect()
}

impl Permutation {
    /// Why the board is unsolvable. Every other board has a solution, unless the puzzle forbids some positions, or has many
    /// hundreds of cells that its moves shuffle freely.
    pub fn obstacle(&self, board: &Board) -> Option<Message> {
        if self.decide(board) != Some(false) {
            return None;
        }
        let outside = message!(outside_group, "it is outside the group that the moves generate");
        let Some(models) = self.models() else { return Some(outside) };
        if !self.has_whole_pieces(board) {
            return Some(message!(broken_piece, "it has a piece that is split up, or is where no move can bring it"));
        }
        let repairs = repairs(&models.shapes, board);
        let those = |set: usize| idastar::set_bits(set as u64).map(|index| &repairs[index]);
        let repaired = |mut board: Board, repair: &Repair| {
            let before = board.symbols.clone();
            repair.shifts.iter().for_each(|&(from, to)| board.symbols[usize::from(to)] = before[usize::from(from)]);
            board
        };
        let mut sets: Vec<usize> = (1..1 << repairs.len()).collect();
        sets.sort_by_key(|set| set.count_ones());
        let enough = sets.into_iter().find(|&set| self.decide(&those(set).fold(board.clone(), repaired)) == Some(true));
        let both = |first: Message, second: Message| message!(both { first, second }, "{first}, and {second}");
        let defects = enough.and_then(|set| those(set).map(|repair| repair.defect.clone()).reduce(both));
        Some(defects.map_or(outside.clone(), |defects| {
            message!(defective { outside, defects }, "{outside}, as when {defects}")
        }))
    }
}
