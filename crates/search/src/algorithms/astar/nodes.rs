//! What A* knows of the states that it has reached: the least cost of each, and the edges of the cheapest paths.
//!
//! States are known here only by their numbers, so this is compiled once for all puzzles.

use std::ops::ControlFlow::{self, Break, Continue};

use super::open_list::OpenList;
use crate::Cost;

/// This bit, with a node's number, ends that node's edges.
const END: u32 = 1 << 31;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// It is on the open list, or leads to no goal.
    Open,
    Closed,
    /// In the last pass: it is open and within the cost of a solution, or the pass has entered it or ruled it out.
    Due,
    Done,
}

#[derive(Clone, Copy)]
struct Node {
    /// The cost of the cheapest path to it so far: g.
    cost: Cost,
    /// Where its children begin among the edges.
    first_edge: u32,
    /// The edges to it from before this index were found to be on no cheapest path.
    valid_from: u32,
}

pub(super) struct Nodes {
    nodes: Vec<Node>,
    statuses: Vec<Status>,
    /// For each node that was expanded, in move order, the children that it reached at their least cost.
    edges: Vec<u32>,
    pub open: OpenList,
    /// The path of the last pass, with the next edge to try at each of its nodes.
    path: Vec<(u32, u32)>,
}

/// What the last pass has come to.
pub(super) enum Step {
    /// The path ends at a node that is to be expanded, and may be a goal.
    Reached(usize),
    Finished,
}

impl Nodes {
    pub const BYTES_PER_NODE: usize = size_of::<Node>() + size_of::<Status>();

    pub fn new(estimate: Cost) -> Self {
        let nodes = vec![Node { cost: 0, first_edge: 0, valid_from: 0 }];
        Self { nodes, statuses: vec![Status::Open], edges: vec![END], open: OpenList::new(estimate), path: Vec::new() }
    }

    #[inline(always)]
    pub fn cost(&self, node: usize) -> Cost {
        self.nodes[node].cost
    }

    /// Makes room for so many nodes in all. Says whether there was any.
    pub fn reserve(&mut self, capacity: usize) -> bool {
        let more = capacity - self.nodes.len();
        self.nodes.try_reserve_exact(more).is_ok() && self.statuses.try_reserve_exact(more).is_ok()
    }

    /// The memory that does not grow with the number of nodes alone, with room for the edges to double.
    pub fn other_bytes(&self) -> usize {
        if self.edges.len() > END as usize {
            usize::MAX
        } else {
            2 * (size_of_val(&self.edges[..]) + self.open.bytes())
        }
    }

    /// The open node with the least f, and that f. Among equals, the deepest is likely to be nearest to a goal.
    #[inline]
    pub fn pop(&mut self, is_deepest_first: bool) -> Option<(usize, Cost)> {
        loop {
            if is_deepest_first {
                self.open.raise_to_deepest(|node| self.nodes[node as usize].cost);
            }
            // A node that was reached again more cheaply is on the list twice.
            let (node, f) = self.open.pop()?;
            if self.statuses[node as usize] == Status::Open {
                return Some((node as usize, f));
            }
        }
    }

    /// Another open node with the least f, if it is not yet time for a higher one.
    #[inline]
    pub fn pop_tie(&mut self) -> Option<usize> {
        std::iter::from_fn(|| self.open.pop_tie())
            .map(|node| node as usize)
            .find(|&node| self.statuses[node] == Status::Open)
    }

    #[inline]
    pub fn begin_expansion(&mut self, node: usize) {
        (self.nodes[node].first_edge, self.statuses[node]) = (self.edges.len() as u32, Status::Closed);
    }

    /// Notes an edge to a node that is known. Says whether it is on a cheaper path than all before, and must be [added](Self::add).
    #[inline(always)]
    pub fn is_cheaper(&mut self, child: usize, cost: Cost) -> bool {
        let known = self.nodes[child].cost;
        if cost == known {
            self.edges.push(child as u32);
        }
        cost < known
    }

    /// Adds an edge to a new node, or opens a known one again at a lower cost.
    #[inline(always)]
    pub fn add(&mut self, child: usize, cost: Cost, estimate: Option<Cost>) {
        let node = Node { cost, first_edge: 0, valid_from: self.edges.len() as u32 };
        if child == self.nodes.len() {
            self.nodes.push(node);
            self.statuses.push(Status::Open);
        } else {
            (self.nodes[child], self.statuses[child]) = (node, Status::Open);
        }
        self.edges.push(child as u32);
        if let Some(estimate) = estimate {
            self.open.push(child as u32, cost, cost.saturating_add(estimate));
        }
    }

    /// If some of the node's moves were left out, it is to be expanded again at `next_f`.
    #[inline]
    pub fn end_expansion(&mut self, node: usize, next_f: Option<Cost>) {
        self.edges.push(END | node as u32);
        if let Some(f) = next_f.filter(|_| self.path.is_empty()) {
            self.statuses[node] = Status::Open;
            self.open.push(node as u32, self.nodes[node].cost, f);
        }
    }

    /// The child that an edge leads to, if that is still on a cheapest path. `Break` at the end of a node's edges.
    #[inline]
    fn follow(&self, edge: u32) -> ControlFlow<(), Option<usize>> {
        match self.edges[edge as usize] {
            END.. => Break(()),
            child => Continue((self.nodes[child as usize].valid_from <= edge).then_some(child as usize)),
        }
    }

    /// Begins the last pass, now that this goal has come off the open list.
    pub fn begin_last_pass(&mut self, goal: usize) {
        self.open.push(goal as u32, 0, self.open.bound);
        self.mark_due();
        self.rule_out_dead_ends();
        // A made-up parent lets the start be entered like any other node.
        self.path.push((END, self.edges.len() as u32));
        self.edges.extend([0, END]);
    }

    fn mark_due(&mut self) {
        while let Some((node, _)) = self.open.pop_within_bound() {
            let status = &mut self.statuses[node as usize];
            *status = if *status == Status::Open { Status::Due } else { *status };
        }
    }

    /// Keeps the last pass out of the nodes whose children all lead nowhere. One sweep backward through the edges finds nearly
    /// all of them, and is far quicker than to follow the edges.
    fn rule_out_dead_ends(&mut self) {
        let mut end = self.edges.len() - 1;
        while end > 0 {
            let node = (self.edges[end] & !END) as usize;
            let first = self.edges[..end].iter().rposition(|&edge| edge >= END).map_or(0, |before| before + 1);
            let may_lead_on = |&child: &u32| match self.statuses[child as usize] {
                Status::Open => self.nodes[child as usize].first_edge != 0,
                status => status != Status::Done,
            };
            // A node that was expanded again has an older list too, which no longer counts.
            let is_current = self.statuses[node] == Status::Closed && self.nodes[node].first_edge as usize == first;
            if is_current && !self.edges[first..end].iter().any(may_lead_on) {
                self.statuses[node] = Status::Done;
            }
            end = first - 1;
        }
    }

    pub fn is_in_last_pass(&self) -> bool {
        !self.path.is_empty()
    }

    /// Goes on depth first and in move order, along the edges of cheapest paths. A node is entered once, as what was not found
    /// beyond it the first time would not be found again. Unless the edges `are_in_order`, each node is expanded again.
    pub fn continue_last_pass(&mut self, are_in_order: bool) -> Step {
        self.mark_due();
        while let Some(&(_, edge)) = self.path.last() {
            let depth = self.path.len() - 1;
            self.path[depth].1 += 1;
            match self.follow(edge) {
                Break(()) => _ = self.path.pop(),
                Continue(Some(child))
                    if self.statuses[child] == Status::Due || !are_in_order && self.is_expanded(child) =>
                {
                    self.path.push((child as u32, 0));
                    self.statuses[child] = Status::Done;
                    return Step::Reached(child);
                }
                Continue(Some(child)) if self.statuses[child] != Status::Done => {
                    self.path.push((child as u32, self.nodes[child].first_edge));
                    self.statuses[child] = Status::Done;
                }
                Continue(_) => {}
            }
        }
        Step::Finished
    }

    /// Whether it has edges that the last pass has yet to follow.
    fn is_expanded(&self, node: usize) -> bool {
        self.statuses[node] != Status::Done && self.nodes[node].first_edge != 0
    }

    /// Whether the last pass may yet enter this node, which it has reached at this cost.
    #[inline]
    pub fn is_next_in_last_pass(&self, node: usize, cost: Cost) -> bool {
        self.is_in_last_pass() && self.statuses[node] != Status::Done && self.nodes[node].cost == cost
    }

    /// Has the last pass go on to the children of the node that it has reached, which is now expanded.
    pub fn enter_children(&mut self, node: usize) {
        self.statuses[node] = Status::Done;
        self.path.last_mut().into_iter().for_each(|(_, edge)| *edge = self.nodes[node].first_edge);
    }

    /// The nodes of the last pass's path, from the start.
    pub fn path(&self) -> Vec<usize> {
        self.path[1..].iter().map(|&(node, _)| node as usize).collect()
    }

    /// How many cheapest paths from the start there are for each node. IDA* would generate a node that often.
    pub fn paths_per_node(&self) -> f64 {
        // The size of the tree below each node. It is 0 until the node is entered.
        let (mut sizes, mut stack) = (vec![0f32; self.nodes.len()], vec![(0, self.nodes[0].first_edge)]);
        sizes[0] = 1.0;
        while let Some(&(node, edge)) = stack.last() {
            let depth = stack.len() - 1;
            match self.follow(edge) {
                Break(()) => _ = stack.pop(),
                Continue(Some(child)) if sizes[child] == 0.0 => {
                    sizes[child] = 1.0;
                    stack.push((child, self.nodes[child].first_edge));
                }
                Continue(child) => {
                    sizes[node] += child.map_or(0.0, |child| sizes[child]);
                    stack[depth].1 += 1;
                }
            }
        }
        f64::from(sizes[0]) / self.nodes.len() as f64
    }
}
