//! What the page asks, and how it is refused. Boards travel as text, and moves by name.

use idastar::Cost;
use idastar_kit::TextError;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    Catalogue {},
    Open(Source),
    Judge {
        problem: String,
        text: String,
    },
    #[serde(untagged)]
    Question(Question),
}

#[derive(Deserialize)]
pub struct Source {
    pub puzzle: String,
    pub definition: Option<String>,
    pub goal: Option<String>,
}

/// A request about the open puzzle.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    Describe {},
    Read { text: String, most: usize },
    Position { board: String },
    Replay { board: String, moves: Vec<String> },
    Scramble { distance: Cost },
    Solve { board: String, nodes: Option<u64> },
    Trace { board: String, heuristic: String, nodes: usize },
    Trial { board: String, heuristic: String, nodes: u64 },
}

pub type Reply = Result<Value, Refusal>;

#[derive(Serialize)]
pub struct Refusal {
    message: String,
    /// The line and the column of the user's text, from 1.
    place: Option<(u64, usize)>,
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self { message, place: None }
    }
}

impl From<TextError> for Refusal {
    fn from(error: TextError) -> Self {
        Self { message: error.message().into(), place: Some((error.line(), error.column())) }
    }
}
