//! For those who set puzzles: labelled boards, the hardest start, and a sheet to print.

use insta::assert_snapshot;
use serde_json::Value;

use crate::Session;

const LEVEL: &str = "6#|#4-#|#@$-.#|#-$-.#|6#";

#[test]
fn a_generated_label_verifies() {
    let session = Session::new();
    for subject in ["eight", "klotski", "sokoban --metric pushes"] {
        let label: Value =
            serde_json::from_str(&session.read(&format!("generate {subject} --distance 7 --json"), "")).unwrap();
        let verdict = session
            .read(&format!("verify {subject} --json --moves '{}'", label["moves"]), label["board"].as_str().unwrap());
        assert_eq!(label["length"], 7);
        assert!(verdict.starts_with(r#"{"solves":true,"is_shortest":true,"length":7,"shortest":7,"#), "{verdict}");
    }
}

#[test]
fn a_sheet_has_each_question_and_answer_and_titles_stay_text() {
    let boards = format!("Title: <script>&\n{LEVEL}\n5#|#@$.#|5#\n");
    let sheet = Session::new().read("show sokoban --sheet -", &boards);
    let (questions, answers) = sheet.split_once("<h2>Answers").unwrap();
    assert!(!sheet.contains("<script") && questions.matches("<svg").count() == 2 && !questions.contains("RRlldRR"));
    assert!(questions.contains("<b>1.</b> <bdi>&lt;script&gt;&amp;</bdi> <i>7 moves</i>"));
    assert!(
        answers.contains("<dd>RRlldRR</dd>") && answers.contains("<b>2.</b> <bdi></bdi> <i>1 move</i></dt><dd>R</dd>")
    );
}

#[test]
fn sokoban() {
    let mut session = Session::new();
    for line in [
        "solve sokoban --json",
        "solve sokoban --metric pushes --all",
        "solve sokoban --metric pushes --limit 3",
        "verify sokoban --metric pushes --moves 'uu'",
        "verify sokoban --moves 'ud2R2ld2R' --json",
        "show sokoban --question",
        "census sokoban - --metric pushes",
        "explain sokoban --trace --nodes 6",
        "solve sokoban --metric quarter",
        "solve eight --metric pushes",
    ] {
        session.run(line, LEVEL);
    }
    assert_snapshot!(session.transcript);
}
