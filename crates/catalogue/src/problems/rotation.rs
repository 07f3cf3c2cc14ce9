//! UVa 1343. Its hardest boards take 13 moves.

use idastar_kit::{Game, NO_MOVES};
use idastar_rotation::Rotation;

use super::output::{Output, Path, SecondLine};
use super::statement::{Framing, Input, Statement, Tests};

pub fn uva1343() -> Statement<Rotation> {
    Statement {
        game: Rotation::classic(),
        input: Input {
            framing: Framing::FinalZero,
            most_cases: 30,
            notation: |rotation| rotation.notation().strict(false, "123").legend("a symbol from 1 to 3"),
            write: Rotation::format,
        },
        output: Output::Path(Path { when_solved: NO_MOVES, second_line: Some(SecondLine::DetailAfter), ..Path::FIRST }),
        limit: None,
        // Never a right answer: one of three symbols has eight blocks, and any eight can be gathered.
        no_solution: |_| "-1".into(),
        tests: Tests::new(&[0, 0, 0, 1, 1, 2, 2, 3, 11, 13], 10),
    }
}
