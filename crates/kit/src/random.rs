//! Seeded random numbers.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// Random numbers that are the same on every machine for the same seed.
#[derive(Debug)]
pub struct Random(pub(crate) ChaCha8Rng);

impl Random {
    /// The sequence of this seed.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number from 0 to `limit - 1`.
    ///
    /// # Panics
    /// If `limit` is 0.
    pub fn below(&mut self, limit: u32) -> u32 {
        self.0.random_range(0..limit)
    }

    /// True once in `ways` times.
    ///
    /// # Panics
    /// If `ways` is 0.
    pub fn one_in(&mut self, ways: u32) -> bool {
        self.0.random_ratio(1, ways)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}
