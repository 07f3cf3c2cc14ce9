//! `explain --trace`.

use std::io::{BufWriter, Write};

use idastar::{Cancel, Outcome, Visit};
use idastar_kit::answer::summary;
use idastar_kit::wording::counted;
use idastar_kit::{AnyGame, Name, spelled};

use crate::args::Explain;
use crate::failure::{Exit, Result};
use crate::input::Input;
use crate::terminal::{ACCENT, FAINT};

const NODES: u64 = 60;

pub fn run(game: &dyn AnyGame, args: &Explain, memory: usize) -> Result<Exit> {
    let solver = game.solver(args.heuristic.as_deref().unwrap_or_else(|| game.classic_heuristic()), memory)?;
    let name = solver.name();
    let (board, most) = (Input::of(game, &args.boards)?.first()?, args.nodes.unwrap_or(NODES));
    let mut output = BufWriter::new(Box::new(anstream::stdout().lock()));
    writeln!(output, "Heuristic {name}. g: moves made; h: estimate of those to come; f = g + h.")?;
    let (enough, mut seen, mut written) = (Cancel::new(), 0, Ok(()));
    let answer = solver.trace(&board, &args.boards.time.search().cancel(&enough), &mut |visit| {
        seen += 1;
        if seen > most || written.is_err() {
            enough.cancel();
        } else {
            written = writeln!(output, "{}", line(&visit));
        }
    });
    written?;
    let ending = match seen > most {
        true => format!("Shown: the first {} (see --nodes).", counted(most, "node")),
        false => format!("Result: {}", summary(game, &board, &answer)),
    };
    writeln!(output, "\n{ending}")?;
    output.flush()?;
    Ok(if seen <= most && matches!(answer.report.outcome, Outcome::Stopped { .. }) {
        Exit::Stopped
    } else {
        Exit::Answered
    })
}

fn line(visit: &Visit<'_, Name<'_>>) -> String {
    let (g, bound) = (visit.cost, visit.bound);
    let node = match visit.last {
        None => format!("\nbound {bound}\nstart"),
        Some(mv) => "  ".repeat(visit.depth) + &spelled(mv),
    };
    match visit.estimate {
        None => format!("{FAINT}{node}  g={g}  cut: no goal can be reached{FAINT:#}"),
        Some(h) if g + h > bound => format!("{FAINT}{node}  g={g} h={h} f={}  cut: over {bound}{FAINT:#}", g + h),
        Some(h) if visit.repeats => format!("{FAINT}{node}  g={g} h={h} f={}  dropped: reached before{FAINT:#}", g + h),
        Some(h) if visit.solves => format!("{ACCENT}{node}  g={g} h={h} f={}  goal{ACCENT:#}", g + h),
        Some(h) => format!("{node}  g={g} h={h} f={}", g + h),
    }
}
