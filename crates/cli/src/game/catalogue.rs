//! The puzzles by name and by kind.

use std::path::Path;

use idastar_knights::Knights;
use idastar_rotation::Rotation;
use idastar_tiles::Tiles;

use super::Game;
use crate::definition::Definition;
use crate::failure::{Failure, Result};
use crate::wording::quoted;

#[expect(clippy::large_enum_variant, reason = "a run has one")]
pub enum AnyGame {
    Knights(Knights),
    Rotation(Rotation),
    Tiles(Tiles),
}

/// Evaluates an expression that is generic over [`Game`].
macro_rules! with_game {
    ($any:expr, |$game:ident| $body:expr) => {
        match &$any {
            $crate::game::AnyGame::Knights($game) => $body,
            $crate::game::AnyGame::Rotation($game) => $body,
            $crate::game::AnyGame::Tiles($game) => $body,
        }
    };
}
pub(crate) use with_game;

type Make = fn() -> AnyGame;
type Define = fn(&Definition) -> Result<AnyGame>;

const BUILT_IN: &[(&str, Make)] = &[
    ("knights", || AnyGame::Knights(Knights::classic())),
    ("rotation", || AnyGame::Rotation(Rotation::classic())),
    ("eight", || AnyGame::Tiles(Tiles::eight())),
    ("fifteen", || AnyGame::Tiles(Tiles::fifteen())),
];

const KINDS: &[(&str, Define)] = &[
    ("knights", |definition| Game::define(definition).map(AnyGame::Knights)),
    ("rotation", |definition| Game::define(definition).map(AnyGame::Rotation)),
    ("tiles", |definition| Game::define(definition).map(AnyGame::Tiles)),
];

fn names<T>(list: &[(&str, T)]) -> String {
    list.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

impl AnyGame {
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// `other_names` are those that the caller would also have taken.
    pub fn open(puzzle: &Path, other_names: &[String]) -> Result<Self> {
        if let Some((_, make)) = BUILT_IN.iter().find(|(name, _)| puzzle.as_os_str() == *name) {
            return Ok(make());
        }
        if !puzzle.exists() {
            let (puzzle, known) = (puzzle.to_string_lossy(), [&[names(BUILT_IN)], other_names].concat().join(", "));
            let message = format!("{puzzle:?} is no puzzle and no file; expected {known}, or the path of a definition");
            return Err(Failure::Bad(message));
        }
        Self::define(&Definition::read(puzzle)?)
    }

    pub fn define(definition: &Definition) -> Result<Self> {
        let kind = definition.kind()?;
        let unknown = || format!("found the kind {}, expected one of {}", quoted(kind.get_ref()), names(KINDS));
        let known = KINDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(kind.get_ref()));
        known.ok_or_else(|| definition.fault(&kind, unknown()))?.1(definition)
    }
}
