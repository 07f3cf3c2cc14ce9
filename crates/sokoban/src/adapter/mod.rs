//! Sokoban as front ends see it.

mod lurd;
mod sampler;

use std::borrow::Cow;

use idastar::Solver;
use idastar::grid::Grid;
use idastar_kit::{
    AnyGame, Detail, DrawLevel, Extras, Game, LevelLine, Look, Message, Notation, Random, Steps, Unit, message,
};

use crate::bitboard::BitRoom;
use crate::direction::Direction;
use crate::text::usual_mark;
use crate::{Board, Guide, Metric, Move, Sokoban, SokobanSolver};

/// In the order of [`Direction::ALL`].
const STEPS: [&str; 4] = ["l", "u", "r", "d"];
const PUSHES: Unit = Unit("push", "pushes");

impl Game for Sokoban {
    type Heuristic = Guide;
    const HEURISTICS: &[(&str, Guide)] = Guide::NAMED;
    const EXTRAS: Extras<Self> = Extras::NONE.draw_level().steps().detail().sample().vary();

    fn solver(&self, guide: Guide, memory: usize) -> impl Solver<State = Board, Move = Move> + Sync {
        SokobanSolver::new(*self).guide(guide).memory(memory)
    }

    fn boxed(self) -> Box<dyn AnyGame> {
        Box::new(self)
    }

    fn notation(&self) -> Notation<'_, Board> {
        Notation::levels(kind_of_line, Board::parse)
    }

    fn write(&self, board: &Board) -> String {
        board.one_line()
    }

    fn move_name(&self, mv: &Move) -> Cow<'_, str> {
        mv.letter().into()
    }

    fn solved_board(&self, random: &mut Random) -> Board {
        sampler::random_level(random)
    }

    fn has_fixed_pieces(&self) -> bool {
        false
    }

    fn why_unsolvable(&self, board: &Board) -> Option<Message> {
        let (room, distances, player) = (board.room(), board.level.distances(), board.player.into());
        let (bits, boxes) = (BitRoom::<64>::new(room, |cell| distances.is_live(cell)), board.box_cells().collect());
        let place = |(row, column): (usize, usize)| message!(row_and_column { row = row + 1, column = column + 1 }, "row {row}, column {column}");
        let is_cut_off = |&cell: &usize| !distances.reaches_a_goal(room, cell, player);
        if let Some(cut_off) = board.level.stranded.or(board.box_cells().find(is_cut_off).map(|cell| room.place(cell)))
        {
            return Some(message!(dead_box { place = place(cut_off) }, "the box at {place} can never reach a goal"));
        }
        let stuck = (bits.frozen(boxes) - bits.goals).cells().chain(bits.fenced(boxes, player).cells()).next()?;
        Some(
            message!(stuck_box { place = place(room.place(stuck)) }, "the box at {place} can never reach a goal, as other boxes block it for good"),
        )
    }

    fn why_illegal(&self, board: &Board, name: &str) -> Option<Message> {
        let index = STEPS.iter().position(|letter| letter.eq_ignore_ascii_case(name))?;
        let next = |cell| board.room().next(cell, Direction::ALL[index]);
        Some(match next(board.player.into()).map(next) {
            None => message!(into_wall, "a wall is in the way"),
            Some(None) => message!(box_against_wall, "the box stands against a wall"),
            Some(Some(_)) => message!(box_against_box, "another box stands behind that box"),
        })
    }

    fn attempted_move(&self, board: &Board, from: usize, to: Option<usize>) -> Option<String> {
        let [from, to] = [from, to?].map(|cell| board.grid().places()[cell]);
        let index = Direction::ALL.iter().position(|direction| direction.beside(from) == to)?;
        (from == board.room().place(board.player.into())).then(|| STEPS[index].into())
    }

    fn heuristic_help(&self, name: &str) -> Option<Message> {
        (name == "matching").then(|| message!(box_matching_help, "h gives each box a goal of its own, in the cheapest way, and adds up the pushes. A box that is stuck for good makes it ∞."))
    }

    fn move_legend(&self, _: &Board) -> Message {
        lurd::legend()
    }

    fn other_convention(&self, moves: &str) -> Option<(String, Message)> {
        let convention = message!(count_first, "a count stands before its letter, and yours seem to stand after");
        Some((lurd::with_counts_first(moves)?, convention))
    }
}

/// A row has a wall. One of floor alone, such as `-`, may stand between the parts of a level.
fn kind_of_line(line: &str) -> LevelLine {
    let is_mark = |mark: char| usual_mark(mark).is_some() || mark.is_ascii_digit() || "()|/".contains(mark);
    if line.contains('#') && line.chars().all(is_mark) && !line.ends_with(|mark: char| mark.is_ascii_digit()) {
        LevelLine::Row
    } else if line.chars().all(|mark| "-_ ".contains(mark)) {
        LevelLine::EmptyRow
    } else if lurd::is_solution(line) {
        LevelLine::Moves
    } else {
        LevelLine::Text
    }
}

impl Steps<Self> for Sokoban {
    fn steps(&self, board: &Board) -> Vec<Move> {
        board.steps()
    }

    fn steps_of(&self, board: &Board, mv: &Move) -> Vec<Move> {
        board.steps_of(mv)
    }

    fn is_walk(&self, name: &str) -> bool {
        name.starts_with(char::is_lowercase)
    }

    fn unit_without_walks(&self) -> Option<Unit> {
        (self.metric == Metric::Pushes).then_some(PUSHES)
    }

    fn with_free_walks(&self, are_free: bool) -> Self {
        Self::new(if are_free { Metric::Pushes } else { Metric::Moves })
    }

    fn read_steps(&self, text: &str) -> Result<String, Message> {
        lurd::read(text)
    }
}

impl Detail<Self> for Sokoban {
    fn name(&self) -> &'static str {
        "pushes"
    }

    fn of(&self, _: &Board, moves: &[Move]) -> Option<u64> {
        Some(moves.iter().filter(|mv| mv.is_push).count() as u64)
    }

    fn in_words(&self, pushes: u64) -> String {
        PUSHES.counted(pushes)
    }

    fn describe(&self, pushes: u64) -> String {
        format!("make {}", PUSHES.counted(pushes))
    }
}

/// The rows and columns of a picture's cells: all but the floor that lies outside the room.
fn drawn_places(board: &Board) -> Vec<(usize, usize)> {
    let rows = board.level.marks.iter().enumerate();
    let marked =
        rows.flat_map(|(row, marks)| (0..marks.len()).filter(|&at| marks[at] != b' ').map(move |at| (row, at)));
    let mut places = Vec::from_iter(marked.chain(board.room().floor().map(|cell| board.room().place(cell))));
    places.sort_unstable();
    places.dedup();
    places
}

fn looks(board: &Board, look: fn(u8) -> Look) -> Vec<Look> {
    let marks = board.marks();
    board.grid().places().iter().map(|&(row, column)| look(marks[row][column])).collect()
}

impl Board {
    fn grid(&self) -> &Grid {
        self.level.grid.get_or_init(|| Grid::of_places(drawn_places(self)))
    }
}

impl DrawLevel<Self> for Sokoban {
    fn grid<'a>(&self, board: &'a Board) -> &'a Grid {
        board.grid()
    }

    fn looks(&self, board: &Board) -> Vec<Look> {
        looks(board, |mark| match mark {
            b'#' => Look::Wall,
            b'@' | b'+' => Look::Player,
            b'$' | b'*' => Look::Crate,
            _ => Look::Empty,
        })
    }

    fn goal(&self, board: &Board) -> Vec<Look> {
        looks(board, |mark| match mark {
            b'#' => Look::Wall,
            b'.' | b'+' | b'*' => Look::Crate,
            _ => Look::Empty,
        })
    }

    fn shifts(&self, board: &Board, step: &Move) -> Vec<(usize, usize)> {
        let ahead = std::iter::successors(Some(board.room().place(step.from.into())), |&place| {
            Some(step.direction.beside(place))
        });
        let cells = Vec::from_iter(
            ahead.take(2 + usize::from(step.is_push)).flat_map(|(row, column)| board.grid().cell_at(row, column)),
        );
        cells.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }
}
