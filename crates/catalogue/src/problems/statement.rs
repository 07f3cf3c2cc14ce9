//! A contest problem as data.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use idastar::{Cost, Outcome, Search, Stop};
use idastar_kit::sample::{SampleError, Sampler};
use idastar_kit::{Answered, BoxedSolver, Game, Notation, Problem};

use super::output::Output;
use super::ties;

pub struct Statement<G: Game> {
    pub game: G,
    pub input: Input<G>,
    pub output: Output,
    /// A board that needs more moves counts as having no solution.
    pub limit: Option<Cost>,
    /// The line for a board that has no solution, given the limit.
    pub no_solution: fn(Cost) -> Cow<'static, str>,
    pub tests: Tests<G>,
}

pub struct Input<G: Game> {
    pub framing: Framing,
    pub most_cases: usize,
    pub notation: for<'a> fn(&'a G) -> Notation<'a, G::State>,
    /// A board, without its last newline.
    pub write: fn(&G, &G::State) -> String,
}

/// How a file says where its boards end.
pub enum Framing {
    Count,
    FinalZero,
    EndOfFile,
}

pub struct Tests<G: Game> {
    /// The distances of boards on which programs go wrong, the quickest to solve first.
    pub traps: &'static [Cost],
    /// The greatest distance of an ordinary board.
    pub farthest: Cost,
    /// The greatest distance that `generate` gives unasked. With none, it draws from all solvable boards.
    pub generated_up_to: Option<Cost>,
    pub unsolvable_twin: Option<Twin<G>>,
}

/// Makes an unsolvable board of a solvable one, where the statement allows them.
pub type Twin<G> = fn(&G, &<G as idastar::Puzzle>::State) -> <G as idastar::Puzzle>::State;

impl<G: Game> Tests<G> {
    pub fn new(traps: &'static [Cost], farthest: Cost) -> Self {
        Self { traps, farthest, generated_up_to: None, unsolvable_twin: None }
    }
}

impl<G: Game> Statement<G> {
    fn no_solution(&self) -> Cow<'static, str> {
        (self.no_solution)(self.limit.unwrap_or(Cost::MAX))
    }
}

impl<G: Game> Problem for Statement<G> {
    type Game = G;

    fn game(&self) -> &G {
        &self.game
    }

    fn notation(&self) -> Notation<'_, G::State> {
        (self.input.notation)(&self.game)
    }

    fn limit(&self) -> Option<Cost> {
        self.limit
    }

    fn set_limit(&mut self, limit: Cost) {
        self.limit = Some(limit);
    }

    #[inline]
    fn answer(
        &self,
        solver: &BoxedSolver<'_, G>,
        board: &G::State,
        search: Search<'_>,
        text: &mut Vec<u8>,
    ) -> Result<Answered, Stop> {
        let search = self.limit.map_or(search, |limit| search.max_cost(limit));
        let answered = match self.output.write(&self.game, solver, board, &search, text) {
            Outcome::Solved(()) => return Ok(Answered::AsUsual),
            Outcome::Stopped { reason, .. } => return Err(reason),
            Outcome::Unsolvable if self.tests.unsolvable_twin.is_none() => {
                let reason = self.game.why_unsolvable(board).map_or(String::new(), |reason| format!(": {reason}"));
                Answered::Unsolvable(format!("unsolvable{reason}"))
            }
            _ => Answered::AsUsual,
        };
        text.extend_from_slice(self.no_solution().as_bytes());
        text.push(b'\n');
        Ok(answered)
    }

    fn check(&self, board: &G::State, expected: &[&str], found: &[&str]) -> Result<(), String> {
        let no_solution = self.no_solution();
        if found == expected {
            Ok(())
        } else if expected[0] == no_solution {
            let reason = match self.limit {
                Some(limit) => format!("no solution lies within the limit of {limit} moves"),
                None => "the board is unsolvable".into(),
            };
            Err(format!("{reason}, so the line should be {no_solution:?}"))
        } else if found[0] == no_solution {
            let least = self.output.length(expected);
            Err(match self.limit {
                Some(limit) => format!("a solution was missed: {least} is within the limit of {limit}"),
                None => format!("a solution was missed: the shortest has {least} moves"),
            })
        } else {
            self.output.check(&self.game, board, expected, found)
        }
    }

    fn frame(&self, boards: u64) -> (String, &'static str) {
        match self.input.framing {
            Framing::Count => (format!("{boards}\n"), ""),
            Framing::FinalZero => (String::new(), "0\n"),
            Framing::EndOfFile => (String::new(), ""),
        }
    }

    fn write(&self, board: &G::State) -> String {
        (self.input.write)(&self.game, board) + "\n"
    }

    fn most_cases(&self) -> usize {
        self.input.most_cases
    }

    fn traps(&self, sampler: &mut Sampler<'_, G>) -> Result<Vec<G::State>, SampleError> {
        let mut boards = sampler.at(self.tests.traps)?;
        // The twins of the nearest boards look almost solved, and have their blanks in different rows.
        let twins: Vec<_> = boards.iter().take(3).filter_map(|board| self.unsolvable_twin(board)).collect();
        boards.extend(twins);
        if self.output.has_tie_break() {
            boards.extend(ties::find(&self.game, sampler, self.limit.unwrap_or(self.tests.farthest))?);
        }
        Ok(boards)
    }

    fn farthest(&self) -> Cost {
        self.tests.farthest
    }

    fn generated_distances(&self) -> Option<RangeInclusive<Cost>> {
        self.tests.generated_up_to.map(|farthest| 0..=farthest)
    }

    fn unsolvable_twin(&self, board: &G::State) -> Option<G::State> {
        self.tests.unsolvable_twin.map(|twin| twin(&self.game, board))
    }
}
