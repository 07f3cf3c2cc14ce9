#![doc = include_str!("../README.md")]

mod problems;

use idastar_blocks::Blocks;
use idastar_kit::Registry;
use idastar_knights::Knights;
use idastar_permutation::Permutation;
use idastar_rotation::Rotation;
use idastar_sokoban::Sokoban;
use idastar_tiles::Tiles;

macro_rules! definitions {
 ($($name:literal),*) => { [$(($name, include_str!(concat!("../puzzles/", $name, ".toml")))),*] };
}

const DEFINITIONS: [(&str, &str); 15] = definitions![
    "pocket-cube",
    "pyraminx",
    "skewb",
    "guarini",
    "six-knights",
    "ten-squares",
    "bishops",
    "six-by-six",
    "seven-by-seven",
    "rings",
    "korf",
    "magic-squares",
    "pancakes",
    "top-spin",
    "loopover"
];

/// Every puzzle, kind and contest problem of the workspace, for any front end.
pub fn registry() -> Registry {
    let puzzles = Registry::new()
        .about("Sokoban and to knight, rotation, sliding and permutation puzzles")
        .puzzle("knights", Knights::classic)
        .titled("The 5x5 knight puzzle of SCOI2005")
        .puzzle("rotation", Rotation::classic)
        .titled("The Rotation Game of UVa 1343")
        .puzzle("eight", Tiles::eight)
        .titled("Sliding tiles on a 3x3 board")
        .puzzle("fifteen", Tiles::fifteen)
        .titled("Sliding tiles on a 4x4 board")
        .puzzle("twenty-four", Tiles::twenty_four)
        .titled("Sliding tiles on a 5x5 board")
        .puzzle("klotski", Blocks::klotski)
        .titled("Klotski (华容道): slide the large square to the bottom")
        .puzzle("rush-hour", Blocks::rush_hour)
        .titled("Rush Hour: drive a car to the right end of the third row")
        .puzzle("sokoban", Sokoban::default)
        .titled("Sokoban: push every box onto a goal")
        .definition("cube", include_str!("../puzzles/cube.toml"))
        // `cargo xtask new-puzzle` adds puzzles above this line.
        .kind::<Knights>()
        .kind::<Rotation>()
        .kind::<Tiles>()
        .kind::<Permutation>()
        .kind::<Blocks>();
    problems::register(DEFINITIONS.into_iter().fold(puzzles, |registry, (name, text)| registry.definition(name, text)))
}
