//! How a command ends: exit codes, and messages that point at their place.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use idastar::table::TooLarge;
use unicode_width::UnicodeWidthStr;

use crate::wording::{bytes, grouped, printable};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// The end of a command that ran its course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Answered = 0,
    FoundFault = 1,
    Stopped = 3,
}

#[derive(Debug)]
pub enum Failure {
    /// Bad input or usage, or output that cannot be written.
    Bad(String),
    /// Out of time or memory.
    Stopped(String),
    Interrupted,
    /// Nobody reads the output any more.
    Unread,
}

impl Failure {
    pub const INTERRUPTED: u8 = 130;

    pub fn unreadable(name: &str, error: io::Error) -> Self {
        Self::Bad(format!("cannot read {name}: {error}"))
    }

    pub fn too_large(job: &str, needs: TooLarge, memory: usize) -> Self {
        Self::Stopped(format!(
            "{job} of {} positions needs {} of memory, and {} is allowed (see --memory)",
            grouped(needs.states),
            bytes(needs.bytes),
            bytes(memory as u128)
        ))
    }

    pub fn report(self) -> ExitCode {
        let (code, message) = match self {
            Self::Bad(message) => (2, message),
            Self::Stopped(message) => (Exit::Stopped as u8, message),
            Self::Interrupted => return Self::INTERRUPTED.into(),
            Self::Unread => return ExitCode::SUCCESS,
        };
        tell("error", AnsiColor::Red, message);
        code.into()
    }
}

/// For errors in writing the results. Other files give their errors a name.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Unread,
            _ => Self::Bad(format!("cannot write the output: {error}")),
        }
    }
}

/// Ends with `exit` even if nobody read the verdict, as scripts go by the code.
pub fn with_verdict(exit: Exit, printed: Result<()>) -> Result<Exit> {
    match printed {
        Ok(()) | Err(Failure::Unread) => Ok(exit),
        Err(failure) => Err(failure),
    }
}

pub fn warn(message: impl Display) {
    tell("warning", AnsiColor::Yellow, message);
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

/// A fault in a line of a file.
#[derive(Clone, Debug)]
pub struct Fault {
    pub line: u64,
    text: String,
    /// Where in the text, in bytes.
    offset: usize,
    message: String,
}

/// Characters shown on either side of a fault.
const CONTEXT: usize = 60;

impl Fault {
    #[cold]
    pub fn new(line: u64, text: &str, offset: usize, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { line, text: text.into(), offset: text.floor_char_boundary(offset), message: message.into() })
    }

    pub fn in_file(&self, name: &str) -> Failure {
        Failure::Bad(format!("{name}:{self}"))
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, printable(&self.message))?;
        if self.text.contains('\0') {
            write!(f, " (save the file as UTF-8, or as UTF-16 with a byte-order mark)")?;
        }
        if self.text.trim().is_empty() {
            return Ok(());
        }
        let (before, after) = self.text.split_at(self.offset);
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("…{}", printable(&before[cut..])),
            None => printable(before),
        };
        let after = match after.char_indices().nth(CONTEXT) {
            Some((cut, _)) => format!("{}…", printable(&after[..cut])),
            None => printable(after),
        };
        let (line, indent) = (self.line.to_string(), before.width());
        write!(f, "\n  {line} | {before}{after}\n  {} | {}^", " ".repeat(line.len()), " ".repeat(indent))
    }
}
