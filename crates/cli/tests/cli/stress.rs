//! `stress` on small solvers: the binary itself behind a filter that plants a bug.

use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use insta::assert_snapshot;

use crate::{KNIGHTS, Session};

/// Each is a shell script, in which `$J` is the binary.
fn stress(session: &mut Session, arguments: &str, script: &str) {
    session.write("solver", format!("J='{}'\n{script}\n", env!("CARGO_BIN_EXE_idastar")));
    session.transcript += &format!("# {script}\n");
    session.run(&format!("stress {arguments} -- sh solver"), "");
}

/// A script whose child holds the named pipe `alive`, which is beside the script, open for as long as it lives.
const LINGERING: &str = r#"sleep 600 > "${0%/*}/alive" & wait"#;

/// Makes that pipe. The first call of the result waits for the child to start, and the second for it to end.
fn watch_child(session: &Session) -> impl Fn() + use<> {
    let (path, (events, seen)) = (session.folder.path().join("alive"), mpsc::channel());
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    thread::spawn(move || {
        let pipe = fs::File::open(path).unwrap();
        events.send(()).unwrap();
        std::io::read_to_string(pipe).unwrap();
        events.send(()).unwrap();
    });
    move || seen.recv_timeout(Duration::from_secs(60)).unwrap()
}

#[test]
fn right_solvers_pass() {
    let mut session = Session::new();
    for problem in ["scoi2005", "uva10422", "uva1343", "p1379", "poj1077", "hdu1043", "uva10181", "msquare", "uva704"] {
        stress(
            &mut session,
            &format!("{problem} --rounds 3"),
            &format!(r#""$J" judge {problem} | awk '{{ print $0 " \r" }}'"#),
        );
    }
    // A longer path is right too.
    stress(&mut session, "hdu1043 --rounds 2", r#""$J" judge hdu1043 | sed '/unsolvable/!s/$/lr/'"#);
    assert_eq!(session.transcript.matches("[exit 0]").count(), 10);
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
    let next_event = watch_child(&session);
    stress(&mut session, "uva1343 --timeout 0.5", LINGERING);
    next_event();
    next_event();
    stress(&mut session, "uva1343", "yes | tr -d '\\n'");
    assert_snapshot!(session.transcript);
}

#[test]
fn arguments_reach_the_program_untouched_by_any_shell() {
    let output = Session::new().output("stress uva1343 -- echo '$(id); *'", "");
    assert!(String::from_utf8(output.stdout).unwrap().contains("Your output:\n$(id); *\n"));
    assert_eq!(Session::new().output("stress uva1343 -- ./missing", "").status.code(), Some(2));
}

#[test]
fn the_program_ends_when_stress_is_killed() {
    let session = Session::new();
    let (next_event, command) = (watch_child(&session), "stress p1379 --timeout 600 -- sh solver");
    session.write("solver", LINGERING);
    let mut stress = session.command(command).env("TMPDIR", session.folder.path()).spawn().unwrap();
    next_event();
    stress.kill().and_then(|()| stress.wait()).unwrap();
    next_event();
}

#[test]
fn programs_that_use_files_and_folders_of_tests() {
    let mut session = Session::new();
    let freopen = r#""$J" judge p1379 eight.in > eight.out 2> /dev/null || true"#;
    stress(&mut session, "p1379 --rounds 3 --files eight", freopen);
    assert!(!session.folder.path().join("eight.out").exists());
    stress(&mut session, "p1379 --files other", freopen);
    stress(&mut session, "p1379", freopen);
    session.read("generate p1379 --tests data", "");
    session.write("data/2.out", "7\n");
    stress(&mut session, "p1379 --input data", r#""$J" judge p1379"#);
    stress(&mut session, "p1379 --input data", r#""$J" judge p1379 | sed 's/^[23].$/9/'"#);
    stress(&mut session, "p1379 --input .  --files ../up", "");
    fs::create_dir(session.folder.path().join("none")).unwrap();
    stress(&mut session, "p1379 --input none", "");
    assert_snapshot!(session.transcript);
}

#[test]
fn memory_is_the_programs_own_and_may_be_limited() {
    let mut session = Session::new();
    // `stress` holds the knights' table of some 25 MB, which must not be counted.
    session.write("one", KNIGHTS);
    stress(&mut session, "scoi2005 --input one --memory-limit 12MiB", "echo 7; echo -1");
    stress(&mut session, "scoi2005 --memory-limit 12MiB", "echo 0");
    stress(&mut session, "p1379 --memory-limit 20MB", "dd if=/dev/zero of=/dev/null bs=60M count=1 2> /dev/null");
    stress(&mut session, "p1379 --memory-limit 256", "");
    assert_eq!(session.transcript.matches("Too much memory").count(), 1);
    assert_snapshot!(session.transcript);
}

#[test]
fn what_cannot_run_is_explained() {
    let mut session = Session::new();
    session.write("k.py", "print(0)");
    session.write("my k.rs", "fn main() {}");
    session.write("k.sh", "#!/bin/sh\r\necho 0\r\n");
    assert!(
        std::process::Command::new("chmod")
            .arg("+x")
            .arg(session.folder.path().join("k.sh"))
            .status()
            .unwrap()
            .success()
    );
    for program in ["'my k.rs'", "./k.py", "./k.sh", "./typo.cpp", "'python3 k.py'"] {
        session.run(&format!("stress p1379 -- {program}"), "");
    }
    let output = session.command("stress p1379 -- true").env("TMPDIR", "missing").output().unwrap();
    session.transcript += &String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2));
    assert_snapshot!(session.transcript);
}

#[test]
fn the_program_writes_nothing_in_the_user_s_folder() {
    let mut session = Session::new();
    session.write("output.txt", "mine");
    stress(&mut session, "p1379 --rounds 2", r#""$J" judge p1379 | tee output.txt "$PWD/log.txt""#);
    assert!(session.transcript.contains("No fault found"));
    assert_eq!(fs::read_dir(session.folder.path()).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(session.folder.path().join("output.txt")).unwrap(), "mine");
}

#[test]
fn source_files_are_compiled_and_run_as_a_judge_does() {
    let session = Session::new();
    session.write("one", "123804765");
    // The recursion takes some 50 MB of stack.
    let deep = "#include <stdio.h>\nint deep(int n) { volatile char pad[1000]; pad[0] = 0; return n ? deep(n - 1) + pad[0] : 0; }\n\
                int main() {\n#ifdef ONLINE_JUDGE\nprintf(\"%d\\n\", deep(50000));\n#endif\n}\n";
    session.write("deep.c", deep);
    assert!(session.read("stress p1379 --input one --memory-limit 128MiB -- deep.c", "").starts_with("No fault"));
    session.write("bad.cpp", "int main() { undeclared_name; }");
    let output = session.output("stress p1379 -- bad.cpp", "");
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("undeclared_name"));
}

#[test]
fn the_time_limit_is_on_processor_time() {
    let mut session = Session::new();
    session.write("one", "123804765");
    stress(&mut session, "p1379 --input one --timeout 0.2", "sleep 0.5; echo 0");
    assert!(session.transcript.contains("No fault found"), "{}", session.transcript);
    stress(&mut session, "p1379 --input one --timeout 0.05", "while :; do :; done");
    assert!(session.transcript.contains("Time-out (over 0.05 s of processor time)"), "{}", session.transcript);
}

#[test]
#[cfg(target_os = "linux")]
fn the_memory_limit_covers_all_children_together() {
    let mut session = Session::new();
    session.write("one", "123804765");
    // Each `dd` holds its block for as long as nobody reads it.
    let script = "for child in 1 2 3; do dd if=/dev/zero bs=20M count=1 2> /dev/null | sleep 20 & done; wait; echo 0";
    stress(&mut session, "p1379 --input one --memory-limit 45MiB", script);
    assert!(session.transcript.contains("Too much memory"), "{}", session.transcript);
}

#[test]
fn booksort_and_any_puzzle_are_problems() {
    let mut session = Session::new();
    for problem in ["poj3460", "uva11212", "guarini", "pancakes --limit 5"] {
        stress(&mut session, &format!("{problem} --rounds 2"), &format!(r#""$J" judge {problem}"#));
    }
    assert_eq!(session.transcript.matches("[exit 0]").count(), 4, "{}", session.transcript);
    stress(&mut session, "pancakes --limit 5", r#""$J" judge pancakes --limit 4"#);
    stress(&mut session, "uva11212", r#""$J" judge uva11212 | sed 's/: 5/: 4/'"#);
    assert_eq!(session.transcript.matches("[exit 1]").count(), 2);
    assert_snapshot!(session.transcript);
}
