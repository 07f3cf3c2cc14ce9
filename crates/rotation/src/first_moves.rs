//! The classic puzzle's table. With each distance it has the first move that leads nearer, so a search tries no other.
//!
//! This is the one piece of code for a classic board alone. Its table is built with the crate, because a contest's whole run takes
//! less time than building it would. Skipping the earlier moves then makes a large batch faster too; docs/performance.md has both gains.

use std::hint::select_unpredictable;

use idastar::strategy::{Job, Representation};
use idastar::table::{Space, Table};
use idastar::{Budget, Cost, Heuristic, Puzzle};

use crate::classic::{self, MOVE_BITS};
use crate::estimates::{keep_nearest, padded};
use crate::moves::Contenders;
use crate::placements::Placements;
use crate::{Board, Move, Rotation};

/// For each placement, its distance in the high bits and its first move in the low ones.
static ENTRIES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classic.table"));

impl Rotation {
    /// Whether these are the classic rules, with the lines under any names.
    pub(crate) fn has_classic_rules(&self) -> bool {
        let pulls = classic::pulls();
        (self.cell_count(), self.targets) == (classic::CELLS, classic::targets())
            && pulls.iter().all(|pull| self.pulls.contains(pull))
            && self.pulls.iter().all(|pull| pulls.contains(pull))
    }
}

/// The built-in table, for a puzzle whose moves are also in the classic order.
pub(crate) struct FirstMoves(pub Placements);

impl Representation<Rotation> for FirstMoves {
    #[inline]
    fn with_rules<J: Job<Move>>(&self, puzzle: &Rotation, start: &Board, job: J) -> J::Output {
        let mut masks = puzzle.contenders(start).collect();
        keep_nearest(&mut masks, |mask| (ENTRIES[self.0.rank(mask)] >> MOVE_BITS).into());
        if masks.len() == 1 {
            self.with_symbols::<J, 1>(puzzle, &masks, job)
        } else {
            self.with_symbols::<J, 3>(puzzle, &masks, job)
        }
    }
}

impl FirstMoves {
    /// Just the distances, which hold for the moves in any order.
    pub fn distances() -> Table<Placements> {
        Table::from_distances(classic::placements(), ENTRIES.iter().map(|entry| entry >> MOVE_BITS).collect())
    }

    #[inline]
    fn with_symbols<J: Job<Move>, const N: usize>(&self, puzzle: &Rotation, masks: &[u64], job: J) -> J::Output {
        let pruned = Pruned::<N>(Contenders(puzzle), self);
        job.run(&pruned, &pruned, &self.look_up(padded(masks)))
    }

    /// The least entry has the least distance, and of the symbols at that distance the earliest move. A symbol that has fallen
    /// behind wins no shortest solution. So it gives way to a copy of the leader, whose entries are likelier to be in the cache.
    #[inline(always)]
    fn look_up<const N: usize>(&self, mut masks: [u64; N]) -> Position<N> {
        // Not `map` and `fold`, which the compiler may leave as calls.
        let (mut entries, mut entry, mut leader) = ([0; N], u8::MAX, 0);
        for (own, mask) in entries.iter_mut().zip(&masks) {
            *own = ENTRIES[self.0.rank(mask)];
            (entry, leader) = select_unpredictable(*own < entry, (*own, *mask), (entry, leader));
        }
        for (own, mask) in entries.iter().zip(&mut masks).filter(|_| N > 1) {
            *mask = select_unpredictable(own >> MOVE_BITS == entry >> MOVE_BITS, *mask, leader);
        }
        Position { masks, entry }
    }
}

/// Symbols of eight blocks each, with the least of their entries.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Position<const N: usize> {
    masks: [u64; N],
    entry: u8,
}

impl<const N: usize> Position<N> {
    #[inline(always)]
    fn distance(&self) -> Cost {
        (self.entry >> MOVE_BITS).into()
    }
}

/// The rules, less the moves that the table rules out. It is its own exact heuristic.
struct Pruned<'a, const N: usize>(Contenders<'a, N>, &'a FirstMoves);

impl<const N: usize> Puzzle for Pruned<'_, N> {
    type State = Position<N>;
    type Move = Move;

    #[inline]
    fn moves(&self, position: &Position<N>) -> impl Iterator<Item = Move> {
        self.0.moves(&position.masks)
    }

    #[inline(always)]
    fn moves_within(&self, position: &Position<N>, _: Option<&Move>, budget: Budget<'_>) -> impl Iterator<Item = Move> {
        let has_no_spare_move = budget.left() <= position.distance();
        self.0.0.lines_from(if has_no_spare_move { usize::from(position.entry) % (1 << MOVE_BITS) } else { 0 })
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position<N>, mv: &Move) {
        self.0.apply(&mut position.masks, mv);
        *position = self.1.look_up(position.masks);
    }

    #[inline]
    fn is_goal(&self, position: &Position<N>) -> bool {
        position.distance() == 0
    }
}

impl<const N: usize> Heuristic<Self> for Pruned<'_, N> {
    type Memo = Cost;
    const EXACT: bool = true;
    const INCREMENTAL: bool = false;

    #[inline(always)]
    fn evaluate(&self, _: &Self, position: &Position<N>) -> Cost {
        position.distance()
    }

    #[inline(always)]
    fn estimate(&self, &distance: &Cost) -> Option<Cost> {
        Some(distance)
    }
}
