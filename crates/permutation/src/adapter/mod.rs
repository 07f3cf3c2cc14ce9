//! The permutation puzzles as front ends see them.

mod define;
mod draw;
mod endings;
mod forms;
mod twisty;

use std::borrow::Cow;

use idastar::Solver;
use idastar::table::{Build, Census, TooLarge};
use idastar_kit::{AnyGame, Count, Extras, Game, Goal, Message, Notation, Random, Sample, SampleTable};

pub(crate) use self::endings::Endings;
use self::endings::EndingsSolver;
use crate::moves::Named;
use crate::{Board, Guide, Move, Permutation};

impl Game for Permutation {
    type Heuristic = Guide;
    const HEURISTICS: &[(&str, Guide)] = Guide::NAMED;
    const EXTRAS: Extras<Self> = Extras::NONE.draw().count().goal().sample().twisty();

    fn solver(&self, guide: Guide, memory: usize) -> impl Solver<State = Board, Move = Move> + Sync {
        EndingsSolver::new(self, guide, memory)
    }

    fn boxed(self) -> Box<dyn AnyGame> {
        Box::new(self)
    }

    fn notation(&self) -> Notation<'_, Board> {
        self.forms()
    }

    fn write(&self, board: &Board) -> String {
        // Equal texts must mean equal boards, also partway through a solution with free turns.
        let adjusted = board.adjusted.iter().map(|symbols| format!(" | {}", self.format(&Board::new(symbols.clone()))));
        adjusted.fold(self.format(board), |text, more| text + &more)
    }

    fn move_name(&self, mv: &Move) -> Cow<'_, str> {
        self.name(*mv).into()
    }

    fn solved_board(&self, _: &mut Random) -> Board {
        self.goal()
    }

    fn why_unsolvable(&self, board: &Board) -> Option<Message> {
        self.endings.is_none().then(|| self.obstacle(board))?
    }

    fn fitted(&self, board: &Board, line: &str) -> Option<(Self, Board)> {
        let symbols = Vec::from_iter(self.symbols_of(board).filter(|_| self.has_short_boards));
        let given = Vec::from_iter(line.split(|mark: char| !mark.is_ascii_digit()).filter(|word| !word.is_empty()));
        // What is written of a board leaves out its solved end, which the line may have had.
        let cells =
            self.format(board).split(' ').count().max(if symbols.starts_with(&given) { given.len() } else { 0 });
        let symbols = symbols.get(..cells).filter(|_| cells < self.cell_count())?;
        let stays_within = |mv: &&Named| mv.map.shifts().all(|(from, _)| from < cells);
        let moves = self.moves.named.iter().filter(stays_within);
        let shorter = Self::of_numbers(moves.map(|mv| (mv.name.clone(), mv.map.0[..cells].to_vec())));
        let board = shorter.read_symbols(symbols).ok()?;
        Some((shorter, board))
    }
}

impl Goal<Self> for Permutation {
    fn picture(&self) -> String {
        let (grid, symbols) =
            (self.grid(), self.goal.iter().map(|&code| &*self.symbols.names[usize::from(code)]).collect::<Vec<_>>());
        let row = |row| {
            (0..grid.columns())
                .map(|column| grid.cell_at(row, column).map_or("#", |cell| symbols[cell]))
                .collect::<Vec<_>>()
        };
        (0..grid.rows()).map(|index| row(index).join(" ")).collect::<Vec<_>>().join("/")
    }

    fn names(&self) -> Vec<&str> {
        self.named_goals.iter().map(|(name, _)| &**name).collect()
    }

    fn can_resize(&self) -> bool {
        false
    }

    fn with_goal(&self, picture: &str) -> Result<Self, Message> {
        Self::with_goal(self, picture)
    }
}

impl Count<Self> for Permutation {
    fn census(&self, memory: usize, build: &Build) -> Result<Census<Board>, TooLarge> {
        self.census_within(memory, build)
    }
}

impl Sample<Self> for Permutation {
    fn shuffled(&self, count: usize, random: &mut Random) -> Option<Vec<Board>> {
        let (group, solved) = (&self.solvability().filter(|_| self.illegal.is_empty())?.group, self.goal());
        let mut indices =
            || Vec::from_iter(group.levels.iter().map(|level| random.below(level.orbit.len() as u32) as usize));
        Some((0..count).map(|_| Board::new(group.carry(&indices(), &solved.symbols))).collect())
    }

    fn can_walk_backward(&self) -> bool {
        self.illegal.is_empty()
    }

    fn is_small(&self) -> bool {
        let ((positions, is_exact), order) =
            (self.positions(), self.solvability().map(|solvability| solvability.group.order()));
        is_exact && self.any().is_none() && positions <= if order == Some(positions) { 4_000_000 } else { 500_000 }
    }

    fn table(&self, memory: usize) -> Option<Box<dyn SampleTable<Board>>> {
        // The boards behind a `?` are whole, and a table's are not.
        Some(Box::new(self.any().is_none().then(|| self.distances(memory))?.ok()?))
    }
}
