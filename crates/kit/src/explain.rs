//! How IDA* fares on one board with each heuristic. The types serialise as `explain --json`.

use idastar::{Cost, End, Outcome, Puzzle, Search, Stop, breadth_first};
use serde::Serialize;

use crate::answer::{status, summary};
use crate::any::{AnyBoard, AnyGame, AnySolver};
use crate::wording::counted;

const MOST_BREADTH_FIRST_STATES: usize = 400_000;

/// Several heuristics on one board, and the memory that IDA* saves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The board on one line.
    pub board: String,
    /// The length of the shortest solution, if some heuristic found it.
    pub length: Option<Cost>,
    /// The search with each heuristic.
    pub heuristics: Vec<Trial>,
    /// `None` for an unsolvable board.
    pub memory: Option<Memory>,
}

/// The search with one heuristic.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trial {
    /// The heuristic.
    pub name: &'static str,
    /// What it says of the start.
    pub estimate: Option<Cost>,
    status: &'static str,
    lower_bound: Option<Cost>,
    nodes: u64,
    /// The iterations in order.
    pub iterations: Vec<Row>,
    /// How the search ended, in words.
    #[serde(skip)]
    pub ending: String,
}

/// One iteration.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// Its bound on g + h.
    pub bound: Cost,
    /// The nodes that it generated.
    pub nodes: u64,
    /// Those of them that exceeded the bound.
    pub cutoffs: u64,
    /// Its nodes over those of the iteration before, where both ran to their end.
    pub growth: Option<f64>,
}

/// The states that IDA* holds, against those that breadth-first search holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Memory {
    /// The size of a state.
    pub state_bytes: usize,
    /// The states on one path.
    pub path_states: Cost,
    /// The states that breadth-first search had seen when it ended.
    pub bfs_states: usize,
    /// How many moves from the start it had come by then.
    pub bfs_depth: Cost,
    /// Whether it reached the goal. If not, it would hold more.
    pub bfs_finished: bool,
}

impl Explanation {
    /// Sums up the trials of a board, and runs breadth-first search within `memory` bytes to compare.
    pub fn new(game: &dyn AnyGame, board: &AnyBoard, heuristics: Vec<Trial>, memory: usize) -> Self {
        let length = heuristics.iter().find(|trial| trial.status == "solved").and_then(|trial| trial.lower_bound);
        let depth = heuristics.iter().map(|trial| trial.lower_bound).try_fold(0, |most, bound| Some(bound?.max(most)));
        let memory = depth.map(|depth| game.memory_of_searches(board, depth, memory));
        Self { board: game.write(board), length, heuristics, memory }
    }
}

impl Trial {
    /// Searches the board by plain IDA*, for at most `max_nodes`.
    pub fn run(
        game: &dyn AnyGame,
        solver: &dyn AnySolver,
        board: &AnyBoard,
        search: Search<'_>,
        max_nodes: u64,
    ) -> Self {
        let answer = solver.solve(board, &search.plain().max_nodes(max_nodes));
        let report = &answer.report;
        let is_cut_short = matches!(report.outcome, Outcome::Solved(_) | Outcome::Stopped { .. });
        let whole = report.iterations.len().saturating_sub(is_cut_short.into());
        let row = |(index, iteration): (usize, &idastar::Iteration)| {
            let before = index.checked_sub(1).map(|before| report.iterations[before].nodes).filter(|&nodes| nodes > 0);
            let growth = before.filter(|_| index < whole).map(|before| iteration.nodes as f64 / before as f64);
            Row { bound: iteration.bound, nodes: iteration.nodes, cutoffs: iteration.cutoffs, growth }
        };
        let ending = match report.outcome {
            Outcome::Solved(ref solution) => {
                format!("solved in {}, after {}", counted(solution.cost(), "move"), counted(report.nodes, "node"))
            }
            Outcome::Stopped { reason: Stop::Nodes, lower_bound } => {
                let (budget, bound) = (counted(max_nodes, "node"), counted(lower_bound, "move"));
                format!("stopped at the budget of {budget}: needs at least {bound}")
            }
            _ => summary(game, board, &answer),
        };
        Self {
            name: solver.name(),
            estimate: report.iterations.first().map(|first| first.bound),
            status: status(&report.outcome),
            lower_bound: report.lower_bound(),
            nodes: report.nodes,
            iterations: report.iterations.iter().enumerate().map(row).collect(),
            ending,
        }
    }
}

impl Memory {
    /// Runs breadth-first search from the board, as far as is quick.
    pub(crate) fn measure<P: Puzzle>(puzzle: &P, start: &P::State, depth: Cost, search: &Search<'_>) -> Self {
        let (mut seen, mut bfs_finished) = (0, false);
        let (reached, end) = breadth_first(puzzle, start, search, |state| {
            (seen, bfs_finished) = (seen + 1, puzzle.is_goal(state));
            bfs_finished || seen == MOST_BREADTH_FIRST_STATES
        });
        let bfs_depth = if end == End::Found && seen == 1 { 0 } else { reached.layers() as Cost };
        Self { state_bytes: size_of::<P::State>(), path_states: depth + 1, bfs_states: seen, bfs_depth, bfs_finished }
    }
}

impl dyn AnyGame + '_ {
    /// The heuristics that are worth comparing: all but `auto`, which only chooses among the others.
    pub fn compared_heuristics(&self) -> Vec<&'static str> {
        let mut names = self.heuristics();
        names.split_off(usize::from(names.len() > 1))
    }
}
