//! Published facts about well-known puzzles. The golden tests compare random ones with a plain reference.

use idastar_permutation::{Guide, Outcome, Permutation, PermutationSolver, Puzzle, Search, Solver};

const MAGIC_SQUARES: [(&str, &str); 3] =
    [("A", "(1 5)(2 6)(3 7)(4 8)"), ("B", "(1 2 3 4)(5 6 7 8)"), ("C", "(2 3 7 6)")];

fn pocket_cube() -> Permutation {
    let moves = [
        ("F", "(3 9 22 14)(4 17 21 6)(7 8 16 15)"),
        ("R", "(2 19 22 8)(4 11 24 16)(9 10 18 17)"),
        ("U", "(1 2 4 3)(5 11 9 7)(6 12 10 8)"),
    ];
    Permutation::with_powers("W W W W O O G G R R B B O O G G R R B B Y Y Y Y", moves).unwrap()
}

fn pancakes(count: usize) -> Permutation {
    let flip = |top: usize| (1..=top / 2).map(|cell| format!("({cell} {})", top + 1 - cell)).collect::<String>();
    let goal: Vec<String> = (1..=count).map(|pancake| pancake.to_string()).collect();
    Permutation::new(&goal.join(" "), (2..=count).map(|top| (format!("{top:02}"), flip(top)))).unwrap()
}

#[test]
fn censuses_are_the_published_ones() {
    let cube = pocket_cube().census(1 << 24).unwrap();
    assert_eq!(cube.histogram, [1, 9, 54, 321, 1847, 9992, 50136, 227_536, 870_072, 1_887_748, 623_800, 2644]);
    let squares = Permutation::new("1 2 3 4/8 7 6 5", MAGIC_SQUARES).unwrap().census(1 << 20).unwrap();
    assert_eq!((squares.reachable(), squares.histogram.len() - 1), (40_320, 22));
}

#[test]
fn the_hardest_stacks_take_the_pancake_number() {
    // OEIS A058986: nine pancakes need at most 10 flips.
    let puzzle = pancakes(9);
    for guide in [Guide::Auto, Guide::Patterns] {
        let solver = PermutationSolver::new(puzzle.clone()).guide(guide);
        for board in puzzle.census(1 << 20).unwrap().hardest {
            assert_eq!(solver.cost(&board, &Search::new()), Outcome::Solved(10));
        }
    }
}

#[test]
fn a_twisted_corner_is_unsolvable_with_no_search() {
    let solver = PermutationSolver::new(pocket_cube());
    let board = solver.puzzle().parse("WWWG OOGRWRBB OOGGRRBB YYYY").unwrap();
    let report = solver.solve(&board, &Search::new());
    // The one node is the start.
    assert_eq!((report.outcome, report.nodes), (Outcome::Unsolvable, 1));
}

#[test]
fn a_board_far_out_of_reach_gets_a_solution_that_replays() {
    let goal = Vec::from_iter((1..=24).map(|token| token.to_string())).join(" ");
    let puzzle = Permutation::with_powers(&goal, [("S", "(1 2)".into()), ("T", format!("({goal})"))]).unwrap();
    let stack: Vec<String> = (1..=24).map(|token| (token * 7 % 25).to_string()).collect();
    let (mut board, solver) = (puzzle.parse(&stack.join(" ")).unwrap(), PermutationSolver::new(puzzle.clone()));
    let report = solver.solve(&board, &Search::new().anytime(1 << 20).max_nodes(2_000_000));
    report.best.unwrap().moves().iter().for_each(|mv| puzzle.apply(&mut board, mv));
    assert_eq!(board, puzzle.goal());
}
