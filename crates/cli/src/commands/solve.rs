use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use idastar::{Cost, Iteration, Outcome, Report, Search, Solver};
use serde::Serialize;

use super::{is_stopped, solved_summary, status, summary, write_json};
use crate::args::Solve;
use crate::batch::{self, Sink};
use crate::failure::{Exit, Result};
use crate::game::Game;
use crate::input::Case;
use crate::interrupt::CANCEL;
use crate::replay::spelled;
use crate::wording::counted;

#[derive(Serialize)]
struct Record<'a> {
    case: u64,
    status: &'static str,
    length: Option<usize>,
    moves: Option<Vec<Cow<'a, str>>>,
    lower_bound: Option<Cost>,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    centre: Option<Option<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<u128>,
}

pub fn run<G: Game>(game: &G, args: &Solve, memory: usize) -> Result<Exit> {
    let for_subtotals = if args.count { memory / 8 } else { 0 };
    let solver = game.solver(G::guide(&args.heuristic)?.1, memory - for_subtotals);
    batch::run(args.boards.reader(game)?, &args.boards.time, io::stdout().lock(), |case, search, sink| {
        let (answer, search) = (Answer { game, args, case }, search.max_cost(args.limit.unwrap_or(Cost::MAX)));
        let report = match (args.all, args.count) {
            (true, _) => answer.list(&solver, search, sink),
            (_, true) => solver.count(&case.board, &search.subtotals(for_subtotals / rayon::current_num_threads())),
            _ => solver.solve(&case.board, &search),
        };
        if is_stopped(&report.outcome) {
            sink.mark_stopped();
        }
        if !(args.all && matches!(report.outcome, Outcome::Solved(_))) {
            answer.write_report(&report, &mut sink.text);
        }
    })
}

/// Writes to a vector, which cannot fail.
struct Answer<'a, G: Game> {
    game: &'a G,
    args: &'a Solve,
    case: &'a Case<G::State>,
}

impl<G: Game> Answer<'_, G> {
    fn list(&self, solver: &G::Solver, search: Search<'_>, sink: &mut Sink<'_>) -> Report<G::Move> {
        let nodes = AtomicU64::new(1);
        let tally = |iteration: &Iteration| _ = nodes.fetch_add(iteration.nodes, Relaxed);
        solver.solve_all(&self.case.board, &search.observe(&tally), |moves| {
            if self.args.json {
                let _ = write_json(
                    &self.record("solved", Some(moves), Some(moves.len() as Cost), nodes.load(Relaxed)),
                    &mut sink.text,
                );
            } else {
                self.write_line(&solved_summary(self.game, &self.case.board, moves), moves, &mut sink.text);
            }
            sink.flush();
            if CANCEL.is_cancelled() { Break(()) } else { Continue(()) }
        })
    }

    fn write_report(&self, report: &Report<G::Move>, output: &mut Vec<u8>) {
        let moves = if let Outcome::Solved(solution) = &report.outcome { Some(solution.moves()) } else { None };
        if self.args.json {
            let record = self.record(status(&report.outcome), moves, report.lower_bound(), report.nodes);
            let _ = write_json(&Record { solutions: self.args.count.then_some(report.solutions), ..record }, output);
            return;
        }
        let mut summary = summary(self.game, &self.case.board, &report.outcome);
        if self.args.count && moves.is_some() {
            summary += &format!(", {}", counted(report.solutions, "shortest solution"));
        } else if report.solutions > 0 && moves.is_none() {
            summary += &format!(", and has {} of that length so far", counted(report.solutions, "solution"));
        }
        self.write_line(&summary, moves.unwrap_or_default(), output);
    }

    fn record(
        &self,
        status: &'static str,
        moves: Option<&[G::Move]>,
        lower_bound: Option<Cost>,
        nodes: u64,
    ) -> Record<'_> {
        Record {
            case: self.case.number,
            status,
            length: moves.map(<[_]>::len),
            moves: moves.map(|moves| moves.iter().map(|&mv| self.game.move_name(mv)).collect()),
            lower_bound,
            nodes,
            centre: G::HAS_CENTRE.then(|| self.game.centre(&self.case.board, moves?)),
            solutions: None,
        }
    }

    fn write_line(&self, summary: &str, moves: &[G::Move], output: &mut Vec<u8>) {
        let _ = write!(output, "Board {}: {summary}{}", self.case.number, if moves.is_empty() { "" } else { ":" });
        for &mv in moves {
            output.push(b' ');
            output.extend(spelled(self.game, mv).as_bytes());
        }
        output.push(b'\n');
    }
}
