//! What the page asks, and how it is refused. Boards travel as text, and moves by name.

use idastar::Cost;
use idastar_kit::{Message, TextError};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    Catalogue {},
    Open(Source),
    /// With no `problem`, the puzzle itself is one.
    Judge {
        problem: String,
        source: Source,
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
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Question {
    Rules {},
    Read {
        text: String,
        most: usize,
        is_scramble: bool,
        #[serde(default)]
        keeps_going: bool,
    },
    Scramble {
        distance: Cost,
    },
    Sample {
        distance: Cost,
    },
    About {
        board: String,
        question: AboutBoard,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum AboutBoard {
    Setting {},
    Moves {},
    Replay { moves: Vec<String> },
    Refusal { attempt: Attempt },
    Walk { to: usize },
    Obstacle {},
    Like { distance: Cost },
    Solve { nodes: Option<u64> },
    Heuristics {},
    Trace { heuristic: String, nodes: usize },
    Trial { heuristic: String, nodes: u64, with_algorithms: bool },
}

/// What a player has tried in vain.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Attempt {
    Typed { name: String },
    Taken { from: usize, to: Option<usize> },
}

pub type Reply = Result<Value, Refusal>;

#[derive(Serialize)]
pub struct Refusal {
    message: Value,
    /// The line and the column of the user's text, from 1.
    place: Option<(u64, usize)>,
    /// The part of a [`Source`] that is at fault, if one is.
    field: Option<&'static str>,
}

impl Refusal {
    pub fn of(field: &'static str, error: impl Into<Self>) -> Self {
        Self { field: Some(field), ..error.into() }
    }
}

/// Plain text as it is, and any other message as its kind, its arguments and its English.
pub fn as_json(message: &Message) -> Value {
    let arguments: Value = message.arguments().iter().map(|(name, value)| (*name, as_json(value))).collect();
    match message.kind() {
        "" => message.to_string().into(),
        kind => json!({ "kind": kind, "arguments": arguments, "english": message.to_string() }),
    }
}

impl From<Message> for Refusal {
    fn from(message: Message) -> Self {
        Self { message: as_json(&message), place: None, field: None }
    }
}

impl From<TextError> for Refusal {
    fn from(error: TextError) -> Self {
        Self { message: as_json(error.message()), place: Some((error.line(), error.column())), field: None }
    }
}
