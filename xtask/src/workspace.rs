//! The crates of the workspace as cargo lists them, and the direction of their dependencies.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

/// All that the core and the puzzles may bring into their users' builds, unless a feature asks for more.
const FOR_LIBRARIES: [&str; 9] =
    ["arrayvec", "bitvec", "bytemuck", "either", "foldhash", "rayon", "tempfile", "thiserror", "xxhash-rust"];

pub const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// A crate may depend only on earlier layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// xtask, which must start at once, and the reference, which must be independent.
    WithoutPuzzles,
    Core,
    Kit,
    Puzzle,
    Catalogue,
    FrontEnd,
    /// The Python package, which brings the command too.
    Python,
    Tasks,
}

pub struct Workspace {
    pub packages: Vec<Package>,
    pub target_directory: PathBuf,
}

#[derive(Default)]
pub struct Package {
    pub name: String,
    pub version: String,
    manifest_path: PathBuf,
    is_published: bool,
    pub has_library: bool,
    /// Whether it has the feature `kit`, and whether that is on by default.
    kit: Option<bool>,
    dependencies: Vec<Dependency>,
}

#[derive(Default)]
struct Dependency {
    name: String,
    is_for_tests: bool,
    optional: bool,
}

impl Package {
    fn from_metadata(package: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let dependency = |other: &Value| Dependency {
            name: text(&other["name"]),
            is_for_tests: other["kind"] == "dev",
            optional: other["optional"] == true,
        };
        Self {
            name: text(&package["name"]),
            version: text(&package["version"]),
            manifest_path: text(&package["manifest_path"]).into(),
            is_published: package["publish"].is_null(),
            has_library: list(&package["targets"]).iter().any(|target| target["kind"][0] == "lib"),
            kit: package["features"].get("kit").map(|_| list(&package["features"]["default"]).contains(&"kit".into())),
            dependencies: list(&package["dependencies"]).iter().map(dependency).collect(),
        }
    }

    pub fn folder(&self) -> &str {
        self.manifest_path.parent().and_then(|folder| folder.file_name()?.to_str()).unwrap_or_default()
    }

    /// A puzzle is any crate with the feature `kit`.
    pub fn layer(&self) -> Layer {
        match &*self.name {
            "idastar" => Layer::Core,
            "idastar-kit" => Layer::Kit,
            "idastar-catalogue" => Layer::Catalogue,
            "idastar-python" => Layer::Python,
            "reference" | "xtask" => Layer::WithoutPuzzles,
            _ if self.kit.is_some() => Layer::Puzzle,
            name if !name.starts_with("idastar") => Layer::Tasks,
            _ => Layer::FrontEnd,
        }
    }
}

impl Workspace {
    pub fn read(shell: &Shell) -> Result<Self> {
        let metadata: Value =
            serde_json::from_str(&cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?)?;
        let packages = metadata["packages"].as_array().into_iter().flatten().map(Package::from_metadata).collect();
        Ok(Self {
            packages,
            target_directory: metadata["target_directory"].as_str().context("cargo named no target")?.into(),
        })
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
            ensure!(package.kit != Some(true), "{} must leave the feature `kit` off by default", package.name);
        }
        Ok(())
    }

    /// Each published crate has copies of the licences. Links would not do, as Git on Windows makes them one line of text.
    pub fn check_licences(&self, shell: &Shell) -> Result<()> {
        for package in self.packages.iter().filter(|package| package.is_published) {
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
            (_, Some(Layer::WithoutPuzzles)) => own == Layer::Tasks,
            (_, Some(other)) => other < own,
            _ if dependency.name == "pathfinding" => !package.is_published,
            _ if dependency.is_for_tests => true,
            (Layer::Core | Layer::Puzzle, None) => FOR_LIBRARIES.contains(&&*dependency.name),
            (Layer::Kit, None) => dependency.name != "rayon",
            (_, None) => true,
        }
    }
}

#[test]
fn only_downward_dependencies_pass() {
    let package = |name: &str| Package {
        name: name.into(),
        kit: name.starts_with("puzzle").then_some(false),
        is_published: true,
        ..Package::default()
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
    assert!(!passes("xtask", "puzzle-a") && !passes("reference", "idastar"));
    assert!(!passes("puzzle-a", "clap") && !passes("idastar-cli", "pathfinding") && !passes("idastar-kit", "rayon"));
}
