//! Cubes and ksolve files, as cubers give them.

use crate::Session;

const SOLVED: &str = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
/// Four pieces that can be flipped. `A` turns three, and `B` swaps two and flips them.
const KSOLVE: &str = "Name Tiny\nSet P 4 2\n\nSolved\nP\n1 2 3 4\nEnd\n\n\
                      Move A\nP\n2 3 1 4\nEnd\n\nMove B # a comment\nP\n1 2 4 3\n0 0 1 1\nEnd\n";

#[test]
fn a_scramble_may_be_pasted_in_many_forms() {
    let input = "R U2 R' U'\n1. R U2’ R’ U’\nRU2R'U'\n2) R U2 R' U' // a comment\nR (U)2 R' U'\n";
    let answers = Session::new().read("solve cube", input);
    assert_eq!(answers, String::from_iter((1..=5).map(|case| format!("Board {case}: 4 moves: U R U2 R'\n"))));
}

#[test]
fn a_comment_in_a_scramble_ends_with_its_line() {
    let answer = Session::new().read("solve cube --scramble 'R // first\nU # second\r\nF2 D'", "");
    assert_eq!(answer, "Board 1: 4 moves: D' F2 U' R'\n");
}

#[test]
fn a_solved_cube_is_solved_however_it_is_held() {
    let turned = "FFFFFFFFFRRRRRRRRRDDDDDDDDDBBBBBBBBBLLLLLLLLLUUUUUUUUU";
    for board in [SOLVED, turned, "x y2", "R M' L'"] {
        assert_eq!(Session::new().read("solve cube", board), "Board 1: 0 moves\n", "{board}");
    }
}

#[test]
fn an_unsolvable_cube_says_why() {
    // In a facelet string, the edge UR is at 5 and 10, UF at 7 and 19, and the corner URF at 8, 9 and 20.
    for (swaps, reason) in
        [(&[(5, 10)][..], "flipped"), (&[(8, 9), (9, 20)], "twisted"), (&[(5, 7), (10, 19)], "swapped")]
    {
        let mut facelets = SOLVED.as_bytes().to_vec();
        swaps.iter().for_each(|&(one, other)| facelets.swap(one, other));
        let answer = Session::new().read("solve cube", str::from_utf8(&facelets).unwrap());
        assert!(answer.contains("unsolvable") && answer.contains(reason), "{answer}");
    }
}

#[test]
fn the_questions_of_cubers_are_answered() {
    let session = Session::new();
    for (options, scramble, start) in [
        ("--only U,R", "F", "unsolvable"),
        ("--only U,R", "R U R' U R U2 R'", "7 moves"),
        ("--metric quarter", "R2 U", "3 moves: U' R R"),
        ("--count", "R' L U2 R L' B2", "6 moves, 12 shortest"),
        ("--count --distinct", "R' L U2 R L' B2", "6 moves, 4 shortest"),
    ] {
        let answer = session.read(&format!("solve cube {options}"), scramble);
        assert!(answer.starts_with(&format!("Board 1: {start}")), "{options}: {answer}");
    }
}

#[test]
fn generated_scrambles_lead_to_the_generated_boards() {
    let session = Session::new();
    for puzzle in ["pocket-cube", "pyraminx", "skewb"] {
        let [boards, scrambles] =
            ["", "--as-scrambles"].map(|form| session.read(&format!("generate {puzzle} --cases 2 {form}"), ""));
        let show = format!("show {puzzle} --question");
        assert_eq!(session.read(&show, &boards), session.read(&show, &scrambles));
    }
}

#[test]
fn a_ksolve_file_is_a_puzzle_and_its_blocks_are_boards() {
    let session = Session::new();
    session.write("tiny.tws", KSOLVE);
    let boards =
        "Scramble one\nP\n1 2 4 3\n0 0 1 1\nEnd\nScrambleAlg two\nA B\nEnd\nScramble odd\nP\n1 2 3 4\n1 0 0 0\nEnd\n";
    let answers = session.read("solve tiny.tws", boards);
    assert!(answers.starts_with("Board 1: 1 move: B\nBoard 2: 2 moves: B A'\nBoard 3: unsolvable"), "{answers}");
    session.write("bad.tws", KSOLVE.replace("2 3 1 4", "2 3 9 4"));
    let error = String::from_utf8(session.output("solve bad.tws", "A").stderr).unwrap();
    assert!(error.starts_with("error: bad.tws:11:"), "{error}");
}

#[test]
fn the_built_in_definitions_are_the_shipped_files() {
    for entry in std::fs::read_dir(crate::workspace().join("fixtures/puzzles")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() == "toml" {
            let built_in = crate::workspace().join("crates/catalogue/puzzles").join(path.file_name().unwrap());
            assert!(std::fs::read(&built_in).unwrap() == std::fs::read(&path).unwrap(), "copy {}", path.display());
        }
    }
}

#[test]
fn a_longer_solution_keeps_the_bound_of_the_shortest() {
    let listed = Session::new().read("solve eight --all --extra 10 --json", "1 2 3 4 5 6 7 0 8");
    assert!(listed.lines().count() > 1 && listed.lines().all(|line| line.contains(r#""lower_bound":1,"#)), "{listed}");
}

#[test]
fn a_ksolve_file_means_what_it_does_to_its_own_program() {
    let session = Session::new();
    // `y` is `A` and then `B`, and a second set is solved with a twist.
    let text = "Set P 3 1\nSet Q 1 2\nSolved\nQ\n1\n1\nEnd\nMove A\nP\n2 1 3\nEnd\nMove B\nP\n1 3 2\nEnd\nMove y\nP\n2 3 1\nEnd\n";
    ["both.tws", "both.def"].into_iter().for_each(|name| session.write(name, text));
    let left_out = "Scramble one\nP\n2 1 3\nEnd\n";
    for (file, board, answer) in [
        ("both.tws", "y", "2 moves"),
        ("both.def", "y", "1 move: y'"),
        ("both.tws", left_out, "unsolvable"),
        ("both.def", left_out, "1 move: A"),
    ] {
        let found = session.read(&format!("solve {file}"), board);
        assert!(found.starts_with(&format!("Board 1: {answer}")), "{file}: {found}");
    }
    session.write("ignore.def", format!("{text}Ignore\nP\n1 0 0\nEnd\n"));
    for (file, boards, words) in [
        ("ignore.def", "A", "Ignore is not supported; give --goal"),
        ("both.def", "RandomScramble\nEnd", "RandomScramble is not supported; use idastar generate"),
        ("both.def", "MaxDepth 5", "use --limit"),
        ("both.tws", "ScrambleAlg one A B\nEnd", "only a name follows"),
    ] {
        let error = String::from_utf8(session.output(&format!("solve {file}"), boards).stderr).unwrap();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_bad_scramble_need_not_end_the_run() {
    let output = Session::new().output("solve cube --keep-going --json", "Warm-up\nR\nFi Ri Ui\nF2\n");
    let records = output.stdout.trim_ascii().split(|&byte| byte == b'\n').map(serde_json::from_slice);
    let records: Vec<serde_json::Value> = records.map(Result::unwrap).collect();
    assert_eq!((&records[0]["title"], &records[0]["length"]), (&"Warm-up".into(), &1.into()));
    assert_eq!((&records[1]["status"], &records[1]["line"]), (&"error".into(), &3.into()));
    assert_eq!((&records[2]["case"], output.status.code()), (&3.into(), Some(2)));
}
