use std::io;

use idastar_kit::Problem;

use crate::args::{Judge, Time};
use crate::batch;
use crate::failure::{Exit, Failure, Result};
use crate::input::Input;
use crate::source::Source;

pub fn run(mut problem: Problem, args: &Judge, memory: usize) -> Result<Exit> {
    if let Some(limit) = args.limit {
        let refusal =
            || Failure::Bad(format!("--limit does not apply to {}, which has no limit on moves", args.problem));
        *problem.limit.as_mut().ok_or_else(refusal)? = limit;
    }
    let input = Input::new(Source::open(args.file.as_deref())?, problem.notation());
    let (file, solver) = (input.name().to_owned(), problem.game().default_solver(memory));
    batch::run(input, &Time { timeout: None }, &mut io::stdout().lock(), &|case, search, sink| match problem.answer(
        &*solver,
        &case.board,
        search,
        &mut sink.text,
    ) {
        Ok(Some(how)) => sink.warn(format!("{file}:{}: board {} is {how}", case.line, case.number)),
        Ok(None) => {}
        Err(_) => sink.cut(),
    })
}
