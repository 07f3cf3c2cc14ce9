//! The answers to questions about one puzzle.

use std::sync::Mutex;

use idastar::{Cancel, Cost, Search};
use idastar_kit::answer::Record;
use idastar_kit::explain::Trial;
use idastar_kit::picture::{Scenery, Storyboard};
use idastar_kit::sample::Sampler;
use idastar_kit::{AnyBoard, AnyGame, AnySolver, Look, Name, Random, Reader, message};
use serde_json::{Value, json};

use crate::frames::Frames;
use crate::protocol::{Question, Refusal, Reply, as_json};
use crate::tell;

/// A search tells the page at least this often how far it has come.
const NODES_PER_REPORT: u64 = 1 << 20;
/// What a scramble may search, which takes no time to speak of.
const SCRAMBLE_NODES: u64 = 30_000;

pub struct Session {
    game: &'static dyn AnyGame,
    /// Its solver serves all searches, so that they share their tables. It has half of the memory.
    sampler: Sampler<'static>,
    /// The other half is for one of these at a time: the beams, a trace, a trial, or the table that boards are drawn from.
    spare_memory: usize,
    random: Random,
}

impl Session {
    pub fn new(game: &'static dyn AnyGame, seed: u64, memory: usize) -> Self {
        Self {
            game,
            sampler: Sampler::new(game, seed, memory / 2),
            spare_memory: memory / 2,
            random: Random::new(seed),
        }
    }

    pub fn answer(&mut self, question: Question) -> Reply {
        match question {
            Question::Describe {} => Ok(self.describe()),
            Question::Heuristics {} => {
                Ok(json!({ "all": self.game.compared_heuristics(), "classic": self.game.classic_heuristic() }))
            }
            Question::Read { text, most } => self.read(&text, most),
            Question::Moves { board } => Ok(self.moves(&self.board(&board)?)),
            Question::Replay { board, moves } => self.replay(self.board(&board)?, &moves),
            Question::Scramble { distance } => Ok(self.scramble(distance).map(|board| self.game.write(&board)).into()),
            Question::Sample { distance } => {
                let mut sampler = Sampler::new(self.game, self.random.below(u32::MAX).into(), self.spare_memory);
                Ok(self.game.write(&sampler.at(&[distance]).map_err(|error| error.message)?[0]).into())
            }
            Question::Solve { board, nodes } => Ok(self.solve(&self.board(&board)?, nodes.unwrap_or(u64::MAX))),
            Question::Trace { board, heuristic, nodes } => {
                Ok(self.trace(&self.board(&board)?, &*self.game.solver(&heuristic, self.spare_memory)?, nodes))
            }
            Question::Trial { board, heuristic, nodes } => {
                let solver = self.game.solver(&heuristic, self.spare_memory)?;
                Ok(json!(Trial::run(self.game, &*solver, &self.board(&board)?, Search::new(), nodes)))
            }
        }
    }

    /// At once, a board at this distance, or else one that is so many random moves away, as a twisty puzzle's always is. A
    /// small puzzle in which such moves do not get far gives `None`, and is worth the wait for a sample.
    fn scramble(&mut self, distance: Cost) -> Option<AnyBoard> {
        let (game, sampling) = (self.game, self.game.sampling());
        if game.twisty().is_none() {
            let exact = self.sampler.by_walking(distance, SCRAMBLE_NODES);
            if exact.is_some() || sampling.is_small() {
                return exact;
            }
        }
        let mut board = game.solved_board(&mut self.random);
        sampling.walk(&mut board, distance, &mut self.random);
        Some(board)
    }

    fn board(&self, text: &str) -> Result<AnyBoard, Refusal> {
        Ok(self.game.notation().read_all(text)?.into_iter().next().ok_or(message!(no_board, "there is no board"))?)
    }

    fn describe(&self) -> Value {
        let (game, goal) = (self.game, self.game.solved_board(&mut Random::new(0)));
        let (mut frames, drawing) = (Frames::new(game), game.drawing(&goal));
        let looks = drawing.as_ref().map_or(Vec::new(), |drawing| drawing.goal.1.clone());
        let has_blocks = looks.iter().any(|look| matches!(look, Look::Part { .. }));
        frames.push(&goal, looks);
        json!({
            "scenery": Storyboard::new(game, &goal, &[]).map(|storyboard| Scenery::new(&storyboard)),
            "goal": frames.finish(&goal),
            "goalPicture": game.goal().map(|(picture, _)| picture),
            "hasBlocks": has_blocks,
            "isTwisty": game.twisty().is_some(),
            "note": drawing.and_then(|drawing| drawing.note).as_ref().map(as_json),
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

    fn moves(&self, board: &AnyBoard) -> Value {
        let legal = |(index, name)| json!({ "move": name, "shifts": self.game.shifts(board, index) });
        self.game.moves(board).iter().enumerate().map(legal).collect()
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
        let search = Search::new().anytime(self.spare_memory / 8).max_nodes(nodes);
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
            let (solves, repeats) = (visit.solves, visit.repeats);
            visits
                .push(json!({ "depth": depth, "g": g, "h": h, "bound": bound, "solves": solves, "repeats": repeats }));
        });
        json!({ "visits": visits, "boards": frames.finish(start), "isWhole": !enough.is_cancelled() })
    }
}
