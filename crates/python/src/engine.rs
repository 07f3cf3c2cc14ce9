//! An open puzzle with its tables, and the threads that answer questions about it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use idastar::Cache;
use idastar_cli::host::{self, BeamMemory, Claim, Failure};
use idastar_kit::{AnyGame, AnySolver, Metric, Random, Rules};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::questions::{Question, Refusal, as_text};
use crate::workers::{Job, Lease, OfProcess, Pools};

/// The keyword arguments of `Puzzle`.
#[derive(Deserialize)]
struct Options {
    goal: Option<String>,
    only: Option<String>,
    metric: Option<String>,
    any_side: bool,
    adjust: Option<String>,
    heuristic: String,
    memory: u64,
    threads: Option<u16>,
    cache: bool,
}

impl Options {
    fn rules(&self) -> Result<Rules<'_>, Refusal> {
        let unknown =
            || Refusal::option(format!("metric: expected one of {}", Metric::ALL.map(Metric::name).join(", ")));
        let metric = self.metric.as_deref().map(|name| Metric::named(name).ok_or_else(unknown)).transpose()?;
        let (goal, only, adjust) = (self.goal.as_deref(), self.only.as_deref(), self.adjust.as_deref());
        Ok(Rules { goal, only, metric, any_side: self.any_side, adjust })
    }
}

type BoxedSolver<'a> = Box<dyn AnySolver + 'a>;

self_cell::self_cell!(
    struct GameAndSolver {
        owner: Box<dyn AnyGame>,
        #[covariant]
        dependent: BoxedSolver,
    }
);

pub struct OpenPuzzle {
    parts: GameAndSolver,
    options: Options,
    pub memory: usize,
    pub cache: Option<Cache>,
}

impl OpenPuzzle {
    fn new(name: PathBuf, options: Options, memory: usize) -> Result<Self, Refusal> {
        let game = host::open(&idastar_catalogue::registry(), &name, false).map_err(|failure| match failure {
            Failure::InFile { name, error, .. } => Refusal::of_text("definition", &format!("{name}: "), &error),
            other => Refusal::option(other.to_string()),
        })?;
        let refuse = |refused: idastar_kit::Refused| {
            Refusal::option(format!("{}: {}", refused.options.join(", "), refused.reason))
        };
        let (game, for_tables) =
            (options.rules()?.apply(game).map_err(refuse)?, memory - BeamMemory::out_of(memory).total);
        let parts = GameAndSolver::try_new(game, |game| game.solver(&options.heuristic, for_tables));
        let cache = host::usual_cache().filter(|_| options.cache);
        Ok(Self { parts: parts.map_err(|reason| Refusal::option(reason.to_string()))?, options, memory, cache })
    }

    pub fn game(&self) -> &dyn AnyGame {
        &**self.parts.borrow_owner()
    }

    pub fn solver(&self) -> &dyn AnySolver {
        &**self.parts.borrow_dependent()
    }

    pub fn rules(&self) -> Rules<'_> {
        self.options.rules().unwrap_or_default()
    }
}

#[pyclass(frozen, module = "idastar._core")]
pub struct Engine {
    inner: OfProcess<(Arc<OnceLock<OpenPuzzle>>, Arc<Pools>)>,
    /// The reply to the opening: the threads, and what the puzzle's boards are like.
    #[pyo3(get)]
    opening: String,
}

/// The threads of one call.
#[pyclass(frozen, module = "idastar._core")]
pub struct Session(OfProcess<(Arc<OnceLock<OpenPuzzle>>, Arc<Lease>)>);

fn shape(game: &dyn AnyGame) -> Value {
    let goal = game.solved_board(&mut Random::new(0));
    let drawing = game.drawing(&goal);
    let has_levels = drawing.as_ref().is_some_and(|drawing| drawing.is_level);
    let grid = drawing.map(|drawing| drawing.grid).filter(|_| !has_levels);
    let (rows, columns, cells) = grid.map_or((0, 0, 0), |grid| (grid.rows(), grid.columns(), grid.places().len()));
    json!({ "rows": rows, "columns": columns, "cells": cells, "has_levels": has_levels, "is_twisty": game.twisty().is_some() })
}

fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> PyResult<T> {
    serde_json::from_str(text).map_err(|error| PyValueError::new_err(format!("an argument is out of range: {error}")))
}

#[pymethods]
impl Engine {
    #[new]
    fn new(py: Python<'_>, name: PathBuf, options: &str) -> PyResult<Self> {
        let options: Options = from_json(options)?;
        let Claim { threads, memory, .. } = Claim::new(options.threads, options.memory);
        let (puzzle, pools) = (Arc::new(OnceLock::new()), Pools::new(threads));
        let slot = Arc::clone(&puzzle);
        let open = move |_: &_| {
            let opened = OpenPuzzle::new(name, options, memory).map(|opened| slot.get_or_init(|| opened));
            as_text(opened.map(|puzzle| json!([threads, shape(puzzle.game())])))
        };
        let job = pools.lease()?.start(open);
        Ok(Self { opening: job.wait(py)?, inner: OfProcess::new((puzzle, pools)) })
    }

    fn session(&self) -> PyResult<Session> {
        let (puzzle, pools) = self.inner.get()?;
        Ok(Session(OfProcess::new((Arc::clone(puzzle), pools.lease()?))))
    }

    /// Starts on one question, with threads of its own.
    fn ask(&self, question: &str) -> PyResult<Job> {
        self.session()?.ask(question)
    }
}

#[pymethods]
impl Session {
    /// Starts on a question, once those before it have a thread.
    fn ask(&self, question: &str) -> PyResult<Job> {
        let ((puzzle, lease), question) = (self.0.get()?, from_json::<Question>(question)?);
        let puzzle = Arc::clone(puzzle);
        Ok(lease.start(move |cancel| question.answer(puzzle.get().expect("only an open puzzle is asked"), cancel)))
    }
}
