use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use idastar::{Cost, Iteration, Outcome, Search};
use idastar_kit::answer::{Record, Refusal, solution_summary, summary};
use idastar_kit::wording::counted;
use idastar_kit::{Answer, AnyBoard, AnyGame, AnySolver, Case, Ending, Name, Stats, TextError, Unit, Wanted, spelled};

use super::json::write_json;
use crate::args::Solve;
use crate::batch::{self, Sink};
use crate::failure::{Exit, Failure, Result};
use crate::input::Input;
use crate::interrupt::CANCEL;
use crate::resources::BeamMemory;

pub fn run(game: &dyn AnyGame, args: &Solve, memory: usize) -> Result<Exit> {
    if args.distinct {
        game.twisty_for("distinct")?;
    } else if args.extra.is_some() && game.unit() != Unit::MOVES {
        return Err(Failure::Bad("--extra counts single moves, and does not go with --metric pushes".into()));
    }
    let wanted = Wanted { extra: args.extra.unwrap_or(0), distinct: args.distinct };
    let for_subtotals = if args.count { memory / 8 } else { 0 };
    let beams = BeamMemory::out_of(memory);
    let solver = game.solver(&args.heuristic, memory - for_subtotals - beams.total)?;
    let mut input = Input::of(game, &args.boards)?;
    if args.keep_going {
        input.keep_going();
    }
    let refuse = |case: &Case<TextError>, output: &mut Vec<u8>| {
        let _ = match args.json {
            true => write_json(&Refusal::new(case), output),
            false => writeln!(output, "Board {}: error in line {}", case.number, case.board),
        };
    };
    let answer = |case: &Case<AnyBoard>, search: Search<'_>, sink: &mut Sink<'_>| {
        let (writer, search) = (
            Writer { game, args, case },
            beams.give(search).algorithm(args.algorithm).max_cost(args.limit.unwrap_or(Cost::MAX)),
        );
        let search = args.enough.map_or(search, |enough| search.enough(enough));
        let began = args.stats.then(Instant::now);
        let answer = match (args.all, args.count) {
            (true, _) => writer.list(&*solver, search, wanted, sink),
            (_, true) if wanted.extra > 0 || wanted.distinct => {
                game.list_solutions(&*solver, &case.board, &search, wanted, &mut |_, _| Continue(()))
            }
            (_, true) => solver.count(&case.board, &search.subtotals(for_subtotals / rayon::current_num_threads())),
            _ => solver.solve(&case.board, &search),
        };
        sink.note_outcome(&answer.report.outcome);
        let stats = began.map(|began| Stats::new(&answer.report, solver.name(), began.elapsed()));
        if !(args.all && matches!(answer.report.outcome, Outcome::Solved(_))) {
            writer.write_answer(&answer, stats, &mut sink.text);
        }
    };
    batch::run_with_errors(input, &args.boards.time, &mut io::stdout().lock(), &answer, &refuse)
}

/// Writes about one board to a vector, which cannot fail.
struct Writer<'a> {
    game: &'a dyn AnyGame,
    args: &'a Solve,
    case: &'a Case<AnyBoard>,
}

impl Writer<'_> {
    fn list<'s>(
        &self,
        solver: &'s dyn AnySolver,
        search: Search<'_>,
        wanted: Wanted,
        sink: &mut Sink<'_>,
    ) -> Answer<'s> {
        let (Case { number, board, .. }, nodes) = (self.case, AtomicU64::new(1));
        let add_nodes = |iteration: &Iteration| _ = nodes.fetch_add(iteration.nodes, Relaxed);
        // Solutions are listed by length.
        let mut shortest = None;
        self.game.list_solutions(solver, board, &search.observe(&add_nodes), wanted, &mut |moves, detail| {
            if self.args.json {
                let record = Record::solved(self.game, *number, moves, detail, nodes.load(Relaxed));
                self.write_record(
                    record.with_shortest(*shortest.get_or_insert(self.game.length(moves))),
                    Some(moves),
                    &mut sink.text,
                );
            } else {
                self.write_line(&solution_summary(self.game, moves, detail), Some(moves), &mut sink.text);
            }
            sink.flush();
            if CANCEL.is_cancelled() { Break(()) } else { Continue(()) }
        })
    }

    fn write_answer(&self, answer @ Answer { report, .. }: &Answer<'_>, stats: Option<Stats>, output: &mut Vec<u8>) {
        let Case { number, board, .. } = self.case;
        if self.args.json {
            let record = Record::new(self.game, *number, answer).with_stats(stats);
            return self.write_record(
                record.with_count(self.args.count.then_some(report.solutions)),
                report.moves(),
                output,
            );
        }
        let is_solved = matches!(report.outcome, Outcome::Solved(_));
        let mut summary = summary(self.game, board, answer);
        let extra = self.args.extra.filter(|&extra| extra > 0);
        if let (Some(extra), Some(length)) = (extra, report.lower_bound().filter(|_| report.solutions > 0)) {
            let longest = (length + extra).min(self.args.limit.unwrap_or(Cost::MAX));
            summary += &format!(
                ", {} of up to {longest}{}",
                counted(report.solutions, "solution"),
                if is_solved { "" } else { " so far" }
            );
        } else if self.args.count && is_solved {
            summary += &format!(", {}", counted(report.solutions, "shortest solution"));
        } else if report.solutions > 0 && !is_solved {
            summary += &format!(", and {} of that length so far", counted(report.solutions, "solution"));
        }
        self.write_line(&summary, report.moves(), output);
        output.extend(stats.iter().flat_map(|stats| stats.to_string().into_bytes()));
    }

    fn write_record(&self, record: Record<'_>, moves: Option<&[Name<'_>]>, output: &mut Vec<u8>) {
        let (record, ending) = (record.with_title(self.case.title.as_deref()), self.ending(moves));
        let _ = write_json(&record.with_ending(ending.as_ref(), &self.args.boards.rules_for_kit().freedom()), output);
    }

    fn ending(&self, moves: Option<&[Name<'_>]>) -> Option<Ending> {
        let is_free = self.args.boards.any_side || self.args.boards.adjust.is_some();
        self.game.ending(&self.case.board, moves.filter(|_| is_free)?)
    }

    /// Free turns stand in brackets.
    fn write_line(&self, summary: &str, moves: Option<&[Name<'_>]>, output: &mut Vec<u8>) {
        let (ending, moves) = (self.ending(moves).unwrap_or_default(), moves.unwrap_or_default());
        let _ = write!(output, "Board {}: {summary}{}", self.case.number, ending.side_in_words());
        let Ending { before, after, .. } = ending;
        output.extend((!moves.is_empty() || !before.is_empty() || !after.is_empty()).then_some(b':'));
        let write_free = |turn: &str, output: &mut Vec<u8>| _ = (!turn.is_empty()).then(|| write!(output, " ({turn})"));
        write_free(&before, output);
        for (index, mv) in moves.iter().enumerate() {
            output.extend((index == 0 || self.game.steps().is_none()).then_some(b' '));
            output.extend(spelled(mv).as_bytes());
        }
        write_free(&after, output);
        output.push(b'\n');
    }
}
