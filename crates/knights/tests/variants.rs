//! Every mix of turns, sliding and safety, against a search that moves letters in an array.

use idastar::strategy::audit_all;
use idastar_knights::{Guide, Knights, Piece, Search, Solver, Variant, VariantSolver};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

include!("../../search/tests/support/oracle.rs");

const WIDTH: usize = 4;

/// The squares that the piece on a square attacks.
fn attacked(board: &[u8], from: usize, [one, other]: [u32; 2], slides: bool) -> Vec<usize> {
    let mut squares = Vec::new();
    for (down, right) in [(one as i32, other as i32), (other as i32, one as i32)] {
        for (down, right) in [(down, right), (down, -right), (-down, right), (-down, -right)] {
            for leaps in 1.. {
                let (row, column) = ((from / WIDTH) as i32 + leaps * down, (from % WIDTH) as i32 + leaps * right);
                let to =
                    (row >= 0 && (0..WIDTH as i32).contains(&column)).then(|| row as usize * WIDTH + column as usize);
                let Some(to) = to.filter(|&to| to < board.len() && board[to] != b'#') else { break };
                squares.push(to);
                if !slides || board[to] != b'.' {
                    break;
                }
            }
        }
    }
    squares
}

#[test]
fn random_puzzles_agree_with_a_plain_search() {
    let (dice, mut solved) = (&mut ChaCha8Rng::seed_from_u64(1), [0; 12]);
    for round in 0..720 {
        let (first, slides, is_safe) =
            ([None, Some(b'W'), Some(b'B')][round % 3], round / 3 % 2 == 1, round / 6 % 2 == 1);
        let jump = *[[1, 2], [1, 1], [0, 1], [0, 2]].choose(dice).unwrap();
        let mut start = *b"WB..........";
        start[2..4].fill_with(|| *b"WB.#".choose(dice).unwrap());
        start.shuffle(dice);
        let name = |square: usize| format!("{}{}", char::from(b'a' + (square % WIDTH) as u8), 3 - square / WIDTH);
        let moves = |&(board, turn): &([u8; 12], Option<u8>)| {
            let mut moves = Vec::new();
            for from in
                (0..12).filter(|&from| board[from].is_ascii_uppercase() && turn.is_none_or(|turn| turn == board[from]))
            {
                for to in attacked(&board, from, jump, slides).into_iter().filter(|&to| board[to] == b'.') {
                    let mut after = board;
                    after.swap(from, to);
                    let is_attack = |at: usize| {
                        after[at] == b'W' && attacked(&after, at, jump, slides).iter().any(|&to| after[to] == b'B')
                    };
                    if !is_safe || !(0..12).any(is_attack) {
                        moves.push((
                            format!("{}-{}", name(from), name(to)),
                            (after, turn.map(|turn| b'W' + b'B' - turn)),
                        ));
                    }
                }
            }
            moves.sort();
            moves.dedup();
            moves
        };
        let mut goal =
            (0..30).fold((start, first), |state, _| moves(&state).choose(dice).map_or(state, |(_, next)| *next)).0;
        let (one, other) = (dice.random_range(0..12), dice.random_range(0..12));
        if round % 5 == 0 && goal[one] != b'#' && goal[other] != b'#' {
            goal.swap(one, other);
        }
        let (expected, positions) = plain_search((start, first), moves, |(board, _)| *board == goal);

        let picture = |board: [u8; 12]| board.chunks(WIDTH).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/");
        let (knights, first) =
            (Knights::new(&picture(goal), jump).unwrap(), first.and_then(|mark| Piece::from_mark(mark.into())));
        let puzzle = Variant::new(knights.clone()).turns(first).slide(slides).safe(is_safe);
        let position = puzzle.start(knights.parse(&picture(start)).unwrap());
        let is_short = expected.as_ref().is_some_and(|(moves, _)| moves.len() < 8);
        for guide in [Guide::Auto, Guide::Misplaced].into_iter().take(1 + usize::from(is_short)) {
            let report = VariantSolver::new(puzzle.clone()).guide(guide).count(&position, &Search::new());
            let found =
                report.moves().map(|moves| (moves.iter().map(|&mv| knights.name(mv)).collect(), report.solutions));
            assert_eq!(found, expected, "round {round}: {} to {}", picture(start), picture(goal));
        }
        if expected.is_some() {
            audit_all(&puzzle, &position, positions, &Search::new()).unwrap();
            solved[round % 12] += 1;
        }
    }
    assert!(solved.iter().all(|count| *count > 30) && solved.iter().sum::<u32>() < 700, "{solved:?}");
}
