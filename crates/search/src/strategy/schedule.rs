//! Chooses the algorithm for one heuristic's turn, and runs the others beside it.
//!
//! IDA* or breadth-first search runs on the calling thread, and pauses every few thousand nodes. In those pauses A* and the
//! beams get their shares.

use std::cell::RefCell;
use std::ops::ControlFlow::{self, Break, Continue};

use super::anytime::{Anytime, Watcher};
use super::race::Race;
use super::run::Run;
use super::tuning::*;
use crate::algorithms::astar::{AStarProgress, AStarSettings, AnyAStar};
use crate::algorithms::beam::AnyBeam;
use crate::algorithms::ida::Ida;
use crate::algorithms::query::Query;
use crate::algorithms::{Ending, Scheduler, Task, Work};
use crate::{Algorithm, Cost, Iteration, Outcome, Search, Solution, Stop};

/// Stops IDA* when A* has its outcome. Only that outcome is reported, so any reason would do.
const RIVAL_HAS_ENDED: Stop = Stop::Cancelled;

/// What a run may spend while one heuristic has its turn, and how it begins.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    /// `None` while the run waits for a table, and only looks for a better solution by beams.
    pub max_nodes: Option<u64>,
    /// For the states that the algorithms keep.
    pub memory: usize,
    pub transposition_bytes: usize,
    /// A* or breadth-first search, if one of them is to run alone until it fills the memory.
    pub first_algorithm: Option<Algorithm>,
}

impl Turn {
    /// As the search's own settings have it.
    #[inline]
    pub fn of(search: &Search<'_>, max_nodes: u64) -> Self {
        let Search { memory, transposition_bytes, begins_breadth_first, .. } = *search;
        Self {
            max_nodes: Some(max_nodes),
            memory,
            transposition_bytes,
            first_algorithm: begins_breadth_first.then_some(Algorithm::Bfs),
        }
    }
}

/// Makes an A* search, unless even the start does not fit in its memory.
pub(crate) type NewAStar<'a, M> = &'a dyn Fn(AStarSettings) -> Option<Box<dyn AnyAStar<M> + 'a>>;
/// Breadth-first search, perhaps blind. It gives `None` if the moves do not all cost 1.
pub(crate) type Bfs<'a, M> = &'a dyn Fn(&mut Task<'_, '_, M>, bool) -> Option<Ending<M>>;

/// The algorithms, compiled for one puzzle and heuristic. Where there is no breadth-first search, A* does its job.
pub(crate) struct Algorithms<'a, M> {
    pub ida: Ida<'a, M>,
    pub astar: NewAStar<'a, M>,
    pub bfs: Option<Bfs<'a, M>>,
    pub beam: Option<&'a dyn AnyBeam<M>>,
    /// The time of a node of A*, in nodes of IDA*, and the nodes that A* has before IDA* begins.
    pub astar_node_cost: u64,
    pub astar_head_start: u64,
}

/// One turn of a run.
struct Schedule<'turn, 'a, M> {
    search: &'turn Search<'turn>,
    algorithms: &'turn Algorithms<'a, M>,
    anytime: RefCell<&'turn mut Anytime<M>>,
    watcher: Option<Watcher<'turn, M>>,
    /// The run's node count at the start of the turn, and at its end.
    first_node: u64,
    last_node: u64,
    /// How many iterations came before the turn.
    first_iteration: usize,
    /// A*, while it runs in the pauses of IDA*.
    rival: RefCell<Option<Rival<'a, M>>>,
}

struct Rival<'a, M> {
    settings: AStarSettings,
    /// Made when it first gets a share.
    astar: Option<Box<dyn AnyAStar<M> + 'a>>,
    progress: AStarProgress,
    /// `None` beside plain IDA*, where A* may only say that there is no solution, and its nodes do not count.
    race: Option<Race>,
    ending: Option<Ending<M>>,
}

impl<M: Clone> Run<'_, M> {
    /// Searches for one turn. Returns `Break` once the search is decided.
    pub(crate) fn schedule(&mut self, algorithms: &Algorithms<'_, M>, turn: Turn) -> ControlFlow<()> {
        let Self { search, query, work, anytime, watcher, .. } = self;
        (self.estimate, work.lower_bound) =
            (Some(algorithms.ida.estimate), work.lower_bound.max(algorithms.ida.estimate));
        let Some(max_nodes) = turn.max_nodes else {
            algorithms.beam.inspect(|beam| anytime.improve_while_waiting(search, *beam, work.lower_bound));
            return Continue(());
        };
        anytime.change_heuristic();
        let (first_node, last_node) = (work.nodes, work.nodes.saturating_add(max_nodes).min(search.max_nodes));
        let (anytime, rival) = (RefCell::new(anytime), RefCell::new(None));
        let schedule = Schedule {
            search,
            algorithms,
            anytime,
            watcher: *watcher,
            first_node,
            last_node,
            first_iteration: work.iterations.len(),
            rival,
        };
        let mut task =
            Task { search, query, work, last_node, memory: search.share_of(turn.memory), scheduler: &schedule };
        let (algorithm, ending) = schedule.choose_and_run(&mut task, turn, self.is_solvable);
        self.algorithm = algorithm;
        match ending {
            Outcome::Stopped { reason: Stop::Nodes, .. } if last_node < search.max_nodes => Continue(()),
            ending => self.conclude(ending),
        }
    }
}

impl<'a, M: Clone> Schedule<'_, 'a, M> {
    /// Returns the algorithm that has ended the turn, and how.
    fn choose_and_run(&self, task: &mut Task<'_, '_, M>, turn: Turn, is_solvable: bool) -> (Algorithm, Ending<M>) {
        let is_trivial = self.algorithms.ida.is_solved || task.work.lower_bound > self.search.max_cost;
        let algorithm =
            if is_trivial || matches!(task.query, Query::Trace(_)) { Algorithm::Ida } else { self.search.algorithm };
        // Whether IDA* gets a transposition table in all the memory that A* leaves.
        let mut has_largest_table = turn.transposition_bytes == task.memory;
        match algorithm {
            Algorithm::AStar => return (algorithm, self.astar_alone(task, false)),
            Algorithm::Bfs => return (algorithm, self.breadth_first(task, true).1),
            Algorithm::Auto if let Some(first) = turn.first_algorithm.filter(|_| turn.transposition_bytes == 0) => {
                let ended = match first {
                    Algorithm::Bfs => self.breadth_first(task, false),
                    _ => (Algorithm::AStar, self.astar_alone(task, false)),
                };
                match ended {
                    (_, Outcome::Stopped { reason: Stop::Memory, .. }) => has_largest_table = true,
                    ended => return ended,
                }
            }
            _ => {}
        }
        let (has_table, is_plain) = (has_largest_table || turn.transposition_bytes > 0, algorithm == Algorithm::Ida);
        let memory = if has_table { task.memory / MEMORY_PARTS } else { task.memory };
        let table_bytes = if has_largest_table { task.memory - memory } else { turn.transposition_bytes };
        self.algorithms.ida.transpositions.reset(table_bytes);
        if is_plain && (is_solvable || self.search.check_cycles) {
            return (Algorithm::Ida, self.algorithms.ida.search(task));
        }
        let Algorithms { ida, astar_node_cost, astar_head_start, .. } = self.algorithms;
        let race = (!is_plain).then(|| Race::new(ida.estimate, *astar_node_cost, *astar_head_start));
        self.ida_beside_astar(task, AStarSettings { memory, is_blind: false, wants_all: task.query.wants_all() }, race)
    }

    fn breadth_first(&self, task: &mut Task<'_, '_, M>, is_blind: bool) -> (Algorithm, Ending<M>) {
        match self.algorithms.bfs.and_then(|bfs| bfs(task, is_blind)) {
            Some(ending) => (Algorithm::Bfs, ending),
            None => (Algorithm::AStar, self.astar_alone(task, is_blind)),
        }
    }

    fn astar_alone(&self, task: &mut Task<'_, '_, M>, is_blind: bool) -> Ending<M> {
        let settings = AStarSettings { memory: task.memory, is_blind, wants_all: task.query.wants_all() };
        let mut rival = Rival::new(settings, None);
        let ending = loop {
            let nodes = rival.progress.nodes;
            match self.search.check_interrupts().and_then(|()| self.pause(task.work, nodes)) {
                Ok(left) => rival.advance(self, left.min(LONGEST_STRETCH).min(nodes + SHORTEST_STRETCH), left),
                Err(reason) => break task.work.stopped(reason),
            }
            task.work.lower_bound = task.work.lower_bound.max(rival.progress.lower_bound);
            self.search.progress.inspect(|display| display.record(task.work.lower_bound, rival.progress.nodes - nodes));
            if let Some(ending) = rival.ending.take() {
                break ending;
            }
        };
        rival.conclude(task, ending)
    }

    fn ida_beside_astar(
        &self,
        task: &mut Task<'_, '_, M>,
        settings: AStarSettings,
        race: Option<Race>,
    ) -> (Algorithm, Ending<M>) {
        self.rival.replace(Some(Rival::new(settings, race)));
        let ending = match self.pause(task.work, 0) {
            Err(reason @ (RIVAL_HAS_ENDED | Stop::Enough)) => task.work.stopped(reason),
            _ => self.algorithms.ida.search(task),
        };
        let Some(mut rival) = self.rival.take() else { return (Algorithm::Ida, ending) };
        match (rival.ending.take(), rival.race.is_some()) {
            (Some(Outcome::Unsolvable), false) => (Algorithm::AStar, Outcome::Unsolvable),
            (_, false) => (Algorithm::Ida, ending),
            (Some(Outcome::Stopped { reason: Stop::Memory, .. }), _) => {
                rival.add_work_to(task);
                drop(rival);
                self.algorithms.ida.transpositions.reset(task.memory);
                (Algorithm::Ida, self.algorithms.ida.search(task))
            }
            (Some(ending), _) => (Algorithm::AStar, rival.conclude(task, ending)),
            (None, _) => {
                rival.astar = None;
                (Algorithm::Ida, rival.conclude(task, ending))
            }
        }
    }

    /// Gives A* the nodes that it is owed, now that IDA* has proved `work.lower_bound` in `ida_nodes` of the run's `nodes`.
    fn run_rival(&self, rival: &mut Rival<'a, M>, work: &Work, nodes: u64) {
        let ida_nodes = nodes - self.first_node;
        rival.race.iter_mut().for_each(|race| race.note_ida(work.lower_bound, ida_nodes));
        while rival.ending.is_none() && rival.settings.memory > 0 {
            let Rival { astar, progress, race, .. } = rival;
            let (stretch, left) = match race {
                Some(race) => (
                    race.next_stretch(&|| paths_per_node(astar)),
                    self.last_node.saturating_sub(nodes + progress.nodes),
                ),
                None => (
                    (ida_nodes >= FIRST_SOLVABILITY_CHECK && progress.nodes < ida_nodes / NODES_PER_SOLVABILITY_NODE)
                        .then_some(LONGEST_STRETCH / 8),
                    u64::MAX,
                ),
            };
            let Some(stretch) = stretch.filter(|_| left > 0 && self.search.check_interrupts().is_ok()) else { return };
            let before = progress.nodes;
            rival.advance(self, stretch.min(left), left);
            let Some(race) = &mut rival.race else {
                // Whatever else it has found, the answer is to come from IDA*.
                if rival.ending.take_if(|ending| !matches!(ending, Outcome::Unsolvable)).is_some() {
                    (rival.astar, rival.settings.memory) = (None, 0);
                }
                continue;
            };
            let AStarProgress { lower_bound, nodes: own, .. } = rival.progress;
            race.note_astar(lower_bound, own);
            self.search.progress.inspect(|progress| progress.record(lower_bound.max(work.lower_bound), own - before));
            // Out of memory, it hands over to a transposition table only if that would spare IDA* some work.
            let is_full = matches!(rival.ending, Some(Outcome::Stopped { reason: Stop::Memory, .. }));
            if is_full
                && !race.astar_leads(&|| paths_per_node(&rival.astar))
                && paths_per_node(&rival.astar) < REPEATS_WORTH_A_TABLE
            {
                (rival.astar, rival.settings.memory, rival.ending) = (None, 0, None);
            }
        }
    }
}

fn paths_per_node<M>(astar: &Option<Box<dyn AnyAStar<M> + '_>>) -> f64 {
    astar.as_ref().map_or(0.0, |astar| astar.paths_per_node())
}

impl<M: Clone> Scheduler<M> for Schedule<'_, '_, M> {
    fn pause(&self, work: &Work, pass_nodes: u64) -> Result<u64, Stop> {
        let (mut nodes, mut proved) = (work.nodes + pass_nodes, work.lower_bound);
        if let Some(rival) = &mut *self.rival.borrow_mut() {
            self.run_rival(rival, work, nodes);
            if rival.race.is_some() {
                (nodes, proved) = (nodes + rival.progress.nodes, proved.max(rival.progress.lower_bound));
            }
            if rival.ending.is_none() && rival.race.is_some() && rival.progress.nodes > 0 && nodes >= self.last_node {
                rival.ending = Some(work.stopped(Stop::Nodes));
            }
            rival.ending.as_ref().map_or(Ok(()), |_| Err(RIVAL_HAS_ENDED))?;
        }
        if self.search.is_anytime() {
            let anytime = &mut self.anytime.borrow_mut();
            self.watcher.inspect(|watch| watch(crate::Standing { lower_bound: proved, nodes, best: anytime.best() }));
            let (iterations, is_table_coming) =
                (&work.iterations[self.first_iteration..], self.last_node < self.search.max_nodes);
            if let Some(beam) = self.algorithms.beam {
                anytime.take_turn(self.search, beam, iterations, proved, (nodes, pass_nodes), is_table_coming);
            }
            anytime.check_enough(self.search)?;
        }
        Some(self.last_node.saturating_sub(nodes)).filter(|&left| left > 0).ok_or(Stop::Nodes)
    }

    fn offer(&self, solution: Solution<M>) {
        self.anytime.borrow_mut().offer(self.search, solution);
    }

    fn upper_bound(&self) -> Cost {
        self.anytime.borrow().upper_bound()
    }
}

impl<'a, M: Clone> Rival<'a, M> {
    fn new(settings: AStarSettings, race: Option<Race>) -> Self {
        Self {
            settings,
            astar: None,
            progress: AStarProgress { lower_bound: 0, nodes: 0, bytes: 0 },
            race,
            ending: None,
        }
    }

    /// Generates about so many more `nodes`, and at most `most`.
    fn advance(&mut self, schedule: &Schedule<'_, 'a, M>, nodes: u64, most: u64) {
        if self.astar.is_none() {
            self.astar = (schedule.algorithms.astar)(self.settings);
        }
        let (before, full) = (self.progress.nodes, Outcome::Stopped { lower_bound: 0, reason: Stop::Memory });
        let advanced = self.astar.as_mut().map(|astar| astar.advance(before + nodes, before.saturating_add(most)));
        self.ending = advanced.unwrap_or(Break(full)).break_value();
        self.progress = self.astar.as_ref().map_or(self.progress, |astar| astar.progress());
    }

    fn add_work_to(&self, Task { work, memory, .. }: &mut Task<'_, '_, M>) {
        let AStarProgress { lower_bound, nodes, bytes } = self.progress;
        (work.lower_bound, work.nodes) = (work.lower_bound.max(lower_bound), work.nodes + nodes);
        work.hash_bytes = work.hash_bytes.max(bytes.min(*memory));
    }

    /// Adds its work to the run's. If it is still there, and has found the first solution, it answers a query for all.
    fn conclude(self, task: &mut Task<'_, '_, M>, ending: Ending<M>) -> Ending<M> {
        self.add_work_to(task);
        let (nodes, work) = (self.progress.nodes, &mut *task.work);
        match (ending, self.astar) {
            (Outcome::Stopped { reason, .. }, _) => work.stopped(reason),
            (Outcome::Solved(first), Some(astar)) => {
                work.record(task.search, Iteration { bound: first.cost, nodes, cutoffs: 0 });
                let (solutions, end) = if self.settings.wants_all { astar.answer(task.query) } else { (1, Ok(())) };
                work.solutions = work.solutions.max(solutions);
                task.scheduler.offer(first.clone());
                end.map_or_else(|reason| work.stopped(reason), |()| Outcome::Solved(first))
            }
            (ending, _) => ending,
        }
    }
}
