//! The rotation puzzles as front ends see them.

mod sampler;

use std::borrow::Cow;
use std::collections::BTreeMap;

use idastar::grid::Grid;
use idastar::table::{Build, Census, Layers, TooLarge};
use idastar::{Cost, Solver};
use idastar_kit::{
    AnyGame, Count, Define, Definition, Detail, Draw, Extras, Game, Look, Message, Notation, Random, Sample,
    SampleTable, Spanned, TextError, message,
};

use self::sampler::{Blocks, BoardSampler};
use crate::board::{legend, symbol_of};
use crate::{Board, DefinitionError, Guide, Move, Rotation, RotationSolver};

impl Game for Rotation {
    type Heuristic = Guide;
    const HEURISTICS: &[(&str, Guide)] = Guide::NAMED;
    const EXTRAS: Extras<Self> = Extras::NONE.draw().count().sample().detail();

    fn solver(&self, guide: Guide, memory: usize) -> impl Solver<State = Board, Move = Move> + Sync {
        RotationSolver::new(self.clone()).guide(guide).memory(memory)
    }

    fn boxed(self) -> Box<dyn AnyGame> {
        Box::new(self)
    }

    fn notation(&self) -> Notation<'_, Board> {
        let code = |word: &str| symbol_of(word).filter(|&symbol| symbol > 0);
        let board = |symbols: &[u8]| self.board(symbols);
        Notation::words(self.cell_count() as usize, code, legend(), board).on_grid(self.grid()).terminator()
    }

    fn write(&self, board: &Board) -> String {
        self.format(board)
    }

    #[inline]
    fn move_name(&self, mv: &Move) -> Cow<'_, str> {
        self.name(*mv).into()
    }

    fn solved_board(&self, random: &mut Random) -> Board {
        Blocks::new(self).board(&[self.targets], random)
    }

    fn why_unsolvable(&self, board: &Board) -> Option<Message> {
        self.obstacle(board)
    }

    fn move_legend(&self, _: &Board) -> Message {
        let lines = self.lines().map(|mv| self.name(mv)).collect::<Vec<_>>().join(", ");
        message!(line_list { lines }, "the lines are {lines}")
    }
}

/// Cells, counted from 1.
type Line = Vec<Spanned<usize>>;

impl Define for Rotation {
    const KIND: &str = "rotation";
    const KEYS: &[&str] = &["layout", "lines"];

    fn define(definition: &Definition) -> Result<Self, TextError> {
        let layout = definition.required::<String>("layout")?;
        let table = definition.required::<BTreeMap<Spanned<String>, Line>>("lines")?;
        let lines: Vec<(&Spanned<String>, &Line)> = table.get_ref().iter().collect();
        let from_zero = |line: &Line| line.iter().map(|cell| cell.get_ref().wrapping_sub(1)).collect::<Vec<_>>();
        let named = lines.iter().map(|(name, line)| (name.get_ref(), from_zero(line)));
        Self::new(layout.get_ref(), named).map_err(|error| match error {
            DefinitionError::Layout(error) => definition.picture_error(&layout, &error),
            DefinitionError::Lines(message) => definition.error(&table, message),
            DefinitionError::Line { line, position: None, message } => definition.error(lines[line].0, message),
            DefinitionError::Line { line, position: Some(at), message } => {
                definition.error(&lines[line].1[at], message)
            }
        })
    }
}

impl Detail<Self> for Rotation {
    fn name(&self) -> &'static str {
        "centre"
    }

    fn of(&self, board: &Board, moves: &[Move]) -> Option<u64> {
        self.centre(board, moves).map(u64::from)
    }

    fn describe(&self, symbol: u64) -> String {
        format!("gather the symbol {symbol}")
    }
}

impl Count<Self> for Rotation {
    fn census(&self, memory: usize, build: &Build) -> Result<Census<Board>, TooLarge> {
        self.census_within(memory, build)
    }

    fn counted(&self) -> &'static str {
        "placements of one symbol with as many blocks as there are targets"
    }
}

impl Draw<Self> for Rotation {
    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn looks(&self, board: &Board) -> Vec<Look> {
        self.blocks(board)
            .into_iter()
            .map(|symbol| Look::Block(symbol.to_string(), Some(usize::from(symbol - 1))))
            .collect()
    }

    fn shifts(&self, mv: &Move) -> Vec<(usize, usize)> {
        let line = self.cells_of(*mv);
        line.iter().cycle().skip(1).copied().zip(line.iter().copied()).collect()
    }

    fn tinted(&self) -> Vec<usize> {
        self.targets().collect()
    }

    fn named_moves(&self) -> Vec<Move> {
        self.lines().collect()
    }

    fn goals(&self) -> Option<(&'static str, Vec<Look>)> {
        let mut looks = vec![Look::Empty; self.cell_count() as usize];
        self.targets().for_each(|cell| looks[cell] = Look::Block("X".into(), None));
        Some(("goal: all X alike", looks))
    }

    fn note(&self) -> Option<Message> {
        Some(message!(rotation_note, "One symbol must cover all of the shaded cells."))
    }
}

impl Sample<Self> for Rotation {
    fn is_small(&self) -> bool {
        self.placements() <= 10_000_000
    }

    fn table(&self, memory: usize) -> Option<Box<dyn SampleTable<Board>>> {
        let blocks = Some(Blocks::new(self)).filter(Blocks::has_scarce_rest)?;
        Some(Box::new(BoardSampler::new(blocks, self.distances(memory).ok()?)))
    }

    fn restriction(&self) -> Option<Message> {
        (self.targets().count() > 1).then(|| Blocks::new(self).description())
    }

    fn distance_limit(&self, memory: usize) -> Option<Cost> {
        if self.targets().count() == 1 {
            // Whatever stands on a lone target covers it.
            return Some(0);
        }
        // More blocks never take a symbol more moves.
        let histogram = self.is_small().then(|| self.distances(memory).ok())??.histogram();
        Some(histogram.len() as Cost - 1)
    }
}
