//! The knights as front ends see them.

use std::borrow::Cow;

use idastar::Solver;
use idastar::grid::Grid;
use idastar::table::{Build, Census, TooLarge};
use idastar_kit::{
    AnyGame, Count, Define, Definition, Draw, Extras, Game, Goal, Look, Message, Notation, Random, Sample, SampleTable,
    Spanned, TextError, message,
};

use crate::marks::{hint_for, legend};
use crate::{Board, DefinitionError, Guide, KnightSolver, Knights, Move, Piece, Variant};

/// By their codes in the notation.
const PIECES: [Piece; 3] = [Piece::White, Piece::Black, Piece::Empty];

impl Game for Knights {
    type Heuristic = Guide;
    const HEURISTICS: &[(&str, Guide)] = Guide::NAMED;
    const EXTRAS: Extras<Self> = Extras::NONE.draw().count().goal().sample();

    fn solver(&self, guide: Guide, memory: usize) -> impl Solver<State = Board, Move = Move> + Sync {
        KnightSolver::new(self.clone()).guide(guide).memory(memory)
    }

    fn boxed(self) -> Box<dyn AnyGame> {
        Box::new(self)
    }

    fn notation(&self) -> Notation<'_, Board> {
        let code = |mark: &str| Some(Piece::from_mark(mark.parse().ok()?)? as u8);
        let board = |codes: &[u8]| self.board(codes.iter().map(|&code| PIECES[usize::from(code)]));
        // With more empty squares, a row of spaces would be a row of the board.
        Notation::words(self.squares.len(), code, legend(), board)
            .in_rows(self.grid())
            .hint(hint_for)
            .blank(self.has_one_empty().then_some('*'))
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

    fn why_illegal(&self, board: &Board, name: &str) -> Option<Message> {
        let name = name.to_lowercase();
        let (from, to) = name.split_once('-')?;
        let piece = |name| self.pieces(board).enumerate().find(|&(cell, _)| self.cell_name(cell) == name);
        Some(match (piece(from), piece(to)) {
            (None, _) => message!(no_square { square = from }, "the board has no square {from}"),
            (_, None) => message!(no_square { square = to }, "the board has no square {to}"),
            (Some((_, Piece::Empty)), _) => message!(no_knight { from }, "there is no knight on {from}"),
            (_, Some((_, Piece::Empty))) => message!(not_a_jump { from, to }, "{to} is not one jump from {from}"),
            _ => message!(not_empty { to }, "{to} is not empty"),
        })
    }

    fn attempted_move(&self, _: &Board, from: usize, to: Option<usize>) -> Option<String> {
        Some(format!("{}-{}", self.cell_name(from), self.cell_name(to?)))
    }

    fn move_legend(&self, _: &Board) -> Message {
        message!(knight_moves, "a move names two squares, like b1-c3")
    }
}

impl Define for Knights {
    const KIND: &str = "knights";
    const KEYS: &[&str] = &["goal", "jump", "turns", "slide", "safe"];

    fn define(definition: &Definition) -> Result<Self, TextError> {
        let goal = definition.required::<String>("goal")?;
        let jump = definition.optional::<Vec<u32>>("jump")?.unwrap_or_else(|| Spanned::new(0..0, Self::KNIGHT.into()));
        let lengths = jump.get_ref()[..].try_into();
        let lengths = lengths
            .map_err(|_| definition.error(&jump, message!(jump_lengths, "a jump is two lengths, such as [1, 2]")))?;
        Self::new(goal.get_ref(), lengths).map_err(|error| match error {
            DefinitionError::Goal(error) => definition.picture_error(&goal, &error),
            DefinitionError::Jump(message) => definition.error(&jump, message),
        })
    }

    fn define_any(definition: &Definition) -> Result<Box<dyn AnyGame>, TextError> {
        let (knights, first) = (
            Self::define(definition)?,
            definition.choice("turns", &[("white", Piece::White), ("black", Piece::Black)])?,
        );
        Ok(match (first, definition.flag("slide")?, definition.flag("safe")?) {
            (None, false, false) => knights.boxed(),
            (_, slides, is_safe) => Variant::new(knights).turns(first).slide(slides).safe(is_safe).boxed(),
        })
    }
}

impl Goal<Self> for Knights {
    fn picture(&self) -> String {
        self.format(&self.goal())
    }

    fn with_goal(&self, picture: &str) -> Result<Self, Message> {
        Self::new(picture, self.leap).map_err(|error| match error {
            DefinitionError::Goal(error) => error.into(),
            DefinitionError::Jump(message) => message,
        })
    }
}

impl Count<Self> for Knights {
    fn census(&self, memory: usize, build: &Build) -> Result<Census<Board>, TooLarge> {
        self.census_within(memory, build)
    }
}

impl Draw<Self> for Knights {
    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn looks(&self, board: &Board) -> Vec<Look> {
        self.pieces(board)
            .map(|piece| [Look::WhiteKnight, Look::BlackKnight, Look::Empty][piece as usize].clone())
            .collect()
    }

    fn shifts(&self, mv: &Move) -> Vec<(usize, usize)> {
        vec![self.cells_of(*mv)]
    }

    fn tinted(&self) -> Vec<usize> {
        let places = self.grid().places().iter().enumerate();
        places.filter(|(_, (row, column))| (row + column) % 2 == 1).map(|(cell, _)| cell).collect()
    }

    fn coordinates(&self) -> Option<[Vec<String>; 2]> {
        Some(self.grid().coordinates())
    }
}

impl Sample<Self> for Knights {
    fn shuffled(&self, count: usize, random: &mut Random) -> Option<Vec<Board>> {
        let groups = self.free_groups()?;
        let shuffle = |_| {
            let mut pieces: Vec<Piece> = self.pieces(&self.goal()).collect();
            for group in &groups {
                let mut of_group: Vec<Piece> = group.iter().map(|&cell| pieces[cell]).collect();
                random.shuffle(&mut of_group);
                group.iter().zip(of_group).for_each(|(&cell, piece)| pieces[cell] = piece);
            }
            self.board(pieces.into_iter()).expect("a shuffle keeps the goal's pieces")
        };
        Some((0..count).map(shuffle).collect())
    }

    fn is_small(&self) -> bool {
        self.positions() <= if self.has_one_empty() { 400_000_000 } else { 10_000_000 }
    }

    fn table(&self, memory: usize) -> Option<Box<dyn SampleTable<Board>>> {
        Some(Box::new(self.distances(memory).ok()?))
    }
}
