//! UVa 1343. Its hardest boards take 13 moves.

use idastar_kit::problem::{Framing, Input, Output, Path, Problem, SecondLine, Tests};
use idastar_kit::{Game, NO_MOVES, message};
use idastar_rotation::Rotation;

/// Every board is solvable: one of three symbols has eight blocks, and any eight can be gathered.
pub fn uva1343() -> Problem {
    let input = Input::<Rotation> {
        notation: |rotation| {
            rotation.notation().strict(false, "123").legend(message!(symbol_range { most = 3 }, "a symbol from 1 to 3"))
        },
        write: Rotation::format,
        unsolvable_twin: None,
    };
    let output =
        Output::Path(Path { when_solved: NO_MOVES, second_line: Some(SecondLine::DetailAfter), ..Path::FIRST });
    let traps = &[0, 0, 0, 1, 1, 2, 2, 3, 11, 13];
    let tests = Tests { framing: Framing::FinalZero, most_cases: 30, traps, farthest: 10, generated: None };
    Problem::new(Rotation::classic(), input, output, tests)
}
