//! A solution as one SVG file. The markup draws the start; style sheet rules alone animate it.

use std::fmt::Write;

use svg::node::element::{Group, Style};

use super::artwork::{ACCENT, LIGHT_CELL, centred, rounded, square, text_width};
use super::diagram::Diagram;
use super::frame::Frame;
use super::page::{Figure, GAP, page};
use super::storyboard::Storyboard;

/// The list of moves: its usual width, a row's height, and the size of its text.
const PANEL: usize = 300;
const CHIP: usize = 38;
const NAME_SIZE: usize = 16;

/// Seconds on the start, on each move, and on the goal.
const START_SECONDS: f64 = 1.0;
const MOVE_SECONDS: f64 = 0.9;
const GOAL_SECONDS: f64 = 2.5;
/// A level takes many steps, so they are quicker.
const STEP_SECONDS: f64 = 0.3;
/// When a piece leaves and lands, as shares of its move.
const FLIGHT: [f64; 2] = [0.2, 0.85];

/// The solution as an animated SVG picture with no script.
pub fn animation(storyboard: &Storyboard<'_>, title: &str) -> String {
    let (start, steps) = (&storyboard.frames[0], &storyboard.moves);
    let pace = if storyboard.is_level { STEP_SECONDS } else { MOVE_SECONDS };
    let seconds = START_SECONDS + pace * steps.len() as f64 + GOAL_SECONDS;
    let scene = Scene { diagram: Diagram::labelled(storyboard), steps, pace, seconds };
    let (list, (pieces, rules)) = (scene.move_list(), scene.pieces(start));
    let group = Group::new().add(scene.diagram.background()).add(list.group).add(pieces);
    let body = Figure { group, width: list.width, height: list.height.max(scene.diagram.size().1) };
    let style =
        format!("@media (prefers-reduced-motion:reduce){{*{{animation:none!important}}}}{}{rules}", scene.lighting());
    format!("{}\n", page(storyboard, title, body).add(Style::new(style)))
}

struct Scene<'a> {
    diagram: Diagram<'a>,
    steps: &'a [Frame],
    /// The seconds of one move, and of the whole.
    pace: f64,
    seconds: f64,
}

impl Scene<'_> {
    fn percent(&self, seconds: f64) -> String {
        format!("{:.4}%", 100.0 * seconds / self.seconds)
    }

    /// Shows a `lit` group for one move. Each group has its own delay.
    fn lighting(&self) -> String {
        let (seconds, end) = (self.seconds, self.percent(self.pace));
        format!(
            ".lit{{animation:lit {seconds:.1}s step-end infinite}}@keyframes lit{{0%{{opacity:1}}{end}{{opacity:0}}}}"
        )
    }

    /// Right of the board, a chip for each move, which lights up with the cells that it changes.
    fn move_list(&self) -> Figure {
        let (steps, left) = (self.steps, self.diagram.size().0 + GAP);
        let pitch = steps.iter().map(|step| text_width(&step.name, NAME_SIZE) + 20).fold(CHIP + 8, usize::max);
        let across = (PANEL / pitch).max(steps.len().isqrt() * 2 / 3).max(1);
        let mut group = Group::new();
        for (index, step) in steps.iter().enumerate() {
            let (x, y) = (left + index % across * pitch, index / across * CHIP);
            let chip = rounded(x, y, pitch - 6, CHIP - 6, 8);
            let mut cells: Vec<usize> = step.shifts.iter().flat_map(|&(from, to)| [from, to]).collect();
            cells.sort_unstable();
            cells.dedup();
            let lit = Group::new()
                .set("class", "lit")
                .set("style", format!("animation-delay:{:.1}s", START_SECONDS + self.pace * index as f64))
                .set("opacity", 0)
                .set("fill", "#ffd88a")
                .set("stroke", ACCENT)
                .set("stroke-width", 3)
                .set("fill-opacity", 0.5);
            let squares = cells.into_iter().map(|cell| square(self.diagram.corner(cell)));
            group = group
                .add(chip.clone().set("fill", LIGHT_CELL))
                .add(squares.fold(lit.add(chip), Group::add))
                .add(centred(&step.name, (x + pitch / 2 - 3, y + CHIP / 2 - 3), NAME_SIZE));
        }
        Figure { group, width: left + across.min(steps.len()) * pitch - 6, height: steps.len().div_ceil(across) * CHIP }
    }

    /// The pieces on their first cells, and the rules that move them.
    fn pieces(&self, start: &Frame) -> (Group, String) {
        let (mut pieces, mut rules) = (Group::new(), String::new());
        let mut drawn: Vec<_> =
            (0..).zip(&start.looks).map(|(cell, look)| (self.keyframes(cell), cell, look)).collect();
        // Those that move are drawn last, to pass over the others.
        drawn.sort_by_key(|(keyframes, ..)| keyframes.is_some());
        for (keyframes, cell, look) in drawn {
            let Some(mut piece) = self.diagram.piece(look, cell) else { continue };
            if let Some(keyframes) = keyframes {
                let seconds = self.seconds;
                let _ = write!(
                    rules,
                    "\n.p{cell}{{animation:p{cell} {seconds:.1}s ease-in-out infinite}}@keyframes p{cell}{{{keyframes}}}"
                );
                piece = piece.set("class", format!("p{cell}"));
            }
            pieces = pieces.add(piece);
        }
        (pieces, rules)
    }

    /// The way of the piece that starts on `cell`, if it moves.
    fn keyframes(&self, mut cell: usize) -> Option<String> {
        let pose = |seconds, cell| {
            let (x, y) = self.diagram.corner(cell);
            format!("{}{{transform:translate({x}px,{y}px)}}", self.percent(seconds))
        };
        let (first, mut flights) = (pose(0.0, cell), String::new());
        for (index, step) in self.steps.iter().enumerate() {
            if let Some(&(from, to)) = step.shifts.iter().find(|(from, _)| *from == cell) {
                let [leaves, lands] = FLIGHT.map(|share| START_SECONDS + self.pace * (index as f64 + share));
                flights += &(pose(leaves, from) + &pose(lands, to));
                cell = to;
            }
        }
        (!flights.is_empty()).then(|| first + &flights + &pose(self.seconds, cell))
    }
}
