//! The playground's solver: the catalogue behind requests and replies in JSON, which `page/src/protocol.ts` describes.
//! The page runs it in workers. For other targets than WebAssembly this crate is empty.

#![cfg(target_arch = "wasm32")]

mod frames;
mod judge;
mod protocol;
mod session;

use idastar_kit::{FrontEnd, Game, Problem, Registry, with_goal};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::protocol::{Question, Refusal, Reply, Request, Source};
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

type Answerer = Box<dyn FnMut(Question) -> Reply>;

struct Web;

impl FrontEnd for Web {
    /// Takes another goal, if any, and the seed of the scrambles.
    type Puzzle = Box<dyn FnOnce(Option<&str>, u64) -> Result<Answerer, Refusal>>;
    /// Takes an input file.
    type Problem = Box<dyn FnOnce(&str) -> Reply>;

    fn puzzle<G: Game>(game: G) -> Self::Puzzle {
        Box::new(|goal, seed| {
            let other = goal.map(|goal| with_goal(&game, goal)).transpose()?;
            // The solver borrows the puzzle for as long as the worker lives, which opens no other.
            let mut session = Session::new(Box::leak(Box::new(other.unwrap_or(game))), seed);
            Ok(Box::new(move |question| session.answer(question)))
        })
    }

    fn problem<P: Problem>(problem: P) -> Self::Problem {
        Box::new(move |input| judge::run(&problem, input))
    }
}

/// Answers the page's requests, and keeps the open puzzle with its tables.
#[wasm_bindgen]
pub struct Engine {
    registry: Registry<Web>,
    open: Option<Answerer>,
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
        let request = serde_json::from_str(request).map_err(|error| error.to_string().into());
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
                    None => registry.open(&puzzle).ok_or(format!("no puzzle is named {puzzle:?}"))?,
                };
                self.open = Some(puzzle(goal.as_deref(), self.seed)?);
                Ok(Value::Null)
            }
            Request::Judge { problem, text } => {
                registry.open_problem(&problem).ok_or(format!("no problem is named {problem:?}"))?(&text)
            }
            Request::Question(question) => self.open.as_mut().ok_or("no puzzle is open".to_owned())?(question),
        }
    }
}
