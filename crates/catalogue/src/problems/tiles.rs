//! The eight puzzle (Luogu P1379, POJ 1077, HDU 1043) and the fifteen puzzle (UVa 10181).

use idastar_kit::problem::{Framing, Input, Output, Path, Problem, Tests, Wanted};
use idastar_kit::{Game, message};
use idastar_tiles::{Board, Tiles};

use super::numbers_from;

/// The statement rules out unsolvable boards.
pub fn p1379() -> Problem {
    let input = Input::<Tiles> {
        notation: |tiles| {
            tiles.notation().strict(false, "012345678").legend(message!(nine_digits, "nine digits from 0 to 8"))
        },
        write: |tiles, board| tiles.format(board).replace(' ', ""),
        unsolvable_twin: None,
    };
    let tests =
        Tests { framing: Framing::EndOfFile, most_cases: 1, traps: &[0, 1, 2, 29, 30], farthest: 30, generated: None };
    Problem::new(
        Tiles::new("1 2 3/8 0 4/7 6 5").expect("the goal is well formed"),
        input,
        Output::Length("", ""),
        tests,
    )
}

pub fn poj1077() -> Problem {
    let input = Input::<Tiles> {
        notation: |tiles| {
            tiles.notation().strict(false, "12345678xX0").legend(message!(tile_or_x, "a tile from 1 to 8, or x"))
        },
        write: |tiles, board| tiles.format(board).replace('0', "x"),
        unsolvable_twin: Some(last_two_swapped),
    };
    let output = Output::Path(Path { wanted: Wanted::Any(usize::MAX), is_lower_case: true, ..Path::FIRST });
    let tests =
        Tests { framing: Framing::EndOfFile, most_cases: 1, traps: &[0, 1, 2, 30, 31], farthest: 30, generated: None };
    with_checker(Problem::new(Tiles::eight(), input, output, tests).limited(None, |_| "unsolvable".into()), 3)
}

/// The statement gives no number of cases.
pub fn hdu1043() -> Problem {
    let mut problem = poj1077();
    problem.tests.most_cases = 100;
    problem
}

/// The statement gives no number of cases.
pub fn uva10181() -> Problem {
    let input = Input::<Tiles> {
        notation: |tiles| tiles.notation().strict(true, "0123456789").legend(numbers_from(0, 15)),
        write: |tiles, board| {
            let numbers: Vec<String> = tiles.tiles(board).iter().map(u8::to_string).collect();
            numbers.chunks(4).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
        },
        unsolvable_twin: Some(last_two_swapped),
    };
    let traps = &[0, 1, 2, 44, 45, 45];
    let tests = Tests { framing: Framing::Count, most_cases: 15, traps, farthest: 45, generated: Some(0..=45) };
    let problem =
        Problem::new(Tiles::fifteen(), input, Output::Path(Path { wanted: Wanted::Any(50), ..Path::FIRST }), tests);
    with_checker(problem.limited(None, |_| "This puzzle is not solvable.".into()), 4)
}

fn with_checker(mut problem: Problem, side: usize) -> Problem {
    if let Output::Path(Path { wanted: Wanted::Any(most), is_lower_case, .. }) = problem.output {
        let (letters, unsolvable) = (if is_lower_case { "udlr" } else { "UDLR" }, (problem.no_solution)(0));
        let (has_count, most) = (problem.tests.framing == Framing::Count, most.min(i32::MAX as usize));
        problem.checker = Some(format!(
            "#define SIDE {side}\n#define HAS_COUNT {has_count}\n#define LETTERS {letters:?}\n\
             #define MOST_MOVES {most}\n#define UNSOLVABLE {unsolvable:?}\n\n{}",
            include_str!("tiles_checker.cpp")
        ));
    }
    problem
}

/// Swapping two tiles changes the parity that every move keeps.
fn last_two_swapped(puzzle: &Tiles, board: &Board) -> Board {
    let mut tiles = puzzle.tiles(board).to_vec();
    let cells: Vec<usize> = (0..tiles.len()).rev().filter(|&cell| tiles[cell] != 0).collect();
    tiles.swap(cells[0], cells[1]);
    puzzle.board(&tiles).expect("each tile is still there once")
}
