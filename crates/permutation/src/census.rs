//! The distances of all the boards that can be reached.

use arrayvec::ArrayVec;
use foldhash::HashMap;
use idastar::table::{Census, Layers, MixedRadix, Space, Table, TooLarge, census};
use idastar::{Cost, Puzzle, set_bits};

use crate::perm::{Cells, MOST_CELLS, Perm};
use crate::rules::{Board, Permutation};

/// The memory for a board in a hash table that grows, and in its layer.
const HASHED_BYTES: u128 = 4 * size_of::<Board>() as u128;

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
    elements: Vec<(Perm, Perm)>,
}

type Images = ArrayVec<u8, MOST_CELLS>;

impl Elements {
    fn new(puzzle: &Permutation) -> Self {
        let level = |(cell, elements): (u8, &[Option<Perm>; MOST_CELLS])| Level {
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
        let steps: Vec<&Perm> = self.base.iter().zip(digits).map(|(level, digit)| &level.elements[digit].1).collect();
        Board(steps.into_iter().rev().fold(self.puzzle.goal().0, |symbols, step| step.carry(&symbols)))
    }
}

impl Space for Elements {
    type State = Images;

    fn size(&self) -> u128 {
        self.radices.size()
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
        Some(self.puzzle.moves.perms.iter().map(|perm| images.iter().map(|&image| perm.of(image)).collect()).any(test))
    }
}

enum Distances {
    Ranked(Box<Table<Elements>>),
    /// Where some pieces are equal, no ranking covers just the boards that can be reached.
    Hashed {
        distances: HashMap<Board, u32>,
        layers: Vec<Vec<Board>>,
    },
}

impl Layers for Distances {
    type State = Board;

    fn distance(&self, board: &Board) -> Option<Cost> {
        match self {
            Self::Ranked(table) => {
                let places = Perm(table.space().puzzle.labelled(board).ok()?.places);
                table.distance(&table.space().base.iter().map(|level| places.of(level.cell)).collect())
            }
            Self::Hashed { distances, .. } => distances.get(board).map(|&distance| distance.into()),
        }
    }

    fn histogram(&self) -> Vec<u64> {
        match self {
            Self::Ranked(table) => table.histogram(),
            Self::Hashed { layers, .. } => layers.iter().map(|layer| layer.len() as u64).collect(),
        }
    }

    fn pick(&self, distance: Cost, ordinals: &[u64]) -> Vec<Board> {
        match self {
            Self::Ranked(table) => table
                .pick(distance, ordinals)
                .iter()
                .map(|images| table.space().board(table.space().digits(images)))
                .collect(),
            Self::Hashed { layers, .. } => ordinals
                .iter()
                .map_while(|&ordinal| layers.get(distance as usize)?.get(ordinal as usize).copied())
                .collect(),
        }
    }
}

impl Permutation {
    /// The number of solvable boards where all pieces differ, and otherwise an upper bound on it. It saturates.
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
    /// At once, if that may take more than `memory` bytes.
    pub fn census(&self, memory: usize) -> Result<Census<Board>, TooLarge> {
        if self.pieces.all_differ() {
            let elements = Elements::new(self);
            let Census { histogram, hardest, .. } = census(&elements, memory)?;
            return Ok(Census::new(histogram, hardest.iter().map(|images| elements.board(elements.digits(images)))));
        }
        let distances = self.distances(memory)?;
        let (histogram, ordinals) = (distances.histogram(), Vec::from_iter(0..Census::<Board>::SAMPLES as u64));
        let hardest = distances.pick(histogram.len() as Cost - 1, &ordinals);
        Ok(Census::new(histogram, hardest))
    }

    /// The distance of every board.
    ///
    /// # Errors
    /// If that may take more than `memory` bytes.
    pub fn distances(&self, memory: usize) -> Result<impl Layers<State = Board> + Send + Sync + use<>, TooLarge> {
        if self.pieces.all_differ() {
            return Ok(Distances::Ranked(Box::new(Table::build(Elements::new(self), memory)?)));
        }
        TooLarge::check(self.positions(), self.positions().saturating_mul(HASHED_BYTES), memory)?;
        let (mut distances, mut layers) = (HashMap::from_iter([(self.goal(), 0)]), vec![vec![self.goal()]]);
        loop {
            let mut next = Vec::new();
            for (mut board, mv) in
                layers[layers.len() - 1].iter().flat_map(|&board| self.moves.all().map(move |mv| (board, mv)))
            {
                self.undo(&mut board, &mv);
                distances.entry(board).or_insert_with(|| {
                    next.push(board);
                    layers.len() as u32
                });
            }
            if next.is_empty() {
                return Ok(Distances::Hashed { distances, layers });
            }
            layers.push(next);
        }
    }

    /// Boards drawn uniformly from the solvable ones, given a uniform number below any limit.
    #[cfg(feature = "kit")]
    pub(crate) fn random_boards(&self, count: usize, mut below: impl FnMut(usize) -> usize) -> Vec<Board> {
        let elements = Elements::new(self);
        (0..count).map(|_| elements.board(elements.base.iter().map(|level| below(level.elements.len())))).collect()
    }
}
