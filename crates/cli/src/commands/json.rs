use std::io::{self, Write};

use serde::Serialize;

/// One object on one line.
pub fn write_json(record: &impl Serialize, output: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *output, record)?;
    output.write_all(b"\n")
}
