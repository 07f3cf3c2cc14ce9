//! Reads a puzzle's description: its goal, and its moves in cycle notation.

use idastar::grid::{Grid, Marks, SyntaxError};
use idastar::{Message, message, quoted};

use crate::cell_map::CellMap;
use crate::moves::MOST_MOVES;

/// Why a description is not a puzzle. Moves count from 0, in the order given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DefinitionError {
    /// The picture of the goal is at fault.
    #[error(transparent)]
    Goal(#[from] SyntaxError),
    /// There is no move.
    #[error(transparent)]
    NoMoves(Message),
    /// A move's cycles are at fault.
    #[error("{error}")]
    #[non_exhaustive]
    Cycles {
        /// Which move.
        index: usize,
        /// What is wrong, and where in its text.
        error: SyntaxError,
    },
    /// A move's name cannot be printed or is taken, or the move is one too many.
    #[error("{message}")]
    #[non_exhaustive]
    Name {
        /// Which move.
        index: usize,
        /// What is wrong.
        message: Message,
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
            message!(mark_in_symbol { found = quoted(mark) }, "found {found} in a symbol; symbols stand apart, with spaces between"),
        )),
        None => Ok((grid, symbols)),
    }
}

/// Reads cycles such as `(1 2 3)(4 5)`.
fn read_cycles(text: &str, cells: usize) -> Result<CellMap, SyntaxError> {
    let (mut map, mut used, mut rest) = (CellMap::identity(), 0u64, text.trim_start());
    while !rest.is_empty() {
        let inside = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let (cycle, after) = inside.ok_or_else(|| {
            SyntaxError::new(text, rest, message!(no_cycle, "expected a cycle in brackets, such as (1 2 3)"))
        })?;
        let mut members = Vec::new();
        for word in Marks::Words.split(cycle) {
            let error = |message: Message| SyntaxError::new(text, word, message);
            let cell = word.parse::<usize>().ok().filter(|cell| (1..=cells).contains(cell));
            let hint = || (cells == 1).then(|| message!(space_symbols, "put spaces between its symbols"));
            let missing = || {
                error(
                    message!(unknown_cell { word, cells }, "there is no cell {word}: the goal has cells 1 to {cells}")
                        .with_hint(hint()),
                )
            };
            let cell = cell.ok_or_else(missing)? - 1;
            if used >> cell & 1 == 1 {
                return Err(error(message!(cell_twice { word }, "cell {word} is in this move twice")));
            }
            used |= 1 << cell;
            members.push(cell);
        }
        members.iter().zip(members.iter().cycle().skip(1)).for_each(|(&from, &to)| map.0[from] = to as u8);
        rest = after.trim_start();
    }
    if map.support() == 0 {
        Err(SyntaxError::new(text, text, message!(idle_move, "this move does nothing")))
    } else {
        Ok(map)
    }
}

/// Every move with its name, in move order.
pub(crate) fn read_moves(
    given: &[(String, String)],
    has_powers: bool,
    cells: usize,
) -> Result<Vec<(String, CellMap)>, DefinitionError> {
    let mut order: Vec<usize> = (0..given.len()).collect();
    order.sort_by_key(|&index| &given[index].0);
    let mut moves: Vec<(String, CellMap)> = Vec::new();
    for index in order {
        let ((name, cycles), fault) = (&given[index], |message| Err(DefinitionError::Name { index, message }));
        if name.is_empty() || name.trim() != name || name.contains(is_unprintable) {
            return fault(message!(
                move_name,
                "a move needs a name, with no control character and no space at either end"
            ));
        }
        let map = read_cycles(cycles, cells).map_err(|error| DefinitionError::Cycles { index, error })?;
        let powers: Vec<CellMap> = map.powers().take(if has_powers { MOST_MOVES + 1 } else { 1 }).collect();
        if moves.len() + powers.len() > MOST_MOVES {
            return fault(
                message!(too_many_moves { most = MOST_MOVES }, "this move takes the puzzle past {most} moves, counting powers"),
            );
        }
        for (exponent, power) in (1..).zip(&powers) {
            let name = match exponent {
                1 => name.clone(),
                _ if exponent == powers.len() => format!("{name}'"),
                _ => format!("{name}{exponent}"),
            };
            if moves.iter().any(|(taken, _)| *taken == name) {
                return fault(message!(name_taken { name }, "two moves, or their powers, are named {name}"));
            }
            moves.push((name, *power));
        }
    }
    if moves.is_empty() {
        Err(DefinitionError::NoMoves(message!(no_moves, "a puzzle needs a move")))
    } else {
        Ok(moves)
    }
}
