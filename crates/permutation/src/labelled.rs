//! The rules as the search sees them: a label on each cell, and a cell for each of the goal's.

use std::hash::{Hash, Hasher};

use idastar::Puzzle;

use crate::cell_map::{CellMap, Cells, at};
use crate::moves::{Move, Moves};
use crate::pieces::Pieces;

#[derive(Clone, Debug)]
pub(crate) struct Labelled {
    pub labels: Cells,
    /// For each cell of the goal, where its piece now is. Equal pieces are told apart in no particular way, so this is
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
    /// `None` unless the board has the goal's pieces, each in its orbit.
    pub fn new(pieces: &Pieces, symbols: &Cells) -> Option<Self> {
        let (labels, mut places) = (pieces.labels_of(symbols)?, CellMap::identity().0);
        let (cells, mut homes_done, mut cells_taken) = (pieces.frames.len(), 0u64, 0u64);
        for home in 0..cells {
            if homes_done >> home & 1 == 0 {
                let cell = (0..cells)
                    .find(|&cell| cells_taken >> cell & 1 == 0 && labels[cell] == pieces.goal_labels[home])?;
                pieces.frames[home]
                    .iter()
                    .zip(&pieces.frames[cell])
                    .for_each(|(&home, &cell)| places[usize::from(home)] = cell);
                (homes_done, cells_taken) = (homes_done | pieces.piece(home), cells_taken | pieces.piece(cell));
            }
        }
        Some(Self { labels, places })
    }
}

pub(crate) struct LabelledRules<'a> {
    moves: &'a Moves,
    goal: &'a Cells,
    /// The cells, in groups of 16.
    groups: usize,
}

impl<'a> LabelledRules<'a> {
    pub fn new(moves: &'a Moves, pieces: &'a Pieces) -> Self {
        Self { moves, goal: &pieces.goal_labels, groups: pieces.frames.len().div_ceil(16) }
    }

    /// What a move does, and its inverse.
    #[inline(always)]
    pub fn maps(&self, mv: Move) -> [&CellMap; 2] {
        [&self.moves.maps[mv.index()], &self.moves.inverses[mv.index()]]
    }

    #[inline(always)]
    fn permute(&self, state: &mut Labelled, map: &CellMap, inverse: &CellMap) {
        let before = state.labels;
        let (labels, places) = (state.labels.as_chunks_mut::<16>().0, state.places.as_chunks_mut::<16>().0);
        for ((labels, places), sources) in
            labels.iter_mut().zip(places).zip(inverse.0.as_chunks::<16>().0).take(self.groups)
        {
            for lane in 0..16 {
                (labels[lane], places[lane]) = (at(&before, sources[lane]), map.of(places[lane]));
            }
        }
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
        self.moves.after(*last)
    }

    #[inline(always)]
    fn is_reordering(&self, last: &Move, next: &Move) -> bool {
        self.moves.is_reordering(*last, *next)
    }

    #[inline(always)]
    fn apply(&self, state: &mut Labelled, mv: &Move) {
        let [map, inverse] = self.maps(*mv);
        self.permute(state, map, inverse);
    }

    #[inline(always)]
    fn undo(&self, state: &mut Labelled, mv: &Move) {
        let [map, inverse] = self.maps(*mv);
        self.permute(state, inverse, map);
    }

    #[inline]
    fn is_goal(&self, state: &Labelled) -> bool {
        state.labels == *self.goal
    }
}
