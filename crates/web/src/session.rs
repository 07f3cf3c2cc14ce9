//! The answers to questions about one puzzle.

use std::sync::Mutex;

use idastar::{Cancel, Cost, Search, Solution, Solver, Standing};
use idastar_kit::answer::Record;
use idastar_kit::explain::Trial;
use idastar_kit::picture::{Scenery, Storyboard};
use idastar_kit::sample::Sampler;
use idastar_kit::{Game, Random, Reader, classic_heuristic, compared_heuristics, heuristic_named};
use serde_json::{Value, json};

use crate::frames::Frames;
use crate::protocol::{Question, Refusal, Reply};
use crate::{MEMORY, tell};

const BEAM_MEMORY: usize = MEMORY / 16;
/// A search tells the page at least this often how far it has come.
const NODES_PER_REPORT: u64 = 1 << 20;

pub struct Session<G: Game> {
    game: &'static G,
    /// Its solver serves all searches, so that they share their tables.
    sampler: Sampler<'static, G>,
}

impl<G: Game> Session<G> {
    pub fn new(game: &'static G, seed: u64) -> Self {
        Self { game, sampler: Sampler::new(game, seed, MEMORY - BEAM_MEMORY) }
    }

    pub fn answer(&mut self, question: Question) -> Reply {
        match question {
            Question::Describe {} => Ok(self.describe()),
            Question::Read { text, most } => self.read(&text, most),
            Question::Position { board } => Ok(self.position(&self.board(&board)?)),
            Question::Replay { board, moves } => self.replay(self.board(&board)?, &moves),
            Question::Scramble { distance } => {
                let boards = self.sampler.at(&[distance]).map_err(|error| error.to_string())?;
                Ok(self.game.write(&boards[0]).into())
            }
            Question::Solve { board, nodes } => Ok(self.solve(&self.board(&board)?, nodes.unwrap_or(u64::MAX))),
            Question::Trace { board, heuristic, nodes } => {
                Ok(self.trace(&self.board(&board)?, heuristic_named::<G>(&heuristic)?.1, nodes))
            }
            Question::Trial { board, heuristic, nodes } => {
                let heuristic = heuristic_named::<G>(&heuristic)?;
                Ok(json!(Trial::run(self.game, &self.board(&board)?, heuristic, Search::new(), nodes, MEMORY)))
            }
        }
    }

    fn board(&self, text: &str) -> Result<G::State, Refusal> {
        Ok(self.game.notation().read_all(text)?.into_iter().next().ok_or("there is no board".to_owned())?)
    }

    fn describe(&self) -> Value {
        let (game, goal) = (self.game, self.game.solved_board(&mut Random::new(0)));
        let mut frames = Frames::new(game);
        match game.as_draw().and_then(|draw| draw.goals()) {
            Some((_, looks)) => frames.push_with_looks(&goal, None, looks),
            None => frames.push(&goal, None),
        }
        json!({
            "scenery": Storyboard::new(game, &goal, &[]).map(|storyboard| Scenery::new(&storyboard)),
            "goal": frames.finish(&goal),
            "goalPicture": game.as_goal().map(|goal| goal.picture()),
            "heuristics": compared_heuristics::<G>().iter().map(|(name, _)| name).collect::<Vec<_>>(),
            "classicHeuristic": classic_heuristic::<G>(),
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
    fn position(&self, board: &G::State) -> Value {
        let mut frames = Frames::new(self.game);
        frames.push(board, None);
        for mv in self.game.moves(board) {
            let mut next = board.clone();
            self.game.apply(&mut next, &mv);
            frames.push(&next, Some(&mv));
        }
        frames.finish(board)
    }

    fn replay(&self, mut board: G::State, names: &[String]) -> Reply {
        let (game, mut frames) = (self.game, Frames::new(self.game));
        frames.push(&board, None);
        for name in names {
            let mv = game.moves(&board).find(|mv| game.move_name(mv) == *name).ok_or(format!("{name:?} is illegal"))?;
            game.apply(&mut board, &mv);
            frames.push(&board, Some(&mv));
        }
        Ok(frames.finish(&board))
    }

    /// The record that `solve --json` prints.
    fn solve(&self, board: &G::State, nodes: u64) -> Value {
        let (game, last_told) = (self.game, Mutex::<(Cost, Option<Cost>, u64)>::default());
        let watch = |Standing { lower_bound, nodes, best, .. }: Standing<'_, G::Move>| {
            let now = (lower_bound, best.map(Solution::cost), nodes / NODES_PER_REPORT);
            if last_told.lock().is_ok_and(|mut last| std::mem::replace(&mut *last, now) != now) {
                let moves = best.map(|best| best.moves().iter().map(|mv| game.move_name(mv)).collect::<Vec<_>>());
                let best = moves.map(|moves| json!({ "moves": moves }));
                tell(&json!({ "lower_bound": lower_bound, "nodes": nodes, "best": best }));
            }
        };
        let search = Search::new().anytime(BEAM_MEMORY).max_nodes(nodes);
        let report = self.sampler.solver().solve_watched(board, &search, watch);
        let mut record = json!(Record::new(game, 1, board, &report));
        record["obstacle"] = game.why_unsolvable(board).into();
        record
    }

    /// The first so many nodes that the search generates, each with its board.
    fn trace(&self, start: &G::State, heuristic: G::Heuristic, most: usize) -> Value {
        let (game, enough) = (self.game, Cancel::new());
        let (mut frames, mut visits, mut path) = (Frames::new(game), Vec::new(), vec![start.clone()]);
        game.solver(heuristic, MEMORY).trace(start, &Search::new().cancel(&enough), |visit| {
            if visits.len() == most {
                return enough.cancel();
            }
            path.truncate(visit.depth.max(1));
            if let Some(mv) = visit.last {
                path.push(path[visit.depth - 1].clone());
                game.apply(&mut path[visit.depth], mv);
            }
            frames.push(&path[visit.depth], visit.last);
            let (depth, g, h, bound) = (visit.depth, visit.cost, visit.estimate, visit.bound);
            visits.push(json!({ "depth": depth, "g": g, "h": h, "bound": bound, "solves": visit.solves }));
        });
        json!({ "visits": visits, "boards": frames.finish(start), "isWhole": !enough.is_cancelled() })
    }
}
