//! A client of the four libraries as commit 5afb379 released them. It must compile and pass
//! unchanged in every later release, so add to it, but never edit it.

use std::ops::ControlFlow::{self, Continue};
use std::time::{Duration, Instant};

use idastar::grid::{Grid, MAX_SIDE, Marks, SyntaxError};
use idastar::table::{Census, DEFAULT_MEMORY, Deferred, Layers, Space, Subsets, Table, TooLarge, census};
use idastar::{
    Blind, Cancel, Cost, Counterexample, Coverage, Fault, Guided, Heuristic, Iteration, Outcome, Progress, Puzzle,
    Report, Run, Search, Solution, Solver, Stop, Visit, audit,
};

/// A counter below 20 that goes down by one or by three, to 0.
#[derive(Clone, Copy)]
struct Countdown;

impl Puzzle for Countdown {
    type State = usize;
    type Move = usize;

    fn moves(&self, left: &usize) -> impl Iterator<Item = usize> {
        [1, 3].into_iter().filter(move |step| step <= left)
    }
    fn apply(&self, left: &mut usize, step: &usize) {
        *left -= step;
    }
    fn undo(&self, left: &mut usize, step: &usize) {
        *left += step;
    }
    fn is_goal(&self, left: &usize) -> bool {
        *left == 0
    }
    fn cost(&self, _: &usize) -> Cost {
        1
    }
    fn moves_after(&self, left: &usize, _: &usize) -> impl Iterator<Item = usize> {
        self.moves(left)
    }
    fn is_reordering(&self, last: &usize, next: &usize) -> bool {
        next < last
    }
}

impl Space for Countdown {
    type State = usize;

    fn size(&self) -> u128 {
        20
    }
    fn rank(&self, left: &usize) -> usize {
        *left
    }
    fn unrank(&self, rank: usize) -> usize {
        rank
    }
    fn goals(&self, mut visit: impl FnMut(usize)) {
        visit(0);
    }
    fn predecessors(&self, left: &usize, visit: impl FnMut(usize)) {
        [left + 1, left + 3].into_iter().filter(|&before| before < 20).for_each(visit);
    }
}

struct Thirds;

impl Heuristic<Countdown> for Thirds {
    type Memo = usize;
    const INCREMENTAL: bool = true;
    const EXACT: bool = false;

    fn assess(&self, _: &Countdown, left: &usize) -> usize {
        *left
    }
    fn advance(&self, _: &Countdown, left: &usize, _: &usize, step: &usize) -> usize {
        left - step
    }
    fn estimate(&self, left: &usize) -> Option<Cost> {
        Some(left.div_ceil(3) as Cost)
    }
}

struct Escalating(Deferred<Table<Countdown>>);

impl Solver for Escalating {
    type State = usize;
    type Move = usize;

    fn drive(&self, start: &usize, run: &mut Run<'_, usize>) -> ControlFlow<()> {
        match *start {
            20 => return run.unsolvable(),
            21 => return run.stop(Stop::Memory),
            _ => assert!(run.search().cost_limit() > 0),
        }
        self.0
            .try_without(run, |run, budget| run.attempt_with_transpositions(&Countdown, &Blind, start, budget, 999))?;
        let table = self.0.wait(run, || || Table::build(Countdown, DEFAULT_MEMORY).unwrap())?;
        run.attempt(&Countdown, table, start, u64::MAX)
    }
}

#[test]
fn the_core_solves() {
    let (cancel, progress) = (Cancel::new(), Progress::default());
    let observer = |&Iteration { nodes, cutoffs, .. }: &Iteration| assert!(cutoffs <= nodes);
    let search = Search::default().max_cost(50).max_nodes(1 << 20).check_cycles(false).transpositions(1 << 16);
    let search = search.subtotals(1 << 16).parallel(true).batch(2).observe(&observer).progress(&progress);
    let search = search.cancel(&cancel).deadline(Instant::now() + Duration::from_secs(600));
    let solver: Guided<'_, Countdown, Thirds> = Countdown.guided_by(Thirds);

    let report: Report<usize> = solver.solve(&8, &search);
    assert_eq!((report.lower_bound(), report.solutions, report.iterations[0].bound), (Some(4), 1, 3));
    assert!(report.nodes > 4 && progress.nodes() < report.nodes && progress.bound() <= 4);
    let solution: Solution<usize> = report.outcome.solved().unwrap();
    assert_eq!((solution.moves(), solution.cost()), (&[1, 1, 3, 3][..], 4));
    assert_eq!(solver.count(&8, &search).solutions, 6);
    assert_eq!(solver.solve_all(&8, &search, |_| Continue(())).solutions, 6);
    assert_eq!(solver.cost(&8, &search.max_cost(3)), Outcome::BeyondLimit { lower_bound: 4 });
    let mut goals = Vec::new();
    solver.trace(&3, &search, |Visit { last, depth, cost, estimate, bound, solves, .. }| {
        goals.extend(solves.then_some((last.copied(), depth, cost, estimate, bound)));
    });
    assert_eq!(goals, [(Some(3), 1, 1, Some(0), 1)]);
    cancel.cancel();
    assert_eq!(solver.cost(&8, &search), Outcome::Stopped { lower_bound: 3, reason: Stop::Cancelled });
    assert!(
        cancel.is_cancelled()
            && [Stop::Nodes, Stop::Deadline, Stop::Overflow].map(|stop| stop.to_string())[1] == "out of time"
    );
}

#[test]
fn the_closures_solve() {
    let steps = |&n: &u32| [(n + 1, 1), (n * 2, 1)];
    let found: Outcome<(Vec<u32>, u64)> = idastar::idastar(&1, steps, |_| 0, |&n| n == 10);
    assert_eq!(found.map(|(path, cost)| (path.len(), cost)), Outcome::Solved((5, 4)));
    assert_eq!(Search::new().max_cost(3).idastar(&1, steps, |_| 0, |&n| n == 10).solved(), None);
}

#[test]
fn the_audit_audits() {
    let Coverage { states, solvable, complete, .. } = audit(&Countdown, &Thirds, &9, 100).unwrap();
    assert_eq!((states, solvable, complete), (10, 10, true));
    let Counterexample { fault, state, moves, .. } = audit(&Countdown, &|&n: &usize| n as Cost, &9, 100).unwrap_err();
    assert_eq!((fault, state, moves), (Fault::Overestimate { estimate: Some(3), distance: 1 }, 3, vec![]));
    assert!(
        ![Fault::Undo, Fault::MoveOrder, Fault::Pruning, Fault::Drift { incremental: None, fresh: None }]
            .contains(&fault)
    );
}

#[test]
fn the_tables_hold_distances() {
    let table = Table::build(Countdown, Table::bytes_needed(&Countdown) as usize).unwrap();
    let table = Table::from_static(Countdown, table.as_bytes().unwrap().to_vec().leak());
    assert_eq!((table.distance(&8), table.histogram()[1], table.pick(1, &[1])), (Some(4), 2, vec![3]));
    assert_eq!(Countdown.guided_by(table).cost(&19, &Search::new()), Outcome::Solved(7));
    assert_eq!(census(&Countdown, DEFAULT_MEMORY).unwrap().reachable(), 20);
    assert_eq!(Census::new(vec![1], 0..99).hardest.len(), Census::<u8>::SAMPLES);
    assert!(matches!(TooLarge::check(1, 2, 1), Err(TooLarge { states: 1, bytes: 2, .. })));

    let solver = Escalating(Deferred::new(5));
    assert_eq!([8, 20].map(|start| solver.cost(&start, &Search::new())), [Outcome::Solved(4), Outcome::Unsolvable]);
    assert!(solver.0.get().is_some() && solver.0.price() == 5);

    let pairs = Subsets::new(4, 2);
    assert_eq!((pairs.size(), Subsets::count(4, 2), pairs.rank(0b1001), pairs.unrank(3)), (6, 6, 3, 0b1001));
    assert!(pairs.iter().eq(Subsets::masks(4, 2)));
}

#[test]
fn grids_are_read() {
    let (grid, marks) = Grid::parse("# a/bb c", Marks::Words).unwrap();
    assert_eq!((grid.rows(), grid.columns(), grid.places()[1], grid.cell_at(0, 0)), (2, 2, (1, 0), None));
    assert_eq!((marks, Marks::Characters.split("a,bc").count(), MAX_SIDE), (vec!["a", "bb", "c"], 3, 64));
    let text = "abc";
    assert_eq!(SyntaxError::new(text, &text[2..], "wrong").offset(), 2);
}

#[test]
fn knights_are_solved() {
    use idastar_knights::{Board, DefinitionError, Guide, KnightSolver, Knights, Misfit, Move, Obstacle, Piece};

    let puzzle = Knights::new("W.W/.../B.B", Knights::KNIGHT).unwrap();
    let board: Board = puzzle.parse("B.B/.../W.W").unwrap();
    for guide in [Guide::Auto, Guide::None, Guide::Misplaced, Guide::Distance, Guide::Matching, Guide::Exact] {
        assert!(Guide::NAMED.iter().any(|&(_, named)| named == guide));
        let solver = KnightSolver::new(puzzle.clone()).guide(guide).memory(1 << 24);
        let first: Move = solver.solve(&board, &idastar_knights::Search::new()).outcome.solved().unwrap().moves()[0];
        assert_eq!(
            (&*solver.puzzle().name(first), puzzle.cells_of(first), puzzle.cell_name(6)),
            ("a1-b3", (6, 1), "a1")
        );
    }
    assert_eq!((puzzle.board(puzzle.pieces(&board)), &*puzzle.format(&board)), (Ok(board), "1*1/***/0*0"));
    assert_eq!(puzzle.distances(DEFAULT_MEMORY).unwrap().distance(&board), Some(16));
    assert_eq!((puzzle.census(DEFAULT_MEMORY).unwrap().reachable(), puzzle.positions()), (280, 756));
    assert!(puzzle.free_groups().is_none() && puzzle.is_goal(&puzzle.goal()) && puzzle.grid().rows() == 3);
    let obstacle: Option<Obstacle> = puzzle.obstacle(&puzzle.parse("B.B/.../B.W").unwrap());
    assert!(obstacle.is_some_and(|obstacle| !obstacle.to_string().is_empty()));
    assert_eq!((Piece::from_mark('w'), Piece::Black.mark(), Piece::Empty.mark()), (Some(Piece::White), '1', '*'));
    assert_eq!(Knights::classic().parse("1*/01"), Err(Misfit::Shape));
    assert_eq!(puzzle.parse("BBB/.../W.W"), Err(Misfit::EmptySquares { found: 4, expected: 5 }));
    assert!(matches!(puzzle.parse("?"), Err(Misfit::Syntax(_))));
    assert!(matches!(Knights::new("W.", [0, 0]), Err(DefinitionError::Jump)));
    assert!(matches!(Knights::new("WW", [1, 2]), Err(DefinitionError::Goal(_))));
}

#[test]
fn rotations_are_solved() {
    use idastar_rotation::{Board, DefinitionError, Guide, Misfit, Move, Obstacle, Rotation, RotationSolver};

    let puzzle = Rotation::new("XX...", [("turn", [0, 1, 2, 3, 4])]).unwrap();
    let (board, turn): (Board, Move) = (puzzle.parse("1 2 3 4 4").unwrap(), puzzle.lines().next().unwrap());
    for guide in [Guide::Auto, Guide::None, Guide::Misplaced, Guide::Partial, Guide::Exact] {
        assert!(Guide::NAMED.iter().any(|&(_, named)| named == guide));
        let solver = RotationSolver::new(puzzle.clone()).guide(guide).memory(1 << 24);
        let solution = solver.solve(&board, &idastar_rotation::Search::new()).outcome.solved().unwrap();
        assert_eq!((solution.moves(), solver.puzzle().centre(&board, solution.moves())), (&[turn; 3][..], Some(4)));
    }
    assert_eq!((puzzle.name(turn), puzzle.cells_of(turn).len(), puzzle.targets().count()), ("turn", 5, 2));
    assert_eq!(puzzle.format(&puzzle.board(&puzzle.blocks(&board)).unwrap()), "1 2 3 4 4");
    assert_eq!((puzzle.census(DEFAULT_MEMORY).unwrap().reachable(), puzzle.placements()), (5, 10));
    assert_eq!(puzzle.distances(DEFAULT_MEMORY).unwrap().distance(&0b11000), Some(3));
    let obstacle: Option<Obstacle> = puzzle.obstacle(&puzzle.parse("12345").unwrap());
    assert!(obstacle.is_some() && Rotation::classic().grid().rows() == 7 && Rotation::MAX_LINES == 256);
    assert_eq!(puzzle.board(&[1]), Err(Misfit::Blocks { found: 1, expected: 5 }));
    assert_eq!(puzzle.board(&[0; 5]), Err(Misfit::Symbol(0)));
    let error = Rotation::new("X.", [("A", [0, 2])]).unwrap_err();
    assert_eq!(error, DefinitionError::UnknownCell { line: 0, position: 1, cells: 2 });
}

#[test]
fn tiles_are_solved() {
    use idastar_tiles::{Board, Guide, Misfit, Move, Obstacle, TileSolver, Tiles};

    let puzzle = Tiles::new("1 2 3/4 5 x").unwrap();
    let board: Board = puzzle.parse("4 5 0 1 2 3").unwrap();
    for guide in [Guide::Auto, Guide::None, Guide::Manhattan, Guide::Patterns] {
        assert!(Guide::NAMED.iter().any(|&(_, named)| named == guide));
        let solver = TileSolver::new(puzzle.clone()).guide(guide).memory(1 << 24);
        let solution = solver.solve(&board, &idastar_tiles::Search::new()).outcome.solved().unwrap();
        let last: Move = solution.moves()[20];
        assert!(solution.cost() == 21 && last.cells().0 == 5 && "DR".contains(last.name()));
        assert_eq!(solver.puzzle().format(&puzzle.goal()), "1 2 3 4 5 0");
    }
    assert_eq!((puzzle.board(puzzle.tiles(&board)), puzzle.positions(), Tiles::MAX_SIDE), (Ok(board), 720, 5));
    assert_eq!(puzzle.census(DEFAULT_MEMORY).unwrap().hardest, [board]);
    assert_eq!(puzzle.distances(DEFAULT_MEMORY).unwrap().distance(&board), Some(21));
    let obstacle: Option<Obstacle> = puzzle.obstacle(&puzzle.parse("2 1 3 4 5 0").unwrap());
    assert!(obstacle.is_some() && Tiles::fifteen().grid().columns() == 4);
    assert_eq!(Tiles::eight().parse("1 2 3"), Err(Misfit::Cells { found: 3, expected: 9 }));
    assert_eq!(puzzle.parse("1 2 3 4 4 0"), Err(Misfit::Repeated { tile: 4, missing: 5 }));
    assert_eq!(puzzle.parse("1 2 3 4 9 0"), Err(Misfit::Unknown { tile: 9, highest: 5 }));
}
