use std::io::{self, IsTerminal, Write};

use idastar::table::Census;
use idastar_kit::wording::grouped;
use idastar_kit::{AnyBoard, AnyGame, BoardCensus, Unit};
use serde::Serialize;

use super::json::write_json;
use crate::args::{self, Time};
use crate::failure::{Exit, Failure, Result};
use crate::input::Input;
use crate::progress;
use crate::terminal::{ACCENT, bar, screen_width};

#[derive(Serialize)]
struct Record<'a> {
    histogram: &'a [u64],
    reachable: u64,
    hardest: Vec<String>,
    hardest_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    farthest: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable: Option<u64>,
    counted: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stopped: bool,
}

const LONGEST_BAR: usize = 60;

pub fn run(game: &dyn AnyGame, args: &args::Census, memory: usize) -> Result<Exit> {
    let board = args.file.as_deref().map(|file| Input::open(game, Some(file))?.first()).transpose()?;
    if board.is_none() && !game.has_fixed_pieces() {
        return Err(Failure::Bad(
            "the pieces of this puzzle depend on the board: give one in FILE, or - for standard input".into(),
        ));
    }
    let search = Time { timeout: args.timeout }.search().memory(memory);
    let census = progress::during("Counting", |_| game.census(board.as_ref(), &search));
    let BoardCensus { layers, to_goal, counted, .. } =
        census.map_err(|needs| Failure::too_large("a census", needs, memory))?;
    let written = |census: &Census<AnyBoard>| Vec::from_iter(census.hardest.iter().map(|board| game.write(board)));
    let record = Record {
        histogram: &layers.histogram,
        reachable: layers.reachable(),
        hardest: to_goal.as_ref().map(written).unwrap_or_default(),
        hardest_length: to_goal.as_ref().and_then(|census| census.histogram.len().checked_sub(1)),
        farthest: board.is_some().then(|| written(&layers)),
        solvable: board.and(to_goal.as_ref()).map(Census::reachable),
        counted,
        stopped: to_goal.is_none(),
    };
    let mut output = anstream::stdout().lock();
    if args.json {
        write_json(&record, &mut output)?;
    } else {
        write_table(record.histogram, game.unit(), &mut output)?;
        write_ends(&record, (&layers, to_goal.as_ref()), game.unit(), &mut output)?;
    }
    Ok(if record.stopped { Exit::Stopped } else { Exit::Answered })
}

fn write_table(histogram: &[u64], Unit(_, heading): Unit, output: &mut impl Write) -> io::Result<()> {
    let most = histogram.iter().copied().max().unwrap_or(1);
    let width = grouped(most).len().max("count".len());
    let bar_width = screen_width().saturating_sub(width + heading.len() + 5).min(LONGEST_BAR);
    writeln!(output, "{heading}  {:>width$}", "count")?;
    for (distance, &count) in histogram.iter().enumerate() {
        write!(output, "{distance:>0$}  {1:>width$}", heading.len(), grouped(count))?;
        if io::stdout().is_terminal() {
            write!(output, "  {ACCENT}{}{ACCENT:#}", bar(count as f64 / most as f64 * bar_width as f64))?;
        }
        writeln!(output)?;
    }
    Ok(())
}

fn write_ends(
    record @ Record { reachable, counted, .. }: &Record<'_>,
    (layers, to_goal): (&Census<AnyBoard>, Option<&Census<AnyBoard>>),
    unit: Unit,
    output: &mut impl Write,
) -> io::Result<()> {
    if !layers.is_whole {
        return writeln!(output, "\nStopped, out of time, after {} {counted}", grouped(*reachable));
    }
    let last_layer = |name: &str, Census { histogram, .. }: &Census<AnyBoard>, from: &str, boards: &[String]| {
        let (count, distance) = (histogram[histogram.len() - 1], unit.counted(histogram.len() as u64 - 1));
        let among = if count > boards.len() as u64 { ", such as" } else { "" };
        format!("{name}: {} at {distance}{from}{among}\n  {}", grouped(count), boards.join("\n  "))
    };
    let solvable = record.solvable.filter(|solvable| solvable < reachable);
    let solvable = solvable.map_or(String::new(), |solvable| format!(", of which {} can be solved", grouped(solvable)));
    writeln!(output, "\nReachable {counted}: {}{solvable}", grouped(*reachable))?;
    if let Some(farthest) = &record.farthest {
        writeln!(output, "{}", last_layer("Farthest", layers, " from the board", farthest))?;
    }
    match to_goal {
        None => writeln!(output, "Stopped, out of time, before the hardest were found"),
        Some(census) if census.histogram.is_empty() => Ok(()),
        Some(census) => {
            let from = record.farthest.as_ref().map_or("", |_| " from the goal");
            writeln!(output, "{}", last_layer("Hardest", census, from, &record.hardest))
        }
    }
}
