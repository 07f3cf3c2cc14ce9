//! The blocks as front ends see them.

mod sampler;
mod sets;

use std::borrow::Cow;

use idastar::grid::Grid;
use idastar::strategy::Heuristics;
use idastar::{Solver, set_bits};
use idastar_kit::{
    AnyGame, Define, Definition, Draw, Extras, Game, Goal, Look, Message, Notation, Random, TextError, message,
};

use crate::frame::DIRECTIONS;
use crate::heuristics::has_wrong_parity;
use crate::picture::{Picture, legend};
use crate::{BlockSolver, Blocks, Board, Guide, Metric, Move};

/// The first colour is red, and is kept for the goal's blocks.
const COLOURS: usize = 9;

impl Game for Blocks {
    type Heuristic = Guide;
    const HEURISTICS: &[(&str, Guide)] = Guide::NAMED;
    const EXTRAS: Extras<Self> = Extras::NONE.draw().goal().sample().vary();

    fn solver(&self, guide: Guide, memory: usize) -> impl Solver<State = Board, Move = Move> + Sync {
        BlockSolver::new(self.clone()).guide(guide).memory(memory)
    }

    fn boxed(self) -> Box<dyn AnyGame> {
        Box::new(self)
    }

    fn notation(&self) -> Notation<'_, Board> {
        Notation::marks(self.grid(), legend(), |marks| self.read(marks).map_err(|(cell, reason)| (Some(cell), reason)))
    }

    fn write(&self, board: &Board) -> String {
        self.format(board)
    }

    fn move_name(&self, mv: &Move) -> Cow<'_, str> {
        self.name(mv).into()
    }

    fn solved_board(&self, random: &mut Random) -> Board {
        self.filled(Picture { any: 0, ..self.goal.clone() }, random)
    }

    fn has_fixed_pieces(&self) -> bool {
        self.goal.any == 0
    }

    fn why_unsolvable(&self, board: &Board) -> Option<Message> {
        let reason = || match has_wrong_parity(board) {
            true => message!(block_parity, "its parity is wrong: no moves can swap just two blocks"),
            false => message!(goal_out_of_reach, "a lane or a wall keeps the blocks from their places"),
        };
        (self.is_solvable(board) == Some(false)).then(reason)
    }

    fn why_illegal(&self, board: &Board, name: &str) -> Option<Message> {
        let name = name.to_lowercase();
        let (from, to) = name.split_once('-')?;
        let bit = |name| set_bits(self.frame.all).find(|&bit| self.cell_name(bit) == name);
        let block = |bit: usize| board.blocks().find(|&(kind, anchor, _)| kind.cells(1 << anchor) >> bit & 1 == 1);
        Some(match (bit(from).map(|bit| (bit, block(bit))), bit(to)) {
            (None, _) => message!(no_square { square = from }, "the board has no square {from}"),
            (_, None) => message!(no_square { square = to }, "the board has no square {to}"),
            (Some((_, None)), _) => message!(no_block { from }, "there is no block on {from}"),
            (Some((bit, Some((_, anchor, _)))), _) if bit != anchor => {
                message!(not_first_cell { first = self.cell_name(anchor) }, "a block is named by its first cell in reading order, here {first}")
            }
            (Some((bit, Some((kind, ..)))), Some(to))
                if self.has_lanes && self.frame.flood(1 << bit, self.frame.all, &kind.movable) >> to & 1 == 0 =>
            {
                message!(off_lane, "a car moves only along its length, and stays on the board")
            }
            _ => message!(no_way { from, to }, "the block on {from} cannot get to {to} in one move"),
        })
    }

    fn attempted_move(&self, board: &Board, from: usize, to: Option<usize>) -> Option<String> {
        let (grid, held) = (self.grid(), self.frame.bit(from));
        let (_, anchor, _) = board.blocks().find(|&(kind, anchor, _)| kind.cells(1 << anchor) >> held & 1 == 1)?;
        let [first, from, to] = [self.frame.cell(anchor), from, to?].map(|cell| grid.places()[cell]);
        let moved = grid.cell_at((first.0 + to.0).checked_sub(from.0)?, (first.1 + to.1).checked_sub(from.1)?)?;
        Some(format!("{}-{}", self.cell_name(anchor), self.cell_name(self.frame.bit(moved))))
    }

    fn heuristic_help(&self, name: &str) -> Option<Message> {
        (name == "distance").then(|| message!(block_distance_help, "h is the moves that the goal's blocks would need on an empty board, and one more for each other block that lies where they must end."))
    }

    fn move_legend(&self, _: &Board) -> Message {
        message!(block_moves, "a move names a block's first cell before and after, like b5-b4")
    }
}

impl Define for Blocks {
    const KIND: &str = "blocks";
    const KEYS: &[&str] = &["goal", "move", "lanes", "labelled"];

    fn define(definition: &Definition) -> Result<Self, TextError> {
        let goal = definition.required::<String>("goal")?;
        let puzzle = Self::new(goal.get_ref()).map_err(|error| definition.picture_error(&goal, &error))?;
        let metric =
            definition.choice("move", &[("step", Metric::Step), ("line", Metric::Line), ("path", Metric::Path)])?;
        Ok(puzzle
            .metric(metric.unwrap_or(Metric::Path))
            .lanes(definition.flag("lanes")?)
            .labelled(definition.flag("labelled")?))
    }
}

impl Goal<Self> for Blocks {
    fn picture(&self) -> String {
        self.goal.write(&self.frame)
    }

    fn with_goal(&self, picture: &str) -> Result<Self, Message> {
        Ok(Self::new(picture)?.metric(self.metric).lanes(self.has_lanes).labelled(self.is_labelled))
    }
}

impl Blocks {
    /// `is_wanted` says whether the block of this index is the one that the goal asks for.
    fn looks_of(&self, picture: &Picture, is_wanted: impl Fn(usize) -> bool) -> Vec<Look> {
        let (grid, frame) = (self.grid(), &self.frame);
        let look = |cell: usize| {
            let has = |cells: u64, cell: usize| cells >> frame.bit(cell) & 1 == 1;
            let Some(index) = picture.blocks.iter().position(|&(_, cells)| has(cells, cell)) else {
                return match (has(picture.walls, cell), has(picture.any, cell)) {
                    (true, _) => Look::Wall,
                    (_, true) => Look::Block("?".into(), None),
                    _ => Look::Empty,
                };
            };
            let ((label, cells), (row, column)) = (&picture.blocks[index], grid.places()[cell]);
            let neighbour =
                |place: usize| grid.cell_at((row + place / 3).checked_sub(1)?, (column + place % 3).checked_sub(1)?);
            let around = std::array::from_fn(|place| neighbour(place).is_some_and(|cell| has(*cells, cell)));
            Look::Part {
                label: label.clone(),
                colour: if is_wanted(index) { 0 } else { 1 + index % (COLOURS - 1) },
                around,
            }
        };
        (0..grid.places().len()).map(look).collect()
    }
}

impl Draw<Self> for Blocks {
    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn looks(&self, board: &Board) -> Vec<Look> {
        let can_get_home = board.blocks().filter(|&(kind, anchor, _)| {
            self.frame.flood(1 << anchor, self.frame.all, &kind.movable) & kind.homes != 0
        });
        let wanted: Vec<usize> = can_get_home.map(|(.., mark)| mark).collect();
        self.looks_of(&board.picture(), |index| wanted == [index])
    }

    fn shifts(&self, mv: &Move) -> Vec<(usize, usize)> {
        let moved = |bit: usize| bit + usize::from(mv.to) - usize::from(mv.from);
        set_bits(mv.cells).map(|bit| (self.frame.cell(bit), self.frame.cell(moved(bit)))).collect()
    }

    fn tinted(&self) -> Vec<usize> {
        let homes = self.goal.blocks.iter().filter(|_| self.goal.any != 0).flat_map(|&(_, cells)| set_bits(cells));
        homes.map(|bit| self.frame.cell(bit)).collect()
    }

    /// That of a lone car whose place is at an end of its lane.
    fn exit(&self) -> Option<[usize; 2]> {
        let ([(_, home)], frame) = (&self.goal.blocks[..], &self.frame) else { return None };
        let leaves = |direction: usize| {
            let last =
                set_bits(home & !frame.inner[direction]).next().filter(|_| self.has_lanes && self.goal.any != 0)?;
            let before = (1u64 << last).rotate_right(frame.strides[direction]) & home;
            Some([frame.cell(last), frame.cell(set_bits(before).next()?)])
        };
        (0..DIRECTIONS).find_map(leaves)
    }

    fn note(&self) -> Option<Message> {
        let has_one_block = self.goal.blocks.len() == 1 && self.goal.any != 0;
        match self.exit() {
            Some(_) => Some(message!(
                exit_note,
                "Drive the car with the rings to the exit. Cars move only along their length."
            )),
            None => has_one_block.then(|| message!(home_note, "Bring the block with the rings onto the dark cells.")),
        }
    }

    fn coordinates(&self) -> Option<[Vec<String>; 2]> {
        Some(self.grid().coordinates())
    }

    fn goals(&self) -> Option<(&str, Vec<Look>)> {
        Some(("goal", self.looks_of(&self.goal, |_| self.goal.blocks.len() == 1)))
    }
}
