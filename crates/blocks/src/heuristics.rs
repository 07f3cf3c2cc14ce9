//! The heuristics. Few positions and many ways between them are usual here, so the search begins breadth-first.

use idastar::strategy::{Heuristics, Job, List, Representation, Stage, Strategy};
use idastar::{Blind, Cost, Heuristic, set_bits};

use crate::position::{Layout, MOST_PLANES, Position, Rules};
use crate::traffic::Traffic;
use crate::{Blocks, Board, Move};

idastar::guides! {
    /// The moves that the goal's blocks need in an empty frame, and one for each other block that is in their place.
    Distance = "distance",
}

/// Solves boards of one sliding-block puzzle.
pub type BlockSolver = Strategy<Blocks>;

/// Breadth-first search takes about a third of a second for this many nodes. Until then, it is quicker without a heuristic.
const BLIND_NODES: u64 = 20_000_000;

impl Heuristics for Blocks {
    type Guide = Guide;

    fn heuristics(&self, list: &mut impl List<Self>) {
        list.push(Stage::new(Guide::None, |_| Compact { is_guided: false }).breadth_first().with_transpositions());
        list.push(
            Stage::new(Guide::Distance, |_| Compact { is_guided: true })
                .after(BLIND_NODES)
                .breadth_first()
                .with_transpositions(),
        );
    }

    fn is_solvable(&self, board: &Board) -> Option<bool> {
        let Layout { frame, walls, cleared, .. } = &board.set.layout;
        let mut kinds = board.rules().kinds(board.position);
        let is_cut_off = kinds.any(|(kind, anchors)| kind.homes & !frame.flood(anchors, frame.all, &kind.movable) != 0);
        (is_cut_off || walls & cleared != 0 || has_wrong_parity(board)).then_some(false)
    }
}

/// Whether the board is a sliding-tile puzzle that cannot be solved. With one empty cell, each move swaps it with a block. That
/// changes the parity of the arrangement, and also the empty cell's colour on a chessboard.
pub(crate) fn has_wrong_parity(board: &Board) -> bool {
    let Layout { frame, walls, .. } = &board.set.layout;
    let (free, mut homes) = (frame.all & !walls, [0; 64]);
    let (mut empty, mut empty_in_goal) = (free, free);
    for (kind, anchors) in board.rules().kinds(board.position) {
        if [anchors, kind.cells(anchors), kind.homes].iter().any(|cells| cells.count_ones() != 1) {
            return false;
        }
        homes[anchors.trailing_zeros() as usize] = kind.homes.trailing_zeros() as usize;
        (empty, empty_in_goal) = (empty & !anchors, empty_in_goal & !kind.homes);
    }
    if empty.count_ones() != 1 || empty_in_goal.count_ones() != 1 {
        return false;
    }
    let [empty, empty_in_goal] = [empty, empty_in_goal].map(|cell| cell.trailing_zeros() as usize);
    homes[empty] = empty_in_goal;
    let earlier_and_greater = |cell| set_bits(free).filter(|&other| other < cell && homes[other] > homes[cell]).count();
    let [(column, rank), (home_column, home_rank)] = [empty, empty_in_goal].map(|cell| frame.place(cell));
    (set_bits(free).map(earlier_and_greater).sum::<usize>() + column + rank + home_column + home_rank) % 2 == 1
}

/// Searches on bare positions, with [`Distance`] or with no heuristic.
struct Compact {
    is_guided: bool,
}

impl Representation<Blocks> for Compact {
    fn with_rules<J: Job<Move>>(&self, _: &Blocks, start: &Board, job: J) -> J::Output {
        let layout = &start.set.layout;
        if !self.is_guided
            && let Some(traffic) = Traffic::of(start)
        {
            return job.run(&traffic, &Blind, &traffic.start);
        }
        let distance = Distance(self.is_guided.then(|| homes(layout)));
        match start.position.narrowed(layout) {
            Some(position) => job.run(&start.rules(), &distance, &position),
            None => job.run(&start.rules::<MOST_PLANES>(), &distance, &start.position),
        }
    }
}

/// A place where the goal wants a block.
struct Home {
    /// An index into the layout's kinds.
    kind: usize,
    /// The anchors from which it is more than 0, 1, 2 and so on moves away in an empty frame.
    beyond: Vec<u64>,
}

fn homes(Layout { frame, kinds, ranges, .. }: &Layout) -> Vec<Home> {
    let home = |index: usize, bit: usize| {
        let one_move = |from: usize| frame.flood(1 << from, ranges[from], &kinds[index].movable);
        let wider = |&near: &u64| {
            Some(set_bits(near).fold(near, |near, from| near | one_move(from))).filter(|&wider| wider != near)
        };
        Home { kind: index, beyond: std::iter::successors(Some(1 << bit), wider).map(|near| !near).collect() }
    };
    kinds.iter().enumerate().flat_map(|(index, kind)| set_bits(kind.homes).map(move |bit| home(index, bit))).collect()
}

/// Each home needs a block of its own, which is no nearer than the nearest. A block of any other kind that lies on a home, or
/// where the goal must be empty, has to move too.
struct Distance(Option<Vec<Home>>);

impl<const PLANES: usize> Heuristic<Rules<'_, PLANES>> for Distance {
    type Memo = Cost;
    const INCREMENTAL: bool = false;

    #[inline]
    fn evaluate(&self, rules: &Rules<'_, PLANES>, position: &Position<PLANES>) -> Cost {
        self.0.as_ref().map_or(0, |homes| moves_needed(homes, rules, *position))
    }

    #[inline]
    fn estimate(&self, moves: &Cost) -> Option<Cost> {
        Some(*moves)
    }
}

#[inline(never)]
fn moves_needed<const PLANES: usize>(homes: &[Home], rules: &Rules<'_, PLANES>, position: Position<PLANES>) -> Cost {
    let nearest = |home: &Home| {
        let anchors = position.anchors(&rules.0.kinds[home.kind]);
        home.beyond.iter().take_while(|&&far| anchors & !far == 0).count()
    };
    let needed = rules.0.kinds.iter().fold(rules.0.cleared, |needed, kind| needed | kind.cells(kind.homes));
    let others = rules.kinds(position).filter(|(kind, _)| kind.homes == 0);
    let in_the_way =
        others.map(|(kind, anchors)| set_bits(anchors).filter(|bit| kind.cells(1 << bit) & needed != 0).count());
    (homes.iter().map(nearest).sum::<usize>() + in_the_way.sum::<usize>()) as Cost
}
