//! Short solutions, steps and lists of solutions for cubers.

use std::collections::HashSet;
use std::ops::ControlFlow::Continue;

use idastar_kit::idastar::Search;
use idastar_kit::{AnyBoard, AnyGame, Freedom, Wanted};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::Random;

const MEMORY: usize = 1 << 28;

fn cube() -> Box<dyn AnyGame> {
    idastar_catalogue::registry().open("cube").unwrap()
}

fn scrambled(game: &dyn AnyGame, moves: &str) -> AnyBoard {
    game.twisty().unwrap().scramble(moves).unwrap()
}

/// Faces by their index in URFDLB, each with its quarter turns.
fn random_turns(random: &mut Random, count: usize) -> (Vec<(usize, usize)>, String) {
    let turns = Vec::from_iter((0..count).map(|_| (random.random_range(0..6), random.random_range(1..=3))));
    let names = turns.iter().map(|&(face, times)| format!("{}{} ", &"URFDLB"[face..=face], ["", "2", "'"][times - 1]));
    let text = names.collect();
    (turns, text)
}

/// The length of the first solution of at most so many moves, which is played to check it.
fn length_within(game: &dyn AnyGame, solver: &dyn idastar_kit::AnySolver, board: &AnyBoard, enough: u64) -> usize {
    let answer = solver.solve(board, &Search::new().enough(enough));
    game.check_solution(board, &answer.report.moves().unwrap().join(" ")).unwrap().len()
}

#[test]
fn any_cube_gets_a_short_solution() {
    let (cube, random) = (cube(), &mut Random::seed_from_u64(1));
    let quarters = cube.twisty().unwrap().restricted(&[], true).unwrap();
    for (game, enough) in [(cube, 21), (quarters, 33)] {
        let solver = game.solver("auto", MEMORY).unwrap();
        for _ in 0..8 {
            let board = scrambled(&*game, &random_turns(random, 300).1);
            assert!(length_within(&*game, &*solver, &board, enough) as u64 <= enough);
        }
    }
}

#[test]
fn the_superflip_gets_one_in_few_nodes() {
    let cube = cube();
    let board = cube.notation().read_all("UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB").unwrap().remove(0);
    let solver = cube.solver("auto", MEMORY).unwrap();
    let report = solver.solve(&board, &Search::new().anytime(1 << 20).max_nodes(200_000)).report;
    assert!((20..=21).contains(&report.best.unwrap().cost()));
}

#[test]
fn a_puzzle_of_many_cells_gets_some_solution() {
    const SIDE: usize = 13;
    let line = |first: usize, step: usize| Vec::from_iter((0..SIDE).map(|index| first + index * step));
    let loopover = (0..SIDE).flat_map(|index| [vec![line(index * SIDE, 1)], vec![line(index, SIDE)]]).collect();
    let top_spin = vec![vec![Vec::from_iter(0..SIDE * SIDE)], vec![vec![0, 3], vec![1, 2]]];
    let numbers = |cells: &[usize]| Vec::from_iter(cells.iter().map(|cell| (cell + 1).to_string())).join(" ");
    let random = &mut Random::seed_from_u64(1);
    let mut long_cycle = || {
        let mut cells = Vec::from_iter(0..60);
        cells.shuffle(random);
        vec![cells]
    };
    for moves in [loopover, top_spin, vec![long_cycle(), long_cycle()]] {
        let mut cells = Vec::from_iter(0..SIDE * SIDE);
        let mut definition = format!("kind = 'permutation'\ngoal = '{}'\n[moves]\n", numbers(&cells));
        for (name, cycles) in ('A'..).zip(&moves) {
            definition +=
                &format!("{name} = '({})'\n", Vec::from_iter(cycles.iter().map(|cycle| numbers(cycle))).join(")("));
        }
        for _ in 0..20_000 {
            for cycle in &moves[random.random_range(0..moves.len())] {
                cycle.iter().for_each(|&cell| cells.swap(cycle[0], cell));
            }
        }
        let game = idastar_catalogue::registry().define(&definition).unwrap();
        let board = game.notation().read_all(&numbers(&cells)).unwrap().remove(0);
        assert!(length_within(&*game, &*game.default_solver(MEMORY), &board, 1 << 24) > SIDE * SIDE);
    }
}

#[test]
fn the_best_solution_is_no_longer_than_the_scramble() {
    let cube = cube();
    let solver = cube.solver("auto", MEMORY).unwrap();
    for (moves, length) in
        [("(R U R' U')3", 12), ("[R U: [F, D2]]2'", 12), ("x (Rw U y)3 f' (z D B)2'", 11), ("M U2 S F E", 8)]
    {
        assert!(length_within(&*cube, &*solver, &scrambled(&*cube, moves), 99) <= length, "{moves}");
    }
}

/// For each of the places UR UF UL UB DR DF DL DB FR FL BL BR: twice the number of its edge, plus 1 if that is flipped.
type Edges = [u8; 12];

fn turned(mut edges: Edges, (face, times): (usize, usize)) -> Edges {
    let cycle = [[0, 1, 2, 3], [0, 11, 4, 8], [1, 8, 5, 9], [5, 4, 7, 6], [2, 9, 6, 10], [3, 10, 7, 11]][face];
    for _ in 0..times {
        let before = edges;
        (0..4).for_each(|index| edges[cycle[(index + 1) % 4]] = before[cycle[index]] ^ u8::from(face % 3 == 2));
    }
    edges
}

/// Breadth-first search, in which only what `seen` leaves of an edge matters.
fn distance(turns: &[(usize, usize)], seen: fn(u8) -> u8) -> u64 {
    let goal: Edges = std::array::from_fn(|place| seen(2 * place as u8));
    let step = |edges, turn| turned(edges, turn).map(seen);
    let mut layer = vec![turns.iter().copied().fold(goal, step)];
    let mut reached = HashSet::<Edges>::from_iter(layer.clone());
    (0..)
        .find(|_| {
            let is_found = layer.contains(&goal);
            let children =
                layer.iter().flat_map(|&edges| (0..18).map(move |turn| step(edges, (turn / 3, turn % 3 + 1))));
            layer = children.filter(|&child| reached.insert(child)).collect();
            is_found
        })
        .unwrap()
}

#[test]
fn named_goals_match_a_model_of_the_edges() {
    let (random, of_down): (_, fn(u8) -> u8) =
        (&mut Random::seed_from_u64(2), |edge| if (8..16).contains(&edge) { edge } else { 0 });
    for (name, seen) in [("cross", of_down), ("eo", |edge| edge & 1)] {
        let game = cube().with_goal(name).unwrap();
        let solver = game.solver("auto", MEMORY).unwrap();
        for _ in 0..6 {
            let (turns, text) = random_turns(random, 25);
            let stickers = cube().write(&scrambled(&*cube(), &text));
            for board in [scrambled(&*game, &text), game.notation().read_all(&stickers).unwrap().remove(0)] {
                assert_eq!(
                    solver.cost(&board, &Search::new()).solved(),
                    Some(distance(&turns, seen)),
                    "{name}: {text}"
                );
            }
        }
    }
}

#[test]
fn each_named_goal_is_kept_by_just_its_own_moves() {
    let cases = [
        ("xcross", "U L U L'", "R U R'"),
        ("f2l", "F R U R' U' F'", "L U L'"),
        ("oll", "U", "F R U R' U' F'"),
        ("2x2x2", "U R F", "D"),
        ("2x2x3", "U R", "F"),
        ("dr", "U D' R2 F2 L2 B2", "R"),
    ];
    for (name, keeps, breaks) in cases {
        let game = cube().with_goal(name).unwrap();
        assert!(game.is_goal(&scrambled(&*game, keeps)) && !game.is_goal(&scrambled(&*game, breaks)), "{name}");
    }
    assert!(cube().with_goal("pll").err().unwrap().to_string().contains("cross, dr, eo"));
}

fn listed(definition: &str, board: &str, extra: u64, distinct: bool) -> Vec<String> {
    let (game, mut solutions) = (idastar_catalogue::registry().define(definition).unwrap(), Vec::new());
    let (board, wanted) = (game.notation().read_all(board).unwrap().remove(0), Wanted { extra, distinct });
    game.list_solutions(&*game.solver("auto", MEMORY).unwrap(), &board, &Search::new(), wanted, &mut |moves, _| {
        solutions.push(moves.join(" "));
        Continue(())
    });
    solutions
}

#[test]
fn a_class_counts_if_any_of_its_orders_avoids_the_goal() {
    for name in ["E", "G"] {
        let definition = format!("kind = 'permutation'\ngoal = 'a b c ? ?'\n[moves]\nF = '(1 2 3)'\n{name} = '(4 5)'");
        assert_eq!(listed(&definition, "b c a d e", 1, true), ["F".into(), format!("{name} F")]);
    }
}

#[test]
fn moves_merge_past_one_that_commutes_with_either() {
    // G commutes with F3, but not with F or F'.
    let definition =
        "kind = 'permutation'\npowers = true\ngoal = 'a b c d e'\n[moves]\nF = '(1 2 3)(4 5)'\nG = '(1 2)'";
    let solutions = listed(definition, "c b a d e", 1, false);
    assert!(
        solutions.len() > 1 && solutions.iter().all(|moves| !moves.contains("F3 G F") && !moves.ends_with(" G F3")),
        "{solutions:?}"
    );
}

#[test]
fn legal_reorderings_are_one_solution_where_some_positions_are_illegal() {
    let definition =
        "Set P 5 1\nSolved\nP\n1 2 3 4 5\nEnd\nMove A\nP\n2 1 3 4 5\nEnd\nMove B\nP\n1 2 4 3 5\nEnd\nIllegal P 5 1\n";
    assert_eq!(listed(definition, "A B", 0, false), ["A B", "B A"]);
    assert_eq!(listed(definition, "A B", 0, true), ["A B"]);
}

fn freed(game: &dyn AnyGame, freedom: Freedom<'_>) -> Box<dyn AnyGame> {
    game.twisty().unwrap().with_freedom(&freedom).unwrap()
}

fn all_solutions(game: &dyn AnyGame, scramble: &str, extra: u64) -> Vec<String> {
    let (solver, mut solutions) = (game.solver("auto", MEMORY).unwrap(), Vec::new());
    let wanted = Wanted { extra, distinct: false };
    game.list_solutions(&*solver, &scrambled(game, scramble), &Search::new(), wanted, &mut |moves, _| {
        solutions.push(moves.join(" "));
        Continue(())
    });
    solutions
}

#[test]
fn any_side_is_the_least_of_the_ways_to_hold_the_cube() {
    let random = &mut Random::seed_from_u64(3);
    for name in ["cross", "eo"] {
        let fixed = cube().with_goal(name).unwrap();
        let game = freed(&*fixed, Freedom { any_side: true, ..Freedom::default() });
        let solvers = [&fixed, &game].map(|game| game.solver("auto", MEMORY).unwrap());
        for _ in 0..5 {
            let text = random_turns(random, 25).1;
            let held =
                |side: &str| solvers[0].cost(&scrambled(&*fixed, &format!("{text} {side}")), &Search::new()).solved();
            let least = ["", "x", "x2", "x'", "z", "z'", "y"].map(held).into_iter().min().flatten();
            let board = scrambled(&*game, &text);
            let report = solvers[1].solve(&board, &Search::new()).report;
            let side = game.ending(&board, report.moves().unwrap()).unwrap().side;
            assert_eq!((report.lower_bound(), held(&side)), (least, least), "{name}: {text}");
        }
    }
}

#[test]
fn turns_before_and_after_are_free() {
    let game = freed(&*cube(), Freedom { adjust: Some("U"), ..Freedom::default() });
    assert_eq!(all_solutions(&*game, "U2 R F U'", 2), ["F' R'"]);
    let ending = game.ending(&scrambled(&*game, "U R F U'"), &["F'".into(), "R'".into()]).unwrap();
    assert_eq!((&*ending.before, &*ending.after), ("U", "U'"));
}

#[test]
fn a_slice_is_one_move() {
    let slices = |only| freed(&*cube(), Freedom { slices: Some(only), ..Freedom::default() });
    assert_eq!(all_solutions(&*slices(&[]), "R L'", 0), ["M'"]);
    assert_eq!(all_solutions(&*slices(&[]), "U2 D2 F2 B2 L2 R2", 0).len(), 6);
    assert!(all_solutions(&*slices(&["M", "U"]), "M2 U M2 U2 M2 U M2", 0).contains(&"M2 U' M2 U2 M2 U' M2".into()));
    assert_eq!(all_solutions(&*slices(&["r", "R", "U"]), "r U R'", 0), ["R U' r'"]);
    assert!(all_solutions(&*slices(&["M", "U"]), "F", 0).is_empty());
}

#[test]
fn a_free_turn_after_slices_is_of_the_face_that_is_then_on_top() {
    let game = freed(&*cube(), Freedom { slices: Some(&["M", "U"]), adjust: Some("U"), ..Freedom::default() });
    let solver = game.default_solver(MEMORY);
    for scramble in ["U M2", "U M' U M U2", "M U2 M2 U' M"] {
        let board = scrambled(&*game, scramble);
        let moves = solver.solve(&board, &Search::new()).report.moves().unwrap().to_vec();
        let ending = game.ending(&board, &moves).unwrap();
        let all = format!("{scramble} {} {} {}", ending.before, moves.join(" "), ending.after);
        assert!(cube().is_goal(&scrambled(&*cube(), &all)), "{all}");
    }
    assert_eq!(all_solutions(&*game, "U M2", 0), ["M2"]);
}

#[test]
fn a_step_or_a_slice_makes_no_best_solution_longer() {
    let slices = freed(&*cube(), Freedom { slices: Some(&[]), ..Freedom::default() });
    let (scramble, random) =
        ("R M U2 E' R S2 F' U M' E2 R' S U' M2 F E R2 S'", random_turns(&mut Random::seed_from_u64(4), 200).1);
    for (game, scramble, enough) in
        [(&slices, scramble, 18), (&slices, &random, 22), (&cube().with_goal("oll").unwrap(), &random, 22)]
    {
        let (solver, board) = (game.default_solver(MEMORY), scrambled(&**game, scramble));
        let answer = solver.solve(&board, &Search::new().enough(enough).max_nodes(2_000_000));
        assert!(game.check_solution(&board, &answer.report.moves().unwrap().join(" ")).unwrap().len() as u64 <= enough);
    }
}

#[test]
fn a_solution_is_checked_as_cubers_write_it() {
    let length = |game: &dyn AnyGame, scramble, moves| {
        game.check_solution(&scrambled(game, scramble), moves).ok().map(|moves| moves.len())
    };
    assert_eq!([length(&*cube(), "R U", "(U' R')"), length(&*cube(), "R U", "U' r'")], [Some(2), None]);
    let free = freed(&*cube(), Freedom { adjust: Some("U"), ..Freedom::default() });
    assert_eq!(["Board 1: 1 move: (U') R2", "U' R2"].map(|moves| length(&*free, "R2 U", moves)), [Some(1); 2]);
    let half_slices = freed(&*cube(), Freedom { slices: Some(&["M2", "U"]), ..Freedom::default() });
    assert_eq!(all_solutions(&*half_slices, "M2 U2", 0), ["U2 M2"]);
}

#[test]
fn a_goal_that_repaints_takes_the_boards_of_its_definition() {
    let definition = "kind = 'permutation'\ngoal = '1 2 3 4'\n[moves]\nA = '(1 2 3 4)'\n[goals]\nhalves = 'a a b b'";
    let game = idastar_catalogue::registry().define(definition).unwrap().with_goal("halves").unwrap();
    let boards = game.notation().read_all("3 1 2 4\nb a a b").unwrap();
    assert_eq!(Vec::from_iter(boards.iter().map(|board| game.write(board))), ["b a a b"; 2]);
}

#[test]
fn a_comment_in_a_scramble_ends_with_its_line() {
    let cube = idastar_catalogue::registry().open("cube").unwrap();
    let played = |moves| cube.twisty().unwrap().scramble(moves).map(|board| cube.write(&board));
    assert_eq!(played("# 十字\nR // first\r\nU # second\nF2 D").unwrap(), played("R U F2 D").unwrap());
    assert_eq!(played("R // 十字\nU Q").unwrap_err().offset(), "R // 十字\nU ".len());
}
