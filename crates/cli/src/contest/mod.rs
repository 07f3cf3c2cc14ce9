//! What `check`, `stress` and test packages share: a problem's test files, their right answers, and judging.

mod answers;
mod files;
mod layout;
mod maker;

pub use self::answers::{Fault, Test, first_fault, input_text, output_text, with_answers};
pub use self::files::{InputFile, read_output};
pub use self::layout::{Layout, package_files};
pub use self::maker::Maker;
