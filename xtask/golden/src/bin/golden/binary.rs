//! The fixtures through the built binary.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use reference::Rules;
use reference::Suite;

/// The reference checks generated boards of puzzles with at most this many positions.
const MOST_POSITIONS: u64 = 30_000;

pub struct Program<'a> {
    pub shell: &'a Shell,
    pub path: PathBuf,
}

impl Program<'_> {
    pub fn check_judges(&self) -> Result<()> {
        let Self { shell, path } = self;
        for input in shell.read_dir("fixtures/judge")?.iter().filter(|file| file.extension() == Some("in".as_ref())) {
            let problem = &*input.file_stem().unwrap_or_default().to_string_lossy();
            let found = cmd!(shell, "{path} judge {problem} {input}").output()?.stdout;
            ensure!(
                found == shell.read_binary_file(format!("fixtures/judge/{problem}.out"))?,
                "judge {problem} is wrong"
            );
        }
        Ok(())
    }

    pub fn check(&self, suite: &Suite) -> Result<()> {
        let Self { shell, path } = self;
        let folder = shell.create_temp_dir()?;
        let (puzzle, rules) = (folder.path().join("puzzle.toml"), Rules::new(&suite.definition));
        shell.write_file(&puzzle, toml::to_string(&suite.definition)?)?;

        let boards: String = suite.cases.iter().map(|case| format!("{}\n", case.board)).collect();
        let records = cmd!(shell, "{path} solve {puzzle} --json --count").stdin(boards).read()?;
        ensure!(records.lines().count() == suite.cases.len(), "solve printed {records}");
        for (case, record) in suite.cases.iter().zip(records.lines()) {
            let expected = match &case.answer {
                None => json!(["unsolvable", null, 0, null]),
                Some(answer) => {
                    let end = rules.play(&rules.parse(&case.board), &answer.moves).filter(|_| rules.is_rotation());
                    json!(["solved", answer.moves, answer.solutions, end.and_then(|end| rules.centre(&end))])
                }
            };
            let found: Value = serde_json::from_str(record)?;
            let found = json!([found["status"], found["moves"], found["solutions"], found["centre"]]);
            ensure!(found == expected, "solve on {}: found {found}, expected {expected}", case.board);
        }

        let Some(histogram) = &suite.histogram else { return Ok(()) };
        let census: Value = serde_json::from_str(&cmd!(shell, "{path} census {puzzle} --json").read()?)?;
        ensure!(census["histogram"] == json!(histogram), "census printed {census}");
        if histogram.iter().sum::<u64>() <= MOST_POSITIONS && (!rules.is_rotation() || rules.goal.len() <= 10) {
            self.check_generated(&puzzle, &rules, histogram.len())?;
        }
        Ok(())
    }

    fn check_generated(&self, puzzle: &Path, rules: &Rules, layers: usize) -> Result<()> {
        let Self { shell, path } = self;
        let length = |board: &str| reference::solve(rules, &rules.parse(board), None).map(|answer| answer.moves.len());
        let mut lengths = Vec::new();
        for board in cmd!(shell, "{path} generate {puzzle} --cases 4").read()?.lines() {
            lengths.push(length(board).ok_or_else(|| anyhow::anyhow!("generate gave the unsolvable {board}"))?);
        }
        // Whole rotation boards need not be as hard as one symbol's placements.
        lengths.extend((!rules.is_rotation()).then_some(layers - 1));
        for wanted in lengths {
            let distance = wanted.to_string();
            let board = cmd!(shell, "{path} generate {puzzle} --distance {distance}").read()?;
            ensure!(length(&board) == Some(wanted), "generate gave {board} for the distance {wanted}");
        }
        let beyond = layers.to_string();
        let status = cmd!(shell, "{path} generate {puzzle} --distance {beyond}").ignore_status().output()?.status;
        ensure!(status.code() == Some(2), "generate ended with {status} for the impossible distance {beyond}");
        Ok(())
    }
}
