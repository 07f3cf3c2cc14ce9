//! Turns lines into boards, and holds them to the count.

use std::collections::VecDeque;

use super::lines::Line;
use super::numbers::Numbers;
use super::rows::Rows;
use super::{Case, Notation, Parsed, is_blank, is_separator};
use crate::failure::Fault;
use crate::game::Game;
use crate::wording::counted;

enum Syntax {
    Rows(Box<Rows>),
    Numbers(Numbers),
}

struct Count {
    boards: u64,
    line: u64,
    text: String,
}

pub struct Assembler<'a, G: Game> {
    pub game: &'a G,
    pub notation: Notation,
    syntax: Syntax,
    count: Option<Count>,
    is_terminated: bool,
    /// Boards that are assembled and not yet taken.
    pub cases: VecDeque<Case<G::State>>,
    pub total: u64,
}

impl<'a, G: Game> Assembler<'a, G> {
    pub fn new(game: &'a G, notation: Notation) -> Self {
        let cells = game.grid().places().len();
        let syntax = match notation {
            Notation::Rows { code, legend, space } => {
                Syntax::Rows(Box::new(Rows::new(game.grid(), code, legend, space)))
            }
            Notation::Digits { highest } => Syntax::Numbers(Numbers::digits(cells, highest)),
            Notation::Permutation => Syntax::Numbers(Numbers::permutation(cells)),
        };
        Self { game, notation, syntax, count: None, is_terminated: false, cases: VecDeque::new(), total: 0 }
    }

    pub fn count(&self) -> Option<u64> {
        self.count.as_ref().map(|count| count.boards)
    }

    pub fn set_count(&mut self, boards: u64, line: Line<'_>) {
        self.count = Some(Count { boards, line: line.number, text: line.text.into() });
    }

    /// Whether the input itself has said that no board follows.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.is_terminated || self.count() == Some(self.total)
    }

    /// Whether this is a permutation typed with no spaces, and so no count.
    pub fn is_crammed(&self, digits: &str) -> bool {
        let cells = self.game.grid().places().len();
        matches!(self.notation, Notation::Permutation)
            && cells > 4
            && digits.len() == cells
            && ('0'..).take(cells).all(|digit| digits.contains(digit))
    }

    pub fn is_between_boards(&self) -> bool {
        match &self.syntax {
            Syntax::Rows(rows) => rows.is_between_boards(),
            Syntax::Numbers(numbers) => numbers.is_between_boards(),
        }
    }

    #[inline(always)]
    pub fn feed(&mut self, line: Line<'_>) -> Parsed {
        if self.is_complete() {
            return self.feed_after_end(line);
        }
        let Self { game, count, cases, total, .. } = self;
        let emit = |codes: &[u8], line| {
            if let Some(count) = count.as_ref().filter(|count| count.boards == *total) {
                return Err(count.surplus());
            }
            cases.push_back(Case { number: *total + 1, line, board: game.read(codes)? });
            *total += 1;
            Ok(())
        };
        match &mut self.syntax {
            Syntax::Rows(rows) => rows.feed(line, emit),
            Syntax::Numbers(numbers) => numbers.feed(line, emit).map(|has_end| self.is_terminated = has_end),
        }
    }

    #[cold]
    fn feed_after_end(&mut self, line: Line<'_>) -> Parsed {
        let is_terminator =
            matches!(self.notation, Notation::Digits { .. }) && line.text.trim_matches(is_separator) == "0";
        if is_blank(line.text) || is_terminator {
            return Ok(());
        }
        let message = self.count.as_ref().filter(|_| !self.is_terminated).map(Count::surplus);
        Err(line.fault(0, message.unwrap_or_else(|| "expected nothing after the 0 that ends the input".into())))
    }

    pub fn finish(&mut self) -> Parsed {
        // Where the count could be a row, a missing count is the likelier cause of a short board.
        let is_doubtful = self
            .count
            .as_ref()
            .is_some_and(|count| count.text.len() == self.game.grid().columns() && count.boards > self.total + 1);
        match &mut self.syntax {
            Syntax::Rows(_) if is_doubtful => {}
            Syntax::Rows(rows) => rows.finish()?,
            Syntax::Numbers(numbers) => numbers.finish()?,
        }
        match self.count.as_ref().filter(|count| count.boards != self.total) {
            None => Ok(()),
            Some(Count { boards, line, text }) => {
                let message = format!("the count says {}, but the input has {}", counted(*boards, "board"), self.total);
                let message = message + if is_doubtful { " (is the count missing, and this a row?)" } else { "" };
                Err(Fault::new(*line, text, 0, message))
            }
        }
    }
}

impl Count {
    fn surplus(&self) -> String {
        format!("expected the end: the count on line {} says {}", self.line, counted(self.boards, "board"))
    }
}
