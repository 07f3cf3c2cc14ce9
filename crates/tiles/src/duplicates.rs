//! Prunes sequences of moves that only repeat an earlier one, with an automaton (Taylor and Korf, 1993).
//!
//! A sequence is a *duplicate* if another has the same effect, is shorter or as long and earlier in move order, and
//! keeps the blank within the same rectangle, so that it is legal wherever the duplicate is. The first shortest solution
//! contains no duplicate: replacing it would give a shorter or an earlier one.

use std::hash::BuildHasher;

use foldhash::HashMap;
use idastar::Puzzle;
use idastar::grid::Grid;

use crate::prefetch::prefetch;
use crate::{Board, Move, Tiles};

/// The state after a duplicate.
const DEAD: u16 = u16::MAX;

/// By state and direction, the next state. The start is 0.
pub(crate) struct Automaton(Vec<[u16; 4]>);

/// Directions of two bits each, the last lowest, under a leading 1. Their order as numbers is by length and then move order.
type Sequence = u32;

fn length(sequence: Sequence) -> u32 {
    sequence.ilog2() / 2
}

/// The last so many moves.
fn suffix(sequence: Sequence, length: u32) -> Sequence {
    sequence & ((1 << (2 * length)) - 1) | 1 << (2 * length)
}

/// A board that is wide enough for the blank to go any way from its middle.
const SIDE: usize = 2 * Tiles::MAX_SIDE + 1;
const MIDDLE: usize = SIDE * SIDE / 2;

/// What a sequence does.
struct Effect {
    /// The cell that each tile came from.
    tiles: [u8; SIDE * SIDE],
    /// A bit for each row and for each column that the blank visits.
    rows: u16,
    columns: u16,
}

impl Effect {
    fn of(sequence: Sequence) -> Self {
        let (mut tiles, mut blank) = (std::array::from_fn(|cell| cell as u8), MIDDLE);
        let (mut rows, mut columns) = (1 << (SIDE / 2), 1 << (SIDE / 2));
        for direction in (0..length(sequence)).rev().map(|index| sequence >> (2 * index) & 3) {
            let next = [blank - SIDE, blank - 1, blank + 1, blank + SIDE][direction as usize];
            <[u8]>::swap(&mut tiles, blank, next);
            (blank, rows, columns) = (next, rows | 1 << (next / SIDE), columns | 1 << (next % SIDE));
        }
        Self { tiles, rows, columns }
    }
}

impl Automaton {
    /// Knows the duplicates of up to `depth` moves on a board of this size.
    pub fn new(grid: &Grid, depth: usize) -> Self {
        let duplicates = duplicates(grid, depth);
        // As in the Aho-Corasick algorithm, a state is the longest end of the moves so far that begins a duplicate.
        let mut states = HashMap::<Sequence, u16>::from_iter([(1, 0)]);
        let mut prefixes = vec![1];
        for duplicate in duplicates {
            if prefixes.len() + depth >= DEAD.into() {
                break;
            }
            states.insert(duplicate, DEAD);
            for prefix in (1..length(duplicate)).map(|dropped| duplicate >> (2 * dropped)) {
                states.entry(prefix).or_insert_with(|| {
                    prefixes.push(prefix);
                    prefixes.len() as u16 - 1
                });
            }
        }
        let state_after =
            |moves: Sequence| (0..=length(moves)).rev().find_map(|length| states.get(&suffix(moves, length)).copied());
        let row = |prefix: &Sequence| [0, 1, 2, 3].map(|direction| state_after(prefix << 2 | direction).unwrap_or(0));
        Self(prefixes.iter().map(row).collect())
    }
}

/// The duplicates that contain no other, the shortest first, by breadth-first search.
fn duplicates(grid: &Grid, depth: usize) -> Vec<Sequence> {
    let hasher = foldhash::quality::FixedState::default();
    // By the hash of its effect, the first sequence. A collision only hides a duplicate.
    let mut first = HashMap::<u64, Sequence>::from_iter([(hasher.hash_one(Effect::of(1).tiles), 1)]);
    let (mut layer, mut duplicates) = (vec![1], Vec::new());
    for moves in 1..=depth as u32 {
        let longer = layer.iter().flat_map(|sequence| (0..4).map(move |direction| sequence << 2 | direction));
        let candidates = longer.filter(|&sequence| layer.binary_search(&suffix(sequence, moves - 1)).is_ok());
        let is_kept = |&sequence: &Sequence| {
            let Effect { tiles, rows, columns } = Effect::of(sequence);
            if rows.count_ones() as usize > grid.rows() || columns.count_ones() as usize > grid.columns() {
                return false;
            }
            let earlier =
                Some(*first.entry(hasher.hash_one(tiles)).or_insert(sequence)).filter(|&earlier| earlier != sequence);
            let is_duplicate = earlier.map(Effect::of).is_some_and(|earlier| {
                earlier.tiles == tiles && earlier.rows & !rows == 0 && earlier.columns & !columns == 0
            });
            duplicates.extend(is_duplicate.then_some(sequence));
            !is_duplicate
        };
        layer = candidates.filter(is_kept).collect();
    }
    duplicates
}

/// The puzzle, with moves that carry the automaton's state.
pub(crate) struct Pruned<'a> {
    pub puzzle: &'a Tiles,
    pub automaton: &'a Automaton,
}

impl Pruned<'_> {
    #[inline(always)]
    fn tagged(&self, state: u16, moves: impl Iterator<Item = Move>) -> impl Iterator<Item = Move> {
        // Where all solutions are wanted, the search goes on past a duplicate.
        let next = self.automaton.0.get(usize::from(state)).unwrap_or(&[DEAD; 4]);
        moves.map(move |mv| Move { state: next[mv.direction()], ..mv })
    }
}

impl Puzzle for Pruned<'_> {
    type State = Board;
    type Move = Move;

    #[inline]
    fn moves(&self, board: &Board) -> impl Iterator<Item = Move> {
        self.tagged(0, self.puzzle.moves(board))
    }

    #[inline]
    fn moves_after(&self, board: &Board, last: &Move) -> impl Iterator<Item = Move> {
        self.tagged(last.state, self.puzzle.moves_after(board, last))
    }

    #[inline]
    fn is_reordering(&self, last: &Move, next: &Move) -> bool {
        next.state == DEAD && last.state != DEAD
    }

    #[inline]
    fn apply(&self, board: &mut Board, mv: &Move) {
        self.automaton.0.get(usize::from(mv.state)).map(prefetch);
        self.puzzle.apply(board, mv);
    }

    #[inline]
    fn undo(&self, board: &mut Board, mv: &Move) {
        self.puzzle.undo(board, mv);
    }

    #[inline]
    fn is_goal(&self, board: &Board) -> bool {
        self.puzzle.is_goal(board)
    }
}
