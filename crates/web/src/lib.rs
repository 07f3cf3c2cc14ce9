//! The playground's solver: the catalogue behind requests and replies in JSON, which `page/src/protocol.ts` describes.
//! The page runs it in workers. For other targets than WebAssembly this crate is empty.

#![cfg(target_arch = "wasm32")]

mod frames;
mod judge;
mod protocol;
mod session;

use idastar_kit::{Message, Registry, message};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::protocol::{Reply, Request, Source};
use crate::session::Session;

/// For one solver's tables.
const MEMORY: usize = 256 << 20;

#[wasm_bindgen]
extern "C" {
    /// Hands the page some JSON about a request that is still under way.
    #[wasm_bindgen(js_name = postProgress)]
    fn post_progress(json: &str);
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
}

#[wasm_bindgen]
impl Engine {
    /// An engine whose scrambles come from this seed.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        Self { registry: idastar_catalogue::registry(), open: None, seed: seed.into() }
    }

    /// The reply to a request: `{"value": …}` or `{"refusal": …}`.
    pub fn ask(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).map_err(|error| Message::from(error.to_string()).into());
        match request.and_then(|request| self.reply(request)) {
            Ok(value) => json!({ "value": value }),
            Err(refusal) => json!({ "refusal": refusal }),
        }
        .to_string()
    }

    fn reply(&mut self, request: Request) -> Reply {
        let registry = &self.registry;
        match request {
            Request::Catalogue {} => Ok(json!({
                "puzzles": registry.puzzles().collect::<Vec<_>>(),
                "problems": registry.problems().map(|problem| [problem.name, problem.title]).collect::<Vec<_>>(),
                "memory": MEMORY,
            })),
            Request::Open(Source { puzzle, definition, goal }) => {
                let puzzle = match definition {
                    Some(text) => registry.define(&text)?,
                    None => registry
                        .open(&puzzle)
                        .ok_or(message!(unknown_puzzle { puzzle }, "no puzzle is named {puzzle:?}"))?,
                };
                let other = goal.map(|goal| puzzle.with_goal(&goal)).transpose()?;
                // The solver borrows the puzzle for as long as the worker lives, which opens no other.
                self.open = Some(Session::new(Box::leak(other.unwrap_or(puzzle)), self.seed));
                Ok(Value::Null)
            }
            Request::Judge { problem, text } => {
                judge::run(&registry.open_problem(&problem).ok_or(Message::from("there is no such problem"))?, &text)
            }
            Request::Question(question) => {
                self.open.as_mut().ok_or(Message::from("no puzzle is open"))?.answer(question)
            }
        }
    }
}
