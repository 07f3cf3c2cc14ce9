//! The rules as the search sees them: a label on each cell, and a cell for each sticker.

use std::hash::{Hash, Hasher};

use idastar::Puzzle;

use super::Model;
use super::cell_map::{CellMap, Cells};
use super::moves::SmallMoves;
use super::pieces::Pieces;
use super::vector::permute;
use crate::moves::Move;

#[derive(Clone, Debug)]
pub(crate) struct Labelled {
    pub labels: Cells,
    /// For each home, where its sticker now is. Equal pieces are told apart in no particular way, so this is
    /// no part of the position's identity.
    pub places: Cells,
}

impl PartialEq for Labelled {
    fn eq(&self, other: &Self) -> bool {
        self.labels == other.labels
    }
}

impl Eq for Labelled {}

impl Hash for Labelled {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.labels);
    }
}

impl Labelled {
    /// `None` unless the labels are those of the homes.
    pub fn new(pieces: &Pieces, labels: Cells) -> Option<Self> {
        let mut places = CellMap::identity().0;
        let (cells, mut homes_done, mut cells_taken) = (pieces.shapes.frames.len(), 0u64, 0u64);
        for home in 0..cells {
            if homes_done >> home & 1 == 0 {
                let cell = (0..cells)
                    .find(|&cell| cells_taken >> cell & 1 == 0 && labels[cell] == pieces.home_labels[home])?;
                pieces.shapes.frames[home]
                    .iter()
                    .zip(&pieces.shapes.frames[cell])
                    .for_each(|(&home, &cell)| places[usize::from(home)] = cell);
                (homes_done, cells_taken) =
                    (homes_done | pieces.shapes.piece(home), cells_taken | pieces.shapes.piece(cell));
            }
        }
        Some(Self { labels, places })
    }

    /// Makes the move with this map and this inverse.
    #[inline(always)]
    pub fn permute(&mut self, [map, inverse]: [&CellMap; 2]) {
        permute(&mut self.labels, &inverse.0, &mut self.places, &map.0);
    }

    #[inline]
    pub fn is_goal(&self, pieces: &Pieces) -> bool {
        let is_allowed = |(cell, &label): (usize, &u8)| pieces.goal_cells[usize::from(label)] >> cell & 1 == 1;
        if pieces.has_one_goal {
            self.labels == pieces.home_labels
        } else {
            self.labels.iter().enumerate().all(is_allowed)
        }
    }
}

pub(crate) struct LabelledRules<'a> {
    moves: &'a SmallMoves,
    successors: &'a [Vec<Move>],
    pieces: &'a Pieces,
}

impl<'a> LabelledRules<'a> {
    pub fn new(Model { moves, pieces }: &'a Model) -> Self {
        Self { moves, successors: moves.successors(), pieces }
    }

    /// What a move does, and its inverse.
    #[inline(always)]
    pub fn maps(&self, mv: Move) -> [&CellMap; 2] {
        [&self.moves.maps[mv.index()], &self.moves.inverses[mv.index()]]
    }
}

impl Puzzle for LabelledRules<'_> {
    type State = Labelled;
    type Move = Move;

    #[inline]
    fn moves(&self, _: &Labelled) -> impl Iterator<Item = Move> {
        self.moves.all()
    }

    #[inline(always)]
    fn moves_after(&self, _: &Labelled, last: &Move) -> impl Iterator<Item = Move> {
        self.successors[last.index()].iter().copied()
    }

    #[inline(always)]
    fn is_reordering(&self, last: &Move, next: &Move) -> bool {
        self.moves.general.is_reordering(*last, *next)
    }

    #[inline(always)]
    fn apply(&self, state: &mut Labelled, mv: &Move) {
        state.permute(self.maps(*mv));
    }

    #[inline(always)]
    fn undo(&self, state: &mut Labelled, mv: &Move) {
        let [map, inverse] = self.maps(*mv);
        state.permute([inverse, map]);
    }

    #[inline]
    fn is_goal(&self, state: &Labelled) -> bool {
        state.is_goal(self.pieces)
    }
}
