//! A contest's input, to the judge's output.

use idastar::Search;
use idastar_kit::{Problem, Reader, message};
use serde_json::{Value, json};

use crate::protocol::{Reply, as_json};
use crate::tell;

/// The most times that output is handed over.
const PARTS: usize = 200;

/// The output goes to the page as progress, so that it keeps what was answered before an error or a stop.
pub fn run(problem: &Problem, input: &str, memory: usize) -> Reply {
    let (mut reader, solver) = (Reader::new(problem.notation()), problem.game().default_solver(memory));
    reader.push(input);
    reader.close();
    let cases = reader.take(usize::MAX);
    for part in cases.chunks(cases.len().div_ceil(PARTS).max(1)) {
        let (mut output, mut warnings) = (Vec::new(), Vec::new());
        for case in part {
            output.extend(problem.label(case.number).unwrap_or_default().bytes());
            let answered = problem.answer(&*solver, &case.board, Search::new().batch(cases.len() as u64), &mut output);
            // No limit but that on memory can stop this search.
            if let Some(how) = answered.map_err(|_| message!(out_of_memory, "out of memory"))? {
                warnings.push((
                    case.line,
                    as_json(&message!(board_is { number = case.number, how }, "board {number} is {how}")),
                ));
            }
        }
        tell(&json!({ "output": String::from_utf8_lossy(&output), "warnings": warnings }));
    }
    reader.error().map_or(Ok(Value::Null), |error| Err(error.clone().into()))
}
