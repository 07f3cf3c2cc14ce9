use std::io::{self, Write};

use clap::ValueEnum;

use crate::failure::{Exit, Result};

#[derive(Clone, Copy, ValueEnum)]
pub enum Page {
    /// Options, input forms, JSON and exit codes
    Commands,
    /// The judges' formats, finding your program's fault, and test packages
    Contests,
    /// Scrambles, partial goals and twsearch files, for cubers
    Cubes,
    /// Levels, collections, and solutions in moves or in pushes
    Sokoban,
    /// Puzzles of your own, with no code
    Definitions,
}

pub fn run(page: Page) -> Result<Exit> {
    let text = match page {
        Page::Commands => include_str!("../../manual/commands.md"),
        Page::Contests => include_str!("../../manual/contests.md"),
        Page::Cubes => include_str!("../../manual/cubes.md"),
        Page::Sokoban => include_str!("../../manual/sokoban.md"),
        Page::Definitions => include_str!("../../manual/definitions.md"),
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(Exit::Answered)
}
