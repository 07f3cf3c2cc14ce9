//! What `stress` prints: an input on which the program fails, or how it fared on all.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use idastar_kit::Problem;
use idastar_kit::wording::{bytes, counted, printable};

use super::process_tree;
use super::program::{Ending, Execution};
use super::trial::Trial;
use crate::args::Stress;
use crate::contest::output_text;

/// Of each file and output.
const LINES_SHOWN: usize = 70;
const CHARACTERS_SHOWN: usize = 200;

/// The files that the program has passed.
#[derive(Default)]
pub struct Summary {
    files: u64,
    boards: u64,
    /// Each with the place of its file.
    slowest: (Duration, String),
    largest: (u64, String),
}

impl Summary {
    pub fn add(&mut self, place: &str, boards: usize, Execution { usage, .. }: &Execution) {
        self.files += 1;
        self.boards += boards as u64;
        if usage.time >= self.slowest.0 {
            self.slowest = (usage.time, place.into());
        }
        if usage.memory >= self.largest.0 {
            self.largest = (usage.memory, place.into());
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { files, boards, slowest, largest } = self;
        writeln!(f, "No fault found in {} with {}.", counted(*files, "file"), counted(*boards, "board"))?;
        writeln!(f, "Slowest file: {:.3} s, {}.", slowest.0.as_secs_f64(), slowest.1)?;
        let caveat = if process_tree::is_visible() {
            ""
        } else {
            " This system does not show what child processes take together."
        };
        write!(f, "Peak memory: {}, {}.{caveat}", bytes(largest.0.into()), largest.1)
    }
}

impl Trial<'_> {
    pub fn report(&self, problem: &Problem, headline: &str, args: &Stress, text: &mut impl Write) -> io::Result<()> {
        let Execution { ending, output, errors, .. } = &self.execution;
        writeln!(text, "{headline}")?;
        let input = format!("Input ({})", counted(self.tests.len() as u64, "board"));
        section(text, &input, &String::from_utf8_lossy(&self.input))?;
        section(text, "Expected", &output_text(problem, &self.tests))?;
        section(text, "Your output", output.as_deref().unwrap_or(""))?;
        if !errors.is_empty() {
            section(text, "Your standard error", errors)?;
        }
        if let Some(fault) = &self.fault {
            writeln!(text, "\nDiagnosis: {fault}")?;
        }
        let has_ended = matches!(ending, Ending::Finished | Ending::Crashed(_));
        match (&args.files, output.as_deref()) {
            (None, Some("")) if has_ended => {
                writeln!(text, "\nHint: if your program uses freopen on NAME.in and NAME.out, add --files NAME")
            }
            (Some(name), None) if has_ended => writeln!(
                text,
                "\nDiagnosis: your program wrote no {name}.out; check its file names, or drop --files if it uses standard output"
            ),
            _ => Ok(()),
        }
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
