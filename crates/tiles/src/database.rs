//! A pattern database: the moves that a few tiles must make, when all others move for free.
//!
//! The index is the shape times the tiles' order. Legal moves depend only on the shape, so breadth-first search
//! advances all its orders as one bit set.
//!
//! Only one bit of each distance is kept, the one worth 2 (Clausecker and Reinefeld, 2019). A move changes a distance by
//! exactly 1, so that bit tells which way. The whole distance is found by walking down to the goal.

use std::iter;
use std::sync::Arc;

use idastar::table::Build;
use rayon::prelude::*;

use crate::orders::{self, add, bytes_for};
use crate::prefetch::prefetch;
use crate::ranking::Ranking;

/// Cached tables are of no use once this changes, as it must with their layout or their ranking.
pub(crate) const FORMAT: &str = "tiles 1";
const BYTES_PER_STEP: usize = 1 << 16;

pub(crate) struct Database {
    pub ranking: Arc<Ranking>,
    /// The shape of the goal, whose order is 0.
    pub home: usize,
    /// A bit for each shape and order.
    twos: Vec<u8>,
}

impl Database {
    /// Searches outward from the goal. `None` if the build is cancelled.
    pub fn build(ranking: Arc<Ranking>, home: usize, build: &Build) -> Option<Self> {
        let search = match ranking.tiles {
            ..=4 => search::<{ bytes_for(4) }>,
            5 => search::<{ bytes_for(5) }>,
            6 => search::<{ bytes_for(6) }>,
            7 => search::<{ bytes_for(7) }>,
            _ => search::<{ bytes_for(8) }>,
        };
        let twos = build.cached(|| Some(vec![search(&ranking, home, build)?]))?.pop()?;
        Some(Self { twos, ranking, home })
    }

    #[inline(always)]
    pub fn bit(&self, shape: usize, order: u16) -> Bit<'_> {
        Bit { byte: prefetch(&self.twos[shape * self.ranking.bytes + usize::from(order) / 8]), shift: order as u8 % 8 }
    }

    /// The distance of a pattern that can reach the goal.
    pub fn distance(&self, shape: usize, order: u16) -> u8 {
        let ranking = &*self.ranking;
        let is_odd = (shape < ranking.first_odd) != (self.home < ranking.first_odd);
        // With the distance modulo 4.
        let nearer = |&(shape, order, distance): &(usize, u16, u8)| {
            let slides = if (shape, order) == (self.home, 0) { &[] } else { ranking.slides(shape) };
            let next = slides
                .iter()
                .map(|&slide| (slide.shape(), ranking.order_after(order, slide.reordering()), (distance + 3) % 4));
            next.into_iter().find(|&(shape, order, distance)| self.bit(shape, order).two() == distance & 2)
        };
        let way = iter::successors(Some((shape, order, self.bit(shape, order).two() + u8::from(is_odd))), nearer);
        way.skip(1).take(u8::MAX.into()).count() as u8
    }
}

/// Where a pattern's bit is. Finding that is apart from reading it, which usually misses the cache.
#[derive(Clone, Copy)]
pub(crate) struct Bit<'a> {
    byte: &'a u8,
    shift: u8,
}

impl Bit<'_> {
    #[inline(always)]
    fn two(self) -> u8 {
        (self.byte >> self.shift & 1) << 1
    }

    /// The pattern's distance, given that of a pattern one move away.
    #[inline(always)]
    pub fn distance_beside(self, before: u8) -> u8 {
        let more = before + 1;
        more - ((more ^ self.two()) & 2)
    }
}

/// What the last layer added to the orders that a shape has been reached in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// Nothing, so its neighbours need not look at it for the next layer.
    Idle,
    /// Some orders, which its neighbours must take over.
    Growing,
    /// The last ones that were missing, which its neighbours must still take over.
    Filled,
    /// It has had all orders for longer, and takes no more work.
    Done,
}

/// Breadth-first search, which returns the bit worth 2 of each distance. Every move joins an even shape to an odd one, so a layer lies
/// all in one or all in the other. A shape finds its part of the next layer by adding to its orders all that its neighbours have
/// reached. Those of earlier layers are there already, so the last layer need not be kept apart.
fn search<const BYTES: usize>(ranking: &Ranking, home: usize, build: &Build) -> Option<Vec<u8>> {
    let [mut twos, mut reached] = [(); 2].map(|()| vec![0u8; ranking.shapes() * BYTES]);
    let mut progress = vec![Progress::Idle; ranking.shapes()];
    (reached[home * BYTES], progress[home]) = (1, Progress::Growing);

    for distance in 1usize.. {
        let is_odd_turn = (home < ranking.first_odd) == (distance % 2 == 1);
        let (own_twos, _) = by_parity(twos.as_chunks_mut::<BYTES>().0, ranking, is_odd_turn);
        let (own_reached, other_reached) = by_parity(reached.as_chunks_mut::<BYTES>().0, ranking, is_odd_turn);
        let (own_progress, other_progress) = by_parity(&mut progress, ranking, is_odd_turn);
        let (own_first, other_first) = if is_odd_turn { (ranking.first_odd, 0) } else { (0, ranking.first_odd) };

        let advance = |shape: usize, twos: &mut [u8; BYTES], reached: &mut [u8; BYTES], progress: Progress| {
            if matches!(progress, Progress::Filled | Progress::Done) {
                return Progress::Done;
            }
            let has_news = |at: usize| matches!(other_progress[at], Progress::Growing | Progress::Filled);
            let mut slides =
                ranking.slides(shape).iter().filter(|slide| has_news(slide.shape() - other_first)).peekable();
            if slides.peek().is_none() {
                return Progress::Idle;
            }
            let mut now = *reached;
            for slide in slides {
                let ((to, from), orders) = (slide.places(), &other_reached[slide.shape() - other_first]);
                if from == to {
                    add(&mut now, orders);
                } else {
                    let mut orders = *orders;
                    orders::swaps(ranking.tiles, (from, to)).for_each(|places| orders::swap_all(&mut orders, places));
                    add(&mut now, &orders);
                }
            }
            if now == *reached {
                return Progress::Idle;
            }
            if distance & 2 != 0 {
                twos.iter_mut().zip(now.iter().zip(&*reached)).for_each(|(twos, (now, before))| *twos |= now ^ before);
            }
            *reached = now;
            if now.iter().fold(u8::MAX, |all, byte| all & byte) == 0b11_1111 {
                Progress::Filled
            } else {
                Progress::Growing
            }
        };
        let length = BYTES_PER_STEP.div_ceil(BYTES);
        let steps =
            (own_twos.par_chunks_mut(length), own_reached.par_chunks_mut(length), own_progress.par_chunks_mut(length));
        steps.into_par_iter().enumerate().try_for_each(|(step, (twos, reached, progress))| {
            let shapes = (own_first + step * length..).zip(twos).zip(reached).zip(progress);
            build.step(|| {
                shapes.for_each(|(((shape, twos), reached), progress)| {
                    *progress = advance(shape, twos, reached, *progress)
                })
            })
        })?;
        let begun = own_progress.iter().filter(|&&progress| progress != Progress::Idle).count();
        let filled =
            own_progress.iter().filter(|progress| matches!(progress, Progress::Filled | Progress::Done)).count();
        build.advance_to((begun + filled) as f64 / (2 * own_progress.len().max(1)) as f64);
        if !own_progress.iter().any(|progress| matches!(progress, Progress::Growing | Progress::Filled)) {
            break;
        }
    }
    Some(twos)
}

/// The entries of the shapes of one parity, and those of the others.
fn by_parity<'a, T>(entries: &'a mut [T], ranking: &Ranking, is_odd: bool) -> (&'a mut [T], &'a [T]) {
    let (even, odd) = entries.split_at_mut(ranking.first_odd);
    if is_odd { (odd, even) } else { (even, odd) }
}
