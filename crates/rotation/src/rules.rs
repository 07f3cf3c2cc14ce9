//! A rotation puzzle: its cells, its lines and its targets.

use std::array::from_fn;

use idastar::grid::{Grid, Marks, SyntaxError};
use idastar::{Message, MovePairs, message, set_bits};

use crate::pull::Pull;
use crate::{Board, classic};

/// A puzzle in which lines of blocks are pulled round until one symbol covers all the targets.
/// Move order is the order of the lines' names.
#[derive(Clone, Debug)]
pub struct Rotation {
    grid: Grid,
    pub(crate) targets: u64,
    pub(crate) lines: Vec<Line>,
    pub(crate) pulls: Vec<Pull>,
    pub(crate) pairs: MovePairs,
    /// Groups of cells that hold targets, and that no block enters or leaves, each with the number of its targets.
    orbits: Vec<(u64, u32)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    name: String,
    cells: Vec<usize>,
    pub push: Pull,
}

/// The pull of one line. [`Rotation::name`] writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    #[inline(always)]
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// Why a description is not a puzzle. Lines count from 0, in the order given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DefinitionError {
    /// The picture of the layout is at fault.
    #[error(transparent)]
    Layout(#[from] SyntaxError),
    /// There are no lines, or too many.
    #[error(transparent)]
    Lines(Message),
    /// One line is at fault.
    #[error("{message}")]
    Line {
        /// Which line.
        line: usize,
        /// Which of its cells, from 0, unless the fault is in the whole.
        position: Option<usize>,
        /// What is wrong.
        message: Message,
    },
}

impl Rotation {
    /// The most lines that a puzzle has.
    pub const MAX_LINES: usize = 256;

    /// The Rotation Game of UVa 1343.
    pub fn classic() -> Self {
        Self::new(classic::LAYOUT, classic::LINES).expect("the classic layout is well formed")
    }

    /// A puzzle of up to 64 cells. In the layout `.` is a cell, `X` a target and `#` a hole, and
    /// rows end at a newline or `/`. Each line has a name and cells, which count from 0 in reading
    /// order. Its move takes each block one step toward the first cell, and the first to the last.
    ///
    /// # Errors
    /// If the layout or a line is malformed.
    pub fn new<N: Into<String>, C: Into<Vec<usize>>>(
        layout: &str,
        lines: impl IntoIterator<Item = (N, C)>,
    ) -> Result<Self, DefinitionError> {
        let (grid, targets) = read_layout(layout)?;
        let mut named: Vec<(String, Vec<usize>)> =
            lines.into_iter().map(|(name, cells)| (name.into(), cells.into())).collect();
        check_lines(&named, grid.places().len())?;
        named.sort_unstable();

        let pulls: Vec<Pull> = named.iter().map(|(_, cells)| Pull::along(cells)).collect();
        let lines = named
            .into_iter()
            .zip(&pulls)
            .map(|((name, cells), pull)| Line { name, cells, push: pull.inverse() })
            .collect();
        // A move's effect is where it takes each cell.
        let effects: Vec<[u8; 64]> = pulls.iter().map(|pull| from_fn(|cell| pull.destination(cell) as u8)).collect();
        let then = |first: &[u8; 64], second: &[u8; 64]| first.map(|cell| second[usize::from(cell)]);
        let pairs = MovePairs::new(&effects, &from_fn(|cell| cell as u8), then);
        let mut orbits: Vec<u64> = set_bits(targets).map(|target| orbit(&pulls, 1 << target)).collect();
        orbits.sort_unstable();
        orbits.dedup();
        let orbits = orbits.into_iter().map(|orbit| (orbit, (targets & orbit).count_ones())).collect();
        Ok(Self { grid, targets, lines, pulls, pairs, orbits })
    }

    /// The shape of the board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The target cells, in order.
    pub fn targets(&self) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.targets)
    }

    /// Every move, in order. All are legal on every board.
    pub fn lines(&self) -> impl Iterator<Item = Move> + use<> {
        self.lines_from(0)
    }

    #[inline(always)]
    pub(crate) fn lines_from(&self, first: usize) -> impl Iterator<Item = Move> + use<> {
        (first..self.lines.len()).map(Move::new)
    }

    /// The name of a move's line.
    #[inline]
    pub fn name(&self, mv: Move) -> &str {
        &self.lines[mv.index()].name
    }

    /// The cells of a move's line.
    pub fn cells_of(&self, mv: Move) -> &[usize] {
        &self.lines[mv.index()].cells
    }

    /// The symbol that covers the targets after `moves`, if one does.
    #[inline]
    pub fn centre(&self, board: &Board, moves: &[Move]) -> Option<u8> {
        let sources = moves.iter().rev().fold(self.targets, |mask, mv| self.lines[mv.index()].push.apply(mask));
        board.symbols().find(|&(_, mask)| mask & sources == sources).map(|(symbol, _)| symbol)
    }

    /// Why the board is unsolvable, where counting shows it.
    pub fn obstacle(&self, board: &Board) -> Option<Message> {
        let too_few = || message!(too_few_blocks, "no symbol has enough blocks that can reach the targets");
        self.contenders(board).next().is_none().then(too_few)
    }

    /// The masks of the symbols that have enough blocks within reach of each target.
    #[inline]
    pub(crate) fn contenders(&self, board: &Board) -> impl Iterator<Item = u64> {
        let has_enough =
            |mask: &u64| self.orbits.iter().all(|&(orbit, targets)| (mask & orbit).count_ones() >= targets);
        board.masks.iter().copied().filter(has_enough)
    }

    pub(crate) fn cell_count(&self) -> u32 {
        self.grid.places().len() as u32
    }
}

fn read_layout(layout: &str) -> Result<(Grid, u64), SyntaxError> {
    let (grid, marks) = Grid::parse(layout, Marks::Characters)?;
    let mut targets = 0;
    for (cell, &mark) in marks.iter().enumerate() {
        match mark {
            "X" | "x" => targets |= 1 << cell,
            "." => {}
            _ => {
                return Err(SyntaxError::new(
                    layout,
                    mark,
                    Message::unexpected(mark, message!(layout_marks, ". (cell), X (target) or # (no cell)")),
                ));
            }
        }
    }
    if targets == 0 {
        Err(SyntaxError::new(layout, marks[0], message!(no_target, "the layout has no target cell (`X`)")))
    } else {
        Ok((grid, targets))
    }
}

fn check_lines(lines: &[(String, Vec<usize>)], cells: usize) -> Result<(), DefinitionError> {
    if !(1..=Rotation::MAX_LINES).contains(&lines.len()) {
        return Err(DefinitionError::Lines(
            message!(line_count { most = Rotation::MAX_LINES }, "a puzzle has 1 to {most} lines"),
        ));
    }
    for (line, (name, members)) in lines.iter().enumerate() {
        let fault = |position, message| Err(DefinitionError::Line { line, position, message });
        // The last two code points are not characters, and XML has no way to write them.
        let is_printable = !name.contains(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'));
        if name.is_empty()
            || name.trim() != name
            || !is_printable
            || lines[..line].iter().any(|(other, _)| other == name)
        {
            return fault(
                None,
                message!(
                    line_name,
                    "a line needs a name of its own, with no control character and no space at either end"
                ),
            );
        }
        for (position, cell) in members.iter().enumerate() {
            if *cell >= cells {
                return fault(
                    Some(position),
                    message!(
                        no_such_cell { cells },
                        "there is no such cell: the layout has {cells}, counted from 1 in a definition"
                    ),
                );
            } else if members[..position].contains(cell) {
                return fault(Some(position), message!(repeated_cell, "the line repeats this cell"));
            }
        }
        if members.len() < 2 {
            return fault(None, message!(short_line, "a line needs at least two cells"));
        }
    }
    Ok(())
}

/// The cells that blocks from `reach` can get to.
fn orbit(pulls: &[Pull], reach: u64) -> u64 {
    let wider = pulls.iter().fold(reach, |wider, pull| wider | pull.apply(reach));
    if wider == reach { reach } else { orbit(pulls, wider) }
}
