//! Solutions as pictures, for any puzzle on a grid.

mod animation;
mod artwork;
mod strip;

use anstyle::{AnsiColor, Style};
use idastar::grid::Grid;

pub use self::animation::animation;
pub use self::strip::strip;
use crate::game::Game;

pub const ACCENT: Style = AnsiColor::Cyan.on_default();
pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();

/// The columns of the terminal, or of `COLUMNS` in a pipe.
pub fn screen_width() -> usize {
    let terminal = terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
    terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80)
}

/// What a cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Empty,
    Horse { is_dark: bool },
    Block { number: u8, colour: usize },
}

/// A solution, with nothing left in it of the puzzle's rules.
pub struct Film<'a> {
    pub title: String,
    grid: &'a Grid,
    tinted: Vec<usize>,
    start: Vec<Look>,
    steps: Vec<Step>,
}

struct Step {
    name: String,
    /// The cells that pieces go from and to.
    shifts: Vec<(usize, usize)>,
    after: Vec<Look>,
}

impl<'a> Film<'a> {
    pub fn new<G: Game>(game: &'a G, start: &G::State, moves: &[G::Move], title: String) -> Self {
        let mut board = start.clone();
        let step = |&mv: &G::Move| {
            game.apply(&mut board, &mv);
            Step { name: game.move_name(mv).into(), shifts: game.shifts(mv), after: game.looks(&board) }
        };
        Self {
            title,
            grid: game.grid(),
            tinted: game.tinted(),
            start: game.looks(start),
            steps: moves.iter().map(step).collect(),
        }
    }
}
