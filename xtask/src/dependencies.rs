//! The direction of dependencies.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::{Shell, cmd};

pub struct Crate {
    pub folder: &'static str,
    pub package: &'static str,
    /// A crate may depend only on lower layers.
    layer: u8,
}

const PUZZLES: u8 = 1;

pub const CRATES: [Crate; 6] = [
    Crate { folder: "search", package: "idastar", layer: 0 },
    Crate { folder: "knights", package: "idastar-knights", layer: PUZZLES },
    Crate { folder: "rotation", package: "idastar-rotation", layer: PUZZLES },
    Crate { folder: "tiles", package: "idastar-tiles", layer: PUZZLES },
    Crate { folder: "cli", package: "idastar-cli", layer: 2 },
    Crate { folder: "xtask", package: "xtask", layer: 3 },
];

/// All that a library may bring into its users' builds.
const FOR_LIBRARIES: [&str; 6] = ["arrayvec", "bitvec", "foldhash", "rayon", "thiserror", "wide"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    kind: Option<String>,
}

fn layer(package: &str) -> Option<u8> {
    CRATES.iter().find(|known| known.package == package).map(|known| known.layer)
}

pub fn check(shell: &Shell) -> Result<()> {
    let metadata: Metadata = serde_json::from_str(&cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?)?;
    metadata.packages.iter().try_for_each(check_package)
}

fn check_package(Package { name, dependencies }: &Package) -> Result<()> {
    let own = layer(name).with_context(|| format!("give {name} a layer in xtask/src/dependencies.rs"))?;
    for Dependency { name: other, kind } in dependencies {
        let is_allowed = match layer(other) {
            Some(layer) => layer < own,
            None if other == "pathfinding" => name == "xtask",
            None => own > PUZZLES || kind.as_deref() == Some("dev") || FOR_LIBRARIES.contains(&&**other),
        };
        ensure!(is_allowed, "{name} may not depend on {other}; see docs/architecture.md");
    }
    Ok(())
}

#[test]
fn only_downward_dependencies_pass() {
    let passes = |name: &str, other: &str| {
        check_package(&Package { name: name.into(), dependencies: vec![Dependency { name: other.into(), kind: None }] })
            .is_ok()
    };
    assert!(passes("idastar-tiles", "idastar") && passes("idastar-cli", "clap"));
    assert!(!passes("idastar", "idastar-tiles") && !passes("idastar-tiles", "idastar-knights"));
    assert!(!passes("idastar-tiles", "clap") && !passes("idastar-cli", "pathfinding"));
}
