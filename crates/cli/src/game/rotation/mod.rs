mod deals;

use std::borrow::Cow;
use std::collections::BTreeMap;

use idastar::grid::Grid;
use idastar::table::{Census, TooLarge};
use idastar_rotation::{Board, DefinitionError, Guide, Move, Rotation, RotationSolver};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use self::deals::{Deals, Deck};
use super::Game;
use crate::definition::Definition;
use crate::failure::Result;
use crate::input::Notation;
use crate::picture::Look;
use crate::sample::{Atlas, Dice};

/// Cells, counted from 1.
type Line = Spanned<Vec<Spanned<usize>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    #[serde(rename = "kind")]
    _kind: IgnoredAny,
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    layout: Spanned<String>,
    lines: Spanned<BTreeMap<Spanned<String>, Line>>,
}

impl Game for Rotation {
    type Guide = Guide;
    type Solver = RotationSolver;

    const GUIDES: &[(&str, Guide)] = Guide::NAMED;
    const COUNTED: &str = "placements of one symbol with as many blocks as there are targets";
    const HAS_CENTRE: bool = true;

    fn define(definition: &Definition) -> Result<Self> {
        let Keys { layout, lines: table, .. } = definition.keys()?;
        let lines: Vec<(&Spanned<String>, &Line)> = table.get_ref().iter().collect();
        let from_zero =
            |line: &Line| line.get_ref().iter().map(|cell| cell.get_ref().wrapping_sub(1)).collect::<Vec<_>>();
        let named = lines.iter().map(|(name, line)| (name.get_ref(), from_zero(line)));
        let cell = |line: usize, position: usize| &lines[line].1.get_ref()[position];
        Self::new(layout.get_ref(), named).map_err(|error| match error {
            DefinitionError::Layout(error) => definition.picture_fault(&layout, &error),
            DefinitionError::Name { line } | DefinitionError::ShortLine { line } => {
                definition.fault(lines[line].0, error)
            }
            DefinitionError::RepeatedCell { line, position } => definition.fault(cell(line, position), error),
            DefinitionError::UnknownCell { line, position, cells } => {
                let cell = cell(line, position);
                definition.fault(cell, format!("there is no cell {cell}: the layout has cells 1 to {cells}"))
            }
            other => definition.fault(&table, other),
        })
    }

    fn solver(&self, guide: Guide, memory: usize) -> RotationSolver {
        RotationSolver::new(self.clone()).guide(guide).memory(memory)
    }

    fn census(&self, memory: usize) -> Result<Census<Board>, TooLarge> {
        self.census(memory)
    }

    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn notation(&self) -> Notation {
        Notation::Digits { highest: Deck::SYMBOLS as u8 }
    }

    #[inline]
    fn read(&self, codes: &[u8]) -> Result<Board, String> {
        self.board(codes).map_err(|misfit| misfit.to_string())
    }

    fn write(&self, board: &Board) -> String {
        self.format(board)
    }

    #[inline]
    fn move_name(&self, mv: Move) -> Cow<'_, str> {
        self.name(mv).into()
    }

    fn why_unsolvable(&self, board: &Board) -> Option<String> {
        self.obstacle(board).map(|obstacle| obstacle.to_string())
    }

    fn why_illegal(&self, _: &Board, _: &str) -> String {
        format!("the lines are {}", self.lines().map(|mv| self.name(mv)).collect::<Vec<_>>().join(", "))
    }

    #[inline]
    fn centre(&self, board: &Board, moves: &[Move]) -> Option<u8> {
        self.centre(board, moves)
    }

    fn looks(&self, board: &Board) -> Vec<Look> {
        self.blocks(board).into_iter().map(|number| Look::Block { number, colour: usize::from(number - 1) }).collect()
    }

    fn shifts(&self, mv: Move) -> Vec<(usize, usize)> {
        let line = self.cells_of(mv);
        line.iter().cycle().skip(1).copied().zip(line.iter().copied()).collect()
    }

    fn tinted(&self) -> Vec<usize> {
        self.targets().collect()
    }

    fn random_goal(&self, dice: &mut Dice) -> Board {
        Deck::new(self).deal(&[self.targets().map(|cell| 1 << cell).sum()], dice)
    }

    fn shuffler(&self) -> Option<impl Fn(&mut Dice) -> Board> {
        None::<fn(&mut Dice) -> Board>
    }

    fn is_small(&self) -> bool {
        self.placements() <= 10_000_000
    }

    fn atlas(&self, memory: usize) -> Option<Box<dyn Atlas<Board>>> {
        let deck = Some(Deck::new(self)).filter(Deck::has_scarce_rest)?;
        Some(Box::new(Deals::new(deck, self.distances(memory).ok()?)))
    }
}
