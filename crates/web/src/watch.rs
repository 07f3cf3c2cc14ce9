//! Searches to learn from: IDA* node by node, and heuristics and algorithms side by side.

use std::collections::BTreeMap;

use idastar::{Cancel, Cost, Search};
use idastar_kit::explain::{Explanation, Trial};
use idastar_kit::{AnyBoard, AnyGame, AnySolver, Skip};
use serde::Serialize;
use serde_json::{Value, json};

use crate::frames::Frames;
use crate::protocol::as_json;

/// Of the moves that are skipped for one reason, so many are named.
const MOST_NAMED: usize = 4;

#[derive(Serialize)]
struct Node {
    depth: usize,
    g: Cost,
    h: Option<Cost>,
    bound: Cost,
    solves: bool,
    repeats: bool,
    skipped: Vec<Skipped>,
}

/// Legal moves that the search does not try. With no `reason`, the heuristic or the puzzle has ruled them out beforehand.
#[derive(Default, Serialize)]
struct Skipped {
    reason: Option<Skip>,
    names: Vec<String>,
    count: usize,
}

/// A node on the path from the start to the one that is visited.
struct OnPath {
    index: usize,
    board: AnyBoard,
    last: String,
    tried: Vec<String>,
}

pub fn heuristics(game: &dyn AnyGame) -> Value {
    let with_help = |name| json!([name, game.heuristic_help(name).as_ref().map(as_json)]);
    json!({ "all": Vec::from_iter(game.compared_heuristics().into_iter().map(with_help)), "classic": game.classic_heuristic() })
}

/// The first so many nodes that the search generates, each with its board.
pub fn trace(game: &dyn AnyGame, solver: &dyn AnySolver, start: &AnyBoard, most: usize) -> Value {
    let (enough, mut frames) = (Cancel::new(), Frames::new(game));
    let (mut nodes, mut path) = (Vec::<Node>::new(), Vec::<OnPath>::new());
    solver.trace(start, &Search::new().cancel(&enough), &mut |visit| {
        if nodes.len() == most {
            return enough.cancel();
        }
        back_up(game, &mut path, visit.depth, &mut nodes, true);
        let (mut board, last) = (path.last().map_or(start, |parent| &parent.board).clone(), visit.last);
        match (path.last_mut(), last) {
            (Some(parent), Some(name)) => {
                parent.tried.push(name.to_string());
                frames.play(&mut board, name);
            }
            _ => frames.push(start, game.looks(start)),
        }
        let last = last.map_or(String::new(), |name| name.to_string());
        path.push(OnPath { index: nodes.len(), board, last, tried: Vec::new() });
        let (depth, g, h, bound) = (visit.depth, visit.cost, visit.estimate, visit.bound);
        nodes.push(Node { depth, g, h, bound, solves: visit.solves, repeats: visit.repeats, skipped: Vec::new() });
    });
    let is_exhausted = !enough.is_cancelled() && nodes.last().is_none_or(|node| !node.solves);
    back_up(game, &mut path, 0, &mut nodes, is_exhausted);
    json!({ "visits": nodes, "boards": frames.finish(start), "isWhole": !enough.is_cancelled() })
}

/// Shortens the path to `depth` nodes, and notes which moves each of the others has skipped. Unless they `are_finished`,
/// nothing is known of their moves after the last one tried.
fn back_up(game: &dyn AnyGame, path: &mut Vec<OnPath>, depth: usize, nodes: &mut [Node], are_finished: bool) {
    while path.len() > depth
        && let Some(OnPath { index, board, last, tried }) = path.pop()
    {
        let node = &mut nodes[index];
        if node.solves || node.repeats || node.h.is_none_or(|h| node.g + h > node.bound) {
            continue;
        }
        // Such a search takes a whole walk and its push as one move, which no list of legal moves has.
        if game.steps().is_some() {
            node.skipped.extend((tried.is_empty() && are_finished).then(Skipped::default));
            continue;
        }
        let moves = game.search_moves(&board, path.last().map(|parent| (&parent.board, &*last)));
        let was_tried = |name: &str| tried.iter().any(|known| known == name);
        let reached = moves.iter().rposition(|(name, _)| was_tried(name)).unwrap_or(0);
        let mut by_reason = BTreeMap::<_, Vec<String>>::new();
        for (at, (name, reason)) in moves.into_iter().enumerate() {
            if !was_tried(&name) && (reason.is_some() || are_finished || at < reached) {
                by_reason.entry(reason).or_default().push(name.into());
            }
        }
        node.skipped.extend(by_reason.into_iter().map(|(reason, names)| Skipped {
            reason,
            count: names.len(),
            names: names.into_iter().take(MOST_NAMED).collect(),
        }));
    }
}

/// IDA* with one heuristic, and perhaps A* and breadth-first search beside it, as `explain --json` has them.
pub fn trial(game: &dyn AnyGame, solver: &dyn AnySolver, board: &AnyBoard, nodes: u64, with_algorithms: bool) -> Value {
    let trials = vec![Trial::run(game, solver, board, Search::new(), nodes)];
    // Of its own breadth-first search, only the size of a state is wanted.
    let mut explanation = Explanation::new(game, board, trials, &Search::new().memory(0));
    if with_algorithms {
        let search = Search::new().max_nodes(nodes);
        explanation.compare(solver.name(), |algorithm| solver.solve(board, &search.algorithm(algorithm)).report);
    }
    json!({ "trial": explanation.heuristics[0], "algorithms": explanation.algorithms })
}
