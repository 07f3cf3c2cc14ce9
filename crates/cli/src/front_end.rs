//! Where a puzzle's type is erased: each is wrapped with the commands, compiled for it.

use idastar_kit::wording::printable;
use idastar_kit::{FrontEnd, Game, Problem, with_goal};

use crate::args::Command;
use crate::commands::{census, check, explain, generate, judge, package, show, solve, trace, verify};
use crate::failure::{Exit, Failure, Result};
use crate::stress;

/// The command line, as the front end of a [`Registry`](idastar_kit::Registry).
#[derive(Debug)]
#[non_exhaustive]
pub struct Cli;

type Commands = Box<dyn FnOnce(&Command, usize) -> Result<Exit>>;

/// A puzzle or a problem, ready for one command.
pub struct Subject(Commands);

impl Subject {
    pub(crate) fn run(self, command: &Command, memory: usize) -> Result<Exit> {
        self.0(command, memory)
    }
}

impl FrontEnd for Cli {
    type Puzzle = Subject;
    type Problem = Subject;

    fn puzzle<G: Game>(game: G) -> Subject {
        Subject(Box::new(move |command, memory| run_on_puzzle(game, command, memory)))
    }

    fn problem<P: Problem>(problem: P) -> Subject {
        Subject(Box::new(move |command, memory| match command {
            _ if command.goal().is_some() => {
                Err(Failure::Bad("--goal: a problem's goal is set by its statement".into()))
            }
            Command::Judge(args) => judge::run(problem, args, memory),
            Command::Check(args) => check::run(&problem, args, memory),
            Command::Generate(args) => match &args.tests {
                Some(folder) => package::run(&problem, folder, args.seed, memory),
                None => generate::input_file(&problem, args, memory),
            },
            Command::Stress(args) => stress::run(&problem, args, memory),
            _ => unreachable!("no other command names a problem"),
        }))
    }
}

fn run_on_puzzle<G: Game>(mut game: G, command: &Command, memory: usize) -> Result<Exit> {
    if let Some(goal) = command.goal() {
        game = with_goal(&game, goal).map_err(|reason| Failure::Bad(format!("--goal: {}", printable(&reason))))?;
    }
    match command {
        Command::Solve(args) => solve::run(&game, args, memory),
        Command::Census(args) => census::run(&game, args, memory),
        Command::Show(args) => show::run(&game, args, memory),
        Command::Explain(args) if args.trace => trace::run(&game, args, memory),
        Command::Explain(args) => explain::run(&game, args, memory),
        Command::Generate(args) => generate::boards(&game, args, memory),
        Command::Verify(args) => verify::run(&game, args, memory),
        _ => unreachable!("no other command names a puzzle"),
    }
}
