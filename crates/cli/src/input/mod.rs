//! The one reader of boards: bytes → lines → cells → boards.

mod assembler;
mod count;
mod lines;
mod numbers;
mod rows;

use std::time::Duration;

use self::assembler::Assembler;
use self::lines::Next;
pub use self::lines::{Lines, decoded};
use crate::failure::{Failure, Fault, Result};
use crate::game::Game;

/// A lone board may have all the memory, so it is worth this wait to learn whether it is one.
const GLANCE: Duration = Duration::from_millis(5);

type Parsed<T = ()> = Result<T, Box<Fault>>;
/// Takes a board's codes and the number of its first line, or says how they do not fit.
trait Emit: FnMut(&[u8], u64) -> Result<(), String> {}
impl<F: FnMut(&[u8], u64) -> Result<(), String>> Emit for F {}

/// How a puzzle's boards are written.
#[derive(Clone, Copy)]
pub enum Notation {
    /// A picture: one row a line, or rows divided by `/`.
    Rows {
        code: fn(char) -> Option<u8>,
        legend: &'static str,
        /// The code that a space stands for, in a board that has no mark for it.
        space: Option<u8>,
    },
    /// Digits from 1 up, in any layout. A lone 0 ends the input.
    Digits { highest: u8 },
    /// Each number from 0 up once, in any layout. `x` is 0 too, and a line may be numbered.
    Permutation,
}

/// Whether the first line is the number of boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counted {
    Always,
    Never,
    Perhaps,
}

pub struct Case<Board> {
    /// From 1.
    pub number: u64,
    pub line: u64,
    pub board: Board,
}

pub struct Reader<'a, G: Game> {
    lines: Lines,
    assembler: Assembler<'a, G>,
    /// `None` once the first line is dealt with.
    counted: Option<Counted>,
    /// Set when no more boards will be assembled. Those already assembled come first.
    end: Option<Result<()>>,
}

impl<'a, G: Game> Reader<'a, G> {
    /// A reader of every form that the puzzle's boards have.
    pub fn new(game: &'a G, lines: Lines) -> Self {
        Self::strict(game, game.notation(), Counted::Perhaps, lines)
    }

    pub fn strict(game: &'a G, notation: Notation, counted: Counted, lines: Lines) -> Self {
        Self { lines, assembler: Assembler::new(game, notation), counted: Some(counted), end: None }
    }

    pub fn name(&self) -> &str {
        &self.lines.name
    }

    /// About how many boards there are in all, as far as can be told yet.
    pub fn expected(&self) -> u64 {
        let so_far = self.assembler.total;
        self.assembler.count().unwrap_or_else(|| (so_far as f64 / self.lines.share_read()).round() as u64).max(so_far)
    }

    /// Whether more boards may come than have been assembled.
    pub fn may_continue(&self) -> bool {
        self.end.is_none() && !self.assembler.is_complete()
    }

    /// Reads until `boards` are at hand or the input ends. Says no after a longer silence.
    pub fn fill(&mut self, boards: usize, patience: Option<Duration>) -> bool {
        while self.end.is_none() && self.assembler.cases.len() < boards {
            match self.advance(patience) {
                Ok(true) => {}
                Ok(false) => return false,
                Err(failure) => self.end = Some(Err(failure)),
            }
        }
        true
    }

    /// The next boards, up to `most`. Waits only for the first. Gives none at the end or at a fault.
    pub fn take(&mut self, most: usize) -> Vec<Case<G::State>> {
        self.fill(1, None);
        if self.assembler.total == 1 {
            self.fill(2, Some(GLANCE));
        }
        self.fill(most, Some(Duration::ZERO));
        let cases = &mut self.assembler.cases;
        cases.drain(..most.min(cases.len())).collect()
    }

    /// The fault that ended the boards, if one did.
    pub fn finish(self) -> Result<()> {
        self.end.unwrap_or(Ok(()))
    }

    /// The first board, and how many there are. At a terminal it does not wait for more.
    pub fn first(mut self) -> Result<(G::State, u64)> {
        let first = self.take(1).pop();
        while !self.lines.is_typed && !self.take(1024).is_empty() {}
        let (total, none) = (self.assembler.total, Failure::Bad(format!("{}: there is no board", self.name())));
        self.finish()?;
        Ok((first.ok_or(none)?.board, total))
    }

    /// Reads on by a line or so. Says whether there was anything to read.
    #[inline(always)]
    fn advance(&mut self, patience: Option<Duration>) -> Result<bool> {
        if let Some(counted) = self.counted.take() {
            return self.begin(counted).map(|()| true);
        }
        // Somebody who has typed a whole input should not have to signal its end too.
        let next =
            if self.lines.is_typed && self.assembler.is_complete() { Next::End } else { self.lines.next(patience)? };
        let parsed = match next {
            Next::Line(line) => self.assembler.feed(line),
            Next::Silence => return Ok(false),
            Next::End => self.assembler.finish().map(|()| self.end = Some(Ok(()))),
        };
        parsed.map(|()| true).map_err(|fault| fault.in_file(self.name()))
    }
}

/// White space, and what spreadsheets and old editors put between values.
#[inline]
fn is_separator(mark: char) -> bool {
    matches!(mark, ',' | ';' | '\u{1a}' | '\u{feff}') || mark.is_whitespace()
}

#[inline]
fn is_blank(text: &str) -> bool {
    text.chars().all(is_separator)
}

#[cfg(test)]
mod tests;
