//! The open list: the nodes that wait to be expanded, by least f.
//!
//! The least f never falls, so this is a *radix heap* (Ahuja and others, 1990). A node lies in the bucket of the highest bit in
//! which its f differs from that bound, and moves to a lower bucket only when its own is the first that has any nodes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Cost;

pub(super) struct OpenList {
    /// The least f, as far as the nodes have been taken.
    pub bound: Cost,
    /// The nodes with that f. The newest is taken first, which goes deep among equals.
    current: Vec<u32>,
    /// Nodes with less, which only a heuristic that is not consistent gives. Taking them by least g bounds how often a state is
    /// expanded again (Martelli, 1977).
    below: BinaryHeap<Reverse<(Cost, Cost, u32)>>,
    buckets: [Vec<(Cost, u32)>; 64],
    /// A bit for each bucket that has nodes.
    occupied: u64,
}

impl OpenList {
    /// A list of node 0, with this f.
    pub fn new(bound: Cost) -> Self {
        Self { bound, current: vec![0], below: BinaryHeap::new(), buckets: [const { Vec::new() }; 64], occupied: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, node: u32, g: Cost, f: Cost) {
        if f == self.bound {
            self.current.push(node);
        } else if f > self.bound {
            let bucket = (f ^ self.bound).ilog2();
            self.buckets[bucket as usize].push((f, node));
            self.occupied |= 1 << bucket;
        } else {
            self.below.push(Reverse((g, f, node)));
        }
    }

    /// How many nodes have the least f.
    #[inline]
    pub fn ties(&self) -> usize {
        self.current.len()
    }

    /// Reverses the ties that came after the first so many, so that they are taken in move order.
    #[inline]
    pub fn keep_order_after(&mut self, ties: usize) {
        self.current[ties..].reverse();
    }

    /// A node whose f is within the bound, with that f.
    #[inline]
    pub fn pop_within_bound(&mut self) -> Option<(u32, Cost)> {
        match self.below.pop() {
            Some(Reverse((_, f, node))) => Some((node, f)),
            None => self.current.pop().map(|node| (node, self.bound)),
        }
    }

    /// A node whose f is just the bound, unless some have less.
    #[inline]
    pub fn pop_tie(&mut self) -> Option<u32> {
        self.below.is_empty().then(|| self.current.pop())?
    }

    /// The next node, with its f. It raises the bound if it must.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, Cost)> {
        self.pop_within_bound().or_else(|| self.raise_bound())
    }

    /// If no node is within the bound, raises it, and has the new ties taken from the greatest g down.
    pub fn raise_to_deepest(&mut self, g: impl Fn(u32) -> Cost) {
        if self.current.is_empty()
            && self.below.is_empty()
            && let Some((node, _)) = self.raise_bound()
        {
            self.current.push(node);
            self.current.sort_by_key(|&node| g(node));
        }
    }

    fn raise_bound(&mut self) -> Option<(u32, Cost)> {
        let first = self.occupied.trailing_zeros() as usize;
        let mut nodes = std::mem::take(self.buckets.get_mut(first)?);
        self.occupied &= self.occupied - 1;
        self.bound = nodes.iter().map(|&(f, _)| f).min()?;
        nodes.drain(..).for_each(|(f, node)| self.push(node, 0, f));
        self.buckets[first] = nodes;
        self.pop_within_bound()
    }

    pub fn bytes(&self) -> usize {
        let buckets = self.buckets.iter().map(|bucket| bucket.capacity() * size_of::<(Cost, u32)>());
        buckets.sum::<usize>()
            + self.current.capacity() * size_of::<u32>()
            + self.below.capacity() * size_of::<[Cost; 3]>()
    }
}
