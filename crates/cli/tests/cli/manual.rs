//! The commands in the manual print what it says they do.

#[cfg(unix)]
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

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

/// Each page for users, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let folders = ["docs", "crates/cli/manual"].map(|folder| fs::read_dir(workspace().join(folder)).unwrap());
    let pages = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let readmes = ["README.md", "crates/cli/README.md"].map(|page| workspace().join(page));
    pages.chain(readmes).map(|page| (page.clone(), fs::read_to_string(page).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn console_blocks_are_true() {
    let (session, mut commands) = (Session::new(), 0);
    for (page, text) in pages() {
        for definition in blocks(&text, "toml") {
            // One that begins with a file's name is used under that name further on.
            let name = definition.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or("puzzle.toml");
            session.write(name, definition);
            session.read(&format!("generate {name} --distance 1"), "");
        }
        for example in blocks(&text, "console").flat_map(|block| block["$ ".len()..].split("\n$ ")) {
            let (pipeline, expected) = example.split_once('\n').unwrap_or((example, ""));
            let pipeline = pipeline.replace("cargo run --release --", "idastar");
            assert_eq!(run(&session, &pipeline).trim_end(), expected.trim_end(), "{pipeline}, in {}", page.display());
            commands += 1;
        }
    }
    assert!(commands > 10);
}

/// Those whose output is not shown, or is about a reader's own files: in the help, in tables and in running text.
#[cfg(unix)]
#[test]
fn all_other_examples_run() {
    let commands = ["", "solve", "show", "judge", "stress", "check", "generate", "verify", "explain", "census"];
    let helps = commands.map(|command| Session::new().read(&format!("{command} --help"), ""));
    let pages = pages();
    let in_help = helps.iter().flat_map(|help| help.split_once("\nExample").unwrap().1.lines());
    let in_blocks =
        pages.iter().flat_map(|(_, text)| blocks(text, "sh").chain(blocks(text, "text"))).flat_map(str::lines);
    let in_text = pages.iter().flat_map(|(_, text)| text.lines().flat_map(|line| line.split('`').skip(1).step_by(2)));
    let all = in_help.chain(in_blocks).chain(in_text).map(|line| line.trim().trim_start_matches("$ "));
    let is_pattern = |line: &str| ["PUZZLE", "PROBLEM", "SHELL", "[", "…"].iter().any(|word| line.contains(word));
    let examples = BTreeSet::from_iter(all.filter(|line| line.contains("idastar ") && !is_pattern(line)));
    assert!(examples.len() > 20);
    for example in examples {
        let (feed, command) = example.rsplit_once("idastar ").unwrap();
        let session = with_readers_files(command);
        let input = feed.strip_suffix(" | ").map_or(String::new(), |feed| run(&session, feed));
        let output = session.output(command, &input);
        // The reader's program and moves are wrong, which is exit 1.
        assert!(matches!(output.status.code(), Some(0 | 1)), "{example}: {output:?}");
    }
}

#[cfg(unix)]
fn with_readers_files(command: &str) -> Session {
    let (session, subject) = (Session::new(), command.split(' ').nth(1).unwrap_or_default());
    let generated = || session.read(&format!("generate {subject} --distance 2"), "");
    for word in command.split(' ') {
        match word {
            "board.txt" | "input.txt" => session.write(word, generated()),
            "output.txt" | "my-output.txt" => session.write(word, "0\n"),
            "--input" => _ = session.read(&format!("generate {subject} --tests data"), ""),
            _ if word.ends_with(".cpp") => session.write(word, "int main() {}"),
            _ if word.starts_with("./") => {
                std::os::unix::fs::symlink("/bin/cat", session.folder.path().join(word)).unwrap()
            }
            _ => {}
        }
    }
    session
}

#[test]
fn the_tutorial_quotes_code_that_is_compiled() {
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let [page, example] = ["docs/new-puzzle.md", "crates/cli/examples/pancakes.rs"]
        .map(|path| fs::read_to_string(workspace().join(path)).unwrap());
    let blocks = Vec::from_iter(blocks(&page, "rust"));
    assert!(blocks.len() > 2);
    blocks.into_iter().for_each(|block| assert!(unindented(&example).contains(&unindented(block)), "{block}"));
}

#[test]
fn links_lead_somewhere_and_a_packaged_page_keeps_within_its_crate() {
    let crates = fs::read_dir(workspace().join("crates")).unwrap().map(|entry| entry.unwrap().path().join("README.md"));
    let readmes = crates.filter_map(|page| Some((page.clone(), fs::read_to_string(page).ok()?)));
    for (page, text) in pages().into_iter().chain(readmes) {
        let links = text.split("](").skip(1).chain(text.split("src=\"").skip(1));
        for link in links.filter_map(|rest| rest.split([')', '#', '"']).next()).filter(|link| !link.contains("://")) {
            assert!(page.with_file_name(link).exists() || link.is_empty(), "{link}, in {}", page.display());
            let is_packaged = page.starts_with(workspace().join("crates"));
            assert!(!is_packaged || !link.starts_with("../"), "{link} leaves the crate, in {}", page.display());
        }
    }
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
