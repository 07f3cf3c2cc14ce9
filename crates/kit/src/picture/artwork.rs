//! The shapes and colours of the animated picture. A cell is `CELL` units square.

use svg::node::element::{Circle, Group, Path, Rectangle, Text, Use};

use crate::game::Look;

pub const CELL: usize = 64;

/// The picture brings its own background, so it suits light and dark pages alike.
pub const STYLE: &str = "\
text{font-family:ui-sans-serif,system-ui,sans-serif;text-anchor:middle;fill:#dfe5f0}\
.card{fill:#1c2333;stroke:#39445e}\
.cell{fill:#e6dfcf}.tinted{fill:#8099b5}\
.light{fill:#fffdf6;stroke:#252b3b}.dark{fill:#252b3b;stroke:#10141f}\
.light+circle{fill:#252b3b}.dark+circle{fill:#e6dfcf}\
.number{font-size:26px;font-weight:700;fill:#171c29}\
.title{font-size:20px;font-weight:700;text-anchor:start}\
.chip{fill:#2b354c}\
.name{font:14px ui-monospace,monospace}\
.lit{opacity:0;fill:none;stroke:#ffb224;stroke-width:3}\
.lit rect{fill:#ffb224;fill-opacity:.3}\
@media (prefers-reduced-motion:reduce){*{animation:none!important}}";

const BLOCK_COLOURS: [&str; 9] =
    ["#f2766b", "#5fb2f0", "#f7cb4d", "#6fcf97", "#bb96f2", "#f59ac8", "#5fd4d0", "#f5a25d", "#c3ccd9"];

/// A horse's head on a plinth, facing left.
const HORSE: &str = "M17 55v-3q0-3 3-3h1c0-8 8-11 10-19q-3 3-8 4q-3 5-7 3q-5-2-4-6c3-5 6-11 11-15l1-7l5 5l3-6l3 7\
c11 3 13 17 11 34h1q3 0 3 3v3z";

pub fn definitions() -> Path {
    Path::new().set("id", "horse").set("d", HORSE).set("stroke-width", 2).set("stroke-linejoin", "round")
}

pub fn rounded(x: usize, y: usize, width: usize, height: usize, radius: usize) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height).set("rx", radius)
}

/// The square of the cell whose corner is at `(x, y)`.
pub fn square((x, y): (usize, usize)) -> Rectangle {
    rounded(x + 1, y + 1, CELL - 2, CELL - 2, 7)
}

/// A piece in the cell at the origin.
pub fn piece(look: &Look) -> Option<Group> {
    Some(match look {
        Look::Empty => return None,
        Look::WhiteKnight | Look::BlackKnight => Group::new()
            .add(
                Use::new()
                    .set("href", "#horse")
                    .set("class", if *look == Look::BlackKnight { "dark" } else { "light" }),
            )
            .add(Circle::new().set("cx", 24).set("cy", 23).set("r", 1.8)),
        Look::Block(label, colour) => Group::new()
            .add(
                rounded(8, 8, CELL - 16, CELL - 16, 10)
                    .set("fill", BLOCK_COLOURS[colour % 9])
                    .set("stroke", "#171c29")
                    .set("stroke-width", 2),
            )
            .add(Text::new(label).set("class", "number").set("x", CELL / 2).set("y", CELL / 2 + 9)),
    })
}
