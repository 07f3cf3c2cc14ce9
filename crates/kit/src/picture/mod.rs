//! Solutions as pictures, for any puzzle on a grid.

mod animation;
mod artwork;
mod storyboard;
mod strip;

pub use self::animation::animation;
pub use self::storyboard::Storyboard;
pub use self::strip::strip;
