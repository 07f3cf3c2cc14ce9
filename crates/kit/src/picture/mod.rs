//! Solutions and questions as pictures, for any puzzle on a grid.

mod animation;
mod artwork;
mod diagram;
mod frame;
mod labels;
mod page;
mod scenery;
mod sheet;
mod still;
mod storyboard;
mod strip;

pub use self::animation::animation;
#[doc(hidden)]
pub use self::scenery::{Scenery, sprite};
pub use self::sheet::Sheet;
pub use self::still::still;
pub use self::storyboard::Storyboard;
pub use self::strip::{key, strip};
