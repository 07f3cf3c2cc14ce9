//! A fresh copy of this program, which starts the user's and measures it.
//!
//! A process inherits the peak memory of the one that starts it. So `stress`, with its tables, cannot
//! start the program itself. The launcher also outlives a `stress` that is killed, and then ends the program.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitCode};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use wait4::Wait4;

/// The first argument of a launcher. Then come the file for the report, the memory limit, and the command.
const FLAG: &str = "--launch-for-stress";
const POLL: Duration = Duration::from_millis(1);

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
    pub time: Duration,
    /// The most resident memory, in bytes.
    pub memory: u64,
}

/// The command that starts a launcher, which ends `program` if it is seen to take over `most_memory` bytes.
pub fn command(report: &Path, most_memory: u64, program: &[OsString]) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(FLAG).arg(report).arg(most_memory.to_string()).args(program);
    Ok(command)
}

/// The report, unless the launcher was ended before it wrote one.
pub fn report(path: &Path) -> Option<Report> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Does a launcher's work, if this process is one.
pub fn run_if_asked() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == FLAG)?;
    let (path, most_memory, program) =
        (arguments.next()?, arguments.next()?.to_str()?.parse().ok()?, arguments.next()?);
    let report = watch(Command::new(program).args(arguments), most_memory).unwrap_or_else(|error| Report::NotStarted {
        is_missing: error.kind() == io::ErrorKind::NotFound,
        error: error.to_string(),
    });
    let written = fs::write(path, serde_json::to_vec(&report).expect("a report is plain data"));
    Some(if written.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn watch(command: &mut Command, most_memory: u64) -> io::Result<Report> {
    #[cfg(unix)]
    let parent = rustix::process::getppid();
    let (start, mut child) = (Instant::now(), command.spawn()?);
    loop {
        if let Some(end) = child.try_wait4()? {
            let usage = Usage { time: start.elapsed(), memory: end.rusage.maxrss };
            return Ok(Report::Ran { crash: (!end.status.success()).then(|| end.status.to_string()), usage });
        }
        if most_memory < u64::MAX && peak_memory(&child).is_some_and(|bytes| bytes > most_memory) {
            child.kill()?;
        }
        #[cfg(unix)]
        if rustix::process::getppid() != parent {
            rustix::process::kill_current_process_group(rustix::process::Signal::KILL)?;
        }
        thread::sleep(POLL);
    }
}

/// Only Linux tells this of a process that is still running.
fn peak_memory(child: &Child) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}
