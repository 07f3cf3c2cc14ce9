//! A fresh copy of this program, which starts the user's and measures it.
//!
//! A process inherits the peak memory of the one that starts it. So `stress`, with its tables, cannot
//! start the program itself. The launcher also outlives a `stress` that is killed, and then ends the program.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wait4::Wait4;

use super::process_tree;

/// The first argument of a launcher. Then come the file for the report, the limits, and the command.
const FLAG: &str = "--launch-for-stress";
const POLL: Duration = Duration::from_millis(2);
/// The stack where there is no memory limit. It is the commonest limit of judges.
#[cfg(unix)]
const USUAL_STACK: u64 = 256 << 20;

/// The words that start a copy of this program. With none, its own file does.
pub static PROGRAM: OnceLock<Vec<OsString>> = OnceLock::new();

#[derive(Serialize, Deserialize)]
pub enum Report {
    Ran {
        /// How it ended, if not well.
        crash: Option<String>,
        usage: Usage,
    },
    NotStarted {
        error: String,
        is_missing: bool,
    },
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    /// Processor time.
    pub time: Duration,
    /// The most resident memory, in bytes.
    pub memory: u64,
}

/// The command that starts a launcher, which ends `program` if it is seen to pass the `limits`.
pub fn command(report: &Path, limits: Usage, program: &[OsString]) -> io::Result<Command> {
    let own = PROGRAM.get().and_then(|words| words.split_first());
    let mut command = Command::new(own.map_or_else(env::current_exe, |(file, _)| Ok(file.into()))?);
    command.args(own.map_or(&[][..], |(_, arguments)| arguments));
    command.arg(FLAG).arg(report).arg(serde_json::to_string(&limits)?).args(program);
    Ok(command)
}

/// The report, unless the launcher was ended before it wrote one.
pub fn report(path: &Path) -> Option<Report> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Does a launcher's work, if this process is one.
pub fn run_if_asked(arguments: &[OsString]) -> Option<u8> {
    let mut arguments = arguments.iter().skip(1);
    arguments.next().filter(|first| *first == FLAG)?;
    let (path, limits, program) =
        (arguments.next()?, serde_json::from_str(arguments.next()?.to_str()?).ok()?, arguments.next()?);
    let report = watch(Command::new(program).args(arguments), limits).unwrap_or_else(|error| Report::NotStarted {
        is_missing: error.kind() == io::ErrorKind::NotFound,
        error: error.to_string(),
    });
    let written = fs::write(path, serde_json::to_vec(&report).expect("a report is plain data"));
    Some(written.is_err().into())
}

fn watch(command: &mut Command, limits: Usage) -> io::Result<Report> {
    #[cfg(unix)]
    let parent = rustix::process::getppid();
    #[cfg(unix)]
    allow_stack(if limits.memory == u64::MAX { USUAL_STACK } else { limits.memory })?;
    // The program's orphans then stay among the launcher's descendants. Where this is refused, they are only not counted.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    let (mut child, mut seen) = (command.spawn()?, Usage::default());
    loop {
        if let Some(end) = child.try_wait4()? {
            let time = end.rusage.utime + end.rusage.stime;
            let usage = Usage { time: time.max(seen.time), memory: end.rusage.maxrss.max(seen.memory) };
            return Ok(Report::Ran { crash: (!end.status.success()).then(|| end.status.to_string()), usage });
        }
        let now = process_tree::usage();
        seen = Usage { time: now.time.max(seen.time), memory: now.memory.max(seen.memory) };
        if seen.time > limits.time || seen.memory > limits.memory {
            child.kill()?;
        }
        #[cfg(unix)]
        if rustix::process::getppid() != parent {
            rustix::process::kill_current_process_group(rustix::process::Signal::KILL)?;
        }
        thread::sleep(POLL);
    }
}

/// Lets the stacks of the programs that this one starts grow so large, or as large as the system allows.
#[cfg(unix)]
fn allow_stack(bytes: u64) -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let Rlimit { current, maximum } = getrlimit(Resource::Stack);
    let current = current.map(|current| bytes.clamp(current, maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(Resource::Stack, Rlimit { current, maximum })?)
}
