//! Collections of Sokoban levels, and solutions in LURD notation.

use idastar::Search;
use idastar_kit::answer::summary;
use idastar_kit::sample::Sampler;
use idastar_kit::{AnyGame, Reader};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{Random, read};

const ROWS: [&str; 2] = ["#####\n#@$.#\n#####\n", " ####\n##  #\n#.$@#\n#####\n"];
const LINES: [&str; 2] = ["5#|#@$.#|5#", "-4#|##--#|#.$@#|5#"];

fn sokoban() -> Box<dyn AnyGame> {
    idastar_catalogue::registry().open("sokoban").unwrap()
}

#[test]
fn each_style_of_collection_gives_its_levels_and_titles() {
    let (game, [one, two], none) = (sokoban(), ROWS, [None, None]);
    let quoted = |rows: &str| String::from_iter(rows.lines().map(|row| format!("    \"{row}\",\n")));
    let cases = [
        (format!("{one}\n{two}"), none),
        (format!("; A set\n; by me\n\n \n; 1\n\n{one}\n; 2\n'Two'\n\n{two}"), [Some("1"), Some("2\n'Two'")]),
        (format!("{one}; 1\n\n{two}; 2\n"), [Some("1"), Some("2")]),
        (format!("Level 1: Start\n{one}Level 2\n{two}"), [Some("Level 1: Start"), Some("Level 2")]),
        (
            format!("Title: Set\n\n{one}Title: A\nComment:\n\nhi\nComment-End:\n\n{two}Title: B\n"),
            [Some("A"), Some("B")],
        ),
        (format!("{one}Title: A\nAuthor: Me\n{two}Title: B"), [Some("A"), Some("B")]),
        (format!("Title: A\n{one}Title: B\nAuthor: Me\n{two}"), [Some("A"), Some("B")]),
        (format!(":: Wall: # or #\n\nA\n\n{one}\nSolution\nlrlrlrlR\n\n{two}"), [Some("A"), None]),
        (
            format!("#########\n# Start #\n#########\n\n{one}\n### Level 2\n```\n{two}```\n"),
            [Some("Start"), Some("Level 2")],
        ),
        (format!("{one}\nTitle: A\nAuthor: Me\n\n{two}\nTitle: B\n"), [Some("A"), Some("B")]),
        (format!("Title: A\n\n{one}\nTitle: B\n\n{two}"), [Some("A"), Some("B")]),
        (format!("{one}\nTitle: B\n{two}"), [None, Some("B")]),
        (format!("My set\n\n{one}; 1\n\n{two}; 2\n"), [Some("1"), Some("2")]),
        (format!("; a\n; b\n; c\n; d\n;First\n{one}Solution\nR\nTwo\n{two}"), [Some("First"), Some("Two")]),
        (
            format!("Take: the long way\n{one}-------\n{two}Comment:\n{one}Comment-End:\n"),
            [Some("Take: the long way"), None],
        ),
        (format!("[\n{}]\n\n[\n{}]", quoted(one), quoted(two)), none),
        (format!("A\n{}\n{}", LINES[0], LINES[1]), [Some("A"), None]),
    ];
    for (text, titles) in cases {
        assert_eq!(read(&*game, text.replace('\n', "\r\n")), LINES, "{text}");
        let mut reader = Reader::new(game.notation());
        reader.push(&text);
        reader.close();
        assert_eq!(Vec::from_iter(reader.take(9).iter().map(|case| case.title.as_deref())), titles, "{text}");
    }
}

#[test]
fn an_error_names_its_line_after_the_levels_before_it() {
    let (game, one) = (sokoban(), ROWS[0]);
    let error = |text: &str| read(&*game, format!("{one}\n{text}")).join("\n");
    assert_eq!(
        error("#####\n#@$.\n#####"),
        "5#|#@$.#|5#\nline 6: the level is open here: walls must enclose the player"
    );
    assert!(error("#####\n#@x.#\n#####").contains("line 6: found \"x\""));
    assert!(error(&one.repeat(2)).contains("line 9: this is a second player"));
    assert!(error(&format!("Comment:\n\n{one}")).contains("line 7: this row is in a comment"));
    assert!(read(&*game, "\nMy levels")[0].starts_with("line 2: found no level"));
}

#[test]
fn a_damaged_level_is_never_passed_over() {
    let (game, random) = (sokoban(), &mut Random::seed_from_u64(1));
    let levels = Sampler::new(&*game, 1, 1 << 26).draw(6, None).unwrap();
    let lines = Vec::from_iter(levels.iter().map(|level| game.write(level)));
    let clean = String::from_iter(
        lines.iter().zip(1..).map(|(line, number)| format!("; {number}\n{}\n\n", line.replace('|', "\n"))),
    );
    let places = Vec::from_iter(clean.match_indices(['#', '-', '$', '.', '@']).map(|(at, _)| at));
    for _ in 0..300 {
        let (mut text, at) = (clean.clone(), *places.choose(random).unwrap());
        text.replace_range(at..at + random.random_range(0..2), ["%", "x", "Ж", "word"].choose(random).unwrap());
        let found = read(&*game, &text);
        let (last, before) = found.split_last().unwrap();
        // A row that holds nothing but outer wall may be taken for text, which leaves the level as it was.
        assert!(last.starts_with("line ") && before == &lines[..before.len()] || found.len() == lines.len(), "{text}");
    }
}

#[test]
fn lurd_is_read_as_people_paste_it() {
    let game = sokoban();
    let level = game.notation().read_all("7#|#@4-#|#3-$.#|7#").unwrap().remove(0);
    let moves = |text| game.check_solution(&level, text).map(|moves| moves.concat()).map_err(|flaw| flaw.to_string());
    for text in [
        "rrdR",
        "r r\nd R",
        "RRDR",
        "rrdr",
        "2rdR",
        "2(r)1(dR)",
        r#"["r","r","d","R"]"#,
        "Board 1: 4 moves, 1 push: rrdR",
    ] {
        assert_eq!(moves(text).as_deref(), Ok("rrdR"), "{text}");
    }
    for (text, flaw) in [
        ("u", "a wall is in the way"),
        ("rrdRR", "against a wall"),
        ("r2 d R", "write rrdR"),
        ("rx", "a step is l, u, r or d"),
    ] {
        assert!(moves(text).unwrap_err().contains(flaw), "{text}");
    }
}

#[test]
fn an_unsolvable_level_names_its_box() {
    let game = sokoban();
    let cases = [
        ("5#|#$@.#|5#", "row 2, column 2 can never reach a goal"),
        ("7#|#@.#$-#|7#", "row 2, column 5 can never reach a goal"),
        ("7#|#@$-.-#|#5-#|7#", ""),
        ("8#|#-$$-..#|#@5-#|8#", "row 2, column 3 can never reach a goal, as other boxes block it"),
    ];
    for (text, reason) in cases {
        let level = game.notation().read_all(text).unwrap().remove(0);
        let summary = summary(&*game, &level, &game.default_solver(1 << 20).solve(&level, &Search::new()));
        assert!(
            summary.contains(reason) && summary.starts_with("unsolvable") != reason.is_empty(),
            "{text}: {summary}"
        );
    }
}
