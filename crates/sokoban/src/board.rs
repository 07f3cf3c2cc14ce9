//! A level, with its player and boxes.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::direction::Direction;
use crate::distances::Distances;
use crate::pairs::Pairs;
use crate::room::Room;
use crate::walks::Walks;

/// A position of a level. [`parse`](Self::parse) reads one, and it displays as its rows.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) level: Arc<Level>,
    /// These are cells of the room, and the boxes are in rising order.
    pub(crate) player: u16,
    pub(crate) boxes: Box<[u16]>,
}

/// What never changes in a level.
#[derive(Debug)]
pub(crate) struct Level {
    /// Its rows, without the player and the room's boxes.
    pub marks: Vec<Vec<u8>>,
    pub room: Room,
    /// The row and the column of a box outside the room that is on no goal, if there is one.
    pub stranded: Option<(usize, usize)>,
    /// These are worked out by the first search that needs them.
    pub distances: OnceLock<Distances>,
    pub pairs: OnceLock<Option<Pairs>>,
    /// The cells of its pictures.
    #[cfg(feature = "kit")]
    pub grid: OnceLock<idastar::grid::Grid>,
}

/// A step of the player, after the first shortest walk to where it begins. [`Board::lurd`] spells moves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) from: u16,
    pub(crate) direction: Direction,
    pub(crate) is_push: bool,
    /// The steps of the walk, where they count toward a solution's length.
    pub(crate) walk: u16,
}

impl Move {
    /// The letter of its last step.
    pub(crate) fn letter(&self) -> &'static str {
        [["l", "u", "r", "d"], ["L", "U", "R", "D"]][usize::from(self.is_push)][self.direction as usize]
    }
}

impl Level {
    pub fn new(marks: Vec<Vec<u8>>, room: Room, stranded: Option<(usize, usize)>) -> Self {
        Self {
            marks,
            room,
            stranded,
            distances: OnceLock::new(),
            pairs: OnceLock::new(),
            #[cfg(feature = "kit")]
            grid: OnceLock::new(),
        }
    }

    pub fn distances(&self) -> &Distances {
        self.distances.get_or_init(|| Distances::new(&self.room))
    }

    pub fn pairs(&self) -> Option<&Pairs> {
        self.pairs.get_or_init(|| Pairs::new(&self.room, self.distances())).as_ref()
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.player, &self.boxes) == (other.player, &other.boxes)
            && (Arc::ptr_eq(&self.level, &other.level) || self.level.marks == other.level.marks)
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.player, &self.boxes).hash(hasher);
    }
}

impl Board {
    /// Legal moves from this board in LURD notation: a letter for each step, in capitals where it pushes.
    pub fn lurd(&self, moves: &[Move]) -> String {
        let mut board = self.clone();
        let spell_out = |mv: &Move| {
            let steps = board.steps_of(mv);
            board.make(mv);
            steps
        };
        moves.iter().flat_map(spell_out).map(|step| step.letter()).collect()
    }

    pub(crate) fn room(&self) -> &Room {
        &self.level.room
    }

    pub(crate) fn box_cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.boxes.iter().map(|&cell| cell.into())
    }

    pub(crate) fn has_box(&self, cell: usize) -> bool {
        self.boxes.binary_search(&(cell as u16)).is_ok()
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.level.stranded.is_none() && self.box_cells().all(|cell| self.room().goals.binary_search(&cell).is_ok())
    }

    pub(crate) fn walks(&self) -> Walks<'_> {
        Walks::new(self.room(), self.player.into(), |cell| self.has_box(cell))
    }

    /// The step that the player could take from this cell, unless something is in the way.
    pub(crate) fn step(&self, from: usize, direction: Direction) -> Option<Move> {
        let next = self.room().next(from, direction)?;
        let is_push = self.has_box(next);
        let is_free = !is_push || self.room().next(next, direction).is_some_and(|beyond| !self.has_box(beyond));
        is_free.then_some(Move { from: from as u16, direction, is_push, walk: 0 })
    }

    /// The player's next steps, in move order.
    pub(crate) fn steps(&self) -> Vec<Move> {
        Direction::ALL.into_iter().filter_map(|direction| self.step(self.player.into(), direction)).collect()
    }

    /// The pushes that the player can walk to, in move order.
    pub(crate) fn pushes(&self) -> Vec<Move> {
        let walks = self.walks();
        let push = |cell: usize, direction: Direction| {
            self.step(self.room().next(cell, direction.opposite()).filter(|&from| walks.reaches(from))?, direction)
        };
        let mut pushes = Vec::from_iter(
            self.box_cells().flat_map(|cell| Direction::ALL.into_iter().filter_map(move |way| push(cell, way))),
        );
        walks.sort(&mut pushes);
        pushes
    }

    /// The single steps of a legal move.
    pub(crate) fn steps_of(&self, mv: &Move) -> Vec<Move> {
        if mv.from == self.player {
            return vec![*mv];
        }
        let mut cell = usize::from(self.player);
        let step = |direction: Direction| {
            let next = direction.from(cell, self.room().columns);
            Move { from: std::mem::replace(&mut cell, next) as u16, direction, is_push: self.has_box(next), walk: 0 }
        };
        self.walks().to(mv.from.into()).chain([mv.direction]).map(step).collect()
    }

    pub(crate) fn make(&mut self, mv: &Move) {
        let columns = self.room().columns;
        let next = mv.direction.from(mv.from.into(), columns);
        self.player = next as u16;
        if mv.is_push {
            self.move_box(next, mv.direction.from(next, columns));
        }
    }

    pub(crate) fn move_box(&mut self, from: usize, to: usize) {
        self.boxes.iter_mut().filter(|cell| usize::from(**cell) == from).for_each(|cell| *cell = to as u16);
        self.boxes.sort_unstable();
    }
}
