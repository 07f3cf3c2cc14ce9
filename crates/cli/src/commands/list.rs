use std::io::{self, Write};

use idastar_kit::{ProblemName, Registry};

use crate::failure::{Exit, Result};

pub fn run(registry: &Registry) -> Result<Exit> {
    let mut output = io::stdout().lock();
    let width =
        registry.puzzles().chain(registry.problems().map(|problem| problem.name)).map(str::len).max().unwrap_or(0);
    writeln!(output, "Puzzles")?;
    for (name, title) in registry.titles() {
        writeln!(output, "  {}", format!("{name:width$}  {title}").trim_end())?;
    }
    for (index, ProblemName { name, aliases, title, .. }) in registry.problems().enumerate() {
        let also = if aliases.is_empty() { String::new() } else { format!(" (also {})", aliases.join(", ")) };
        writeln!(output, "{}  {name:width$}  {title}{also}", if index == 0 { "\nContest problems\n" } else { "" })?;
    }
    Ok(Exit::Answered)
}
