//! The crates of the workspace as cargo lists them, and the direction of their dependencies.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::{Shell, cmd};

/// All that the core and the puzzles may bring into their users' builds, unless a feature asks for more.
const FOR_LIBRARIES: [&str; 6] = ["arrayvec", "bitvec", "either", "foldhash", "rayon", "thiserror"];

pub const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// A crate may depend only on earlier layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Core,
    Kit,
    Puzzle,
    Catalogue,
    FrontEnd,
    Tasks,
}

#[derive(Deserialize)]
pub struct Workspace {
    pub packages: Vec<Package>,
    pub target_directory: PathBuf,
}

#[derive(Default, Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    manifest_path: PathBuf,
    /// The registries that it is limited to.
    publish: Option<Vec<String>>,
    features: BTreeMap<String, Vec<String>>,
    dependencies: Vec<Dependency>,
}

#[derive(Default, Deserialize)]
struct Dependency {
    name: String,
    kind: Option<String>,
    optional: bool,
}

impl Package {
    pub fn folder(&self) -> &str {
        self.manifest_path.parent().and_then(|folder| folder.file_name()?.to_str()).unwrap_or_default()
    }

    /// A puzzle is any crate with the feature `kit`.
    pub fn layer(&self) -> Layer {
        match &*self.name {
            "idastar" => Layer::Core,
            "idastar-kit" => Layer::Kit,
            "idastar-catalogue" => Layer::Catalogue,
            "xtask" => Layer::Tasks,
            _ if self.features.contains_key("kit") => Layer::Puzzle,
            _ => Layer::FrontEnd,
        }
    }
}

impl Workspace {
    pub fn read(shell: &Shell) -> Result<Self> {
        Ok(serde_json::from_str(&cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?)?)
    }

    /// The crate with this folder or package name.
    pub fn find(&self, name: &str) -> Result<&Package> {
        self.packages.iter().find(|package| package.folder() == name || package.name == name).with_context(|| {
            let folders: Vec<&str> = self.packages.iter().map(Package::folder).collect();
            format!("no crate is named {name:?}; there are {}", folders.join(", "))
        })
    }

    pub fn check_dependencies(&self) -> Result<()> {
        for package in &self.packages {
            for dependency in &package.dependencies {
                let (name, other) = (&package.name, &dependency.name);
                ensure!(self.allows(package, dependency), "{name} may not depend on {other}; see docs/architecture.md");
            }
            let is_light = package.features.get("default").is_none_or(|default| !default.contains(&"kit".into()));
            ensure!(is_light, "{} must leave the feature `kit` off by default", package.name);
        }
        Ok(())
    }

    /// Each published crate has copies of the licences. Links would not do, as Git on Windows makes them one line of text.
    pub fn check_licences(&self, shell: &Shell) -> Result<()> {
        for package in self.packages.iter().filter(|package| package.publish.is_none()) {
            for licence in LICENCES {
                let copy = package.manifest_path.with_file_name(licence);
                let is_copy = !copy.is_symlink() && shell.read_file(&copy)? == shell.read_file(licence)?;
                ensure!(is_copy, "{} must be a copy of {licence}", copy.display());
            }
        }
        Ok(())
    }

    fn allows(&self, package: &Package, dependency: &Dependency) -> bool {
        let (own, other) = (package.layer(), self.packages.iter().find(|other| other.name == dependency.name));
        match (own, other.map(Package::layer)) {
            (Layer::Puzzle, Some(Layer::Kit)) => dependency.optional,
            (_, Some(other)) => other < own,
            _ if dependency.name == "pathfinding" => own == Layer::Tasks,
            _ if dependency.kind.as_deref() == Some("dev") => true,
            (Layer::Core | Layer::Puzzle, None) => FOR_LIBRARIES.contains(&&*dependency.name),
            (Layer::Kit, None) => dependency.name != "rayon",
            (_, None) => true,
        }
    }
}

#[test]
fn only_downward_dependencies_pass() {
    let package = |name: &str| {
        let features = name.starts_with("puzzle").then(|| ("kit".into(), Vec::new())).into_iter().collect();
        Package { name: name.into(), features, ..Package::default() }
    };
    let workspace = Workspace {
        packages: ["idastar", "idastar-kit", "puzzle-a", "puzzle-b"].map(package).into(),
        target_directory: PathBuf::new(),
    };
    let passes = |name, other: &str| {
        workspace.allows(&package(name), &Dependency { name: other.into(), ..Dependency::default() })
    };
    assert!(passes("puzzle-a", "idastar") && passes("idastar-cli", "clap") && passes("idastar-cli", "puzzle-a"));
    assert!(!passes("idastar", "puzzle-a") && !passes("puzzle-a", "puzzle-b") && !passes("puzzle-a", "idastar-kit"));
    assert!(!passes("puzzle-a", "clap") && !passes("idastar-cli", "pathfinding") && !passes("idastar-kit", "rayon"));
}
