//! A solver of any puzzle.

use std::borrow::Cow;
use std::ops::ControlFlow;

use idastar::strategy::{Prepared, Unprepared};
use idastar::{Algorithm, Cost, Outcome, Report, Search, Solver, Visit};

use super::AnyBoard;
use crate::game::Game;
use crate::verdict::Verdict;

/// The name of a move.
pub type Name<'a> = Cow<'a, str>;

/// How a search ended, with its moves by name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer<'a> {
    /// As the search gave it.
    pub report: Report<Name<'a>>,
    /// The [`Detail`](crate::Detail) of its [moves](Report::moves), if the puzzle has one.
    pub detail: Option<u64>,
}

/// Is shown a solution with its detail, and says whether to go on.
pub(crate) type Listener<'a> = &'a mut dyn FnMut(&[Name<'_>], Option<u64>) -> ControlFlow<()>;
/// Is shown the lower bound, the nodes and the best solution so far.
type Watcher<'a> = &'a (dyn Fn(Cost, u64, Option<&[Name<'_>]>) + Sync);

/// What a front end sees of a [`Solver`], whose methods these are. The memory that it was made with replaces that of a search.
#[expect(missing_docs, reason = "`Solver` documents them")]
pub trait AnySolver: Send + Sync {
    /// The name of its heuristic.
    fn name(&self) -> &'static str;
    fn solve(&self, board: &AnyBoard, search: &Search<'_>) -> Answer<'_>;
    fn solve_watched(&self, board: &AnyBoard, search: &Search<'_>, watch: Watcher<'_>) -> Answer<'_>;
    fn cost(&self, board: &AnyBoard, search: &Search<'_>) -> Outcome<Cost>;
    fn solve_all(&self, board: &AnyBoard, search: &Search<'_>, each: Listener<'_>) -> Answer<'_>;
    fn count(&self, board: &AnyBoard, search: &Search<'_>) -> Answer<'_>;
    fn trace(&self, board: &AnyBoard, search: &Search<'_>, each: &mut dyn FnMut(Visit<'_, Name<'_>>)) -> Answer<'_>;
    /// The search of [`trace`](Self::trace), with nobody to show it to. A quicker one may count other nodes.
    fn solve_as_traced(&self, board: &AnyBoard, search: &Search<'_>) -> Answer<'_>;
    fn prepare(&self, board: &AnyBoard, search: &Search<'_>) -> Result<Prepared, Unprepared>;
    /// As [`Verdict::of`].
    fn verdict(&self, board: &AnyBoard, length: usize, search: &Search<'_>) -> Verdict;
}

/// The puzzle's solver with its first heuristic, `auto`.
///
/// # Panics
/// If the puzzle lists no heuristic.
pub fn default_solver<G: Game>(game: &G, memory: usize) -> impl Solver<State = G::State, Move = G::Move> + Sync {
    game.solver(G::HEURISTICS[0].1, memory)
}

impl dyn super::AnyGame + '_ {
    /// The solver with the heuristic `auto`, whose tables stay within `memory` bytes.
    pub fn default_solver(&self, memory: usize) -> Box<dyn AnySolver + '_> {
        self.solver("auto", memory).expect("every puzzle has this heuristic")
    }
}

/// The names of some moves from a board, step by step if the puzzle has steps.
#[inline]
fn step_names<'a, G: Game>(game: &'a G, start: &G::State, moves: &[G::Move]) -> Vec<Name<'a>> {
    let name = |mv: &G::Move| game.move_name(mv);
    let Some(steps) = G::EXTRAS.steps else { return moves.iter().map(name).collect() };
    let (mut board, mut names) = (start.clone(), Vec::new());
    for mv in moves {
        names.extend(steps(game).steps_of(&board, mv).iter().map(name));
        game.apply(&mut board, mv);
    }
    names
}

pub(super) struct Solving<'a, G, S> {
    pub game: &'a G,
    pub solver: S,
    pub name: &'static str,
    pub is_plain: bool,
    pub memory: usize,
}

impl<'a, G: Game, S> Solving<'a, G, S> {
    #[inline]
    fn settings<'s>(&self, search: &Search<'s>) -> Search<'s> {
        let is_plain = self.is_plain && search.chosen_algorithm() == Algorithm::Auto;
        if is_plain { search.plain() } else { *search }.memory(self.memory)
    }

    #[inline]
    fn detail(&self, board: &AnyBoard, moves: &[G::Move]) -> Option<u64> {
        G::EXTRAS.detail?(self.game).of(board.state(), moves)
    }

    #[inline]
    fn answer(&self, board: &AnyBoard, report: Report<G::Move>) -> Answer<'a> {
        let detail = report.moves().and_then(|moves| self.detail(board, moves));
        Answer { report: report.map_solutions(|moves| step_names(self.game, board.state(), moves)), detail }
    }
}

impl<G: Game, S: Solver<State = G::State, Move = G::Move> + Send + Sync> AnySolver for Solving<'_, G, S> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn solve(&self, board: &AnyBoard, search: &Search<'_>) -> Answer<'_> {
        self.answer(board, self.solver.solve(board.state(), &self.settings(search)))
    }

    fn solve_watched(&self, board: &AnyBoard, search: &Search<'_>, watch: Watcher<'_>) -> Answer<'_> {
        let report = self.solver.solve_watched(board.state(), &self.settings(search), |standing| {
            watch(
                standing.lower_bound,
                standing.nodes,
                standing.best.map(|best| step_names(self.game, board.state(), best.moves())).as_deref(),
            );
        });
        self.answer(board, report)
    }

    fn cost(&self, board: &AnyBoard, search: &Search<'_>) -> Outcome<Cost> {
        self.solver.cost(board.state(), &self.settings(search))
    }

    fn solve_all(&self, board: &AnyBoard, search: &Search<'_>, each: Listener<'_>) -> Answer<'_> {
        let each = |moves: &[G::Move]| each(&step_names(self.game, board.state(), moves), self.detail(board, moves));
        self.answer(board, self.solver.solve_all(board.state(), &self.settings(search), each))
    }

    fn count(&self, board: &AnyBoard, search: &Search<'_>) -> Answer<'_> {
        self.answer(board, self.solver.count(board.state(), &self.settings(search)))
    }

    fn trace(&self, board: &AnyBoard, search: &Search<'_>, each: &mut dyn FnMut(Visit<'_, Name<'_>>)) -> Answer<'_> {
        // The boards on the path. A move of several steps has their names run together.
        let mut path = vec![board.state::<G::State>().clone()];
        let each = |visit: Visit<'_, G::Move>| {
            path.truncate(visit.depth.max(1));
            let name = visit.last.map(|mv| {
                path.push(self.game.successor(&path[visit.depth - 1], mv));
                Name::from(step_names(self.game, &path[visit.depth - 1], std::slice::from_ref(mv)).concat())
            });
            each(visit.with_move(name.as_ref()));
        };
        self.answer(board, self.solver.trace(board.state(), &self.settings(search), each))
    }

    fn solve_as_traced(&self, board: &AnyBoard, search: &Search<'_>) -> Answer<'_> {
        self.answer(board, self.solver.trace(board.state(), &self.settings(search), |_| ()))
    }

    fn prepare(&self, board: &AnyBoard, search: &Search<'_>) -> Result<Prepared, Unprepared> {
        self.solver.prepare(board.state(), &self.settings(search))
    }

    fn verdict(&self, board: &AnyBoard, length: usize, search: &Search<'_>) -> Verdict {
        Verdict::of(&self.solver, board.state(), length, self.settings(search))
    }
}
