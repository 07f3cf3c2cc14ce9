//! The contest problems.

mod knights;
mod rotation;

pub use self::knights::KnightProblem;
pub use self::rotation::RotationProblem;
