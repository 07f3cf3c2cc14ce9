#![doc = include_str!("../README.md")]

pub mod answer;
mod definition;
mod error;
pub mod explain;
mod game;
mod goal;
pub mod picture;
mod problem;
mod random;
mod read;
mod registry;
mod replay;
pub mod sample;
mod solver;
mod verify;
#[doc(hidden)]
pub mod wording;

pub use definition::{Define, Definition};
pub use error::TextError;
pub use game::{Count, Detail, Draw, Game, Goal, Look, Miss, Sample, SampleTable};
pub use goal::with_goal;
pub use idastar;
pub use problem::{Answered, BoardOf, Problem};
pub use random::Random;
pub use read::{Case, Notation, Reader};
pub use registry::{FrontEnd, ProblemName, Registry};
pub use replay::{NO_MOVES, play, spelled, with_other_convention};
pub use solver::{BoxedSolver, classic_heuristic, compared_heuristics, default_solver, heuristic_named};
pub use toml::Spanned;
pub use verify::{Verdict, check_solution};
