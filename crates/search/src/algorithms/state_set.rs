//! A hash set that numbers its states in the order of their arrival, and keeps within its memory.

use std::hash::{BuildHasher, Hash, Hasher};
use std::hint::black_box;

use foldhash::fast::FixedState;

const FIRST_CAPACITY: usize = 1 << 10;
/// Up to this many states the set grows fourfold, which spares most of the rehashing; then it doubles.
const SMALL: usize = 1 << 20;
/// Half the slots stay free, so that probing is short.
const SLOTS_PER_STATE: usize = 2;
/// A slot has 32 bits, and some of them must be left for the tag.
const MOST_STATES: usize = 1 << 30;

/// The memory has run out.
pub(crate) struct Full;

pub(crate) struct StateSet<S> {
    states: Vec<S>,
    /// Open addressing. A slot is 0, or holds a state's index plus 1 under a *tag*: a few bits of its hash, which tell most
    /// other states from it without a look at either.
    slots: Vec<u32>,
    tag_mask: u32,
    pub memory: usize,
    /// What the caller keeps for each state, and what a state owns.
    other_bytes: usize,
    owned_bytes: usize,
}

#[inline(always)]
pub(crate) fn hash(state: &impl Hash) -> u64 {
    FixedState::default().hash_one(state)
}

impl<S: Eq + Hash> StateSet<S> {
    /// The memory must also hold `other_bytes` for each state.
    pub fn new(memory: usize, other_bytes: usize) -> Self {
        Self { states: Vec::new(), slots: Vec::new(), tag_mask: 0, memory, other_bytes, owned_bytes: 0 }
    }

    /// The memory that a state takes in the set, apart from any that it owns.
    pub const BYTES_PER_STATE: usize = size_of::<S>() + SLOTS_PER_STATE * size_of::<u32>();

    #[inline(always)]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    pub fn capacity(&self) -> usize {
        self.slots.len() / SLOTS_PER_STATE
    }

    /// The memory that is in use.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..]) + self.states.len() * (size_of::<S>() + self.other_bytes + self.owned_bytes)
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// Reads the slots of many hashes with no branch between them, so that their cache misses overlap.
    #[inline]
    pub fn fetch(&self, hashes: impl Iterator<Item = u64>) {
        if self.slots.len() > 1 << 16 {
            black_box(hashes.fold(0, |all, hash| all ^ self.slots[self.home(hash)]));
        }
    }

    /// The index of the state, or else the free slot where it belongs. The set must have slots.
    #[inline(always)]
    pub fn find(&self, state: &S, hash: u64) -> Result<usize, usize> {
        let (mut place, tag) = (self.home(hash), hash as u32 & self.tag_mask);
        loop {
            let slot = self.slots[place];
            let index = (slot ^ tag).wrapping_sub(1) as usize;
            if slot == 0 {
                return Err(place);
            } else if self.states.get(index) == Some(state) {
                // Under another tag, the index would have been past the end.
                return Ok(index);
            }
            place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
        }
    }

    pub fn index_of(&self, state: &S) -> Option<usize> {
        (!self.slots.is_empty()).then(|| self.find(state, hash(state)).ok()).flatten()
    }

    /// Adds a state in the slot that [`find`](Self::find) gave. There must be room for it.
    #[inline(always)]
    pub fn insert(&mut self, place: usize, state: S, hash: u64) {
        self.states.push(state);
        self.slots[place] = hash as u32 & self.tag_mask | self.states.len() as u32;
    }

    /// Puts an equal state in the place of this one.
    pub fn replace(&mut self, index: usize, state: S) {
        self.states[index] = state;
    }

    /// Makes room for so many more states, which are about as large as `sample`.
    #[inline]
    pub fn reserve(&mut self, more: usize, sample: &S) -> Result<(), Full> {
        if self.has_room(more) { Ok(()) } else { self.grow(self.states.len() + more, sample) }
    }

    #[inline]
    pub fn has_room(&self, more: usize) -> bool {
        self.states.len() + more <= self.capacity()
    }

    #[cold]
    fn grow(&mut self, wanted: usize, sample: &S) -> Result<(), Full> {
        let old = self.capacity();
        self.owned_bytes = heap_bytes(sample);
        // The states are copied to their new place before the old one is freed.
        let fitting = self.memory.saturating_sub(old * size_of::<S>())
            / (Self::BYTES_PER_STATE + self.other_bytes + self.owned_bytes);
        let capacity =
            (old * if old < SMALL { 4 } else { 2 }).max(FIRST_CAPACITY).max(wanted).min(fitting).min(MOST_STATES);
        let more = capacity.checked_sub(self.states.len()).filter(|_| capacity >= wanted).ok_or(Full)?;
        self.states.try_reserve_exact(more).or(Err(Full))?;
        self.slots = Vec::new();
        self.slots = vec![0; capacity * SLOTS_PER_STATE];
        self.tag_mask = u32::MAX << (capacity.ilog2() + 1);
        self.index_all();
        Ok(())
    }

    fn index_all(&mut self) {
        for (number, state) in (1..).zip(&self.states) {
            let hash = hash(state);
            let mut place = self.home(hash);
            while self.slots[place] != 0 {
                place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
            }
            self.slots[place] = hash as u32 & self.tag_mask | number;
        }
    }
}

/// About how much memory a state owns. All that matters of a state goes into its hash, so this measures what is hashed.
pub(crate) fn heap_bytes<S: Hash>(state: &S) -> usize {
    /// What an allocator spends on a block.
    const BLOCK: usize = 24;
    struct Measure(usize);

    impl Hasher for Measure {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        /// A collection hashes its length first.
        fn write_usize(&mut self, _: usize) {
            self.0 += BLOCK;
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    let mut measure = Measure(BLOCK);
    state.hash(&mut measure);
    if std::mem::needs_drop::<S>() { measure.0 } else { 0 }
}
