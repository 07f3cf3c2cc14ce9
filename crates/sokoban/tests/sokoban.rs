//! The solver against a step-by-step search that shares no code with it, and levels as text.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::ControlFlow::Continue;

use idastar_sokoban::idastar::{Algorithm, Stop};
use idastar_sokoban::{Board, Guide, Metric, Outcome, Search, Sokoban, SokobanSolver, Solver};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// A level's characters, with rows of one length.
type Picture = Vec<u8>;

/// The pictures after each step that can be taken, with their letters.
fn steps(picture: &Picture) -> Vec<(char, Picture)> {
    let width = picture.iter().position(|&mark| mark == b'\n').unwrap() as isize + 1;
    let player = picture.iter().position(|mark| b"@+".contains(mark)).unwrap();
    let step = |(letter, by): (char, isize)| {
        let (mut after, next) = (picture.clone(), player.wrapping_add_signed(by));
        let mut put = |cell: usize, marks: &[u8; 2]| after[cell] = marks[usize::from(b".*+".contains(&picture[cell]))];
        let (is_push, beyond) = (b"$*".contains(&picture[next]), next.wrapping_add_signed(by));
        b" .".contains(&picture[if is_push { beyond } else { next }]).then_some(())?;
        put(player, b" .");
        put(next, b"@+");
        is_push.then(|| put(beyond, b"$*"));
        Some((if is_push { letter.to_ascii_uppercase() } else { letter }, after))
    };
    [('l', -1), ('u', -width), ('r', 1), ('d', width)].into_iter().filter_map(step).collect()
}

fn in_move_order(lurd: &str) -> Vec<Option<usize>> {
    lurd.to_lowercase().chars().map(|letter| "lurd".find(letter)).collect()
}

/// The steps, or else each push after the first shortest walk to it.
fn moves(picture: &Picture, metric: Metric) -> Vec<(String, Picture)> {
    let (mut moves, mut seen) = (Vec::new(), HashSet::from([picture.clone()]));
    let mut queue = VecDeque::from([(String::new(), picture.clone())]);
    while let Some((walk, picture)) = queue.pop_front() {
        for (letter, after) in steps(&picture) {
            if letter.is_uppercase() || metric == Metric::Moves {
                moves.push((format!("{walk}{letter}"), after));
            } else if seen.insert(after.clone()) {
                queue.push_back((format!("{walk}{letter}"), after));
            }
        }
    }
    moves.sort_by_key(|(lurd, _)| in_move_order(lurd));
    moves
}

/// By breadth-first search: the length, the first shortest solution, and how many there are.
fn reference(level: &str, metric: Metric) -> Option<(u64, String, u128)> {
    let start = Picture::from(level);
    let (mut layer, mut seen) = (vec![(start.clone(), String::new(), 1)], HashSet::from([start]));
    for length in 0.. {
        let solved = || layer.iter().filter(|(picture, ..)| !picture.contains(&b'$'));
        if solved().next().is_some() || layer.is_empty() {
            return Some((length, solved().next()?.1.clone(), solved().map(|(.., ways)| ways).sum()));
        }
        let (mut next, mut indices) = (Vec::<(Picture, String, u128)>::new(), HashMap::new());
        for (picture, lurd, ways) in &layer {
            for (mv, after) in moves(picture, metric) {
                if seen.insert(after.clone()) {
                    indices.insert(after.clone(), next.len());
                    next.push((after, format!("{lurd}{mv}"), *ways));
                } else if let Some(&index) = indices.get(&after) {
                    next[index].2 += ways;
                }
            }
        }
        layer = next;
    }
    None
}

/// A small room. A blind corridor of some length, which bends so many times, makes it need a larger bitboard.
fn random_level(random: &mut ChaCha8Rng) -> String {
    let pieces = ["@$.", "@$$..", "+$$.", "@$$...", "@$$*..", "@$*."][random.random_range(0..6)];
    let mut marks =
        Vec::from_iter(format!("{:20}", format!("{pieces}{}", "#".repeat(random.random_range(0..5)))).chars());
    marks.shuffle(random);
    let corridor = [0, 0, 0, 14, 40, 57][random.random_range(0..6)];
    let rows = marks.chunks(4).enumerate().map(|(index, row)| {
        format!("#{}{}#\n", String::from_iter(row), if index == 2 { " " } else { "#" }.repeat(corridor))
    });
    format!("{0}\n{1}{0}\n", "#".repeat(6 + corridor), String::from_iter(rows))
}

#[test]
fn random_rooms_agree_with_a_search_step_by_step() {
    let (random, mut solved) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
    while solved < 120 {
        let level = random_level(random);
        let (board, metric) = (Board::parse(&level).unwrap(), [Metric::Moves, Metric::Pushes][solved % 2]);
        let expected = reference(&level, metric);
        let solver = |guide| SokobanSolver::new(Sokoban::new(metric)).guide(guide);
        let check = |guide, search: Search<'_>| {
            let outcome = solver(guide).solve(&board, &search).outcome;
            let wanted =
                expected.clone().map_or(Outcome::Unsolvable, |(length, lurd, _)| Outcome::Solved((length, lurd)));
            assert_eq!(
                outcome.map(|found| (found.cost(), board.lurd(found.moves()))),
                wanted,
                "{guide:?} {metric:?}\n{level}"
            );
        };
        check(Guide::Auto, Search::new());
        let Some((_, first, count)) = expected.clone() else { continue };
        solved += 1;
        Guide::NAMED.iter().for_each(|&(_, guide)| check(guide, Search::new()));
        Algorithm::ALL.into_iter().for_each(|algorithm| check(Guide::Auto, Search::new().algorithm(algorithm)));
        // Too little for A*, so that IDA* takes over.
        check(Guide::Auto, Search::new().memory(3000));
        assert_eq!(solver(Guide::Auto).count(&board, &Search::new()).solutions, count, "{metric:?}\n{level}");
        if count < 1000 {
            let mut all = Vec::new();
            solver(Guide::Auto).solve_all(&board, &Search::new(), |moves| {
                all.push(board.lurd(moves));
                Continue(())
            });
            assert_eq!((all.len() as u128, &all[0]), (count, &first), "{metric:?}\n{level}");
            assert!(all.is_sorted_by(|one, other| in_move_order(one) < in_move_order(other)), "{all:?}");
        }
    }
}

#[test]
fn a_level_with_very_many_goals_is_solved_too() {
    // The player walks along the top, and pushes each box down onto its goal.
    let board = Board::parse("42#|#@39-#|#40$#|#40.#|42#").unwrap();
    let report = SokobanSolver::new(Sokoban::new(Metric::Pushes)).solve(&board, &Search::new());
    assert_eq!(report.outcome.solved().unwrap().cost(), 40);
}

#[test]
fn a_search_that_is_stopped_has_a_bound_and_a_solution() {
    let board = Board::parse("12#|#@9-#|#-4($-)-#|#10-#|#-4($-)-#|#10-#|#-8.-#|12#").unwrap();
    let search = Search::new().max_nodes(20_000).anytime(1 << 22);
    let report = SokobanSolver::new(Sokoban::new(Metric::Moves)).solve(&board, &search);
    let Outcome::Stopped { lower_bound, reason: Stop::Nodes } = report.outcome else { panic!("{report:?}") };
    // Four boxes are four rows above the goals, and four are two.
    let best = report.best.unwrap();
    assert!((24..=best.cost()).contains(&lower_bound));
    let end = board.lurd(best.moves()).chars().fold(Picture::from(board.to_string()), |picture, letter| {
        steps(&picture).into_iter().find(|(legal, _)| *legal == letter).unwrap().1
    });
    assert!(!end.contains(&b'$'));
}

#[test]
fn all_forms_of_a_level_are_the_same() {
    let board = Board::parse("#####\n#@ $.#\n######").unwrap();
    for text in
        ["5#|#@-$.#|6#", "  #####\r\n  #p_b.#  \r\n  ######\r\n", "\t#####\n\t#@ $.#\n\t3(##)", &board.to_string()]
    {
        assert_eq!(Board::parse(text).unwrap(), board, "{text}");
    }
    assert_eq!(board.one_line(), "5#|#@-$.#|6#");
}

#[test]
fn a_bad_level_is_refused_at_its_fault() {
    let wide = format!("{0}|#@$.{1}#|{0}", "#".repeat(65), "-".repeat(60));
    let cases = [
        ("5#|#-$.#|5#", 0, "no player"),
        ("6#|#@$.@#|6#", 7, "second player"),
        ("6#|#@$.$#|6#", 7, "more boxes than goals"),
        ("5#|#@$.#|##-##", 11, "open"),
        ("5#|#@$.|5#", 6, "open"),
        ("5#|#@x.#|5#", 5, "found \"x\""),
        ("5#|#@$.#|#5", 10, "a number must stand before"),
        ("5#|#@($.#|5#", 5, "no partner"),
        ("99999999999999999999(9999(#))|#@$.#|5#", 0, "at most 64"),
        (&wide, 64, "at most 64"),
    ];
    for (text, offset, words) in cases {
        let error = Board::parse(text).unwrap_err();
        assert!(error.offset() == offset && error.to_string().contains(words), "{text}: {error:?}");
    }
}
