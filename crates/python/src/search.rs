//! The core's search, on a problem that is given as Python's functions.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use idastar::{Algorithm, Cancel, Cost, OrderedCost, Outcome, PathReport, Progress, Search, Stop};
use idastar_cli::host::Claim;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::daemons::DaemonSearch;
use crate::questions::{algorithm_named, deadline_after};
use crate::states::{Number, Problem, State, check_comparisons};

/// Where all answers are known, no Python runs. Other threads and Ctrl-C then get their turn once in so many states.
const STATES_PER_PAUSE: u32 = 1 << 16;
/// What the search itself keeps of a state.
const SEARCH_BYTES_PER_STATE: usize = 80;

/// A type in which a search adds up its costs. It begins with whole numbers, and begins again if it meets a float.
trait Sum: OrderedCost + for<'py> IntoPyObject<'py> {
    fn of(number: Number) -> Option<Self>;
    /// The greatest that is within a limit.
    fn at_most(limit: Number) -> Self;
}

impl Sum for u64 {
    fn of(number: Number) -> Option<Self> {
        match number {
            Number::Whole(whole) => Some(whole),
            Number::Float(float) => float.is_infinite().then_some(u64::MAX),
        }
    }

    fn at_most(limit: Number) -> Self {
        match limit {
            Number::Whole(whole) => whole,
            Number::Float(float) => float as u64,
        }
    }
}

impl Sum for f64 {
    fn of(number: Number) -> Option<Self> {
        Some(Self::at_most(number))
    }

    fn at_most(limit: Number) -> Self {
        match limit {
            Number::Whole(whole) => whole as f64,
            Number::Float(float) => float,
        }
    }
}

/// Why a search was broken off from within its closures.
enum Break {
    Error(PyErr),
    Float,
    /// With the bound that had been proved by then.
    OutOfTime(Cost),
}

struct Attempt<'a, 'py> {
    problem: &'a Problem<'py>,
    deadline: Option<Instant>,
    max_nodes: u64,
    daemon: Option<&'a DaemonSearch>,
    cancel: Cancel,
    progress: Progress,
    broken: RefCell<Option<Break>>,
    states: Cell<u32>,
}

impl<'py> Attempt<'_, 'py> {
    fn break_off(&self, reason: Break) {
        self.broken.borrow_mut().get_or_insert(reason);
        self.cancel.cancel();
    }

    /// A closure cannot fail. So it notes its fault, and the search's outcome is then not used.
    fn unless_broken<T>(&self, work: impl FnOnce() -> PyResult<T>) -> Option<T> {
        (!self.cancel.is_cancelled()).then(work)?.map_err(|error| self.break_off(Break::Error(error))).ok()
    }

    /// The search looks at the clock only once in many nodes, and each call of Python may be slow.
    fn check_time(&self) -> PyResult<()> {
        self.daemon.map_or(Ok(()), DaemonSearch::check)?;
        if self.deadline.is_none_or(|deadline| Instant::now() < deadline) {
            return Ok(());
        }
        self.break_off(Break::OutOfTime(self.progress.bound()));
        Err(PyValueError::new_err("out of time"))
    }

    fn sum<C: Sum>(&self, number: Number) -> C {
        C::of(number).unwrap_or_else(|| {
            self.break_off(Break::Float);
            C::from_key(0)
        })
    }

    fn run<C: Sum>(&self, search: Search<'_>, start: &State<'py>, limit: Option<Number>) -> PathReport<State<'py>, C> {
        let (problem, py, check) = (self.problem, start.object().py(), || self.check_time());
        let successors = |state: &State<'py>| {
            let steps = self.unless_broken(|| {
                if self.states.replace(self.states.get().wrapping_add(1)).is_multiple_of(STATES_PER_PAUSE) {
                    py.detach(|| ());
                    py.check_signals().and_then(|()| check_comparisons()).and_then(|()| check())?;
                }
                problem.steps(state, check)
            });
            let mut index = 0;
            std::iter::from_fn(move || {
                let (next, cost) = steps.as_ref()?.get(index)?;
                index += 1;
                Some((next.clone(), self.sum(*cost)))
            })
        };
        let estimate = |state: &State<'py>| {
            self.sum(self.unless_broken(|| problem.estimate(state, check)).unwrap_or(Number::Whole(0)))
        };
        let is_goal = |state: &State<'py>| self.unless_broken(|| problem.is_goal(state)).unwrap_or(false);
        let search = search.cancel(&self.cancel).progress(&self.progress);
        let search = search.max_cost(limit.map_or(Cost::MAX, |limit| C::at_most(limit).to_key()));
        let run = |search: Search<'_>| search.cheapest_path(start, &successors, &estimate, &is_goal);
        if search.chosen_algorithm() != Algorithm::Auto {
            return run(search);
        }
        // The calls of Python take most of the time, and A* makes the fewest. So it goes alone until the memory is full.
        let report = run(search.algorithm(Algorithm::AStar));
        match report.outcome {
            Outcome::Stopped { reason: Stop::Memory, .. } => {
                run(search.max_nodes(self.max_nodes.saturating_sub(report.nodes)))
            }
            _ => report,
        }
    }
}

/// The path, if there is one; its cost, or the bound that was proved; and why the search was stopped, if it was.
type Ending<'py> = (Option<Vec<Bound<'py, PyAny>>>, Bound<'py, PyAny>, Option<String>);

#[derive(Clone, Copy)]
struct Limits<'a> {
    max_cost: Option<Number>,
    max_nodes: u64,
    deadline: Option<Instant>,
    daemon: Option<&'a DaemonSearch>,
}

/// `None` if the costs are not all of this type.
fn attempt<'py, C: Sum>(
    (problem, start): (&Problem<'py>, &State<'py>),
    search: Search<'_>,
    Limits { max_cost: limit, max_nodes, deadline, daemon }: Limits<'_>,
) -> PyResult<Option<Ending<'py>>> {
    let ((cancel, progress, broken, states), py) = (Default::default(), start.object().py());
    let attempt = Attempt { problem, deadline, max_nodes, daemon, cancel, progress, broken, states };
    let report = attempt.run::<C>(deadline.map_or(search, |deadline| search.deadline(deadline)), start, limit);
    check_comparisons()?;
    let stopped =
        |key, reason: Stop| Ok(Some((None, C::from_key(key).into_bound_py_any(py)?, Some(reason.to_string()))));
    match (attempt.broken.take(), report.outcome) {
        (Some(Break::Error(error)), _) => Err(error),
        (Some(Break::Float), _) => Ok(None),
        (Some(Break::OutOfTime(bound)), _) => stopped(bound, Stop::Deadline),
        (None, Outcome::Stopped { lower_bound, reason }) => stopped(lower_bound, reason),
        (None, Outcome::Solved((path, _))) => {
            let objects = path.iter().map(|state| state.object().clone()).collect();
            Ok(Some((Some(objects), cost_of(problem, &path)?, None)))
        }
        (None, _) => Ok(Some((None, py.None().into_bound(py), None))),
    }
}

/// A whole number unless some step costs a float, whatever the estimates were.
fn cost_of<'py>(problem: &Problem<'py>, path: &[State<'py>]) -> PyResult<Bound<'py, PyAny>> {
    let mut sum = 0u64.into_bound_py_any(path[0].object().py())?;
    for pair in path.windows(2) {
        let steps = problem.steps(&pair[0], || Ok(()))?;
        let costs = steps.iter().filter(|(next, _)| *next == pair[1]).map(|&(_, cost)| cost);
        sum = match costs.min_by(|&one, &other| f64::at_most(one).total_cmp(&f64::at_most(other))) {
            Some(Number::Whole(whole)) => sum.add(whole)?,
            Some(Number::Float(float)) => sum.add(float)?,
            None => return Err(PyValueError::new_err("successors must give the same states each time")),
        };
    }
    Ok(sum)
}

/// To read the system's limits takes longer than a small search, so searches in quick succession share one reading.
fn memory_within_limits(memory: u64) -> usize {
    thread_local! {
        static LAST_READING: Cell<Option<(Instant, usize)>> = const { Cell::new(None) };
    }
    let recent = LAST_READING.get().filter(|(when, _)| when.elapsed() < Duration::from_millis(20));
    let (when, most) = recent.unwrap_or_else(|| (Instant::now(), Claim::new(Some(1), u64::MAX).memory));
    LAST_READING.set(Some((when, most)));
    most.min(memory.try_into().unwrap_or(usize::MAX))
}

/// The arguments of `idastar.search` that are no functions.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings<'py> {
    algorithm: String,
    first: bool,
    is_daemon: bool,
    max_cost: Option<Bound<'py, PyAny>>,
    max_nodes: Option<u64>,
    timeout: Option<f64>,
    memory: u64,
    /// About what the object of a state takes.
    state_bytes: usize,
}

/// Finds a cheapest path.
#[pyfunction]
pub fn search<'py>(
    start: Bound<'py, PyAny>,
    functions: (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>, Bound<'py, PyAny>),
    settings: Settings<'py>,
) -> PyResult<Ending<'py>> {
    let Settings { algorithm, first, is_daemon, max_cost, max_nodes, timeout, memory, state_bytes } = settings;
    let algorithm = algorithm_named(&algorithm).map_err(PyValueError::new_err)?;
    let daemon = is_daemon.then(DaemonSearch::begin).transpose()?;
    let max_cost = max_cost.map(|limit| Number::of(&limit, "max_cost")).transpose()?;
    let limits = Limits {
        max_cost,
        max_nodes: max_nodes.unwrap_or(u64::MAX),
        deadline: deadline_after(timeout),
        daemon: daemon.as_ref(),
    };
    // The search cannot see the objects that its states hold, so it gets just its own share. Plain IDA* is to keep only its path.
    let half = memory_within_limits(memory) / 2;
    let states = half / (SEARCH_BYTES_PER_STATE + Problem::BYTES_PER_STATE + state_bytes);
    let search = Search::new()
        .algorithm(algorithm)
        .any_cheapest(!first)
        .memory(states * SEARCH_BYTES_PER_STATE)
        .max_nodes(limits.max_nodes);
    let problem = Problem::new(functions, if algorithm == Algorithm::Ida { 0 } else { half }, state_bytes);
    let start = (&problem, &problem.state(start)?);
    match attempt::<u64>(start, search, limits)? {
        Some(ending) => Ok(ending),
        None => Ok(attempt::<f64>(start, search, limits)?.expect("every number is a float")),
    }
}
