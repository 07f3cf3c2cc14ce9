//! All boards of a storyboard on one page.

use super::diagram::Diagram;
use super::page::{GAP, gallery, page};
use super::storyboard::Storyboard;

/// So wide a row of boards still reads on a slide.
const ONE_ROW: usize = 1600;

/// The boards side by side in a still SVG picture, about as wide for its height as a slide.
pub fn still(storyboard: &Storyboard<'_>, title: &str) -> String {
    let (diagram, frames) = (Diagram::labelled(storyboard), &storyboard.frames);
    let (width, height) = diagram.size();
    let area = frames.len() * (width + GAP) * (height + 2 * GAP);
    let boards = gallery(&diagram, frames, (area * 5 / 2).isqrt().max(ONE_ROW), |_, frame| diagram.board(frame));
    format!("{}\n", page(storyboard, title, boards))
}
