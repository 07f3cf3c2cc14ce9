//! The same puzzle with another goal, or with fewer moves.

use std::sync::Arc;

use idastar::grid::Marks;
use idastar::{Message, message};

use crate::definition::read_goal;
use crate::map::{Cell, Map};
use crate::moves::{MOST_MOVES, Moves, Named};
use crate::rules::{ANY, Permutation, Symbols};
use crate::scramble::Vocabulary;

impl Permutation {
    /// The same moves with another goal, drawn as in [`new`](Self::new) or on one line. Where it has `?`, scrambles still
    /// begin from the old goal.
    ///
    /// # Errors
    /// If the picture is malformed, or has another number of cells.
    pub fn with_goal(&self, picture: &str) -> Result<Self, Message> {
        let (cells, letters) =
            (self.cell_count(), Vec::from_iter(Marks::Characters.split(picture).filter(|&mark| mark != "#")));
        let is_run_together =
            letters.len() == cells && Marks::Words.split(picture).filter(|&word| word != "#").count() < cells;
        let (grid, mut words) = if is_run_together {
            (None, letters)
        } else {
            read_goal(picture).map(|(grid, words)| (Some(grid), words))?
        };
        if words.len() != cells {
            return Err(
                message!(goal_size { found = words.len(), cells }, "the goal has {found} cells, but the moves are for {cells}"),
            );
        }
        let is_own = |word: &&str| self.symbols.codes.contains_key(*word) || *word == ANY;
        if let Some(symbols) = (!words.iter().all(is_own)).then(|| self.by_faces(&words)).flatten() {
            words = symbols
                .into_iter()
                .map(|code| code.map_or(ANY, |code| &self.symbols.names[usize::from(code)]))
                .collect();
        }
        let is_partial = words.contains(&ANY);
        let keeps_pieces = words.iter().all(is_own)
            && (is_partial || self.board(words.iter().map(|&word| self.symbols.codes[word]).collect()).is_ok());
        let mut symbols = if keeps_pieces { Symbols::clone(&self.symbols) } else { Symbols::default() };
        let goal: Box<[Cell]> = words.iter().map(|word| symbols.add(word)).collect();
        let puzzle = Self {
            // A goal with no rows keeps this puzzle's shape.
            grid: grid.filter(|grid| grid.rows() > 1).unwrap_or_else(|| self.grid.clone()),
            symbols: Arc::new(symbols),
            origin: if keeps_pieces && is_partial { self.origin.clone() } else { goal.clone() },
            goal,
            has_short_boards: false,
            derived: Arc::default(),
            ..self.clone()
        };
        if keeps_pieces {
            return Ok(puzzle);
        }
        let vocabulary = Arc::new(Vocabulary {
            solved: puzzle.goal.clone(),
            faces: Vec::new(),
            ..Vocabulary::clone(&self.vocabulary)
        });
        Ok(Self { vocabulary, sets: None, illegal: Vec::new(), ..puzzle })
    }

    /// The same puzzle, to be solved with just these moves and their powers. Scrambles may still use all.
    ///
    /// # Errors
    /// If a name is not that of a move.
    pub fn only(&self, names: &[&str]) -> Result<Self, Message> {
        let map_of = |name: &&str| {
            let named = self.moves.named.iter().find(|mv| mv.name == *name);
            named.map(|mv| &mv.map).ok_or_else(|| Message::unexpected(name, self.vocabulary.legend(false)))
        };
        let maps = names.iter().map(map_of).collect::<Result<Vec<&Map>, _>>()?;
        let powers: foldhash::HashSet<Map> = maps.iter().flat_map(|map| map.powers().take(MOST_MOVES)).collect();
        self.keeping(|mv| powers.contains(&mv.map)).ok_or_else(|| message!(no_moves, "a puzzle needs a move"))
    }

    /// The same puzzle in the quarter-turn metric: of each move's powers, only its inverse is left.
    #[must_use]
    pub fn quarter_turns(&self) -> Self {
        self.keeping(|mv| !mv.is_multiple).unwrap_or_else(|| self.clone())
    }

    /// `None` if no move is left.
    pub(crate) fn keeping(&self, is_kept: impl Fn(&Named) -> bool) -> Option<Self> {
        let kept: Vec<Named> = self.moves.named.iter().filter(|mv| is_kept(mv)).cloned().collect();
        (!kept.is_empty()).then(|| Self { moves: Arc::new(Moves::new(kept)), derived: Arc::default(), ..self.clone() })
    }

    /// Lets a board leave out its last cells if they are solved, so that one puzzle serves for rows of any length up to its own.
    #[must_use]
    pub fn with_short_boards(self) -> Self {
        Self { has_short_boards: true, ..self }
    }
}
