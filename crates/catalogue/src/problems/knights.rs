//! SCOI2005 and UVa 10422.

use std::io::Write;
use std::ops::RangeInclusive;

use idastar::{Cost, Outcome, Search, Solver, Stop};
use idastar_kit::sample::{SampleError, Sampler};
use idastar_kit::{Answered, BoxedSolver, Game, Notation, Problem};
use idastar_knights::{Board, Knights};

/// The distance of the hardest boards.
const FARTHEST: Cost = 39;

pub struct KnightProblem {
    knights: Knights,
    /// UVa's wording, with a space for the empty square.
    is_uva: bool,
    limit: Cost,
}

impl KnightProblem {
    pub fn scoi2005() -> Self {
        Self { knights: Knights::classic(), is_uva: false, limit: 15 }
    }

    pub fn uva10422() -> Self {
        Self { knights: Knights::classic(), is_uva: true, limit: 10 }
    }

    /// The length that a line of output claims: `None` inside for beyond the limit.
    fn claim(&self, line: &str) -> Option<Option<Cost>> {
        let claimed = line.split(' ').find_map(|word| word.parse().ok());
        [claimed, None].into_iter().find(|&length| {
            let mut text = Vec::new();
            self.write_length(length, &mut text);
            text.trim_ascii_end() == line.as_bytes()
        })
    }

    #[inline]
    fn write_length(&self, length: Option<Cost>, output: &mut Vec<u8>) {
        // Writing to a vector cannot fail.
        let _ = match (length, self.is_uva) {
            (Some(length), true) => write!(output, "Solvable in {length} move(s)."),
            (None, true) => write!(output, "Unsolvable in less than {} move(s).", u128::from(self.limit) + 1),
            (Some(length), false) => output.write_all(itoa::Buffer::new().format(length).as_bytes()),
            (None, false) => output.write_all(b"-1"),
        };
        output.push(b'\n');
    }
}

impl Problem for KnightProblem {
    type Game = Knights;

    fn game(&self) -> &Knights {
        &self.knights
    }

    fn notation(&self) -> Notation<'_, Board> {
        self.knights.notation().blank(self.is_uva.then_some('*')).strict(true, "01*BWbw.")
    }

    fn set_limit(&mut self, limit: Cost) -> Result<(), String> {
        self.limit = limit;
        Ok(())
    }

    #[inline]
    fn answer(
        &self,
        solver: &BoxedSolver<'_, Knights>,
        board: &Board,
        search: Search<'_>,
        output: &mut Vec<u8>,
    ) -> Result<Answered, Stop> {
        let (length, verdict) = match solver.cost(board, &search.max_cost(self.limit)) {
            Outcome::Stopped { reason, .. } => return Err(reason),
            Outcome::Unsolvable => (None, Answered::Unsolvable),
            other => (other.solved(), Answered::AsUsual),
        };
        self.write_length(length, output);
        Ok(verdict)
    }

    fn frame(&self, boards: u64) -> (String, &'static str) {
        (format!("{boards}\n"), "")
    }

    fn write(&self, board: &Board) -> String {
        self.knights.format(board).replace('/', "\n").replace('*', if self.is_uva { " " } else { "*" }) + "\n"
    }

    fn most_cases(&self) -> usize {
        if self.is_uva { 13 } else { 10 }
    }

    fn traps(&self, sampler: &mut Sampler<'_, Knights>) -> Result<Vec<Board>, SampleError> {
        let limit = self.limit;
        sampler.at(&[0, 1, 2, limit - 1, limit, limit, limit + 1, limit + 1, limit + 2, FARTHEST])
    }

    fn usual_distances(&self) -> Option<RangeInclusive<Cost>> {
        // Nearly every uniform board is beyond the limit.
        Some(0..=self.limit + 2)
    }

    fn diagnose(&self, _: &Board, expected: &[&str], found: &[&str]) -> Option<String> {
        Some(match (self.claim(expected.first()?)?, self.claim(found.first()?)) {
            (_, None) => "not in the form that the judge expects".into(),
            (Some(best), Some(Some(length))) if length > best => format!("not shortest: the least is {best}"),
            (Some(best), Some(Some(_))) => format!("too short: the least is {best}"),
            (Some(best), Some(None)) => format!("a solution was missed: {best} is within the limit of {}", self.limit),
            (None, Some(_)) => format!("no solution lies within the limit of {} moves", self.limit),
        })
    }
}
