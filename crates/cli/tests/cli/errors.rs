//! What bad input and bad usage print.

use insta::assert_snapshot;

use crate::{EIGHT, GUARINI, KNIGHTS, ROTATION, SEVEN_MOVES, Session};

/// Every command in the transcript must have ended with exit 2.
fn checked(session: Session) -> String {
    assert_eq!(
        session.transcript.matches("$ idastar").count(),
        session.transcript.matches("[exit 2]").count(),
        "{}",
        session.transcript
    );
    session.transcript
}

#[test]
fn boards() {
    let mut session = Session::new();
    let changes = [
        ("01110", "0110"),
        ("01110", "01x10"),
        ("01110", "011100"),
        ("01110", "01*10"),
        ("110*1", "110 1"),
        ("2\n", "3\n"),
        ("2\n", "1\n"),
    ];
    for (right, wrong) in
        changes.into_iter().chain([("2\n", "Sample Input\n2\n"), ("2\n", ""), ("01010\n00100\n", ""), (KNIGHTS, "")])
    {
        session.run("judge scoi2005", &KNIGHTS.replace(right, wrong));
    }
    for (right, wrong) in [("01110", "0111"), ("01110", "011"), ("01110", " 01110"), ("110 1", "11011")] {
        session.run("judge uva10422", &KNIGHTS.replace('*', " ").replace(right, wrong));
    }
    for wrong in ["1 2 3", "1 2 4", "1 12 3", "1 0 3", "0\nmore", "1 \u{1b}[31m"] {
        session.run("judge uva1343", &format!("{ROTATION}\n{wrong}\n"));
    }
    for wrong in ["1 2 3 4 5 6 7 7 0", "1 2 3\n4 5 6\n7 9 0", "1 2 3\n4 5 6\n7 1 0", "1 2 3 4 5 6 7 0"] {
        session.run("solve eight", &format!("{EIGHT}\n{wrong}\n"));
    }
    for wrong in ["12345670", "1 2 3 5 0 6 4 7 8 1", "4\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15", "1 2 3\n4 0 5"] {
        session.run("solve eight", wrong);
    }
    session.run("solve rotation", "1 2 3 1 2 3");
    session.run("judge uva1343", &format!("1\n{ROTATION}"));
    session.run("judge scoi2005", "1\0\n\0");
    session.write("holes.toml", "kind = 'knights'\ngoal = '#B./W..'");
    for wrong in ["1#./0..", "##./0..", "#1./0../...", SEVEN_MOVES] {
        session.run("solve holes.toml", wrong);
    }
    assert_snapshot!(checked(session));
}

#[test]
fn definitions() {
    let mut session = Session::new();
    let rotation = "kind = \"rotation\"\nlayout = \"X..\"\n\n[lines]\nA = [1, 2, 3]\n";
    let texts = [
        format!("{GUARINI}jumps = [1, 3]"),
        format!("{GUARINI}jump = [1, 2, 3]"),
        format!("{GUARINI}jump = [0, 0]"),
        format!("version = 2\nnovelty = true\n{GUARINI}"),
        GUARINI.replace("...", "..").replace('\n', "\r\n"),
        GUARINI.replace("...", ".?."),
        GUARINI.replace('.', "W"),
        GUARINI.replace("...", &"...\n".repeat(20)),
        GUARINI.replace("knights", "knight"),
        "goal = 'W.W'".into(),
        "kind = 'tiles'".into(),
        "kind = tiles".into(),
        "kind = 'tiles'\ngoal = '1 2/2 0'".into(),
        "kind = 'tiles'\ngoal = '1 2 3 4 5 0'".into(),
        rotation.replace("2, 3", "2, 1"),
        rotation.replace("2, 3", "4, 3"),
        rotation.replace("2, 3", "0, 3"),
        rotation.replace(", 2, 3", ""),
        rotation.replace("A = [1, 2, 3]", ""),
        rotation.replace("A", "\"\\u001b\""),
        rotation.replace('X', "."),
        "#".repeat(17 << 20),
        "kind = “tiles”".into(),
        GUARINI.replace("B.B", "1.2"),
        format!("kind = 'tiles'\ngoal = '{}'", "1 2 3 4 5 6 7 8 9/".repeat(9)),
    ];
    // 左 and 右 in GBK.
    let gbk = [rotation.as_bytes(), b"'\xd7\xf3' = [1, 2]\n'\xd3\xd2' = [2, 1]"].concat();
    for text in texts.map(String::into_bytes).into_iter().chain([gbk]) {
        session.write("puzzle.toml", text);
        session.run("census puzzle.toml", "");
    }
    assert_snapshot!(checked(session));
}

#[test]
fn permutation_definitions() {
    let mut session = Session::new();
    let long = "(1 2 3)(4 5 6 7 8)(9 10 11 12 13 14 15)(16 17 18 19 20 21 22 23 24 25 26)";
    let moves = ["A = '(1 2)(2 3)'", "A = '(1 27)'", "A = '(1)'", "A = '1 2'", "A = '(1 2 3 4)'\nA2 = '(5 6)'", ""];
    for moves in moves.map(String::from).into_iter().chain([format!("A = '{long}'")]) {
        let goal = "a b ".repeat(13);
        session.write("puzzle.toml", format!("kind = 'permutation'\npowers = true\ngoal = '{goal}'\n[moves]\n{moves}"));
        session.run("census puzzle.toml", "");
    }
    assert_snapshot!(checked(session));
}

#[test]
fn usage() {
    let mut session = Session::new();
    session.write("board.txt", crate::SEVEN_MOVES);
    for line in [
        "solve board.txt knights",
        "solve knight",
        "solve scoi2005",
        "generate uva1434",
        "judge scoi",
        "solve knights --heuristic manhattan",
        "judge uva1343 --limit 5",
        "solve knights --all --count",
        "solve knights --threads 0",
        "solve knights --timeout -1",
        "solve knights --memory lots",
        "solve knights --memory 256",
        "generate knights --distance 9..3",
        "solve rotation --goal 123",
        "generate scoi2005 --goal 11*",
        "solve eight --goal 12380476",
        "solve eight --goal '1 2 3 0'",
        "solve eight --goal '1 2 3/4 4 0'",
    ] {
        session.run(line, "");
    }
    assert_snapshot!(checked(session));
}

#[test]
fn an_endless_line_is_refused() {
    let output = Session::new().output("solve rotation", &"1 ".repeat(9 << 20));
    assert!(
        output.status.code() == Some(2) && output.stderr.starts_with(b"error: <stdin>:1: a line has at most 16.0 MiB")
    );
}

#[test]
fn no_error_echoes_a_change_of_direction() {
    let session = Session::new();
    session.write("odd.toml", "kind = 'tiles'\n'\u{202e}' = 1");
    for line in
        ["solve eight", "solve odd.toml", "solve eight \u{202e}", "solve --\u{2067}", "solve eight --limit \u{202e}"]
    {
        let errors = String::from_utf8(session.output(line, "1 2 \u{202e}3").stderr).unwrap();
        assert!(errors.starts_with("error: ") && !errors.contains(['\u{202e}', '\u{2067}']), "{errors}");
    }
}
