//! Boards side by side, as text. Brackets mark what moved, so colour only adds to it.

use anstyle::{AnsiColor, Reset, Style};
use unicode_width::UnicodeWidthStr;

use super::frame::Frame;
use super::labels::{Key, Label, Side, step};
use super::storyboard::Storyboard;
use crate::look::Look;

const FAINT: Style = Style::new().dimmed();
const STRONG: Style = Style::new().bold();
/// The least space between the marks of two boards.
const GAP: usize = 2;
/// A level's caption may be so wide, even above a narrower level.
const LONGEST_WALK_SHOWN: usize = 18;
const COLOURS: [AnsiColor; 6] =
    [AnsiColor::Red, AnsiColor::Blue, AnsiColor::Yellow, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Cyan];
/// By the rows down and the columns right, each plus one.
const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];

/// Text with its width on the screen, which the escapes for colour do not add to.
struct Line(String, usize);

/// The boards as text with ANSI colours, wrapped to so many columns.
pub fn strip(storyboard: &Storyboard<'_>, screen_width: usize) -> String {
    if storyboard.is_level {
        return side_by_side(
            storyboard.frames.iter().map(|frame| level(storyboard, frame)).collect(),
            GAP + 1,
            screen_width,
        );
    }
    let gap = GAP + usize::from(storyboard.labels.on(Side::Right).next().is_none());
    side_by_side(storyboard.frames.iter().map(|frame| labelled(storyboard, frame)).collect(), gap, screen_width)
}

/// What the moves do, for those that the labels of a [`strip`] do not explain. It may be empty.
pub fn key(storyboard: &Storyboard<'_>, screen_width: usize) -> String {
    let with_arrows = |ring: &Frame| {
        let mut frame = Frame::new(&ring.name, ring.looks.clone());
        for &(from, to) in &ring.shifts {
            let (down, right) = step(storyboard.grid, (from, to));
            frame.looks[from] = Look::Block(ARROWS[(down + 1) as usize][(right + 1) as usize].into(), None);
        }
        frame
    };
    let frames = match &storyboard.labels.key {
        Key::Rings(rings) if rings.is_empty() => return String::new(),
        Key::Rings(rings) => &rings.iter().map(with_arrows).collect(),
        Key::Numbered(frames) => frames,
    };
    let blocks = frames.iter().map(|frame| [caption(frame, 0)].into_iter().chain(rows(storyboard, frame)).collect());
    format!("\nWhat each move does:\n{}", side_by_side(blocks.collect(), GAP + 1, screen_width))
}

fn side_by_side(blocks: Vec<Vec<Line>>, gap: usize, screen_width: usize) -> String {
    let pitch = blocks.iter().flatten().map(|line| line.1).max().unwrap_or(0) + gap;
    let mut text = String::new();
    for shelf in blocks.chunks(((screen_width + gap) / pitch).max(1)) {
        text.push('\n');
        for row in 0..shelf[0].len() {
            let padded = shelf.iter().map(|block| format!("{}{}", block[row].0, " ".repeat(pitch - block[row].1)));
            text += padded.collect::<String>().trim_end();
            text.push('\n');
        }
    }
    text
}

/// The caption, and the rows in the marks that levels are written in. A long walk is cut short.
fn level(Storyboard { grid, tinted, .. }: &Storyboard<'_>, frame: &Frame) -> Vec<Line> {
    let cell = |row, column| {
        let Some(cell) = grid.cell_at(row, column) else { return " ".into() };
        let (plain, style) = mark(&frame.looks[cell]);
        let style = if frame.shifts.iter().any(|&(_, to)| to == cell) { style.invert() } else { style };
        let mark = match (&frame.looks[cell], tinted.contains(&cell)) {
            (Look::Empty, false) => " ",
            (Look::Player, true) => "+",
            (Look::Crate, true) => "*",
            _ => plain,
        };
        format!("{style}{mark}{style:#}")
    };
    let row = |row| Line((0..grid.columns()).map(|column| cell(row, column)).collect(), grid.columns());
    let mut caption = frame.caption();
    if let Some(surplus) = caption.len().checked_sub(grid.columns().max(LONGEST_WALK_SHOWN)).filter(|&over| over > 0) {
        let start = caption.len() - frame.name.len();
        caption.replace_range(start..=start + surplus, "…");
    }
    [Line(format!("{STRONG}{caption}{STRONG:#}"), caption.width())]
        .into_iter()
        .chain((0..grid.rows()).map(row))
        .collect()
}

/// The caption, and the rows with the labels round them.
fn labelled(storyboard: &Storyboard<'_>, frame: &Frame) -> Vec<Line> {
    let Storyboard { grid, labels, .. } = storyboard;
    let text = |side, at| labels.edges.get(&(side, at)).map_or(String::new(), |label| label_text(side, label));
    let indent = labels.on(Side::Left).map(|label| label_text(Side::Left, label).width()).max().unwrap_or(0);
    let width = mark_width(frame) + 1;
    let across = |side| {
        // A label ends above the end of its column's marks, unless it is too long for that.
        let cell = |column| format!("{:width$}", right_aligned(&text(side, column), width), width = width + 1);
        let line = " ".repeat(indent) + &(0..grid.columns()).map(cell).collect::<String>();
        labels.on(side).next().map(|_| Line(format!("{FAINT}{}{FAINT:#}", line.trim_end()), line.trim_end().width()))
    };
    let faint = |text: &str| if text.trim().is_empty() { text.into() } else { format!("{FAINT}{text}{FAINT:#}") };
    let rows = rows(storyboard, frame).enumerate().map(|(row, Line(cells, width))| {
        let (left, right) = (right_aligned(&text(Side::Left, row), indent), text(Side::Right, row));
        Line(faint(&left) + &cells + &faint(&right), indent + width + right.width())
    });
    [caption(frame, indent)].into_iter().chain(across(Side::Top)).chain(rows).chain(across(Side::Bottom)).collect()
}

/// The reader of boards knows these forms, so that a frame can be pasted.
fn label_text(side: Side, Label { text, is_move }: &Label) -> String {
    match (side, is_move) {
        (Side::Left, false) => format!("{text}:"),
        (_, false) => text.clone(),
        (Side::Top, true) => format!("↑{text}"),
        (Side::Bottom, true) => format!("↓{text}"),
        (Side::Left, true) => format!("←{text}"),
        (Side::Right, true) => format!("{text}→"),
    }
}

fn caption(frame: &Frame, indent: usize) -> Line {
    let caption = frame.caption();
    Line(format!("{} {STRONG}{caption}{STRONG:#}", " ".repeat(indent)), indent + 1 + caption.width())
}

fn rows(Storyboard { grid, .. }: &Storyboard<'_>, frame: &Frame) -> impl Iterator<Item = Line> {
    let width = mark_width(frame);
    let cell = move |row, column| {
        let Some(cell) = grid.cell_at(row, column) else { return " ".repeat(width + 2) };
        let (mark, style) = mark(&frame.looks[cell]);
        let mark = right_aligned(mark, width);
        match frame.shifts.iter().any(|&(_, to)| to == cell) {
            true => format!("{}[{mark}]{Reset}", style.invert()),
            false => format!(" {style}{mark}{Reset} "),
        }
    };
    let row = move |row| (0..grid.columns()).map(|column| cell(row, column)).collect();
    (0..grid.rows()).map(move |index| Line(row(index), grid.columns() * (width + 2)))
}

/// `format!` counts characters, but a Chinese one takes two columns.
fn right_aligned(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}

fn mark_width(frame: &Frame) -> usize {
    frame.looks.iter().map(|look| mark(look).0.width()).max().unwrap_or(1)
}

fn mark(look: &Look) -> (&str, Style) {
    match look {
        Look::Empty => (".", FAINT),
        Look::BlackKnight | Look::BlackCounter => ("B", AnsiColor::Blue.on_default().bold()),
        Look::WhiteKnight | Look::WhiteCounter => ("W", AnsiColor::Yellow.on_default().bold()),
        Look::Block(label, None) => (label, Style::new()),
        Look::Player => ("@", AnsiColor::Blue.on_default().bold()),
        Look::Crate => ("$", AnsiColor::Yellow.on_default().bold()),
        Look::Wall => ("#", Style::new()),
        Look::Block(label, Some(colour)) | Look::Part { label, colour, .. } => {
            (label, COLOURS[colour % COLOURS.len()].on_default().bold())
        }
    }
}
