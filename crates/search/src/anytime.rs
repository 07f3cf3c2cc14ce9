//! The best solution so far, and how IDA* shares its time with the beam searches that find it.
//!
//! Beams run from inside IDA*'s checks of its limits, each wider than the last. They get a small share
//! of the time while IDA* looks set to finish, and most of it when the growth of its iterations says
//! that it will not.

use std::sync::Mutex;
use std::time::Instant;

use crate::any_heuristic::AnyHeuristic;
use crate::beam::{Beam, BeamEnd, BeamLimits};
use crate::tree::Tree;
use crate::{Cost, Iteration, Puzzle, Search, Solution, Standing};

/// A node of a beam takes about as long as this many of IDA*. It stands in for a clock where there is no deadline.
const BEAM_NODE_COST: f64 = 6.0;
/// Where no limit is near, a search of fewer nodes gets no beam at all.
const QUICK_SEARCH: f64 = 1e6;
const FIRST_WIDTH: f64 = 64.0;
/// Each beam is at most this many times as wide as the last, and is not worth running at less than the second.
const MOST_WIDENING: f64 = 4.0;
const LEAST_WIDENING: f64 = 1.5;

/// The beams' shares of the work. With no limit in sight, they are of the work so far.
const BACKGROUND: f64 = 1.0 / 64.0;
const UNTIL_FIRST_SOLUTION: f64 = 1.0 / 16.0;
/// With a limit, they are of all that it allows.
const WITHIN_REACH: f64 = 1.0 / 32.0;
const OUT_OF_REACH: f64 = 1.0 / 2.0;
const HOPELESS: f64 = 7.0 / 8.0;
/// A proof that needs this many times what is left is hopeless.
const HOPELESS_FACTOR: f64 = 100.0;

pub(crate) struct Anytime<M> {
    best: Option<Solution<M>>,
    /// Set only under a deadline, as some platforms have no clock.
    began: Option<Instant>,
    /// The width of the last beam, and the work that it took.
    last: Option<(f64, f64)>,
    /// The work of all beams: seconds under a deadline, and else nodes of IDA*.
    spent: f64,
    /// How many moves deep a beam may go, as a multiple of the usual. It doubles when that is too few.
    depth_factor: usize,
    /// The widest beam that has not run out of memory.
    widest: f64,
}

/// How far a search has come, in the unit of [`Anytime::spent`].
#[derive(Clone, Copy)]
struct Clock {
    used: f64,
    /// Infinite if there is no limit.
    left: f64,
}

impl<M> Anytime<M> {
    #[inline]
    pub fn new(search: &Search<'_>) -> Self {
        let began = (search.beam_bytes > 0 && search.deadline.is_some()).then(Instant::now);
        Self { best: None, began, last: None, spent: 0.0, depth_factor: 1, widest: f64::INFINITY }
    }

    /// The cost of the best solution so far, or else `Cost::MAX`.
    #[inline]
    pub fn upper_bound(&self) -> Cost {
        self.best.as_ref().map_or(Cost::MAX, Solution::cost)
    }

    #[inline]
    pub fn into_best(self) -> Option<Solution<M>> {
        self.best
    }

    pub fn offer(&mut self, search: &Search<'_>, solution: Solution<M>) {
        if solution.cost < self.upper_bound() {
            search.progress.inspect(|progress| progress.record_best(Some(solution.cost)));
            self.best = Some(solution);
        }
    }

    /// Lets a new heuristic, which may be much better or slower, begin with a narrow beam.
    #[inline]
    pub fn change_heuristic(&mut self) {
        self.last = None;
    }

    fn clock(&self, search: &Search<'_>, nodes: u64) -> Clock {
        match self.began.zip(search.deadline) {
            Some((began, deadline)) => {
                let now = Instant::now();
                Clock { used: (now - began).as_secs_f64(), left: deadline.saturating_duration_since(now).as_secs_f64() }
            }
            None if search.max_nodes == u64::MAX => Clock { used: nodes as f64, left: f64::INFINITY },
            None => Clock { used: nodes as f64, left: search.max_nodes.saturating_sub(nodes) as f64 },
        }
    }

    /// Runs beams while the run waits for a table. The build gets the thread for the rest of the time.
    pub fn improve_while_waiting<P: Puzzle<Move = M>>(
        &mut self,
        search: &Search<'_>,
        tree: &Tree<'_, P>,
        heuristic: &dyn AnyHeuristic<P>,
    ) {
        let clock = self.clock(search, 0);
        let allowed = match self.began {
            Some(_) => (OUT_OF_REACH * (clock.used + clock.left) - self.spent).min(clock.used).min(clock.left),
            None if self.best.is_none() => QUICK_SEARCH - self.spent,
            None => 0.0,
        };
        if search.beam_bytes > 0 && tree.threshold < self.upper_bound() {
            self.run_beam(search, tree, heuristic, allowed);
        }
    }

    /// Runs the widest beam that `allowed` work pays for, if that is worth it.
    fn run_beam<P: Puzzle<Move = M>>(
        &mut self,
        search: &Search<'_>,
        tree: &Tree<'_, P>,
        heuristic: &dyn AnyHeuristic<P>,
        allowed: f64,
    ) {
        let usual_depth = 64 + 8 * tree.threshold.min(1 << 12) as usize;
        let expected_depth = self.best.as_ref().map_or(usual_depth / 4, |best| best.moves.len());
        let fitting = (search.beam_bytes / Beam::<P>::bytes_per_place(expected_depth, heuristic.memo_bytes())) as f64;
        let wanted = self.last.map_or(FIRST_WIDTH, |(width, work)| width * (allowed / work).min(MOST_WIDENING));
        let width = wanted.min(fitting).min(self.widest).min(f64::from(u32::MAX / 64)).floor();
        if allowed <= 0.0 || width < self.last.map_or(1.0, |(last, _)| LEAST_WIDENING * last) {
            return;
        }
        let limits = BeamLimits {
            width: width as usize,
            depth: usual_depth.saturating_mul(self.depth_factor),
            cost: self.upper_bound().min(search.max_cost + 1),
            // This only ends a beam that is far larger than foreseen. Under a deadline, that does.
            nodes: if self.began.is_some() { u64::MAX } else { (allowed * MOST_WIDENING).max(QUICK_SEARCH) as u64 },
        };
        let (began, mut beam) = (self.began.map(|_| Instant::now()), Beam::new(tree, heuristic, search, limits));
        match beam.run(search.beam_bytes) {
            BeamEnd::Found(solution) => self.offer(search, solution),
            BeamEnd::TooDeep => self.depth_factor = self.depth_factor.saturating_mul(2),
            BeamEnd::OutOfMemory => self.widest = width / 2.0,
            BeamEnd::Failed => {}
        }
        let work = began
            .map_or((beam.nodes + limits.width as u64) as f64 * BEAM_NODE_COST, |began| began.elapsed().as_secs_f64());
        (self.last, self.spent) = (Some((width, work.max(f64::MIN_POSITIVE))), self.spent + work);
    }
}

pub(crate) type Watcher<'a, M> = &'a (dyn Fn(Standing<'_, M>) + Sync);

/// The anytime state during one pass, which any of its threads may use.
pub(crate) struct SharedAnytime<'a, M> {
    pub anytime: &'a Mutex<Anytime<M>>,
    pub search: &'a Search<'a>,
    pub watcher: Option<Watcher<'a, M>>,
    pub iterations: &'a [Iteration],
    pub proved: Cost,
    pub nodes_before: u64,
}

impl<M> SharedAnytime<'_, M> {
    /// Runs a beam if one is due, and no other thread is at it.
    pub fn take_turn<P: Puzzle<Move = M>>(&self, tree: &Tree<'_, P>, heuristic: &dyn AnyHeuristic<P>, pass_nodes: u64) {
        let nodes = self.nodes_before + pass_nodes;
        if let Some(watch) = self.watcher
            && let Ok(anytime) = self.anytime.try_lock()
        {
            watch(Standing { lower_bound: self.proved, nodes, best: anytime.best.as_ref() });
        }
        if !self.search.may_be_cut_short() && (nodes as f64) < QUICK_SEARCH {
            return;
        }
        let Ok(mut anytime) = self.anytime.try_lock() else { return };
        if anytime.upper_bound() <= self.proved {
            return;
        }
        let clock = anytime.clock(self.search, nodes);
        let background = clock.used * if anytime.best.is_some() { BACKGROUND } else { UNTIL_FIRST_SOLUTION };
        let background = if nodes as f64 >= QUICK_SEARCH { background } else { 0.0 };
        let share =
            self.share_of_limit(&anytime, clock, pass_nodes).map_or(0.0, |share| share * (clock.used + clock.left));
        let allowed = (share.max(background) - anytime.spent).min(clock.left * HOPELESS);
        anytime.run_beam(self.search, tree, heuristic, allowed);
    }

    /// The beams' share of what the limit allows, once the limit is in sight.
    fn share_of_limit(&self, anytime: &Anytime<M>, clock: Clock, pass_nodes: u64) -> Option<f64> {
        let own_work =
            if anytime.began.is_some() { (clock.used - anytime.spent).max(clock.used / 16.0) } else { clock.used };
        let work_per_node = own_work / (self.nodes_before + pass_nodes) as f64;
        let (this_pass, growth, step) = match self.iterations {
            [.., before, last] if before.nodes > 0 && last.bound > before.bound => {
                let growth = (last.nodes as f64 / before.nodes as f64).clamp(1.0, 20.0);
                (last.nodes as f64 * growth, growth, last.bound - before.bound)
            }
            _ => (0.0, 4.0, 1),
        };
        // A pass that has outrun its forecast is taken to be half done.
        let this_pass = this_pass.max(2.0 * pass_nodes as f64) * work_per_node;
        // The best solution is the best guess at how far the threshold must still rise.
        let passes_to_come = anytime.best.as_ref().map_or(0, |best| (best.cost - self.proved) / step);
        let proof = this_pass * growth.powi(passes_to_come.try_into().unwrap_or(i32::MAX)) / 2.0;
        if clock.used < clock.left * WITHIN_REACH / 4.0 || this_pass < clock.left * WITHIN_REACH {
            None
        } else if anytime.best.is_none() && this_pass < clock.left {
            Some(UNTIL_FIRST_SOLUTION)
        } else if anytime.best.is_some() && proof < clock.left {
            Some(WITHIN_REACH)
        } else if anytime.spent < clock.used.min(clock.left) * WITHIN_REACH {
            // A better solution may yet show the proof to be near.
            Some(UNTIL_FIRST_SOLUTION)
        } else {
            Some(if proof > clock.left * HOPELESS_FACTOR { HOPELESS } else { OUT_OF_REACH })
        }
    }
}
