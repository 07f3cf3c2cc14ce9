//! A pattern database: the moves that a few tiles must make, when all others move for free.
//!
//! A shape has the same moves in every order, so the sweep holds a shape's orders as a bit set: a
//! sideways move keeps the order and is a few word operations, and an upright one renumbers bits.
//!
//! Each binary digit of the distances has a table of its own. A move changes a distance by exactly
//! 1, so the digit worth 2 tells which way. The search reads only that table, which fits the cache.

use std::array;
use std::sync::Arc;

use rayon::prelude::*;

use crate::frame::{Frame, MOST_ORDERS};

type Orders = [u64; MOST_ORDERS.div_ceil(64)];

const NO_ORDERS: Orders = [0; _];
/// No six tiles on these boards are 128 moves from home.
const DIGITS: usize = 7;
const SWEEP_SETS: usize = 3;

pub(crate) struct Database {
    pub frame: Arc<Frame>,
    /// By digit and shape.
    digits: [Vec<Orders>; DIGITS],
}

#[inline(always)]
fn has(orders: &Orders, order: usize) -> bool {
    orders[order / 64] >> (order % 64) & 1 == 1
}

#[inline(always)]
fn add(orders: &mut Orders, more: &Orders) {
    *orders = array::from_fn(|word| orders[word] | more[word]);
}

impl Database {
    /// The memory for each shape: in a database, and in the sweep that builds it.
    pub const BYTES: (u64, u64) =
        ((DIGITS * size_of::<Orders>()) as u64, (SWEEP_SETS * size_of::<Orders>() + 2) as u64);

    /// Sweeps outward from the tiles on their `homes`.
    pub fn build(frame: Arc<Frame>, homes: &[u8], blank: u8) -> Self {
        let ((set, order), shapes) = (Frame::pattern(homes), frame.shapes.len());
        let mut digits = array::from_fn(|_| vec![NO_ORDERS; shapes]);
        let [mut seen, mut layer, mut next] = [(); SWEEP_SETS].map(|()| vec![NO_ORDERS; shapes]);
        let (mut is_active, mut next_active) = (vec![false; shapes], vec![false; shapes]);
        let home = frame.shape(set, blank.into());
        layer[home][order / 64] = 1 << (order % 64);
        (seen[home], is_active[home]) = (layer[home], true);

        for distance in 1..1 << DIGITS {
            let rows = (&mut seen, &mut next, &mut next_active, &frame.shapes);
            rows.into_par_iter().with_min_len(64).for_each(|(seen, next, next_active, &shape)| {
                let arrivals = arrivals(&frame, shape, &layer, &is_active);
                *next = array::from_fn(|word| arrivals[word] & !seen[word]);
                *next_active = *next != NO_ORDERS;
                add(seen, next);
            });
            if !next_active.contains(&true) {
                break;
            }
            for (_, table) in digits.iter_mut().enumerate().filter(|(digit, _)| distance >> digit & 1 == 1) {
                let rows = table.iter_mut().zip(&next).zip(&next_active);
                rows.filter(|(_, is_active)| **is_active).for_each(|((orders, fresh), _)| add(orders, fresh));
            }
            (layer, next, is_active, next_active) = (next, layer, next_active, is_active);
        }
        Self { frame, digits }
    }

    pub fn moves(&self, shape: usize, order: usize) -> u8 {
        self.digits.iter().rev().fold(0, |moves, table| moves << 1 | u8::from(has(&table[shape], order)))
    }

    /// [`moves`](Self::moves), given that of a pattern one move away.
    #[inline(always)]
    pub fn moves_beside(&self, before: u8, shape: usize, order: usize) -> u8 {
        let more = before + 1;
        more - ((more ^ u8::from(has(&self.digits[1][shape], order)) << 1) & 2)
    }
}

/// The orders of a shape that are one move from `layer`.
fn arrivals(frame: &Frame, shape: (u32, u32), layer: &[Orders], is_active: &[bool]) -> Orders {
    let mut arrivals = NO_ORDERS;
    frame.arrivals(shape).filter(|&(earlier, _)| is_active[earlier]).for_each(|(earlier, slide)| {
        if slide.keeps_order() {
            return add(&mut arrivals, &layer[earlier]);
        }
        let reordering = frame.reordering(slide);
        for (index, mut word) in layer[earlier].into_iter().enumerate() {
            while word != 0 {
                let order = usize::from(reordering[index * 64 + word.trailing_zeros() as usize]);
                arrivals[order / 64] |= 1 << (order % 64);
                word &= word - 1;
            }
        }
    });
    arrivals
}
