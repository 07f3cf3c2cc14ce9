//! Definition files: what all kinds share. Each adapter reads its own keys.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use idastar::grid::SyntaxError;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::failure::{Failure, Fault, Result};
use crate::input::decoded;
use crate::wording::{bytes, printable};

const VERSION: i64 = 1;
const MOST_BYTES: u64 = 1 << 20;

pub struct Definition {
    name: String,
    text: String,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
struct Kinded {
    kind: Spanned<String>,
}

impl Definition {
    pub fn read(path: &Path) -> Result<Self> {
        let (name, mut raw) = (printable(&path.to_string_lossy()), Vec::new());
        let read = File::open(path).and_then(|file| decoded(file).take(MOST_BYTES + 1).read_to_end(&mut raw));
        match read {
            Err(error) => Err(Failure::unreadable(&name, error)),
            Ok(size) if size as u64 > MOST_BYTES => {
                Err(Failure::Bad(format!("{name}: a definition has at most {}", bytes(MOST_BYTES.into()))))
            }
            Ok(_) => Ok(Self::new(name, &String::from_utf8_lossy(&raw))),
        }
    }

    pub fn new(name: String, text: &str) -> Self {
        // TOML drops the carriage returns in a picture, which would shift the places of its faults.
        Self { name, text: text.replace("\r\n", "\n").replace('\r', "\n") }
    }

    /// The kind of puzzle. The version comes first, as a later one may mean anything by the rest.
    pub fn kind(&self) -> Result<Spanned<String>> {
        if let Some(version) = self.keys::<Versioned>()?.version.filter(|version| *version.get_ref() != VERSION) {
            let message = format!("found version {version}, but this idastar reads only version {VERSION}");
            return Err(self.fault(&version, message));
        }
        Ok(self.keys::<Kinded>()?.kind)
    }

    pub fn keys<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let plain = |message: String, number| {
                message.replace(&format!("expected {number}"), "expected a whole number from 0 up")
            };
            let message = ["u32", "usize", "i64"].into_iter().fold(error.message().into(), plain);
            self.fault_at(error.span().map_or(0, |span| span.start), message)
        })
    }

    pub fn fault<T>(&self, value: &Spanned<T>, message: impl Display) -> Failure {
        self.fault_at(value.span().start, message)
    }

    /// A fault inside a picture. One that is written with escapes is pointed at as a whole.
    pub fn picture_fault(&self, picture: &Spanned<String>, error: &SyntaxError) -> Failure {
        let inside = self.text[picture.span()].rfind(picture.get_ref()).map_or(0, |start| start + error.offset());
        self.fault_at(picture.span().start + inside, error)
    }

    fn fault_at(&self, offset: usize, message: impl Display) -> Failure {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let (number, line) = (before.matches('\n').count() + 1, self.text[start..].lines().next().unwrap_or(""));
        Fault::new(number as u64, line, offset - start, message.to_string()).in_file(&self.name)
    }
}
