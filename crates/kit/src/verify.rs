//! Checks a user's solution: that it is valid, that what it claims is true, and that it is shortest.

use idastar::{Cost, Message, message};
use serde_json::Value;

use crate::any::{AnyBoard, AnyGame, AnyTwisty, Name};
use crate::game::Game;
use crate::verdict::Verdict;

/// All that is known of a user's solution. It serialises as `verify --json`.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether the moves are legal and reach the goal, as they claim to.
    pub solves: bool,
    /// `None` if the search for a shorter solution was stopped.
    pub is_shortest: Option<bool>,
    /// Of the moves, if they solve the board.
    pub length: Option<Cost>,
    /// The least length, if it was found.
    pub shortest: Option<Cost>,
    /// No solution is shorter than this. Moves that solve nothing start no search, and have none.
    pub lower_bound: Option<Cost>,
    /// The same as a sentence.
    pub reason: String,
}

impl Verification {
    /// Replays a solution, and if it is valid has `judge` compare its length with the shortest.
    pub fn new(game: &dyn AnyGame, board: &AnyBoard, text: &str, judge: impl FnOnce(Cost) -> Verdict) -> Self {
        let length = match game.check_solution(board, text) {
            Ok(moves) => game.length(&moves),
            Err(flaw) => {
                let (length, shortest, lower_bound) = Default::default();
                return Self {
                    solves: false,
                    is_shortest: Some(false),
                    length,
                    shortest,
                    lower_bound,
                    reason: flaw.to_string(),
                };
            }
        };
        let verdict = judge(length);
        let (shortest, lower_bound) = match verdict {
            Verdict::Optimal { length: shortest } | Verdict::TooLong { shortest, .. } => (Some(shortest), shortest),
            Verdict::Unknown { lower_bound, .. } => (None, lower_bound),
        };
        let (is_shortest, reason) = (shortest.map(|shortest| shortest == length), verdict.in_words(game.unit()));
        Self { solves: true, is_shortest, length: Some(length), shortest, lower_bound: Some(lower_bound), reason }
    }
}

/// Moves as text, with what was pasted around them.
#[derive(Default)]
struct Claim {
    moves: String,
    length: Option<u64>,
    detail: Option<u64>,
}

impl Claim {
    /// `Board 1: 2 moves, centre 2: A C`.
    fn from_line(text: &str, detail: Option<&str>) -> Option<Self> {
        let (number, rest) = text.strip_prefix("Board ")?.split_once(": ")?;
        number.parse::<u64>().ok()?;
        // The line of a search that was stopped has its best solution at the end.
        let rest = ["the best found has ", "shortest solution, of "]
            .iter()
            .find_map(|words| rest.split_once(words))
            .map_or(rest, |parts| parts.1);
        let (summary, moves) = rest.split_once(": ").unwrap_or((rest, ""));
        let figure = |word: &str| word.trim().replace(',', "").parse().ok();
        // A detail's name stands before its number, or after it.
        let detail_in = |part: &str| figure(part.strip_prefix(detail?).or(part.strip_suffix(detail?))?);
        Some(Self {
            moves: moves.into(),
            length: summary.split(' ').next().and_then(figure),
            detail: summary.split(", ").find_map(detail_in),
        })
    }

    /// `{"length": 2, "moves": ["A", "C"], "centre": 2}`.
    fn from_json(text: &str, detail: Option<&str>) -> Option<Self> {
        let record: Value = serde_json::from_str(text).ok()?;
        let record = record.get("best").filter(|best| best.is_object()).unwrap_or(&record);
        let moves = record.get("moves").filter(|moves| moves.is_array())?.to_string();
        Some(Self { moves, length: record["length"].as_u64(), detail: detail.and_then(|name| record[name].as_u64()) })
    }

    /// The moves, and then the detail on a line of its own.
    fn from_judge(text: &str, detail: Option<&str>) -> Option<Self> {
        let (moves, last) = text.split_once('\n').filter(|(moves, _)| !moves.contains(char::is_numeric))?;
        Some(Self { moves: moves.into(), length: None, detail: Some(detail.and(last.trim().parse().ok())?) })
    }
}

/// Cubers' moves without the brackets that group them, and without the free turns at their ends.
fn counted_moves(twisty: &dyn AnyTwisty, text: &str) -> String {
    let has_brackets = twisty.move_names().iter().any(|name| name.contains(['(', ')']));
    let text = if has_brackets { text.into() } else { text.replace(['(', ')'], " ") };
    let mut words = &Vec::from_iter(text.split_whitespace())[..];
    words = words.split_first().filter(|(first, _)| twisty.is_adjustment(first)).map_or(words, |(_, rest)| rest);
    words.split_last().filter(|(last, _)| twisty.is_adjustment(last)).map_or(words, |(_, rest)| rest).join(" ")
}

/// [`check_solution`](AnyGame#method.check_solution), for a puzzle whose type is known.
///
/// # Errors
/// What is wrong.
pub fn check_solution<'a, G: Game>(game: &'a G, board: &G::State, text: &str) -> Result<Vec<Name<'a>>, Message> {
    <dyn AnyGame>::check_solution(game, &AnyBoard::new(board.clone()), text)
}

impl dyn AnyGame + '_ {
    /// Replays a solution, which may be a whole answer as the commands print it, and checks the figures that it claims.
    ///
    /// # Errors
    /// What is wrong.
    pub fn check_solution(&self, board: &AnyBoard, text: &str) -> Result<Vec<Name<'_>>, Message> {
        let (text, mut forms) = (text.trim(), [Claim::from_line, Claim::from_json, Claim::from_judge].into_iter());
        let claim = forms.find_map(|read| read(text, self.detail_name()));
        let claim = claim.unwrap_or_else(|| Claim { moves: text.into(), ..Claim::default() });
        let moves = self
            .replay(board, &self.twisty().map_or(claim.moves.clone(), |twisty| counted_moves(twisty, &claim.moves)))?;
        match (claim.length, claim.detail.zip(self.detail(board, &moves))) {
            (Some(claimed), _) if claimed != self.length(&moves) => Err(
                message!(wrong_count { found = self.length(&moves), claimed }, "the moves are valid, but they number {found}, not {claimed}"),
            ),
            (_, Some((claimed, (found, deed)))) if claimed != found => {
                Err(message!(wrong_detail { deed }, "the moves are valid, but they {deed}"))
            }
            _ => Ok(moves),
        }
    }
}
