//! Explicit graphs as puzzles, with answers found by other means.

use idastar::{Cost, Heuristic, Puzzle};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub cost: Cost,
}

/// Searches start at node 0.
#[derive(Debug)]
pub struct Graph {
    edges: Vec<Vec<Edge>>,
    goals: Vec<usize>,
    pub estimates: Vec<Cost>,
}

impl Graph {
    pub fn new(nodes: usize, edges: impl IntoIterator<Item = (usize, usize, Cost)>, goals: &[usize]) -> Self {
        let mut graph = Self { edges: vec![Vec::new(); nodes], goals: goals.into(), estimates: vec![0; nodes] };
        edges.into_iter().for_each(|(from, to, cost)| graph.edges[from].push(Edge { from, to, cost }));
        graph
    }

    /// Has loops, parallel edges and often no solution. Its estimates are admissible but not consistent.
    pub fn random(seed: u64, most_nodes: usize, cheapest: Cost) -> Self {
        let dice = &mut ChaCha8Rng::seed_from_u64(seed);
        let (nodes, dearest) = (dice.random_range(1..=most_nodes), dice.random_range(1..=4));
        let mut edge = |index| (index % nodes, dice.random_range(0..nodes), dice.random_range(cheapest..=dearest));
        let edges: Vec<_> = (0..nodes * (3 + seed as usize % 4) / 2).map(&mut edge).collect();
        let goals: Vec<usize> = (0..1 + seed % 2).map(|_| dice.random_range(0..nodes)).collect();
        let mut graph = Self::new(nodes, edges, &goals);
        graph.estimates =
            graph.distances().iter().map(|distance| dice.random_range(0..=distance.unwrap_or(9))).collect();
        graph
    }

    /// The same, with moves that cost 1 but for one in `odd_one`, which costs 0 or 2.
    pub fn nearly_even(seed: u64, most_nodes: usize, odd_one: usize) -> Self {
        let mut graph = Self::random(seed, most_nodes, 1);
        for (index, edge) in (1 + seed as usize..).zip(graph.edges.iter_mut().flatten()) {
            edge.cost = if index % odd_one == 0 { seed % 2 * 2 } else { 1 };
        }
        let distances = graph.distances();
        graph
            .estimates
            .iter_mut()
            .zip(distances)
            .for_each(|(estimate, distance)| *estimate %= distance.unwrap_or(9) + 1);
        graph
    }

    /// Dijkstra's algorithm, backward from the goals.
    pub fn distances(&self) -> Vec<Option<Cost>> {
        let mut distances = vec![None; self.edges.len()];
        let mut offers: Vec<(Cost, usize)> = self.goals.iter().map(|&goal| (0, goal)).collect();
        while let Some((distance, node)) = offers.iter().copied().filter(|&(_, node)| distances[node].is_none()).min() {
            distances[node] = Some(distance);
            offers.extend(
                self.edges
                    .iter()
                    .flatten()
                    .filter(|edge| edge.to == node)
                    .map(|edge| (distance + edge.cost, edge.from)),
            );
        }
        distances
    }

    /// Every cheapest path that repeats no node and ends at its first goal, in move order.
    pub fn solutions(&self) -> Vec<Vec<Edge>> {
        let (distances, mut solutions, mut paths) = (self.distances(), Vec::new(), vec![Vec::new()]);
        while let Some(path) = paths.pop().filter(|_| distances[0].is_some()) {
            let node = path.last().map_or(0, |edge: &Edge| edge.to);
            if self.is_goal(&node) {
                solutions.push(path);
                continue;
            }
            for &edge in self.edges[node].iter().rev() {
                let is_new = edge.to != 0 && path.iter().all(|step| step.to != edge.to);
                if is_new && distances[edge.to].map(|rest| rest + edge.cost) == distances[node] {
                    paths.push([&path[..], &[edge]].concat());
                }
            }
        }
        solutions
    }
}

impl Puzzle for Graph {
    type State = usize;
    type Move = Edge;

    fn moves(&self, node: &usize) -> impl Iterator<Item = Edge> {
        self.edges[*node].iter().copied()
    }

    fn apply(&self, node: &mut usize, edge: &Edge) {
        *node = edge.to;
    }

    fn undo(&self, node: &mut usize, edge: &Edge) {
        *node = edge.from;
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn cost(&self, edge: &Edge) -> Cost {
        edge.cost
    }
}

/// The graph's own estimates, through the incremental interface.
pub struct Stored;

impl Heuristic<Graph> for Stored {
    type Memo = Cost;

    fn evaluate(&self, graph: &Graph, node: &usize) -> Cost {
        graph.estimates[*node]
    }

    fn estimate(&self, memo: &Cost) -> Option<Cost> {
        Some(*memo)
    }
}

/// An endless tree with this many children to a node, and goals at the given paths.
pub struct Tree(pub u8, pub Vec<Vec<u8>>);

impl Puzzle for Tree {
    type State = Vec<u8>;
    type Move = u8;

    fn moves(&self, _: &Vec<u8>) -> impl Iterator<Item = u8> {
        0..self.0
    }

    fn apply(&self, path: &mut Vec<u8>, child: &u8) {
        path.push(*child);
    }

    fn undo(&self, path: &mut Vec<u8>, _: &u8) {
        path.pop();
    }

    fn is_goal(&self, path: &Vec<u8>) -> bool {
        self.1.contains(path)
    }
}
