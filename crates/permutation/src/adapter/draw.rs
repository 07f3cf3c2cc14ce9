//! How a permutation puzzle is drawn.

use idastar::grid::Grid;
use idastar_kit::{Draw, Look, Message, message};

use crate::rules::ANY;
use crate::{Board, Move, Permutation};

/// A key to the moves of a larger puzzle would be pages long.
const MOST_IN_KEY: usize = 2048;
/// A longer name does not fit under a cell.
const LONGEST_PLACE_NAME: usize = 3;
/// Symbols that name colours get them: these are in the order of the kit's palette.
const COLOUR_LETTERS: [&str; 9] = ["R", "B", "Y", "G", "K", "P", "C", "O", "W"];

impl Permutation {
    /// Whether a move is named as a power or the inverse of another.
    fn is_power(&self, mv: Move) -> bool {
        let is_inverse = |back: Move| self.name(mv).strip_prefix(self.name(back)) == Some("'");
        self.moves.named[mv.index()].is_multiple || self.moves.undoing[mv.index()].is_some_and(is_inverse)
    }

    /// For a row of cells, each move's name at its place: where it ends, as a flip of pancakes does, or where it begins, if the
    /// moves are one move shifted round a ring.
    fn names_of_places(&self) -> Option<Vec<String>> {
        let (cells, moves) = (self.cell_count(), Vec::from_iter(self.moves.all().filter(|&mv| !self.is_power(mv))));
        let moved = |mv: Move| self.moves.map(mv).shifts().map(|(from, _)| from);
        let named_at = |place: &dyn Fn(Move) -> Option<usize>| {
            let mut names = vec![String::new(); cells];
            for &mv in &moves {
                let slot = Some(&mut names[place(mv)?]).filter(|slot| slot.is_empty())?;
                *slot = Some(self.name(mv)).filter(|name| name.chars().count() <= LONGEST_PLACE_NAME)?.into();
            }
            Some(names)
        };
        let (first, &model) = (moved(*moves.first()?).min()?, moves.first()?);
        let is_shifted = |mv: Move, by: usize| {
            let image = |mv: Move, cell: usize| usize::from(self.moves.map(mv).0[cell % cells]);
            (0..cells).all(|cell| image(mv, cell + by) == (image(model, cell) + by) % cells)
        };
        let on_ring = |mv| (0..cells).find(|&by| is_shifted(mv, by)).map(|by| (first + by) % cells);
        let from_the_top = |mv| moved(mv).max().filter(|_| moved(mv).min() == Some(0));
        (2 * moves.len() > cells).then(|| named_at(&from_the_top).or_else(|| named_at(&on_ring)))?
    }
}

impl Draw<Self> for Permutation {
    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn looks(&self, board: &Board) -> Vec<Look> {
        let names = &self.symbols.names;
        let named = |symbol: &String| {
            if symbol == ANY { Some(0) } else { COLOUR_LETTERS.iter().position(|letter| letter == symbol) }
        };
        // Pieces that all differ share a colour by their rows in the goal, which then shows as stripes.
        let has_stripes = names.len() == self.cell_count() && self.grid().rows() > 1;
        let numbered =
            || (0..names.len()).map(|code| if has_stripes { self.grid().places()[code].0 } else { code }).collect();
        let colours: Vec<usize> = names.iter().map(named).collect::<Option<_>>().unwrap_or_else(numbered);
        let look = |(symbol, &code): (&str, &u16)| {
            Look::Block(symbol.into(), (symbol != ANY).then(|| colours[usize::from(code)]))
        };
        self.symbols_of(board).zip(&board.symbols).map(look).collect()
    }

    fn faces(&self) -> Vec<Vec<usize>> {
        let faces = self.as_defined().vocabulary.faces.iter();
        let faces = Vec::from_iter(faces.map(|face| Vec::from_iter(face.cells.iter().map(|&cell| usize::from(cell)))));
        // A frame is a rectangle, and must hold no cell of another face.
        let places = self.grid().places();
        let is_apart = |cells: &Vec<usize>| {
            let spans = |axis: fn((usize, usize)) -> usize, at: usize| {
                cells.iter().any(|&cell| axis(places[cell]) <= at) && cells.iter().any(|&cell| axis(places[cell]) >= at)
            };
            places
                .iter()
                .filter(|&&(row, column)| spans(|place| place.0, row) && spans(|place| place.1, column))
                .count()
                == cells.len()
        };
        if faces.iter().all(is_apart) { faces } else { Vec::new() }
    }

    fn coordinates(&self) -> Option<[Vec<String>; 2]> {
        let numbers = || (1..=self.cell_count()).map(|place| place.to_string()).collect();
        (self.grid().rows() == 1 && self.grid().columns() == self.cell_count())
            .then(|| [self.names_of_places().unwrap_or_else(numbers), Vec::new()])
    }

    fn goals(&self) -> Option<(&str, Vec<Look>)> {
        Some(("goal", Draw::looks(self, &Board::new(self.goal.clone()))))
    }

    fn shifts(&self, mv: &Move) -> Vec<(usize, usize)> {
        self.moves.map(*mv).shifts().collect()
    }

    fn named_moves(&self) -> Vec<Move> {
        // The names of the powers say what they do.
        let named: Vec<Move> = self.moves.all().filter(|&mv| !self.is_power(mv)).collect();
        if named.len() * self.cell_count() <= MOST_IN_KEY { named } else { Vec::new() }
    }

    fn note(&self) -> Option<Message> {
        let note = || message!(powers_note, "A move with 2 is made twice, and one with ' backward.");
        self.moves.all().any(|mv| self.is_power(mv)).then(note)
    }
}
