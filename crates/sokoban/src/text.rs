//! A level as text: the marks of the formats XSB and SOK, and their run-length form.

use std::fmt;
use std::sync::Arc;

use idastar::grid::{MAX_SIDE, SyntaxError};
use idastar::{Message, message};

use crate::board::{Board, Level};
use crate::direction::Direction;
use crate::room::Room;

/// A row may be indented by some more than its limit, since what all rows share is taken off.
const LONGEST_ROW: usize = 4 * MAX_SIDE;
const DEEPEST_GROUP: usize = 16;

/// The usual mark for this one.
pub(crate) fn usual_mark(mark: char) -> Option<u8> {
    match mark {
        '#' | '@' | '+' | '$' | '*' | '.' => Some(mark as u8),
        ' ' | '-' | '_' | '\u{a0}' => Some(b' '),
        _ => "pPbB".find(mark).map(|index| b"@+$*"[index]),
    }
}

/// The characters of a text in which a number repeats the character after it, or a group in brackets: `3r2(ul)`. Each is a
/// slice of the text. It stops once there are more than `most`.
///
/// # Errors
/// The place of a number that repeats nothing, or of a bracket that has no partner.
pub(crate) fn expand_runs(text: &str, most: usize) -> Result<Vec<&str>, (&str, Message)> {
    let (mut marks, mut groups, mut count) = (Vec::<&str>::new(), Vec::new(), None::<(usize, &str)>);
    let lone_count = |number| Err((number, message!(lone_count, "a number must stand before what it repeats")));
    let unpaired = |bracket| Err((bracket, message!(unpaired_bracket, "this bracket has no partner")));
    for mark in text.split_inclusive(|_| true) {
        let times = count.map_or(1, |(times, _)| times);
        let (start, times) = match mark {
            _ if let Ok(digit) = mark.parse::<usize>() => {
                let (before, number) = count.unwrap_or((0, mark));
                count = Some(((10 * before + digit).min(most + 1), number));
                continue;
            }
            _ if let Some((_, number)) = count.filter(|_| times == 0 || mark == ")") => return lone_count(number),
            "(" if groups.len() < DEEPEST_GROUP => {
                groups.push((marks.len(), times, mark));
                (marks.len(), 1)
            }
            ")" if let Some((start, times, _)) = groups.pop() => (start, times),
            "(" | ")" => return unpaired(mark),
            _ => {
                marks.push(mark);
                (marks.len() - 1, times)
            }
        };
        let end = marks.len();
        for _ in (1..times).take_while(|_| start < end) {
            if marks.len() > most {
                break;
            }
            marks.extend_from_within(start..end);
        }
        if marks.len() > most {
            return Ok(marks);
        }
        count = None;
    }
    match (count, groups.pop()) {
        (Some((_, number)), _) => lone_count(number),
        (_, Some((.., bracket))) => unpaired(bracket),
        _ => Ok(marks),
    }
}

/// Each mark of each row, with its place in the text.
struct Rows<'t> {
    text: &'t str,
    rows: Vec<Vec<(u8, &'t str)>>,
}

impl<'t> Rows<'t> {
    fn read(text: &'t str) -> Result<Self, SyntaxError> {
        let fault = |part, message| SyntaxError::new(text, part, message);
        let too_large = |part| {
            fault(
                part,
                message!(too_many_rows { most = MAX_SIDE }, "a board has at most {most} rows and {most} columns"),
            )
        };
        let legend =
            || message!(sokoban_marks, "# (wall), @ (player), $ (box), . (goal), * or + (either on a goal), or floor");
        let lines = Vec::from_iter(text.split(['\n', '|', '/']).map(str::trim_end).filter(|row| !row.is_empty()));
        let tabs = lines.iter().map(|line| line.len() - line.trim_start_matches('\t').len()).min().unwrap_or(0);
        let mut rows = Vec::new();
        for line in lines {
            let marks = expand_runs(&line[tabs..], LONGEST_ROW).map_err(|(part, message)| fault(part, message))?;
            if rows.len() == MAX_SIDE || marks.len() > LONGEST_ROW {
                return Err(too_large(line));
            }
            let read = |mark: &'t str| match mark.chars().next().and_then(usual_mark) {
                Some(usual) => Ok((usual, mark)),
                None => Err(fault(mark, Message::unexpected(mark, legend()))),
            };
            let mut row = marks.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
            row.truncate(row.iter().rposition(|&(mark, _)| mark != b' ').map_or(0, |last| last + 1));
            rows.push(row);
        }
        let indent = rows.iter().filter_map(|row| row.iter().position(|&(mark, _)| mark != b' ')).min().unwrap_or(0);
        rows.iter_mut().for_each(|row| _ = row.drain(..indent.min(row.len())));
        match rows.iter().find_map(|row| row.get(MAX_SIDE)) {
            Some(&(_, mark)) => Err(too_large(mark)),
            None => Ok(Self { text, rows }),
        }
    }

    fn at(&self, (row, column): (usize, usize)) -> Option<u8> {
        Some(self.rows.get(row)?.get(column)?.0)
    }

    fn places_of(&self, marks: &[u8]) -> Vec<(usize, usize)> {
        let places = self.rows.iter().enumerate().flat_map(|(row, marks)| (0..marks.len()).map(move |at| (row, at)));
        places.filter(|&(row, column)| marks.contains(&self.rows[row][column].0)).collect()
    }

    fn fault(&self, (row, column): (usize, usize), message: Message) -> SyntaxError {
        SyntaxError::new(self.text, self.rows[row][column].1, message)
    }

    /// Where the player could go if there were no boxes, nearest first.
    fn floor(&self, player: (usize, usize)) -> Result<Vec<(usize, usize)>, SyntaxError> {
        let (mut floor, mut is_seen, mut done) = (vec![player], [0u64; MAX_SIDE], 0);
        is_seen[player.0] = 1 << player.1;
        while let Some(&place) = floor.get(done) {
            for next @ (row, column) in Direction::ALL.map(|direction| direction.beside(place)) {
                match self.at(next) {
                    None => return Err(self.fault(self.gap(&floor).unwrap_or(place), open_level())),
                    Some(mark) if mark == b'#' || is_seen[row] >> column & 1 == 1 => {}
                    Some(_) => {
                        is_seen[row] |= 1 << column;
                        floor.push(next);
                    }
                }
            }
            done += 1;
        }
        Ok(floor)
    }

    /// The end of the first straight way from this floor to the outside, which is where a wall is missing.
    fn gap(&self, floor: &[(usize, usize)]) -> Option<(usize, usize)> {
        let way_out = |place, direction: Direction| {
            let onward = |&place: &_| {
                Some(direction.beside(place)).filter(|&next| self.at(next).is_some_and(|mark| mark != b'#'))
            };
            std::iter::successors(Some(place), onward).last().filter(|&last| self.at(direction.beside(last)).is_none())
        };
        floor.iter().find_map(|&place| Direction::ALL.into_iter().find_map(|direction| way_out(place, direction)))
    }
}

fn open_level() -> Message {
    message!(open_level, "the level is open here: walls must enclose the player")
}

impl Board {
    /// Reads one level. Rows end at a newline or at `|`, and may be ragged. A space, `-` or `_` is floor, and a number repeats
    /// the mark after it, as in `5#|#@$.#|5#`.
    ///
    /// # Errors
    /// With its place: an unknown mark, no player or two, more boxes than goals, a gap in the walls, or too many rows or columns.
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        let rows = Rows::read(text)?;
        let player = match rows.places_of(b"@+")[..] {
            [] => {
                return Err(SyntaxError::new(
                    text,
                    text.trim_start(),
                    message!(no_player, "the level has no player, @ or +"),
                ));
            }
            [player] => player,
            [_, second, ..] => {
                let message =
                    message!(second_player, "this is a second player; between two levels, leave an empty line");
                return Err(rows.fault(second, message));
            }
        };
        let (floor, all_boxes, goals) = (rows.floor(player)?, rows.places_of(b"$*"), rows.places_of(b".*+").len());
        if let Some(&surplus) = all_boxes.get(goals) {
            let message = message!(too_many_boxes { boxes = all_boxes.len(), goals }, "the level has more boxes than goals: {boxes} and {goals}");
            return Err(rows.fault(surplus, message));
        }
        let room = Room::new(&floor, |place| matches!(rows.at(place), Some(b'.' | b'*' | b'+')));
        let mut marks = Vec::from_iter(rows.rows.iter().map(|row| Vec::from_iter(row.iter().map(|&(mark, _)| mark))));
        let mut boxes = Vec::new();
        for cell in room.floor() {
            let (row, column) = room.place(cell);
            boxes.extend(b"$*".contains(&marks[row][column]).then_some(cell as u16));
            marks[row][column] = if b".*+".contains(&marks[row][column]) { b'.' } else { b' ' };
        }
        let stranded = all_boxes.into_iter().find(|&(row, column)| marks[row][column] == b'$');
        let player = room.cell(player) as u16;
        Ok(Self { level: Arc::new(Level::new(marks, room, stranded)), player, boxes: boxes.into() })
    }

    /// The level on one line, in the run-length form.
    pub fn one_line(&self) -> String {
        let run = |run: &[u8]| {
            let mark = if run[0] == b' ' { "-".into() } else { char::from(run[0]).to_string() };
            if run.len() > 2 { format!("{}{mark}", run.len()) } else { mark.repeat(run.len()) }
        };
        let row = |row: &Vec<u8>| if row.is_empty() { "-".into() } else { row.chunk_by(u8::eq).map(run).collect() };
        self.marks().iter().map(row).collect::<Vec<String>>().join("|")
    }

    /// Its rows, in the usual marks.
    pub(crate) fn marks(&self) -> Vec<Vec<u8>> {
        let mut marks = self.level.marks.clone();
        for (cell, [on_floor, on_goal]) in
            self.box_cells().map(|cell| (cell, *b"$*")).chain([(self.player.into(), *b"@+")])
        {
            let (row, column) = self.room().place(cell);
            marks[row][column] = if marks[row][column] == b'.' { on_goal } else { on_floor };
        }
        marks
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // An empty line would end the level.
        self.marks().iter().try_for_each(|row| {
            writeln!(f, "{}", if row.is_empty() { "-".into() } else { String::from_utf8_lossy(row) })
        })
    }
}
