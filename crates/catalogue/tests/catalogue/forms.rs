//! Random boards, written in random accepted forms and cut into random pieces, read as the clean ones.

use idastar::grid::Grid;
use idastar_kit::AnyGame;
use idastar_kit::picture::{Storyboard, strip};
use idastar_kit::sample::Sampler;
use idastar_knights::Knights;
use idastar_rotation::Rotation;
use idastar_tiles::Tiles;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{Random, any, read, read_pieces};

/// A board's marks, row by row. It is made from the one-line form, with no help from the reader.
type Rows = Vec<Vec<String>>;

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Knights,
    Rotation,
    Tiles,
}

fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices.choose(random).unwrap()
}

fn rows_of(family: Family, grid: &Grid, line: &str) -> Rows {
    if family == Family::Knights {
        return line.split('/').map(|row| row.chars().map(String::from).collect()).collect();
    }
    let mut rows = vec![Vec::new(); grid.rows()];
    grid.places().iter().zip(line.split(' ')).for_each(|(&(row, _), word)| rows[row].push(word.to_owned()));
    rows
}

/// How one file writes all its boards.
struct Style {
    respellings: Vec<(&'static str, &'static str)>,
    is_hex: bool,
    layout: u32,
}

impl Style {
    fn random(family: Family, cells: usize, random: &mut Random) -> Self {
        let respellings = match family {
            Family::Knights => {
                let (white, black) = *[("0", "1"), ("W", "B"), ("w", "b"), ("♘", "♞")].choose(random).unwrap();
                vec![("0", white), ("1", black), ("*", pick(random, &["*", ".", "_"]))]
            }
            Family::Tiles => vec![("0", pick(random, &["0", "0", "x", "X", "_", ".", "*"]))],
            Family::Rotation => Vec::new(),
        };
        Self {
            respellings,
            is_hex: family == Family::Tiles && cells == 16 && random.random(),
            layout: random.random_range(0..14),
        }
    }

    fn write(&self, mut rows: Rows) -> String {
        for mark in rows.iter_mut().flatten() {
            if let Some((_, other)) = self.respellings.iter().find(|(usual, _)| usual == mark) {
                *mark = (*other).into();
            } else if self.is_hex {
                *mark = format!("{:X}", mark.parse::<u8>().unwrap());
            }
        }
        let can_run_together = rows.iter().flatten().all(|mark| mark.chars().count() == 1);
        let join = |open: &str, gap: &str, close: &str, between: &str| {
            rows.iter().map(|row| format!("{open}{}{close}", row.join(gap))).collect::<Vec<_>>().join(between)
        };
        match self.layout {
            0 if can_run_together => join("", "", "", "\n"),
            1 if can_run_together => join("", "", "", ""),
            2 if can_run_together => join("", "", "", "/"),
            3 if can_run_together => format!("[{}]", join("\"", "", "\"", ", ")),
            4 => join("  ", "\t", "", "\n"),
            5 => join("", ",", ",,", "\n"),
            6 => format!("[{}]", join("[", ", ", "]", ", ")),
            7 => format!("[{}]", join("['", "', '", "']", ",\n ")),
            8 => format!("({})", join("", ", ", "", ", ")),
            9 => format!("[\n{}\n]", join("  [\n    \"", "\",\n    \"", "\"\n  ]", ",\n")),
            10 => format!("+---+\n{}\n+---+", join("| ", " | ", " |", "\n|---|:-:|\n")),
            11 => format!("┌───┐\n{}\n└───┘", join("│ ", " │ ", " │", "\n")),
            12 => join("", " ", "", " / "),
            _ => join("", " ", "", "\n"),
        }
    }
}

fn file(family: Family, grid: &Grid, boards: &[String], random: &mut Random) -> String {
    let style = Style::random(family, grid.places().len(), random);
    let mut text =
        pick(random, &["", "", "Practice boards\n\n", "# week 4\n", "第二题 骑士精神\n", "// my notes\n"]).to_owned();
    let (height, width) = (grid.rows(), grid.columns());
    match random.random_range(0..6) {
        0 => text += &format!("{}\n", boards.len()),
        1 if family != Family::Rotation && height == width => text += &format!("{height}\n"),
        2 if family != Family::Rotation => text += &format!("{height}{}{width}\n", pick(random, &[" ", "x", ", "])),
        _ => {}
    }
    let (has_titles, gap) = (random.random_ratio(1, 5), pick(random, &["\n", "\n\n", " # solved by hand\n", "\n \n"]));
    for (number, board) in (1..).zip(boards) {
        text += &if has_titles { format!("Puzzle {number}:\n") } else { String::new() };
        text += &(style.write(rows_of(family, grid, board)) + gap);
    }
    text.truncate(text.len() - usize::from(random.random::<bool>()));
    text.replace('\n', pick(random, &["\n", "\r\n", "\r"]))
}

fn check(game: &dyn AnyGame, family: Family) {
    let pool = Sampler::new(game, 1, 1 << 28).draw(40, None).unwrap();
    let (random, grid) = (&mut Random::seed_from_u64(1), game.drawing(&pool[0]).unwrap().grid);
    for _ in 0..600 {
        let count = random.random_range(1..6);
        let boards: Vec<String> = (0..count).map(|_| game.write(pool.choose(random).unwrap())).collect();
        let (text, cut_rate) = (file(family, grid, &boards, random), random.random_range(1..50));
        let pieces: Vec<&str> = text.split_inclusive(|_| random.random_ratio(1, cut_rate)).collect();
        assert_eq!(read_pieces(game, game.notation(), pieces.into_iter()), boards, "{text:?}");
    }
    // As `explain` and `show` print a board. The picture's colours do not reach a file.
    for board in &pool {
        let frame = strip(&Storyboard::new(game, board, &[]).unwrap(), 80);
        let frame: String =
            frame.split('\x1b').map(|part| part.split_once('m').map_or(part, |(_, rest)| rest)).collect();
        for text in [format!("Board {}", game.write(board)), format!("Board 1: 0 moves\n{frame}")] {
            assert_eq!(read(game, &text), [game.write(board)], "\n{text}");
        }
    }
}

#[test]
fn knights() {
    check(any(Knights::classic()), Family::Knights);
    for goal in ["WWW/.../.../BBB", "#B##/#..#/#.B./W.W.", "111/*10"] {
        check(any(Knights::new(goal, Knights::KNIGHT).unwrap()), Family::Knights);
    }
}

#[test]
fn rotation() {
    check(any(Rotation::classic()), Family::Rotation);
}

#[test]
fn tiles() {
    let large = "1 2 3 4 5/6 7 8 9 10/11 12 13 14 15/16 17 18 19 20/21 22 23 24 0";
    let others = [large, "1 2 3/4 5 0", "1 2/3 4/5 0", "1 2/3 0"].map(|goal| any(Tiles::new(goal).unwrap()));
    others.iter().chain(&[any(Tiles::eight()), any(Tiles::fifteen())]).for_each(|tiles| check(*tiles, Family::Tiles));
}
