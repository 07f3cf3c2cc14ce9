//! Damaged text is read or refused at a line, and never panics.

use idastar_kit::AnyGame;
use idastar_knights::Knights;
use idastar_rotation::Rotation;
use idastar_tiles::Tiles;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{ROTATIONS, Random, TILES, any, read, rows};

/// Changes a few bytes, mostly to ones that mean something to a parser.
fn mutated(text: &str, random: &mut Random) -> String {
    let pieces: Vec<&str> =
        "0 1 9 \t \n \r / # * x , \" [ ] = - | : . é \0 word 99999999999999999999".split(' ').chain([" "]).collect();
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.random_range(1..4) {
        let start = random.random_range(0..=bytes.len());
        let end = bytes.len().min(start + [0, 1, 1, 7].choose(random).unwrap());
        let piece =
            [pieces.choose(random).unwrap().as_bytes(), &[], &[random.random()]].choose(random).unwrap().to_vec();
        bytes.splice(start..end, piece);
    }
    String::from_utf8_lossy(&bytes).into()
}

#[test]
fn mutated_boards_are_read_or_faulted_at_a_line() {
    fn check(game: &dyn AnyGame, text: &str, random: &mut Random) {
        for _ in 0..500 {
            let found = read(game, mutated(text, random));
            let boards = found.iter().filter(|line| !line.starts_with("line "));
            boards.for_each(|board| assert_eq!(read(game, board), [board.as_str()]));
        }
    }
    let random = &mut Random::seed_from_u64(1);
    check(any(Knights::classic()), &rows(), random);
    check(any(Knights::classic()), &format!("2\n{}", rows().replace('*', " ")), random);
    check(any(Knights::new("#B#/W.W", Knights::KNIGHT).unwrap()), "#0#/1*0\n#1#\n00 \n", random);
    check(any(Rotation::classic()), &(ROTATIONS.join("\n") + "\n0\n"), random);
    check(any(Tiles::eight()), &TILES.join("\n"), random);
    check(any(Tiles::eight()), "Title\n3\n| 8 | 6 | 7 |\n|---|\n[2, 5, 4] # note\n3_1\n1 867254301", random);
}

#[test]
fn mutated_definitions_open_or_are_faulted_at_a_line() {
    let random = &mut Random::seed_from_u64(1);
    let samples = [
        "version = 1\nkind = \"knights\"\njump = [1, 2]\ngoal = \"\"\"\nW.W#\n....\nB.B.\n\"\"\"\n",
        "kind = \"rotation\"\nlayout = \"\"\"\n.X.\n#X.\n\"\"\"\n[lines]\nA = [1, 2, 3]\n\"b c\" = [2, 4, 5]\n",
        "kind = \"tiles\"\ngoal = '1 2 3/4 5 0'\n",
    ];
    let (registry, mut opened) = (idastar_catalogue::registry(), 0);
    for text in samples.iter().cycle().take(6000).map(|sample| mutated(sample, random)) {
        match registry.define(&text) {
            Ok(game) => {
                let goal = game.write(&game.solved_board(&mut idastar_kit::Random::new(1)));
                assert_eq!(read(&*game, &goal), [goal]);
                opened += 1;
            }
            Err(error) => assert!((1..=text.len() as u64).contains(&error.line()), "{error}"),
        }
    }
    assert!(opened > 100);
}

#[test]
fn mutated_moves_are_accepted_only_if_they_solve() {
    fn check(game: &dyn AnyGame, board: &str, text: &str, random: &mut Random) {
        let board = &game.notation().read_all(board).unwrap()[0];
        assert!(game.check_solution(board, text).is_ok());
        for _ in 0..2000 {
            let Ok(moves) = game.check_solution(board, &mutated(text, random)) else { continue };
            let mut end = board.clone();
            moves.iter().for_each(|mv| _ = game.play_named(&mut end, mv).unwrap());
            assert!(game.is_goal(&end));
        }
    }
    let (random, knights, rotation) =
        (&mut Random::seed_from_u64(1), any(Knights::classic()), any(Rotation::classic()));
    check(knights, "1*111/01111/00111/00001/00000", "[\"c3-b5\"]", random);
    check(rotation, ROTATIONS[1], "DD, h H", random);
    let odd = any(Rotation::new("XX...", [("é b", [0, 1, 2, 3, 4]), ("\"[", [4, 3, 2, 1, 0])]).unwrap());
    check(odd, "2 3 1 1 4", "é b \"é b\"", random);
}
