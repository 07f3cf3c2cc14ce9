//! How a command ends: exit codes, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::AnsiColor;
use idastar::table::TooLarge;
use idastar_kit::sample::SampleError;
use idastar_kit::wording::{bytes, grouped, printable};
use idastar_kit::{Message, Miss, Refused, TextError};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// The end of a command that ran its course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Answered = 0,
    FoundFault = 1,
    BadBoard = 2,
    Stopped = 3,
}

/// Why a command did not run its course.
#[derive(Debug)]
pub enum Failure {
    /// Bad input or usage, or output that cannot be written.
    Bad(String),
    /// Bad input, at a place in a file.
    InFile {
        /// The file's name.
        name: String,
        /// The fault, and its place.
        error: TextError,
        /// What may mend it.
        note: Option<String>,
    },
    /// Out of time or memory.
    Stopped(String),
    /// By Ctrl-C or another signal.
    Interrupted,
    /// Nobody reads the output any more.
    Unread,
}

impl Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Bad(message) | Self::Stopped(message) => f.write_str(message),
            Self::InFile { name, error, .. } => write!(f, "{name}:{error}"),
            Self::Interrupted | Self::Unread => f.write_str("interrupted"),
        }
    }
}

impl Failure {
    pub(crate) fn unreadable(name: &str, error: io::Error) -> Self {
        Self::Bad(format!("cannot read {name}: {error}"))
    }

    pub(crate) fn too_large(job: &str, needs: TooLarge, memory: usize) -> Self {
        // The count saturates.
        let states = if needs.states == u128::MAX { "3.4e38".into() } else { grouped(needs.states) };
        let (least, needed, allowed) =
            (if needs.is_exact { "" } else { "at least " }, bytes(needs.bytes), bytes(memory as u128));
        let needs = if needed == allowed { "more memory".into() } else { format!("{least}{needed} of memory") };
        Self::Stopped(format!(
            "{job} of {least}{states} positions needs {needs}, and {allowed} is allowed (by --memory, or by the system)"
        ))
    }

    /// Tells the user, and gives the exit code.
    pub fn report(self) -> u8 {
        let (code, message) = match self {
            Self::Bad(message) => (2, message),
            Self::InFile { name, error, note } => {
                crate::progress::clear();
                let _ = writeln!(anstream::stderr(), "{}", with_caret(&name, &error, note.as_deref()));
                return 2;
            }
            Self::Stopped(message) => (Exit::Stopped as u8, message),
            Self::Interrupted => crate::interrupt::end_by_signal(),
            Self::Unread => return 0,
        };
        tell("error", AnsiColor::Red, message);
        code
    }
}

fn with_caret(name: &str, error: &TextError, note: Option<&str>) -> String {
    let [before, after] = error.excerpt();
    let (line, place) = (format!("{before}{after}"), before.len()..before.len() + after.ceil_char_boundary(1));
    let snippet =
        Snippet::source(&line).line_start(error.line() as usize).annotation(AnnotationKind::Primary.span(place));
    let report = Group::with_title(Level::ERROR.primary_title(format!("{name}:{error}")))
        .elements((!line.trim().is_empty()).then_some(snippet))
        .elements(note.map(|note| Level::NOTE.message(printable(note))));
    Renderer::styled().render(&[report])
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

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Bad(message.to_string())
    }
}

impl From<Refused> for Failure {
    fn from(Refused { options, reason }: Refused) -> Self {
        let flags = Vec::from_iter(options.iter().map(|option| format!("--{}", option.replace('_', "-")))).join(" ");
        Self::Bad(format!("{flags}: {reason}"))
    }
}

impl From<SampleError> for Failure {
    fn from(error: SampleError) -> Self {
        if error.miss == Miss::NoSuchBoard { Self::Bad(error.to_string()) } else { Self::Stopped(error.to_string()) }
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
fn printable_lines(message: impl Display) -> String {
    message.to_string().split('\n').map(printable).collect::<Vec<_>>().join("\n")
}
