//! The first line, which may be the number of boards.
//!
//! `10000` is both a count and a row of knights. Both readings then run side by side, and no board
//! is given out until one of them has clearly done better.

use std::time::Duration;

use super::assembler::Assembler;
use super::lines::{Line, Next};
use super::{Counted, Reader, is_blank, is_separator};
use crate::failure::{Failure, Fault, Result};
use crate::game::Game;
use crate::wording::quoted;

/// The boards on which the readings are first compared.
const SAMPLE: u64 = 32;
/// Readings that are still level after this many bytes are given up.
const MOST_BYTES: u64 = 8 << 20;
/// After a pause this long, whoever writes the input is waiting for an answer.
const PAUSE: Duration = Duration::from_millis(200);

struct Reading<'a, G: Game> {
    assembler: Assembler<'a, G>,
    fault: Option<Box<Fault>>,
    /// Plainly unsolvable boards, and blank lines inside boards.
    oddities: u64,
}

impl<'a, G: Game> Reading<'a, G> {
    fn new(like: &Assembler<'a, G>) -> Self {
        Self { assembler: Assembler::new(like.game, like.notation), fault: None, oddities: 0 }
    }

    fn feed(&mut self, line: Line<'_>) {
        if self.fault.is_none() {
            let (before, assembler) = (self.assembler.cases.len(), &mut self.assembler);
            self.fault = assembler.feed(line).err();
            let unsolvable =
                assembler.cases.range(before..).filter_map(|case| assembler.game.why_unsolvable(&case.board));
            self.oddities +=
                unsolvable.count() as u64 + u64::from(is_blank(line.text) && !assembler.is_between_boards());
        }
    }

    fn finish(&mut self) {
        self.fault = self.fault.take().or_else(|| self.assembler.finish().err());
    }

    fn awaits_answer(&self) -> bool {
        self.fault.is_none() && self.assembler.total > 0 && self.assembler.is_between_boards()
    }

    /// Lower is better.
    fn demerit(&self) -> (bool, i64) {
        let earned = if self.fault.is_some() { self.assembler.total } else { 0 };
        (self.fault.is_some(), self.oddities as i64 - earned as i64)
    }
}

impl<G: Game> Reader<'_, G> {
    pub(super) fn begin(&mut self, counted: Counted) -> Result<()> {
        let (number, text) = loop {
            match self.lines.next(None)? {
                Next::Line(line) if !is_blank(line.text) => break (line.number, line.text.to_owned()),
                Next::End => {
                    return Err(Failure::Bad(format!("{}:1: the input is empty; expected boards", self.name())));
                }
                _ => {}
            }
        };
        let (line, word) = (Line { number, text: &text }, text.trim_matches(is_separator));
        let parsed = match (counted, word.parse::<u64>()) {
            (Counted::Always, Ok(boards)) => {
                self.assembler.set_count(boards, line);
                Ok(())
            }
            (Counted::Always, Err(_)) => {
                Err(line.fault(0, format!("found {}, expected the number of boards", quoted(word))))
            }
            (Counted::Perhaps, Ok(boards)) if word == boards.to_string() && !self.assembler.is_crammed(word) => {
                return self.weigh(boards, line);
            }
            _ => self.assembler.feed(line),
        };
        parsed.map_err(|fault| fault.in_file(self.name()))
    }

    fn weigh(&mut self, boards: u64, first: Line<'_>) -> Result<()> {
        let (mut counted, mut bare) = (Reading::new(&self.assembler), Reading::new(&self.assembler));
        counted.assembler.set_count(boards, first);
        bare.feed(first);
        let is_row =
            bare.fault.is_none() && first.text.trim_matches(is_separator).len() == self.assembler.game.grid().columns();
        let has_count = loop {
            let is_settled =
                counted.assembler.total.max(bare.assembler.total) >= SAMPLE && counted.demerit() != bare.demerit();
            let is_never_board = bare.fault.as_ref().is_some_and(|fault| fault.line == first.number && !is_row);
            if is_never_board {
                break true;
            } else if is_settled || (counted.fault.is_some() && bare.fault.is_some()) || self.end.is_some() {
                break counted.demerit().cmp(&bare.demerit()).then(is_row.cmp(&false)).is_le();
            } else if self.lines.bytes_read() > MOST_BYTES {
                let message = "this could be a count or a row; leave a blank line after each board to tell them apart";
                return Err(first.fault(0, message).in_file(self.name()));
            }
            match self.lines.next(Some(PAUSE))? {
                Next::Line(line) => [&mut counted, &mut bare].into_iter().for_each(|reading| reading.feed(line)),
                Next::Silence if counted.awaits_answer() || bare.awaits_answer() => break counted.awaits_answer(),
                Next::Silence => crate::interrupt::check()?,
                Next::End => {
                    [&mut counted, &mut bare].into_iter().for_each(Reading::finish);
                    self.end = Some(Ok(()));
                }
            }
        };
        let Reading { assembler, fault, .. } = if has_count { counted } else { bare };
        self.assembler = assembler;
        fault.map_or(Ok(()), |fault| Err(fault.in_file(self.name())))
    }
}
