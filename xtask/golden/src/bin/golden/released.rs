//! What the released program printed, against what today's prints.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use xshell::{Shell, cmd};

/// Each commit whose runs are recorded, with the folder of those and of the files that they read.
const RELEASES: [(&str, &str); 2] = [("5afb379", "fixtures/released"), ("785bc85", "fixtures/released/785bc85")];

/// JSON fields that measure the work, which a release may change. Only their types are held.
const MEASURES: [&str; 5] = ["nodes", "cutoffs", "state_bytes", "bfs_states", "lower_bound"];

/// One run of the released binary, in `fixtures/released`.
#[derive(Deserialize)]
struct Recording {
    arguments: String,
    input: String,
    exit: i32,
    output: String,
}

pub fn replay(shell: &Shell, program: &Path) -> Result<()> {
    for (release, folder) in RELEASES {
        let _folder = shell.push_dir(folder);
        let recordings = shell.read_file("runs.jsonl")?;
        for line in recordings.lines() {
            let recording: Recording = serde_json::from_str(line)?;
            recording
                .check(shell, program)
                .with_context(|| format!("idastar {}, as of {release}", recording.arguments))?;
        }
        println!("released: {} runs of {release} give the same results", recordings.lines().count());
    }
    Ok(())
}

impl Recording {
    fn check(&self, shell: &Shell, program: &Path) -> Result<()> {
        let arguments = self.arguments.split(' ');
        let run = cmd!(shell, "{program} {arguments...}").stdin(&self.input).ignore_status().output()?;
        let output = String::from_utf8(run.stdout)?;
        ensure!(run.status.code() == Some(self.exit), "it ended with {}, not {}", run.status, self.exit);
        let is_kept = if self.arguments.contains("--json") {
            let records = |text: &str| text.lines().map(serde_json::from_str::<Value>).collect::<Result<Value, _>>();
            keeps(&records(&self.output)?, &records(&output)?)
        } else {
            output == self.output
        };
        ensure!(is_kept, "it printed\n{output}and not\n{}", self.output);
        Ok(())
    }
}

/// Whether a program that read `old` finds all of it in `new`.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        (Value::Object(old), Value::Object(new)) => old.iter().all(|(field, old)| {
            let is_measure = MEASURES.contains(&&**field) && old.is_u64();
            new.get(field).is_some_and(|new| if is_measure { new.is_u64() } else { keeps(old, new) })
        }),
        _ => old == new,
    }
}

#[test]
fn fields_may_be_added_but_not_changed() {
    use serde_json::json;

    let old = json!({"length": 2, "nodes": 5, "moves": ["A", "C"]});
    assert!(keeps(&old, &json!({"length": 2, "nodes": 9, "moves": ["A", "C"], "more": null})));
    assert!(!keeps(&old, &json!({"length": 2, "moves": ["A", "C"]})));
    assert!(!keeps(&old, &json!({"length": 2, "nodes": 5, "moves": ["C", "A"]})));
}
