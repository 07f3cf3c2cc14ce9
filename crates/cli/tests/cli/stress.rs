//! `stress` on small solvers: the binary itself behind a filter that plants a bug.

use insta::assert_snapshot;

use crate::{KNIGHTS, Session};

/// Each is a shell script, in which `$J` is the binary.
fn stress(session: &mut Session, arguments: &str, script: &str) {
    session.write("solver", format!("J='{}'\n{script}\n", env!("CARGO_BIN_EXE_idastar")));
    session.transcript += &format!("# {script}\n");
    session.run(&format!("stress {arguments} -- sh solver"), "");
}

#[test]
fn right_solvers_pass() {
    let mut session = Session::new();
    for problem in ["scoi2005", "uva10422", "uva1343"] {
        stress(
            &mut session,
            &format!("{problem} --rounds 3"),
            &format!(r#""$J" judge {problem} | awk '{{ print $0 " \r" }}'"#),
        );
    }
    assert_eq!(session.transcript.matches("[exit 0]").count(), 3);
    assert_snapshot!(session.transcript);
}

#[test]
fn wrong_answers_are_shrunk_and_diagnosed() {
    let mut session = Session::new();
    stress(&mut session, "scoi2005", r#""$J" judge scoi2005 --limit 14"#);
    stress(&mut session, "scoi2005", r#""$J" judge scoi2005 --limit 16"#);
    stress(&mut session, "scoi2005", r#""$J" judge scoi2005 | sed 's/^0$/1/'"#);
    stress(&mut session, "uva10422", r#""$J" judge uva10422 | sed 's/move(s)/moves/'"#);
    stress(&mut session, "uva1343", r#""$J" judge uva1343 | awk 'last !~ /^No/ { print } { last = $0 }'"#);
    stress(&mut session, "uva1343", r#""$J" judge uva1343 | sed 's/^[A-H]/AF&/'"#);
    // Moves that commute, in the wrong order.
    stress(&mut session, "uva1343", r#""$J" judge uva1343 | sed 's/AB/BA/'"#);
    // Something is left over from one board to the next.
    stress(&mut session, "scoi2005", r#""$J" judge scoi2005 | sed '2s/.*/-1/'"#);
    session.write("mine", KNIGHTS.replace('\n', "\r\n"));
    stress(&mut session, "scoi2005 --input mine", r#""$J" judge scoi2005 | sed 's/-1/23/'"#);
    assert_eq!(session.transcript.matches("[exit 1]").count(), 9);
    assert_snapshot!(session.transcript);
}

#[test]
fn crashes_hangs_and_floods_are_ended() {
    let mut session = Session::new();
    stress(&mut session, "uva1343", "echo 'index out of bounds' >&2; exit 101");
    stress(&mut session, "uva1343 --timeout 0.3", "sleep 600 & echo $! > child; wait");
    let child = std::fs::read_to_string(session.folder.path().join("child")).unwrap();
    stress(&mut session, "uva1343", "yes | tr -d '\\n'");
    // An orphan that nobody reaps stays as a zombie.
    let status = std::fs::read_to_string(format!("/proc/{}/stat", child.trim()));
    assert!(status.as_ref().map_or(true, |status| status.contains(") Z ")), "{status:?}");
    assert_snapshot!(session.transcript);
}

#[test]
fn arguments_reach_the_program_untouched_by_any_shell() {
    let output = Session::new().output("stress uva1343 -- echo '$(id); *'", "");
    assert!(String::from_utf8(output.stdout).unwrap().contains("Your output:\n$(id); *\n"));
    assert_eq!(Session::new().output("stress uva1343 -- ./missing", "").status.code(), Some(2));
}
