//! The variants as front ends see them. Text and pictures are those of the plain knights.

use std::borrow::Cow;

use idastar::grid::Grid;
use idastar::table::{Build, Census, TooLarge};
use idastar::{Cost, End, Puzzle, Reached, Solver, Stop};
use idastar_kit::{
    Count, Draw, Extras, Form, Game, Goal, Look, Message, Miss, Notation, Random, Sample, SampleTable, message,
};

use super::{Position, Variant, VariantSolver, other};
use crate::bitboard::Square;
use crate::{Guide, Move, Piece};

/// Random boards come from the positions nearest the goal that fit in so many bytes.
const SAMPLE_MEMORY: usize = 128 << 20;

/// The word after a board that says whose turn it is.
const TURNS: [(&str, Piece); 2] = [("white", Piece::White), ("black", Piece::Black)];

/// Words with which people say whose turn it is.
const TURN_WORDS: &[&str] = &["white", "black", "move", "turn", "play", "白", "黑"];

fn how_to_give_the_turn() -> Message {
    message!(turn_after_board, "whose turn it is goes after a board on one line, as in W../.../..B black")
}

impl Variant {
    fn square_name(&self, square: Square) -> &str {
        self.knights.cell_name(self.knights.cells[square.index()].into())
    }

    /// An attack that a leap would leave, on the piece that leaps if there is one.
    fn attack_after(&self, position: &Position, leap: Move) -> Option<Message> {
        let (board, all) = (self.successor(position, &leap).board, self.knights.all);
        let attacker = |square| {
            let mut enemies = self.attacks(square, board.empty) & board.holding(other(board.piece(square)), all);
            enemies.next().map(|enemy| self.square_name(enemy))
        };
        if let Some(attacker) = attacker(leap.to) {
            let to = self.square_name(leap.to);
            return Some(message!(
                attacked { to, attacker },
                "on {to} it would be attacked by the piece on {attacker}"
            ));
        }
        let (first, second) =
            (all - board.empty).find_map(|square| Some((self.square_name(square), attacker(square)?)))?;
        Some(message!(
            unsafe_move { first, second },
            "it leaves the pieces on {first} and {second} attacking each other"
        ))
    }

    fn read_with_turn(&self, line: &str) -> Form<Position> {
        let read = || {
            let (rows, word) =
                line.trim_matches('"').rsplit_once([' ', '\t']).filter(|(rows, _)| rows.contains('/'))?;
            let (_, colour) = TURNS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(word))?;
            let position = |board| Form::Board(Position { board, turn: self.first.map(|_| colour) });
            Some(self.knights.parse(rows).map_or_else(|message| Form::Fault(0, message), position))
        };
        read().unwrap_or(Form::Other)
    }
}

impl Game for Variant {
    type Heuristic = Guide;
    const HEURISTICS: &[(&str, Guide)] = Guide::NAMED;
    const EXTRAS: Extras<Self> = Extras::NONE.draw().count().goal().sample();

    fn solver(&self, guide: Guide, memory: usize) -> impl Solver<State = Position, Move = Move> + Sync {
        VariantSolver::new(self.clone()).guide(guide).memory(memory)
    }

    fn notation(&self) -> Notation<'_, Position> {
        let notation = self.knights.notation().map(|board| self.start(board)).or_form(|line| self.read_with_turn(line));
        if self.first.is_some() { notation.position_words(TURN_WORDS, how_to_give_the_turn()) } else { notation }
    }

    fn write(&self, position: &Position) -> String {
        let turn = TURNS.iter().find(|&&(_, colour)| position.turn == Some(colour) && position.turn != self.first);
        self.knights.write(&position.board) + &turn.map_or(String::new(), |(word, _)| format!(" {word}"))
    }

    fn move_name(&self, mv: &Move) -> Cow<'_, str> {
        self.knights.move_name(mv)
    }

    fn solved_board(&self, _: &mut Random) -> Position {
        self.start(self.knights.goal)
    }

    fn why_unsolvable(&self, Position { board, .. }: &Position) -> Option<Message> {
        let forbidden = || message!(unsafe_goal, "pieces attack each other in the goal, so no move may lead there");
        self.knights.obstacle(board).or_else(|| self.is_goal_forbidden(board).then(forbidden))
    }

    fn why_illegal(&self, position: &Position, name: &str) -> Option<Message> {
        let plain_reason = self.knights.why_illegal(&position.board, name)?;
        let is_from = |&square: &Square| {
            name.split_once('-').is_some_and(|(from, _)| from.eq_ignore_ascii_case(self.square_name(square)))
        };
        let mover = self.knights.all.into_iter().find(is_from).map(|from| position.board.piece(from));
        let leap = self.leaps(position.board, None).find(|&mv| self.knights.name(mv).eq_ignore_ascii_case(name));
        match (mover, position.turn, leap) {
            (Some(Piece::Black), Some(Piece::White), _) => Some(message!(whites_turn, "it is White's turn")),
            (Some(Piece::White), Some(Piece::Black), _) => Some(message!(blacks_turn, "it is Black's turn")),
            (.., Some(leap)) => self.attack_after(position, leap),
            _ if plain_reason.kind() == "not_a_jump" && self.slides => {
                Some(message!(no_open_line, "no open line joins these squares"))
            }
            (Some(Piece::Empty), ..) if plain_reason.kind() == "no_knight" => {
                let from = name.split_once('-')?.0.to_lowercase();
                Some(message!(no_piece_on { from }, "there is no piece on {from}"))
            }
            _ => Some(plain_reason),
        }
    }

    fn attempted_move(&self, position: &Position, from: usize, to: Option<usize>) -> Option<String> {
        let square = self.knights.squares[from];
        let first_leap = || self.leaps(position.board, None).find(|leap| leap.from == square);
        // A piece that is out of turn has that reason, wherever it would go.
        let is_out_of_turn = position.turn.map(other) == Some(position.board.piece(square));
        let to = to.or_else(|| Some(self.knights.cells[first_leap()?.to.index()].into()));
        self.knights.attempted_move(&position.board, from, to.or(is_out_of_turn.then_some(from)))
    }

    fn whose_turn(&self, position: &Position) -> Option<Message> {
        Some(match position.turn? {
            Piece::White => message!(white_to_move, "White to move"),
            _ => message!(black_to_move, "Black to move"),
        })
    }

    fn move_legend(&self, position: &Position) -> Message {
        self.knights.move_legend(&position.board)
    }
}

impl Goal<Self> for Variant {
    fn picture(&self) -> String {
        self.knights.picture()
    }

    fn with_goal(&self, picture: &str) -> Result<Self, Message> {
        Ok(Self::new(self.knights.with_goal(picture)?).turns(self.first).slide(self.slides).safe(self.is_safe))
    }
}

impl Draw<Self> for Variant {
    fn grid(&self) -> &Grid {
        self.knights.grid()
    }

    fn looks(&self, position: &Position) -> Vec<Look> {
        let drawn = |look| match look {
            Look::WhiteKnight if self.slides => Look::WhiteCounter,
            Look::BlackKnight if self.slides => Look::BlackCounter,
            other => other,
        };
        self.knights.looks(&position.board).into_iter().map(drawn).collect()
    }

    fn shifts(&self, mv: &Move) -> Vec<(usize, usize)> {
        self.knights.shifts(mv)
    }

    fn tinted(&self) -> Vec<usize> {
        self.knights.tinted()
    }

    fn coordinates(&self) -> Option<[Vec<String>; 2]> {
        Draw::coordinates(&self.knights)
    }

    fn note(&self) -> Option<Message> {
        let turns = self.first.map(|first| match first {
            Piece::White => message!(white_first, "White moves first, and then the colours take turns."),
            _ => message!(black_first, "Black moves first, and then the colours take turns."),
        });
        let slide = self.slides.then(|| message!(slide_note, "A piece may repeat its leap over empty squares."));
        let safe = self.is_safe.then(|| message!(safe_note, "No move may leave the colours attacking each other."));
        [turns, slide, safe]
            .into_iter()
            .flatten()
            .reduce(|first, second| message!(sentences { first, second }, "{first} {second}"))
    }
}

/// By distance, the positions that can be given as boards: those in which it is the first colour's turn.
struct Starts {
    layers: Vec<Vec<Position>>,
    is_whole: bool,
}

impl Variant {
    /// The positions from which a move leads to this one.
    fn predecessors(&self, position: &Position, visit: &mut dyn FnMut(Position)) {
        if self.is_allowed(&position.board) {
            self.leaps(position.board, position.turn.map(other)).for_each(|mv| visit(self.successor(position, &mv)));
        }
    }

    fn search_backward(&self, memory: usize, build: &Build) -> (Reached<Position>, End) {
        let goals = [self.first, self.first.map(other)].map(|turn| Position { board: self.knights.goal, turn });
        // The starts are copied out of the search.
        Reached::backward(goals, |position, visit| self.predecessors(position, visit), memory / 3 * 2, build)
    }

    fn starts(&self, reached: &Reached<Position>, end: End) -> Starts {
        let layer =
            |distance| reached.at(distance).iter().filter(|position| position.turn == self.first).copied().collect();
        let mut layers: Vec<Vec<Position>> = (0..reached.layers()).map(layer).collect();
        layers.truncate(layers.iter().rposition(|layer| !layer.is_empty()).map_or(0, |last| last + 1));
        Starts { layers, is_whole: end == End::Exhausted }
    }
}

impl Count<Self> for Variant {
    fn census(&self, memory: usize, build: &Build) -> Result<Census<Position>, TooLarge> {
        let (reached, end) = self.search_backward(memory, build);
        if end == End::Stopped(Stop::Memory) {
            return reached.census(end, memory);
        }
        let Starts { layers, is_whole } = self.starts(&reached, end);
        let hardest = layers.last().filter(|_| is_whole).map(|layer| layer.iter().copied());
        Ok(Census::new(layers.iter().map(|layer| layer.len() as u64).collect(), hardest))
    }
}

impl Sample<Self> for Variant {
    /// Walks from the goal will not do, as they may end on the wrong turn or have no way back.
    fn is_small(&self) -> bool {
        true
    }

    fn table(&self, memory: usize) -> Option<Box<dyn SampleTable<Position>>> {
        let (reached, end) = self.search_backward(memory.clamp(1 << 16, SAMPLE_MEMORY), &Build::new());
        Some(Box::new(self.starts(&reached, end)))
    }
}

impl SampleTable<Position> for Starts {
    fn uniform(&mut self, count: usize, random: &mut Random) -> Vec<Position> {
        let all = self.layers.concat();
        (0..count).map(|_| all[random.below(all.len() as u32) as usize]).collect()
    }

    fn all_at(&mut self, distance: Cost, _: u64) -> Option<Vec<Position>> {
        self.layers.get(usize::try_from(distance).ok()?).cloned()
    }

    fn at(&mut self, distance: Cost, count: usize, random: &mut Random) -> Result<Vec<Position>, Miss> {
        match usize::try_from(distance).ok().and_then(|distance| self.layers.get(distance)) {
            None if !self.is_whole => Err(Miss::GaveUp),
            Some(layer) if !layer.is_empty() => {
                Ok((0..count).map(|_| layer[random.below(layer.len() as u32) as usize]).collect())
            }
            _ => Err(Miss::NoSuchBoard),
        }
    }
}
