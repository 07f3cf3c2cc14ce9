//! Boards from a file or a pipe: feeds the kit's reader as text arrives.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use idastar_kit::wording::grouped;
use idastar_kit::{AnyBoard, AnyGame, Case, Notation, Reader, TextError, Unit};

use crate::args::Boards;
use crate::failure::{Failure, Result, note, warn};
use crate::source::{Arrival, Source, is_standard_stream};

/// A lone board may have all the memory, so it is worth this wait to learn whether it is one.
const WAIT_FOR_SECOND_BOARD: Duration = Duration::from_millis(5);
/// In a pipe, a level with no title waits this long for one after its empty line.
const WAIT_FOR_TITLE: Duration = Duration::from_millis(20);

pub struct Input<'a> {
    source: Source,
    reader: Reader<'a, AnyBoard>,
    /// Why the source could not be read to its end.
    failure: Option<Failure>,
    /// What to say about a board that has another size than the puzzle.
    size_advice: Option<String>,
    /// What the lengths of its boards count.
    pub unit: Unit,
}

impl<'a> Input<'a> {
    pub fn new(source: Source, notation: Notation<'a, AnyBoard>) -> Self {
        Self { source, reader: Reader::new(notation), failure: None, size_advice: None, unit: Unit::MOVES }
    }

    /// The boards that a command's arguments give.
    pub fn of(game: &'a dyn AnyGame, args: &Boards) -> Result<Self> {
        let Some(moves) = &args.scramble else { return Self::open(game, args.file.as_deref()) };
        let twisty = game.twisty_for("scramble")?;
        let notation = game.notation().only_scrambles(|moves| twisty.scramble(moves));
        let line = notation.scramble_on_one_line(moves) + "\n";
        let source = Source::new("--scramble".into(), std::io::Cursor::new(line.clone()), line.len() as u64)?;
        Ok(Self::new(source, notation))
    }

    /// The boards of a file, or else of standard input.
    pub fn open(game: &'a dyn AnyGame, file: Option<&Path>) -> Result<Self> {
        let size_advice = match (game.goal(), game.has_pictures()) {
            (Some((goal, true)), _) => Some(format!(
                "this puzzle's goal is \"{goal}\"; for a board of another size, give its goal in that form with --goal"
            )),
            (_, true) => {
                Some("a board of another size needs its own definition, whose path is given as the puzzle".into())
            }
            _ => None,
        };
        Ok(Self { size_advice, unit: game.unit(), ..Self::new(Source::open(file)?, game.notation()) })
    }

    /// The board of an argument, which is its text or else the path of its file.
    pub fn of_argument(game: &'a dyn AnyGame, flag: &str, argument: &OsStr) -> Result<Self> {
        let path = Path::new(argument);
        let has_file_ending =
            ["txt", "xsb", "sok", "in"].iter().any(|ending| path.extension() == Some(ending.as_ref()));
        if path.exists() || is_standard_stream(path) || has_file_ending {
            return Self::open(game, Some(path));
        }
        let text = argument.to_string_lossy().into_owned();
        Ok(Self::new(Source::new(flag.into(), std::io::Cursor::new(text.clone()), text.len() as u64)?, game.notation()))
    }

    /// Makes a bad board a case of its own, and not the end of the input.
    pub fn keep_going(&mut self) {
        self.reader.keep_going();
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// About how many boards there are in all, as far as can be told yet.
    pub fn expected(&self) -> u64 {
        let so_far = self.reader.total();
        self.reader.count().unwrap_or_else(|| (so_far as f64 / self.source.share_read()).round() as u64).max(so_far)
    }

    /// Whether more boards may come than have been read.
    pub fn may_continue(&self) -> bool {
        !self.has_ended() && !self.reader.is_complete()
    }

    fn has_ended(&self) -> bool {
        self.reader.has_ended() || self.failure.is_some()
    }

    /// Reads until `boards` are at hand or the input ends. Says no if nothing comes for `patience`.
    pub fn fill(&mut self, boards: usize, patience: Option<Duration>) -> bool {
        while !self.has_ended() && self.reader.ready() < boards {
            // Somebody who has typed a whole input should not have to signal its end too.
            let is_typed_out = self.source.is_typed && self.reader.is_complete();
            let may_be_waited_for = self.reader.awaits_title() && self.reader.ready() == 0 && !self.source.is_file;
            let patience = if may_be_waited_for { Some(WAIT_FOR_TITLE) } else { patience };
            match if is_typed_out { Ok(Arrival::End) } else { self.source.next(patience) } {
                Ok(Arrival::Silence) if may_be_waited_for => self.reader.stop_awaiting_title(),
                Ok(Arrival::Text(text)) => self.push(&text),
                Ok(Arrival::Silence) => return false,
                Ok(Arrival::End) => self.reader.close(),
                Err(failure) => self.failure = Some(failure),
            }
        }
        true
    }

    fn push(&mut self, text: &str) {
        let was_waiting = self.reader.is_waiting();
        self.reader.push(text);
        if self.source.is_typed && !was_waiting && self.reader.is_waiting() && self.may_continue() {
            note("type an empty line when the board is complete");
        }
    }

    /// The next boards, up to `most`. Waits only for the first. Gives none at the end or at an error.
    pub fn take(&mut self, most: usize) -> Vec<Case<Result<AnyBoard, TextError>>> {
        self.fill(1, None);
        if self.reader.total() == 1 {
            self.fill(2, Some(WAIT_FOR_SECOND_BOARD));
        }
        self.fill(most, Some(Duration::ZERO));
        self.reader.take_all(most)
    }

    /// Offers `answer` each board of a small file, with its number, until it says no to one. Says whether it took them all.
    pub fn take_while(&mut self, mut answer: impl FnMut(u64, &AnyBoard) -> bool) -> bool {
        while self.source.is_small
            && self.fill(1, None)
            && self.reader.peek().is_some_and(|(number, board)| answer(number, board))
        {
            self.reader.take_all(1);
        }
        self.has_ended() && self.reader.ready() == 0
    }

    /// The error that ended the boards, if one did.
    pub fn finish(self) -> Result<()> {
        let note = self.size_advice.filter(|_| self.reader.suspects_another_size());
        let error = self.reader.error().cloned().map(|error| Failure::InFile { name: self.source.name, error, note });
        self.failure.or(error).map_or(Ok(()), Err)
    }

    /// The first board, and how many there are. At a terminal it does not wait for more.
    pub fn first_and_total(mut self) -> Result<(AnyBoard, u64)> {
        let first = self.take(1).pop().and_then(|case| case.board.ok());
        while !self.source.is_typed && !self.take(1024).is_empty() {}
        let (name, total) = (self.name().to_owned(), self.reader.total());
        self.finish()?;
        let first = first.ok_or_else(|| Failure::Bad(format!("{name}: there is no board")))?;
        Ok((first, total))
    }

    /// For the commands that look at one board.
    pub fn first(self) -> Result<AnyBoard> {
        let (board, total) = self.first_and_total()?;
        if total > 1 {
            warn(format_args!("taking the first of {} boards", grouped(total)));
        }
        Ok(board)
    }
}
