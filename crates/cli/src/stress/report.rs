//! What `stress` prints about an input on which the program fails.

use std::io::{self, Write};

use idastar_kit::Problem;
use idastar_kit::wording::{counted, printable};

use super::program::Ending;
use super::trial::{Finding, Test, judged};

/// Of each file and output.
const LINES_SHOWN: usize = 70;
const CHARACTERS_SHOWN: usize = 200;

impl<P: Problem> Finding<'_, P> {
    pub fn report(&self, problem: &P, output: &mut impl Write) -> io::Result<()> {
        let input = format!("Input ({})", counted(self.tests.len() as u64, "board"));
        section(output, &input, &String::from_utf8_lossy(&self.input))?;
        section(output, "Expected", &self.tests.iter().map(|test| &*test.answer).collect::<String>())?;
        section(output, "Your output", &self.execution.output)?;
        if !self.execution.errors.is_empty() {
            section(output, "Your standard error", &self.execution.errors)?;
        }
        if self.execution.ending != Ending::Finished {
            return Ok(());
        }
        let diagnosis = match self.first_wrong() {
            None => Some("there is more output after the last answer".into()),
            Some((index, found)) if found.is_empty() => Some(format!("board {}: no answer", index + 1)),
            Some((index, found)) => {
                let Test { board, answer } = self.tests[index];
                problem
                    .diagnose(board, &judged(answer), &found)
                    .map(|diagnosis| format!("board {}: {diagnosis}", index + 1))
            }
        };
        diagnosis.map_or(Ok(()), |diagnosis| writeln!(output, "\nDiagnosis: {}", printable(&diagnosis)))
    }
}

fn section(output: &mut impl Write, heading: &str, text: &str) -> io::Result<()> {
    writeln!(output, "\n{heading}:")?;
    for line in text.lines().take(LINES_SHOWN) {
        writeln!(output, "{}", printable(&line[..line.floor_char_boundary(CHARACTERS_SHOWN)]))?;
    }
    match text.lines().count() {
        0 => writeln!(output, "(nothing)"),
        1..=LINES_SHOWN => Ok(()),
        _ => writeln!(output, "(and more)"),
    }
}
