//! How each heuristic, and each algorithm, fares on one board. The types serialise as `explain --json`.

use idastar::{Algorithm, Cost, Outcome, Report, Search, Stop};
use serde::Serialize;

use crate::answer::{status, summary};
pub use crate::any::Memory;
use crate::any::{AnyBoard, AnyGame, AnySolver};
use crate::wording::{Unit, counted};

/// Several heuristics and algorithms on one board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The board on one line.
    pub board: String,
    /// The length of the shortest solution, if some heuristic found it.
    pub length: Option<Cost>,
    /// The search with each heuristic.
    pub heuristics: Vec<Trial>,
    /// IDA*, A* and breadth-first search. There are none for an unsolvable board.
    pub algorithms: Vec<Comparison>,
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
    #[serde(skip)]
    hash_bytes: usize,
    #[serde(skip)]
    unit: Unit,
    /// How the search ended, in words.
    #[serde(skip)]
    pub ending: String,
}

/// The search with one algorithm.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// `ida`, `astar` or `bfs`.
    pub name: &'static str,
    /// Its name in a sentence.
    #[serde(skip)]
    pub title: &'static str,
    /// The heuristic that guided it.
    pub heuristic: &'static str,
    /// As in `solve --json`.
    pub status: &'static str,
    /// The length that it has proved to be needed.
    pub lower_bound: Option<Cost>,
    /// The nodes that it generated.
    pub nodes: u64,
    /// The memory of the states that it held, without the heuristic's tables.
    pub bytes: usize,
    #[serde(skip)]
    unit: Unit,
}

impl Comparison {
    /// How the search ended, in words.
    pub fn ending(&self) -> String {
        let bound = self.unit.counted(self.lower_bound.unwrap_or(0));
        match self.status {
            "solved" => format!("solved in {bound}"),
            "stopped" => format!("stopped: needs at least {bound}"),
            other => other.into(),
        }
    }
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

impl Explanation {
    /// Sums up the trials of a board, and runs breadth-first search within the search's limits to compare.
    pub fn new(game: &dyn AnyGame, board: &AnyBoard, heuristics: Vec<Trial>, search: &Search<'_>) -> Self {
        let length = heuristics.iter().find(|trial| trial.status == "solved").and_then(|trial| trial.lower_bound);
        let depth = heuristics.iter().map(|trial| trial.lower_bound).try_fold(0, |most, bound| Some(bound?.max(most)));
        let memory = depth.map(|depth| game.memory_of_searches(board, depth, search));
        Self { board: game.write(board), length, heuristics, algorithms: Vec::new(), memory }
    }

    /// Sets the trial of one heuristic beside A* with that heuristic, and breadth-first search with none. `solve` searches
    /// the board with the heuristic, by the algorithm that it is given.
    pub fn compare<M>(&mut self, heuristic: &'static str, solve: impl Fn(Algorithm) -> Report<M>) {
        let (Some(memory), Some(trial)) = (&self.memory, self.heuristics.iter().find(|trial| trial.name == heuristic))
        else {
            return;
        };
        let &Trial { status: ida_status, lower_bound, nodes, hash_bytes, unit, .. } = trial;
        // Its path, and its transposition table if it has one.
        let bytes = memory.state_bytes.saturating_mul(lower_bound.unwrap_or(0) as usize + 1) + hash_bytes;
        self.algorithms.push(Comparison {
            name: Algorithm::Ida.name(),
            title: "IDA*",
            heuristic,
            status: ida_status,
            lower_bound,
            nodes,
            bytes,
            unit,
        });
        for (algorithm, title, heuristic) in
            [(Algorithm::AStar, "A*", heuristic), (Algorithm::Bfs, "breadth-first search", "none")]
        {
            let report = solve(algorithm);
            let (status, lower_bound) = (status(&report.outcome), report.lower_bound());
            self.algorithms.push(Comparison {
                name: algorithm.name(),
                title,
                heuristic,
                status,
                lower_bound,
                nodes: report.nodes,
                bytes: report.hash_bytes,
                unit,
            });
        }
    }
}

impl Trial {
    /// Searches the board by plain IDA*, for at most `max_nodes`. Its nodes are those that a trace shows.
    pub fn run(
        game: &dyn AnyGame,
        solver: &dyn AnySolver,
        board: &AnyBoard,
        search: Search<'_>,
        max_nodes: u64,
    ) -> Self {
        let answer = solver.solve_as_traced(board, &search.plain().max_nodes(max_nodes));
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
                format!("solved in {}, after {}", game.unit().counted(solution.cost()), counted(report.nodes, "node"))
            }
            Outcome::Stopped { reason: Stop::Nodes, lower_bound } => {
                let (budget, bound) = (counted(max_nodes, "node"), game.unit().counted(lower_bound));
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
            hash_bytes: report.hash_bytes,
            unit: game.unit(),
            ending,
        }
    }
}

impl dyn AnyGame + '_ {
    /// The heuristics that are worth comparing: all but `auto`, which only chooses among the others.
    pub fn compared_heuristics(&self) -> Vec<&'static str> {
        let mut names = self.heuristics();
        names.split_off(usize::from(names.len() > 1))
    }
}
