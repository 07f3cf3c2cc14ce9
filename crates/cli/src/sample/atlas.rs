//! Drawing boards from a table of all distances.

use idastar::Cost;
use idastar::table::Layers;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::Dice;

/// Why there is no board to give.
pub enum Miss {
    NoSuchBoard,
    GaveUp,
}

pub trait Atlas<Board> {
    /// Uniform over the solvable boards.
    fn uniform(&mut self, count: usize, dice: &mut Dice) -> Vec<Board>;

    fn at(&mut self, distance: Cost, count: usize, dice: &mut Dice) -> Result<Vec<Board>, Miss>;
}

fn sorted_draws(below: u64, count: usize, dice: &mut Dice) -> Vec<u64> {
    let mut draws: Vec<u64> = (0..count).map(|_| dice.random_range(0..below)).collect();
    draws.sort_unstable();
    draws
}

impl<L: Layers> Atlas<L::State> for L {
    fn uniform(&mut self, count: usize, dice: &mut Dice) -> Vec<L::State> {
        let histogram = self.histogram();
        let draws = sorted_draws(histogram.iter().sum(), count, dice);
        let (mut boards, mut nearer) = (Vec::new(), 0);
        for (distance, size) in (0..).zip(histogram) {
            let ordinals = draws[boards.len()..].iter().map(|draw| draw - nearer).take_while(|&ordinal| ordinal < size);
            boards.extend(self.pick(distance, &ordinals.collect::<Vec<_>>()));
            nearer += size;
        }
        boards.shuffle(dice);
        boards
    }

    fn at(&mut self, distance: Cost, count: usize, dice: &mut Dice) -> Result<Vec<L::State>, Miss> {
        let size = usize::try_from(distance).ok().and_then(|distance| self.histogram().get(distance).copied());
        let mut boards = self.pick(distance, &sorted_draws(size.ok_or(Miss::NoSuchBoard)?, count, dice));
        boards.shuffle(dice);
        Ok(boards)
    }
}
