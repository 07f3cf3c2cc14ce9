//! Python's own states, and what its functions say of them.
//!
//! Calling those functions takes nearly all of a search's time, and IDA* comes to each state again and again. So states are kept
//! with the answers, as far as the memory goes, and a kept state is compared by its address alone.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use foldhash::HashMap;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyTuple};

/// A cost or an estimate, which is not negative.
#[derive(Clone, Copy)]
pub enum Number {
    Whole(u64),
    Float(f64),
}

impl Number {
    pub fn of(value: &Bound<'_, PyAny>, what: &str) -> PyResult<Self> {
        let whole = (!value.is_instance_of::<PyFloat>()).then(|| value.extract::<u64>().ok()).flatten();
        match whole.filter(|&whole| whole < 1 << 63) {
            Some(whole) => Ok(Self::Whole(whole)),
            None => match value.extract::<f64>() {
                Ok(float) if float >= 0.0 => Ok(Self::Float(float)),
                Ok(_) => Err(PyValueError::new_err(format!("{what} must not be negative or NaN, but is {value}"))),
                Err(_) => Err(PyTypeError::new_err(format!("{what} must be a number, but is {}", value.repr()?))),
            },
        }
    }
}

/// A list of successors, with the cost of the step to each.
pub type Steps<'py> = Rc<[(State<'py>, Number)]>;

#[derive(Clone)]
pub struct State<'py>(Rc<Known<'py>>);

struct Known<'py> {
    object: Bound<'py, PyAny>,
    hash: isize,
    is_kept: bool,
    /// Another kept state with the same hash.
    twin: Option<State<'py>>,
    estimate: OnceCell<Number>,
    is_goal: OnceCell<bool>,
    steps: RefCell<Option<Steps<'py>>>,
}

impl<'py> State<'py> {
    pub fn object(&self) -> &Bound<'py, PyAny> {
        &self.0.object
    }
}

thread_local! {
    /// What `__eq__` has raised, where the search could not take an error.
    static FAILED_COMPARISON: Cell<Option<PyErr>> = const { Cell::new(None) };
}

pub fn check_comparisons() -> PyResult<()> {
    FAILED_COMPARISON.take().map_or(Ok(()), Err)
}

impl PartialEq for State<'_> {
    #[inline]
    fn eq(&self, Self(other): &Self) -> bool {
        let are_equal =
            || self.0.object.eq(&other.object).map_err(|error| FAILED_COMPARISON.set(Some(error))) == Ok(true);
        Rc::ptr_eq(&self.0, other) || !self.0.is_kept && self.0.hash == other.hash && are_equal()
    }
}

impl Eq for State<'_> {}

impl Hash for State<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash as u64);
    }
}

pub struct Problem<'py> {
    successors: Bound<'py, PyAny>,
    heuristic: Option<Bound<'py, PyAny>>,
    is_goal: Bound<'py, PyAny>,
    /// By their hashes.
    kept: RefCell<HashMap<isize, State<'py>>>,
    /// The memory that is left for kept states and their steps, and what the object of one takes.
    bytes_left: Cell<usize>,
    object_bytes: usize,
}

impl<'py> Problem<'py> {
    /// What this module keeps of a state, beside its object.
    pub const BYTES_PER_STATE: usize = size_of::<Known<'_>>() + 64;

    pub fn new(
        (successors, heuristic, is_goal): (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>, Bound<'py, PyAny>),
        memory: usize,
        object_bytes: usize,
    ) -> Self {
        Self { successors, heuristic, is_goal, kept: RefCell::default(), bytes_left: memory.into(), object_bytes }
    }

    /// Takes some of the memory. Once that has failed it always does, so no state is both kept and not.
    fn spend(&self, bytes: usize) -> bool {
        let left = self.bytes_left.get().checked_sub(bytes);
        self.bytes_left.set(left.unwrap_or(0));
        left.is_some()
    }

    pub fn state(&self, object: Bound<'py, PyAny>) -> PyResult<State<'py>> {
        let (hash, mut kept) = (object.hash()?, self.kept.borrow_mut());
        let twin = kept.get(&hash);
        for known in std::iter::successors(twin, |known| known.0.twin.as_ref()) {
            if known.0.object.is(&object) || known.0.object.eq(&object)? {
                return Ok(known.clone());
            }
        }
        let is_kept = self.spend(Self::BYTES_PER_STATE + self.object_bytes);
        let (twin, (estimate, is_goal, steps)) = (twin.filter(|_| is_kept).cloned(), Default::default());
        let state = State(Rc::new(Known { object, hash, is_kept, twin, estimate, is_goal, steps }));
        kept.extend(is_kept.then(|| (hash, state.clone())));
        Ok(state)
    }

    /// `check` is called before each call of Python, and may stop the search.
    pub fn estimate(&self, State(known): &State<'py>, check: impl Fn() -> PyResult<()>) -> PyResult<Number> {
        let Some(heuristic) = &self.heuristic else { return Ok(Number::Whole(0)) };
        if let Some(&estimate) = known.estimate.get() {
            return Ok(estimate);
        }
        let estimate = check().and_then(|()| Number::of(&heuristic.call1((&known.object,))?, "an estimate"))?;
        Ok(*known.estimate.get_or_init(|| estimate))
    }

    pub fn is_goal(&self, State(known): &State<'py>) -> PyResult<bool> {
        if let Some(&is_goal) = known.is_goal.get() {
            return Ok(is_goal);
        }
        let is_goal = self.is_goal.call1((&known.object,))?.is_truthy()?;
        Ok(*known.is_goal.get_or_init(|| is_goal))
    }

    pub fn steps(&self, state @ State(known): &State<'py>, check: impl Fn() -> PyResult<()>) -> PyResult<Steps<'py>> {
        if let Some(steps) = &*known.steps.borrow() {
            return Ok(Rc::clone(steps));
        }
        // The search asks only those states whether they are goals whose estimate is 0, and would pass this one by.
        let is_above_zero = |estimate: &Number| !matches!(estimate, Number::Whole(0) | Number::Float(0.0));
        if known.estimate.get().is_some_and(is_above_zero) && self.is_goal(state)? {
            return Err(PyValueError::new_err(format!(
                "the heuristic must be 0 at a goal, but is not at {}",
                known.object.repr()?
            )));
        }
        let mut steps = Vec::with_capacity(8);
        for pair in check().and_then(|()| self.successors.call1((&known.object,)))?.try_iter()? {
            let (next, cost) = split(&pair?)?;
            steps.push((self.state(next)?, Number::of(&cost, "a step's cost")?));
            // The list may have no end.
            steps.len().is_multiple_of(64).then(&check).transpose()?;
        }
        let steps = Steps::from(steps);
        if known.is_kept && self.spend(size_of_val(&*steps)) {
            known.steps.replace(Some(Rc::clone(&steps)));
        }
        Ok(steps)
    }
}

fn split<'py>(pair: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let tuple = pair.cast::<PyTuple>().ok().cloned().or_else(|| Some(pair.cast::<PyList>().ok()?.to_tuple()));
    match tuple.filter(|tuple| tuple.len() == 2) {
        Some(tuple) => Ok((tuple.get_item(0)?, tuple.get_item(1)?)),
        None => {
            Err(PyTypeError::new_err(format!("successors must give pairs (state, cost), but gave {}", pair.repr()?)))
        }
    }
}

impl Drop for Problem<'_> {
    /// Kept states hold each other in cycles, which would never be freed.
    fn drop(&mut self) {
        for first in self.kept.get_mut().values() {
            std::iter::successors(Some(first), |known| known.0.twin.as_ref())
                .for_each(|known| _ = known.0.steps.take());
        }
    }
}
