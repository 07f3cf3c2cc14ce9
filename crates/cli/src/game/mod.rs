//! Every puzzle as the commands see it. A new puzzle needs an adapter here, and a line in each
//! list of `catalogue`.

mod catalogue;
mod knights;
mod rotation;
mod tiles;

use std::borrow::Cow;

use idastar::grid::Grid;
use idastar::table::{Census, TooLarge};
use idastar::{Puzzle, Solver};

pub use self::catalogue::AnyGame;
pub(crate) use self::catalogue::with_game;
use crate::definition::Definition;
use crate::failure::{Failure, Result};
use crate::input::Notation;
use crate::picture::Look;
use crate::sample::{Atlas, Dice};
use crate::wording::quoted;

pub trait Game: Puzzle<State: Send + Sync, Move: Copy + Send + Sync> + Clone + Send + Sync + 'static {
    type Guide: Copy;
    type Solver: Solver<State = Self::State, Move = Self::Move> + Sync;

    /// `auto`, `none`, the classic heuristic, and then ever stronger ones.
    const GUIDES: &[(&str, Self::Guide)];
    /// What a census counts, in the plural.
    const COUNTED: &str = "positions";
    /// Whether a solution has a [`centre`](Self::centre) to report.
    const HAS_CENTRE: bool = false;

    fn define(definition: &Definition) -> Result<Self>;
    fn solver(&self, guide: Self::Guide, memory: usize) -> Self::Solver;
    fn census(&self, memory: usize) -> Result<Census<Self::State>, TooLarge>;

    fn grid(&self) -> &Grid;
    fn notation(&self) -> Notation;
    /// The board whose cells hold these codes of the notation, or how they do not fit.
    fn read(&self, codes: &[u8]) -> Result<Self::State, String>;
    /// The one-line form.
    fn write(&self, board: &Self::State) -> String;
    fn move_name(&self, mv: Self::Move) -> Cow<'_, str>;

    /// Why the board is unsolvable, where that is plain at once.
    fn why_unsolvable(&self, board: &Self::State) -> Option<String>;
    /// Why no legal move has this name.
    fn why_illegal(&self, board: &Self::State, name: &str) -> String;
    /// The symbol that wins after `moves`.
    fn centre(&self, _board: &Self::State, _moves: &[Self::Move]) -> Option<u8> {
        None
    }

    /// What each cell holds.
    fn looks(&self, board: &Self::State) -> Vec<Look>;
    /// The cells that pieces go from and to.
    fn shifts(&self, mv: Self::Move) -> Vec<(usize, usize)>;
    /// The cells that pictures tint.
    fn tinted(&self) -> Vec<usize> {
        Vec::new()
    }

    fn random_goal(&self, dice: &mut Dice) -> Self::State;
    /// Draws solvable boards uniformly, where that takes no table.
    fn shuffler(&self) -> Option<impl Fn(&mut Dice) -> Self::State>;
    /// Whether an [`atlas`](Self::atlas) takes about a second at most.
    fn is_small(&self) -> bool;
    /// `None` if it does not fit in `memory`.
    fn atlas(&self, memory: usize) -> Option<Box<dyn Atlas<Self::State>>>;

    fn best_solver(&self, memory: usize) -> Self::Solver {
        self.solver(Self::GUIDES[0].1, memory)
    }

    fn guide(name: &str) -> Result<(&'static str, Self::Guide)> {
        Self::GUIDES.iter().copied().find(|(known, _)| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known: Vec<&str> = Self::GUIDES.iter().map(|(known, _)| *known).collect();
            Failure::Bad(format!("no heuristic is named {}; this puzzle has {}", quoted(name), known.join(", ")))
        })
    }
}
