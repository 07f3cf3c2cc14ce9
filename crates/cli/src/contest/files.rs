//! Users' own input and output files, which are held whole.

use std::io::Cursor;
use std::iter;
use std::path::Path;

use idastar_kit::{BoardOf, Problem};

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::source::{Source, decoded, name_of, read_whole};

const LARGEST_INPUT: u64 = 16 << 20;
const LARGEST_OUTPUT: u64 = 64 << 20;

pub struct InputFile<P: Problem> {
    pub boards: Vec<BoardOf<P>>,
    /// As they are in the file.
    pub bytes: Vec<u8>,
}

impl<P: Problem> InputFile<P> {
    pub fn read(problem: &P, path: &Path) -> Result<Self> {
        let bytes = read_whole(path, "an input", LARGEST_INPUT)?;
        let mut reader = Input::new(Source::new(name_of(path), Cursor::new(bytes.clone()), 0)?, problem.notation());
        let boards = iter::from_fn(|| reader.take(1).pop()).map(|case| case.board).collect();
        reader.finish().map(|()| Self { boards, bytes })
    }
}

/// The text of an output file, whatever encoding and line ends it was saved with.
pub fn read_output(path: &Path) -> Result<String> {
    let text = std::io::read_to_string(decoded(&read_whole(path, "an output", LARGEST_OUTPUT)?[..]));
    Ok(text.map_err(|error| Failure::unreadable(&name_of(path), error))?.replace("\r\n", "\n").replace('\r', "\n"))
}
