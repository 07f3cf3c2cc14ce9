//! What a picture shows in a cell.

/// What a cell holds, in a picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Look {
    /// Nothing.
    Empty,
    /// A white chess knight.
    WhiteKnight,
    /// A black chess knight.
    BlackKnight,
    /// A white counter, for a piece that is no knight.
    WhiteCounter,
    /// A black one.
    BlackCounter,
    /// A block with a short label, and the number of its colour if it has one.
    Block(String, Option<usize>),
    /// One cell of a block that may have several.
    Part {
        /// The block's label.
        label: String,
        /// The number of its colour.
        colour: usize,
        /// Which cells of the 3x3 square round this one are the block's too, in reading order.
        around: [bool; 9],
    },
    /// Whoever walks about, as in Sokoban.
    Player,
    /// What the player pushes.
    Crate,
    /// Something that never moves.
    Wall,
}
