//! Sorting by swaps of neighbouring blocks: Booksort (POJ 3460) and Editing a Book (UVa 11212).

use idastar_kit::problem::{Framing, Input, Output, Problem, Tests};
use idastar_kit::{Form, Message, Notation, message};
use idastar_permutation::{Board, Permutation};

use super::numbers_from;

/// A shelf of up to so many books. The move `2-3/4-7` swaps the books in places 2 to 3 with those in 4 to 7.
pub fn shelf(books: u16) -> Permutation {
    // Some shortest solution leaves a sorted end alone. In this order it is the first, so a short shelf's moves stay on it.
    let cuts =
        (2..=books).flat_map(|end| (1..end).flat_map(move |middle| (0..middle).map(move |start| (start, middle, end))));
    let swap = |(start, middle, end): (u16, u16, u16)| {
        let places = (0..start).chain(start + end - middle..end).chain(start..start + end - middle).chain(end..books);
        (format!("{}-{middle}/{}-{end}", start + 1, middle + 1), places.collect())
    };
    Permutation::of_numbers(cuts.map(swap)).with_short_boards()
}

pub fn poj3460() -> Problem {
    let input = Input {
        notation: |shelf| Notation::forms(|text| read(shelf, text, false)).strict(true, "0123456789"),
        write,
        unsolvable_twin: None,
    };
    let tests = Tests {
        framing: Framing::Count,
        most_cases: 3,
        traps: &[0, 1, 2, 4, 4, 5],
        farthest: 5,
        generated: Some(0..=5),
    };
    Problem::new(shelf(15), input, Output::Length("", ""), tests)
        .limited(Some(4), |limit| format!("{} or more", limit.saturating_add(1)).into())
}

pub fn uva11212() -> Problem {
    let input = Input {
        notation: |shelf| Notation::forms(|text| read(shelf, text, true)).strict(false, "0123456789"),
        write,
        unsolvable_twin: None,
    };
    let tests =
        Tests { framing: Framing::FinalZero, most_cases: 20, traps: &[0, 1, 2, 5, 5], farthest: 5, generated: None };
    let mut problem = Problem::new(shelf(9), input, Output::Length("", ""), tests);
    problem.has_case_numbers = true;
    problem
}

/// The number of books, and then the books, on any lines.
fn read(shelf: &Permutation, text: &str, ends_at_zero: bool) -> Form<Board> {
    let words = Vec::from_iter(text.split_whitespace());
    let Some((&first, books)) = words.split_first() else { return Form::Other };
    let fault = |word: &str, message| Form::Fault(word.as_ptr().addr() - text.as_ptr().addr(), message);
    let up_to = |word: &str, most: u8| word.parse().ok().filter(|number| (1..=most).contains(number));
    let most = shelf.symbols_of(&shelf.goal()).count() as u8;
    let Some(count) = up_to(first, most) else {
        let is_end = ends_at_zero && words == ["0"];
        return if is_end { Form::End } else { fault(first, Message::unexpected(first, numbers_from(1, most))) };
    };
    if let Some(extra) = books.get(usize::from(count)) {
        fault(extra, message!(too_many_books { count }, "the shelf has only {count} books"))
    } else if let Some(wrong) = books.iter().find(|book| up_to(book, count).is_none()) {
        fault(wrong, Message::unexpected(wrong, numbers_from(1, count)))
    } else if books.len() < usize::from(count) {
        Form::Unfinished
    } else {
        shelf.parse(&books.join(" ")).map_or_else(|message| fault(books[0], message), Form::Board)
    }
}

fn write(shelf: &Permutation, board: &Board) -> String {
    let books = shelf.format(board);
    format!("{}\n{books}", books.split(' ').count())
}
