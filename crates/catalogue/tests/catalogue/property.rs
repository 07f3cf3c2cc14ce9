//! For every puzzle of the catalogue, in every form: a clean file that gets a title, is respaced, quoted or wrapped, or has
//! one mark damaged gives the clean file's boards, or an error before which only right boards were given out.

use idastar_kit::{AnyBoard, AnyGame, Reader};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::Random;

const FILES_PER_PUZZLE: usize = 120;
const WORDS: [&str; 16] = [
    "Easy",
    "Medium",
    "Jam-1",
    "Level",
    "12",
    "practice",
    "HARD",
    "试验布局",
    "第3题",
    "of",
    "Übung",
    "2024-01-01",
    "No.7",
    "Challenge",
    "(new)",
    "Set",
];

/// A board in some form: its marks, row by row.
#[derive(Clone)]
struct Written {
    board: AnyBoard,
    rows: Vec<Vec<String>>,
    /// Moves stay on their line, and one that is lost or doubled leaves another good scramble.
    is_scramble: bool,
}

fn rows_of(game: &dyn AnyGame, board: &AnyBoard) -> Vec<Vec<String>> {
    let (line, grid) = (game.write(board), game.drawing(board).unwrap().grid);
    if line.contains('/') {
        return line.split('/').map(|row| row.chars().map(String::from).collect()).collect();
    }
    let mut rows = vec![Vec::new(); grid.rows()];
    grid.places().iter().zip(line.split(' ')).for_each(|(&(row, _), word)| rows[row].push(word.to_owned()));
    rows
}

/// The stickers of a cube's net as face letters, face by face.
fn facelets(net: &[Vec<String>]) -> Vec<Vec<String>> {
    let (side, letter) = (net.len() / 3, |colour: &String| "URFDLB"["WRGYOB".find(colour).unwrap()..][..1].to_owned());
    let face = |(band, index): (usize, usize)| {
        let rows = &net[band * side..][..side];
        rows.iter()
            .flat_map(|row| &row[row.len() / 4 * index..][..row.len() / if band == 1 { 4 } else { 1 }])
            .map(letter)
            .collect()
    };
    [(0, 0), (1, 2), (1, 1), (2, 0), (1, 0), (1, 3)].map(face).into()
}

fn random_board(name: &str, game: &dyn AnyGame, form: u32, random: &mut Random) -> Written {
    let (mut board, mut moves) = (game.solved_board(&mut idastar_kit::Random::new(random.random())), Vec::new());
    // An even number, so that where colours take turns, it is the first one's.
    for _ in 0..*[2, 4, 30].choose(random).unwrap() {
        let legal = game.moves(&board);
        let Some((index, name)) = Vec::from_iter(legal.iter().enumerate()).choose(random).copied() else { break };
        moves.push(name.to_string());
        game.apply(&mut board, index);
    }
    let rows = rows_of(game, &board);
    match form {
        0 if game.twisty().is_some() => Written { board, rows: vec![moves], is_scramble: true },
        1 if ["cube", "pocket-cube", "skewb"].contains(&name) => {
            Written { board, rows: facelets(&rows), is_scramble: false }
        }
        _ => Written { board, rows, is_scramble: false },
    }
}

/// The boards that a reader gives, each with its number, and whether it found an error.
fn read(game: &dyn AnyGame, text: &str, keeps_going: bool) -> (Vec<Titled>, bool) {
    let mut reader = Reader::new(game.notation());
    if keeps_going {
        reader.keep_going();
    }
    reader.push(text);
    reader.close();
    let cases = reader.take_all(usize::MAX);
    let has_error = reader.error().is_some() || cases.iter().any(|case| case.board.is_err());
    (cases.into_iter().filter_map(|case| Some((case.number, case.board.ok()?, case.title))).collect(), has_error)
}

fn damage(written: &mut Written, random: &mut Random) {
    let row = random.random_range(0..written.rows.len());
    let (row, stray) = (&mut written.rows[row], *["%", "!", "Ж", "$"].choose(random).unwrap());
    let at = random.random_range(0..row.len());
    match random.random_range(0..4) {
        0 if !written.is_scramble => drop(row.remove(at)),
        1 if !written.is_scramble => row.insert(at, row[at].clone()),
        2 => row[at] += stray,
        _ => row[at] = stray.into(),
    }
}

fn check(name: &str, game: &dyn AnyGame) {
    let random = &mut Random::seed_from_u64(1);
    let mut read_whole = 0;
    for _ in 0..FILES_PER_PUZZLE {
        let form = random.random_range(0..3);
        let mut boards = Vec::from_iter((0..random.random_range(1..5)).map(|_| random_board(name, game, form, random)));
        // The letters of a block are any, and the length of a shelf is.
        let is_damaged = random.random_ratio(1, 2) && name != "booksort";
        if is_damaged {
            let at = random.random_range(0..boards.len());
            damage(&mut boards[at], random);
            if !game.has_fixed_pieces() {
                boards[at].rows.iter_mut().flatten().for_each(|mark| *mark = mark.replace('Ж', "%"));
            }
        }
        let are_letters = boards.iter().all(|board| {
            board.rows.concat().iter().all(|mark| mark.len() == 1 || is_damaged && mark.parse::<u8>().is_err())
        });
        let is_scramble = boards[0].is_scramble;
        let gap = *[" ", "\t", ", ", if are_letters && !is_scramble && name != "booksort" { "" } else { "  " }]
            .choose(random)
            .unwrap();
        let (open, close) = *[("", ""), ("", ""), ("\"", "\""), ("  ", "")].choose(random).unwrap();
        // A few letters of moves with spaces between them are a scramble, and are answered at once, unless they are indented.
        let open = &format!("{}{open}", if game.twisty().is_some() && !is_scramble { " " } else { "" });
        let (row_end, end) = (*["\n", "\n", "/", gap].choose(random).unwrap(), *["\n", "\n\n"].choose(random).unwrap());
        let wrap = random
            .random_ratio(1, 5)
            .then(|| random.random_range(4..30))
            .filter(|_| !is_scramble && name != "booksort");
        let (mut text, has_titles, mut titles) = (String::new(), random.random_ratio(1, 2), Vec::new());
        for written in &boards {
            let length = *[1, 1, 1, 2, 3, 4, 9, 40].choose(random).unwrap();
            let title =
                Vec::from_iter((0..length).map(|index| WORDS[random.random_range(0..if index == 0 { 4 } else { 16 })]))
                    .join(" ");
            text += &if has_titles { format!("{title}\n") } else { String::new() };
            titles.push(has_titles.then_some(title));
            let rows =
                wrap.map_or(written.rows.clone(), |width| written.rows.concat().chunks(width).map(Vec::from).collect());
            let rows = Vec::from_iter(rows.iter().map(|row| row.join(gap)))
                .join(&row_end.replace('\n', &format!("{close}\n{open}")));
            text += &format!("{open}{rows}{close}{end}");
        }
        for keeps_going in [false, true] {
            let (found, has_error) = read(game, &text, keeps_going);
            for (index, (number, board, title)) in found.iter().enumerate() {
                // After a line that cannot be read, nothing tells how many boards it stood for.
                let is_right = |written: &Written| written.board == *board;
                let is_in_place = *number == index as u64 + 1 && boards.get(index).is_some_and(is_right);
                assert!(
                    is_in_place || keeps_going && has_error && boards.iter().any(is_right),
                    "{name} reads {} in\n{text}",
                    game.write(board)
                );
                assert!(
                    has_error || title.as_deref() == titles[index].as_deref(),
                    "{name} has the title {title:?} in\n{text}"
                );
            }
            assert!(has_error || found.len() == boards.len(), "{name} loses a board of\n{text}");
            read_whole += usize::from(!has_error && !keeps_going);
        }
    }
    // Refusing everything would satisfy the rest.
    assert!(read_whole > FILES_PER_PUZZLE / 3, "{name} reads only {read_whole} files");
}

#[test]
fn no_board_is_given_out_that_was_not_written() {
    let registry = idastar_catalogue::registry();
    // `levels.rs` holds Sokoban to the same.
    registry.puzzles().filter(|name| *name != "sokoban").for_each(|name| check(name, &*registry.open(name).unwrap()));
}

/// A board with its number and its title.
type Titled = (u64, AnyBoard, Option<Box<str>>);
