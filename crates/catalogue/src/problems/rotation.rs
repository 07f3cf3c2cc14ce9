//! UVa 1343.

use std::ops::ControlFlow::Continue;
use std::ops::RangeInclusive;

use idastar::{Cost, Outcome, Search, Solver, Stop};
use idastar_kit::sample::{SampleError, Sampler};
use idastar_kit::{Answered, BoxedSolver, Game, NO_MOVES, Notation, Problem, replay};
use idastar_rotation::{Board, Rotation};

/// Uniform boards that are looked through for each tie that is wanted.
const DRAWS_PER_TIE: usize = 20;
/// The distance of the hardest boards that have eight of each symbol.
const FARTHEST: Cost = 13;

pub struct RotationProblem(Rotation);

impl RotationProblem {
    pub fn uva1343() -> Self {
        Self(Rotation::classic())
    }

    /// Whether shortest solutions gather different symbols, so that move order must decide.
    fn is_tie(&self, solver: &BoxedSolver<'_, Rotation>, board: &Board) -> bool {
        let mut centres = Vec::new();
        solver.solve_all(board, &Search::new(), |moves| {
            centres.push(self.0.centre(board, moves));
            Continue(())
        });
        centres.iter().any(|centre| *centre != centres[0])
    }
}

impl Problem for RotationProblem {
    type Game = Rotation;

    fn game(&self) -> &Rotation {
        &self.0
    }

    fn notation(&self) -> Notation<'_, Board> {
        self.0.notation().strict(false, "123").legend("a symbol from 1 to 3")
    }

    fn set_limit(&mut self, _: Cost) -> Result<(), String> {
        Err("uva1343, which has no limit on moves".into())
    }

    #[inline]
    fn answer(
        &self,
        solver: &BoxedSolver<'_, Rotation>,
        board: &Board,
        search: Search<'_>,
        output: &mut Vec<u8>,
    ) -> Result<Answered, Stop> {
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
        Ok(Answered::AsUsual)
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

    fn traps(&self, sampler: &mut Sampler<'_, Rotation>) -> Result<Vec<Board>, SampleError> {
        let mut boards = sampler.at(&[0, 0, 0, 1, 1, 2, 2, 3, FARTHEST - 2, FARTHEST])?;
        let wanted = self.most_cases() - boards.len();
        let drawn = sampler.uniform(wanted * DRAWS_PER_TIE).into_iter();
        boards.extend(drawn.filter(|board| self.is_tie(sampler.solver(), board)).take(wanted));
        Ok(boards)
    }

    fn usual_distances(&self) -> Option<RangeInclusive<Cost>> {
        None
    }

    fn diagnose(&self, board: &Board, expected: &[&str], found: &[&str]) -> Option<String> {
        let (best, played) = (replay(&self.0, board, expected.first()?).ok()?, replay(&self.0, board, found.first()?));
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
