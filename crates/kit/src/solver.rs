//! Choosing a solver.

use std::ops::ControlFlow;

use idastar::{Cost, Outcome, Run, Search, Solver};

use crate::game::Game;
use crate::wording::quoted;

/// The heuristic of this name, in any case, with its name as the puzzle writes it.
///
/// # Errors
/// A message that lists the puzzle's heuristics.
pub fn heuristic_named<G: Game>(name: &str) -> Result<(&'static str, G::Heuristic), String> {
    G::HEURISTICS.iter().copied().find(|(known, _)| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let known: Vec<&str> = G::HEURISTICS.iter().map(|(known, _)| *known).collect();
        format!("no heuristic is named {}; this puzzle has {}", quoted(name), known.join(", "))
    })
}

/// The heuristics that are worth comparing: all but `auto`, which only chooses among the others.
pub fn compared_heuristics<G: Game>() -> &'static [(&'static str, G::Heuristic)] {
    &G::HEURISTICS[usize::from(G::HEURISTICS.len() > 1)..]
}

/// The name of the heuristic that textbooks use.
///
/// # Panics
/// If the puzzle lists no heuristic.
pub fn classic_heuristic<G: Game>() -> &'static str {
    let weakest = compared_heuristics::<G>().iter().find(|(name, _)| *name != "none");
    G::CLASSIC_HEURISTIC.unwrap_or(weakest.unwrap_or(&G::HEURISTICS[0]).0)
}

/// The puzzle's solver with its first heuristic, `auto`.
///
/// # Panics
/// If the puzzle lists no heuristic.
pub fn default_solver<G: Game>(game: &G, memory: usize) -> BoxedSolver<'_, G> {
    BoxedSolver(Box::new(game.solver(G::HEURISTICS[0].1, memory)))
}

/// A puzzle's solver, under a type that has a name and so can be stored.
pub struct BoxedSolver<'a, G: Game>(Box<dyn DynSolver<G::State, G::Move> + Sync + 'a>);

/// The methods of [`Solver`] that solvers implement. The others are generic, which rules out `dyn Solver`.
trait DynSolver<State, Move> {
    fn drive_boxed(&self, start: &State, run: &mut Run<'_, Move>) -> ControlFlow<()>;
    fn cost_boxed(&self, start: &State, search: &Search<'_>) -> Outcome<Cost>;
}

impl<S: Solver> DynSolver<S::State, S::Move> for S {
    fn drive_boxed(&self, start: &S::State, run: &mut Run<'_, S::Move>) -> ControlFlow<()> {
        self.drive(start, run)
    }

    fn cost_boxed(&self, start: &S::State, search: &Search<'_>) -> Outcome<Cost> {
        self.cost(start, search)
    }
}

impl<G: Game> Solver for BoxedSolver<'_, G> {
    type State = G::State;
    type Move = G::Move;

    fn drive(&self, start: &G::State, run: &mut Run<'_, G::Move>) -> ControlFlow<()> {
        self.0.drive_boxed(start, run)
    }

    fn cost(&self, start: &G::State, search: &Search<'_>) -> Outcome<Cost> {
        self.0.cost_boxed(start, search)
    }
}
