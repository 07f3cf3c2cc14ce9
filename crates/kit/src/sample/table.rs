//! Drawing boards from a table of all distances.

use idastar::Cost;
use idastar::table::Layers;
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use crate::by_distance::ByDistance;
use crate::extras::{Miss, SampleTable};
use crate::random::Random;

fn sorted_draws(below: u64, count: usize, random: &mut Random) -> Vec<u64> {
    let mut draws: Vec<u64> = (0..count).map(|_| random.0.random_range(0..below)).collect();
    draws.sort_unstable();
    draws
}

impl<L: Layers> SampleTable<L::State> for L {
    fn uniform(&mut self, count: usize, random: &mut Random) -> Vec<L::State> {
        let histogram = self.histogram();
        let draws = sorted_draws(histogram.iter().sum(), count, random);
        let (mut boards, mut nearer) = (Vec::new(), 0);
        for (distance, size) in (0..).zip(histogram) {
            let ordinals = draws[boards.len()..].iter().map(|draw| draw - nearer).take_while(|&ordinal| ordinal < size);
            boards.extend(self.pick(distance, &ordinals.collect::<Vec<_>>()));
            nearer += size;
        }
        random.shuffle(&mut boards);
        boards
    }

    fn all_at(&mut self, distance: Cost, most: u64) -> Option<Vec<L::State>> {
        let size = self.histogram().get(usize::try_from(distance).ok()?).copied().filter(|&size| size <= most)?;
        Some(self.pick(distance, &Vec::from_iter(0..size)))
    }

    fn at(&mut self, distance: Cost, count: usize, random: &mut Random) -> Result<Vec<L::State>, Miss> {
        let size = usize::try_from(distance).ok().and_then(|distance| self.histogram().get(distance).copied());
        let mut boards =
            self.pick(distance, &sorted_draws(size.filter(|&size| size > 0).ok_or(Miss::NoSuchBoard)?, count, random));
        random.shuffle(&mut boards);
        Ok(boards)
    }
}

impl<Board: 'static> SampleTable<Board> for ByDistance<Board> {
    /// A board that is solved already comes only if there is no other.
    fn uniform(&mut self, count: usize, random: &mut Random) -> Vec<Board> {
        let first = usize::from(self.sizes().len() > 1);
        let distances = WeightedIndex::new(&self.sizes()[first..]).expect("a table has a position");
        (0..count).filter_map(|_| self.draw((first + random.0.sample(&distances)) as Cost, random)).collect()
    }

    fn all_at(&mut self, distance: Cost, most: u64) -> Option<Vec<Board>> {
        let distance = usize::try_from(distance).ok()?;
        (*self.sizes().get(distance)? <= most).then(|| self.layer(distance))
    }

    fn at(&mut self, distance: Cost, count: usize, random: &mut Random) -> Result<Vec<Board>, Miss> {
        (0..count).map(|_| self.draw(distance, random).ok_or(Miss::NoSuchBoard)).collect()
    }
}
