//! Reads a puzzle's description: its goal, and its moves in cycle notation.

use idastar::grid::{Grid, Marks, SyntaxError};

use crate::moves::MOST_MOVES;
use crate::perm::Perm;

/// Why a description is not a puzzle. Moves count from 0, in the order given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DefinitionError {
    /// The picture of the goal is at fault.
    #[error(transparent)]
    Goal(#[from] SyntaxError),
    /// There is no move.
    #[error("a puzzle needs a move")]
    NoMoves,
    /// A move's cycles are at fault.
    #[error("{error}")]
    #[non_exhaustive]
    Cycles {
        /// Which move.
        index: usize,
        /// What is wrong, and where in its text.
        error: SyntaxError,
    },
    /// A move's name cannot be printed, or it or the name of one of its powers is taken.
    #[error("{reason}")]
    #[non_exhaustive]
    Name {
        /// Which move.
        index: usize,
        /// What is wrong.
        reason: String,
    },
    /// A move, or its powers, are too many.
    #[error("this move takes the puzzle past {MOST_MOVES} moves, counting powers")]
    #[non_exhaustive]
    TooManyMoves {
        /// Which move.
        index: usize,
    },
}

/// What readers of boards take for punctuation.
const NOT_IN_SYMBOLS: [char; 14] = ['#', ';', ':', '=', '[', ']', '(', ')', '{', '}', '"', '\'', '|', '`'];

fn is_unprintable(mark: char) -> bool {
    // The last two are not characters, and XML has no way to write them.
    mark.is_control() || matches!(mark, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

pub(crate) fn read_goal(goal: &str) -> Result<(Grid, Vec<&str>), SyntaxError> {
    let (grid, symbols) = Grid::parse(goal, Marks::Words)?;
    let is_punctuation = |mark| NOT_IN_SYMBOLS.contains(&mark) || is_unprintable(mark);
    match symbols.iter().find_map(|symbol| symbol.matches(is_punctuation).next()) {
        Some(mark) => Err(SyntaxError::new(
            goal,
            mark,
            format!("found {mark:?} in a symbol; symbols stand apart, with spaces between"),
        )),
        None => Ok((grid, symbols)),
    }
}

/// Reads cycles such as `(1 2 3)(4 5)`.
fn read_cycles(text: &str, cells: usize) -> Result<Perm, SyntaxError> {
    let (mut perm, mut used, mut rest) = (Perm::identity(), 0u64, text.trim_start());
    while !rest.is_empty() {
        let inside = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let (cycle, after) =
            inside.ok_or_else(|| SyntaxError::new(text, rest, "expected a cycle in brackets, such as (1 2 3)"))?;
        let mut members = Vec::new();
        for word in Marks::Words.split(cycle) {
            let error = |message: String| SyntaxError::new(text, word, message);
            let cell = word.parse::<usize>().ok().filter(|cell| (1..=cells).contains(cell));
            let hint = if cells == 1 { " (put spaces between its symbols)" } else { "" };
            let missing = || error(format!("there is no cell {word}: the goal has cells 1 to {cells}{hint}"));
            let cell = cell.ok_or_else(missing)? - 1;
            if used >> cell & 1 == 1 {
                return Err(error(format!("cell {word} is in this move twice")));
            }
            used |= 1 << cell;
            members.push(cell);
        }
        members.iter().zip(members.iter().cycle().skip(1)).for_each(|(&from, &to)| perm.0[from] = to as u8);
        rest = after.trim_start();
    }
    if perm.support() == 0 { Err(SyntaxError::new(text, text, "this move does nothing")) } else { Ok(perm) }
}

/// Every move with its name, in move order.
pub(crate) fn read_moves(
    given: &[(String, String)],
    has_powers: bool,
    cells: usize,
) -> Result<Vec<(String, Perm)>, DefinitionError> {
    let mut order: Vec<usize> = (0..given.len()).collect();
    order.sort_by_key(|&index| &given[index].0);
    let mut moves: Vec<(String, Perm)> = Vec::new();
    for index in order {
        let (name, cycles) = &given[index];
        if name.is_empty() || name.trim() != name || name.contains(is_unprintable) {
            let reason = "a move needs a name, with no control character and no space at either end".into();
            return Err(DefinitionError::Name { index, reason });
        }
        let perm = read_cycles(cycles, cells).map_err(|error| DefinitionError::Cycles { index, error })?;
        let powers: Vec<Perm> = perm.powers().take(if has_powers { MOST_MOVES + 1 } else { 1 }).collect();
        if moves.len() + powers.len() > MOST_MOVES {
            return Err(DefinitionError::TooManyMoves { index });
        }
        for (exponent, power) in (1..).zip(&powers) {
            let name = match exponent {
                1 => name.clone(),
                _ if exponent == powers.len() => format!("{name}'"),
                _ => format!("{name}{exponent}"),
            };
            if moves.iter().any(|(taken, _)| *taken == name) {
                return Err(DefinitionError::Name {
                    index,
                    reason: format!("two moves, or their powers, are named {name}"),
                });
            }
            moves.push((name, *power));
        }
    }
    if moves.is_empty() { Err(DefinitionError::NoMoves) } else { Ok(moves) }
}
