use std::io;

use crate::args::{Judge, Time};
use crate::batch;
use crate::failure::{Exit, Result};
use crate::game::Game;
use crate::input::Lines;
use crate::problem::{Problem, Verdict};

pub fn run(problem: &impl Problem, args: &Judge, memory: usize) -> Result<Exit> {
    let reader = problem.reader(Lines::open(args.file.as_deref())?);
    let (file, solver) = (reader.name().to_owned(), problem.game().best_solver(memory));
    batch::run(reader, &Time { timeout: None }, io::stdout().lock(), |case, search, sink| {
        match problem.answer(&solver, &case.board, search, &mut sink.text) {
            Ok(Verdict::Ordinary) => {}
            Ok(Verdict::Unsolvable) => {
                let reason =
                    problem.game().why_unsolvable(&case.board).map_or(String::new(), |reason| format!(": {reason}"));
                sink.warn(format!("{file}:{}: board {} is unsolvable{reason}", case.line, case.number));
            }
            Err(_) => sink.cut(),
        }
    })
}
