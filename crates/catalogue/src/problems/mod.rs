//! The contest problems.

mod booksort;
mod knights;
mod permutation;
mod rotation;
mod tiles;

use idastar_kit::{Message, ProblemName, Registry, message};

/// Adds every problem to the registry. The manual's page on contests says how their time limits were set.
pub fn register(registry: Registry) -> Registry {
    const NO_PUZZLE: &str = "which for this problem is not built in; judge prints the moves";
    let name = ProblemName::new;
    registry
        .problem(name("scoi2005", &["p2324", "bzoj1085"], "Knights, up to 15 moves", "knights"), || {
            knights::scoi2005().timed(5)
        })
        .problem(name("uva10422", &["knightsfen"], "Knights in FEN, up to 10 moves", "knights"), || {
            knights::uva10422().timed(3)
        })
        .problem(name("uva1343", &["poj2286", "hdu1667"], "The Rotation Game", "rotation"), || {
            rotation::uva1343().timed(20)
        })
        .problem(name("p1379", &[], "The eight puzzle's least moves", "eight, with --goal 123804765"), || {
            tiles::p1379().timed(5)
        })
        .problem(name("poj1077", &[], "Eight: any solution", "eight"), || tiles::poj1077().timed(5))
        .problem(name("hdu1043", &[], "Eight, with many boards", "eight"), || tiles::hdu1043().timed(10))
        .problem(name("uva10181", &[], "The 15-Puzzle Problem: any solution of up to 50 moves", "fifteen"), || {
            tiles::uva10181().timed(15)
        })
        .problem(name("msquare", &["p2730"], "Magic Squares", "magic-squares"), || permutation::msquare().timed(2))
        .problem(name("uva704", &[], "Colour Hash, up to 16 moves", NO_PUZZLE), || permutation::uva704().timed(10))
        .problem(name("poj3460", &["booksort"], "Booksort, up to 4 moves", "booksort"), || {
            booksort::poj3460().timed(15)
        })
        .problem(name("uva11212", &[], "Editing a Book", "booksort"), || booksort::uva11212().timed(15))
        .puzzle("booksort", || booksort::shelf(15))
        .titled("Sort up to 15 books by swapping neighbouring blocks")
}

fn numbers_from(low: u8, high: u8) -> Message {
    message!(number_range { low, high }, "a number from {low} to {high}")
}
