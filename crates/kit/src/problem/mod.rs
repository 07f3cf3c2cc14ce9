//! Contest problems: each is a puzzle, a form of input, a form of output and its test data.

mod any_puzzle;
mod output;
mod ties;

use std::any::Any;
use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::time::Duration;

use idastar::{Cost, Message, Outcome, Search, Stop, message, quoted};

pub use self::output::{Output, Path, SecondLine, Wanted};
use crate::any::{AnyBoard, AnyGame, AnySolver};
use crate::game::Game;
use crate::read::Notation;
use crate::sample::{SampleError, Sampler};

/// A contest problem. `idastar-catalogue` has examples.
pub struct Problem {
    format: Box<dyn Format>,
    /// What the judge expects for a board that has a solution.
    pub output: Output,
    /// A board that needs more moves counts as having no solution.
    pub limit: Option<Cost>,
    /// The line for a board that has no solution, given the limit.
    pub no_solution: fn(Cost) -> Cow<'static, str>,
    /// How its files are made.
    pub tests: Tests,
    /// The time for one file, in which a textbook solution passes even if it is compiled without optimisation.
    pub time_limit: Duration,
    /// Whether each answer begins with `Case K: `.
    pub has_case_numbers: bool,
    /// Where there are many right answers: C++ that defines `std::string first_fault(std::istream& input, std::istream& output)`,
    /// which is empty for a right output.
    pub checker: Option<String>,
}

/// How a problem's input writes boards of the puzzle `G`.
pub struct Input<G: Game> {
    /// See [`Notation::strict`].
    pub notation: for<'a> fn(&'a G) -> Notation<'a, G::State>,
    /// A board, without its last newline.
    pub write: fn(&G, &G::State) -> String,
    /// Makes an unsolvable board that looks like a solvable one, where the statement allows such boards.
    pub unsolvable_twin: Option<Twin<G, G::State>>,
}

type Twin<G, Board> = fn(&G, &Board) -> Board;

/// The files of a problem.
pub struct Tests {
    /// How a file says where its boards end.
    pub framing: Framing,
    /// The most boards that the statement allows in a file.
    pub most_cases: usize,
    /// The distances of boards on which programs go wrong, the quickest to solve first. With none, those at the ends and around the limit.
    pub traps: &'static [Cost],
    /// The greatest distance of an ordinary board.
    pub farthest: Cost,
    /// The distances that `generate` gives unasked. With none, it draws from all solvable boards.
    pub generated: Option<RangeInclusive<Cost>>,
}

/// How a file says where its boards end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// It begins with their number.
    Count,
    /// It ends with a `0`.
    FinalZero,
    /// It just ends.
    EndOfFile,
}

/// A puzzle of any type with its [`Input`].
trait Format: Send + Sync {
    fn game(&self) -> &dyn AnyGame;
    fn notation(&self) -> Notation<'_, AnyBoard>;
    fn write(&self, board: &AnyBoard) -> String;
    fn unsolvable_twin(&self, board: &AnyBoard) -> Option<AnyBoard>;
    fn allows_unsolvable(&self) -> bool;
}

struct Typed<G: Game>(Box<dyn AnyGame>, Input<G>);

impl<G: Game> Typed<G> {
    fn game_of_type(&self) -> &G {
        (&*self.0 as &dyn Any).downcast_ref().expect("a puzzle boxes itself")
    }
}

impl<G: Game> Format for Typed<G> {
    fn game(&self) -> &dyn AnyGame {
        &*self.0
    }

    fn notation(&self) -> Notation<'_, AnyBoard> {
        (self.1.notation)(self.game_of_type()).map(AnyBoard::new)
    }

    fn write(&self, board: &AnyBoard) -> String {
        (self.1.write)(self.game_of_type(), board.state())
    }

    fn unsolvable_twin(&self, board: &AnyBoard) -> Option<AnyBoard> {
        self.1.unsolvable_twin.map(|twin| AnyBoard::new(twin(self.game_of_type(), board.state())))
    }

    fn allows_unsolvable(&self) -> bool {
        self.1.unsolvable_twin.is_some()
    }
}

impl Problem {
    /// A problem with no limit, whose line for a board with no solution is `-1`.
    pub fn new<G: Game>(game: G, input: Input<G>, output: Output, tests: Tests) -> Self {
        Self::with_format(Box::new(Typed(game.boxed(), input)), output, tests)
    }

    fn with_format(format: Box<dyn Format>, output: Output, tests: Tests) -> Self {
        Self {
            format,
            output,
            limit: None,
            no_solution: |_| "-1".into(),
            tests,
            time_limit: Duration::from_secs(10),
            has_case_numbers: false,
            checker: None,
        }
    }

    /// The same with a limit on moves, if any, and another line for a board that has no solution within it.
    #[must_use]
    pub fn limited(self, limit: Option<Cost>, no_solution: fn(Cost) -> Cow<'static, str>) -> Self {
        Self { limit, no_solution, ..self }
    }

    /// The same with another [time limit](Self::time_limit).
    #[must_use]
    pub fn timed(self, seconds: u64) -> Self {
        Self { time_limit: Duration::from_secs(seconds), ..self }
    }

    /// The puzzle.
    pub fn game(&self) -> &dyn AnyGame {
        self.format.game()
    }

    /// How an input file writes boards.
    pub fn notation(&self) -> Notation<'_, AnyBoard> {
        self.format.notation()
    }

    /// What an input file has before and after so many boards.
    pub fn frame(&self, boards: u64) -> (String, &'static str) {
        match self.tests.framing {
            Framing::Count => (format!("{boards}\n"), ""),
            Framing::FinalZero => (String::new(), "0\n"),
            Framing::EndOfFile => (String::new(), ""),
        }
    }

    /// A board as an input file has it, with its last newline.
    pub fn write(&self, board: &AnyBoard) -> String {
        self.format.write(board) + "\n"
    }

    /// An unsolvable board that looks like this solvable one, if the statement allows such boards.
    pub fn unsolvable_twin(&self, board: &AnyBoard) -> Option<AnyBoard> {
        self.format.unsolvable_twin(board)
    }

    /// What stands before the answer to the board with this number, if anything does.
    #[inline]
    pub fn label(&self, number: u64) -> Option<String> {
        self.has_case_numbers.then(|| format!("Case {number}: "))
    }

    fn no_solution(&self) -> Cow<'static, str> {
        (self.no_solution)(self.limit.unwrap_or(Cost::MAX))
    }

    /// Appends the lines that the judge expects for a board. One that the statement rules out, as it is unsolvable, gets the nearest
    /// answer that there is, and a warning, which is to follow the words "the board is".
    ///
    /// # Errors
    /// If the search was stopped.
    pub fn answer(
        &self,
        solver: &dyn AnySolver,
        board: &AnyBoard,
        search: Search<'_>,
        text: &mut Vec<u8>,
    ) -> Result<Option<Message>, Stop> {
        let search = self.limit.map_or(search, |limit| search.max_cost(limit));
        let warning = match self.output.write(solver, board, &search, text) {
            Outcome::Solved(()) => return Ok(None),
            Outcome::Stopped { reason, .. } => return Err(reason),
            Outcome::Unsolvable if !self.format.allows_unsolvable() => Some(match self.game().why_unsolvable(board) {
                Some(reason) => message!(unsolvable_because { reason }, "unsolvable: {reason}"),
                None => message!(unsolvable, "unsolvable"),
            }),
            _ => None,
        };
        text.extend_from_slice(self.no_solution().as_bytes());
        text.push(b'\n');
        Ok(warning)
    }

    /// Judges the lines `found` for a board. They are as many as the `expected` ones, which [`answer`](Self::answer)
    /// wrote, and have no white space at their ends. Some problems have other right answers too.
    ///
    /// # Errors
    /// What is wrong with them.
    pub fn check(&self, board: &AnyBoard, expected: &[&str], found: &[&str]) -> Result<(), Message> {
        let no_solution = self.no_solution();
        if found == expected {
            Ok(())
        } else if expected[0] == no_solution {
            let line = quoted(&no_solution);
            Err(match self.limit {
                Some(limit) => message!(
                    none_within_limit { limit, line },
                    "no solution lies within the limit of {limit} moves, so the line should be {line}"
                ),
                None => message!(none_at_all { line }, "the board is unsolvable, so the line should be {line}"),
            })
        } else if found[0] == no_solution {
            let least = self.output.length(expected);
            Err(match self.limit {
                Some(limit) => message!(
                    missed_within_limit { least, limit },
                    "a solution was missed: {least} is within the limit of {limit}"
                ),
                None => message!(missed { least }, "a solution was missed: the shortest has {least} moves"),
            })
        } else {
            self.output.check(self.game(), board, expected, found)
        }
    }

    /// Boards on which programs go wrong.
    ///
    /// # Errors
    /// If the sampler finds none.
    pub fn traps(&self, sampler: &mut Sampler<'_>) -> Result<Vec<AnyBoard>, SampleError> {
        let edges = self.tests.traps.is_empty().then(|| self.edges());
        let mut boards = sampler.at(edges.as_deref().unwrap_or(self.tests.traps))?;
        // The twins of the nearest boards look almost solved, and have their blanks in different rows.
        let twins: Vec<_> = boards.iter().take(3).filter_map(|board| self.unsolvable_twin(board)).collect();
        boards.extend(twins);
        if self.output.has_tie_break() {
            boards.extend(ties::find(sampler, self.limit.unwrap_or(self.tests.farthest))?);
        }
        Ok(boards)
    }
}
