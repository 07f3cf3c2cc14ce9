//! The answer to a board, in words and as JSON.

use idastar::{Algorithm, Cost, Outcome, Stop};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::any::{Answer, AnyBoard, AnyGame, Name};
use crate::error::TextError;
use crate::freedom::{Ending, Freedom};
use crate::read::Case;
use crate::stats::Stats;
use crate::wording::Unit;

/// An outcome as JSON names it.
pub(crate) fn status<T>(outcome: &Outcome<T>) -> &'static str {
    match outcome {
        Outcome::Solved(_) => "solved",
        Outcome::BeyondLimit { .. } => "beyond-limit",
        Outcome::Unsolvable => "unsolvable",
        Outcome::Stopped { reason: Stop::Enough, .. } => "enough",
        _ => "stopped",
    }
}

/// How a search ended, in words: a solution's length, or why there is none.
pub fn summary(game: &dyn AnyGame, board: &AnyBoard, Answer { report, detail }: &Answer<'_>) -> String {
    let at_least = |bound: &Cost| format!("needs at least {}", game.unit().counted(*bound));
    match (&report.outcome, report.moves().map(|moves| (game.length(moves), solution_summary(game, moves, *detail)))) {
        (Outcome::Stopped { lower_bound, reason: Stop::Enough }, Some((length, found))) => match length == *lower_bound
        {
            true => format!("enough, and a shortest solution, of {found}"),
            false => format!("enough: {}; the best found has {found}", at_least(lower_bound)),
        },
        (Outcome::Stopped { lower_bound, reason }, Some((length, found))) if length == *lower_bound => {
            format!("stopped, {reason}, but the bounds meet, so this is a shortest solution, of {found}")
        }
        (Outcome::Stopped { lower_bound, reason }, Some((_, found))) => {
            format!("stopped, {reason}: {}; the best found has {found}", at_least(lower_bound))
        }
        (_, Some((_, found))) => found,
        (Outcome::BeyondLimit { lower_bound }, _) => format!("beyond the limit: {}", at_least(lower_bound)),
        (Outcome::Stopped { reason: Stop::Memory, lower_bound }, _) if report.algorithm != Algorithm::Ida => {
            format!("stopped, as its states have filled --memory: {}", at_least(lower_bound))
        }
        (Outcome::Stopped { reason: Stop::Memory, .. }, _) => {
            "stopped: the heuristic's table does not fit in --memory".into()
        }
        (Outcome::Stopped { lower_bound: 0, reason }, _) => format!("stopped, {reason}, before the search could begin"),
        (Outcome::Stopped { lower_bound, reason }, _) if game.twisty().is_some() => format!(
            "stopped, {reason}: {}; no solution was found, and none is promised with illegal positions, with moves that shuffle very many cells at random, or with too little time or memory",
            at_least(lower_bound)
        ),
        (Outcome::Stopped { lower_bound, reason }, _) => format!("stopped, {reason}: {}", at_least(lower_bound)),
        _ => {
            let reason = game.why_unsolvable(board).unwrap_or_else(|| "no sequence of moves reaches the goal".into());
            // A goal that would not fit on the line is of no help.
            let goal = game
                .goal()
                .filter(|(picture, _)| picture.len() <= 100)
                .map_or(String::new(), |(picture, _)| format!(" (the goal is {picture})"));
            format!("unsolvable: {reason}{goal}")
        }
    }
}

/// A solution's length in words, and its [`Detail`](crate::Detail) if it has one.
pub fn solution_summary(game: &dyn AnyGame, moves: &[Name<'_>], detail: Option<u64>) -> String {
    let (length, all_moves) = (game.unit().counted(game.length(moves)), Unit::MOVES.counted(moves.len() as u64));
    let detail = detail.and_then(|value| game.detail_in_words(value));
    // Where the length leaves out the walks, it is the detail.
    let second = if game.unit() == Unit::MOVES { detail } else { Some(all_moves) };
    second.map_or(length.clone(), |second| format!("{length}, {second}"))
}

/// The JSON object for one board.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    case: u64,
    title: Option<&'a str>,
    status: &'static str,
    /// The solution, or the best so far.
    moves: Option<&'a [Name<'a>]>,
    length: Cost,
    lower_bound: Option<Cost>,
    nodes: u64,
    detail: Option<(&'static str, Option<u64>)>,
    solutions: Option<u128>,
    stats: Option<Stats>,
    side: Option<&'a str>,
    adjust: Option<Adjust<'a>>,
}

impl<'a> Record<'a> {
    /// The record of a search of board number `case`.
    pub fn new(game: &dyn AnyGame, case: u64, Answer { report, detail }: &'a Answer<'_>) -> Self {
        let (status, moves, lower_bound) = (status(&report.outcome), report.moves(), report.lower_bound());
        Self {
            status,
            moves,
            lower_bound,
            ..Self::solved(game, case, moves.unwrap_or_default(), detail.filter(|_| status == "solved"), report.nodes)
        }
    }

    /// The record of one shortest solution.
    pub fn solved(game: &dyn AnyGame, case: u64, moves: &'a [Name<'a>], detail: Option<u64>, nodes: u64) -> Self {
        let (length, detail) = (game.length(moves), game.detail_name().map(|name| (name, detail)));
        Self {
            case,
            title: None,
            status: "solved",
            moves: Some(moves),
            length,
            lower_bound: Some(length),
            nodes,
            detail,
            solutions: None,
            stats: None,
            side: None,
            adjust: None,
        }
    }

    /// For a solution that may be longer than the board's shortest, which has so many moves.
    #[must_use]
    pub fn with_shortest(self, length: Cost) -> Self {
        Self { lower_bound: Some(length), ..self }
    }

    /// Adds the board's title, if it has one.
    #[must_use]
    pub fn with_title(self, title: Option<&'a str>) -> Self {
        Self { title, ..self }
    }

    /// Adds the number of shortest solutions, if they were counted.
    #[must_use]
    pub fn with_count(self, solutions: Option<u128>) -> Self {
        Self { solutions, ..self }
    }

    /// Adds how the solution uses the freedom that it was given.
    #[must_use]
    pub fn with_ending(self, ending: Option<&'a Ending>, freedom: &Freedom<'_>) -> Self {
        let adjust =
            ending.filter(|_| freedom.adjust.is_some()).map(|Ending { before, after, .. }| Adjust { before, after });
        Self { side: ending.filter(|_| freedom.any_side).map(|ending| &*ending.side), adjust, ..self }
    }

    /// Adds the statistics, if they are wanted.
    #[must_use]
    pub fn with_stats(self, stats: Option<Stats>) -> Self {
        Self { stats, ..self }
    }
}

/// The JSON object for a board that was generated.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Labelled<'a> {
    board: String,
    length: Cost,
    moves: Vec<Name<'a>>,
}

impl<'a> Labelled<'a> {
    /// The board, as it is `written`, with its answer.
    ///
    /// # Errors
    /// How the search ended, if it has no solution.
    pub fn new(game: &dyn AnyGame, board: &AnyBoard, written: String, answer: &Answer<'a>) -> Result<Self, String> {
        match &answer.report.outcome {
            Outcome::Solved(solution) => {
                Ok(Self { board: written, length: solution.cost(), moves: solution.moves().into() })
            }
            _ => Err(format!("the board {written} has no label: {}", summary(game, board, answer))),
        }
    }
}

/// The JSON object for a board that could not be read.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Refusal<'a> {
    case: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    status: &'static str,
    line: u64,
    message: String,
}

impl<'a> Refusal<'a> {
    /// The record of this error.
    pub fn new(Case { number, title, board: error, .. }: &'a Case<TextError>) -> Self {
        Self {
            case: *number,
            title: title.as_deref(),
            status: "error",
            line: error.line(),
            message: error.message().to_string(),
        }
    }
}

#[derive(Clone, Debug, serde::Serialize)]
struct Adjust<'a> {
    before: &'a str,
    after: &'a str,
}

#[derive(serde::Serialize)]
struct Best<'a> {
    length: Cost,
    moves: &'a [Name<'a>],
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut object, solution) = (serializer.serialize_map(None)?, self.moves.filter(|_| self.status == "solved"));
        object.serialize_entry("case", &self.case)?;
        if let Some(title) = self.title {
            object.serialize_entry("title", title)?;
        }
        object.serialize_entry("status", self.status)?;
        object.serialize_entry("length", &solution.map(|_| self.length))?;
        object.serialize_entry("moves", &solution)?;
        object.serialize_entry("lower_bound", &self.lower_bound)?;
        object.serialize_entry("nodes", &self.nodes)?;
        if let Some((name, value)) = &self.detail {
            object.serialize_entry(name, value)?;
        }
        if let Some(side) = self.side {
            object.serialize_entry("side", side)?;
        }
        if let Some(adjust) = &self.adjust {
            object.serialize_entry("adjust", adjust)?;
        }
        if let Some(solutions) = &self.solutions {
            object.serialize_entry("solutions", solutions)?;
        }
        if matches!(self.status, "stopped" | "enough") {
            object.serialize_entry("best", &self.moves.map(|moves| Best { length: self.length, moves }))?;
        }
        if let Some(stats) = &self.stats {
            object.serialize_entry("stats", stats)?;
        }
        object.end()
    }
}
