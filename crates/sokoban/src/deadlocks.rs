//! Boxes that can never move again. If one of them is on no goal, the level is lost.
//!
//! Both tests begin by supposing that no box moves, and take away each box that could move even so. Whichever of the rest
//! moved first would have to do it with all the others in place, and so none does.

use crate::bitboard::{BitRoom, Bitboard};
use crate::direction::Direction::{self, Down, Left, Right, Up};

impl<const WORDS: usize> BitRoom<WORDS> {
    /// The *frozen* boxes, which block each other wherever the player stands.
    #[inline(always)]
    pub fn frozen(&self, mut boxes: Bitboard<WORDS>) -> Bitboard<WORDS> {
        while !boxes.is_empty() {
            let (free, live) = (self.floor - boxes, self.live - boxes);
            let along = |one: Direction, other: Direction| {
                self.step(free, one) & self.step(free, other) & (self.step(live, one) | self.step(live, other))
            };
            let movable = boxes & (along(Left, Right) | along(Up, Down));
            if movable.is_empty() {
                break;
            }
            boxes = boxes - movable;
        }
        boxes
    }

    /// Whether a frozen box is on no goal, or those that are on goals keep the other boxes from too many of the rest.
    #[inline(always)]
    pub fn is_frozen_out(&self, boxes: Bitboard<WORDS>, player: usize) -> bool {
        let frozen = self.frozen(boxes);
        if frozen.is_empty() || !(frozen - self.goals).is_empty() {
            return !frozen.is_empty();
        }
        let open = self.flood(Bitboard::of(player), frozen);
        let behind = Direction::ALL.map(|direction| self.step(open, direction));
        let mut reached = boxes;
        loop {
            let pushed = |direction: Direction| self.step(reached & open & behind[direction as usize], direction);
            let further = reached | (pushed(Left) | pushed(Up) | pushed(Right) | pushed(Down)) & open;
            let is_enough = (further & self.goals).len() >= boxes.len();
            if is_enough || further == std::mem::replace(&mut reached, further) {
                return !is_enough;
            }
        }
    }

    /// The boxes on no goal that fence off a *corral*, a part of the room that the player cannot enter, for good. They could be
    /// pushed only from inside it, or to where they freeze.
    #[inline(always)]
    pub fn fenced(&self, mut boxes: Bitboard<WORDS>, player: usize) -> Bitboard<WORDS> {
        let mut region = Bitboard::of(player);
        while !(boxes - self.goals).is_empty() {
            region = self.flood(region, boxes);
            if region == self.floor - boxes {
                return Bitboard::EMPTY;
            }
            let mut movable = Bitboard::EMPTY;
            for direction in Direction::ALL {
                let pushable = self.pushable(boxes, direction) & self.step(region, direction);
                movable = movable | (pushable & self.step(region, direction.opposite()));
                for cell in (pushable - movable).cells() {
                    if (self.frozen(boxes.toggled(cell).toggled(direction.from(cell, self.columns))) - self.goals)
                        .is_empty()
                    {
                        movable = movable.toggled(cell);
                    }
                }
            }
            if movable.is_empty() {
                break;
            }
            boxes = boxes - movable;
        }
        boxes - self.goals
    }
}
