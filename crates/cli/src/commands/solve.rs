use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use idastar::{Cost, Iteration, Outcome, Report, Search, Solver};
use idastar_kit::answer::{Record, moves_of, solution_summary, summary};
use idastar_kit::wording::counted;
use idastar_kit::{Case, Game, heuristic_named, spelled};

use super::json::write_json;
use crate::args::Solve;
use crate::batch::{self, Sink};
use crate::failure::{Exit, Failure, Result};
use crate::input::Input;
use crate::interrupt::CANCEL;
use crate::resources::BeamMemory;

pub fn run<G: Game>(game: &G, args: &Solve, memory: usize) -> Result<Exit> {
    let for_subtotals = if args.count { memory / 8 } else { 0 };
    let (_, heuristic) = heuristic_named::<G>(&args.heuristic).map_err(Failure::Bad)?;
    let beams = BeamMemory::out_of(memory);
    let solver = game.solver(heuristic, memory - for_subtotals - beams.total);
    batch::run(Input::open(game, &args.boards)?, &args.boards.time, io::stdout().lock(), |case, search, sink| {
        let (answer, search) =
            (Answer { game, args, case }, beams.give(search).max_cost(args.limit.unwrap_or(Cost::MAX)));
        let report = match (args.all, args.count) {
            (true, _) => answer.list(&solver, search, sink),
            (_, true) => solver.count(&case.board, &search.subtotals(for_subtotals / rayon::current_num_threads())),
            _ => solver.solve(&case.board, &search),
        };
        sink.note_outcome(&report.outcome);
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
    fn list(
        &self,
        solver: &impl Solver<State = G::State, Move = G::Move>,
        search: Search<'_>,
        sink: &mut Sink<'_>,
    ) -> Report<G::Move> {
        let (Case { number, board, .. }, nodes) = (self.case, AtomicU64::new(1));
        let add_nodes = |iteration: &Iteration| _ = nodes.fetch_add(iteration.nodes, Relaxed);
        solver.solve_all(board, &search.observe(&add_nodes), |moves| {
            if self.args.json {
                let _ =
                    write_json(&Record::solved(self.game, *number, board, moves, nodes.load(Relaxed)), &mut sink.text);
            } else {
                self.write_line(&solution_summary(self.game, board, moves), moves, &mut sink.text);
            }
            sink.flush();
            if CANCEL.is_cancelled() { Break(()) } else { Continue(()) }
        })
    }

    fn write_report(&self, report: &Report<G::Move>, output: &mut Vec<u8>) {
        let Case { number, board, .. } = self.case;
        if self.args.json {
            let record = Record::new(self.game, *number, board, report);
            let _ = write_json(&record.with_count(self.args.count.then_some(report.solutions)), output);
            return;
        }
        let is_solved = matches!(report.outcome, Outcome::Solved(_));
        let mut summary = summary(self.game, board, report);
        if self.args.count && is_solved {
            summary += &format!(", {}", counted(report.solutions, "shortest solution"));
        } else if report.solutions > 0 && !is_solved {
            summary += &format!(", and {} of that length so far", counted(report.solutions, "solution"));
        }
        self.write_line(&summary, moves_of(report).unwrap_or_default(), output);
    }

    fn write_line(&self, summary: &str, moves: &[G::Move], output: &mut Vec<u8>) {
        let _ = write!(output, "Board {}: {summary}{}", self.case.number, if moves.is_empty() { "" } else { ":" });
        for mv in moves {
            output.push(b' ');
            output.extend(spelled(self.game, mv).as_bytes());
        }
        output.push(b'\n');
    }
}
