//! One board in SVG: its cells, the labels round it, its rings and its pieces.

use svg::node::element::{Group, Path, Rectangle};

use super::artwork::{self, ACCENT, CELL, FAINT_INK, INK, PAPER, Point, arrowhead, centred, placed, square, through};
use super::frame::Frame;
use super::labels::{Key, Label, MOST_RINGS, Side, is_to_neighbour};
use super::storyboard::Storyboard;
use crate::look::Look;

/// The room that a coordinate takes beside the board, and a move's name with its arrow.
const COORDINATE: usize = 28;
const MOVE_NAME: usize = 50;
const FRAME_INSET: usize = 4;
/// Each ring's colour and dashes.
const RING_STYLES: [(&str, &str); MOST_RINGS] = [(INK, "none"), (ACCENT, "5 3"), ("#1668b8", "2 3")];
/// Between rings that pass the same cells.
const RING_SPACING: f64 = 15.0;

pub struct Diagram<'a> {
    storyboard: &'a Storyboard<'a>,
    is_labelled: bool,
}

impl<'a> Diagram<'a> {
    pub fn labelled(storyboard: &'a Storyboard<'a>) -> Self {
        Self { storyboard, is_labelled: true }
    }

    /// With no labels and no rings, as in a key.
    pub fn bare(storyboard: &'a Storyboard<'a>) -> Self {
        Self { storyboard, is_labelled: false }
    }

    pub fn margin(&self, side: Side) -> usize {
        let room = |label: &Label| if label.is_move { MOVE_NAME } else { COORDINATE };
        self.storyboard.labels.on(side).filter(|_| self.is_labelled).map(room).max().unwrap_or(0)
    }

    pub fn size(&self) -> (usize, usize) {
        let grid = self.storyboard.grid;
        let width = self.margin(Side::Left) + grid.columns() * CELL + self.margin(Side::Right);
        (width, self.margin(Side::Top) + grid.rows() * CELL + self.margin(Side::Bottom))
    }

    pub fn corner(&self, cell: usize) -> (usize, usize) {
        let (row, column) = self.storyboard.grid.places()[cell];
        (self.margin(Side::Left) + column * CELL, self.margin(Side::Top) + row * CELL)
    }

    fn centre(&self, cell: usize) -> Point {
        let (x, y) = self.corner(cell);
        ((x + CELL / 2) as f64, (y + CELL / 2) as f64)
    }

    fn rings(&self) -> &[Frame] {
        match &self.storyboard.labels.key {
            Key::Rings(rings) if self.is_labelled => rings,
            _ => &[],
        }
    }

    /// All but the pieces.
    pub fn background(&self) -> Group {
        self.with_rings(|_| true)
    }

    fn with_rings(&self, is_shown: impl Fn(&Frame) -> bool) -> Group {
        let Storyboard { grid, tinted, faces, labels, is_level, .. } = self.storyboard;
        let tint = if *is_level { artwork::GOAL_CELL } else { artwork::TINTED_CELL };
        let targets = tinted.iter().filter(|_| *is_level).map(|&cell| placed(artwork::target(), self.corner(cell)));
        let fill = |cell| if tinted.contains(&cell) { tint } else { artwork::LIGHT_CELL };
        let cells = (0..grid.places().len()).map(|cell| square(self.corner(cell)).set("fill", fill(cell)));
        let labels = labels.edges.iter().filter(|_| self.is_labelled).map(|(&edge, label)| self.label(edge, label));
        let rings = self.rings().iter().enumerate().filter(|(_, ring)| is_shown(ring));
        let rings = rings.map(|(index, ring)| self.ring(ring, index, self.rings().len()));
        let board = cells.chain(faces.iter().map(|cells| self.frame_round(cells))).fold(Group::new(), Group::add);
        labels.chain(rings).chain(targets).fold(board, Group::add)
    }

    /// The least rectangle round some cells. It lies inside their squares, so that two frames side by side are both seen.
    fn frame_round(&self, cells: &[usize]) -> Rectangle {
        let (xs, ys): (Vec<usize>, Vec<usize>) = cells.iter().map(|&cell| self.corner(cell)).unzip();
        let span = |starts: &[usize]| {
            let (first, last) = (starts.iter().min().unwrap_or(&0), starts.iter().max().unwrap_or(&0));
            (first + FRAME_INSET, last - first + CELL - 2 * FRAME_INSET)
        };
        let ((x, width), (y, height)) = (span(&xs), span(&ys));
        artwork::rounded(x, y, width, height, 8).set("fill", "none").set("stroke", FAINT_INK).set("stroke-width", 3)
    }

    /// A piece on its cell.
    pub fn piece(&self, look: &Look, cell: usize) -> Option<Group> {
        Some(placed(artwork::piece(look, self.inset())?, self.corner(cell)))
    }

    /// Smaller blocks let the rings show between them.
    pub fn inset(&self) -> usize {
        if self.rings().is_empty() { 9 } else { 14 }
    }

    /// A whole board. What has just moved is outlined, or lies on the only ring shown. A lone jump has an arrow.
    pub fn board(&self, frame: &Frame) -> Group {
        let outline = |&(_, to): &(usize, usize)| {
            let (x, y) = self.corner(to);
            let outline = artwork::rounded(x + 3, y + 3, CELL - 6, CELL - 6, 6);
            outline.set("fill", "none").set("stroke", ACCENT).set("stroke-width", 4)
        };
        let board = match self.rings().iter().any(|ring| ring.shifts == frame.shifts) {
            true => self.with_rings(|ring| ring.shifts == frame.shifts),
            false => frame.shifts.iter().map(outline).fold(self.background(), Group::add),
        };
        let board = (0..).zip(&frame.looks).filter_map(|(cell, look)| self.piece(look, cell)).fold(board, Group::add);
        match frame.shifts[..] {
            [jump] if !is_to_neighbour(self.storyboard.grid, jump) => board.add(self.jump(jump)),
            _ => board,
        }
    }

    /// The track of a ring, with an arrowhead between each two cells. It is number `index` of `lanes` side by side.
    pub fn ring(&self, ring: &Frame, index: usize, lanes: usize) -> Group {
        let (colour, dashes) = RING_STYLES[index];
        let offset = if lanes > 1 { (index as f64 - (lanes - 1) as f64 / 2.0) * RING_SPACING } else { 0.0 };
        let centre = |cell| (self.centre(cell).0 + offset, self.centre(cell).1 + offset);
        let (mut heads, mut track) = (Group::new().set("fill", colour), String::new());
        for &(from, to) in &ring.shifts {
            let (from, to) = (centre(from), centre(to));
            let way = direction(from, to);
            // The head stays midway between the cells, wherever its lane is.
            let along = 6.0 - offset * (way.0 + way.1);
            let tip = (from.0.midpoint(to.0) + along * way.0, from.1.midpoint(to.1) + along * way.1);
            heads = heads.add(arrowhead(tip, way, 12.0));
            track += &through(&[from, to]);
        }
        heads.add(line(track, colour, 3).set("stroke-dasharray", dashes))
    }

    fn jump(&self, (from, to): (usize, usize)) -> Group {
        let (from, to) = (self.centre(from), self.centre(to));
        let way = direction(from, to);
        let short_of_piece = |gap: f64| (to.0 - gap * way.0, to.1 - gap * way.1);
        let (shaft, head) = (through(&[from, short_of_piece(36.0)]), arrowhead(short_of_piece(22.0), way, 18.0));
        // A white edge keeps it clear over black pieces.
        Group::new()
            .add(line(shaft.clone(), PAPER, 10).set("stroke-linecap", "round"))
            .add(head.set("fill", ACCENT).set("stroke", PAPER).set("stroke-width", 2))
            .add(line(shaft, ACCENT, 6).set("stroke-linecap", "round"))
    }

    /// The middle of the board's edge at a row or column, and the way out from there.
    fn edge(&self, (side, at): (Side, usize)) -> ((usize, usize), Point) {
        let (left, top, grid) = (self.margin(Side::Left), self.margin(Side::Top), self.storyboard.grid);
        let middle = at * CELL + CELL / 2;
        match side {
            Side::Top => ((left + middle, top), (0.0, -1.0)),
            Side::Bottom => ((left + middle, top + grid.rows() * CELL), (0.0, 1.0)),
            Side::Left => ((left, top + middle), (-1.0, 0.0)),
            Side::Right => ((left + grid.columns() * CELL, top + middle), (1.0, 0.0)),
        }
    }

    pub fn middle_of_label(&self, place: (Side, usize)) -> (usize, usize) {
        let (((x, y), way), gap) = (self.edge(place), MOVE_NAME as f64 / 2.0);
        ((x as f64 + gap * way.0) as usize, (y as f64 + gap * way.1) as usize)
    }

    fn label(&self, place: (Side, usize), Label { text, is_move }: &Label) -> Group {
        let (edge, way) = self.edge(place);
        let outside = |gap: f64| (edge.0 as f64 + gap * way.0, edge.1 as f64 + gap * way.1);
        let name = |gap, size| centred(text, (outside(gap).0 as usize, outside(gap).1 as usize), size);
        match is_move {
            true => {
                Group::new().add(arrowhead(outside(17.0), way, 13.0)).add(name(34.0, 24).set("font-weight", "bold"))
            }
            false => Group::new().add(name(15.0, 20).set("fill", FAINT_INK)),
        }
    }
}

fn direction(from: Point, to: Point) -> Point {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    (x / (x * x + y * y).sqrt(), y / (x * x + y * y).sqrt())
}

fn line(data: String, colour: &str, width: usize) -> Path {
    Path::new().set("d", data).set("fill", "none").set("stroke", colour).set("stroke-width", width)
}
