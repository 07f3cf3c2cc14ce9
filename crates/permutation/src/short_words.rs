//! Some solution for any board, however far out of reach the shortest is (Minkwitz's method).
//!
//! This is the group's stabiliser chain again, with a sequence of moves for each element. A board is solved cell by
//! cell, by sequences that leave the solved cells alone. Random products and conjugates of those found so far are
//! sifted through the chain, and replace longer ones. The solutions are tens to hundreds of moves long.

use idastar::Product;
use idastar::table::Build;

use crate::cell_map::{CellMap, Cells};
use crate::group::{Membership, sort};
use crate::moves::{Move, Moves};
use crate::rules::Permutation;

const TRIES_PER_ROUND: usize = 4096;
/// Rounds go on for this long after the chain is complete, and end at the second even if it is not.
const POLISHING_ROUNDS: usize = 16;
const MOST_ROUNDS: usize = 128;
/// While the chain has gaps, the length allowed grows from the first to the second.
const FIRST_LENGTH: usize = 12;
const LONGEST: usize = 2000;

/// An element of the group, with moves that make it.
#[derive(Clone)]
struct Word {
    map: CellMap,
    moves: Vec<Move>,
}

pub(crate) struct ShortWords {
    /// By level and cell, as in the group's chain.
    levels: Vec<Vec<Option<Word>>>,
}

struct Finder<'a> {
    moves: &'a Moves,
    /// For each move, the moves that take it back, unless they are too many.
    reversals: Vec<Option<Vec<Move>>>,
    words: ShortWords,
    /// The level and cell of each word found.
    found: Vec<(usize, usize)>,
    longest: usize,
    random: u64,
}

/// Appends moves, and merges or cancels them where they meet.
fn append(all: &Moves, moves: &mut Vec<Move>, more: &[Move]) {
    for mut next in more.iter().copied().map(Some) {
        while let Some((&last, second)) = moves.last().zip(next) {
            next = match all.pairs.product(last.index(), second.index()) {
                Product::Nothing => None,
                Product::Single(both) => Some(Move::new(both.into())),
                Product::EarlierPair | Product::New => break,
            };
            moves.pop();
        }
        moves.extend(next);
    }
}

impl ShortWords {
    /// The most memory that the words take.
    pub fn bytes(cells: usize) -> u128 {
        (cells * cells * (size_of::<Word>() + LONGEST / 2)) as u128
    }

    /// `None` if the build is cancelled.
    pub fn find(puzzle: &Permutation, build: &Build) -> Option<Self> {
        let (cells, moves) = (puzzle.cell_count(), &*puzzle.moves);
        let wanted = puzzle.group().levels.iter().flatten().flatten().count() - cells;
        let reversal = |mv: Move| {
            let inverse = moves
                .all()
                .find(|&back| moves.pairs.product(mv.index(), back.index()) == Product::Nothing)
                .map(|back| vec![back]);
            let repeats = || moves.maps[mv.index()].powers().take(LONGEST).count();
            inverse.or_else(|| Some(vec![mv; repeats()]).filter(|repeated| repeated.len() < LONGEST))
        };
        let level = |own| {
            (0..cells).map(|cell| (cell == own).then(|| Word { map: CellMap::identity(), moves: Vec::new() })).collect()
        };
        let (reversals, words) =
            (moves.all().map(reversal).collect(), Self { levels: (0..cells).map(level).collect() });
        let mut finder = Finder { moves, reversals, words, found: Vec::new(), longest: FIRST_LENGTH, random: 1 };
        let mut polished = 0;
        for _ in 0..MOST_ROUNDS {
            let before = finder.found.len();
            build.step(|| (0..TRIES_PER_ROUND).for_each(|_| _ = finder.try_one()))?;
            polished += usize::from(finder.found.len() == wanted);
            if polished == POLISHING_ROUNDS {
                break;
            } else if polished == 0 && finder.found.len() - before <= wanted / 32 {
                finder.longest = (finder.longest * 5 / 4).min(LONGEST);
            }
        }
        Some(finder.words)
    }

    /// Moves that turn `labels` into `goal`, unless the chain has a gap in the way.
    pub fn solve(&self, all: &Moves, labels: &Cells, goal: &Cells) -> Option<Vec<Move>> {
        let (mut chosen, mut moves) = (Vec::new(), Vec::new());
        let elements =
            |level: usize, cell: usize| self.levels[level][cell].as_ref().map(|word| (word.moves.len(), &word.map));
        let Membership::Yes = sort(labels, goal, self.levels.len(), &elements, &mut chosen) else { return None };
        for (level, cell) in self.levels.iter().zip(chosen) {
            append(all, &mut moves, &level[cell].as_ref()?.moves);
        }
        Some(moves)
    }
}

impl Finder<'_> {
    /// A fixed pseudo-random sequence, so that solutions repeat.
    fn below(&mut self, limit: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.random >> 32) * limit as u64) >> 32) as usize
    }

    fn product(&self, mut first: Word, second: &Word) -> Word {
        append(self.moves, &mut first.moves, &second.moves);
        Word { map: first.map.then(&second.map), ..first }
    }

    fn inverse(&self, word: &Word) -> Option<Word> {
        let mut moves = Vec::new();
        for mv in word.moves.iter().rev() {
            moves.extend(self.reversals[mv.index()].as_ref().filter(|_| moves.len() < LONGEST)?);
        }
        Some(Word { map: word.map.inverse(), moves })
    }

    /// From one to `most` random moves.
    fn random_moves(&mut self, most: usize) -> Option<Word> {
        let mut word = Word { map: CellMap::identity(), moves: Vec::new() };
        for _ in 0..=self.below(most) {
            let mv = self.moves.all().nth(self.below(self.moves.maps.len()))?;
            word = self.product(word, &Word { map: self.moves.maps[mv.index()], moves: vec![mv] });
        }
        Some(word)
    }

    fn random_found(&mut self) -> Option<Word> {
        let index = self.below(self.found.len());
        self.found.get(index).and_then(|&(level, cell)| self.words.levels[level][cell].clone())
    }

    /// Commutators move few cells, and so belong deep in the chain; conjugates carry them to other cells.
    fn try_one(&mut self) -> Option<()> {
        let word = match self.below(8) {
            0 => self.random_moves(6)?,
            1 | 2 => {
                let (a, b) = (self.random_moves(3)?, self.random_moves(1)?);
                let backward = self.product(self.inverse(&a)?, &self.inverse(&b)?);
                self.product(self.product(a, &b), &backward)
            }
            3 | 4 => {
                let (first, second) = (self.random_found()?, self.random_found()?);
                self.product(first, &second)
            }
            _ => {
                let (known, setup) = (self.random_found()?, self.random_moves(2)?);
                let back = self.inverse(&setup)?;
                self.product(self.product(setup, &known), &back)
            }
        };
        self.sift(word)
    }

    fn sift(&mut self, mut word: Word) -> Option<()> {
        for level in 0..self.words.levels.len() {
            let image = usize::from(word.map.0[level]);
            if word.moves.len() > self.longest {
                break;
            } else if image == level {
                continue;
            }
            let source = word.map.0.iter().position(|&to| usize::from(to) == level)?;
            let back = self.words.levels[level][image].clone();
            self.keep_if_shorter(level, source, &word);
            if back.as_ref().is_none_or(|back| back.moves.len() > word.moves.len()) {
                self.inverse(&word).inspect(|inverse| self.keep_if_shorter(level, image, inverse));
            }
            word = self.product(word, &back?);
        }
        Some(())
    }

    fn keep_if_shorter(&mut self, level: usize, cell: usize, word: &Word) {
        let slot = &mut self.words.levels[level][cell];
        self.found.extend(slot.is_none().then_some((level, cell)));
        if slot.as_ref().is_none_or(|known| word.moves.len() < known.moves.len()) {
            *slot = Some(word.clone());
        }
    }
}
