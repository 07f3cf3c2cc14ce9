//! A bounded table of states already reached.
//!
//! An entry says only "a path of this cost reaches this state, at this point of the search". That
//! holds whatever the path was and whether or not its subtree was finished. A state is dropped if
//! it was reached more cheaply, or as cheaply by a path that is earlier in move order. Neither can
//! happen to a prefix of the first optimal solution, so the answer never changes.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::quality::FixedState;

use crate::Cost;

/// Orders the walks of a search: by pass, and within a pass by move order.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    pass: NonZeroU32,
    walk: NonZeroU32,
}

impl Stamp {
    #[cfg(feature = "parallel")]
    pub fn of_walk(self, index: usize) -> Self {
        Self { walk: self.pass.saturating_add(index as u32), ..self }
    }
}

struct Entry<S> {
    state: S,
    cost: u32,
    walk: NonZeroU32,
}

/// Few nodes are looked up, and a table that is a little small is kinder to the cache.
const NODES_PER_LINE: u64 = 12;
/// A pass is seldom this many times all those before it.
const OUTGROWN: u64 = 64;

type Bucket<S> = [Option<Entry<S>>; 2];

/// The lock shares a cache line with its entries, so it costs no extra miss.
#[repr(align(64))]
struct Line<S>(Mutex<Bucket<S>>);

pub(crate) struct Transpositions<S> {
    lines: Vec<Line<S>>,
    most_lines: usize,
    next_walk: NonZeroU32,
}

impl<S: Clone + Eq + Hash> Transpositions<S> {
    pub fn new(bytes: usize) -> Option<Self> {
        // While the table grows, its predecessor of up to half the size is still alive.
        let most_lines = bytes / 3 * 2 / size_of::<Line<S>>();
        (most_lines > 0).then(|| Self { lines: Vec::new(), most_lines, next_walk: NonZeroU32::MIN })
    }

    /// Makes room for the pass that follows `nodes` of work, so a short search pays for little.
    pub fn grow_for(&mut self, nodes: u64) {
        let wanted = usize::try_from(nodes / NODES_PER_LINE).unwrap_or(usize::MAX).max(512).min(self.most_lines);
        let mut lines = Vec::new();
        if wanted < 2 * self.lines.len() {
            return;
        } else if lines.try_reserve_exact(wanted).is_err() {
            self.most_lines = self.lines.len().max(1);
            return;
        }
        lines.resize_with(wanted, || Line(Mutex::new([None, None])));
        for line in std::mem::replace(&mut self.lines, lines) {
            for entry in line.0.into_inner().into_iter().flatten().flatten() {
                let place = index(&entry.state, wanted);
                insert(self.lines[place].0.get_mut().unwrap_or_else(PoisonError::into_inner), entry);
            }
        }
    }

    /// The nodes after which a pass has outgrown the table, and had better start again with a larger.
    pub fn patience(&self) -> u64 {
        let can_grow = (1..=self.most_lines / 2).contains(&self.lines.len());
        if can_grow { self.lines.len() as u64 * NODES_PER_LINE * OUTGROWN } else { u64::MAX }
    }

    /// Begins a pass of so many walks. `None` if the table cannot serve.
    pub fn begin_pass(&mut self, walks: usize) -> Option<(&Self, Stamp)> {
        let pass = self.next_walk;
        self.next_walk = pass.checked_add(u32::try_from(walks).ok()?)?;
        (!self.lines.is_empty()).then_some((self, Stamp { pass, walk: pass }))
    }

    /// Records an arrival, and says whether an earlier one makes it needless.
    #[inline]
    pub fn is_repeat(&self, state: &S, cost: Cost, stamp: Stamp) -> bool {
        let Ok(cost) = u32::try_from(cost) else { return false };
        let mut bucket = self.lock(state);
        match bucket.iter_mut().flatten().find(|entry| entry.state == *state) {
            Some(entry) if entry.cost < cost => return true,
            Some(entry) if entry.cost == cost && (stamp.pass..=stamp.walk).contains(&entry.walk) => return true,
            Some(entry) => (entry.cost, entry.walk) = (cost, stamp.walk),
            None => insert(&mut bucket, Entry { state: state.clone(), cost, walk: stamp.walk }),
        }
        false
    }

    /// Lets the search through `state` again: solutions lie beyond it, and all are wanted.
    pub fn forget(&self, state: &S) {
        for slot in self.lock(state).iter_mut() {
            slot.take_if(|entry| entry.state == *state);
        }
    }

    pub fn size(&self) -> usize {
        self.lines.len()
    }

    #[inline]
    fn lock(&self, state: &S) -> MutexGuard<'_, Bucket<S>> {
        self.lines[index(state, self.size())].0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Evicts the deeper entry, which guards the smaller subtree.
#[inline]
fn insert<S>(bucket: &mut Bucket<S>, entry: Entry<S>) {
    let depth = |slot: &Option<Entry<S>>| slot.as_ref().map_or(u32::MAX, |entry| entry.cost);
    bucket[usize::from(depth(&bucket[1]) > depth(&bucket[0]))] = Some(entry);
}

/// Scaling keeps the order of hashes, so growing a table reads and writes in sequence.
#[inline]
fn index(state: &impl Hash, size: usize) -> usize {
    ((u128::from(FixedState::default().hash_one(state)) * size as u128) >> 64) as usize
}

const MOST_RECENT: usize = 1 << 14;

/// One thread's latest arrivals in one pass, few enough to stay in its cache. A thread takes its
/// subtrees in move order, so each of these came earlier.
pub(crate) struct Recent<S>(Vec<Option<(S, Cost)>>);

impl<S> Default for Recent<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Clone + Eq + Hash> Recent<S> {
    /// Records an arrival, and says whether an earlier one makes it needless.
    #[inline]
    pub fn is_repeat(&mut self, state: &S, cost: Cost, table_size: usize) -> bool {
        if self.0.is_empty() {
            self.0.resize(table_size.div_ceil(2).min(MOST_RECENT), None);
        }
        let place = index(state, self.0.len());
        let is_repeat = self.0[place].as_ref().is_some_and(|(known, cheapest)| known == state && *cheapest <= cost);
        if !is_repeat {
            self.0[place] = Some((state.clone(), cost));
        }
        is_repeat
    }

    pub fn forget(&mut self, state: &S) {
        let place = index(state, self.0.len());
        self.0.get_mut(place).map(Option::take);
    }
}
