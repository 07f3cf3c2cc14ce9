use std::io::{self, Write};
use std::time::{Duration, Instant};

use idastar::Search;
use idastar_kit::{AnyBoard, Problem};

use crate::args::{Judge, Time};
use crate::batch;
use crate::failure::{Exit, Result};
use crate::input::Input;
use crate::resources::Claim;
use crate::source::Source;

/// A contest's file may be answered sooner than threads would start. So the calling thread tries first, for this long, and
/// for as long as no board takes more than so many nodes.
const TIME_ALONE: Duration = Duration::from_millis(1);
const NODES_ALONE: u64 = 500;

pub fn run(problem: &Problem, args: &Judge, claim: &Claim) -> Result<Exit> {
    let mut input = Input::new(Source::open(args.file.as_deref())?, problem.notation());
    let (file, solver) = (input.name().to_owned(), problem.game().default_solver(claim.memory));
    let answer = |number: u64, board: &AnyBoard, search: Search<'_>, text: &mut Vec<u8>| {
        let before = text.len();
        if let Some(label) = problem.label(number) {
            text.extend(label.bytes());
        }
        problem.answer(&*solver, board, search, text).inspect_err(|_| text.truncate(before))
    };
    let (mut output, mut text, began) = (io::stdout().lock(), Vec::new(), Instant::now());
    let is_done = input.take_while(|number, board| {
        let mut lines = Vec::new();
        let is_answered = answer(number, board, Search::new().max_nodes(NODES_ALONE), &mut lines) == Ok(None);
        is_answered && began.elapsed() < TIME_ALONE && text.write_all(&lines).is_ok()
    });
    output.write_all(&text)?;
    if is_done {
        return input.finish().map(|()| Exit::Answered);
    }
    claim.start_threads()?;
    batch::run(input, &Time { timeout: None }, &mut output, &|case, search, sink| match answer(
        case.number,
        &case.board,
        search,
        &mut sink.text,
    ) {
        Ok(Some(how)) => sink.warn(format!("{file}:{}: board {} is {how}", case.line, case.number)),
        Ok(None) => {}
        Err(_) => sink.cut(),
    })
}
