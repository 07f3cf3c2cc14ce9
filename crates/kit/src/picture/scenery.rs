//! The parts of a picture, for a front end that moves the pieces itself.

use serde::Serialize;

use super::artwork::{self, CELL};
use super::diagram::Diagram;
use super::page;
use super::storyboard::Storyboard;
use crate::look::Look;

/// The key's boards are laid out in rows of about this width.
const KEY_WIDTH: usize = 640;

/// All that stays put on a board, to be serialised. Its markup is SVG, in which users' text is escaped.
#[derive(Clone, Debug, Serialize)]
pub struct Scenery {
    size: (usize, usize),
    /// The side of a cell.
    cell: usize,
    corners: Vec<(usize, usize)>,
    /// The moves that are named at the board's edge, each with the middle of its label.
    handles: Vec<(String, (usize, usize))>,
    background: String,
    /// What the other moves do, with its size.
    key: Option<(String, (usize, usize))>,
}

impl Scenery {
    /// That of the storyboard's puzzle.
    pub fn new(storyboard: &Storyboard<'_>) -> Self {
        let diagram = Diagram::labelled(storyboard);
        let moves = storyboard.labels.edges.iter().filter(|(_, label)| label.is_move && !label.text.is_empty());
        let handles = moves.map(|(&edge, label)| (label.text.clone(), diagram.middle_of_label(edge)));
        Self {
            size: diagram.size(),
            cell: CELL,
            corners: (0..storyboard.grid.places().len()).map(|cell| diagram.corner(cell)).collect(),
            handles: handles.collect(),
            background: diagram.background().to_string(),
            key: page::key(storyboard, KEY_WIDTH).map(|key| (key.group.to_string(), (key.width, key.height))),
        }
    }
}

/// The markup of a piece in a cell at the origin. An empty cell has none.
pub fn sprite(storyboard: &Storyboard<'_>, look: &Look) -> Option<String> {
    Some(artwork::piece(look, Diagram::labelled(storyboard).inset())?.to_string())
}
