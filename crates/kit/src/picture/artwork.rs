//! The shapes and colours of the SVG pictures. A cell is `CELL` units square.
//!
//! Colours are attributes, as slide programs ignore style sheets. They differ in brightness, and
//! none carries a meaning alone, so a picture may be printed in grey.

use svg::node::element::{Circle, Group, Path, Rectangle, Text};
use unicode_width::UnicodeWidthStr;

use crate::look::Look;

pub const CELL: usize = 64;

pub const PAPER: &str = "#fff";
pub const INK: &str = "#1b2130";
pub const FAINT_INK: &str = "#4f596d";
pub const LIGHT_CELL: &str = "#efe9da";
pub const TINTED_CELL: &str = "#8da1bd";
/// Lighter, so that it stands out from the walls of a level.
pub const GOAL_CELL: &str = "#bfe0b4";
pub const ACCENT: &str = "#b43c00";

/// Each with the colour of its label.
const BLOCK_COLOURS: [(&str, &str); 9] = [
    ("#c7362f", PAPER),
    ("#74b7ef", INK),
    ("#ffe98f", INK),
    ("#1f7a4d", PAPER),
    ("#3a3550", PAPER),
    ("#f7b3d5", INK),
    ("#8fe3df", INK),
    ("#f59a45", INK),
    (PAPER, INK),
];

/// A horse's head on a plinth, facing left.
const HORSE: &str = "M17 55v-3q0-3 3-3h1c0-8 8-11 10-19q-3 3-8 4q-3 5-7 3q-5-2-4-6c3-5 6-11 11-15l1-7l5 5l3-6l3 7\
c11 3 13 17 11 34h1q3 0 3 3v3z";

pub type Point = (f64, f64);

pub fn rounded(x: usize, y: usize, width: usize, height: usize, radius: usize) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height).set("rx", radius)
}

/// The square of the cell whose corner is at `(x, y)`.
pub fn square((x, y): (usize, usize)) -> Rectangle {
    rounded(x + 1, y + 1, CELL - 2, CELL - 2, 7)
}

pub fn placed(group: Group, (x, y): (usize, usize)) -> Group {
    group.set("transform", format!("translate({x} {y})"))
}

/// Text that begins at `x`, on the baseline `y`.
pub fn text(words: &str, (x, y): (usize, usize), size: usize) -> Text {
    Text::new(words).set("x", x).set("y", y).set("font-size", size)
}

/// Text with its middle at `(x, y)`.
pub fn centred(words: &str, (x, y): (usize, usize), size: usize) -> Text {
    text(words, (x, y + size * 9 / 25), size).set("text-anchor", "middle")
}

/// Enough for the widest of the usual fonts, in bold.
pub fn text_width(words: &str, size: usize) -> usize {
    words.width() * size * 2 / 3
}

/// The head of an arrow, with its tip at `tip`, that points along the unit vector `way`.
pub fn arrowhead(tip: Point, way: Point, length: f64) -> Path {
    let (back, side) =
        ((tip.0 - way.0 * length, tip.1 - way.1 * length), (way.1 * length * 0.6, -way.0 * length * 0.6));
    let corners = [tip, (back.0 + side.0, back.1 + side.1), (back.0 - side.0, back.1 - side.1)];
    Path::new().set("d", through(&corners) + "z")
}

/// The data of a path through the points.
pub fn through(points: &[Point]) -> String {
    format!("M{}", points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect::<Vec<_>>().join("L"))
}

/// The mark of a goal, in the cell at the origin. Its corners show round a piece.
pub fn target() -> Group {
    let corners = "M5 17v-12h12M47 5h12v12M59 47v12h-12M17 59h-12v-12";
    Group::new()
        .add(Path::new().set("d", corners).set("fill", "none").set("stroke", INK).set("stroke-width", 4))
        .add(Circle::new().set("cx", CELL / 2).set("cy", CELL / 2).set("r", 7).set("fill", INK))
}

/// A piece in the cell at the origin. A block leaves `inset` free on each side.
pub fn piece(look: &Look, inset: usize) -> Option<Group> {
    let knight = |body, eye| {
        let horse = Path::new().set("d", HORSE).set("stroke-linejoin", "round");
        Group::new()
            .add(horse.set("fill", body).set("stroke", INK).set("stroke-width", 2))
            .add(Circle::new().set("cx", 24).set("cy", 23).set("r", 1.8).set("fill", eye))
    };
    let counter = |body, ring| {
        let circle = |radius: usize, edge| {
            Circle::new().set("cx", CELL / 2).set("cy", CELL / 2).set("r", radius).set("stroke", edge)
        };
        Group::new().set("fill", body).set("stroke-width", 2).add(circle(22, INK)).add(circle(14, ring))
    };
    Some(match look {
        Look::Empty => return None,
        Look::WhiteKnight => knight(PAPER, INK),
        Look::BlackKnight => knight(INK, PAPER),
        Look::WhiteCounter => counter(PAPER, INK),
        Look::BlackCounter => counter(INK, PAPER),
        Look::Wall => Group::new().add(square((0, 0)).set("fill", FAINT_INK)),
        // Neither fills its cell, so a goal under it still shows.
        Look::Crate => Group::new()
            .set("stroke", INK)
            .set("stroke-width", 2)
            .add(rounded(11, 11, CELL - 22, CELL - 22, 4).set("fill", "#e9b665"))
            .add(Path::new().set("d", "M18 18h28v28h-28zl28 28m0-28l-28 28").set("fill", "none")),
        Look::Player => Group::new()
            .set("fill", "#1668b8")
            .set("stroke", INK)
            .set("stroke-width", 2)
            .add(Path::new().set("d", "M15 54q0-22 17-22t17 22z"))
            .add(Circle::new().set("cx", CELL / 2).set("cy", 21).set("r", 11).set("fill", PAPER)),
        Look::Part { label, colour, around } => part(label, *colour, around),
        Look::Block(label, colour) => {
            let (fill, ink) = colour.map_or((PAPER, INK), |colour| BLOCK_COLOURS[colour % BLOCK_COLOURS.len()]);
            let side = CELL - 2 * inset;
            let size = ((side - 6) * 100 / text_width(label, 100).max(1)).clamp(4, 26);
            Group::new()
                .add(rounded(inset, inset, side, side, 10).set("fill", fill).set("stroke", INK).set("stroke-width", 2))
                .add(centred(label, (CELL / 2, CELL / 2), size).set("font-weight", "bold").set("fill", ink))
        }
    })
}

/// A cell of a block. It reaches out to the block's other cells, so that they look like one piece. The first has the label.
fn part(label: &str, colour: usize, around: &[bool; 9]) -> Group {
    let (fill, ink) = BLOCK_COLOURS[colour % BLOCK_COLOURS.len()];
    // Colour reaches a little into the next cell, to hide the seam.
    let layer = |inset: i32, overlap: i32, fill: &str| {
        let (middle, whole) = (CELL as i32 / 2, CELL as i32);
        let spans = [(-overlap, middle), (inset, whole - inset), (middle, whole + overlap)];
        let is_joined = |&place: &usize| around[place] && around[3 + place % 3] && around[place / 3 * 3 + 1];
        let rectangle = |place: usize| {
            let ((left, right), (top, bottom)) = (spans[place % 3], spans[place / 3]);
            let radius = if place == 4 { 14 - inset } else { 0 };
            rounded(0, 0, (right - left) as usize, (bottom - top) as usize, radius as usize)
                .set("x", left)
                .set("y", top)
        };
        (0..9).filter(is_joined).map(rectangle).fold(Group::new().set("fill", fill), Group::add)
    };
    let block = Group::new().add(layer(5, 0, INK)).add(layer(7, 1, fill));
    // The first colour is that of the block which the goal asks for. Rings show it in grey too.
    let ring = Circle::new().set("cx", CELL / 2).set("cy", CELL / 2).set("r", 19).set("fill", "none");
    let block = if colour == 0 { block.add(ring.set("stroke", ink).set("stroke-width", 3)) } else { block };
    let size = (44 * 100 / text_width(label, 100).max(1)).clamp(4, 26);
    match around[..4].contains(&true) {
        true => block,
        false => block.add(centred(label, (CELL / 2, CELL / 2), size).set("font-weight", "bold").set("fill", ink)),
    }
}
