//! The permutation puzzles as front ends see them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use idastar::grid::Grid;
use idastar::table::{Build, Census, TooLarge};
use idastar::{Solver, set_bits};
use idastar_kit::{
    AnyGame, Count, Define, Definition, Draw, Extras, Game, Goal, Look, Message, Notation, Random, Sample, SampleTable,
    Spanned, TextError, message,
};

use crate::definition::read_goal;
use crate::{Board, DefinitionError, Guide, Move, Permutation, PermutationSolver};

/// Symbols that name colours get them: these are in the order of the kit's palette.
const COLOUR_LETTERS: [&str; 9] = ["R", "B", "Y", "G", "K", "P", "C", "O", "W"];

impl Game for Permutation {
    type Heuristic = Guide;
    const HEURISTICS: &[(&str, Guide)] = Guide::NAMED;
    const EXTRAS: Extras<Self> = Extras::NONE.draw().count().goal().sample();

    fn solver(&self, guide: Guide, memory: usize) -> impl Solver<State = Board, Move = Move> + Sync {
        PermutationSolver::new(self.clone()).guide(guide).memory(memory)
    }

    fn boxed(self) -> Box<dyn AnyGame> {
        Box::new(self)
    }

    fn notation(&self) -> Notation<'_, Board> {
        let board = |codes: &[u8]| self.board(codes);
        let notation =
            Notation::words(self.cell_count(), |word| self.code(word), self.legend(), board).on_grid(self.grid());
        if self.symbols.len() == self.cell_count() { notation.distinct() } else { notation }
    }

    fn write(&self, board: &Board) -> String {
        self.format(board)
    }

    fn move_name(&self, mv: &Move) -> Cow<'_, str> {
        self.name(*mv).into()
    }

    fn solved_board(&self, _: &mut Random) -> Board {
        self.goal()
    }

    fn why_unsolvable(&self, board: &Board) -> Option<Message> {
        self.obstacle(board)
    }
}

impl Define for Permutation {
    const KIND: &str = "permutation";
    const KEYS: &[&str] = &["goal", "powers", "moves"];

    fn define(definition: &Definition) -> Result<Self, TextError> {
        let goal = definition.required::<String>("goal")?;
        let has_powers = definition.optional::<bool>("powers")?.is_some_and(Spanned::into_inner);
        let table = definition.required::<BTreeMap<Spanned<String>, Spanned<String>>>("moves")?;
        let moves: Vec<_> = table.get_ref().iter().collect();
        let named = moves.iter().map(|(name, cycles)| (name.get_ref(), cycles.get_ref()));
        Self::from_text(goal.get_ref(), named, has_powers).map_err(|error| match &error {
            DefinitionError::Goal(error) => definition.picture_error(&goal, error),
            DefinitionError::NoMoves(message) => definition.error(&table, message.clone()),
            DefinitionError::Cycles { index, error } => definition.picture_error(moves[*index].1, error),
            DefinitionError::Name { index, message } => definition.error(moves[*index].0, message.clone()),
        })
    }
}

impl Goal<Self> for Permutation {
    fn picture(&self) -> String {
        let (grid, symbols) = (self.grid(), self.symbols_of(&self.goal()).collect::<Vec<_>>());
        let row = |row| {
            (0..grid.columns())
                .map(|column| grid.cell_at(row, column).map_or("#", |cell| symbols[cell]))
                .collect::<Vec<_>>()
        };
        (0..grid.rows()).map(|index| row(index).join(" ")).collect::<Vec<_>>().join("/")
    }

    fn can_resize(&self) -> bool {
        false
    }

    fn with_goal(&self, picture: &str) -> Result<Self, Message> {
        let (grid, symbols) = read_goal(picture)?;
        if symbols.len() != self.cell_count() {
            return Err(
                message!(goal_size { found = symbols.len(), cells = self.cell_count() }, "the goal has {found} cells, but the moves are for {cells}"),
            );
        }
        // A board with no rows keeps this puzzle's shape.
        Ok(Self::from_parts(
            if grid.rows() == 1 { self.grid().clone() } else { grid },
            &symbols,
            Arc::clone(&self.moves),
        ))
    }
}

impl Count<Self> for Permutation {
    fn census(&self, memory: usize, build: &Build) -> Result<Census<Board>, TooLarge> {
        self.census_within(memory, build)
    }
}

impl Draw<Self> for Permutation {
    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn looks(&self, board: &Board) -> Vec<Look> {
        let named = |symbol: &String| COLOUR_LETTERS.iter().position(|letter| letter == symbol);
        // Pieces that all differ share a colour by their rows in the goal, which then shows as stripes.
        let has_stripes = self.symbols.len() == self.cell_count() && self.grid().rows() > 1;
        let numbered = || {
            (0..self.symbols.len()).map(|code| if has_stripes { self.grid().places()[code].0 } else { code }).collect()
        };
        let colours: Vec<usize> = self.symbols.iter().map(named).collect::<Option<_>>().unwrap_or_else(numbered);
        self.symbols_of(board)
            .zip(board.0)
            .map(|(symbol, code)| Look::Block(symbol.into(), Some(colours[usize::from(code)])))
            .collect()
    }

    fn shifts(&self, mv: &Move) -> Vec<(usize, usize)> {
        let map = &self.moves.maps[mv.index()];
        set_bits(map.support()).map(|cell| (cell, map.0[cell].into())).collect()
    }

    fn named_moves(&self) -> Vec<Move> {
        // The powers of X follow it, and their names say what they do.
        let mut named: Vec<Move> = Vec::new();
        let is_power = |mv: Move, base: Move| {
            let suffix = self.name(mv).strip_prefix(self.name(base));
            let exponent = self.moves.maps[base.index()]
                .powers()
                .take(Self::MAX_MOVES)
                .position(|power| power == self.moves.maps[mv.index()]);
            suffix.zip(exponent).is_some_and(|(suffix, exponent)| suffix == "'" || suffix == (exponent + 1).to_string())
        };
        for mv in self.moves.all() {
            if !named.last().is_some_and(|&base| is_power(mv, base)) {
                named.push(mv);
            }
        }
        named
    }

    fn note(&self) -> Option<Message> {
        let note = || message!(powers_note, "A move with 2 is made twice, and one with ' backward.");
        (self.named_moves().len() < self.moves.names.len()).then(note)
    }
}

impl Sample<Self> for Permutation {
    fn shuffled(&self, count: usize, random: &mut Random) -> Option<Vec<Board>> {
        Some(self.random_boards(count, |limit| random.below(limit as u32) as usize))
    }

    fn can_walk_backward(&self) -> bool {
        true
    }

    fn is_small(&self) -> bool {
        self.positions() <= if self.pieces.all_differ() { 4_000_000 } else { 500_000 }
    }

    fn table(&self, memory: usize) -> Option<Box<dyn SampleTable<Board>>> {
        Some(Box::new(self.distances(memory).ok()?))
    }
}
