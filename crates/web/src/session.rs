//! The open puzzle, which reads boards and answers questions about them.

use std::collections::HashMap;
use std::sync::Mutex;

use idastar::{Cost, Search};
use idastar_kit::answer::Record;
use idastar_kit::sample::Sampler;
use idastar_kit::{AnyBoard, AnyGame, Case, Name, Random, Reader, message};
use serde_json::{Value, json};

use crate::protocol::{AboutBoard, Question, Refusal, Reply, as_json};
use crate::{describe, play, tell, watch};

/// A search tells the page at least this often how far it has come.
const NODES_PER_REPORT: u64 = 1 << 20;
/// What a scramble may search, which takes no time to speak of.
const SCRAMBLE_NODES: u64 = 30_000;

pub struct Session {
    /// The puzzle as it was opened.
    opened: &'static dyn AnyGame,
    /// The same, [fitted](AnyGame::fitted) to the board that was last asked about.
    game: &'static dyn AnyGame,
    /// Those that were fitted so far, by their cells.
    sizes: HashMap<usize, &'static dyn AnyGame>,
    /// Its solver serves all searches, so that they share their tables.
    sampler: Sampler<'static>,
    /// The sampler has one half. The other is for the beams, a trace, a trial, or the table that boards are drawn from.
    half_memory: usize,
    random: Random,
}

impl Session {
    pub fn new(game: &'static dyn AnyGame, seed: u64, memory: usize) -> Self {
        let (half_memory, random) = (memory / 2, Random::new(seed));
        let sampler = Sampler::new(game, seed, half_memory);
        Self { opened: game, game, sizes: HashMap::new(), sampler, half_memory, random }
    }

    pub fn answer(&mut self, question: Question) -> Reply {
        match question {
            Question::Rules {} => Ok(describe::rules(self.opened)),
            Question::Read { text, most, is_scramble, keeps_going } => self.read(&text, most, is_scramble, keeps_going),
            Question::Scramble { distance } => Ok(self.scramble(distance).map(|board| self.game.write(&board)).into()),
            Question::Sample { distance } => self.sample(distance, None),
            Question::About { board, question } => {
                let board = self.board(&board)?;
                self.answer_about(&board, question)
            }
        }
    }

    fn answer_about(&mut self, board: &AnyBoard, question: AboutBoard) -> Reply {
        let (game, memory) = (self.game, self.half_memory);
        let solver = |heuristic: &str| game.solver(heuristic, memory);
        Ok(match question {
            AboutBoard::Setting {} => describe::setting(game, board),
            AboutBoard::Moves {} => play::moves(game, board),
            AboutBoard::Replay { moves } => play::replay(game, board, &moves)?,
            AboutBoard::Refusal { attempt } => play::refusal(game, board, attempt).as_ref().map(as_json).into(),
            AboutBoard::Walk { to } => json!(play::walk(game, board, to)),
            AboutBoard::Obstacle {} => game.why_unsolvable(board).as_ref().map(as_json).into(),
            AboutBoard::Like { distance } => self.sample(distance, Some(board))?,
            AboutBoard::Solve { nodes } => self.solve(board, nodes.unwrap_or(u64::MAX)),
            AboutBoard::Heuristics {} => watch::heuristics(game),
            AboutBoard::Trace { heuristic, nodes } => watch::trace(game, &*solver(&heuristic)?, board, nodes),
            AboutBoard::Trial { heuristic, nodes, with_algorithms } => {
                watch::trial(game, &*solver(&heuristic)?, board, nodes, with_algorithms)
            }
        })
    }

    fn seed(&mut self) -> u64 {
        self.random.below(u32::MAX).into()
    }

    /// A board at exactly this distance, perhaps with the pieces and walls of a `model`.
    fn sample(&mut self, distance: Cost, model: Option<&AnyBoard>) -> Reply {
        let mut sampler = Sampler::new(self.game, self.seed(), self.half_memory);
        if let Some(model) = model {
            sampler = sampler.like(model, Some(distance)).map_err(|error| error.message)?;
        }
        Ok(self.game.write(&sampler.at(&[distance]).map_err(|error| error.message)?[0]).into())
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

    /// The lines of a text as one scramble, if they can be that and are not one board already.
    fn long_scramble(&self, text: &str) -> Option<AnyBoard> {
        let board = self.opened.twisty().filter(|_| text.trim().contains('\n'))?.scramble(text).ok()?;
        (!self.opened.notation().read_all(text).is_ok_and(|boards| boards.len() < 2)).then_some(board)
    }

    /// Reads a board, and makes the puzzle fit it.
    fn board(&mut self, text: &str) -> Result<AnyBoard, Refusal> {
        let read = match self.long_scramble(text) {
            Some(board) => Some(board),
            None => self.opened.notation().read_all(text)?.into_iter().next(),
        };
        let read = read.ok_or(message!(no_board, "there is no board"))?;
        let (game, board) = match self.opened.fitted(&read, text) {
            Some((game, board)) => {
                (*self.sizes.entry(game.looks(&board).len()).or_insert_with(|| Box::leak(game)), board)
            }
            None => (self.opened, read),
        };
        if !std::ptr::addr_eq(game, self.game) {
            (self.game, self.sampler) = (game, Sampler::new(game, self.seed(), self.half_memory));
        }
        Ok(board)
    }

    /// The first so many boards of a text, with their titles. If it `keeps_going`, bad boards are left out.
    fn read(&self, text: &str, most: usize, is_scramble: bool, keeps_going: bool) -> Reply {
        let game = self.opened;
        let choice = |number: u64, board: &AnyBoard, line: &str, title: Option<&str>| {
            let fitted = game.fitted(board, line).map(|(game, board)| game.write(&board));
            // A scramble says more to a reader than its stickers do.
            let title = title.or(game.twisty().and_then(|twisty| twisty.scramble(line).ok()).map(|_| line));
            json!({ "number": number, "board": fitted.unwrap_or_else(|| game.write(board)), "title": title })
        };
        if let Some(board) = self.long_scramble(text).filter(|_| is_scramble) {
            return Ok(json!({ "choices": [choice(1, &board, "", None)], "total": 1 }));
        }
        let mut reader = Reader::new(game.notation());
        if keeps_going {
            reader.keep_going();
        }
        reader.push(text);
        reader.close();
        if let Some(error) = reader.error() {
            return Err(error.clone().into());
        }
        let (cases, lines) =
            (reader.take_all(most).into_iter().flat_map(Case::transpose), Vec::from_iter(text.lines()));
        let line = |number: u64| lines.get(number as usize - 1).copied().unwrap_or_default();
        let choices = cases.map(|case| choice(case.number, &case.board, line(case.line), case.title.as_deref()));
        Ok(json!({ "choices": Vec::from_iter(choices), "total": reader.total() }))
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
        let search = Search::new().anytime(self.half_memory / 8).max_nodes(nodes);
        let answer = self.sampler.solver().solve_watched(board, &search, &watch);
        let mut record = json!(Record::new(game, 1, &answer));
        record["obstacle"] = game.why_unsolvable(board).as_ref().map(as_json).into();
        record
    }
}
