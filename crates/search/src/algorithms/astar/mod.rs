//! A* (Hart, Nilsson and Raphael, 1968): keep every state, and always expand one with the least f = g + h.
//!
//! The first goal that comes off the open list gives the cost, but its path need not be the first in move order. So a
//! depth-first pass follows, along the edges that reached a state at its least cost. Those edges were kept, so the pass
//! asks the puzzle only about states that A* had not expanded, unless it had taken their moves out of order.

mod nodes;
mod open_list;
mod puzzle_graph;

use std::hash::Hash;
use std::ops::ControlFlow::{self, Break, Continue};

use self::nodes::{Nodes, Step};
pub(crate) use self::puzzle_graph::PuzzleGraph;
use super::Ending;
use super::all_solutions::Kept;
use super::query::Query;
use super::state_set::{StateSet, hash, heap_bytes};
use crate::budget::{LONG_MOVE_LIST, Refusals};
use crate::{Budget, Cost, Outcome, Search, Solution, Stop};

/// With more than so many states, about so many children are looked up at a time.
const BATCHED_FROM: usize = 1 << 14;
const BATCH: usize = 48;

/// What A* needs of a puzzle and its heuristic. States are numbered in the order in which they are first reached, from 0.
pub(crate) trait Graph {
    type State: Eq + Hash;
    type Move;
    /// What [`estimate`](Self::estimate) needs to know of a move.
    type Edge;

    /// Whether children come in move order only when that is asked for.
    const HAS_COSTLY_ORDER: bool = false;

    /// The children of a state that is reached at this `cost`. Each has the cost of the path to it.
    fn children<'a>(
        &'a self,
        state: &'a Self::State,
        cost: Cost,
        budget: Budget<'a>,
        in_order: bool,
    ) -> impl Iterator<Item = Child<Self>>;

    /// The estimate of a child with this number, which is either known or the next.
    fn estimate(&mut self, parent: (usize, &Self::State), child: &Child<Self>, number: usize) -> Option<Cost>;

    /// Whether a child's f is sure to exceed the `bound`. The last pass need not keep such a child.
    #[inline(always)]
    fn exceeds(&self, child: &Child<Self>, bound: Cost) -> bool {
        child.cost > bound
    }

    /// What [`estimate`](Self::estimate) keeps for each state.
    fn bytes_per_state(&self) -> usize;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// The moves of a path, which is given as its states and their costs.
    fn solution(&self, path: &[(&Self::State, Cost)]) -> Solution<Self::Move>;

    /// [Answers](super::all_solutions::answer) a query for all solutions of this cost, for a graph that is asked such queries.
    fn answer(
        &self,
        _: Cost,
        _: &Kept<'_, Self::State>,
        _: &mut Query<'_, Self::Move>,
        _: &Search<'_>,
    ) -> (u128, Result<(), Stop>) {
        (1, Ok(()))
    }
}

pub(crate) struct Child<G: Graph + ?Sized> {
    pub state: G::State,
    pub cost: Cost,
    pub edge: G::Edge,
}

/// An A* search of any graph, which goes on in short stretches.
pub(crate) trait AnyAStar<M> {
    /// Searches until it has generated `nodes` in all, or has its outcome. Within a very long list of moves, it stops at `most_nodes`.
    fn advance(&mut self, nodes: u64, most_nodes: u64) -> ControlFlow<Ending<M>>;

    /// After it has found the first solution, answers a query for all of them.
    fn answer(&self, query: &mut Query<'_, M>) -> (u128, Result<(), Stop>);

    fn progress(&self) -> AStarProgress;

    /// How often IDA* would generate each of the nodes so far, at least.
    fn paths_per_node(&self) -> f64;
}

#[derive(Clone, Copy)]
pub(crate) struct AStarSettings {
    pub memory: usize,
    /// With no heuristic, A* is Dijkstra's algorithm.
    pub is_blind: bool,
    pub wants_all: bool,
}

/// How far an A* search has come.
#[derive(Clone, Copy)]
pub(crate) struct AStarProgress {
    pub lower_bound: Cost,
    pub nodes: u64,
    pub bytes: usize,
}

/// A node whose children have been generated.
struct Parent {
    node: usize,
    cost: Cost,
    children: usize,
    next_f: Option<Cost>,
}

pub(crate) struct AStar<'a, G: Graph> {
    graph: G,
    search: &'a Search<'a>,
    memory: usize,
    wants_all: bool,
    states: StateSet<G::State>,
    nodes: Nodes,
    generated: u64,
    /// The nodes at hand, and their children with their hashes.
    parents: Vec<Parent>,
    children: Vec<(Child<G>, u64)>,
    first: Option<Solution<G::Move>>,
}

impl<'a, G: Graph + 'a> AStar<'a, G> {
    /// `None` if even the start does not fit in the memory.
    pub fn boxed(
        graph: G,
        (start, estimate): (G::State, Cost),
        search: &'a Search<'a>,
        settings: AStarSettings,
    ) -> Option<Box<dyn AnyAStar<G::Move> + 'a>> {
        let AStarSettings { memory, wants_all, .. } = settings;
        let mut states = StateSet::new(memory, Nodes::BYTES_PER_NODE + graph.bytes_per_state());
        states.reserve(1, &start).ok()?;
        let hash = hash(&start);
        states.insert(states.find(&start, hash).err()?, start, hash);
        let (nodes, parents, children) = (Nodes::new(estimate), Vec::new(), Vec::new());
        Some(Box::new(Self {
            graph,
            search,
            memory,
            wants_all,
            states,
            nodes,
            generated: 0,
            parents,
            children,
            first: None,
        }))
    }

    /// The next node to expand. If that is a goal, the last pass begins instead.
    #[inline]
    fn step(&mut self) -> ControlFlow<Ending<G::Move>, Option<usize>> {
        let Some((node, f)) = self.nodes.pop(self.search.takes_any) else { return Break(Outcome::Unsolvable) };
        if f > self.search.max_cost {
            return Break(Outcome::BeyondLimit { lower_bound: f });
        } else if self.is_goal(node, f) {
            if self.search.takes_any && !self.wants_all {
                // With no other node to expand, the last pass only follows the edges to this goal.
                while self.nodes.open.pop_within_bound().is_some() {}
            }
            self.nodes.begin_last_pass(node);
            return Continue(None);
        }
        Continue(Some(node))
    }

    /// Takes the last pass to the next node that is not expanded yet. If all solutions are wanted, it goes on past the first.
    fn step_of_last_pass(&mut self) -> ControlFlow<Ending<G::Move>, Option<usize>> {
        let Step::Reached(node) = self.nodes.continue_last_pass(!G::HAS_COSTLY_ORDER) else {
            return Break(Outcome::Solved(self.first.take().expect("the goal that A* reached is on the way")));
        };
        if !self.graph.is_goal(&self.states.states()[node]) {
            return Continue(Some(node));
        }
        let solution = self.first.take().unwrap_or_else(|| {
            let path = self.nodes.path().into_iter().map(|node| (&self.states.states()[node], self.nodes.cost(node)));
            self.graph.solution(&Vec::from_iter(path))
        });
        if !self.wants_all {
            return Break(Outcome::Solved(solution));
        }
        self.first = Some(solution);
        Continue(None)
    }

    /// Expands a node. In a large search, a few more with the same f go with it, so that their cache misses overlap.
    #[inline]
    fn expand(&mut self, first: usize, most_nodes: u64) -> Result<(), Stop> {
        let is_batched = self.states.states().len() > BATCHED_FROM && !self.nodes.is_in_last_pass();
        let mut next = Some(first);
        while let Some(node) = next {
            self.generate_children(node, most_nodes)?;
            next = (is_batched && self.children.len() < BATCH).then(|| self.nodes.pop_tie()).flatten();
            // A goal waits for the next step.
            if let Some(goal) = next.take_if(|node| self.is_goal(*node, self.nodes.open.bound)) {
                self.nodes.open.push(goal as u32, 0, self.nodes.open.bound);
            }
        }
        if let Some((sample, _)) = self.children.first().filter(|_| !self.states.has_room(self.children.len())) {
            self.states.memory = self.memory.saturating_sub(self.nodes.other_bytes());
            let is_grown = self.states.reserve(self.children.len(), &sample.state).is_ok();
            (is_grown && self.nodes.reserve(self.states.capacity())).then_some(()).ok_or(Stop::Memory)?;
        }
        self.states.fetch(self.children.iter().map(|&(_, hash)| hash));
        self.add_children();
        Ok(())
    }

    #[inline(always)]
    fn generate_children(&mut self, node: usize, most_nodes: u64) -> Result<(), Stop> {
        let (cost, bound, refusals) = (self.nodes.cost(node), self.nodes.open.bound, Refusals::default());
        let (budget, before, first) =
            (Budget::new(bound.saturating_sub(cost), &refusals), self.children.len(), self.generated);
        for child in self.graph.children(&self.states.states()[node], cost, budget, self.nodes.is_in_last_pass()) {
            if !(self.nodes.is_in_last_pass() && self.graph.exceeds(&child, bound)) {
                let hash = hash(&child.state);
                self.children.push((child, hash));
            }
            self.generated += 1;
            if (self.generated - first).is_multiple_of(LONG_MOVE_LIST) {
                self.search.check_interrupts()?;
                (self.generated < most_nodes).then_some(()).ok_or(Stop::Nodes)?;
                let each = 2 * size_of::<(Child<G>, u64)>()
                    + self.children.last().map_or(0, |(child, _)| heap_bytes(&child.state));
                (self.children.len() * each < self.memory).then_some(()).ok_or(Stop::Memory)?;
            }
        }
        // Where the budget has ruled out moves, they get their turn when the bound has risen that far.
        let next_f = refusals.least_excess.get().map(|excess| excess.saturating_add(bound + 1));
        // A turn without children counts as a node, or no limit would end a long run of them.
        self.generated += u64::from(next_f.is_some() && self.generated == first);
        self.parents.push(Parent { node, cost, children: self.children.len() - before, next_f });
        Ok(())
    }

    /// Opens each child that is new, or is reached more cheaply than before.
    #[inline(always)]
    fn add_children(&mut self) {
        let (ties, mut children) = (self.nodes.open.ties(), self.children.drain(..));
        for Parent { node, cost, children: count, next_f } in self.parents.drain(..) {
            let children = children.by_ref().take(count);
            if cost != self.nodes.cost(node) {
                // An earlier one of the batch has opened it again.
                children.for_each(drop);
                continue;
            }
            self.nodes.begin_expansion(node);
            for (child, hash) in children {
                let found = self.states.find(&child.state, hash);
                if let Ok(known) = found
                    && !self.nodes.is_cheaper(known, child.cost)
                {
                    // Of equal states, the last pass needs the one on its own path, for the order of its moves.
                    if G::HAS_COSTLY_ORDER && self.nodes.is_next_in_last_pass(known, child.cost) {
                        self.states.replace(known, child.state);
                    }
                    continue;
                }
                let number = found.unwrap_or(self.states.states().len());
                let estimate = self.graph.estimate((node, &self.states.states()[node]), &child, number);
                self.nodes.add(number, child.cost, estimate);
                match found {
                    Err(place) => self.states.insert(place, child.state, hash),
                    Ok(known) if G::HAS_COSTLY_ORDER => self.states.replace(known, child.state),
                    Ok(_) => {}
                }
            }
            self.nodes.end_expansion(node, next_f);
        }
        self.nodes.open.keep_order_after(ties);
    }

    /// Only a node whose estimate is 0 is asked.
    #[inline(always)]
    fn is_goal(&self, node: usize, f: Cost) -> bool {
        f == self.nodes.cost(node) && self.graph.is_goal(&self.states.states()[node])
    }

    fn stopped<T>(&self, reason: Stop) -> ControlFlow<Ending<G::Move>, T> {
        Break(Outcome::Stopped { lower_bound: self.nodes.open.bound, reason })
    }
}

impl<'a, G: Graph + 'a> AnyAStar<G::Move> for AStar<'a, G> {
    fn advance(&mut self, nodes: u64, most_nodes: u64) -> ControlFlow<Ending<G::Move>> {
        if self.states.bytes().saturating_add(self.nodes.other_bytes()) > self.memory {
            return self.stopped(Stop::Memory);
        }
        while self.generated < nodes {
            let is_last_pass = self.nodes.is_in_last_pass();
            let Some(node) = (if is_last_pass { self.step_of_last_pass() } else { self.step() })? else { continue };
            if let Err(reason) = self.expand(node, most_nodes) {
                return self.stopped(reason);
            } else if is_last_pass {
                self.nodes.enter_children(node);
            }
        }
        Continue(())
    }

    fn answer(&self, query: &mut Query<'_, G::Move>) -> (u128, Result<(), Stop>) {
        let find = &|state: &G::State| self.states.index_of(state).map(|node| (node, self.nodes.cost(node)));
        self.graph.answer(self.nodes.open.bound, &Kept { len: self.states.states().len(), find }, query, self.search)
    }

    fn progress(&self) -> AStarProgress {
        let bytes = self.states.bytes().saturating_add(self.nodes.other_bytes() / 2);
        AStarProgress { lower_bound: self.nodes.open.bound, nodes: self.generated, bytes }
    }

    fn paths_per_node(&self) -> f64 {
        self.nodes.paths_per_node()
    }
}
