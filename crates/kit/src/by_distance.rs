//! The solvable positions of one set of pieces.

use std::collections::HashSet;
use std::hash::Hash;

use idastar::table::Layers;
use idastar::{Cost, Reached};

use crate::random::Random;

/// Positions in layers, by their distance to a goal.
pub struct ByDistance<Board> {
    sizes: Vec<u64>,
    /// Gives the position of a layer that has an index.
    board: Box<dyn Fn(usize, usize) -> Board>,
    /// For each layer, the indices that have been drawn.
    drawn: Vec<HashSet<u32>>,
}

impl<Board: 'static> ByDistance<Board> {
    /// The layers of a search from the goals, whose states may have a compact form.
    pub fn new<S: Clone + Eq + Hash + 'static>(reached: Reached<S>, board: impl Fn(&S) -> Board + 'static) -> Self {
        let sizes = Vec::from_iter(reached.histogram().into_iter().filter(|&size| size > 0));
        let board = Box::new(move |distance, index| board(&reached.at(distance)[index]));
        Self { drawn: vec![HashSet::new(); sizes.len()], sizes, board }
    }

    pub(crate) fn map<Other>(self, convert: fn(Board) -> Other) -> ByDistance<Other>
    where
        Other: 'static,
    {
        let Self { sizes, board, drawn } = self;
        ByDistance { sizes, drawn, board: Box::new(move |distance, index| convert(board(distance, index))) }
    }

    /// How many positions lie at each distance.
    pub(crate) fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// The greatest distance, unless there is no position.
    pub(crate) fn depth(&self) -> Option<Cost> {
        (self.sizes.len() as Cost).checked_sub(1)
    }

    pub(crate) fn layer(&self, distance: usize) -> Vec<Board> {
        (0..self.sizes[distance] as usize).map(|index| (self.board)(distance, index)).collect()
    }

    /// A random position at a distance, if there is one. None comes twice until all there have come.
    pub(crate) fn draw(&mut self, distance: Cost, random: &mut Random) -> Option<Board> {
        let distance = usize::try_from(distance).ok()?;
        let (size, drawn) = (*self.sizes.get(distance)? as u32, &mut self.drawn[distance]);
        if drawn.len() == size as usize {
            drawn.clear();
        }
        let index = std::iter::repeat_with(|| random.below(size)).find(|&index| drawn.insert(index))?;
        Some((self.board)(distance, index as usize))
    }
}
