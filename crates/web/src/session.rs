//! The answers to questions about one puzzle.

use std::sync::Mutex;

use idastar::{Cancel, Cost, Search};
use idastar_kit::answer::Record;
use idastar_kit::explain::Trial;
use idastar_kit::picture::{Scenery, Storyboard};
use idastar_kit::sample::Sampler;
use idastar_kit::{AnyBoard, AnyGame, AnySolver, Name, Random, Reader, message};
use serde_json::{Value, json};

use crate::frames::Frames;
use crate::protocol::{Question, Refusal, Reply, as_json};
use crate::{MEMORY, tell};

const BEAM_MEMORY: usize = MEMORY / 16;
/// A search tells the page at least this often how far it has come.
const NODES_PER_REPORT: u64 = 1 << 20;

pub struct Session {
    game: &'static dyn AnyGame,
    /// Its solver serves all searches, so that they share their tables.
    sampler: Sampler<'static>,
}

impl Session {
    pub fn new(game: &'static dyn AnyGame, seed: u64) -> Self {
        Self { game, sampler: Sampler::new(game, seed, MEMORY - BEAM_MEMORY) }
    }

    pub fn answer(&mut self, question: Question) -> Reply {
        match question {
            Question::Describe {} => Ok(self.describe()),
            Question::Read { text, most } => self.read(&text, most),
            Question::Position { board } => Ok(self.position(&self.board(&board)?)),
            Question::Replay { board, moves } => self.replay(self.board(&board)?, &moves),
            Question::Scramble { distance } => {
                let boards = self.sampler.at(&[distance]).map_err(|error| error.message)?;
                Ok(self.game.write(&boards[0]).into())
            }
            Question::Solve { board, nodes } => Ok(self.solve(&self.board(&board)?, nodes.unwrap_or(u64::MAX))),
            Question::Trace { board, heuristic, nodes } => {
                Ok(self.trace(&self.board(&board)?, &*self.game.solver(&heuristic, MEMORY)?, nodes))
            }
            Question::Trial { board, heuristic, nodes } => {
                let solver = self.game.solver(&heuristic, MEMORY)?;
                Ok(json!(Trial::run(self.game, &*solver, &self.board(&board)?, Search::new(), nodes)))
            }
        }
    }

    fn board(&self, text: &str) -> Result<AnyBoard, Refusal> {
        Ok(self.game.notation().read_all(text)?.into_iter().next().ok_or(message!(no_board, "there is no board"))?)
    }

    fn describe(&self) -> Value {
        let (game, goal) = (self.game, self.game.solved_board(&mut Random::new(0)));
        let (mut frames, drawing) = (Frames::new(game), game.drawing());
        frames.push(&goal, drawing.as_ref().map_or(Vec::new(), |drawing| drawing.goal.1.clone()));
        json!({
            "scenery": Storyboard::new(game, &goal, &[]).map(|storyboard| Scenery::new(&storyboard)),
            "goal": frames.finish(&goal),
            "goalPicture": game.goal().map(|(picture, _)| picture),
        "note": drawing.and_then(|drawing| drawing.note).as_ref().map(as_json),
            "heuristics": game.compared_heuristics(),
            "classicHeuristic": game.classic_heuristic(),
        })
    }

    /// The first so many boards of a text.
    fn read(&self, text: &str, most: usize) -> Reply {
        let mut reader = Reader::new(self.game.notation());
        reader.push(text);
        reader.close();
        if let Some(error) = reader.error() {
            return Err(error.clone().into());
        }
        let cases = reader.take(most);
        let boards: Vec<_> = cases.iter().map(|case| self.game.write(&case.board)).collect();
        Ok(json!({ "boards": boards, "total": reader.total() }))
    }

    /// The board, and then the board after each of its moves.
    fn position(&self, board: &AnyBoard) -> Value {
        let mut frames = Frames::new(self.game);
        frames.push(board, self.game.looks(board));
        self.game.moves(board).iter().for_each(|name| _ = frames.play(&mut board.clone(), name));
        frames.finish(board)
    }

    fn replay(&self, mut board: AnyBoard, names: &[String]) -> Reply {
        let (game, mut frames) = (self.game, Frames::new(self.game));
        frames.push(&board, game.looks(&board));
        for name in names {
            frames.play(&mut board, name).ok_or(message!(illegal_name { name }, "{name:?} is illegal"))?;
        }
        Ok(frames.finish(&board))
    }

    /// The record that `solve --json` prints.
    fn solve(&self, board: &AnyBoard, nodes: u64) -> Value {
        let (game, last_told) = (self.game, Mutex::<(Cost, Option<usize>, u64)>::default());
        let watch = |lower_bound, nodes, best: Option<&[Name<'_>]>| {
            let now = (lower_bound, best.map(<[_]>::len), nodes / NODES_PER_REPORT);
            if last_told.lock().is_ok_and(|mut last| std::mem::replace(&mut *last, now) != now) {
                let best = best.map(|moves| json!({ "moves": moves }));
                tell(&json!({ "lower_bound": lower_bound, "nodes": nodes, "best": best }));
            }
        };
        let search = Search::new().anytime(BEAM_MEMORY).max_nodes(nodes);
        let answer = self.sampler.solver().solve_watched(board, &search, &watch);
        let mut record = json!(Record::new(game, 1, &answer));
        record["obstacle"] = game.why_unsolvable(board).as_ref().map(as_json).into();
        record
    }

    /// The first so many nodes that the search generates, each with its board.
    fn trace(&self, start: &AnyBoard, solver: &dyn AnySolver, most: usize) -> Value {
        let (game, enough) = (self.game, Cancel::new());
        let (mut frames, mut visits, mut path) = (Frames::new(game), Vec::new(), vec![start.clone()]);
        solver.trace(start, &Search::new().cancel(&enough), &mut |visit| {
            if visits.len() == most {
                return enough.cancel();
            }
            path.truncate(visit.depth.max(1));
            if let Some(name) = visit.last {
                path.push(path[visit.depth - 1].clone());
                frames.play(&mut path[visit.depth], name);
            } else {
                frames.push(start, game.looks(start));
            }
            let (depth, g, h, bound) = (visit.depth, visit.cost, visit.estimate, visit.bound);
            visits.push(json!({ "depth": depth, "g": g, "h": h, "bound": bound, "solves": visit.solves }));
        });
        json!({ "visits": visits, "boards": frames.finish(start), "isWhole": !enough.is_cancelled() })
    }
}
