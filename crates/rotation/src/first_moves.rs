//! The classic puzzle's table. With each distance it has the first move that leads nearer, so a search tries no other.

use std::sync::LazyLock;

use idastar::table::{Space, Table};
use idastar::{Budget, Cost, Heuristic, Puzzle};

use crate::classic::{self, MOVE_BITS};
use crate::moves::Contenders;
use crate::placements::Placements;
use crate::{Move, Rotation};

/// For each placement, its distance in the high bits and its first move in the low ones.
static ENTRIES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classic.table"));

impl Rotation {
    /// The distances that were built with the crate, if these are the classic rules under any names.
    pub(crate) fn built_in_table(&self) -> Option<Table<Placements>> {
        static DISTANCES: LazyLock<Vec<u8>> =
            LazyLock::new(|| ENTRIES.iter().map(|entry| entry >> MOVE_BITS).collect());
        self.classic_placements().map(|placements| Table::from_static(placements, &DISTANCES))
    }

    /// The placements of the built-in table, if these are the classic rules under any names.
    fn classic_placements(&self) -> Option<Placements> {
        let pulls = classic::pulls();
        let has_classic_lines =
            pulls.iter().all(|pull| self.pulls.contains(pull)) && self.pulls.iter().all(|pull| pulls.contains(pull));
        has_classic_lines
            .then(classic::placements)
            .filter(|classic| classic.has_layout(self.cell_count(), self.targets))
    }
}

/// The built-in table, for a puzzle whose moves are also in the classic order.
pub(crate) struct FirstMoves(Placements);

impl FirstMoves {
    pub fn of(puzzle: &Rotation) -> Option<Self> {
        (puzzle.pulls == classic::pulls()).then(|| puzzle.classic_placements()).flatten().map(Self)
    }

    /// The distance of a symbol with eight blocks.
    #[inline]
    pub fn distance(&self, mask: u64) -> Cost {
        (ENTRIES[self.0.rank(&mask)] >> MOVE_BITS).into()
    }

    /// The least entry has the least distance, and of the symbols at that distance the earliest move.
    #[inline(always)]
    pub fn look_up<const N: usize>(&self, masks: [u64; N]) -> Position<N> {
        Position { masks, entry: masks.iter().fold(u8::MAX, |least, mask| least.min(ENTRIES[self.0.rank(mask)])) }
    }
}

/// Symbols of eight blocks each, with the least of their entries.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position<const N: usize> {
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
pub(crate) struct Pruned<'a, const N: usize>(pub Contenders<'a, N>, pub &'a FirstMoves);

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
    fn undo(&self, position: &mut Position<N>, mv: &Move) {
        self.0.undo(&mut position.masks, mv);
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
    fn assess(&self, _: &Self, position: &Position<N>) -> Cost {
        position.distance()
    }

    #[inline(always)]
    fn estimate(&self, &distance: &Cost) -> Option<Cost> {
        Some(distance)
    }
}
