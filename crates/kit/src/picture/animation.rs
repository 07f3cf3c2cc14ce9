//! A solution as one SVG file. The markup draws the start; style sheet rules alone animate it.

use std::fmt::Write;

use svg::Document;
use svg::node::element::{Definitions, Group, Style, Text, Title};
use unicode_width::UnicodeWidthStr;

use super::artwork::{self, CELL, rounded, square};
use super::storyboard::Storyboard;

const MARGIN: usize = 24;
/// The list of moves: the height of its title, a row's height, and a character's width.
const HEADING: usize = 44;
const CHIP: usize = 36;
const CHARACTER: usize = 9;
const TITLE_CHARACTER: usize = 12;
const PANEL: usize = 300;

/// Seconds on the start, on each move, and on the goal.
const START_SECONDS: f64 = 1.0;
const MOVE_SECONDS: f64 = 0.9;
const GOAL_SECONDS: f64 = 2.5;
/// When a piece leaves and lands, as shares of its move.
const FLIGHT: [f64; 2] = [0.2, 0.85];

/// The solution as an animated SVG picture with no script.
pub fn animation(storyboard: &Storyboard<'_>, title: &str) -> String {
    let scene =
        Scene { storyboard, seconds: START_SECONDS + MOVE_SECONDS * storyboard.steps.len() as f64 + GOAL_SECONDS };
    let (list, list_width, list_height) = scene.move_list();
    let width = scene.list_left() + list_width.max(title.width() * TITLE_CHARACTER) + MARGIN;
    let height = (storyboard.grid.rows() * CELL).max(HEADING + list_height) + 2 * MARGIN;
    let (pieces, rules) = scene.pieces();
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("role", "img")
        .add(Title::new(title))
        .add(Style::new(format!("{}{}{rules}", artwork::STYLE, scene.lighting())))
        .add(Definitions::new().add(artwork::definitions()))
        .add(rounded(1, 1, width - 2, height - 2, 16).set("class", "card"))
        .add(scene.board())
        .add(Text::new(title).set("class", "title").set("x", scene.list_left()).set("y", MARGIN + 22))
        .add(list)
        .add(pieces);
    format!("{document}\n")
}

struct Scene<'a> {
    storyboard: &'a Storyboard<'a>,
    seconds: f64,
}

impl Scene<'_> {
    fn corner(&self, cell: usize) -> (usize, usize) {
        let (row, column) = self.storyboard.grid.places()[cell];
        (MARGIN + column * CELL, MARGIN + row * CELL)
    }

    fn list_left(&self) -> usize {
        2 * MARGIN + self.storyboard.grid.columns() * CELL
    }

    fn percent(&self, seconds: f64) -> String {
        format!("{:.4}%", 100.0 * seconds / self.seconds)
    }

    fn board(&self) -> Group {
        let class = |cell| if self.storyboard.tinted.contains(&cell) { "tinted" } else { "cell" };
        (0..self.storyboard.start.len())
            .fold(Group::new(), |board, cell| board.add(square(self.corner(cell)).set("class", class(cell))))
    }

    /// Shows a `lit` group for one move. Each group has its own delay.
    fn lighting(&self) -> String {
        let (seconds, end) = (self.seconds, self.percent(MOVE_SECONDS));
        format!(
            ".lit{{animation:lit {seconds:.1}s step-end infinite}}@keyframes lit{{0%{{opacity:1}}{end}{{opacity:0}}}}"
        )
    }

    /// A chip for each move, which lights up with the cells that it changes; and the list's size.
    fn move_list(&self) -> (Group, usize, usize) {
        let steps = &self.storyboard.steps;
        let pitch = steps.iter().map(|step| step.name.width() * CHARACTER + 26).max().unwrap_or(0).max(CHIP + 8);
        let across = (PANEL / pitch).max(steps.len().isqrt() * 2 / 3).max(1);
        let mut list = Group::new();
        for (index, step) in steps.iter().enumerate() {
            let (x, y) = (self.list_left() + index % across * pitch, MARGIN + HEADING + index / across * CHIP);
            let chip = rounded(x, y, pitch - 6, CHIP - 6, 8);
            let mut cells: Vec<usize> = step.shifts.iter().flat_map(|&(from, to)| [from, to]).collect();
            cells.sort_unstable();
            cells.dedup();
            let lit = Group::new()
                .set("class", "lit")
                .set("style", format!("animation-delay:{:.1}s", START_SECONDS + MOVE_SECONDS * index as f64));
            let lit = cells.into_iter().fold(lit.add(chip.clone()), |lit, cell| lit.add(square(self.corner(cell))));
            let name = Text::new(&step.name).set("class", "name").set("x", x + pitch / 2 - 3).set("y", y + 20);
            list = list.add(chip.set("class", "chip")).add(lit).add(name);
        }
        (list, (across.min(steps.len()) * pitch).saturating_sub(6), steps.len().div_ceil(across) * CHIP)
    }

    /// The pieces on their first cells, and the rules that move them.
    fn pieces(&self) -> (Group, String) {
        let (mut pieces, mut rules) = (Group::new(), String::new());
        let mut drawn: Vec<_> =
            (0..).zip(&self.storyboard.start).map(|(cell, look)| (self.keyframes(cell), cell, look)).collect();
        // Those that move are drawn last, to pass over the others.
        drawn.sort_by_key(|(keyframes, ..)| keyframes.is_some());
        for (keyframes, cell, look) in drawn {
            let (Some(mut piece), (x, y)) = (artwork::piece(look), self.corner(cell)) else { continue };
            if let Some(keyframes) = keyframes {
                let seconds = self.seconds;
                let _ = write!(
                    rules,
                    "\n.p{cell}{{animation:p{cell} {seconds:.1}s ease-in-out infinite}}@keyframes p{cell}{{{keyframes}}}"
                );
                piece = piece.set("class", format!("p{cell}"));
            }
            pieces = pieces.add(piece.set("transform", format!("translate({x} {y})")));
        }
        (pieces, rules)
    }

    /// The way of the piece that starts on `cell`, if it moves.
    fn keyframes(&self, mut cell: usize) -> Option<String> {
        let pose = |seconds, cell| {
            let (x, y) = self.corner(cell);
            format!("{}{{transform:translate({x}px,{y}px)}}", self.percent(seconds))
        };
        let (first, mut flights) = (pose(0.0, cell), String::new());
        for (index, step) in self.storyboard.steps.iter().enumerate() {
            if let Some(&(from, to)) = step.shifts.iter().find(|(from, _)| *from == cell) {
                let [leaves, lands] = FLIGHT.map(|share| START_SECONDS + MOVE_SECONDS * (index as f64 + share));
                flights += &(pose(leaves, from) + &pose(lands, to));
                cell = to;
            }
        }
        (!flights.is_empty()).then(|| first + &flights + &pose(self.seconds, cell))
    }
}
