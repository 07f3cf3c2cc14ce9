//! Writes a small working puzzle crate, and registers it.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace::{LICENCES, Workspace};

const TEMPLATE: &str = "xtask/templates/puzzle";
const FILES: [&str; 6] = ["Cargo.toml", "README.md", "src/lib.rs", "src/rules.rs", "src/adapter.rs", "tests/audit.rs"];
/// The sources that name every puzzle and problem.
const REGISTRY: [&str; 2] = ["crates/catalogue/src/lib.rs", "crates/catalogue/src/problems/mod.rs"];
const MARKER: &str = "        // `cargo xtask new-puzzle` adds puzzles above this line.";

pub fn run(shell: &Shell, name: &str) -> Result<()> {
    check_name(name, &REGISTRY.map(|path| shell.read_file(path)).into_iter().collect::<Result<String, _>>()?)?;
    let (folder, module) = (format!("crates/{name}"), name.replace('-', "_"));
    let is_taken = shell.path_exists(&folder) || Workspace::read(shell)?.find(name).is_ok();
    ensure!(!is_taken, "there is already a crate named {name}");

    // All is prepared before anything is written, so that a failure leaves the workspace as it was.
    let inserted = |path: &str, before: &str, line: String| -> Result<(String, String)> {
        let mut text = shell.read_file(path)?;
        let place = text.find(before).with_context(|| format!("{path} has lost its line {:?}", before.trim()))?;
        text.insert_str(place, &(line + "\n"));
        Ok((path.into(), text))
    };
    let version = Workspace::read(shell)?.find("catalogue")?.version.clone();
    let dependency = format!(r#"idastar-{name} = {{ path = "../{name}", version = "{version}", features = ["kit"] }}"#);
    let mut files = vec![
        inserted("crates/catalogue/Cargo.toml", "\n[dev-dependencies]", dependency)?,
        inserted(
            "crates/catalogue/src/lib.rs",
            MARKER,
            format!(r#"        .puzzle("{name}", || idastar_{module}::Rules)"#),
        )?,
    ];
    for file in FILES {
        let text = shell.read_file(format!("{TEMPLATE}/{file}.in"))?;
        files.push((format!("{folder}/{file}"), text.replace("{{name}}", name).replace("{{module}}", &module)));
    }
    for licence in LICENCES {
        files.push((format!("{folder}/{licence}"), shell.read_file(licence)?));
    }
    files.iter().try_for_each(|(path, text)| shell.write_file(path, text))?;

    cmd!(shell, "cargo update --workspace --quiet").run()?;
    cmd!(shell, "cargo fmt --package idastar-{name} --package idastar-catalogue").run()?;
    println!("Wrote {folder}, and registered it in crates/catalogue. Put your rules in {folder}/src/rules.rs.");
    println!("  cargo xtask check {name}\n  cargo run -- generate {name} | cargo run -- solve {name}");
    Ok(())
}

fn check_name(name: &str, registry: &str) -> Result<()> {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
    let is_name = name.starts_with(char::is_alphabetic) && name.split('-').all(is_word) && name.len() <= 40;
    ensure!(is_name, "a name is up to 40 lower-case letters, digits and hyphens, and begins with a letter");
    ensure!(!registry.contains(&format!("{name:?}")), "there is already a puzzle or a problem named {name}");
    Ok(())
}

#[test]
fn a_name_must_suit_a_crate_and_be_free() {
    let passes = |name| check_name(name, r#".puzzle("eight") name("scoi2005", &["p2324"])"#).is_ok();
    assert_eq!(
        ["a-new-one2", "Lamps", "2x2", "a--b", "../x", "eight", "p2324"].map(passes).map(u8::from),
        [1, 0, 0, 0, 0, 0, 0]
    );
}
