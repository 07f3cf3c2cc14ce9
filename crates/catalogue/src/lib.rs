#![doc = include_str!("../README.md")]

mod problems;

use idastar_blocks::Blocks;
use idastar_kit::Registry;
use idastar_knights::Knights;
use idastar_permutation::Permutation;
use idastar_rotation::Rotation;
use idastar_tiles::Tiles;

/// Every puzzle, kind and contest problem of the workspace, for any front end.
pub fn registry() -> Registry {
    let puzzles = Registry::new()
        .about("knight, rotation, sliding-tile, sliding-block and permutation puzzles")
        .puzzle("knights", Knights::classic)
        .puzzle("rotation", Rotation::classic)
        .puzzle("eight", Tiles::eight)
        .puzzle("fifteen", Tiles::fifteen)
        .puzzle("twenty-four", Tiles::twenty_four)
        .puzzle("klotski", Blocks::klotski)
        .puzzle("rush-hour", Blocks::rush_hour)
        // `cargo xtask new-puzzle` adds puzzles above this line.
        .kind::<Knights>()
        .kind::<Rotation>()
        .kind::<Tiles>()
        .kind::<Permutation>()
        .kind::<Blocks>();
    problems::register(puzzles)
}
