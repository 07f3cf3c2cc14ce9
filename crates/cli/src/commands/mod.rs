//! One module a command, each written once for all puzzles.

mod census;
mod explain;
mod generate;
mod judge;
mod show;
mod solve;
mod trace;
mod verify;

use std::io::{self, Write};
use std::path::Path;

use clap::builder::PossibleValuesParser;
use clap::{CommandFactory, ValueEnum, ValueHint};
use idastar::{Outcome, Solution, Stop};
use serde::Serialize;

use crate::args::{Arguments, Boards, Command};
use crate::failure::{Exit, Failure, Result, warn};
use crate::game::{AnyGame, Game, with_game};
use crate::input::{Lines, Reader};
use crate::problem::{ProblemName, with_problem};
use crate::stress;
use crate::wording::{counted, grouped};

pub fn run(Arguments { command, resources }: Arguments) -> Result<Exit> {
    let memory = resources.claim()?;
    let open = |puzzle: &Path| match ProblemName::from_str(&puzzle.to_string_lossy(), true) {
        Ok(_) if !puzzle.exists() => Err(Failure::Bad(format!(
            "{} is a problem, for judge, generate and stress; the puzzles are {}",
            puzzle.display(),
            AnyGame::names().collect::<Vec<_>>().join(", ")
        ))),
        _ => AnyGame::open(puzzle, &[]),
    };
    match &command {
        Command::Judge(args) => with_problem!(args.problem, args.limit, |problem| judge::run(problem, args, memory)),
        Command::Solve(args) => with_game!(open(&args.boards.puzzle)?, |game| solve::run(game, args, memory)),
        Command::Census(args) => with_game!(open(&args.puzzle)?, |game| census::run(game, args, memory)),
        Command::Show(args) => with_game!(open(&args.boards.puzzle)?, |game| show::run(game, args, memory)),
        Command::Explain(args) if args.trace => {
            with_game!(open(&args.boards.puzzle)?, |game| trace::run(game, args, memory))
        }
        Command::Explain(args) => with_game!(open(&args.boards.puzzle)?, |game| explain::run(game, args, memory)),
        Command::Verify(args) => with_game!(open(&args.boards.puzzle)?, |game| verify::run(game, args, memory)),
        Command::Stress(args) => with_problem!(args.problem, None, |problem| stress::run(problem, args, memory)),
        Command::Generate(args) => match ProblemName::from_str(&args.subject.to_string_lossy(), true) {
            Ok(name) => with_problem!(name, None, |problem| generate::input_file(problem, args, memory)),
            Err(_) => {
                let problems = ProblemName::value_variants().iter().filter_map(ValueEnum::to_possible_value);
                let problems: Vec<String> = problems.map(|value| value.get_name().into()).collect();
                with_game!(AnyGame::open(&args.subject, &problems)?, |game| generate::boards(game, args, memory))
            }
        },
        Command::Completions { shell } => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            let offer = |arg: clap::Arg| match arg.get_id().as_str() {
                "puzzle" => {
                    arg.value_parser(PossibleValuesParser::new(AnyGame::names())).value_hint(ValueHint::FilePath)
                }
                _ => arg,
            };
            clap_complete::generate(
                *shell,
                &mut Arguments::command().mut_subcommands(|command| command.mut_args(offer)),
                "idastar",
                &mut script,
            );
            io::stdout().write_all(&script)?;
            Ok(Exit::Answered)
        }
    }
}

impl Boards {
    fn reader<'a, G: Game>(&self, game: &'a G) -> Result<Reader<'a, G>> {
        Ok(Reader::new(game, Lines::open(self.file.as_deref())?))
    }

    /// For the commands that look at one board.
    fn first<G: Game>(&self, game: &G) -> Result<G::State> {
        let (board, total) = self.reader(game)?.first()?;
        if total > 1 {
            warn(format_args!("taking the first of {} boards", grouped(total)));
        }
        Ok(board)
    }
}

/// An outcome in words: a solution's length, or why there is none.
fn summary<G: Game>(game: &G, board: &G::State, outcome: &Outcome<Solution<G::Move>>) -> String {
    match outcome {
        Outcome::Solved(solution) => solved_summary(game, board, solution.moves()),
        Outcome::BeyondLimit { lower_bound } => {
            format!("beyond the limit: needs at least {}", counted(*lower_bound, "move"))
        }
        Outcome::Stopped { reason: Stop::Memory, .. } => {
            "stopped: the heuristic's table does not fit in --memory".into()
        }
        Outcome::Stopped { lower_bound: 0, reason } => format!("stopped, {reason}, before the search could begin"),
        Outcome::Stopped { lower_bound, reason } => {
            format!("stopped, {reason}: needs at least {}", counted(*lower_bound, "move"))
        }
        _ => format!(
            "unsolvable: {}",
            game.why_unsolvable(board).as_deref().unwrap_or("no sequence of moves reaches the goal")
        ),
    }
}

fn solved_summary<G: Game>(game: &G, board: &G::State, moves: &[G::Move]) -> String {
    let centre = game.centre(board, moves).map_or(String::new(), |symbol| format!(", centre {symbol}"));
    counted(moves.len() as u64, "move") + &centre
}

/// One object on one line.
fn write_json(record: &impl Serialize, output: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *output, record)?;
    output.write_all(b"\n")
}

/// An outcome as JSON names it.
fn status<T>(outcome: &Outcome<T>) -> &'static str {
    match outcome {
        Outcome::Solved(_) => "solved",
        Outcome::BeyondLimit { .. } => "beyond-limit",
        Outcome::Unsolvable => "unsolvable",
        _ => "stopped",
    }
}

fn is_stopped<T>(outcome: &Outcome<T>) -> bool {
    matches!(outcome, Outcome::Stopped { .. })
}
