//! How a command ends: exit codes, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use idastar::table::TooLarge;
use idastar_kit::Miss;
use idastar_kit::sample::SampleError;
use idastar_kit::wording::{bytes, grouped, printable};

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
    pub fn unreadable(name: &str, error: io::Error) -> Self {
        Self::Bad(format!("cannot read {name}: {error}"))
    }

    pub fn in_file(name: &str, error: impl Display) -> Self {
        Self::Bad(format!("{name}:{error}"))
    }

    pub fn too_large(job: &str, needs: TooLarge, memory: usize) -> Self {
        // The count saturates.
        let (states, over) =
            if needs.states == u128::MAX { ("3.4e38".into(), "over ") } else { (grouped(needs.states), "") };
        Self::Stopped(format!(
            "{job} of {over}{states} positions needs {over}{} of memory, and {} is allowed (by --memory, or by the system)",
            bytes(needs.bytes),
            bytes(memory as u128)
        ))
    }

    pub fn report(self) -> ExitCode {
        let (code, message) = match self {
            Self::Bad(message) => (2, message),
            Self::Stopped(message) => (Exit::Stopped as u8, message),
            Self::Interrupted => return crate::interrupt::exit_code().into(),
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

impl From<SampleError> for Failure {
    fn from(error: SampleError) -> Self {
        if error.miss() == Miss::NoSuchBoard { Self::Bad(error.to_string()) } else { Self::Stopped(error.to_string()) }
    }
}

/// Why a temporary file could not be made. The error's own text would name that file, which the user never sees.
pub fn cause(error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::NotFound { "no such folder".into() } else { error.kind().to_string() }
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

pub fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    crate::progress::clear();
    let style = colour.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable_lines(message));
}

/// Messages quote users' text, which must not reach a terminal as it is.
pub fn printable_lines(message: impl Display) -> String {
    message.to_string().split('\n').map(printable).collect::<Vec<_>>().join("\n")
}
