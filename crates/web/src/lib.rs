//! The playground's solver: the catalogue behind requests and replies in JSON, which `page/src/protocol.ts` describes.
//! The page runs it in workers. For other targets than WebAssembly this crate is empty.

#![cfg(target_arch = "wasm32")]

mod describe;
mod frames;
mod judge;
mod play;
mod protocol;
mod session;
mod watch;

use idastar::table::Build;
use idastar_kit::{AnyGame, Problem, Registry, message};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::protocol::{Refusal, Reply, Request, Source};
use crate::session::Session;

#[wasm_bindgen]
extern "C" {
    /// Hands the page some JSON about a request that is still under way.
    #[wasm_bindgen(js_name = postProgress)]
    fn post_progress(json: &str);

    /// Tells the page what share of a table is built.
    #[wasm_bindgen(js_name = postBuilding)]
    fn post_building(heuristic: &str, share: f64);
}

fn tell(progress: &Value) {
    post_progress(&progress.to_string());
}

/// Answers the page's requests, and keeps the open puzzle with its tables.
#[wasm_bindgen]
pub struct Engine {
    registry: Registry,
    open: Option<Session>,
    seed: u64,
    memory: usize,
}

#[wasm_bindgen]
impl Engine {
    /// An engine whose scrambles come from this seed, and whose tables take at most `memory` bytes in all.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32, memory: usize) -> Self {
        Build::observe_all(post_building);
        Self { registry: idastar_catalogue::registry(), open: None, seed: seed.into(), memory }
    }

    /// The reply to a request: `{"value": …}` or `{"refusal": …}`.
    pub fn ask(&mut self, request: &str) -> String {
        match self.reply(serde_json::from_str(request).expect("the page keeps to the protocol")) {
            Ok(value) => json!({ "value": value }),
            Err(refusal) => json!({ "refusal": refusal }),
        }
        .to_string()
    }

    fn reply(&mut self, request: Request) -> Reply {
        match request {
            Request::Catalogue {} => {
                let problems = self.registry.problems().map(|problem| [problem.name, problem.title, problem.puzzle]);
                Ok(json!({ "puzzles": Vec::from_iter(self.registry.puzzles()), "problems": Vec::from_iter(problems) }))
            }
            Request::Open(source) => {
                // The solver borrows the puzzle for as long as the worker lives, which opens no other.
                self.open = Some(Session::new(Box::leak(self.puzzle(source)?), self.seed, self.memory));
                Ok(Value::Null)
            }
            Request::Judge { problem, source, text } => {
                let of_puzzle = || self.puzzle(source).map(|puzzle| Problem::of_puzzle(puzzle, None));
                judge::run(&self.registry.open_problem(&problem).map_or_else(of_puzzle, Ok)?, &text, self.memory)
            }
            Request::Question(question) => self.open.as_mut().expect("the page opens a puzzle first").answer(question),
        }
    }

    fn puzzle(&self, Source { puzzle, definition, goal }: Source) -> Result<Box<dyn AnyGame>, Refusal> {
        let unknown = || message!(unknown_puzzle { puzzle }, "no puzzle is named {puzzle:?}");
        let puzzle = match definition {
            Some(text) => self.registry.define(&text).map_err(|error| Refusal::of("definition", error))?,
            None => self.registry.open(&puzzle).ok_or_else(|| Refusal::of("puzzle", unknown()))?,
        };
        let other = goal.map(|goal| puzzle.with_goal(&goal)).transpose().map_err(|error| Refusal::of("goal", error))?;
        Ok(other.unwrap_or(puzzle))
    }
}
