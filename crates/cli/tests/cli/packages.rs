//! Packages for Hydro and Kattis, and their checkers.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::Session;

fn compile(source: &Path, binary: &Path) {
    let flags = ["-std=c++11", "-Wall", "-Wextra", "-Werror", "-o"];
    assert!(Command::new("g++").args(flags).arg(binary).arg(source).status().expect("g++ is installed").success());
}

#[test]
fn checkers_agree_with_check_and_follow_their_judges() {
    // The last has one right answer, and the others many.
    for (problem, there_and_back) in [("hdu1043", "lr"), ("uva10181", "LR"), ("uva10422", "")] {
        let session = Session::new();
        let path = |name: &str| session.folder.path().join(name);
        for format in ["hydro", "kattis"] {
            session.read(&format!("generate {problem} --tests {format} --format {format}"), "");
        }
        compile(&path("hydro/checker.cpp"), &path("testlib"));
        compile(&path("kattis/output_validators/checker/checker.cpp"), &path("validator"));
        let (input, answer) = ("hydro/4.in", "hydro/4.out");
        let right = fs::read_to_string(path(answer)).unwrap();
        let change_paths = |change: &dyn Fn(&str) -> String| {
            String::from_iter(
                right.lines().map(|line| if line.contains("solvable") { line.into() } else { change(line) } + "\n"),
            )
        };
        let in_utf16 =
            |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(format!("\u{feff}{right}").encode_utf16().flat_map(bytes));
        let paths = (!there_and_back.is_empty()).then(|| {
            [
                (change_paths(&|line| format!("{line}{there_and_back}")), true),
                (change_paths(&|line| format!("{line}{}", there_and_back.repeat(26))), problem == "hdu1043"),
                (change_paths(&|line| format!("{line}{}", &there_and_back[1..])), false),
                (change_paths(&|line| format!("{line}{}", &there_and_back[..1])), false),
            ]
        });
        let others = [
            (right.replace('\n', " \r\n") + "\n", true),
            (format!("\u{feff}{}", right.trim_end()), true),
            (right.replace('\n', "\r"), true),
            (right.replace('\n', "\r\r\n"), false),
            (right.replace('\n', "\u{a0}\n"), false),
            (right.replace('\n', " "), false),
            (format!("\n{right}"), false),
            (right.replace('\n', "\n "), false),
            (right.replace("olvable", "olved"), false),
            (right.clone() + "more", false),
            (String::new(), false),
        ];
        let texts = paths.into_iter().flatten().chain(others).map(|(text, is_right)| (text.into_bytes(), is_right));
        for (output, is_right) in texts.chain([(in_utf16(u16::to_le_bytes), true), (in_utf16(u16::to_be_bytes), true)])
        {
            session.write("output", &output);
            let check = session.output(&format!("check {problem} {input} output {answer}"), "").status.code();
            let testlib = Command::new(path("testlib")).args([input, "output", answer].map(path)).output().unwrap();
            let mut validator = Command::new(path("validator"));
            let kattis = validator
                .args([input, answer, ""].map(path))
                .stdin(File::open(path("output")).unwrap())
                .status()
                .unwrap();
            let wrong = i32::from(!is_right);
            assert_eq!(
                [check, testlib.status.code(), kattis.code()],
                [wrong, wrong, 42 + wrong].map(Some),
                "{}",
                output.escape_ascii()
            );
            assert!(testlib.stderr.starts_with(if is_right { b"ok " } else { b"wrong answer " }));
        }
        session.write("output", "");
        let testlib = Command::new(path("testlib")).args([input, answer, "output"].map(path)).output().unwrap();
        let check = session.output(&format!("check {problem} {input} {answer} output"), "");
        assert!(check.status.code() == Some(3) && (there_and_back.is_empty() || testlib.status.code() == Some(3)));
    }
}

#[test]
fn a_puzzle_s_package_has_a_sample_and_both_sides_of_the_limit() {
    let session = Session::new();
    let text = |name: &str| fs::read_to_string(session.folder.path().join("set").join(name)).unwrap();
    session.read("generate eight --limit 12 --tests set --format kattis", "");
    assert!(text("problem.yaml").starts_with("name: \"eight\"\n") && text("data/sample/1.in").starts_with("2\n"));
    let answers = String::from_iter((1..=11).map(|test| text(&format!("data/secret/{test:02}.ans"))));
    assert!(["0", "12", "-1"].iter().all(|edge| answers.lines().any(|line| line == *edge)));
    assert_eq!(text(".timelimit"), "10\n");
    session.read("generate msquare --tests set/hydro --format hydro --time-limit 1.5", "");
    assert!(text("hydro/config.yaml").contains("\ntime: 1500ms\n"));
    assert_eq!(session.output("generate eight --tests set --format kattis", "").status.code(), Some(2));
}

#[test]
fn the_statements_samples_of_booksort_are_answered() {
    let session = Session::new();
    let shelves = "3\n6\n1 3 4 6 2 5\n5\n5 4 3 2 1\n10\n6 8 5 3 4 7 2 9 1 10\n";
    assert_eq!(session.read("judge booksort", shelves), "2\n3\n5 or more\n");
    assert_eq!(session.read("judge uva11212", "6\n2 4 1 5 3 6\n5\n3 4 5 1 2\n0\n"), "Case 1: 2\nCase 2: 1\n");
    assert_eq!(session.read("solve booksort", "3 4 5 1 2"), "Board 1: 1 move: 1-3/4-5\n");
    assert!(session.read("verify booksort --moves 1-3/4-5", "3 4 5 1 2").starts_with("optimal"));
}
