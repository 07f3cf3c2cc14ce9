//! Published answers, and random puzzles against a search that moves letters in an array.

use idastar::strategy::audit_all;
use idastar::{End, breadth_first};
use idastar_blocks::{BlockSolver, Blocks, Guide, Metric, Outcome, Search, Solver};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

include!("../../search/tests/support/oracle.rs");

fn reachable(puzzle: &Blocks, board: &str) -> usize {
    let (reached, end) = breadth_first(puzzle, &puzzle.parse(board).unwrap(), &Search::new(), |_| false);
    assert_eq!(end, End::Exhausted);
    reached.len()
}

#[test]
fn the_classics_have_their_published_figures() {
    let cost =
        |puzzle: Blocks, board| BlockSolver::new(puzzle.clone()).cost(&puzzle.parse(board).unwrap(), &Search::new());
    let klotski = "HAAI/HAAI/JBBK/JNOK/P@@Q";
    for (metric, length) in [(Metric::Path, 81), (Metric::Line, 90), (Metric::Step, 116)] {
        assert_eq!(cost(Blocks::klotski().metric(metric), klotski), Outcome::Solved(length));
    }
    assert_eq!(reachable(&Blocks::klotski(), klotski), 25_955);
    // The hardest board of Michael Fogleman's database.
    let hardest = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM";
    assert_eq!(
        (cost(Blocks::rush_hour(), hardest), reachable(&Blocks::rush_hour(), hardest)),
        (Outcome::Solved(60), 2332)
    );
}

#[test]
fn a_fault_has_its_place() {
    let fault = |board: &str| {
        Blocks::klotski().parse(board).map(drop).map_err(|error| (error.offset(), error.to_string())).unwrap_err()
    };
    assert_eq!(fault("HAAI/HAAI/JBBK/JNOK/P..H").0, 23);
    assert_eq!(fault("HAAI/HAAI/JBBK/JN%K/P..Q").0, 17);
    assert!(fault("HAAI/HCCI/JBBK/JNOK/P..Q").1.contains("no block that could be the goal's"));
    assert!(fault("HAAI/HAAI/JBBK/JNOK").1.contains("16 symbols"));
}

#[derive(Clone, Copy, Debug)]
struct Rules {
    width: usize,
    metric: Metric,
    lanes: bool,
    labelled: bool,
}

type Cells = Vec<u8>;

impl Rules {
    fn neighbour(self, board: &Cells, cell: usize, way: usize) -> Option<usize> {
        let column = cell % self.width;
        [
            cell.checked_sub(self.width),
            Some(cell + self.width),
            (column > 0).then(|| cell - 1),
            (column + 1 < self.width).then_some(cell + 1),
        ][way]
            .filter(|&next| next < board.len())
    }

    fn cells(board: &Cells, mark: u8) -> Vec<usize> {
        (0..board.len()).filter(|&cell| board[cell] == mark).collect()
    }

    fn stepped(self, board: &Cells, mark: u8, way: usize) -> Option<Cells> {
        let (cells, mut after) = (Self::cells(board, mark), board.clone());
        let is_along =
            |line: &dyn Fn(usize) -> usize| cells.len() > 1 && cells.iter().all(|&cell| line(cell) == line(cells[0]));
        if self.lanes && if way < 2 { is_along(&|cell| cell / self.width) } else { is_along(&|cell| cell % self.width) }
        {
            return None;
        }
        cells.iter().for_each(|&cell| after[cell] = b'.');
        for &cell in &cells {
            let next = self.neighbour(board, cell, way).filter(|&next| after[next] == b'.')?;
            after[next] = mark;
        }
        Some(after)
    }

    fn moves(self, board: &Cells) -> Vec<(String, Cells)> {
        let name = |cell: usize| {
            format!("{}{}", char::from(b'a' + (cell % self.width) as u8), (board.len() - cell).div_ceil(self.width))
        };
        let mut moves = Vec::new();
        for mark in (b'A'..=b'Z').filter(|mark| board.contains(mark)) {
            let mut found = vec![(board.clone(), None)];
            let mut next = 0;
            while let Some((from, last)) = found.get(next).cloned() {
                let may_go = |&way: &usize| {
                    last.is_none_or(|last| self.metric == Metric::Path || self.metric == Metric::Line && last == way)
                };
                for (way, to) in (0..4).filter(may_go).filter_map(|way| Some((way, self.stepped(&from, mark, way)?))) {
                    if found.iter().all(|(known, _)| *known != to) {
                        found.push((to, Some(way)));
                    }
                }
                next += 1;
            }
            let first = |board: &Cells| name(Self::cells(board, mark)[0]);
            moves.extend(
                found.drain(1..).map(|(to, _)| (format!("{}-{}", first(board), first(&to)), self.canonical(to))),
            );
        }
        moves.sort();
        moves
    }

    /// Letters in reading order, where they do not matter.
    fn canonical(self, board: Cells) -> Cells {
        let is_renamed = |mark: u8| mark.is_ascii_uppercase() && !self.labelled;
        board
            .iter()
            .map(|&mark| if is_renamed(mark) { b'A' + Self::cells(&board, mark)[0] as u8 } else { mark })
            .collect()
    }

    fn meets(self, board: &Cells, goal: &Cells) -> bool {
        board.iter().zip(goal).all(|(&mark, &wanted)| match wanted {
            b'?' => true,
            b'.' | b'#' => mark == wanted,
            _ => {
                mark.is_ascii_uppercase()
                    && Self::cells(board, mark) == Self::cells(goal, wanted)
                    && (mark == wanted || !self.labelled)
            }
        })
    }

    fn random_board(self, height: usize, dice: &mut ChaCha8Rng) -> Cells {
        let mut board = vec![b'.'; self.width * height];
        for mark in b'A'..=b'Z' {
            let empty = Self::cells(&board, b'.');
            if empty.len() <= 4 || self.labelled && mark > b'E' {
                break;
            }
            let mark = if dice.random_ratio(1, 12) { b'#' } else { mark };
            board[*empty.choose(dice).unwrap()] = mark;
            for _ in 0..if mark == b'#' { 0 } else { dice.random_range(0..5) } {
                let cell = *Self::cells(&board, mark).choose(dice).unwrap();
                let next = self.neighbour(&board, cell, dice.random_range(0..4)).filter(|&next| board[next] == b'.');
                next.into_iter().for_each(|next| board[next] = mark);
            }
        }
        board
    }

    fn picture(self, board: &Cells) -> String {
        board.chunks(self.width).map(|row| String::from_utf8_lossy(row)).collect::<Vec<_>>().join("/")
    }
}

#[test]
fn random_puzzles_agree_with_a_plain_search() {
    let (dice, mut lengths) = (&mut ChaCha8Rng::seed_from_u64(1), Vec::new());
    for round in 0..360 {
        let (width, metric) = (dice.random_range(1..=5), [Metric::Step, Metric::Line, Metric::Path][round % 3]);
        let rules = Rules { width, metric, lanes: round / 3 % 2 == 0, labelled: round / 6 % 2 == 0 };
        let start = rules.random_board((if rules.labelled { 9 } else { 12 } / width).clamp(1, 8), dice);
        let mut goal = start.clone();
        for mark in (0..400).map(|step| b'A' + step as u8 % 10) {
            goal = rules.stepped(&goal, mark, dice.random_range(0..4)).unwrap_or(goal);
        }
        // Some goals are out of reach.
        if round % 5 == 0 && !goal.contains(&b'#') {
            goal.chunks_mut(width).for_each(<[u8]>::reverse);
        }
        for hidden in (b'A'..=b'Z').chain([b'.']).filter(|_| dice.random_ratio(1, 2)) {
            goal.iter_mut().filter(|mark| **mark == hidden).for_each(|mark| *mark = b'?');
        }
        let context = format!("{rules:?}, from {} to {}", rules.picture(&start), rules.picture(&goal));
        let (expected, positions) =
            plain_search(rules.canonical(start.clone()), |board| rules.moves(board), |board| rules.meets(board, &goal));
        let puzzle =
            Blocks::new(&rules.picture(&goal)).unwrap().metric(metric).lanes(rules.lanes).labelled(rules.labelled);
        let Ok(board) = puzzle.parse(&rules.picture(&start)) else {
            assert_eq!(expected, None, "{context}");
            continue;
        };
        assert_eq!(
            (puzzle.format(&board), reachable(&puzzle, &rules.picture(&start))),
            (rules.picture(&start), positions),
            "{context}"
        );
        let is_short = expected.as_ref().is_some_and(|(moves, _)| moves.len() < 8);
        for guide in [Guide::Auto, Guide::Distance].into_iter().take(1 + usize::from(is_short)) {
            let report = BlockSolver::new(puzzle.clone()).guide(guide).count(&board, &Search::new());
            let found =
                report.moves().map(|moves| (moves.iter().map(|mv| puzzle.name(mv)).collect(), report.solutions));
            assert_eq!(found, expected, "{context}");
        }
        if expected.is_some() {
            audit_all(&puzzle, &board, positions, &Search::new()).unwrap();
        }
        lengths.push(expected.map(|(moves, _)| moves.len()));
    }
    assert!(lengths.iter().filter(|&&length| length > Some(3)).count() > 25 && lengths.contains(&None), "{lengths:?}");
}

#[test]
fn many_kinds_take_more_planes() {
    let puzzle = Blocks::new("123/456/78.").unwrap().labelled(true);
    // One of the two hardest boards of the eight puzzle.
    let board = puzzle.parse("867/254/3.1").unwrap();
    assert_eq!(BlockSolver::new(puzzle).cost(&board, &Search::new()), Outcome::Solved(31));
}

#[test]
fn sliding_tiles_of_the_wrong_parity_are_unsolvable_at_once() {
    let tiles = |goal| Blocks::new(goal).unwrap().labelled(true);
    let cost = |puzzle: &Blocks, board: &str| {
        BlockSolver::new(puzzle.clone()).cost(&puzzle.parse(board).unwrap(), &Search::new().max_nodes(100_000))
    };
    assert_eq!(cost(&tiles("ABCD/EFGH/IJKL/MNP."), "BACD/EFGH/IJKL/MNP."), Outcome::Unsolvable);
    // No board that can be solved is refused: those are half of the 720 on six cells.
    let (small, mut solved) = (tiles("AB/.C/DE"), 0);
    for mut rank in 0..720 {
        let mut marks = Vec::from_iter("ABCDE.".chars());
        let board = String::from_iter((1..=6).rev().map(|left| {
            let mark = marks.remove(rank % left);
            rank /= left;
            mark
        }));
        solved += usize::from(matches!(cost(&small, &board), Outcome::Solved(_)));
    }
    assert_eq!(solved, 360);
}
