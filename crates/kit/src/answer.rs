//! The answer to a board, in words and as JSON.

use std::borrow::Cow;

use idastar::{Cost, Outcome, Report, Solution, Stop};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::game::Game;
use crate::wording::counted;

/// An outcome as JSON names it.
pub(crate) fn status<T>(outcome: &Outcome<T>) -> &'static str {
    match outcome {
        Outcome::Solved(_) => "solved",
        Outcome::BeyondLimit { .. } => "beyond-limit",
        Outcome::Unsolvable => "unsolvable",
        _ => "stopped",
    }
}

/// The moves to show for a search: the solution, or the best so far of one that was stopped.
pub fn moves_of<M>(report: &Report<M>) -> Option<&[M]> {
    if let Outcome::Solved(solution) = &report.outcome { Some(solution) } else { report.best.as_ref() }
        .map(Solution::moves)
}

/// How a search ended, in words: a solution's length, or why there is none.
pub fn summary<G: Game>(game: &G, board: &G::State, report: &Report<G::Move>) -> String {
    if let (Outcome::Stopped { lower_bound, reason }, Some(best)) = (&report.outcome, &report.best) {
        let found = solution_summary(game, board, best.moves());
        return match best.cost() == *lower_bound {
            true => format!("stopped, {reason}, but the bounds meet, so this is a shortest solution, of {found}"),
            false => format!(
                "stopped, {reason}: needs at least {}; the best found has {found}",
                counted(*lower_bound, "move")
            ),
        };
    }
    match &report.outcome {
        Outcome::Solved(solution) => solution_summary(game, board, solution.moves()),
        Outcome::BeyondLimit { lower_bound } => {
            format!("beyond the limit: needs at least {}", counted(*lower_bound, "move"))
        }
        Outcome::Stopped { reason: Stop::Memory, .. } => {
            "stopped: the heuristic's table does not fit in --memory".into()
        }
        Outcome::Stopped { lower_bound: 0, reason } => format!("stopped, {reason}, before the search could begin"),
        Outcome::Stopped { lower_bound, reason } => {
            format!("stopped, {reason}: needs at least {}", counted(*lower_bound, "move"))
        }
        _ => {
            let reason = game.why_unsolvable(board).unwrap_or_else(|| "no sequence of moves reaches the goal".into());
            let goal = game.as_goal().map_or(String::new(), |goal| format!(" (the goal is {})", goal.picture()));
            format!("unsolvable: {reason}{goal}")
        }
    }
}

/// A solution's length in words, and its [`Detail`](crate::Detail) if it has one.
pub fn solution_summary<G: Game>(game: &G, board: &G::State, moves: &[G::Move]) -> String {
    let detail = game.as_detail().and_then(|detail| Some(format!(", {} {}", detail.name(), detail.of(board, moves)?)));
    counted(moves.len() as u64, "move") + detail.as_deref().unwrap_or("")
}

/// The JSON object for one board.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    case: u64,
    status: &'static str,
    moves: Option<Vec<Cow<'a, str>>>,
    lower_bound: Option<Cost>,
    nodes: u64,
    best: Option<Vec<Cow<'a, str>>>,
    detail: Option<(&'static str, Option<u64>)>,
    solutions: Option<u128>,
}

impl<'a> Record<'a> {
    /// The record of a search of board number `case`.
    pub fn new<G: Game>(game: &'a G, case: u64, board: &G::State, report: &Report<G::Move>) -> Self {
        match &report.outcome {
            Outcome::Solved(solution) => Self::solved(game, case, board, solution.moves(), report.nodes),
            outcome => Self {
                case,
                status: status(outcome),
                moves: None,
                lower_bound: report.lower_bound(),
                nodes: report.nodes,
                best: report.best.as_ref().map(|best| best.moves().iter().map(|mv| game.move_name(mv)).collect()),
                detail: game.as_detail().map(|detail| (detail.name(), None)),
                solutions: None,
            },
        }
    }

    /// The record of one shortest solution.
    pub fn solved<G: Game>(game: &'a G, case: u64, board: &G::State, moves: &[G::Move], nodes: u64) -> Self {
        Self {
            case,
            status: "solved",
            moves: Some(moves.iter().map(|mv| game.move_name(mv)).collect()),
            lower_bound: Some(moves.len() as Cost),
            nodes,
            best: None,
            detail: game.as_detail().map(|detail| (detail.name(), detail.of(board, moves))),
            solutions: None,
        }
    }

    /// Adds the number of shortest solutions, if they were counted.
    #[must_use]
    pub fn with_count(self, solutions: Option<u128>) -> Self {
        Self { solutions, ..self }
    }
}

#[derive(serde::Serialize)]
struct Best<'a> {
    length: usize,
    moves: &'a [Cow<'a, str>],
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("case", &self.case)?;
        object.serialize_entry("status", self.status)?;
        object.serialize_entry("length", &self.moves.as_ref().map(Vec::len))?;
        object.serialize_entry("moves", &self.moves)?;
        object.serialize_entry("lower_bound", &self.lower_bound)?;
        object.serialize_entry("nodes", &self.nodes)?;
        if let Some((name, value)) = &self.detail {
            object.serialize_entry(name, value)?;
        }
        if let Some(solutions) = &self.solutions {
            object.serialize_entry("solutions", solutions)?;
        }
        if self.status == "stopped" {
            object.serialize_entry("best", &self.best.as_ref().map(|moves| Best { length: moves.len(), moves }))?;
        }
        object.end()
    }
}
