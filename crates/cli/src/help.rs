//! Fits the arguments and their help to what the registry holds.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, Resettable};
use clap::{Arg, Command, CommandFactory, FromArgMatches, ValueHint};
use clap_complete::Shell;
use idastar_kit::{ProblemName, Registry};

use crate::args::Arguments;
use crate::failure::{Exit, Failure, Result};

/// The arguments, or `None` once the help or the version has been printed.
pub fn parse(registry: &Registry, arguments: &[OsString]) -> Result<Option<Arguments>> {
    let parse = |command: Command| {
        command.try_get_matches_from(arguments).and_then(|matches| Arguments::from_arg_matches(&matches))
    };
    // Only help and errors need the descriptions, which would slow every start.
    let error = match parse(Arguments::command()).or_else(|_| parse(command_line(registry, arguments))) {
        Ok(arguments) => return Ok(Some(arguments)),
        Err(error) => error,
    };
    let text = error.render().to_string();
    match text.strip_prefix("error: ") {
        Some(message) => Err(Failure::Bad(message.trim_end().into())),
        None if error.use_stderr() => error.exit(),
        None => Ok(error.print().and_then(|()| io::stdout().flush()).map(|()| None)?),
    }
}

pub fn write_completions(registry: &Registry, arguments: &[OsString], shell: Shell) -> Result<Exit> {
    let offer = |arg: Arg| match arg.get_id().as_str() {
        "puzzle" => arg.value_parser(PossibleValuesParser::new(registry.puzzles())).value_hint(ValueHint::FilePath),
        "problem" => arg.value_parser(PossibleValuesParser::new(
            registry.problems().map(|problem| problem.name).chain(registry.puzzles()),
        )),
        _ => arg,
    };
    let mut command = command_line(registry, arguments).mut_subcommands(|command| command.mut_args(offer));
    // The generator panics if it cannot write, so it gets a vector.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, program_name(arguments), &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Answered)
}

/// As it was typed, and with no `.exe`.
fn program_name(arguments: &[OsString]) -> String {
    arguments.first().and_then(|path| std::path::Path::new(path).file_stem()?.to_str()).unwrap_or("idastar").into()
}

/// What a command takes as its puzzle.
pub fn puzzles(registry: &Registry) -> String {
    const MOST_NAMED: usize = 9;
    let more = registry.puzzles().nth(MOST_NAMED).map(|_| "another from the command `list`");
    let definition = registry.kinds().next().map(|_| "or the path of a definition");
    registry.puzzles().take(MOST_NAMED).chain(more).chain(definition).collect::<Vec<_>>().join(", ")
}

fn command_line(registry: &Registry, arguments: &[OsString]) -> Command {
    let puzzles = puzzles(registry);
    let problems = String::from_iter(registry.problems().map(problem_line))
        + "Any puzzle, as for solve: a count and boards, and for each its length or -1";
    let describe = |arg: Arg| match arg.get_id().as_str() {
        "puzzle" => arg.help(&puzzles),
        "problem" => arg.help(&problems),
        _ => arg,
    };
    let fit = |command: Command| without_foreign_example(command, registry).mut_args(describe);
    let about = format!("Provably shortest solutions to {}, by IDA*", registry.subject());
    without_foreign_example(Arguments::command(), registry)
        .bin_name(program_name(arguments))
        .about(about)
        .mut_subcommands(fit)
}

fn problem_line(ProblemName { name, aliases, title, .. }: ProblemName) -> String {
    let also = if aliases.is_empty() { String::new() } else { format!(" (also {})", aliases.join(", ")) };
    format!("{name}: {title}{also}\n")
}

/// Drops an example that names nothing in the registry, as in a program with puzzles of its own.
fn without_foreign_example(command: Command, registry: &Registry) -> Command {
    let example = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut names =
        registry.puzzles().chain(registry.problems().map(|problem| problem.name)).chain(["manual", "completions"]);
    let is_usable = names.any(|name| example.split_whitespace().any(|word| word == name));
    if is_usable { command } else { command.after_help(Resettable::Reset) }
}
