//! What must hold of each parser for any text, besides that it does not panic.

use std::sync::LazyLock;

use idastar_kit::{FrontEnd, Game, Notation, Problem, Random, Reader, check_solution, with_goal};

/// A puzzle or a contest problem.
pub trait Subject: Send + Sync {
    fn read_boards(&self, text: &str);
    fn read_answer(&self, text: &str);
}

pub struct Fuzzer;

impl FrontEnd for Fuzzer {
    type Puzzle = Box<dyn Subject>;
    type Problem = Box<dyn Subject>;

    fn puzzle<G: Game>(game: G) -> Box<dyn Subject> {
        Box::new(Puzzle(game))
    }

    fn problem<P: Problem>(problem: P) -> Box<dyn Subject> {
        Box::new(Contest(problem))
    }
}

static SUBJECTS: LazyLock<Vec<Box<dyn Subject>>> = LazyLock::new(|| {
    let registry = idastar_catalogue::registry::<Fuzzer>();
    let definitions = [
        include_str!("../../../fixtures/puzzles/ten-squares.toml"),
        include_str!("../../../fixtures/puzzles/rings.toml"),
        include_str!("../../../fixtures/puzzles/magic-squares.toml"),
        include_str!("../../../fixtures/puzzles/pocket-cube.toml"),
    ];
    let puzzles = registry.puzzles().filter_map(|name| registry.open(name));
    let problems = registry.problems().filter_map(|problem| registry.open_problem(problem.name));
    puzzles.chain(problems).chain(definitions.map(|text| registry.define(text).unwrap())).collect()
});

/// The subject that the first byte chooses, and the rest as text.
pub fn split(input: &[u8]) -> Option<(&'static dyn Subject, &str)> {
    let (&first, text) = input.split_first()?;
    Some((&*SUBJECTS[usize::from(first) % SUBJECTS.len()], str::from_utf8(text).ok()?))
}

/// The boards of a text, which must not depend on the pieces in which it arrives.
fn read<'a, Board: Clone + PartialEq>(notation: impl Fn() -> Notation<'a, Board>, text: &str) -> Vec<Board> {
    let outcome = |pieces: &[&str]| {
        let mut reader = Reader::new(notation());
        pieces.iter().for_each(|piece| reader.push(piece));
        reader.close();
        let boards: Vec<_> = reader.take(usize::MAX).into_iter().map(|case| case.board).collect();
        (boards, reader.error().map(ToString::to_string))
    };
    let (whole, (first, second)) = (outcome(&[text]), text.split_at(text.floor_char_boundary(text.len() / 2)));
    assert!(whole == outcome(&[first, second]));
    whole.0
}

struct Puzzle<G>(G);

impl<G: Game> Subject for Puzzle<G> {
    fn read_boards(&self, text: &str) {
        let Self(game) = self;
        let boards = read(|| game.notation(), text).into_iter().chain([game.solved_board(&mut Random::new(0))]);
        boards.for_each(|board| assert!(game.notation().read_all(&game.write(&board)) == Ok(vec![board])));
        if let Ok(other) = with_goal(game, text) {
            assert!(other.is_goal(&other.solved_board(&mut Random::new(0))));
        }
    }

    fn read_answer(&self, text: &str) {
        let Self(game) = self;
        let mut board = game.solved_board(&mut Random::new(0));
        let first = game.moves(&board).next();
        first.inspect(|mv| game.apply(&mut board, mv));
        if let Ok(moves) = check_solution(game, &board, text) {
            moves.iter().for_each(|mv| game.apply(&mut board, mv));
            assert!(game.is_goal(&board));
        }
    }
}

struct Contest<P>(P);

impl<P: Problem> Subject for Contest<P> {
    fn read_boards(&self, text: &str) {
        let (Self(problem), (head, tail)) = (self, self.0.frame(1));
        for board in read(|| problem.notation(), text) {
            assert!(problem.notation().read_all(&format!("{head}{}{tail}", problem.write(&board))) == Ok(vec![board]));
        }
    }

    fn read_answer(&self, text: &str) {
        let (first, second) = text.split_once('\n').unwrap_or((text, ""));
        let board = self.0.game().solved_board(&mut Random::new(0));
        assert!(
            self.0.check(&board, &["0", ""], &[first.trim(), second.trim()]).err().is_none_or(|why| !why.is_empty())
        );
    }
}
