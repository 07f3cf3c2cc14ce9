//! The command that runs a user's program: compiling it, making it work from another folder, and advice if it does not start.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use idastar_kit::wording::printable;
use tempfile::TempDir;

use crate::failure::{Failure, Result, cause};
use crate::source::name_of;

const NO_SHELL: &str = "there is no shell, so write ./NAME for a file here, and each argument apart";

/// Compiles a C or C++ file as judges do, into a folder that holds the binary. `None` for any other program.
pub fn compile(source: &Path) -> Result<Option<(TempDir, PathBuf)>> {
    let compiler = match source.extension().and_then(OsStr::to_str).filter(|_| source.is_file()) {
        Some("cpp" | "cc" | "cxx" | "CPP") => "g++",
        Some("c") => "gcc",
        _ => return Ok(None),
    };
    let failure =
        |error: io::Error| Failure::Bad(format!("cannot run {compiler} on {}: {}", name_of(source), cause(&error)));
    let folder = tempfile::tempdir().map_err(failure)?;
    let binary = path::absolute(folder.path().join("program.exe")).map_err(failure)?;
    // With `./`, no name is taken for an option.
    let mut command = Command::new(compiler);
    command.args(["-O2", "-DONLINE_JUDGE"]).arg(Path::new(".").join(source)).arg("-o").arg(&binary).arg("-lm");
    if command.status().map_err(failure)?.success() {
        Ok(Some((folder, binary)))
    } else {
        Err(Failure::Bad(format!("{} does not compile", name_of(source))))
    }
}

/// The command with the paths in it made absolute, apart from the names in `kept`.
pub fn from_anywhere(command: &[OsString], kept: &[String]) -> Vec<OsString> {
    let absolute = |(index, word): (usize, &OsString)| {
        let path = Path::new(word);
        let is_path = match index {
            // A bare name is looked up in PATH.
            0 => path.components().count() > 1,
            // A bare word that names a folder is more likely a class or a subcommand.
            _ => path.is_file() || path.exists() && (word == "." || word == ".." || path.components().count() > 1),
        };
        let is_kept = kept.iter().any(|name| word == OsStr::new(name));
        path::absolute(path).ok().filter(|_| is_path && !is_kept).map_or_else(|| word.clone(), Into::into)
    };
    command.iter().enumerate().map(absolute).collect()
}

/// What to try where `program` cannot be started.
pub fn advice(program: &Path, is_missing: bool) -> Option<String> {
    if !program.is_file() {
        return is_missing.then(|| NO_SHELL.into());
    } else if is_missing && program.components().count() > 1 {
        return Some("the interpreter that its first line names is missing; has it Windows line ends?".into());
    }
    let for_shell = |path: &Path| shlex::try_quote(&printable(&path.to_string_lossy())).ok().map(String::from);
    let (source, binary) = (for_shell(program)?, for_shell(&Path::new(".").join(program.file_stem()?))?);
    let compiled = |compiler| format!("compile it with `{compiler} {source} -o {binary}`, and put `{binary}` after --");
    let interpreted = |interpreter| format!("put `{interpreter} {source}` after --");
    let how = match &*program.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "rs" => compiled("rustc -O"),
        "py" => interpreted(if cfg!(windows) { "python" } else { "python3" }),
        "java" => interpreted("java"),
        "js" => interpreted("node"),
        "sh" => interpreted("sh"),
        _ => return is_missing.then(|| NO_SHELL.into()),
    };
    Some(format!("it is source code, so {how}"))
}
