#![doc = include_str!("../README.md")]

mod problems;

use idastar_kit::{FrontEnd, ProblemName, Registry};
use idastar_knights::Knights;
use idastar_permutation::Permutation;
use idastar_rotation::Rotation;
use idastar_tiles::Tiles;

use crate::problems::{KnightProblem, RotationProblem};

const SCOI2005: ProblemName =
    ProblemName::new("scoi2005", &["p2324", "bzoj1085"], "Knights, up to 15 moves", "knights");
const UVA10422: ProblemName =
    ProblemName::new("uva10422", &["knightsfen"], "Knights in FEN, up to 10 moves", "knights");
const UVA1343: ProblemName = ProblemName::new("uva1343", &["poj2286", "hdu1667"], "The Rotation Game", "rotation");

/// Every puzzle, kind and contest problem of the workspace, for any front end.
pub fn registry<F: FrontEnd>() -> Registry<F> {
    Registry::new()
        .about("knight, rotation, sliding-tile and permutation puzzles")
        .puzzle("knights", Knights::classic)
        .puzzle("rotation", Rotation::classic)
        .puzzle("eight", Tiles::eight)
        .puzzle("fifteen", Tiles::fifteen)
        .puzzle("twenty-four", Tiles::twenty_four)
        // `cargo xtask new-puzzle` adds puzzles above this line.
        .kind::<Knights>()
        .kind::<Rotation>()
        .kind::<Tiles>()
        .kind::<Permutation>()
        .problem(SCOI2005, KnightProblem::scoi2005)
        .problem(UVA10422, KnightProblem::uva10422)
        .problem(UVA1343, RotationProblem::uva1343)
}
