//! Quicker rules for boards like Rush Hour's, where every block is a *car*: it keeps to a lane, and goes any distance along it.
//!
//! Cars cannot pass each other in a lane, so the cells that they cover say which is where. Axis 0 is that of the columns, and
//! axis 1 that of the rows. Along either, bits rise.

use std::hash::{Hash, Hasher};

use idastar::{Budget, Puzzle, set_bits};

use crate::Board;
use crate::position::{Layout, MOST_PLANES, Move, Position, Rules};

#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Cars {
    /// The cells of the cars of each axis.
    covered: [u64; 2],
    /// The lowest cell of each car, which follows from those.
    lows: u64,
}

impl PartialEq for Cars {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self.covered[0] ^ other.covered[0]) | (self.covered[1] ^ other.covered[1]) == 0
    }
}

impl Hash for Cars {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.covered.iter().for_each(|&cells| hasher.write_u64(cells));
    }
}

pub(crate) struct Traffic<'a> {
    layout: &'a Layout,
    pub start: Cars,
    /// The kind of each car of the start, by its lowest cell.
    kinds: [u8; 64],
    open: u64,
    /// For each axis: the step in bits, the cells that are not the lowest of their lane, and those that the goal needs covered.
    strides: [u32; 2],
    inner: [u64; 2],
    homes: [u64; 2],
    longest: u32,
    /// For each cell, its column and its row.
    lanes: [[u64; 2]; 64],
}

impl<'a> Traffic<'a> {
    /// `None` unless all the board's blocks are cars.
    pub fn of(Board { set, position, .. }: &'a Board) -> Option<Self> {
        let (layout, own_lanes) = (&set.layout, set.layout.lanes.as_ref()?);
        let (frame, mut lanes) = (&layout.frame, [[0; 2]; 64]);
        lanes[..own_lanes.len()].copy_from_slice(own_lanes);
        let strides = lanes[0].map(|lane| (lane & !1).trailing_zeros() % 64);
        let inner = [frame.all & !lanes[0][1], frame.all & !lanes[0][0]];
        let (mut start, mut kinds, mut homes, mut longest) = (Cars::default(), [0; 64], [0; 2], 0);
        for (number, (kind, anchors)) in (0..).zip(Rules(layout).kinds(*position)) {
            homes[kind.axis()] |= kind.cells(kind.homes);
            for cells in set_bits(anchors).map(|anchor| kind.cells(1 << anchor)) {
                start.covered[kind.axis()] |= cells;
                start.lows |= lowest(cells);
                (kinds[cells.trailing_zeros() as usize], longest) = (number, longest.max(cells.count_ones()));
            }
        }
        Some(Self { layout, start, kinds, open: frame.all & !layout.walls, strides, inner, homes, longest, lanes })
    }

    #[inline(always)]
    fn empty(&self, cars: &Cars) -> u64 {
        self.open & !(cars.covered[0] | cars.covered[1])
    }

    #[inline(always)]
    fn axis_of(&self, mv: &Move) -> usize {
        (self.lanes[usize::from(mv.from) % 64][1] >> (mv.to % 64) & 1) as usize
    }

    /// The lowest cells of the cars that have an empty cell right before or behind them.
    #[inline(always)]
    fn movers(&self, cars: &Cars) -> u64 {
        let empty = self.empty(cars);
        let mut ends = [0, 1].map(|axis| (empty & self.inner[axis]) >> self.strides[axis] & cars.covered[axis]);
        for _ in 1..self.longest {
            ends = [0, 1].map(|axis| ends[axis] | (ends[axis] & !cars.lows) >> self.strides[axis]);
        }
        let behind = [0, 1].map(|axis| empty << self.strides[axis] & self.inner[axis] & cars.covered[axis]);
        (ends[0] | ends[1] | behind[0] | behind[1]) & cars.lows
    }

    #[inline(always)]
    fn all_moves(&self, cars: &Cars) -> Moves<'_> {
        let (empty, movers, mv) = (self.empty(cars), self.movers(cars), Move { from: 0, to: 0, cells: 0 });
        Moves { lanes: &self.lanes, cars: *cars, empty, movers, later: u64::MAX, passed: 0, targets: 0, mv }
    }

    /// The same position as the general rules have it.
    #[cold]
    pub fn position(&self, cars: &Cars) -> Position<MOST_PLANES> {
        let mut position = Position([0; MOST_PLANES]);
        for low in set_bits(self.start.lows) {
            let (number, axis) = (usize::from(self.kinds[low]), (self.start.covered[1] >> low & 1) as usize);
            let in_lane = |cars: &Cars| set_bits(cars.lows & cars.covered[axis] & self.lanes[low][axis]);
            for (_, now) in in_lane(&self.start).zip(in_lane(cars)).filter(|&(first, _)| first == low) {
                position.toggle(number + 1, 1 << now << self.layout.kinds[number].lead);
            }
        }
        position
    }
}

/// The moves of some cars, in move order.
struct Moves<'a> {
    lanes: &'a [[u64; 2]; 64],
    cars: Cars,
    empty: u64,
    movers: u64,
    /// The cars that are not `later` make only the moves that enter the `passed` cells.
    later: u64,
    passed: u64,
    /// Where the car of `mv` has still to go.
    targets: u64,
    mv: Move,
}

impl Iterator for Moves<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        while self.targets == 0 {
            let (low, below, cars) = (set_bits(self.movers).next()? % 64, lowest(self.movers) - 1, &self.cars);
            self.movers &= self.movers - 1;
            let axis = (cars.covered[1] >> low & 1) as usize;
            let (lane, own) = (self.lanes[low][axis], if axis == 1 { cars.covered[1] } else { cars.covered[0] });
            let up_to_end = lowest(lane & !below << 1 & (cars.lows | !own)).wrapping_sub(1);
            let (cells, blocked) = (lane & !below & up_to_end, lane & !self.empty);
            // The empty cells on either side, as far as the next obstacle.
            let ahead = lane & !up_to_end & lowest(blocked & !up_to_end).wrapping_sub(1);
            let behind = lane & below & !up_to_highest(blocked & below);
            let wanted = self.passed | (self.later >> low & 1).wrapping_neg();
            let (ahead, behind) =
                (ahead & lowest(ahead & wanted).wrapping_neg(), behind & up_to_highest(behind & wanted));
            // A car's anchor is its first cell in reading order: the highest in a column, and the lowest in a row.
            let span = (cells | 1).ilog2() - low as u32;
            let lead = span * (1 - axis as u32);
            (self.targets, self.mv) =
                ((ahead >> span | behind) << lead, Move { from: low as u8 + lead as u8, to: 0, cells });
        }
        let to = self.targets.trailing_zeros() as u8;
        self.targets &= self.targets - 1;
        Some(Move { to, ..self.mv })
    }
}

#[inline(always)]
fn lowest(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}

/// All bits up to the highest one that is set.
#[inline(always)]
fn up_to_highest(bits: u64) -> u64 {
    u64::MAX >> (bits | 1).leading_zeros() & u64::from(bits != 0).wrapping_neg()
}

/// The cells of a car after its move.
#[inline(always)]
fn cells_after(mv: &Move) -> u64 {
    mv.cells.rotate_left(u32::from(mv.to).wrapping_sub(mv.from.into()))
}

impl Puzzle for Traffic<'_> {
    type State = Cars;
    type Move = Move;

    const MAY_HAVE_FREE_MOVES: bool = false;

    fn moves(&self, cars: &Cars) -> impl Iterator<Item = Move> {
        self.all_moves(cars)
    }

    /// Two moves of one car make one.
    fn moves_after(&self, cars: &Cars, last: &Move) -> impl Iterator<Item = Move> {
        self.moves(cars).filter(|mv| mv.from != last.to)
    }

    /// A car that is earlier in move order could have gone first, unless it drives into the cells that `last` has passed.
    #[inline(always)]
    fn canonical_moves(&self, cars: &Cars, last: Option<&Move>, _: Budget<'_>) -> impl Iterator<Item = Move> {
        let all = self.all_moves(cars);
        let Some(last) = last else { return all };
        let (from, to, axis) = (usize::from(last.from) % 64, usize::from(last.to) % 64, self.axis_of(last));
        let (lane, later) = (self.lanes[from][axis], u64::MAX << from);
        let passed = (last.cells | lane & ((1 << from.max(to)) - (1 << from.min(to)))) & all.empty;
        // The lanes that cross those cells: the product copies them from the first lane to every other.
        let crossing = (passed >> (lane.trailing_zeros() % 64)).wrapping_mul(self.lanes[0][1 - axis]);
        let near = crossing & cars.covered[1 - axis] | lane & cars.covered[axis];
        Moves { movers: all.movers & (later | near) & !cells_after(last), later, passed, ..all }
    }

    #[inline(always)]
    fn apply(&self, cars: &mut Cars, mv: &Move) {
        let (after, is_in_row) = (cells_after(mv), (self.axis_of(mv) as u64).wrapping_neg());
        cars.covered[0] ^= (mv.cells ^ after) & !is_in_row;
        cars.covered[1] ^= (mv.cells ^ after) & is_in_row;
        cars.lows ^= lowest(mv.cells) ^ lowest(after);
    }

    #[inline(always)]
    fn undo(&self, cars: &mut Cars, mv: &Move) {
        self.apply(cars, mv);
    }

    #[inline(always)]
    fn is_goal(&self, cars: &Cars) -> bool {
        let lacking = self.homes[0] & !cars.covered[0] | self.homes[1] & !cars.covered[1];
        lacking | self.layout.cleared & !self.empty(cars) == 0 && Rules(self.layout).is_goal(&self.position(cars))
    }
}
