//! A solution as boards side by side. Brackets mark what moved, so colour only adds to it.

use anstyle::{AnsiColor, Reset, Style};
use unicode_width::UnicodeWidthStr;

use super::storyboard::Storyboard;
use crate::game::Look;

const FAINT: Style = Style::new().dimmed();
const STRONG: Style = Style::new().bold();
const GAP: usize = 3;
const COLOURS: [AnsiColor; 6] =
    [AnsiColor::Red, AnsiColor::Blue, AnsiColor::Yellow, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Cyan];

/// Text with its width on the screen, which the escapes for colour do not add to.
struct Cell(String, usize);

/// The solution as text with ANSI colours, wrapped to so many columns.
pub fn strip(storyboard: &Storyboard<'_>, screen_width: usize) -> String {
    let mut frames = vec![frame(storyboard, "start", &storyboard.start, &[])];
    for (number, step) in (1..).zip(&storyboard.steps) {
        frames.push(frame(storyboard, &format!("{number}. {}", step.name), &step.after, &step.shifts));
    }
    let pitch = frames.iter().flatten().map(|line| line.1).max().unwrap_or(0) + GAP;
    let mut text = String::new();
    for shelf in frames.chunks(((screen_width + GAP) / pitch).max(1)) {
        text.push('\n');
        for row in 0..=storyboard.grid.rows() {
            let line: String =
                shelf.iter().map(|frame| format!("{}{}", frame[row].0, " ".repeat(pitch - frame[row].1))).collect();
            text += line.trim_end();
            text.push('\n');
        }
    }
    text
}

/// The caption, and then the rows.
fn frame(storyboard: &Storyboard<'_>, caption: &str, looks: &[Look], shifts: &[(usize, usize)]) -> Vec<Cell> {
    let width = looks.iter().map(|look| mark(look).0.width()).max().unwrap_or(1);
    let cell = |row, column| {
        let Some(cell) = storyboard.grid.cell_at(row, column) else { return " ".repeat(width + 2) };
        let (mark, style) = mark(&looks[cell]);
        match shifts.iter().any(|&(_, to)| to == cell) {
            true => format!("{}[{mark:>width$}]{Reset}", style.invert()),
            false => format!(" {style}{mark:>width$}{Reset} "),
        }
    };
    let row = |row| {
        Cell(
            (0..storyboard.grid.columns()).map(|column| cell(row, column)).collect(),
            storyboard.grid.columns() * (width + 2),
        )
    };
    let caption = Cell(format!(" {STRONG}{caption}{STRONG:#}"), caption.width() + 1);
    [caption].into_iter().chain((0..storyboard.grid.rows()).map(row)).collect()
}

fn mark(look: &Look) -> (String, Style) {
    match look {
        Look::Empty => (".".into(), FAINT),
        Look::BlackKnight => ("B".into(), AnsiColor::Blue.on_default().bold()),
        Look::WhiteKnight => ("W".into(), AnsiColor::Yellow.on_default().bold()),
        Look::Block(label, colour) => (label.clone(), COLOURS[colour % COLOURS.len()].on_default().bold()),
    }
}
