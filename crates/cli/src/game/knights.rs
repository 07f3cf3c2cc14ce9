use std::borrow::Cow;

use idastar::grid::Grid;
use idastar::table::{Census, TooLarge};
use idastar_knights::{Board, DefinitionError, Guide, KnightSolver, Knights, Move, Piece};
use rand::seq::SliceRandom;
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::Game;
use crate::definition::Definition;
use crate::failure::Result;
use crate::input::Notation;
use crate::picture::Look;
use crate::sample::{Atlas, Dice};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    #[serde(rename = "kind")]
    _kind: IgnoredAny,
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    goal: Spanned<String>,
    jump: Option<Spanned<Vec<u32>>>,
}

/// By their codes.
const PIECES: [Piece; 3] = [Piece::White, Piece::Black, Piece::Empty];

fn has_one_empty(knights: &Knights) -> bool {
    knights.pieces(&knights.goal()).filter(|&piece| piece == Piece::Empty).count() == 1
}

impl Game for Knights {
    type Guide = Guide;
    type Solver = KnightSolver;

    const GUIDES: &[(&str, Guide)] = Guide::NAMED;

    fn define(definition: &Definition) -> Result<Self> {
        let Keys { goal, jump, .. } = definition.keys()?;
        let jump = jump.unwrap_or_else(|| Spanned::new(0..0, Self::KNIGHT.into()));
        let lengths = jump.get_ref()[..].try_into();
        let lengths = lengths.map_err(|_| definition.fault(&jump, "a jump is two lengths, such as [1, 2]"))?;
        Self::new(goal.get_ref(), lengths).map_err(|error| match error {
            DefinitionError::Goal(error) => definition.picture_fault(&goal, &error),
            other => definition.fault(&jump, other),
        })
    }

    fn solver(&self, guide: Guide, memory: usize) -> KnightSolver {
        KnightSolver::new(self.clone()).guide(guide).memory(memory)
    }

    fn census(&self, memory: usize) -> Result<Census<Board>, TooLarge> {
        self.census(memory)
    }

    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn notation(&self) -> Notation {
        Notation::Rows {
            code: |mark| Piece::from_mark(mark).map(|piece| piece as u8),
            legend: "1 or B (black), 0 or W (white), * or . (empty)",
            // With more empty squares a whole row could be blank, and so not be seen.
            space: (has_one_empty(self) && self.grid().columns() > 1).then_some(Piece::Empty as u8),
        }
    }

    #[inline]
    fn read(&self, codes: &[u8]) -> Result<Board, String> {
        self.board(codes.iter().map(|&code| PIECES[usize::from(code)])).map_err(|misfit| misfit.to_string())
    }

    fn write(&self, board: &Board) -> String {
        self.format(board)
    }

    fn move_name(&self, mv: Move) -> Cow<'_, str> {
        self.name(mv).into()
    }

    fn why_unsolvable(&self, board: &Board) -> Option<String> {
        self.obstacle(board).map(|obstacle| obstacle.to_string())
    }

    fn why_illegal(&self, board: &Board, name: &str) -> String {
        let name = name.to_lowercase();
        let Some((from, to)) = name.split_once('-') else { return "a move names two squares, like b1-c3".into() };
        let piece = |name| self.pieces(board).enumerate().find(|&(cell, _)| self.cell_name(cell) == name);
        match (piece(from), piece(to)) {
            (None, _) => format!("the board has no square {from}"),
            (_, None) => format!("the board has no square {to}"),
            (Some((_, Piece::Empty)), _) => format!("there is no knight on {from}"),
            (_, Some((_, Piece::Empty))) => format!("{to} is not one jump from {from}"),
            _ => format!("{to} is not empty"),
        }
    }

    fn looks(&self, board: &Board) -> Vec<Look> {
        let look =
            |piece| if piece == Piece::Empty { Look::Empty } else { Look::Horse { is_dark: piece == Piece::Black } };
        self.pieces(board).map(look).collect()
    }

    fn shifts(&self, mv: Move) -> Vec<(usize, usize)> {
        vec![self.cells_of(mv)]
    }

    fn tinted(&self) -> Vec<usize> {
        let places = self.grid().places().iter().enumerate();
        places.filter(|(_, (row, column))| (row + column) % 2 == 1).map(|(cell, _)| cell).collect()
    }

    fn random_goal(&self, _: &mut Dice) -> Board {
        self.goal()
    }

    fn shuffler(&self) -> Option<impl Fn(&mut Dice) -> Board> {
        let groups = self.free_groups()?;
        Some(move |dice: &mut Dice| {
            let mut pieces: Vec<Piece> = self.pieces(&self.goal()).collect();
            for group in &groups {
                let mut hand: Vec<Piece> = group.iter().map(|&cell| pieces[cell]).collect();
                hand.shuffle(dice);
                group.iter().zip(hand).for_each(|(&cell, piece)| pieces[cell] = piece);
            }
            self.board(pieces.into_iter()).expect("a shuffle keeps the goal's pieces")
        })
    }

    fn is_small(&self) -> bool {
        self.positions() <= if has_one_empty(self) { 400_000_000 } else { 10_000_000 }
    }

    fn atlas(&self, memory: usize) -> Option<Box<dyn Atlas<Board>>> {
        Some(Box::new(self.distances(memory).ok()?))
    }
}
