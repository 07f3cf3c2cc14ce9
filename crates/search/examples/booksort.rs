//! Booksort (POJ 3460): sort a shelf in at most four moves, each of which puts a run of books somewhere else.

use idastar::{Cost, Outcome, Puzzle, Search, Solver};

type Shelf = Vec<u8>;

struct Booksort;

impl Puzzle for Booksort {
    type State = Shelf;
    /// The runs `start..middle` and `middle..end` trade places.
    type Move = [usize; 3];

    fn moves(&self, shelf: &Shelf) -> impl Iterator<Item = [usize; 3]> {
        let pairs = (0..=shelf.len()).flat_map(|end| (0..end).map(move |middle| (middle, end)));
        pairs.flat_map(|(middle, end)| (0..middle).map(move |start| [start, middle, end]))
    }

    fn apply(&self, shelf: &mut Shelf, &[start, middle, end]: &[usize; 3]) {
        shelf[start..end].rotate_left(middle - start);
    }

    fn undo(&self, shelf: &mut Shelf, &[start, middle, end]: &[usize; 3]) {
        shelf[start..end].rotate_right(middle - start);
    }

    fn is_goal(&self, shelf: &Shelf) -> bool {
        shelf.is_sorted()
    }
}

/// A move gives three books a new right neighbour, at most.
fn wrong_neighbours(shelf: &Shelf) -> Cost {
    shelf.windows(2).filter(|pair| pair[0] + 1 != pair[1]).count().div_ceil(3) as Cost
}

fn answer(shelf: &[u8]) -> String {
    match Booksort.guided_by(wrong_neighbours).cost(&shelf.to_vec(), &Search::new().max_cost(4)) {
        Outcome::Solved(moves) => moves.to_string(),
        _ => "5 or more".into(),
    }
}

const SAMPLES: [&[u8]; 3] = [&[1, 3, 4, 6, 2, 5], &[5, 4, 3, 2, 1], &[6, 8, 5, 3, 4, 7, 2, 9, 1, 10]];

fn main() {
    SAMPLES.iter().for_each(|shelf| println!("{shelf:?}: {}", answer(shelf)));
}

#[test]
fn the_statement_s_samples_are_answered_and_the_model_passes_its_audit() {
    assert_eq!(SAMPLES.map(answer), ["2", "3", "5 or more"]);
    assert_eq!(idastar::audit(&Booksort, &wrong_neighbours, &vec![1, 2, 3, 4, 5, 6], 1000).unwrap().solvable, 720);
}
