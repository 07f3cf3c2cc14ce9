//! UVa 1343.

use std::ops::RangeInclusive;

use idastar::{Cost, Outcome, Search, Solver, Stop};
use idastar_rotation::{Board, Rotation, RotationSolver};

use super::{Problem, Verdict};
use crate::failure::{Failure, Result};
use crate::input::{Counted, Lines, Notation, Reader};
use crate::replay::{self, NO_MOVES};

/// The distance of the hardest boards that have eight of each symbol.
const FARTHEST: Cost = 13;

pub struct RotationProblem(Rotation);

impl RotationProblem {
    pub fn new(limit: Option<Cost>) -> Result<Self> {
        match limit {
            Some(_) => Err(Failure::Bad("--limit does not apply to uva1343, which has no limit on moves".into())),
            None => Ok(Self(Rotation::classic())),
        }
    }
}

impl Problem for RotationProblem {
    type Game = Rotation;

    fn game(&self) -> &Rotation {
        &self.0
    }

    fn reader(&self, lines: Lines) -> Reader<'_, Rotation> {
        Reader::strict(&self.0, Notation::Digits { highest: 3 }, Counted::Never, lines)
    }

    #[inline]
    fn answer(
        &self,
        solver: &RotationSolver,
        board: &Board,
        search: Search<'_>,
        output: &mut Vec<u8>,
    ) -> Result<Verdict, Stop> {
        let solution = match solver.solve(board, &search).outcome {
            Outcome::Stopped { reason, .. } => return Err(reason),
            other => other.solved().expect("one of three symbols has eight blocks, and any eight can be gathered"),
        };
        if solution.moves().is_empty() {
            output.extend(NO_MOVES.bytes());
        }
        output.extend(solution.moves().iter().map(|&mv| self.0.name(mv).as_bytes()[0]));
        let centre = self.0.centre(board, solution.moves()).expect("a solution ends at a goal");
        output.extend([b'\n', b'0' + centre, b'\n']);
        Ok(Verdict::Ordinary)
    }

    fn frame(&self, _: u64) -> (String, &'static str) {
        (String::new(), "0\n")
    }

    fn write(&self, board: &Board) -> String {
        self.0.format(board) + "\n"
    }

    fn most_cases(&self) -> usize {
        30
    }

    fn traps(&self) -> Vec<Cost> {
        vec![0, 0, 0, 1, 1, 2, 2, 3, FARTHEST - 2, FARTHEST]
    }

    fn usual_distances(&self) -> Option<RangeInclusive<Cost>> {
        None
    }

    fn diagnose(&self, board: &Board, expected: &[&str], found: &[&str]) -> Option<String> {
        let (best, played) =
            (replay::play(&self.0, board, expected.first()?).ok()?, replay::play(&self.0, board, found.first()?));
        Some(match played {
            _ if found[0] == expected[0] => match found.get(1).filter(|line| line.parse::<u8>().is_ok()) {
                Some(_) => format!("the moves are right, but they gather the symbol {}", expected.get(1)?),
                None => "the line with the centre symbol is missing".into(),
            },
            Err(flaw) => flaw,
            Ok(moves) if moves.len() > best.len() => format!("not shortest: the least is {}", best.len()),
            Ok(moves) if moves != best => "shortest, but not first in dictionary order".into(),
            Ok(_) => "the moves are right, but not in the form that the judge expects".into(),
        })
    }
}
