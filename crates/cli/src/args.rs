//! The command line. `help` adds what depends on the registry.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use idastar::{Algorithm, Cost, Search};
use idastar_kit::Metric;

use crate::cache::CACHE;
use crate::commands::manual::Page;
use crate::contest::Layout;
use crate::interrupt::CANCEL;

const TWISTY: &str = "Cubes and other permutation puzzles";
const PACKAGE: &str = "A test package";
const MANY: &str = "Many solutions";

#[derive(Parser)]
#[command(
    name = "idastar",
    version,
    after_help = r#"Examples:
  idastar judge scoi2005 input.txt
  idastar generate knights --distance 9 | idastar show knights
  idastar solve cube --scramble "R U R' U'"
  idastar solve klotski board.txt"#
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub resources: Resources,
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Memory for idastar's own tables, over all threads
    #[arg(long, global = true, value_name = "SIZE", default_value = "1GiB", value_parser = size)]
    pub memory: u64,
    /// Neither read nor write the cache of large tables
    #[arg(long, global = true)]
    pub no_cache: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find each board's shortest solution
    #[command(after_help = r#"Examples:
  echo 10110/01.11/10111/01001/00000 | idastar solve knights
  idastar solve fifteen board.txt --timeout 1 --json
  idastar solve cube --scramble "R U R' U'" --only R,U --count"#)]
    Solve(Solve),
    /// Draw the solution, board by board
    #[command(
        after_help = "Examples:\n  idastar generate rotation | idastar show rotation --svg solution.svg\n  idastar generate rush-hour --cases 12 | idastar show rush-hour --sheet cards.html"
    )]
    Show(Show),
    /// Answer a contest problem's input, exactly as its judge expects
    #[command(after_help = "Example:\n  idastar judge scoi2005 input.txt")]
    Judge(Judge),
    /// Find a small input on which your own program fails a contest problem
    #[command(after_help = "Example:\n  idastar stress uva1343 --rounds 50 -- ./my-solver")]
    Stress(Stress),
    /// Say whether an output is right for a contest problem's input
    #[command(after_help = "Example:\n  idastar check poj1077 input.txt my-output.txt")]
    Check(Check),
    /// Write random solvable boards, or test data for a contest problem
    #[command(after_help = "Examples:
  idastar generate scoi2005 --cases 10 --seed 7 --distance 13..17
  idastar generate klotski --like HAAI/HAAI/JBBK/JNOK/P..Q --cases 12 --distance 60..80
  idastar generate poj1077 --tests package --format hydro")]
    Generate(Generate),
    /// Check your own moves on one board
    #[command(after_help = "Example:\n  echo 1 2 3 4 5 6 0 7 8 | idastar verify eight --moves \"R R\"")]
    Verify(Verify),
    /// Compare the heuristics on one board, and IDA* with A* and breadth-first search
    #[command(after_help = "Example:\n  idastar generate knights --distance 15 | idastar explain knights")]
    Explain(Explain),
    /// Count a puzzle's positions at each distance, and find the hardest
    #[command(after_help = "Example:\n  idastar census knights")]
    Census(Census),
    /// Build the strongest tables that fit --memory, and cache them for later runs
    #[command(
        after_help = "Example:\n  idastar prepare cube --memory 3GiB\n  idastar solve cube scrambles.txt --memory 3GiB"
    )]
    Prepare(Prepare),
    /// List the puzzles and the contest problems
    List,
    /// Print a page of the manual
    #[command(after_help = "Example:\n  idastar manual contests")]
    Manual {
        #[arg(default_value = "commands")]
        page: Page,
    },
    /// Write a completion script for your shell
    #[command(after_help = "Example:\n  idastar completions bash > ~/.local/share/bash-completion/completions/idastar")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Boards {
    pub puzzle: PathBuf,
    /// The boards [default: standard input]
    pub file: Option<PathBuf>,
    /// The board that these moves make of the goal
    #[arg(long, value_name = "MOVES", conflicts_with = "file", allow_hyphen_values = true, help_heading = TWISTY)]
    pub scramble: Option<String>,
    /// The goal may be met on any side
    #[arg(long, help_heading = TWISTY)]
    pub any_side: bool,
    /// For solve and verify: turns of this move before and after the solution are free
    #[arg(long, value_name = "MOVE", help_heading = TWISTY)]
    pub adjust: Option<String>,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub time: Time,
}

impl Boards {
    pub fn rules_for_kit(&self) -> idastar_kit::Rules<'_> {
        idastar_kit::Rules { any_side: self.any_side, adjust: self.adjust.as_deref(), ..self.rules.for_kit() }
    }
}

#[derive(Args)]
pub struct Rules {
    /// Another goal, or one that the puzzle names; with / between its rows, it may have another size. For a permutation puzzle, ? is any symbol
    #[arg(long, value_name = "BOARD")]
    pub goal: Option<String>,
    /// What a length counts. Sokoban: moves (the default) or pushes. Cubes: half (the default), quarter or slice turns
    #[arg(long, value_parser = metric(), hide_possible_values = true)]
    pub metric: Option<Metric>,
    /// Solve with just these moves and their powers
    #[arg(long, value_name = "M,M", help_heading = TWISTY)]
    pub only: Option<String>,
}

impl Rules {
    pub fn for_kit(&self) -> idastar_kit::Rules<'_> {
        idastar_kit::Rules {
            goal: self.goal.as_deref(),
            only: self.only.as_deref(),
            metric: self.metric,
            ..Default::default()
        }
    }
}

#[derive(Args)]
pub struct Time {
    /// Give up on a board after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
}

impl Time {
    /// A search that begins now, and obeys the time-out and Ctrl-C.
    #[inline]
    pub fn search(&self) -> Search<'static> {
        let search = Search::new().cancel(&CANCEL);
        self.limited(CACHE.get().map_or(search, |cache| search.cache(cache)))
    }

    /// The search, with the time-out counted from now.
    #[inline(always)]
    pub fn limited<'a>(&self, search: Search<'a>) -> Search<'a> {
        match self.timeout.and_then(|timeout| Instant::now().checked_add(timeout)) {
            Some(deadline) => search.deadline(deadline),
            None => search,
        }
    }
}

#[derive(Args)]
pub struct Contest {
    pub problem: PathBuf,
    /// The most moves of a solution that counts [default: the problem's own]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub limit: Option<Cost>,
}

#[derive(Args)]
pub struct Judge {
    #[command(flatten)]
    pub contest: Contest,
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub contest: Contest,
    /// The problem's input; - for standard input
    pub input: PathBuf,
    /// The output to judge; - for standard input
    pub output: PathBuf,
    /// The jury's answer, which is checked too: exit 3 if it is wrong
    pub answer: Option<PathBuf>,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub boards: Boards,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Report a bad board in its place, and answer the rest
    #[arg(long)]
    pub keep_going: bool,
    /// Look only for solutions of at most N moves
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub limit: Option<Cost>,
    /// Stop at the first solution of at most N moves, which may not be a shortest one
    #[arg(long, value_name = "N", conflicts_with = "many", allow_negative_numbers = true)]
    pub enough: Option<Cost>,
    /// auto, none, or one of the puzzle's own; all give the same answer
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub heuristic: String,
    /// All give the same answer
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = algorithm())]
    pub algorithm: Algorithm,
    /// List every shortest solution
    #[arg(long, group = "many", help_heading = MANY)]
    pub all: bool,
    /// Count the shortest solutions
    #[arg(long, group = "many", help_heading = MANY)]
    pub count: bool,
    /// With --all or --count, for a permutation puzzle: solutions that differ only in the order of commuting moves are one
    #[arg(long, requires = "many", help_heading = MANY)]
    pub distinct: bool,
    /// With --all or --count: also solutions of up to N more moves than the shortest
    #[arg(long, value_name = "N", requires = "many", help_heading = MANY, value_parser = value_parser!(u64).range(..=100), allow_negative_numbers = true)]
    pub extra: Option<Cost>,
    /// Say where the time went: the heuristic, its tables and each iteration
    #[arg(long, conflicts_with = "all")]
    pub stats: bool,
}

#[derive(Args)]
pub struct Prepare {
    pub puzzle: PathBuf,
    #[command(flatten)]
    pub rules: Rules,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Census {
    pub puzzle: PathBuf,
    /// Count what this board reaches; - for standard input [default: count what reaches the goal]
    pub file: Option<PathBuf>,
    /// Stop after this long, with the layers that are finished
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    #[command(flatten)]
    pub rules: Rules,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub boards: Boards,
    /// Write the first board's solution as an animated picture instead; - for standard output
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
    /// With --svg: a still picture of every step, for a slide or a page
    #[arg(long, requires = "svg")]
    pub steps: bool,
    /// Draw the start and the goal, with no answer
    #[arg(long, conflicts_with = "steps")]
    pub question: bool,
    /// Write a page of HTML to print instead: every board as a numbered question, and then the answers
    #[arg(long, value_name = "OUT", conflicts_with_all = ["svg", "question"])]
    pub sheet: Option<PathBuf>,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub boards: Boards,
    /// Print one JSON object
    #[arg(long, conflicts_with = "trace")]
    pub json: bool,
    /// Print the first nodes of the search tree instead
    #[arg(long)]
    pub trace: bool,
    /// Only this heuristic [default: all; with --trace, the classic one]
    #[arg(long, value_name = "NAME")]
    pub heuristic: Option<String>,
    /// The budget of each heuristic [default: 5000000; with --trace, 60]
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
}

#[derive(Args)]
pub struct Generate {
    /// A puzzle, as for solve, or a problem, as for judge
    #[arg(value_name = "PUZZLE|PROBLEM")]
    pub subject: PathBuf,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub cases: u64,
    /// The same seed gives the same boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// The length of the shortest solution; a range includes both ends [default: any]
    #[arg(long, value_name = "D|LO..HI", value_parser = range)]
    pub distance: Option<RangeInclusive<Cost>>,
    /// Only boards with the pieces of this one: a board on one line, or a file that has it
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    pub like: Option<OsString>,
    /// Print one JSON object a line, with the board, its length and its moves
    #[arg(long)]
    pub json: bool,
    /// Only boards with exactly one shortest solution
    #[arg(long)]
    pub unique: bool,
    /// Write each board as moves that lead to it
    #[arg(long, help_heading = TWISTY)]
    pub as_scrambles: bool,
    /// Write a test package instead: 1.in, 1.out and so on, from easy to hard
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cases", "distance", "timeout", "unique", "as_scrambles", "like", "json"], help_heading = PACKAGE)]
    pub tests: Option<PathBuf>,
    /// With --tests: the judge that the package is for [default: only the pairs of files]
    #[arg(long, requires = "tests", help_heading = PACKAGE)]
    pub format: Option<Layout>,
    /// With --format: the judge's time limit for each file [default: the problem's own]
    #[arg(long, value_name = "SECONDS", requires = "format", value_parser = time_limit, allow_negative_numbers = true, help_heading = PACKAGE)]
    pub time_limit: Option<Duration>,
    /// With --tests: the most moves of a solution that counts
    #[arg(long, value_name = "N", requires = "tests", allow_negative_numbers = true, help_heading = PACKAGE)]
    pub limit: Option<Cost>,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub time: Time,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    pub boards: Boards,
    /// The moves, as solve and the judges print them
    #[arg(long, value_name = "M M ...", allow_hyphen_values = true)]
    pub moves: String,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Stress {
    #[command(flatten)]
    pub contest: Contest,
    /// How many input files to try
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..))]
    pub rounds: u64,
    /// The same seed gives the same files
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// Try this file instead, or each .in file of this folder
    #[arg(long, value_name = "FILE|DIR")]
    pub input: Option<PathBuf>,
    /// The processor time that your program may take on one file
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Duration,
    /// More memory than this is a fault of your program, such as 256MiB. --memory is not that: it is for idastar's own tables
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory_limit: Option<u64>,
    /// For freopen: give your program NAME.in, and read NAME.out
    #[arg(long, value_name = "NAME", value_parser = file_stem)]
    pub files: Option<String>,
    /// Your program and its arguments, or a .cpp or .c file to compile; it reads standard input, unless --files is given
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 10 or 0.5")
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|limit| limit.as_millis() > 0).ok_or("a time limit is at least 0.001 seconds")
}

fn metric() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(Metric::ALL.map(Metric::name)).try_map(|name| Metric::named(&name).ok_or("no metric"))
}

/// Reads a number of bytes, such as `512MiB`.
pub fn size(text: &str) -> Result<u64, String> {
    let text = text.trim();
    match (text.parse::<f64>(), text.parse::<ByteSize>()) {
        (Ok(number), Ok(_)) if number < 1e6 => Err(format!("a size needs its unit, such as {text}MiB")),
        (Ok(_), Ok(_)) => Err(format!("a size needs its unit, such as {text}B or 256MiB")),
        (_, size) => size.map(|size| size.as_u64()).or(Err("expected a size with its unit, such as 256MiB".into())),
    }
}

fn file_stem(text: &str) -> Result<String, &'static str> {
    let stem = text.strip_suffix(".in").unwrap_or(text);
    let is_plain =
        !stem.is_empty() && stem.len() <= 200 && !stem.contains(['/', '\\', ':']) && !stem.contains(char::is_control);
    is_plain.then(|| stem.into()).ok_or("expected a name with no folder, such as knight for knight.in and knight.out")
}

fn range(text: &str) -> Result<RangeInclusive<Cost>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (low.parse(), high.parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("expected a number of moves, or a rising range such as 10..15"),
    }
}

fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    let named =
        |name: String| Algorithm::ALL.into_iter().find(|algorithm| algorithm.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Algorithm::ALL.map(Algorithm::name)).map(named)
}
