//! The rules as the search sees them: a move is a walk and a push, and a position is a few words.

use std::hash::{Hash, Hasher};

use idastar::{Budget, Cost, Puzzle};

use crate::bitboard::{BitRoom, Bitboard};
use crate::direction::Direction::{self, Down, Left, Right, Up};
use crate::room::Room;
use crate::walks::Walks;
use crate::{Board, Move};

/// IDA* holds the moves of every position on its path, and a large level has thousands. So it gets only so many at a time.
const MOST_HELD: usize = 32;

#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Position<const WORDS: usize> {
    pub boxes: Bitboard<WORDS>,
    pub player: u16,
    /// Where the player is, as far as that matters. If walks are free, it is the first cell that the player can walk to.
    region: u16,
}

impl<const WORDS: usize> PartialEq for Position<WORDS> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.boxes == other.boxes && self.region == other.region
    }
}

impl<const WORDS: usize> Hash for Position<WORDS> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.boxes, self.region).hash(hasher);
    }
}

/// What a move is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moves {
    /// One step. Only this tells all the shortest walks apart.
    Steps,
    /// A push, which costs the steps of its walk too.
    WalksAndPushes,
    /// A push, whose walk is free.
    Pushes,
}

/// No box is pushed onto a cell that is not [live](BitRoom::live).
pub(crate) struct Compact<'a, const WORDS: usize> {
    pub room: &'a Room,
    pub bits: BitRoom<WORDS>,
    pub moves: Moves,
}

impl<const WORDS: usize> Compact<'_, WORDS> {
    pub fn position_of(&self, board: &Board) -> Position<WORDS> {
        self.position(board.box_cells().collect(), board.player.into())
    }

    #[inline(always)]
    fn position(&self, boxes: Bitboard<WORDS>, player: usize) -> Position<WORDS> {
        let first = (self.moves == Moves::Pushes).then(|| self.bits.flood(Bitboard::of(player), boxes).cells().next());
        Position { boxes, player: player as u16, region: first.flatten().unwrap_or(player) as u16 }
    }

    #[inline(never)]
    fn unordered(&self, position: &Position<WORDS>) -> Vec<Move> {
        if self.moves == Moves::Steps { self.steps(position) } else { self.pushes_in_any_order(position) }
    }

    fn steps(&self, &Position { boxes, player, .. }: &Position<WORDS>) -> Vec<Move> {
        let step = |direction| {
            let next = self.room.next(player.into(), direction)?;
            let is_push = boxes.has(next);
            let is_free = !is_push || self.bits.pushable(boxes, direction).has(next);
            is_free.then_some(Move { from: player, direction, is_push, walk: 0 })
        };
        Direction::ALL.into_iter().filter_map(step).collect()
    }

    /// The player's region is flooded a step at a time, and the pushes are taken as the flood comes to them.
    #[inline(always)]
    fn pushes_in_any_order(&self, &Position { boxes, player, .. }: &Position<WORDS>) -> Vec<Move> {
        let bits = &self.bits;
        let behind = |direction: Direction| bits.step(bits.pushable(boxes, direction), direction.opposite());
        let stands = [behind(Left), behind(Up), behind(Right), behind(Down)];
        let mut front = Bitboard::of(player.into());
        if self.moves == Moves::Pushes {
            front = bits.flood(front, boxes);
        }
        let (mut unseen, mut pushes, mut walk) = (bits.floor - boxes, Vec::with_capacity(16), 0);
        let any_stand = stands[0] | stands[1] | stands[2] | stands[3];
        while !front.is_empty() && !(any_stand & unseen).is_empty() {
            for from in (front & any_stand).cells() {
                let directions = Direction::ALL.into_iter().filter(|&direction| stands[direction as usize].has(from));
                directions
                    .for_each(|direction| pushes.push(Move { from: from as u16, direction, is_push: true, walk }));
            }
            unseen = unseen - front;
            (front, walk) = (bits.neighbours(front) & unseen, walk + 1);
        }
        pushes
    }
}

impl<const WORDS: usize> Puzzle for Compact<'_, WORDS> {
    type State = Position<WORDS>;
    type Move = Move;

    const MAY_HAVE_FREE_MOVES: bool = false;
    const HAS_COSTLY_ORDER: bool = true;

    fn moves(&self, position: &Position<WORDS>) -> impl Iterator<Item = Move> {
        let (position, mut given, mut has_more) = (*position, 0, true);
        let next_few = move || {
            let mut moves = has_more.then(|| self.unordered(&position))?;
            if self.moves != Moves::Steps && moves.len() > 1 {
                Walks::new(self.room, position.player.into(), |cell| position.boxes.has(cell)).sort(&mut moves);
            }
            let few = given..moves.len().min(given + MOST_HELD);
            (given, has_more) = (few.end, few.end < moves.len());
            Some(moves[few].to_vec())
        };
        std::iter::from_fn(next_few).flatten()
    }

    #[inline(always)]
    fn moves_in_any_order(
        &self,
        position: &Position<WORDS>,
        _: Option<&Move>,
        _: Budget<'_>,
    ) -> impl Iterator<Item = Move> {
        self.unordered(position).into_iter()
    }

    #[inline]
    fn apply(&self, position: &mut Position<WORDS>, mv: &Move) {
        let next = mv.direction.from(mv.from.into(), self.bits.columns);
        let pushed = position.boxes.toggled(next).toggled(mv.direction.from(next, self.bits.columns));
        *position = self.position(if mv.is_push { pushed } else { position.boxes }, next);
    }

    #[inline(always)]
    fn cost(&self, mv: &Move) -> Cost {
        1 + Cost::from(mv.walk)
    }

    #[inline]
    fn is_goal(&self, position: &Position<WORDS>) -> bool {
        (position.boxes - self.bits.goals).is_empty()
    }
}
