//! Runs the user's program: with no shell, and never for too long or too loudly.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fmt, path, thread};

use idastar_kit::wording::bytes;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::command;
use super::launcher::{self, Report, Usage};
use crate::args::Stress;
use crate::failure::{Failure, Result, cause};
use crate::interrupt::CANCEL;
use crate::source::{name_of, text_of};

/// What a program may print beyond twice the right output, and as diagnostics.
const SPARE_OUTPUT: u64 = 1 << 20;
const MOST_ERRORS: u64 = 64 << 20;
const ERRORS_KEPT: u64 = 4096;
const POLL: Duration = Duration::from_millis(2);

pub struct Program<'a> {
    args: &'a Stress,
    command: Vec<OsString>,
    /// The names of its input and output files, if it does not use the standard streams.
    files: Option<[String; 2]>,
    /// Holds the program, if it was compiled here.
    _compiled: Option<tempfile::TempDir>,
}

#[derive(PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed(String),
    TimedOut(Duration),
    /// It reached the wall limit.
    Idle(Duration),
    OutOfMemory {
        used: u64,
        limit: u64,
    },
    Flooded,
}

/// As the name of a failure: a program that finished failed by its answer.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => write!(f, "Wrong answer"),
            Self::Crashed(status) => write!(f, "Crash ({status})"),
            Self::TimedOut(limit) => write!(f, "Time-out (over {} s of processor time)", limit.as_secs_f64()),
            Self::Idle(limit) => write!(f, "Time-out (not finished after {} s on the clock)", limit.as_secs_f64()),
            &Self::OutOfMemory { used, limit } => {
                write!(f, "Too much memory ({}, over the limit of {})", bytes(used.into()), bytes(limit.into()))
            }
            Self::Flooded => write!(f, "Too much output"),
        }
    }
}

pub struct Execution {
    pub ending: Ending,
    pub usage: Usage,
    /// `None` if the program did not write its output file.
    pub output: Option<String>,
    pub errors: String,
}

/// The temporary files of one run. Files, unlike pipes, cannot block on a program that does not
/// read or a child that lingers.
struct Scratch {
    folder: tempfile::TempDir,
    stdin: File,
    stdout: File,
    stderr: File,
}

impl<'a> Program<'a> {
    pub fn new(args: &'a Stress) -> Result<Self> {
        let files = args.files.as_ref().map(|name| [format!("{name}.in"), format!("{name}.out")]);
        let mut command = command::from_anywhere(&args.command, files.as_ref().map_or(&[], |files| files));
        let compiled = command::compile(Path::new(&args.command[0]))?.map(|(folder, binary)| {
            command[0] = binary.into();
            folder
        });
        Ok(Self { args, command, files, _compiled: compiled })
    }

    pub fn run(&self, input: &[u8], expected_bytes: usize) -> Result<Execution> {
        let scratch = self.prepare(input).map_err(|error| {
            let (folder, variable) = (name_of(&env::temp_dir()), if cfg!(windows) { "TMP" } else { "TMPDIR" });
            Failure::Bad(format!(
                "cannot use the temporary folder {folder}: {}; set {variable} to another",
                cause(&error)
            ))
        })?;
        let launched = self.launch(&scratch, 2 * expected_bytes as u64 + SPARE_OUTPUT);
        launched.map_err(|error| Failure::Bad(format!("cannot start a process to watch your program: {error}")))?
    }

    fn prepare(&self, input: &[u8]) -> io::Result<Scratch> {
        let folder = tempfile::tempdir_in(path::absolute(env::temp_dir())?)?;
        let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        let work = folder.path().join(WORK);
        fs::create_dir(&work)?;
        match &self.files {
            Some([name, _]) => fs::write(work.join(name), input)?,
            None => stdin.write_all(input).and_then(|()| stdin.rewind())?,
        }
        Ok(Scratch { folder, stdin, stdout, stderr })
    }

    /// The outer error is the launcher's, and the inner one the program's.
    fn launch(&self, scratch: &Scratch, most_output: u64) -> io::Result<Result<Execution>> {
        let Scratch { folder, stdin, stdout, stderr } = scratch;
        let (report, work) = (folder.path().join("report"), folder.path().join(WORK));
        let (output_file, timeout) = (self.files.as_ref().map(|[_, name]| work.join(name)), self.args.timeout);
        let limit = self.args.memory_limit.unwrap_or(u64::MAX);
        // A busy machine gives a program only part of the clock's time.
        let wall_limit = timeout.saturating_mul(3).saturating_add(Duration::from_secs(2));
        let mut command = launcher::command(&report, Usage { time: timeout, memory: limit }, &self.command)?;
        command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        command.current_dir(&work).env("PWD", &work);
        if env::var_os("CLASSPATH").is_none() {
            // `java Main` looks for its class in the current folder.
            command.env("CLASSPATH", env::current_dir()?);
        }

        let (mut group, start) = (ProcessGroup::spawn(command)?, Instant::now());
        let ending = loop {
            let status = group.0.try_wait()?;
            let written = output_file.as_ref().and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
            let (printed, errors) = (stdout.metadata()?.len(), stderr.metadata()?.len());
            // Beside an output file, the standard output is only for diagnostics.
            let output = if self.files.is_some() { written } else { printed };
            if output > most_output || printed.max(errors) > MOST_ERRORS.max(most_output) {
                break Ending::Flooded;
            } else if let Some(status) = status {
                break if status.success() { Ending::Finished } else { Ending::Crashed(status.to_string()) };
            } else if start.elapsed() > wall_limit || CANCEL.is_cancelled() {
                break Ending::Idle(wall_limit);
            }
            thread::sleep(POLL);
        };
        drop(group);

        let (ending, usage) = match launcher::report(&report).filter(|_| ending == Ending::Finished) {
            None => (ending, Usage::default()),
            Some(Report::NotStarted { error, is_missing }) => return Ok(Err(self.not_started(&error, is_missing))),
            Some(Report::Ran { usage, .. }) if usage.memory > limit => {
                (Ending::OutOfMemory { used: usage.memory, limit }, usage)
            }
            Some(Report::Ran { usage, .. }) if usage.time > timeout => (Ending::TimedOut(timeout), usage),
            Some(Report::Ran { crash, usage }) => (crash.map_or(Ending::Finished, Ending::Crashed), usage),
        };
        let output = match output_file {
            None => Some(text(stdout, most_output)?),
            Some(path) => path.is_file().then(|| text(&File::open(path)?, most_output)).and_then(io::Result::ok),
        };
        Ok(Ok(Execution { ending, usage, output, errors: text(stderr, ERRORS_KEPT)? }))
    }

    fn not_started(&self, error: &str, is_missing: bool) -> Failure {
        let program = &self.args.command[0];
        let advice =
            command::advice(Path::new(program), is_missing).map_or(String::new(), |advice| format!("; {advice}"));
        Failure::Bad(format!("cannot run {program:?}: {error}{advice}"))
    }
}

/// The subfolder in which the program runs, so that what it writes harms none of the user's files.
const WORK: &str = "work";

fn text(mut file: &File, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(text_of(&bytes))
}

/// A process, which is ended with all its children when this is dropped.
struct ProcessGroup(Box<dyn ChildWrapper>);

impl ProcessGroup {
    fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}
