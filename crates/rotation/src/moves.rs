//! The rules as the search sees them.

use idastar::Puzzle;

use crate::{Board, Move, Rotation};

impl Puzzle for Rotation {
    type State = Board;
    type Move = Move;

    fn moves(&self, _: &Board) -> impl Iterator<Item = Move> {
        self.lines()
    }

    fn moves_after(&self, _: &Board, last: &Move) -> impl Iterator<Item = Move> {
        self.successors(*last)
    }

    #[inline]
    fn is_reordering(&self, last: &Move, next: &Move) -> bool {
        self.pairs.is_reordering(last.index(), next.index())
    }

    fn apply(&self, board: &mut Board, mv: &Move) {
        self.pull(&mut board.masks, *mv);
    }

    fn undo(&self, board: &mut Board, mv: &Move) {
        self.push(&mut board.masks, *mv);
    }

    fn is_goal(&self, board: &Board) -> bool {
        self.is_covered(&board.masks)
    }
}

impl Rotation {
    #[inline]
    fn successors(&self, last: Move) -> impl Iterator<Item = Move> {
        self.pairs.after(last.index()).map(Move::new)
    }

    #[inline(always)]
    fn pull(&self, masks: &mut [u64], mv: Move) {
        let pull = &self.pulls[mv.index()];
        masks.iter_mut().for_each(|mask| *mask = pull.apply(*mask));
    }

    #[inline(always)]
    fn push(&self, masks: &mut [u64], mv: Move) {
        let push = &self.lines[mv.index()].push;
        masks.iter_mut().for_each(|mask| *mask = push.apply(*mask));
    }

    #[inline]
    fn is_covered(&self, masks: &[u64]) -> bool {
        masks.iter().any(|mask| mask & self.targets == self.targets)
    }
}

/// The same rules for only the `N` symbols that can win, whose masks then stay in registers.
pub(crate) struct Contenders<'a, const N: usize>(pub &'a Rotation);

impl<const N: usize> Puzzle for Contenders<'_, N> {
    type State = [u64; N];
    type Move = Move;

    #[inline]
    fn moves(&self, _: &[u64; N]) -> impl Iterator<Item = Move> {
        self.0.lines()
    }

    #[inline]
    fn moves_after(&self, _: &[u64; N], last: &Move) -> impl Iterator<Item = Move> {
        self.0.successors(*last)
    }

    #[inline]
    fn is_reordering(&self, last: &Move, next: &Move) -> bool {
        self.0.is_reordering(last, next)
    }

    #[inline(always)]
    fn apply(&self, masks: &mut [u64; N], mv: &Move) {
        self.0.pull(masks, *mv);
    }

    #[inline(always)]
    fn undo(&self, masks: &mut [u64; N], mv: &Move) {
        self.0.push(masks, *mv);
    }

    #[inline]
    fn is_goal(&self, masks: &[u64; N]) -> bool {
        self.0.is_covered(masks)
    }
}
