use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use idastar_kit::AnyGame;
use idastar_kit::wording::{counted, grouped};
use serde::Serialize;

use super::json::write_json;
use crate::args::Census;
use crate::failure::{Exit, Failure, Result};
use crate::input::Input;
use crate::terminal::{ACCENT, bar, screen_width};

#[derive(Serialize)]
struct Record<'a> {
    histogram: Vec<u64>,
    reachable: u64,
    hardest: Vec<String>,
    counted: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stopped: bool,
}

const LONGEST_BAR: usize = 60;

pub fn run(game: &dyn AnyGame, args: &Census, memory: usize) -> Result<Exit> {
    let board = args.file.as_deref().map(|file| Input::open(game, Some(file))?.first()).transpose()?;
    if board.is_none() && !game.has_fixed_pieces() {
        return Err(Failure::Bad(
            "the pieces of this puzzle depend on the board: give one in FILE, or - for standard input".into(),
        ));
    }
    let deadline = args.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    let (census, counted) = game.census(board.as_ref(), memory, deadline);
    let census = census.map_err(|needs| Failure::too_large("a census", needs, memory))?;
    let hardest = census.hardest.iter().map(|board| game.write(board)).collect();
    let record = Record {
        reachable: census.reachable(),
        histogram: census.histogram,
        hardest,
        counted,
        stopped: !census.is_whole,
    };
    let mut output = anstream::stdout().lock();
    if args.json {
        write_json(&record, &mut output)?;
    } else {
        write_table(&record, if board.is_some() { "Farthest" } else { "Hardest" }, &mut output)?;
    }
    Ok(if record.stopped { Exit::Stopped } else { Exit::Answered })
}

fn write_table(record: &Record<'_>, last_layer: &str, output: &mut impl Write) -> io::Result<()> {
    let Record { histogram, reachable, hardest, counted: subject, stopped } = record;
    let most = histogram.iter().copied().max().unwrap_or(1);
    let width = grouped(most).len().max("count".len());
    let bar_width = screen_width().saturating_sub(width + 10).min(LONGEST_BAR);
    writeln!(output, "moves  {:>width$}", "count")?;
    for (distance, &count) in histogram.iter().enumerate() {
        write!(output, "{distance:>5}  {:>width$}", grouped(count))?;
        if io::stdout().is_terminal() {
            write!(output, "  {ACCENT}{}{ACCENT:#}", bar(count as f64 / most as f64 * bar_width as f64))?;
        }
        writeln!(output)?;
    }
    if *stopped {
        return writeln!(output, "\nStopped, out of time, after {} {subject}", grouped(*reachable));
    }
    let (farthest, count) = (histogram.len() - 1, histogram[histogram.len() - 1]);
    writeln!(output, "\nReachable {subject}: {}", grouped(*reachable))?;
    let among = if count > hardest.len() as u64 { ", such as" } else { "" };
    writeln!(output, "{last_layer}: {} at {}{among}", grouped(count), counted(farthest as u64, "move"))?;
    hardest.iter().try_for_each(|board| writeln!(output, "  {board}"))
}
