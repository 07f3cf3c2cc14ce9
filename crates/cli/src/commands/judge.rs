use std::io;

use idastar_kit::Problem;

use crate::args::{Judge, Time};
use crate::batch;
use crate::failure::{Exit, Result};
use crate::input::Input;
use crate::source::Source;

pub fn run(problem: &Problem, args: &Judge, memory: usize) -> Result<Exit> {
    let input = Input::new(Source::open(args.file.as_deref())?, problem.notation());
    let (file, solver) = (input.name().to_owned(), problem.game().default_solver(memory));
    batch::run(input, &Time { timeout: None }, &mut io::stdout().lock(), &|case, search, sink| {
        let before = sink.text.len();
        if let Some(label) = problem.label(case.number) {
            sink.text.extend(label.bytes());
        }
        match problem.answer(&*solver, &case.board, search, &mut sink.text) {
            Ok(Some(how)) => sink.warn(format!("{file}:{}: board {} is {how}", case.line, case.number)),
            Ok(None) => {}
            Err(_) => {
                sink.text.truncate(before);
                sink.cut();
            }
        }
    })
}
