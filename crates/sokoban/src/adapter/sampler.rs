//! Random levels. A level begins solved, and the player pulls the boxes away from their goals.

use std::sync::Arc;

use idastar::table::Subsets;
use idastar::{Reached, Search, Stop, set_bits};
use idastar_kit::{ByDistance, Random, Sample, Vary};

use crate::direction::Direction;
use crate::{Board, Metric, Sokoban};

/// A random level has so many rows and columns within its walls.
const SIDE: usize = 6;
const FLOOR: usize = 22;
const BOXES: usize = 3;

fn random_place(random: &mut Random) -> (usize, usize) {
    (1 + random.below(SIDE as u32) as usize, 1 + random.below(SIDE as u32) as usize)
}

fn level_of(marks: &[Vec<u8>]) -> Option<Board> {
    Board::parse(str::from_utf8(&marks.join(&b'\n')).ok()?).ok()
}

/// A solved level, whose floor a random walk has dug.
pub fn random_level(random: &mut Random) -> Board {
    let mut floor = vec![random_place(random)];
    let mut place = floor[0];
    while floor.len() < FLOOR {
        let next = Direction::ALL[random.below(4) as usize].beside(place);
        place = if (1..=SIDE).contains(&next.0) && (1..=SIDE).contains(&next.1) { next } else { place };
        floor.extend((!floor.contains(&place)).then_some(place));
    }
    random.shuffle(&mut floor);
    let (mut marks, pieces) = (vec![vec![b'#'; SIDE + 2]; SIDE + 2], [b'@'].into_iter().chain([b'*'; BOXES]));
    floor.iter().zip(pieces.chain([b' '; FLOOR])).for_each(|(&(row, column), mark)| marks[row][column] = mark);
    level_of(&marks).expect("the level has walls all round")
}

impl Sokoban {
    /// The board with these boxes and this player. Where walks are free, all places of one region are the same, and the first stands for it.
    fn placed(&self, level: &Board, boxes: Box<[u16]>, player: usize) -> Board {
        let mut board = Board { level: Arc::clone(&level.level), player: player as u16, boxes };
        if self.metric == Metric::Pushes {
            let walks = board.walks();
            board.player = (0..player).find(|&cell| walks.reaches(cell)).unwrap_or(player) as u16;
        }
        board
    }

    /// Shows `visit` each board from which one move leads to this one.
    fn predecessors(&self, board: &Board, visit: &mut dyn FnMut(Board)) {
        let (room, walks) = (board.room(), (self.metric == Metric::Pushes).then(|| board.walks()));
        let behind = |player, way: Direction| room.next(player, way.opposite()).filter(|&cell| !board.has_box(cell));
        let reaches =
            |cell: usize| walks.as_ref().map_or(cell == usize::from(board.player), |walks| walks.reaches(cell));
        for direction in Direction::ALL {
            if let Some(before) = behind(board.player.into(), direction).filter(|_| walks.is_none()) {
                visit(self.placed(board, board.boxes.clone(), before));
            }
            for cell in board.box_cells() {
                let player = room.next(cell, direction.opposite()).filter(|&player| reaches(player));
                if let Some((player, before)) = player.zip(player.and_then(|player| behind(player, direction))) {
                    let mut pulled = board.clone();
                    pulled.move_box(cell, player);
                    visit(self.placed(board, pulled.boxes, before));
                }
            }
        }
    }
}

impl Sample<Self> for Sokoban {
    /// Walks from the goal will not do, as a push cannot be taken back.
    fn is_small(&self) -> bool {
        true
    }
}

impl Vary<Self> for Sokoban {
    fn solvable_like(&self, board: &Board, search: &Search<'_>) -> Result<ByDistance<Board>, Stop> {
        let (room, empty_goals) = (board.room(), board.room().goals.len().saturating_sub(board.boxes.len()) as u32);
        if empty_goals > 0 && room.goals.len() > 64 {
            return Err(Stop::Memory);
        }
        let choices = Subsets::masks(room.goals.len().min(64) as u32, empty_goals)
            .filter(|_| board.level.stranded.is_none() && board.boxes.len() <= room.goals.len());
        let solved = choices.flat_map(|empty| {
            let filled = room.goals.iter().enumerate().filter(|&(index, _)| set_bits(empty).all(|bit| bit != index));
            let boxes: Box<[u16]> = filled.map(|(_, &goal)| goal as u16).collect();
            let players = Vec::from_iter(room.floor().filter(|&cell| !boxes.contains(&(cell as u16))));
            players.into_iter().map(move |player| self.placed(board, boxes.clone(), player))
        });
        Reached::from_goals(solved, |board, visit| self.predecessors(board, visit), search)
            .map(|reached| ByDistance::new(reached, Board::clone))
    }

    /// Digs or walls up a cell, or moves a goal.
    fn varied(&self, solved: &Board, random: &mut Random) -> Board {
        let (mut marks, (row, column)) = (solved.marks(), random_place(random));
        let (goal_row, goal_column) = solved.room().place(solved.room().goals[random.below(BOXES as u32) as usize]);
        marks[row][column] = match marks[row][column] {
            b' ' if random.one_in(2) => std::mem::replace(&mut marks[goal_row][goal_column], b' '),
            b' ' => b'#',
            b'#' => b' ',
            other => other,
        };
        let floor = marks.concat().iter().filter(|&&mark| mark != b'#').count();
        level_of(&marks).filter(|level| level.room().floor().count() == floor).unwrap_or_else(|| solved.clone())
    }
}
