//! The kinds of puzzle, straight from their statements.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A value for each cell, in reading order.
pub type Board = Vec<u8>;

/// In a knight board; white is 0 and black is 1.
pub const EMPTY: u8 = 2;

/// A definition file.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Description {
    Knights {
        goal: String,
        jump: Option<[u32; 2]>,
    },
    Rotation {
        layout: String,
        lines: BTreeMap<String, Vec<usize>>,
    },
    Tiles {
        goal: String,
    },
    /// Its symbols are numbers.
    Permutation {
        goal: String,
        #[serde(default)]
        powers: bool,
        moves: BTreeMap<String, String>,
    },
}

impl Description {
    pub fn knights() -> Self {
        Self::Knights { goal: "11111\n01111\n00*11\n00001\n00000".into(), jump: None }
    }

    pub fn rotation() -> Self {
        let pulls = [("A", "F", [1, 3, 7, 12, 16, 21, 23]), ("B", "E", [2, 4, 9, 13, 18, 22, 24])];
        let pulls =
            pulls.into_iter().chain([("H", "C", [5, 6, 7, 8, 9, 10, 11]), ("G", "D", [14, 15, 16, 17, 18, 19, 20])]);
        let both = |(name, back, cells): (&str, &str, [usize; 7])| {
            [(name.into(), cells.into()), (back.into(), cells.into_iter().rev().collect())]
        };
        Self::Rotation {
            layout: "##.#.##\n##.#.##\n..XXX..\n##X#X##\n..XXX..\n##.#.##\n##.#.##".into(),
            lines: pulls.flat_map(both).collect(),
        }
    }
}

pub struct Rules {
    pub description: Description,
    /// For rotation, the one solved placement of a symbol: 1 on the targets, and 0 elsewhere.
    pub goal: Board,
    /// In move order: a name, and cells. For knights and tiles those are the piece's and the gap's. For a
    /// permutation they are where each cell's piece goes.
    moves: Vec<(String, Vec<usize>)>,
}

/// The row, column and mark of each cell.
fn cells(picture: &str, has_words: bool) -> Vec<(usize, usize, String)> {
    let marks = |row: &str| -> Vec<String> {
        if has_words { row.split_whitespace().map(Into::into).collect() } else { row.chars().map(Into::into).collect() }
    };
    let rows = picture.lines().enumerate();
    let all =
        rows.flat_map(|(row, text)| marks(text).into_iter().enumerate().map(move |(column, mark)| (row, column, mark)));
    all.filter(|(_, _, mark)| mark != "#").collect()
}

/// A move, and its powers if they are wanted.
fn permutation_moves(name: &str, cycles: &str, cells: usize, has_powers: bool) -> Vec<(String, Vec<usize>)> {
    let identity: Vec<usize> = (0..cells).collect();
    let mut once = identity.clone();
    for cycle in cycles.split(['(', ')']) {
        let cycle: Vec<usize> =
            cycle.split_whitespace().map(|cell| cell.parse::<usize>().expect("a cell") - 1).collect();
        (0..cycle.len()).for_each(|at| once[cycle[at]] = cycle[(at + 1) % cycle.len()]);
    }
    let again = |power: &Vec<usize>| power.iter().map(|&cell| once[cell]).collect::<Vec<usize>>();
    let (mut moves, mut power) = (vec![(name.to_owned(), once.clone())], again(&once));
    while has_powers && power != identity {
        let suffix = if again(&power) == identity { "'".into() } else { (moves.len() + 1).to_string() };
        moves.push((format!("{name}{suffix}"), power.clone()));
        power = again(&power);
    }
    moves
}

impl Rules {
    pub fn new(description: &Description) -> Self {
        let mut rules = Self { description: description.clone(), goal: Vec::new(), moves: Vec::new() };
        match description {
            Description::Knights { goal, jump } => {
                let ([a, b], height, cells) =
                    (jump.unwrap_or([1, 2]).map(|length| length as usize), goal.lines().count(), cells(goal, false));
                let mut squares: Vec<_> =
                    (0..cells.len()).map(|cell| (cells[cell].1, height - cells[cell].0, cell)).collect();
                squares.sort_unstable();
                let name = |(file, rank, _): (usize, usize, usize)| format!("{}{rank}", char::from(b'a' + file as u8));
                for (&from, &to) in squares.iter().flat_map(|from| squares.iter().map(move |to| (from, to))) {
                    if [(a, b), (b, a)].contains(&(from.0.abs_diff(to.0), from.1.abs_diff(to.1))) {
                        rules.moves.push((format!("{}-{}", name(from), name(to)), vec![from.2, to.2]));
                    }
                }
                rules.goal = rules.parse(goal);
            }
            Description::Rotation { layout, lines } => {
                rules.goal = cells(layout, false).iter().map(|(_, _, mark)| u8::from(mark == "X")).collect();
                rules.moves = lines
                    .iter()
                    .map(|(name, line)| (name.clone(), line.iter().map(|cell| cell - 1).collect()))
                    .collect();
            }
            Description::Tiles { goal } => {
                let cells = cells(goal, true);
                for (name, down, right) in [("U", -1, 0), ("L", 0, -1), ("R", 0, 1), ("D", 1, 0)] {
                    for (blank, &(row, column, _)) in cells.iter().enumerate() {
                        let next = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                        let tile = cells.iter().position(|cell| (cell.0, cell.1) == next);
                        rules.moves.extend(tile.map(|tile| (name.into(), vec![tile, blank])));
                    }
                }
                rules.goal = rules.parse(goal);
            }
            Description::Permutation { goal, powers, moves } => {
                rules.goal = rules.parse(&goal.replace('#', ""));
                for (name, cycles) in moves {
                    rules.moves.extend(permutation_moves(name, cycles, rules.goal.len(), *powers));
                }
            }
        }
        rules
    }

    pub fn parse(&self, text: &str) -> Board {
        let Description::Knights { .. } = self.description else {
            return text.split_whitespace().map(|word| word.parse().unwrap_or(0)).collect();
        };
        text.chars()
            .filter_map(|mark| Some(["0W", "1B", "*."].iter().position(|marks| marks.contains(mark))? as u8))
            .collect()
    }

    /// The one-line form.
    pub fn format(&self, board: &Board) -> String {
        let Description::Knights { goal, .. } = &self.description else {
            return board.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        };
        let mut marks = board.iter().map(|&piece| ['0', '1', '*'][usize::from(piece)]);
        goal.trim()
            .replace('\n', "/")
            .chars()
            .filter_map(|old| if "#/".contains(old) { Some(old) } else { marks.next() })
            .collect()
    }

    pub fn is_rotation(&self) -> bool {
        matches!(self.description, Description::Rotation { .. })
    }

    /// The symbol that covers the targets.
    pub fn centre(&self, board: &Board) -> Option<u8> {
        let on_targets: Vec<u8> =
            (0..board.len()).filter(|&cell| self.goal[cell] == 1).map(|cell| board[cell]).collect();
        on_targets.iter().all(|&symbol| symbol == on_targets[0]).then_some(on_targets[0])
    }

    pub fn is_goal(&self, board: &Board) -> bool {
        if self.is_rotation() { self.centre(board).is_some() } else { *board == self.goal }
    }

    fn is_legal(&self, board: &Board, cells: &[usize]) -> bool {
        match self.description {
            Description::Knights { .. } => board[cells[0]] != EMPTY && board[cells[1]] == EMPTY,
            Description::Rotation { .. } | Description::Permutation { .. } => true,
            Description::Tiles { .. } => board[cells[1]] == 0,
        }
    }

    /// The board after a move, or before it. Except in a permutation, each value on `cells` goes one cell toward the first.
    fn moved(&self, board: &Board, cells: &[usize], is_backward: bool) -> Board {
        let mut next = board.clone();
        for at in 0..cells.len() {
            let (from, to) = match self.description {
                Description::Permutation { .. } => (at, cells[at]),
                _ => (cells[(at + 1) % cells.len()], cells[at]),
            };
            if is_backward { next[from] = board[to] } else { next[to] = board[from] }
        }
        next
    }

    pub fn successors(&self, board: &Board) -> Vec<(&str, Board)> {
        let legal = self.moves.iter().filter(|(_, cells)| self.is_legal(board, cells));
        legal.map(|(name, cells)| (&**name, self.moved(board, cells, false))).collect()
    }

    pub fn predecessors(&self, board: &Board) -> Vec<Board> {
        let legal = self.moves.iter().filter(|(_, cells)| self.is_legal(board, cells));
        legal.map(|(_, cells)| self.moved(board, cells, true)).collect()
    }

    pub fn play(&self, board: &Board, moves: &[String]) -> Option<Board> {
        let step = |board: Board, wanted| {
            self.successors(&board).into_iter().find(|(name, _)| *name == wanted).map(|(_, next)| next)
        };
        moves.iter().try_fold(board.clone(), step)
    }
}
