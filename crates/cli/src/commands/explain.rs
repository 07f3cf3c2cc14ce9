use std::io::{self, Write};
use std::time::{Duration, Instant};

use foldhash::HashSet;
use idastar::{Cost, Outcome, Solver, Stop};
use serde::Serialize;

use super::{is_stopped, status, summary, write_json};
use crate::args::Explain;
use crate::failure::{Exit, Result};
use crate::game::Game;
use crate::picture::{ACCENT, STRONG};
use crate::wording::{bar, bytes, counted, grouped};

const NODES: u64 = 5_000_000;
/// For each heuristic, tables included, unless the user sets a budget or a time-out.
const TIME: Duration = Duration::from_secs(2);
const MOST_BREADTH_FIRST_STATES: usize = 400_000;
const BAR_PER_DECADE: f64 = 4.0;

#[derive(Serialize)]
struct Explanation {
    board: String,
    length: Option<Cost>,
    heuristics: Vec<Trial>,
    memory: Option<Memory>,
}

#[derive(Serialize)]
struct Trial {
    name: &'static str,
    estimate: Option<Cost>,
    status: &'static str,
    lower_bound: Option<Cost>,
    nodes: u64,
    iterations: Vec<Row>,
    #[serde(skip)]
    ending: String,
}

#[derive(Serialize)]
struct Row {
    bound: Cost,
    nodes: u64,
    cutoffs: u64,
    /// Over the iteration before, where both ran to their end.
    growth: Option<f64>,
}

#[derive(Serialize)]
struct Memory {
    state_bytes: usize,
    path_states: Cost,
    bfs_states: usize,
    /// The moves from the start that breadth-first search had come when it ended.
    bfs_depth: Cost,
    /// Whether it reached the goal. If not, it would hold more.
    bfs_finished: bool,
}

pub fn run<G: Game>(game: &G, args: &Explain, memory: usize) -> Result<Exit> {
    let guides = match &args.heuristic {
        Some(name) => vec![G::guide(name)?],
        None => G::GUIDES[1..].to_vec(),
    };
    let board = args.boards.first(game)?;
    let heuristics: Vec<Trial> = guides.into_iter().map(|guide| trial(game, &board, guide, args, memory)).collect();
    let length = heuristics.iter().find(|trial| trial.status == "solved").and_then(|trial| trial.lower_bound);
    let depth = heuristics.iter().map(|trial| trial.lower_bound).try_fold(0, |most, bound| Some(bound?.max(most)));
    let memory = depth.map(|depth| compare_memory(game, &board, depth, memory));
    let explanation = Explanation { board: game.write(&board), length, heuristics, memory };
    let mut output = anstream::stdout().lock();
    if args.json {
        write_json(&explanation, &mut output)?;
    } else {
        explanation.write(&mut output)?;
    }
    Ok(Exit::Answered)
}

fn trial<G: Game>(
    game: &G,
    board: &G::State,
    (name, guide): (&'static str, G::Guide),
    args: &Explain,
    memory: usize,
) -> Trial {
    let (time, budget) = (&args.boards.time, args.nodes.unwrap_or(NODES));
    let search = time.search().max_nodes(budget);
    let search =
        if time.timeout.is_none() && args.nodes.is_none() { search.deadline(Instant::now() + TIME) } else { search };
    let report = game.solver(guide, memory).solve(board, &search);
    let is_cut_short = is_stopped(&report.outcome) || matches!(report.outcome, Outcome::Solved(_));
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
            format!(
                "stopped at the budget of {}: needs at least {}",
                counted(budget, "node"),
                counted(lower_bound, "move")
            )
        }
        _ => summary(game, board, &report.outcome),
    };
    Trial {
        name,
        estimate: report.iterations.first().map(|first| first.bound),
        status: status(&report.outcome),
        lower_bound: report.lower_bound(),
        nodes: report.nodes,
        iterations: report.iterations.iter().enumerate().map(row).collect(),
        ending,
    }
}

/// Runs breadth-first search from the board, as far as is quick.
fn compare_memory<G: Game>(game: &G, start: &G::State, depth: Cost, memory: usize) -> Memory {
    let state_bytes = size_of::<G::State>();
    // A set has spare slots, holds its old ones while it grows, and shares its states with a layer.
    let most = MOST_BREADTH_FIRST_STATES.min(memory / (6 * state_bytes));
    let (mut seen, mut layer) = (HashSet::from_iter([start.clone()]), vec![start.clone()]);
    let (mut bfs_depth, mut bfs_finished) = (0, game.is_goal(start));
    while !bfs_finished && seen.len() < most && !layer.is_empty() {
        bfs_depth += 1;
        'layer: for board in std::mem::take(&mut layer) {
            for mv in game.moves(&board) {
                let mut next = board.clone();
                game.apply(&mut next, &mv);
                bfs_finished = game.is_goal(&next);
                layer.extend(seen.insert(next.clone()).then_some(next));
                if bfs_finished || seen.len() >= most {
                    break 'layer;
                }
            }
        }
    }
    Memory { state_bytes, path_states: depth + 1, bfs_states: seen.len(), bfs_depth, bfs_finished }
}

impl Explanation {
    fn write(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "Board {}", self.board)?;
        self.heuristics.iter().try_for_each(|trial| trial.write(output))?;
        let Some(memory) = &self.memory else { return Ok(()) };
        let held = |states: u64| {
            format!("{} ({})", counted(states, "state"), bytes(u128::from(states) * memory.state_bytes as u128))
        };
        let at_least = if self.length.is_some() { "" } else { "at least " };
        writeln!(output, "\n{STRONG}memory{STRONG:#}")?;
        writeln!(output, "  IDA* holds one path: {at_least}{}", held(memory.path_states))?;
        write!(output, "  breadth-first search holds all that it has seen: {}", held(memory.bfs_states as u64))?;
        if !memory.bfs_finished {
            write!(output, "\n  by move {}, where it was stopped short of the goal", memory.bfs_depth)?;
        }
        writeln!(output)
    }
}

impl Trial {
    fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let estimate = self.estimate.map_or(String::new(), |estimate| format!(": first estimate {estimate}"));
        writeln!(output, "\n{STRONG}{}{STRONG:#}{estimate}", self.name)?;
        if !self.iterations.is_empty() {
            writeln!(output, "  bound        nodes     cut-offs  growth  nodes, log scale")?;
        }
        for Row { bound, nodes, cutoffs, growth } in &self.iterations {
            let growth = growth.map_or(String::new(), |growth| format!("{growth:.1}x"));
            let bar = bar((*nodes as f64 + 1.0).log10() * BAR_PER_DECADE);
            writeln!(
                output,
                "  {bound:>5} {:>12} {:>12} {growth:>7}  {ACCENT}{bar}{ACCENT:#}",
                grouped(*nodes),
                grouped(*cutoffs)
            )?;
        }
        writeln!(output, "  {}", self.ending)
    }
}
