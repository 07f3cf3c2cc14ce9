//! The eight puzzle (Luogu P1379, POJ 1077, HDU 1043) and the fifteen puzzle (UVa 10181).

use idastar_kit::Game;
use idastar_tiles::{Board, Tiles};

use super::output::{Output, Path, Wanted};
use super::statement::{Framing, Input, Statement, Tests};

pub fn p1379() -> Statement<Tiles> {
    Statement {
        game: Tiles::new("1 2 3/8 0 4/7 6 5").expect("the goal is well formed"),
        input: Input {
            framing: Framing::EndOfFile,
            most_cases: 1,
            notation: |tiles| tiles.notation().strict(false, "012345678").legend("nine digits from 0 to 8"),
            write: |tiles, board| tiles.format(board).replace(' ', ""),
        },
        output: Output::Length("", ""),
        limit: None,
        // The statement rules out such boards.
        no_solution: |_| "-1".into(),
        tests: Tests::new(&[0, 1, 2, 29, 30], 30),
    }
}

pub fn poj1077() -> Statement<Tiles> {
    Statement {
        game: Tiles::eight(),
        input: Input {
            framing: Framing::EndOfFile,
            most_cases: 1,
            notation: |tiles| tiles.notation().strict(false, "12345678xX0").legend("a tile from 1 to 8, or x"),
            write: |tiles, board| tiles.format(board).replace('0', "x"),
        },
        output: Output::Path(Path { wanted: Wanted::Any(usize::MAX), is_lower_case: true, ..Path::FIRST }),
        limit: None,
        no_solution: |_| "unsolvable".into(),
        tests: Tests { unsolvable_twin: Some(last_two_swapped), ..Tests::new(&[0, 1, 2, 30, 31], 30) },
    }
}

pub fn hdu1043() -> Statement<Tiles> {
    let mut statement = poj1077();
    // The statement gives no number.
    statement.input.most_cases = 100;
    statement
}

pub fn uva10181() -> Statement<Tiles> {
    Statement {
        game: Tiles::fifteen(),
        input: Input {
            framing: Framing::Count,
            // The statement gives no number.
            most_cases: 15,
            notation: |tiles| tiles.notation().strict(true, "0123456789").legend("a number from 0 to 15"),
            write: |tiles, board| {
                let numbers: Vec<String> = tiles.tiles(board).iter().map(u8::to_string).collect();
                numbers.chunks(4).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
            },
        },
        output: Output::Path(Path { wanted: Wanted::Any(50), ..Path::FIRST }),
        limit: None,
        no_solution: |_| "This puzzle is not solvable.".into(),
        tests: Tests {
            generated_up_to: Some(45),
            unsolvable_twin: Some(last_two_swapped),
            ..Tests::new(&[0, 1, 2, 44, 45, 45], 45)
        },
    }
}

/// Swapping two tiles changes the parity that every move keeps.
fn last_two_swapped(puzzle: &Tiles, board: &Board) -> Board {
    let mut tiles = puzzle.tiles(board).to_vec();
    let cells: Vec<usize> = (0..tiles.len()).rev().filter(|&cell| tiles[cell] != 0).collect();
    tiles.swap(cells[0], cells[1]);
    puzzle.board(&tiles).expect("each tile is still there once")
}
