use std::io;

use idastar_kit::{Answered, Problem, default_solver};

use crate::args::{Judge, Time};
use crate::batch;
use crate::failure::{Exit, Failure, Result};
use crate::input::Input;
use crate::source::Source;

pub fn run(mut problem: impl Problem, args: &Judge, memory: usize) -> Result<Exit> {
    if let Some(limit) = args.limit {
        let refusal =
            || Failure::Bad(format!("--limit does not apply to {}, which has no limit on moves", args.problem));
        problem.limit().ok_or_else(refusal)?;
        problem.set_limit(limit);
    }
    let input = Input::new(Source::open(args.file.as_deref())?, problem.notation());
    let (file, solver) = (input.name().to_owned(), default_solver(problem.game(), memory));
    batch::run(input, &Time { timeout: None }, io::stdout().lock(), |case, search, sink| {
        match problem.answer(&solver, &case.board, search, &mut sink.text) {
            Ok(Answered::Unsolvable(how)) => sink.warn(format!("{file}:{}: board {} is {how}", case.line, case.number)),
            Ok(_) => {}
            Err(_) => sink.cut(),
        }
    })
}
