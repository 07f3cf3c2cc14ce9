//! The settings of a search.

use std::fmt;
use std::time::Instant;

use crate::table::DEFAULT_MEMORY;
use crate::{Cache, Cancel, Cost, Iteration, Progress, Stop};

/// The ways to search. All give the same answer.
///
/// ```
/// use idastar::{Algorithm, Blind, Puzzle, Search, Solver};
/// # mod dial { include!("../tests/support/dial.rs"); } use dial::Dial;
///
/// // Many orders of the same turns lead to each mark of the dial, and IDA* follows them all.
/// let solve = |algorithm| Dial.guided_by(Blind).solve(&874, &Search::new().algorithm(algorithm));
/// let (ida, astar) = (solve(Algorithm::Ida), solve(Algorithm::AStar));
/// assert!(ida.outcome == astar.outcome && ida.nodes > 1000 * astar.nodes);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// IDA* and A* in turns. The one that is getting on faster has nearly all the time, and the other always has a share.
    /// If A* runs out of memory, IDA* goes on alone.
    #[default]
    Auto,
    /// IDA* as textbooks have it, which keeps only its path. It is [`Search::plain`].
    Ida,
    /// A*, which keeps every state, and stops when they fill the memory.
    #[doc(alias = "astar", alias = "A*")]
    AStar,
    /// Breadth-first search with no heuristic or, where moves differ in cost, Dijkstra's algorithm. It too keeps every state.
    #[doc(alias = "Dijkstra", alias = "uniform cost")]
    Bfs,
}

impl Algorithm {
    /// Each of them.
    pub const ALL: [Self; 4] = [Self::Auto, Self::Ida, Self::AStar, Self::Bfs];

    /// `auto`, `ida`, `astar` or `bfs`.
    pub const fn name(self) -> &'static str {
        ["auto", "ida", "astar", "bfs"][self as usize]
    }
}

/// Limits and options for a search. The default has no limit and runs on the calling thread. It has IDA* and A*
/// [take turns](Algorithm::Auto), within its [memory](Self::memory).
///
/// ```
/// use std::time::{Duration, Instant};
/// use idastar::{Cancel, Search};
///
/// let cancel = Cancel::new();
/// let search = Search::new()
///     .max_cost(80)
///     .deadline(Instant::now() + Duration::from_secs(5))
///     .cancel(&cancel)
///     .observe(&|iteration| eprintln!("bound {}: {} nodes", iteration.bound, iteration.nodes));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Search<'a> {
    pub(crate) max_cost: Cost,
    pub(crate) max_nodes: u64,
    pub(crate) enough: Option<Cost>,
    pub(crate) check_cycles: bool,
    pub(crate) algorithm: Algorithm,
    pub(crate) begins_breadth_first: bool,
    pub(crate) takes_any: bool,
    pub(crate) cache: Option<&'a Cache>,
    pub(crate) memory: usize,
    pub(crate) transposition_bytes: usize,
    pub(crate) subtotal_bytes: usize,
    pub(crate) beam_bytes: usize,
    pub(crate) batch: u64,
    #[cfg(feature = "parallel")]
    pub(crate) parallel: bool,
    pub(crate) progress: Option<&'a Progress>,
    pub(crate) observer: Option<&'a (dyn Fn(&Iteration) + Sync)>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) cancel: Option<&'a Cancel>,
}

/// Sums saturate at `Cost::MAX`, so that value must lie beyond every limit.
const HIGHEST_COST: Cost = Cost::MAX - 1;

impl<'a> Search<'a> {
    /// A search with no limit.
    pub const fn new() -> Self {
        Self {
            max_cost: HIGHEST_COST,
            max_nodes: u64::MAX,
            enough: None,
            check_cycles: false,
            algorithm: Algorithm::Auto,
            begins_breadth_first: false,
            takes_any: false,
            cache: None,
            memory: DEFAULT_MEMORY,
            transposition_bytes: 0,
            subtotal_bytes: 16 << 20,
            beam_bytes: 0,
            batch: 1,
            #[cfg(feature = "parallel")]
            parallel: false,
            progress: None,
            observer: None,
            deadline: None,
            cancel: None,
        }
    }

    /// Looks for solutions that cost at most this.
    #[inline]
    pub fn max_cost(self, cost: Cost) -> Self {
        Self { max_cost: cost.min(HIGHEST_COST), ..self }
    }

    /// Ends with [`Stop::Enough`] once some solution costs at most this, unless the answer is proved first. Give it
    /// [memory for beams](Self::anytime) too. A search for all solutions ignores it.
    pub fn enough(self, cost: Cost) -> Self {
        Self { enough: Some(cost), ..self }
    }

    /// Stops after about this many nodes.
    pub fn max_nodes(self, max_nodes: u64) -> Self {
        Self { max_nodes, ..self }
    }

    /// Stops at about this time.
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Stops soon after the token is set.
    pub fn cancel(self, token: &'a Cancel) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// Never returns to a state on the current path. This costs a hash for each node; it makes
    /// zero-cost moves safe, and ends the search of a small unsolvable graph.
    pub fn check_cycles(self, check_cycles: bool) -> Self {
        Self { check_cycles, ..self }
    }

    /// Chooses the algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Takes any cheapest solution, where the default is the first in move order. That spares A* up to half of its expansions,
    /// but the solution then depends on the algorithm and the heuristic.
    pub fn any_cheapest(self, takes_any: bool) -> Self {
        Self { takes_any, ..self }
    }

    /// Keeps to IDA* as textbooks have it, with their node counts. Only the question whether there is any solution is still
    /// put to A*, for a small share of the work.
    pub fn plain(self) -> Self {
        self.algorithm(Algorithm::Ida)
    }

    /// Begins with a search that meets each state once, where it is known that IDA* would repeat its work. If the memory runs
    /// out, IDA* goes on with a transposition table.
    pub fn breadth_first(self) -> Self {
        Self { begins_breadth_first: true, ..self }
    }

    /// Lets a [`Strategy`](crate::strategy::Strategy) read and write the tables that are dear to build.
    pub fn cache(self, cache: &'a Cache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Lets the search keep states in at most `bytes`, and not 1 GiB, over all the threads of a [`batch`](Self::batch). With 0
    /// it keeps just its path.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Remembers visited states in a table that grows to at most `bytes`.
    /// The answer stays the same. A space that fits in the table is
    /// proved unsolvable by exhausting it.
    #[doc(alias = "transposition table")]
    pub fn transpositions(self, bytes: usize) -> Self {
        Self { transposition_bytes: bytes, ..self }
    }

    /// Lets [`count`](crate::Solver::count) keep at most `bytes` of subtotals, and not 16 MiB.
    /// With too few it is slower, but as right.
    pub fn subtotals(self, bytes: usize) -> Self {
        Self { subtotal_bytes: bytes, ..self }
    }

    /// Also looks for good solutions that it cannot prove optimal, so that a search that is stopped has one to give:
    /// [`Report::best`](crate::Report::best). It uses beam searches of growing width within `bytes`, not counting any
    /// heap memory that the states own. They get little time while the proof looks set to finish within the limits.
    ///
    /// ```
    /// use idastar::{Outcome, Puzzle, Search, Solver};
    /// # mod dial { include!("../tests/support/dial.rs"); } use dial::Dial;
    ///
    /// // This estimate is far too low for IDA* to finish.
    /// let solver = Dial.guided_by(|&mark: &usize| (1000 - mark as u64) % 1000 / 20);
    /// let report = solver.solve(&100, &Search::new().plain().max_nodes(500_000).anytime(1 << 20));
    /// assert!(matches!(report.outcome, Outcome::Stopped { lower_bound: 45..90, .. }));
    /// assert_eq!(report.best.unwrap().cost(), 90);
    /// ```
    #[doc(alias = "beam search")]
    pub fn anytime(self, bytes: usize) -> Self {
        Self { beam_bytes: bytes, ..self }
    }

    /// Splits long iterations over the current rayon pool. The answer stays the same.
    #[cfg(feature = "parallel")]
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    /// Says that the solver will get about this many starts in all, so that it can build early a
    /// table that they will repay, and share its memory among the threads of the current rayon pool.
    pub fn batch(self, starts: u64) -> Self {
        Self { batch: starts.max(1), ..self }
    }

    /// Calls `observer` after each iteration.
    pub fn observe(self, observer: &'a (dyn Fn(&Iteration) + Sync)) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Keeps `progress` up to date during long iterations.
    pub fn progress(self, progress: &'a Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// The algorithm that was chosen.
    pub fn chosen_algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The highest cost that a solution may have.
    pub fn cost_limit(&self) -> Cost {
        self.max_cost
    }

    /// The bytes that it may keep states in.
    pub fn memory_limit(&self) -> usize {
        self.memory
    }

    /// Whether it has a deadline or a limit on nodes.
    pub fn may_be_cut_short(&self) -> bool {
        self.deadline.is_some() || self.max_nodes < u64::MAX
    }

    /// Whether the search wants a best solution so far; see [`anytime`](Self::anytime).
    pub(crate) fn is_anytime(&self) -> bool {
        self.beam_bytes > 0 || self.enough.is_some()
    }

    /// This search's part of some memory, which is for all that may be running at once.
    pub(crate) fn share_of(&self, memory: usize) -> usize {
        #[cfg(feature = "parallel")]
        if self.batch > 1 || (!self.parallel && rayon::current_thread_index().is_some()) {
            return memory / rayon::current_num_threads();
        }
        memory
    }

    /// For a job of your own that obeys the search's deadline and cancel token.
    ///
    /// # Errors
    /// Which of them says to stop.
    pub fn check_interrupts(&self) -> Result<(), Stop> {
        if self.cancel.is_some_and(Cancel::is_cancelled) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Deadline)
        } else {
            Ok(())
        }
    }
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("max_cost", &self.max_cost)
            .field("max_nodes", &self.max_nodes)
            .field("deadline", &self.deadline)
            .finish_non_exhaustive()
    }
}
