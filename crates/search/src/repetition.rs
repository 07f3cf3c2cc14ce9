//! Tells from a few samples whether a depth-first pass enters the same states again and again.
//!
//! As with birthdays, `n` samples out of `d` distinct states have about `n * n / (2 * d)` equal pairs. So the pairs give `d`,
//! and the nodes that were entered, over `d`, are the number of times that a state is repeated.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

/// A search of fewer nodes is not sampled.
const SHORT_SEARCH: u64 = 2_000;
/// Nodes closer together than this are too often kin to be independent samples.
const LEAST_INTERVAL: u64 = 256;
const MOST_SAMPLES: u64 = 1 << 15;
/// Fewer equal pairs may be chance.
const FEWEST_PAIRS: u64 = 3;
/// A pass that repeats itself is broken off once it has this many times the nodes of all before it.
const OUTGROWN: u64 = 16;

/// The samples of one pass, from all its threads.
pub(crate) struct Repetition {
    samples: Mutex<Samples>,
    /// The visits for each state at which the pass counts as repetitive.
    repeat_limit: u64,
    nodes_before: u64,
}

#[derive(Default)]
struct Samples {
    times_by_hash: HashMap<u64, u32>,
    count: u64,
    equal_pairs: u64,
    /// The entered nodes that they stand for.
    entered: u64,
}

impl Samples {
    fn repeat(&self, times: u64) -> bool {
        let repeats = 2.0 * self.equal_pairs as f64 * self.entered as f64 / (self.count as f64).powi(2);
        self.equal_pairs >= FEWEST_PAIRS && repeats >= times as f64
    }
}

impl Repetition {
    /// For a pass after `nodes_before` nodes, in which `repeat_limit` repeats would be high.
    pub fn new(nodes_before: u64, repeat_limit: u64) -> Option<Self> {
        (nodes_before >= SHORT_SEARCH).then(|| Self { samples: Mutex::default(), repeat_limit, nodes_before })
    }

    /// The nodes from one sample to the next.
    pub fn interval(&self) -> u64 {
        (self.nodes_before / 16).max(LEAST_INTERVAL)
    }

    /// Whether a check of the limits after `interval` nodes should take a sample.
    pub fn is_due(interval: u64) -> bool {
        interval >= LEAST_INTERVAL
    }

    /// Adds a state's hash, which stands for so many `entered` nodes. Says whether to break off the pass.
    pub fn add(&self, hash: u64, entered: u64) -> bool {
        let samples = &mut *self.samples.lock().unwrap_or_else(PoisonError::into_inner);
        if samples.count < MOST_SAMPLES {
            let times = samples.times_by_hash.entry(hash).or_default();
            samples.equal_pairs += u64::from(*times);
            (*times, samples.count) = (*times + 1, samples.count + 1);
        }
        samples.entered += entered;
        samples.entered / OUTGROWN >= self.nodes_before && samples.repeat(self.repeat_limit)
    }

    pub fn found_many(self) -> bool {
        self.samples.into_inner().unwrap_or_else(PoisonError::into_inner).repeat(self.repeat_limit)
    }
}
