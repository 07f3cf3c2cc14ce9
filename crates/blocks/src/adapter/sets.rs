//! The solvable positions of one set of blocks, found on the compact states.

use idastar::{End, Puzzle, Reached, Search, Stop, breadth_first, set_bits};
use idastar_kit::ByDistance;

use crate::Board;
use crate::position::{Kind, MOST_PLANES, Position, Rules, USUAL_PLANES};
use crate::traffic::Traffic;

/// Every move can be taken back, so a position's predecessors are its successors.
fn from_goals<P: Puzzle>(rules: &P, goals: Vec<P::State>, search: &Search<'_>) -> Result<Reached<P::State>, Stop> {
    Reached::from_goals(
        goals,
        |state, visit| rules.moves(state).for_each(|mv| visit(rules.successor(state, &mv))),
        search,
    )
}

fn connected<P: Puzzle>(rules: &P, start: &P::State, search: &Search<'_>) -> Result<Reached<P::State>, Stop> {
    let mut goals = Vec::new();
    let note_goal = |state: &P::State| {
        goals.extend(rules.is_goal(state).then(|| state.clone()));
        false
    };
    match breadth_first(rules, start, search, note_goal).1 {
        End::Stopped(reason) => Err(reason),
        _ => from_goals(rules, goals, search),
    }
}

pub fn solvable_near(solved: &Board, search: &Search<'_>) -> Result<ByDistance<Board>, Stop> {
    let (board, layout) = (solved.clone(), &solved.set.layout);
    Ok(if let Some(traffic) = Traffic::of(solved) {
        let reached = connected(&traffic, &traffic.start, search)?;
        ByDistance::new(reached, move |cars| board.at(Traffic::of(&board).expect("it has lanes").position(cars)))
    } else if let Some(start) = solved.position.narrowed(layout) {
        let reached = connected(&solved.rules::<USUAL_PLANES>(), &start, search)?;
        ByDistance::new(reached, move |position| board.at(position.widened()))
    } else {
        ByDistance::new(connected(&solved.rules(), &solved.position, search)?, move |&position| board.at(position))
    })
}

pub fn solvable_like(board: &Board, search: &Search<'_>) -> Result<ByDistance<Board>, Stop> {
    let (rules, layout) = (board.rules(), &board.set.layout);
    let mut blocks = Vec::new();
    for (number, (kind, anchors)) in (1..).zip(rules.kinds(board.position)) {
        let mut homes = kind.homes;
        for range in set_bits(anchors).map(|anchor| board.range(kind, anchor)) {
            let home = set_bits(homes & range).next().map(|home| 1 << home);
            homes &= !home.unwrap_or(0);
            blocks.push(Block { number, kind, range: home.unwrap_or(range) });
        }
    }
    blocks.sort_by_key(|block| (block.range.count_ones(), block.number, block.range));
    let mut packer = Packer { rules: &rules, search, goals: Vec::new(), tries: 0 };
    packer.place(&blocks, Position([0; MOST_PLANES]), layout.walls | layout.cleared, 0)?;
    let (reached, board) = (from_goals(&rules, packer.goals, search)?, board.clone());
    Ok(ByDistance::new(reached, move |&position| board.at(position)))
}

/// A block that is to be placed on one of the anchors of its `range`.
#[derive(PartialEq)]
struct Block<'a> {
    number: usize,
    kind: &'a Kind,
    range: u64,
}

/// Lists the solved positions of a set.
struct Packer<'a> {
    rules: &'a Rules<'a, MOST_PLANES>,
    search: &'a Search<'a>,
    goals: Vec<Position<MOST_PLANES>>,
    tries: usize,
}

impl Packer<'_> {
    /// Blocks that are alike take their anchors in rising order, from `lowest` on, so that no position comes twice.
    fn place(
        &mut self,
        blocks: &[Block<'_>],
        position: Position<MOST_PLANES>,
        taken: u64,
        lowest: usize,
    ) -> Result<(), Stop> {
        let Some((block, rest)) = blocks.split_first() else {
            self.goals.extend(self.rules.is_goal(&position).then_some(position));
            return Ok(());
        };
        self.tries += 1;
        if self.tries.is_multiple_of(1024) {
            self.search.check_interrupts()?;
            // A set with so many ways to begin has too many positions for the memory too.
            if self.tries.max(4 * size_of_val(&self.goals[..])) > self.search.memory_limit() {
                return Err(Stop::Memory);
            }
        }
        for anchor in
            set_bits(block.range).filter(|&anchor| anchor >= lowest && block.kind.cells(1 << anchor) & taken == 0)
        {
            let mut placed = position;
            placed.toggle(block.number, 1 << anchor);
            self.place(
                rest,
                placed,
                taken | block.kind.cells(1 << anchor),
                if rest.first() == Some(block) { anchor } else { 0 },
            )?;
        }
        Ok(())
    }
}

impl Board {
    /// The anchors that a block could reach if there were no others.
    fn range(&self, kind: &Kind, anchor: usize) -> u64 {
        let frame = &self.set.layout.frame;
        frame.flood(1 << anchor, frame.all, &kind.movable)
    }

    /// The same blocks in another position. Each keeps its mark, and stays in its lane.
    fn at(&self, position: Position<MOST_PLANES>) -> Self {
        let mut marks = [0; 64];
        for (kind, anchor, _) in self.blocks() {
            let new = set_bits(position.anchors(kind) & self.range(kind, anchor)).find(|&new| marks[new] == 0);
            marks[new.expect("the position has the same blocks")] = self.marks[anchor];
        }
        Self { position, marks, ..self.clone() }
    }
}
