//! The commands in the manual print what it says they do.

use std::fs;

use crate::{Session, workspace};

/// Runs a pipeline of `echo` and `idastar` commands.
fn run(session: &Session, pipeline: &str) -> String {
    pipeline.split(" | ").fold(String::new(), |input, command| match command.split_once(' ') {
        Some(("echo", words)) => {
            assert!(!words.contains(['\'', '"', '*']), "cmd.exe keeps quotes, and zsh expands a star: {command}");
            format!("{words}\n")
        }
        Some(("idastar", arguments)) => {
            let fixtures = format!(" '{}'/fixtures/", workspace().display());
            String::from_utf8(session.output(&arguments.replace(" fixtures/", &fixtures), &input).stdout).unwrap()
        }
        _ => panic!("cannot run {command}"),
    })
}

#[test]
fn console_blocks_are_true() {
    let folders = ["docs", "crates/cli/manual"].map(|folder| fs::read_dir(workspace().join(folder)).unwrap());
    let pages = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (session, mut commands) = (Session::new(), 0);
    for page in pages.chain(["README.md", "crates/cli/README.md"].map(|page| workspace().join(page))) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (pipeline, expected) = example.split_once('\n').unwrap_or((example, ""));
            let pipeline = pipeline.replace("cargo run --release --", "idastar");
            assert_eq!(run(&session, &pipeline).trim_end(), expected.trim_end(), "{pipeline}, in {}", page.display());
            commands += 1;
        }
    }
    assert!(commands > 10);
}

#[test]
fn the_tutorial_quotes_code_that_is_compiled() {
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let [page, example] = ["docs/new-puzzle.md", "crates/cli/examples/pancakes.rs"]
        .map(|path| fs::read_to_string(workspace().join(path)).unwrap());
    let blocks: Vec<&str> = page.split("```rust\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(blocks.len() > 2);
    blocks.into_iter().for_each(|block| assert!(unindented(&example).contains(&unindented(block)), "{block}"));
}

#[test]
fn the_binary_prints_its_manual() {
    let page = fs::read_to_string(workspace().join("crates/cli/manual/contests.md")).unwrap();
    assert_eq!(Session::new().read("manual contests", ""), page);
}

#[test]
fn the_picture_is_current() {
    let pipeline = "idastar generate knights --distance 13 --seed 3 | idastar show knights --svg -";
    let is_current =
        run(&Session::new(), pipeline) == fs::read_to_string(workspace().join("docs/knights.svg")).unwrap();
    assert!(is_current, "run `{pipeline} > docs/knights.svg`");
}

#[test]
fn every_shipped_puzzle_solves_its_start() {
    let session = Session::new();
    let lengths = [
        ("guarini", 16),
        ("six-knights", 16),
        ("ten-squares", 40),
        ("bishops", 36),
        ("rings", 9),
        ("korf", 45),
        // A test of xtask proves these two by another search.
        ("six-by-six", 28),
        ("seven-by-seven", 36),
        // These lengths are from a bidirectional breadth-first search.
        ("magic-squares", 7),
        ("pancakes", 7),
        ("top-spin", 9),
        ("loopover", 5),
        ("pocket-cube", 9),
    ];
    for (name, length) in lengths {
        let answer = run(&session, &format!("idastar solve fixtures/puzzles/{name}.toml fixtures/puzzles/{name}.txt"));
        assert!(answer.starts_with(&format!("Board 1: {length} moves")), "{name}: {answer}");
    }
    assert_eq!(fs::read_dir(workspace().join("fixtures/puzzles")).unwrap().count(), 2 * lengths.len());
}
