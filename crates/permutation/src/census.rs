//! The distances of all the boards that can be reached.

use arrayvec::ArrayVec;
use idastar::table::{Build, Census, Layers, MixedRadix, Space, Table, TooLarge, census_within};
use idastar::{Cost, End, Reached, set_bits};

use crate::cell_map::{CellMap, Cells, MOST_CELLS};
use crate::labelled::Labelled;
use crate::rules::{Board, Permutation};

/// Where all pieces differ, boards are the elements of the group, and its stabiliser chain ranks just those. An element
/// is known by where it takes the *base*: the cells whose levels have more than one element.
struct Elements {
    puzzle: Permutation,
    base: Vec<Level>,
    radices: MixedRadix,
}

struct Level {
    cell: u8,
    /// By cell, its digit.
    digits: Cells,
    /// By digit, the element that brings that cell to this level's, and its inverse.
    elements: Vec<(CellMap, CellMap)>,
}

type Images = ArrayVec<u8, MOST_CELLS>;

impl Elements {
    fn new(puzzle: &Permutation) -> Self {
        let level = |(cell, elements): (u8, &[Option<CellMap>; MOST_CELLS])| Level {
            cell,
            digits: std::array::from_fn(|source| elements[..source].iter().flatten().count() as u8),
            elements: elements.iter().flatten().map(|element| (*element, element.inverse())).collect(),
        };
        let base: Vec<Level> =
            (0..).zip(&puzzle.group().levels).map(level).filter(|level| level.elements.len() > 1).collect();
        Self { puzzle: puzzle.clone(), radices: MixedRadix::new(base.iter().map(|level| level.elements.len())), base }
    }

    /// Each level's digit, found by sifting the images through the chain.
    #[inline]
    fn digits(&self, images: &Images) -> impl Iterator<Item = usize> {
        let mut images = images.clone();
        self.base.iter().enumerate().map(move |(index, level)| {
            let digit = usize::from(level.digits[usize::from(images[index])]);
            images[index + 1..].iter_mut().for_each(|image| *image = level.elements[digit].0.of(*image));
            digit
        })
    }

    /// The goal, after the element with these digits.
    fn board(&self, digits: impl Iterator<Item = usize>) -> Board {
        let steps: Vec<&CellMap> =
            self.base.iter().zip(digits).map(|(level, digit)| &level.elements[digit].1).collect();
        Board(steps.into_iter().rev().fold(self.puzzle.goal().0, |symbols, step| step.carry(&symbols)))
    }
}

impl Space for Elements {
    type State = Images;

    fn size(&self) -> u128 {
        self.radices.size()
    }

    fn least_solvable(&self) -> u128 {
        self.size()
    }

    #[inline]
    fn rank(&self, images: &Images) -> usize {
        self.radices.rank(self.digits(images))
    }

    #[inline]
    fn unrank(&self, rank: usize) -> Images {
        let (mut digits, mut images) = ([0; MOST_CELLS], self.base.iter().map(|level| level.cell).collect::<Images>());
        self.radices.unrank(rank, &mut digits);
        for (index, level) in self.base.iter().enumerate().rev() {
            images[index..].iter_mut().for_each(|image| *image = level.elements[digits[index]].1.of(*image));
        }
        images
    }

    fn goals(&self, mut visit: impl FnMut(Images)) {
        visit(self.base.iter().map(|level| level.cell).collect());
    }

    #[inline]
    fn predecessors(&self, images: &Images, visit: impl FnMut(Images)) {
        self.puzzle
            .moves
            .inverses
            .iter()
            .map(|inverse| images.iter().map(|&image| inverse.of(image)).collect())
            .for_each(visit);
    }

    #[inline]
    fn any_successor(&self, images: &Images, test: impl FnMut(Images) -> bool) -> Option<bool> {
        Some(self.puzzle.moves.maps.iter().map(|map| images.iter().map(|&image| map.of(image)).collect()).any(test))
    }
}

/// The table of all elements, as one of boards.
struct Distances(Table<Elements>);

impl Layers for Distances {
    type State = Board;

    fn distance(&self, board: &Board) -> Option<Cost> {
        let Elements { puzzle, base, .. } = self.0.space();
        let places =
            CellMap(Labelled::new(&puzzle.pieces, &board.0).filter(|_| puzzle.obstacle(board).is_none())?.places);
        self.0.distance(&base.iter().map(|level| places.of(level.cell)).collect())
    }

    fn histogram(&self) -> Vec<u64> {
        self.0.histogram()
    }

    fn pick(&self, distance: Cost, ordinals: &[u64]) -> Vec<Board> {
        self.0
            .pick(distance, ordinals)
            .iter()
            .map(|images| self.0.space().board(self.0.space().digits(images)))
            .collect()
    }
}

impl Permutation {
    /// The number of solvable boards where all pieces differ, and otherwise an upper bound on it. It saturates.
    #[cfg(feature = "kit")]
    pub(crate) fn positions(&self) -> u128 {
        // The ways to arrange each orbit's labels: a product of binomials, built up one cell at a time.
        let mut arrangements: u128 = 1;
        for cell in 0..self.cell_count() {
            let so_far = |cells: u64| set_bits(cells).take_while(|&other| other <= cell).count() as u128;
            let Some(product) = arrangements.checked_mul(so_far(self.pieces.orbits[cell])) else {
                return self.group().order();
            };
            arrangements = product / so_far(self.pieces.like(cell));
        }
        arrangements.min(self.group().order())
    }

    /// Counts the boards at each distance from the goal.
    ///
    /// # Errors
    /// If that takes more than `memory` bytes.
    pub fn census(&self, memory: usize) -> Result<Census<Board>, TooLarge> {
        self.census_within(memory, &Build::new())
    }

    pub(crate) fn census_within(&self, memory: usize, build: &Build) -> Result<Census<Board>, TooLarge> {
        if !self.pieces.all_differ() {
            let (reached, end) = self.reach_goal(memory, build)?;
            return reached.census(end, memory);
        }
        let elements = Elements::new(self);
        Ok(census_within(&elements, memory, build)?.map(|images| elements.board(elements.digits(&images))))
    }

    /// Where some pieces are equal, no ranking covers just the solvable boards, so they are kept in a hash set.
    fn reach_goal(&self, memory: usize, build: &Build) -> Result<(Reached<Board>, End), TooLarge> {
        // The elements that give the same board differ only in how they shuffle equal cells.
        let equal_before =
            |cell: usize| set_bits(self.pieces.like(cell)).take_while(|&other| other <= cell).count() as u128;
        let shuffles = (0..self.cell_count()).map(equal_before).fold(1, u128::saturating_mul);
        Reached::<Board>::may_fit(self.group().order() / shuffles, memory)?;
        let predecessors = |board: &Board, visit: &mut dyn FnMut(Board)| {
            self.moves.inverses.iter().for_each(|inverse| visit(Board(inverse.carry(&board.0))));
        };
        Ok(Reached::backward([self.goal()], predecessors, memory, build))
    }

    /// The distance of every board.
    ///
    /// # Errors
    /// If that takes more than `memory` bytes.
    pub fn distances(&self, memory: usize) -> Result<Box<dyn Layers<State = Board> + Send + Sync>, TooLarge> {
        if self.pieces.all_differ() {
            return Ok(Box::new(Distances(Table::build(Elements::new(self), memory)?)));
        }
        let (reached, end) = self.reach_goal(memory, &Build::new())?;
        reached.census(end, memory).map(|_| Box::new(reached) as _)
    }

    /// Boards drawn uniformly from the solvable ones, given a uniform number below any limit.
    #[cfg(feature = "kit")]
    pub(crate) fn random_boards(&self, count: usize, mut below: impl FnMut(usize) -> usize) -> Vec<Board> {
        let elements = Elements::new(self);
        (0..count).map(|_| elements.board(elements.base.iter().map(|level| below(level.elements.len())))).collect()
    }
}
