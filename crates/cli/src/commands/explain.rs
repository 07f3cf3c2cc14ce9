use std::io::{self, Write};
use std::time::Duration;

use idastar_kit::AnyGame;
use idastar_kit::explain::{Comparison, Explanation, Row, Trial};
use idastar_kit::wording::{bytes, grouped};

use super::json::write_json;
use crate::args::{Explain, Time};
use crate::failure::{Exit, Result};
use crate::input::Input;
use crate::terminal::{ACCENT, STRONG, bar};

const NODES: u64 = 5_000_000;
/// For each search, tables included, unless the user sets a budget or a time-out.
const TIME: Duration = Duration::from_secs(2);
const BAR_PER_DECADE: f64 = 4.0;

pub fn run(game: &dyn AnyGame, args: &Explain, memory: usize) -> Result<Exit> {
    let names = args.heuristic.as_deref().map_or_else(|| game.compared_heuristics(), |name| vec![name]);
    let solvers = names.into_iter().map(|name| game.solver(name, memory)).collect::<Result<Vec<_>, _>>()?;
    let (board, time) = (Input::of(game, &args.boards)?.first()?, &args.boards.time);
    // Beside those of the heuristics, there are A* and two breadth-first searches.
    let (nodes, share) = (args.nodes.unwrap_or(NODES), time.timeout.map(|whole| whole / (solvers.len() as u32 + 3)));
    let search = || Time { timeout: share.or(args.nodes.is_none().then_some(TIME)) }.search();
    let compared = args.heuristic.as_deref().unwrap_or(game.classic_heuristic());
    let (mut trials, mut kept) = (Vec::new(), None);
    for solver in solvers {
        trials.push(Trial::run(game, &*solver, &board, search(), nodes));
        // The others go at once, with their tables.
        kept = Some(solver).filter(|solver| solver.name() == compared).or(kept);
    }
    let mut explanation = Explanation::new(game, &board, trials, &search().memory(memory));
    if let Some(solver) = kept {
        explanation.compare(solver.name(), |algorithm| {
            solver.solve(&board, &search().algorithm(algorithm).max_nodes(nodes)).report
        });
    }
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
    if !explanation.algorithms.is_empty() {
        writeln!(
            output,
            "\n{STRONG}algorithms{STRONG:#}\n  {:<21}{:<14}{:>10} {:>10}",
            "", "heuristic", "nodes", "memory"
        )?;
    }
    for compared @ Comparison { title, heuristic, .. } in &explanation.algorithms {
        let (nodes, memory) = (grouped(compared.nodes), bytes(compared.bytes as u128));
        writeln!(output, "  {title:<21}{heuristic:<14}{nodes:>10} {memory:>10}  {}", compared.ending())?;
    }
    Ok(())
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
