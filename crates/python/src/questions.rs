//! What Python asks about a puzzle, and the replies. Boards travel as text, and moves by name.

use std::time::{Duration, Instant};

use idastar::{Algorithm, Cancel, Cost, Outcome, Search};
use idastar_cli::host::BeamMemory;
use idastar_kit::answer::{Record, summary};
use idastar_kit::picture::{Storyboard, animation};
use idastar_kit::sample::{SampleError, Sampler, Series};
use idastar_kit::{AnyBoard, Case, Miss, Name, Reader, TextError, Verification};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::engine::OpenPuzzle;

#[derive(Deserialize)]
pub struct Question {
    /// In seconds, for each search.
    timeout: Option<f64>,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Kind {
    /// With a `batch`, these are some of about so many boards, and other threads have the rest.
    Solve {
        boards: Vec<String>,
        batch: Option<u64>,
        limit: Option<Cost>,
        enough: Option<Cost>,
        algorithm: String,
    },
    Verify {
        board: String,
        moves: String,
    },
    Distances {
        board: String,
    },
    Apply {
        board: String,
        moves: String,
    },
    Read {
        text: String,
    },
    Generate {
        count: u64,
        seed: u64,
        distance: Option<(Cost, Cost)>,
        like: Option<String>,
        unique: bool,
    },
    Draw {
        board: String,
        moves: Vec<String>,
        title: String,
    },
}

/// Python raises an exception for it, whose class depends on the `fault`.
#[derive(Default, Serialize)]
pub struct Refusal {
    fault: &'static str,
    message: String,
    line: Option<u64>,
    column: Option<usize>,
    /// The boards that were found before a stop.
    boards: Vec<String>,
}

impl Refusal {
    fn new(fault: &'static str, message: String) -> Self {
        Self { fault, message, ..Self::default() }
    }

    pub fn option(message: String) -> Self {
        Self::new("option", message)
    }

    pub fn of_text(fault: &'static str, source: &str, error: &TextError) -> Self {
        let (line, column) = (error.line(), error.column());
        let message = format!("{source}line {line}, column {column}: {}", error.message());
        Self { line: Some(line), column: Some(column), ..Self::new(fault, message) }
    }
}

impl From<TextError> for Refusal {
    fn from(error: TextError) -> Self {
        Self::of_text("board", "", &error)
    }
}

impl From<SampleError> for Refusal {
    fn from(error: SampleError) -> Self {
        Self::new(if error.miss == Miss::NoSuchBoard { "option" } else { "stopped" }, error.to_string())
    }
}

/// `{"Ok": …}` or `{"Err": …}`.
pub fn as_text(reply: Result<impl Serialize, Refusal>) -> String {
    serde_json::to_string(&reply).expect("a reply is plain data")
}

pub fn algorithm_named(name: &str) -> Result<Algorithm, String> {
    let known = Algorithm::ALL.into_iter().find(|algorithm| algorithm.name() == name);
    known.ok_or_else(|| format!("algorithm: expected one of {}", Algorithm::ALL.map(Algorithm::name).join(", ")))
}

/// `None` for no limit, or one too far off to matter.
pub fn deadline_after(timeout: Option<f64>) -> Option<Instant> {
    Instant::now().checked_add(Duration::try_from_secs_f64(timeout?).ok()?)
}

impl Question {
    pub fn answer(self, puzzle: &OpenPuzzle, cancel: &Cancel) -> String {
        let (game, solver, reader) = (puzzle.game(), puzzle.solver(), || Reader::new(puzzle.game().notation()));
        let timed = || {
            let search = Search::new().cancel(cancel);
            deadline_after(self.timeout).map_or(search, |deadline| search.deadline(deadline))
        };
        let search = || puzzle.cache.as_ref().map_or_else(timed, |cache| timed().cache(cache)).parallel(true);
        let read = |text: &str| reader().read_one(text).map(|case| case.board);
        let reply = || -> Result<Value, Refusal> {
            Ok(match &self.kind {
                Kind::Solve { boards, batch, limit, enough, algorithm } => {
                    let (algorithm, mut reader) = (algorithm_named(algorithm).map_err(Refusal::option)?, reader());
                    let solve = |text: &String| {
                        let search = search().algorithm(algorithm).max_cost(limit.unwrap_or(Cost::MAX));
                        let search = batch.map_or(search, |batch| search.parallel(false).batch(batch.max(2)));
                        let search =
                            BeamMemory::out_of(puzzle.memory).give(enough.map_or(search, |cost| search.enough(cost)));
                        reader.read_one(text).map(|case| record(puzzle, &case, &search)).map_err(Refusal::from)
                    };
                    json!(Vec::from_iter(boards.iter().take_while(|_| !cancel.is_cancelled()).map(solve)))
                }
                Kind::Verify { board, moves } => {
                    let board = read(board)?;
                    json!(Verification::new(game, &board, moves, |length| solver.verdict(
                        &board,
                        length as usize,
                        &search()
                    )))
                }
                Kind::Distances { board } => distances(puzzle, &read(board)?, &search())?,
                Kind::Apply { board, moves } => {
                    let mut board = read(board)?;
                    game.play(&mut board, moves).map_err(|reason| Refusal::new("move", reason.to_string()))?;
                    game.write(&board).into()
                }
                Kind::Read { text } => game.notation().read_all(text)?.iter().map(|board| game.write(board)).collect(),
                &Kind::Generate { count, seed, distance, ref like, unique } => {
                    let sampler = Sampler::new(game, seed, puzzle.memory).limits(&timed);
                    let mut sampler = match like {
                        Some(text) => sampler.like(&read(text)?, distance.map(|(_, high)| high))?,
                        None => sampler,
                    };
                    let series = Series {
                        count,
                        distances: distance.map(|(low, high)| low..=high),
                        is_unique: unique,
                        is_spread: false,
                    };
                    sampler.check_range(&series)?;
                    let mut boards = Vec::new();
                    while (boards.len() as u64) < count && !cancel.is_cancelled() {
                        match sampler.next_of(&series, count - boards.len() as u64) {
                            Ok(next) => boards.extend(next.iter().map(|board| game.write(board))),
                            Err(error) => return Err(Refusal { boards, ..error.into() }),
                        }
                    }
                    boards.into()
                }
                Kind::Draw { board, moves, title } => {
                    let (board, moves) = (read(board)?, Vec::from_iter(moves.iter().map(Name::from)));
                    Storyboard::new(game, &board, &moves).map(|storyboard| animation(&storyboard, title)).into()
                }
            })
        };
        as_text(reply())
    }
}

/// What `solve --json` prints, with the board and the same in words.
fn record(puzzle: &OpenPuzzle, Case { board, title, .. }: &Case<AnyBoard>, search: &Search<'_>) -> Value {
    let (game, rules, answer) = (puzzle.game(), puzzle.rules(), puzzle.solver().solve(board, search));
    let moves = answer.report.moves().filter(|_| rules.any_side || rules.adjust.is_some());
    let ending = moves.and_then(|moves| game.ending(board, moves));
    let record = Record::new(game, 1, &answer).with_title(title.as_deref());
    let mut record = json!(record.with_ending(ending.as_ref(), &rules.freedom()));
    (record["board"], record["message"]) = (game.write(board).into(), summary(game, board, &answer).into());
    record
}

/// For each legal move, its name and the distance after it.
fn distances(puzzle: &OpenPuzzle, board: &AnyBoard, search: &Search<'_>) -> Result<Value, Refusal> {
    let after = |(index, name): (usize, Name<'_>)| {
        let mut child = board.clone();
        puzzle.game().apply(&mut child, index);
        match puzzle.solver().cost(&child, search) {
            Outcome::Stopped { reason, .. } => {
                Err(Refusal::new("stopped", format!("stopped, {reason}, at the move {name}")))
            }
            outcome => Ok(json!([name, outcome.solved()])),
        }
    };
    puzzle.game().moves(board).into_iter().enumerate().map(after).collect()
}
