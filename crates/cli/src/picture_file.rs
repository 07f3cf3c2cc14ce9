//! Where `show` puts its picture or its sheet.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use same_file::Handle;

use crate::args::Boards;
use crate::failure::{Failure, Result, cause, warn};
use crate::source::{is_standard_stream, name_of};

/// Programs take a file with one of these endings for another format.
const OTHER_FORMATS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "pdf"];

pub enum PictureFile<'a> {
    StandardOutput,
    StandardError,
    Named(&'a Path),
}

/// Only a plain file is opened to see which it is, as opening a pipe may block.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

impl<'a> PictureFile<'a> {
    pub fn svg(path: &'a Path, inputs: &Boards) -> Result<Self> {
        Self::new(
            path,
            inputs,
            "--svg",
            "SVG, whatever its name; end it in .svg, and convert that with a tool such as rsvg-convert",
        )
    }

    pub fn sheet(path: &'a Path, inputs: &Boards) -> Result<Self> {
        Self::new(path, inputs, "--sheet", "HTML, whatever its name; end it in .html, and print that from a browser")
    }

    /// Refuses a file that the command reads. `content` is for a warning about its name.
    fn new(path: &'a Path, inputs: &Boards, flag: &str, content: &str) -> Result<Self> {
        if is_standard_stream(path) {
            return Ok(Self::StandardOutput);
        }
        if let Some(existing) = identity(path) {
            let file = inputs.file.as_deref().filter(|file| !is_standard_stream(file));
            let boards = file.map_or_else(|| Handle::stdin().ok(), identity);
            if [boards, identity(&inputs.puzzle)].into_iter().flatten().any(|input| input == existing) {
                return Err(Failure::Bad(format!(
                    "{flag}: {} is an input of this command; name another file",
                    name_of(path)
                )));
            }
            // As with `/dev/stdout`. The shell has opened that file, perhaps to append to it.
            if Handle::stdout().is_ok_and(|output| output == existing) {
                return Ok(Self::StandardOutput);
            } else if Handle::stderr().is_ok_and(|errors| errors == existing) {
                return Ok(Self::StandardError);
            }
        }
        if OTHER_FORMATS.iter().any(|format| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format)))
        {
            warn(format_args!("{} gets {content}", name_of(path)));
        }
        Ok(Self::Named(path))
    }

    pub fn write(&self, picture: &str) -> Result<()> {
        match self {
            Self::StandardOutput => Ok(io::stdout().write_all(picture.as_bytes())?),
            Self::StandardError => Ok(io::stderr().write_all(picture.as_bytes())?),
            Self::Named(path) => save(path, picture)
                .map_err(|error| Failure::Bad(format!("cannot write {}: {}", name_of(path), cause(&error)))),
        }
    }
}

/// Writes the whole file, or leaves things as they were.
fn save(path: &Path, text: &str) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        old => Some(old?),
    };
    match &old {
        // A device or a pipe must not be replaced.
        Some(old) if !old.is_file() => return fs::write(path, text),
        Some(_) => drop(fs::File::options().write(true).open(path)?),
        None => {}
    }
    // A symbolic link stays, even if its target does not exist yet. `metadata` has ruled out a loop of links.
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}
