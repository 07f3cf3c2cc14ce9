//! Runs the user's program: directly, and never for too long or too loudly.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use crate::failure::{Failure, Result};
use crate::interrupt::CANCEL;

/// What a program may print beyond twice the right output, and as diagnostics.
const SPARE_OUTPUT: u64 = 1 << 20;
const MOST_ERRORS: u64 = 64 << 20;
const ERRORS_KEPT: u64 = 4096;
const POLL: Duration = Duration::from_millis(2);

pub struct Program<'a> {
    pub command: &'a [OsString],
    pub timeout: Duration,
}

#[derive(PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

/// As the name of a failure: a program that finished failed by its answer.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => write!(f, "Wrong answer"),
            Self::Crashed(status) => write!(f, "Crash ({status})"),
            Self::TimedOut(limit) => write!(f, "Time-out (over {} s)", limit.as_secs_f64()),
            Self::Flooded => write!(f, "Too much output"),
        }
    }
}

pub struct Execution {
    pub ending: Ending,
    pub output: String,
    pub errors: String,
}

impl Program<'_> {
    pub fn run(&self, input: &[u8], expected_bytes: usize) -> Result<Execution> {
        let failure = |error: io::Error| {
            let is_bare = error.kind() == io::ErrorKind::NotFound;
            let hint = if is_bare {
                "; there is no shell, so write ./NAME for a file here, and each argument apart"
            } else {
                ""
            };
            Failure::Bad(format!("cannot run {:?}: {error}{hint}", self.command[0]))
        };
        self.try_run(input, 2 * expected_bytes as u64 + SPARE_OUTPUT).map_err(failure)
    }

    /// Files, unlike pipes, cannot block on a program that does not read or a child that lingers.
    fn try_run(&self, input: &[u8], most_output: u64) -> io::Result<Execution> {
        let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let (mut group, start) = (ProcessGroup::spawn(command)?, Instant::now());
        let ending = loop {
            let status = group.0.try_wait()?;
            if stdout.metadata()?.len() > most_output || stderr.metadata()?.len() > MOST_ERRORS {
                break Ending::Flooded;
            } else if let Some(status) = status {
                break if status.success() { Ending::Finished } else { Ending::Crashed(status) };
            } else if start.elapsed() > self.timeout || CANCEL.is_cancelled() {
                break Ending::TimedOut(self.timeout);
            }
            thread::sleep(POLL);
        };
        drop(group);
        Ok(Execution { ending, output: text(stdout, most_output)?, errors: text(stderr, ERRORS_KEPT)? })
    }
}

fn text(mut file: File, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// A process, which is ended with its children when this is dropped.
struct ProcessGroup(Child);

impl ProcessGroup {
    fn spawn(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Self)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
