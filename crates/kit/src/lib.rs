#![doc = include_str!("../README.md")]

pub mod answer;
mod any;
mod by_distance;
mod decorations;
mod definition;
mod error;
pub mod explain;
mod extras;
mod freedom;
mod game;
mod goal;
mod look;
pub mod picture;
pub mod problem;
mod random;
mod read;
mod registry;
mod replay;
mod rules;
pub mod sample;
mod solutions;
mod stats;
mod verdict;
mod verify;
#[doc(hidden)]
pub mod wording;

pub use any::{
    Answer, AnyBoard, AnyGame, AnySolver, AnySteps, AnyTwisty, BoardCensus, Drawing, Name, Sampling, Scrambler, Sets,
    Skip, default_solver,
};
pub use by_distance::ByDistance;
pub use definition::{Define, Definition};
pub use error::TextError;
pub use extras::{Count, Detail, Draw, DrawLevel, Extras, Goal, Miss, Sample, SampleTable, Steps, Twisty, Vary};
pub use freedom::{Ending, Freedom};
pub use game::Game;
pub use idastar;
#[doc(inline)]
pub use idastar::{Message, grid, message};
pub use look::Look;
pub use problem::Problem;
pub use random::Random;
pub use read::{Case, Form, LevelLine, Notation, Reader, Scrambles, in_ascii};
pub use registry::{ProblemName, Registry};
pub use replay::{NO_MOVES, spelled};
pub use rules::{Metric, Refused, Rules};
pub use solutions::Wanted;
pub use stats::Stats;
pub use toml::Spanned;
pub use verdict::Verdict;
pub use verify::{Verification, check_solution};
pub use wording::Unit;
