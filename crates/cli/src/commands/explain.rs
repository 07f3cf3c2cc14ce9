use std::io::{self, Write};
use std::time::{Duration, Instant};

use idastar_kit::explain::{Explanation, Row, Trial};
use idastar_kit::wording::{bytes, counted, grouped};
use idastar_kit::{AnyGame, AnySolver};

use super::json::write_json;
use crate::args::Explain;
use crate::failure::{Exit, Result};
use crate::input::Input;
use crate::terminal::{ACCENT, STRONG, bar};

const NODES: u64 = 5_000_000;
/// For each heuristic, tables included, unless the user sets a budget or a time-out.
const TIME: Duration = Duration::from_secs(2);
const BAR_PER_DECADE: f64 = 4.0;

pub fn run(game: &dyn AnyGame, args: &Explain, memory: usize) -> Result<Exit> {
    let names = args.heuristic.as_deref().map_or_else(|| game.compared_heuristics(), |name| vec![name]);
    let solvers = names.into_iter().map(|name| game.solver(name, memory)).collect::<Result<Vec<_>, _>>()?;
    let (board, time) = (Input::of(game, &args.boards)?.first()?, &args.boards.time);
    let trial = |solver: Box<dyn AnySolver + '_>| {
        let has_own_limit = time.timeout.is_some() || args.nodes.is_some();
        let search = if has_own_limit { time.search() } else { time.search().deadline(Instant::now() + TIME) };
        Trial::run(game, &*solver, &board, search, args.nodes.unwrap_or(NODES))
    };
    let explanation = Explanation::new(game, &board, solvers.into_iter().map(trial).collect(), memory);
    let mut output = anstream::stdout().lock();
    if args.json {
        write_json(&explanation, &mut output)?;
    } else {
        write_explanation(&explanation, &mut output)?;
    }
    Ok(Exit::Answered)
}

fn write_explanation(explanation: &Explanation, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "Board {}", explanation.board)?;
    explanation.heuristics.iter().try_for_each(|trial| write_trial(trial, output))?;
    let Some(memory) = &explanation.memory else { return Ok(()) };
    let held = |states: u64| {
        format!("{} ({})", counted(states, "state"), bytes(u128::from(states) * memory.state_bytes as u128))
    };
    let at_least = if explanation.length.is_some() { "" } else { "at least " };
    writeln!(output, "\n{STRONG}memory{STRONG:#}")?;
    writeln!(output, "  IDA* holds one path: {at_least}{}", held(memory.path_states))?;
    write!(output, "  breadth-first search holds all that it has seen: {}", held(memory.bfs_states as u64))?;
    if !memory.bfs_finished {
        write!(output, "\n  by move {}, where it was stopped short of the goal", memory.bfs_depth)?;
    }
    writeln!(output)
}

fn write_trial(trial: &Trial, output: &mut impl Write) -> io::Result<()> {
    let estimate = trial.estimate.map_or(String::new(), |estimate| format!(": first estimate {estimate}"));
    writeln!(output, "\n{STRONG}{}{STRONG:#}{estimate}", trial.name)?;
    if !trial.iterations.is_empty() {
        writeln!(output, "  bound        nodes     cut-offs  growth  nodes, log scale")?;
    }
    for Row { bound, nodes, cutoffs, growth, .. } in &trial.iterations {
        let growth = growth.map_or(String::new(), |growth| format!("{growth:.1}x"));
        let bar = bar((*nodes as f64 + 1.0).log10() * BAR_PER_DECADE);
        let (nodes, cutoffs) = (grouped(*nodes), grouped(*cutoffs));
        writeln!(output, "  {bound:>5} {nodes:>12} {cutoffs:>12} {growth:>7}  {ACCENT}{bar}{ACCENT:#}")?;
    }
    writeln!(output, "  {}", trial.ending)
}
