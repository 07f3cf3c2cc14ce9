//! Files as people save them give the clean file's boards, and doubtful ones never give a guess.

use idastar_kit::{AnyGame, Reader};
use idastar_knights::Knights;
use idastar_permutation::Permutation;
use idastar_rotation::Rotation;
use idastar_tiles::Tiles;

use crate::{KNIGHTS, ROTATIONS, TILES, any, read, read_pieces, rows};

/// Reads as `judge` does.
fn judged(problem: &str, text: &str) -> Vec<String> {
    let problem = idastar_catalogue::registry().open_problem(problem).unwrap();
    read_pieces(problem.game(), problem.notation(), [text].into_iter())
}

/// The text under each way of ending lines.
fn saved(text: &str) -> Vec<String> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let spaced = ["\r", "\n\n", "  \n", "\t\r\n"].map(|end| text.replace('\n', end));
    spaced
        .into_iter()
        .chain([text.into(), text.trim_end_matches('\n').into(), format!("\n \n{text}\n\n"), windows])
        .collect()
}

#[test]
fn knight_files_read_as_the_clean_one() {
    let (knights, rows) = (any(Knights::classic()), rows());
    let apart = |gap: &str| rows.chars().map(|mark| format!("{mark}{gap}")).collect::<String>();
    let letters = rows.replace('1', "B").replace('0', "w").replace('*', ".");
    for body in
        [rows.clone(), apart(" "), apart(","), apart("\u{a0}"), rows.replace('\n', "\n\t"), letters, KNIGHTS.join("\n")]
    {
        saved(&body).iter().for_each(|file| assert_eq!(read(knights, file), KNIGHTS));
        for file in saved(&format!("2\n{body}")) {
            assert_eq!([read(knights, &file), judged("scoi2005", &file)], [KNIGHTS; 2]);
        }
    }
    for file in saved(&format!("2\n{}", rows.replace('*', " "))) {
        assert_eq!([read(knights, &file), judged("uva10422", &file)], [KNIGHTS; 2]);
    }
    for file in saved(&format!("2\n{}", rows.replace("*\n", "\n").replace('*', " "))) {
        assert_eq!(judged("uva10422", &file), KNIGHTS);
        assert!(read(knights, &file)[1].ends_with("found a row of 4 squares, expected 5"), "{file:?}");
    }
}

#[test]
fn a_count_that_looks_like_a_row_is_told_from_one() {
    let (knights, rows) = (any(Knights::classic()), rows());
    for (count, boards) in [("10000\n", 10_000), ("10110\n", 10_110), ("", 2), ("", 10_110), ("", 12_000)] {
        let found = read(knights, count.to_owned() + &rows.repeat(boards / 2));
        assert_eq!(found, KNIGHTS.repeat(boards / 2));
    }
    // Shifted by a row, copies of one board are all well formed too. Only the end tells.
    let copy = "00000/01111/11*11/00011/11000";
    let found = read(knights, format!("11000\n{}", (copy.replace('/', "\n") + "\n").repeat(11_000)));
    assert_eq!(found, vec![copy; 11_000]);
}

#[test]
fn rotation_files_read_as_the_clean_one() {
    let (rotation, clean) = (any(Rotation::classic()), ROTATIONS.join("\n") + "\n");
    let digits: Vec<&str> = clean.split_whitespace().collect();
    let wrapped = |width| digits.chunks(width).map(|line| line.join(" ") + "\n").collect::<String>();
    let mut next = digits.iter();
    let cross = "    ?   ?\n    ?   ?\n? ? ? ? ? ? ?\n    ?   ?\n? ? ? ? ? ? ?\n    ?   ?\n    ?   ?\n".repeat(2);
    let cross: String = cross.split_inclusive('?').map(|part| part.replace('?', next.next().unwrap_or(&""))).collect();
    let separated = ["\t", ",", ", ", ""].map(|gap| clean.replace(' ', gap));
    for body in [1, 8, 10, 24, 48].map(wrapped).into_iter().chain(separated).chain([cross]) {
        for file in [saved(&body), saved(&format!("{body}0\n"))].concat() {
            assert_eq!([read(rotation, &file), judged("uva1343", &file)], [ROTATIONS; 2]);
        }
        assert_eq!(read(rotation, format!("2\n{body}")), ROTATIONS);
    }
}

#[test]
fn tile_files_read_as_the_clean_one() {
    let squares = "8 6 7\n2 5 4\n3 x 1\n\n1 2 3\n4 5 6\nX 7 8\n";
    let numbered = format!(" 1  {}\n 200  {}\n", TILES[0], TILES[1]);
    let ragged = "8\n6 7 2 5\n4 3 0 1 1 2\n3 4 5 6 0 7 8";
    for body in
        [squares, &numbered, ragged, &TILES.join(" "), "8 6 7/2 5 4/3 0 1\n1,2,3,4,5,6,0,7,8", &format!("2\n{squares}")]
    {
        saved(body).iter().for_each(|file| assert_eq!(read(any(Tiles::eight()), file), TILES));
    }
}

#[test]
fn a_damaged_board_never_borrows_from_the_next() {
    let (rotation, [first, second]) = (any(Rotation::classic()), ROTATIONS);
    assert_eq!(
        read(rotation, format!("{}\n{second}\n1", &first[2..])),
        ["line 1: the board ends after 23 numbers, expected 24"]
    );
    assert_eq!(
        read(rotation, format!("{first}\n{second} 1\n{first}")),
        [first, "line 2: the board has 25 numbers by here, expected 24"]
    );
    assert_eq!(
        read(any(Knights::classic()), format!("{}\n{}", &KNIGHTS[0][6..], KNIGHTS[1])),
        ["line 1: the board ends after 4 rows, expected 5"]
    );
    // Indented, with its last square stripped, this row would put the empty square first.
    let indented = rows().replace("*\n", "\n").replace('\n', "\n ");
    assert!(
        read(any(Knights::classic()), &indented[indented.find(" 01011").unwrap()..])[0]
            .starts_with("line 1: found a row of 6")
    );
}

/// The boards of `text`, and then words that its error must have.
#[track_caller]
fn check(game: &dyn AnyGame, text: &str, boards: &[&str], error: Option<&str>) {
    let mut found = read(game, text);
    if let Some(words) = error {
        let last = found.pop().unwrap_or_default();
        assert!(last.starts_with("line ") && last.contains(words), "{found:?} {last}");
    }
    assert_eq!(found, boards);
}

#[test]
fn a_header_is_never_read_as_cells_nor_a_row_as_a_header() {
    let [wide, tall] = ["1 2 3/4 5 0", "1 2/3 4/5 0"].map(|goal| any(Tiles::new(goal).unwrap()));
    check(wide, "2 3\n4 5 0\n1 2 3\n", &["4 5 0 1 2 3"], None);
    check(wide, "2 3\n4 5 0\n1 2 3\n2 3\n1 2 3\n4 0 5\n", &["4 5 0 1 2 3", "1 2 3 4 0 5"], None);
    check(tall, "3 2\n4 5\n0 1\n", &["3 2 4 5 0 1"], None);
    check(tall, "3 2\n4 5\n0 1\n3 2\n", &["4 5 0 1 3 2"], None);
    check(wide, "3 2\n4 5\n0 1\n3 2\n", &[], Some("3 rows of 2, but the puzzle has 2 rows of 3"));
    check(wide, "3 2\n4 5 0 1 3 2\n", &[], Some("ends after 2 numbers"));
    check(any(Tiles::eight()), "1\n2 3 4\n5 6 7\n8 0", &["1 2 3 4 5 6 7 8 0"], None);
    check(any(Tiles::eight()), "2\n3\n8 6 7\n2 5 4\n3 0 1\n3\n1 2 3\n4 5 6\n0 7 8", &TILES, None);
    let narrow = any(Knights::new("111/*11", Knights::KNIGHT).unwrap());
    check(narrow, &"111\n11*\n".repeat(32), &["111/11*"; 32], None);
    check(narrow, &("111\n".to_owned() + &"11*\n111\n".repeat(111)), &["11*/111"; 111], None);
}

#[test]
fn two_good_readings_are_both_named() {
    let ring = any(Rotation::new("XX", [("A", [0, 1])]).unwrap());
    let message = "either part of a board, which gives 13 boards, or the number of boards, which gives 12 boards";
    check(ring, &"12\n".repeat(13), &[], Some(message));
    check(
        any(Knights::classic()),
        &format!("10000\n{}", rows().repeat(4999)),
        &[],
        Some("the count says 10,000 boards"),
    );
}

#[test]
fn no_board_is_given_out_while_the_first_line_is_in_doubt() {
    let knights = any(Knights::classic());
    let ready = |text: &str| {
        let mut reader = Reader::new(knights.notation());
        reader.push(text);
        reader.ready()
    };
    let first = KNIGHTS[0].replace('/', "\n") + "\n";
    assert_eq!([ready(&first), ready(&rows().repeat(100)), ready(&format!("{first}\n"))], [0, 0, 1]);
    assert_eq!([ready(&format!("1\n{first}")), ready(&format!("{}\n", KNIGHTS[0]))], [1, 1]);
}

#[test]
fn a_row_number_is_dropped_only_where_it_is_one() {
    let (eight, [first, second]) = (any(Tiles::eight()), TILES);
    let both = "row 1 with the board 2 3 5 0 6 4 7 8 1, or the board 1 2 3 5 0 6 4 7 8 with a stray 1";
    check(eight, "1 2 3 5 0 6 4 7 8 1", &[], Some(both));
    check(eight, &format!("1 2 3 1 5 0 6 4 7 8\n{second}"), &[], Some("one mark too many"));
    check(eight, &format!("{second}\n1 {first}"), &[second], Some("10 numbers"));
    for text in [format!("1 {first}\n2 {second}"), format!("1: {first}\n7. {second}"), format!("1\t{first}\n{second}")]
    {
        check(eight, &text, &TILES, None);
    }
    check(eight, &format!("12 {first}"), &[first], None);
    for text in ["1 2 3 4 5 6 7 1 8 0".into(), format!("5 {first}"), format!("5 {first}\n5 {second}")] {
        check(eight, &text, &[], Some("line 1: there is one mark too many"));
    }
}

#[test]
fn a_damaged_row_is_never_a_title() {
    for damaged in ["1O110", "lOllO", "1x1y0", "10ll0", "101 oops", "1o11o # top", "?????"] {
        check(any(Knights::classic()), &rows().replacen("10110", damaged, 1), &[], Some("line 1: found"));
    }
    for damaged in ["8 six 7", "8, 6, blank", "B 6 7", "8 6 7 oops", "eight 6 7", "#REF!,6,7"] {
        check(any(Tiles::eight()), &format!("{damaged}\n2 5 4\n3 0 1"), &[], Some("line 1: found"));
    }
    check(
        any(Tiles::eight()),
        &format!("{}\noops\n{}", TILES[0], TILES[1]),
        &[TILES[0]],
        Some("line 2: found \"oops\""),
    );
    check(any(Tiles::eight()), &format!("First\n{}\nSecond", TILES[0]), &[TILES[0]], Some("no board follows"));
}

#[test]
fn other_forms_are_read_or_named() {
    let (eight, knights) = (any(Tiles::eight()), any(Knights::classic()));
    for text in [
        "| 8 | 6 | 7 |\n| 2 | 5 | 4 |\n| 3 |   | 1 |",
        "{\"board\": [[8, 6, 7], [2, 5, 4], [3, null, 1]]}",
        "start = (8, 6, 7, 2, 5, 4, 3, None, 1)",
        " 2. D\n 8  6  7\n[2] 5  4\n 3  .  1",
        "867 254 301",
        "```text\n867254301 #Hard one\n```",
    ] {
        check(eight, text, &TILES[..1], None);
    }
    check(eight, " start       1. L\n 1  2  3     1  2  3", &[], Some("side by side"));
    check(knights, &format!("[\"{}\", \"{}\"]", KNIGHTS[0], KNIGHTS[1]), &KNIGHTS, None);
    check(knights, "[\"1011\", \"001*11\", \"10111\", \"01001\", \"00000\"]", &[], Some("row of 25"));
    check(knights, "1 2 3 4 5\n0 1 * 1 1", &[], Some("numbered knights are not supported"));
}

#[test]
fn judges_take_none_of_the_freer_forms() {
    let first = KNIGHTS[0].replace('/', "\n");
    for text in [format!("Title\n1\n{first}"), format!("1\n{first} # note"), format!("1\n{}", first.replace('*', "_"))]
    {
        assert!(matches!(&judged("scoi2005", &text)[..], [error] if error.starts_with("line ")), "{text}");
    }
    assert_eq!(judged("uva1343", &format!("[{}]", ROTATIONS[0])).len(), 1);
    assert!(judged("uva1343", &format!("[{}]", ROTATIONS[0]))[0].starts_with("line 1: found \"[1\""));
}

#[test]
fn a_short_row_is_named_and_no_board_is_guessed() {
    let (knights, message) = (any(Knights::classic()), "found a row of 4 squares, expected 5");
    assert_eq!(read(knights, "10110\n0111\n10111\n01001\n00000"), [format!("line 2: {message}")]);
    for first in ["10", "101", "1011", "0110", "101100"] {
        let error = format!("line 1: found a row of {} squares, expected 5", first.len());
        assert_eq!(read(knights, format!("{first}\n01*11\n10111\n01001\n00000")), [error]);
    }
    // Under a count of 1,011, the next five rows would be a board.
    let found = read(knights, rows().replacen("10110", "1011", 1).repeat(2));
    assert!(matches!(&found[..], [error] if error.contains(message) && error.contains("line 1")), "{found:?}");
}

#[test]
fn letter_case_matters_only_where_the_puzzle_says() {
    let swap = |goal| any(Permutation::new(goal, [("A", "(1 2)")]).unwrap());
    check(swap("W O G R"), "ogrw\no g R w\nWOGR", &["O G R W", "O G R W", "W O G R"], None);
    check(swap("Red Blue"), "BLUE red", &["Blue Red"], None);
    check(swap("a A b"), "A a b\na A b", &["A a b", "a A b"], None);
}

#[test]
fn a_board_in_other_marks_is_never_a_title() {
    fn check_all(game: &dyn AnyGame, others: &[String], board: &str) {
        for other in others {
            check(game, &format!("{other}\n{board}"), &[], Some("line 1: found"));
            check(game, &format!("Mine\n{board}\n{other}\n{board}"), &[board], Some("line 3: found"));
        }
        for title in ["Practice boards", "Test cases", "Week1", "Homework for week four\nDue on Friday at noon"] {
            check(game, &format!("{title}\n{board}"), &[board], None);
        }
    }
    let letters = ROTATIONS[0].replace('1', "a").replace('2', "b").replace('3', "c");
    let (together, colours) = (letters.replace(' ', ""), letters.replace('a', "tan").replace('b', "pink"));
    let wrapped = [&together[..8], &together[8..16], &together[16..]].join("\n");
    check_all(any(Rotation::classic()), &[letters, together, colours, wrapped], ROTATIONS[1]);
    let [all, some] = [KNIGHTS[0].replace('0', "y"), KNIGHTS[0].into()].map(|board| board.replace('1', "x"));
    let others = [all.replace('/', "\n"), all.replace('/', ""), all, some.replace('/', "\n")];
    check_all(any(Knights::classic()), &others, KNIGHTS[1]);
    let others = ["abcdefghi", "abc\ndef\nghi", "one two three\nfour five six\nseven eight none"];
    check_all(any(Tiles::eight()), &others.map(String::from), TILES[0]);
}

#[test]
fn full_width_marks_and_floats_read_as_the_plain_ones() {
    fn check_spellings(game: &dyn AnyGame, problem: &str, board: &str) {
        let wide =
            |mark: char| char::from_u32(mark as u32 + 0xfee0).filter(|_| mark.is_ascii_graphic()).unwrap_or(mark);
        let marks =
            board.replace(' ', "").chars().map(|mark| format!("{mark},")).collect::<String>().replace("/,", "\n");
        let float = |end| marks.replace(',', &format!("{end},")).replace(&format!("*{end}"), "*");
        for text in [marks.chars().map(wide).collect(), float(".0"), float("E+00"), float(".000000000000000000e+00")] {
            check(game, &text, &[board], None);
            check(game, &format!("１\n{text}"), &[board], None);
            let count = if problem == "scoi2005" { "１\n" } else { "" };
            assert_eq!(judged(problem, &format!("{count}{text}")), [board]);
        }
    }
    check_spellings(any(Knights::classic()), "scoi2005", KNIGHTS[0]);
    check_spellings(any(Rotation::classic()), "uva1343", ROTATIONS[0]);
    check_spellings(any(Tiles::eight()), "poj1077", TILES[0]);
    check(any(Tiles::eight()), "[[8. 6. 7.]\n [2. 5. 4.]\n [3. 0. 1.]]\n867/254/3.1", &[TILES[0]; 2], None);
    check(any(Tiles::eight()), "8 6 7 2 5 4 3 0 1.5", &[], Some("found \"1.5\""));
    // Where these are the puzzle's own marks, they stay what they are.
    check(any(Knights::new("1.0/1.0", Knights::KNIGHT).unwrap()), "0.0 1.1", &["0*0/1*1"], None);
    check(any(Permutation::new("１ 1 Ａ２", [("A", "(1 2)")]).unwrap()), "1，Ａ２，１", &["1 Ａ２ １"], None);
}
