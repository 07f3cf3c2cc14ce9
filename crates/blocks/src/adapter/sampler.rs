//! Random boards. Where the goal has `?`, the other blocks are random too.

use idastar::table::Build;
use idastar::{End, Puzzle, Reached, Search, Stop, set_bits};
use idastar_kit::{ByDistance, Random, Sample, SampleTable, Vary};

use super::sets;
use crate::picture::Picture;
use crate::{Blocks, Board};

const LETTERS: &str = "ABCDEFGHIJKLMNPQRSTUVWYZabcdefghijklmnpqrstuvwyz0123456789";

impl Blocks {
    /// Adds random blocks where the goal allows them: cars if there are lanes, and else squares and dominoes.
    pub(super) fn filled(&self, mut picture: Picture, random: &mut Random) -> Board {
        let (frame, cells) = (&self.frame, self.frame.all.count_ones());
        let left_empty = if self.has_lanes { cells / 5 + random.below(cells / 4 + 1) } else { (cells / 10).max(2) };
        for _ in 0..4 * cells {
            let free = picture.empty(frame) & self.goal.any;
            let mark =
                LETTERS.chars().map(String::from).find(|mark| picture.blocks.iter().all(|(taken, _)| taken != mark));
            let Some(mark) = mark.filter(|_| free != 0) else { break };
            let first = set_bits(free).nth(random.below(free.count_ones()) as usize).map_or(0, |bit| 1 << bit);
            let length = if self.has_lanes { 2 + random.below(4) / 3 } else { 1 + random.below(4).min(1) };
            let mut onward = [0; 4];
            let direction = random.below(4) as usize;
            onward[direction] = frame.inner[direction];
            let block = (1..length).fold(first, |block, _| block | frame.step(block, &onward) & free);
            // A second car in the goal's lane would be the goal's too, or stand in its way for good.
            let lane = |&(_, home): &(String, u64)| {
                frame.flood(
                    home,
                    frame.all,
                    &[0, 1, 2, 3].map(|way| frame.inner[way] * u64::from(way / 2 == direction / 2)),
                )
            };
            let is_along = |(_, home): &&(String, u64)| frame.step(*home, &onward) & home != 0;
            let is_in_lane =
                self.has_lanes && self.goal.blocks.iter().filter(is_along).map(lane).any(|lane| lane & block != 0);
            if block.count_ones() == length && picture.empty(frame).count_ones() >= left_empty + length && !is_in_lane {
                picture.blocks.push((mark, block));
            }
        }
        picture.blocks.sort_unstable();
        Board::new(self, picture).expect("it has the goal's blocks")
    }
}

impl Sample<Self> for Blocks {
    fn is_small(&self) -> bool {
        self.goal.blocks.len() == 1 && self.goal.any != 0 && self.frame.all.count_ones() <= 36
    }

    fn table(&self, memory: usize) -> Option<Box<dyn SampleTable<Board>>> {
        let neighbours = |board: &Board, visit: &mut dyn FnMut(Board)| {
            self.moves(board).for_each(|mv| visit(self.successor(board, &mv)))
        };
        let goal = Board::new(self, self.goal.clone()).ok().filter(|_| self.goal.any == 0)?;
        let (reached, end) = Reached::backward([goal], neighbours, memory, &Build::new());
        (end == End::Exhausted).then(|| Box::new(reached) as _)
    }
}

impl Vary<Self> for Blocks {
    fn solvable_like(&self, board: &Board, search: &Search<'_>) -> Result<ByDistance<Board>, Stop> {
        sets::solvable_like(board, search)
    }

    fn solvable_near(&self, solved: &Board, search: &Search<'_>) -> Result<ByDistance<Board>, Stop> {
        sets::solvable_near(solved, search)
    }

    /// Takes away up to three blocks, and fills the board up again.
    fn varied(&self, solved: &Board, random: &mut Random) -> Board {
        let mut picture = solved.picture();
        for _ in 0..(1 + random.below(3)).min(picture.blocks.len() as u32) {
            let index = random.below(picture.blocks.len() as u32) as usize;
            if picture.blocks[index].1 & !self.goal.any == 0 {
                picture.blocks.remove(index);
            }
        }
        self.filled(picture, random)
    }
}
