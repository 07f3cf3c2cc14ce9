//! What a search returns.

use std::fmt;

use crate::{Algorithm, Cost};

/// How a search ended.
///
/// ```
/// use idastar::{Blind, Outcome, Puzzle, Search, Solver};
/// # mod dial { include!("../tests/support/dial.rs"); } use dial::Dial;
///
/// let answer = match Dial.guided_by(Blind).cost(&900, &Search::new().max_cost(5)) {
///     Outcome::Solved(moves) => format!("{moves} moves"),
///     Outcome::BeyondLimit { lower_bound } => format!("{lower_bound} or more"),
///     _ => "no answer".into(),
/// };
/// assert_eq!(answer, "6 or more");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub enum Outcome<T> {
    /// An optimal solution.
    Solved(T),
    /// No solution lies within [`Search::max_cost`](crate::Search::max_cost).
    BeyondLimit {
        /// No solution is cheaper than this.
        lower_bound: Cost,
    },
    /// There is no solution at any cost.
    Unsolvable,
    /// The search was ended early.
    Stopped {
        /// No solution is cheaper than this.
        lower_bound: Cost,
        /// What ended it.
        reason: Stop,
    },
}

impl<T> Outcome<T> {
    /// The solution, if there is one.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// Converts the solution and keeps any other outcome.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Solved(solution) => Outcome::Solved(convert(solution)),
            Self::BeyondLimit { lower_bound } => Outcome::BeyondLimit { lower_bound },
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Stopped { lower_bound, reason } => Outcome::Stopped { lower_bound, reason },
        }
    }
}

/// Why a search was ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The node limit was reached.
    Nodes,
    /// The deadline passed.
    Deadline,
    /// The [`Cancel`](crate::Cancel) token was set.
    Cancelled,
    /// What the chosen heuristic or algorithm needs does not fit in the memory allowed.
    Memory,
    /// There are more solutions than a `u128` counts.
    Overflow,
    /// The [best](Report::best) solution costs no more than was [enough](crate::Search::enough).
    Enough,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nodes => "out of nodes",
            Self::Deadline => "out of time",
            Self::Cancelled => "cancelled",
            Self::Memory => "out of memory",
            Self::Enough => "good enough",
            Self::Overflow => "too many solutions to count",
        })
    }
}

/// A way to a goal. In [`Outcome::Solved`] it is the cheapest and, among the cheapest, the first in move order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<M> {
    pub(crate) moves: Vec<M>,
    pub(crate) cost: Cost,
}

impl<M> Solution<M> {
    /// The moves, from the start.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The sum of their costs.
    pub fn cost(&self) -> Cost {
        self.cost
    }
}

/// An outcome, and the work that it took.
///
/// ```
/// use idastar::{Blind, Puzzle, Search, Solver};
/// # mod dial { include!("../tests/support/dial.rs"); } use dial::Dial;
///
/// let report = Dial.guided_by(Blind).solve(&980, &Search::new());
/// assert_eq!(report.iterations.iter().map(|pass| pass.bound).collect::<Vec<_>>(), [0, 1, 2]);
/// assert_eq!((report.lower_bound(), report.outcome.solved().unwrap().moves()), (Some(2), &[10, 10][..]));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// How the search ended.
    pub outcome: Outcome<Solution<M>>,
    /// For a search that was stopped, the cheapest solution that it had found; see
    /// [`Search::anytime`](crate::Search::anytime). It need not be optimal.
    pub best: Option<Solution<M>>,
    /// Nodes generated in all, the root counted once.
    pub nodes: u64,
    /// Optimal solutions seen. Unless all were asked for, the search ends at the first.
    pub solutions: u128,
    /// The iterations in order; a stop may cut the last one short. Not among them are one that was
    /// given up for a better heuristic, a larger table or a lower bound, and the pass that lists or counts the solutions.
    /// If A* finds the solution, all its nodes are one last iteration.
    pub iterations: Vec<Iteration>,
    /// The algorithm that ended the search.
    pub algorithm: Algorithm,
    /// The name of the heuristic that a [`Strategy`](crate::strategy::Strategy) used last.
    pub heuristic: Option<&'static str>,
    /// What the last heuristic says of the start. `None` if there is no solution, or no heuristic was asked.
    pub estimate: Option<Cost>,
    /// The memory that was set aside for that heuristic's tables, and the most that hash tables of states have taken.
    pub table_bytes: usize,
    /// The part of that which hash tables of states have taken.
    pub hash_bytes: usize,
}

impl<M> Report<M> {
    /// The same report, with each solution in another form. Each keeps its cost.
    #[inline]
    pub fn map_solutions<N>(self, convert: impl Fn(&[M]) -> Vec<N>) -> Report<N> {
        let Self {
            outcome,
            best,
            nodes,
            solutions,
            iterations,
            algorithm,
            heuristic,
            estimate,
            table_bytes,
            hash_bytes,
        } = self;
        let convert = |Solution { moves, cost }| Solution { moves: convert(&moves), cost };
        Report {
            outcome: outcome.map(convert),
            best: best.map(convert),
            nodes,
            solutions,
            iterations,
            algorithm,
            heuristic,
            estimate,
            table_bytes,
            hash_bytes,
        }
    }

    /// The solution, or the best so far of a search that was stopped.
    pub fn moves(&self) -> Option<&[M]> {
        if let Outcome::Solved(solution) = &self.outcome { Some(solution) } else { self.best.as_ref() }
            .map(Solution::moves)
    }

    /// The cost when solved, `None` when unsolvable, and otherwise the bound that was proved.
    pub fn lower_bound(&self) -> Option<Cost> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution.cost),
            Outcome::BeyondLimit { lower_bound } | Outcome::Stopped { lower_bound, .. } => Some(*lower_bound),
            Outcome::Unsolvable => None,
        }
    }
}

/// One pass under one bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Iteration {
    /// The threshold: the largest cost plus estimate that the pass followed. It is the lower bound proved so far, unless
    /// the passes had stopped growing and the search skipped ahead.
    #[doc(alias = "threshold")]
    pub bound: Cost,
    /// Nodes generated, not counting the root.
    pub nodes: u64,
    /// Those of them that exceeded the bound.
    pub cutoffs: u64,
}

/// A node of the search tree, as [`Solver::trace`](crate::Solver::trace) shows it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Visit<'a, M> {
    /// The move that led here; `None` at the root, where each iteration begins.
    pub last: Option<&'a M>,
    /// Moves from the root.
    pub depth: usize,
    /// The cost so far: g.
    pub cost: Cost,
    /// The estimate: h. `None` where no goal can be reached.
    pub estimate: Option<Cost>,
    /// The iteration's bound. The node is cut off if g + h exceeds it.
    pub bound: Cost,
    /// Whether the node is a goal within the bound.
    pub solves: bool,
    /// Whether the node is within the bound, but is dropped because its state has been reached before at no greater cost.
    pub repeats: bool,
}

impl<M> Visit<'_, M> {
    /// The same node, with its move in another form.
    pub fn with_move<'a, N>(&self, last: Option<&'a N>) -> Visit<'a, N> {
        let Self { depth, cost, estimate, bound, solves, repeats, .. } = *self;
        Visit { last, depth, cost, estimate, bound, solves, repeats }
    }
}

/// How far a search has come, as [`Solver::solve_watched`](crate::Solver::solve_watched) tells it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Standing<'a, M> {
    /// No solution is cheaper than this.
    pub lower_bound: Cost,
    /// The nodes generated so far.
    pub nodes: u64,
    /// The best solution so far.
    pub best: Option<&'a Solution<M>>,
}
