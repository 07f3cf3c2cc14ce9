//! Random solvable boards. Nothing here may depend on the machine or the number of threads.

mod atlas;
mod walks;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use idastar::Cost;
use rand::{RngExt, SeedableRng};

pub use self::atlas::{Atlas, Miss};
use crate::args::Time;
use crate::failure::{Failure, Result};
use crate::game::Game;
use crate::wording::counted;

pub type Dice = rand_chacha::ChaCha8Rng;

pub struct Sampler<'a, G: Game> {
    game: &'a G,
    time: &'a Time,
    memory: usize,
    solver: G::Solver,
    atlas: Option<Box<dyn Atlas<G::State>>>,
    dice: Dice,
}

impl<'a, G: Game> Sampler<'a, G> {
    pub fn new(game: &'a G, seed: u64, time: &'a Time, memory: usize) -> Self {
        Self { game, time, memory, solver: game.best_solver(memory), atlas: None, dice: Dice::seed_from_u64(seed) }
    }

    /// Boards at distances drawn evenly from a range, or uniform ones where there is none.
    pub fn draw(&mut self, count: usize, range: Option<RangeInclusive<Cost>>) -> Result<Vec<G::State>> {
        let Some(range) = range else { return Ok(self.uniform(count)) };
        let distances: Vec<Cost> = (0..count).map(|_| self.dice.random_range(range.clone())).collect();
        self.at(&distances)
    }

    pub fn uniform(&mut self, count: usize) -> Vec<G::State> {
        if let Some(shuffle) = self.game.shuffler() {
            return (0..count).map(|_| shuffle(&mut self.dice)).collect();
        }
        self.map_if(self.game.is_small());
        match &mut self.atlas {
            Some(atlas) => atlas.uniform(count, &mut self.dice),
            None => (0..count).map(|_| walks::mixed(self.game, &mut self.dice)).collect(),
        }
    }

    /// A board at each of these distances.
    pub fn at(&mut self, distances: &[Cost]) -> Result<Vec<G::State>> {
        let mut places = BTreeMap::<Cost, Vec<usize>>::new();
        distances.iter().enumerate().for_each(|(place, &distance)| places.entry(distance).or_default().push(place));
        let mut boards = vec![None; distances.len()];
        // The farthest is the likeliest to fail.
        for (distance, places) in places.into_iter().rev() {
            let length = counted(distance, "move");
            let found = self.all_at(distance, places.len()).map_err(|miss| match miss {
                Miss::NoSuchBoard => {
                    Failure::Bad(format!("no board of this puzzle takes {length}{}", self.farthest(distance)))
                }
                Miss::GaveUp => Failure::Stopped(format!(
                    "gave up looking for a board of {length}; the puzzle is too large to know whether it has one"
                )),
            })?;
            places.into_iter().zip(found).for_each(|(place, board)| boards[place] = Some(board));
        }
        Ok(boards.into_iter().flatten().collect())
    }

    fn all_at(&mut self, distance: Cost, count: usize) -> Result<Vec<G::State>, Miss> {
        self.map_if(self.game.is_small());
        if self.atlas.is_none() {
            let climb = |_| walks::climb(self.game, &self.solver, distance, self.time, &mut self.dice);
            if let Some(boards) = (0..count).map(climb).collect() {
                return Ok(boards);
            }
            // The solver's tables make room for the atlas, whose building no time-out could stop.
            self.solver = self.game.best_solver(self.memory);
            self.map_if(self.time.timeout.is_none());
        }
        self.atlas.as_mut().ok_or(Miss::GaveUp)?.at(distance, count, &mut self.dice)
    }

    /// A remark on the greatest distance, found by halving, as every lower one has boards too.
    fn farthest(&mut self, mut missing: Cost) -> String {
        let mut found = 0;
        while missing - found > 1 {
            let middle = found.midpoint(missing);
            match self.all_at(middle, 1) {
                Ok(_) => found = middle,
                Err(Miss::NoSuchBoard) => missing = middle,
                Err(Miss::GaveUp) => return String::new(),
            }
        }
        format!("; the hardest take {found}")
    }

    fn map_if(&mut self, is_worth_it: bool) {
        if is_worth_it && self.atlas.is_none() {
            self.atlas = self.game.atlas(self.memory);
        }
    }
}
