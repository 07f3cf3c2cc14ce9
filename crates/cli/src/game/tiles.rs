use std::borrow::Cow;

use idastar::grid::Grid;
use idastar::table::{Census, TooLarge};
use idastar_tiles::{Board, Guide, Move, TileSolver, Tiles};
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
}

impl Game for Tiles {
    type Guide = Guide;
    type Solver = TileSolver;

    const GUIDES: &[(&str, Guide)] = Guide::NAMED;

    fn define(definition: &Definition) -> Result<Self> {
        let Keys { goal, .. } = definition.keys()?;
        Self::new(goal.get_ref()).map_err(|error| definition.picture_fault(&goal, &error))
    }

    fn solver(&self, guide: Guide, memory: usize) -> TileSolver {
        TileSolver::new(self.clone()).guide(guide).memory(memory)
    }

    fn census(&self, memory: usize) -> Result<Census<Board>, TooLarge> {
        self.census(memory)
    }

    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn notation(&self) -> Notation {
        Notation::Permutation
    }

    fn read(&self, codes: &[u8]) -> Result<Board, String> {
        self.board(codes).map_err(|misfit| misfit.to_string())
    }

    fn write(&self, board: &Board) -> String {
        self.format(board)
    }

    fn move_name(&self, mv: Move) -> Cow<'_, str> {
        mv.name().into()
    }

    fn why_unsolvable(&self, board: &Board) -> Option<String> {
        self.obstacle(board).map(|obstacle| obstacle.to_string())
    }

    fn why_illegal(&self, _: &Board, name: &str) -> String {
        let edges = [("U", "top"), ("L", "left"), ("R", "right"), ("D", "bottom")];
        match edges.iter().find(|(way, _)| way.eq_ignore_ascii_case(name)) {
            Some((_, edge)) => format!("the blank is at the {edge} edge"),
            None => "a move is the way that the blank goes: U, L, R or D".into(),
        }
    }

    fn looks(&self, board: &Board) -> Vec<Look> {
        let goal = self.goal();
        // Tiles that belong in one row share a colour, so the goal shows as stripes.
        let home_row =
            |tile| self.tiles(&goal).iter().take_while(|&&other| other != tile).count() / self.grid().columns();
        let look = |&number| if number == 0 { Look::Empty } else { Look::Block { number, colour: home_row(number) } };
        self.tiles(board).iter().map(look).collect()
    }

    fn shifts(&self, mv: Move) -> Vec<(usize, usize)> {
        vec![mv.cells()]
    }

    fn random_goal(&self, _: &mut Dice) -> Board {
        self.goal()
    }

    fn shuffler(&self) -> Option<impl Fn(&mut Dice) -> Board> {
        Some(|dice: &mut Dice| {
            let mut tiles = self.tiles(&self.goal()).to_vec();
            loop {
                tiles.shuffle(dice);
                if let Some(board) = self.board(&tiles).ok().filter(|board| self.obstacle(board).is_none()) {
                    return board;
                }
            }
        })
    }

    fn is_small(&self) -> bool {
        self.positions() <= 4_000_000
    }

    fn atlas(&self, memory: usize) -> Option<Box<dyn Atlas<Board>>> {
        Some(Box::new(self.distances(memory).ok()?))
    }
}
