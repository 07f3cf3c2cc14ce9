//! The cheapest matching of knights to goal squares, kept exact from move to move, as a [`Flow`] for each colour.
//!
//! A move is *useful* if it lowers the matching's cost by 1. Any other is a *detour*, and raises it by 1.
//!
//! A matching ignores that the empty square must come to each knight. So where the budget has no move to spare,
//! this also tests that it can, by useful moves. If not, the estimate rises by 2. Where there is room for one detour,
//! it notes which [detours](crate::detours) could help.

use arrayvec::ArrayVec;
use idastar::{Cost, Heuristic};

use crate::bitboard::{Bitboard, Square};
use crate::detours::Detours;
use crate::flow::{Flow, NOBODY, Network, Owners, flood};
use crate::{Board, Knights, Move, Piece};

/// In place of a cost, where some knight can reach no goal square.
const UNSOLVABLE: u16 = u16::MAX;

pub(crate) struct Matching;

/// The small fields stand between the large ones, so that a copy is two short runs. One long run would be a call to `memcpy`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Matched {
    flows: [Flow; 2],
    /// For each colour; set once a deadlock is seen, until the next detour.
    detours: [Detours; 2],
    cost: u16,
    last_label: u8,
    /// A move that `cost` counts, and that the flows have not followed yet; and whether it seemed to lower the cost.
    pending: Option<(Move, bool)>,
    owners: Owners,
}

fn network(puzzle: &Knights, colour: Piece) -> Network<'_> {
    Network { puzzle, goals: puzzle.goal.holding(colour, puzzle.all) }
}

/// The misplaced knights that the empty squares cannot get to by useful moves. They first enter a
/// square when the knight that stands there now leaves it, and useful moves only get fewer as they are made.
#[inline]
fn stranded(flows: [&Flow; 2], puzzle: &Knights, board: &Board) -> Bitboard {
    let [white, black] = Piece::COLOURS.map(|colour| board.holding(colour, puzzle.all));
    let misplaced = (white - puzzle.goal.holding(Piece::White, puzzle.all)) | (black - puzzle.goal.black);
    let mut movers = ArrayVec::<_, 64>::new();
    for &stride in &puzzle.graph.strides {
        let ([white_up, white_down], [black_up, black_down]) =
            (flows[0].tails(puzzle, stride), flows[1].tails(puzzle, stride));
        movers.push((stride, (white_up & white) | (black_up & black), (white_down & white) | (black_down & black)));
    }
    let (mut reached, mut before) = (board.empty, Bitboard::NONE);
    while reached != before {
        before = reached;
        for &(stride, going_up, going_down) in &movers {
            reached = reached | (stride.down(reached) & going_up) | (stride.up(reached) & going_down);
        }
    }
    misplaced - reached
}

impl Matched {
    /// Whether the budget has no move to spare, and these flows leave a knight [stranded].
    #[inline(always)]
    fn is_stuck(&self, flows: [&Flow; 2], puzzle: &Knights, board: &Board, budget: Cost) -> bool {
        budget.wrapping_sub(self.cost.into()) < 2 && !stranded(flows, puzzle, board).is_empty()
    }

    /// Updates the flow for a move that has been made. It may cost 2 more than it seemed to.
    /// Says whether the board is stuck, and stops as soon as it is known to be past the budget.
    #[inline]
    fn follow(&mut self, puzzle: &Knights, board: &Board, (mv, seemed_useful): (Move, bool), budget: Cost) -> bool {
        // After a useful move, the parent's flows allow all that the new ones will, and often too little already.
        if seemed_useful && self.is_stuck(self.flows.each_ref(), puzzle, board, budget) {
            return true;
        }
        let piece = board.piece(mv.to);
        let (colour, network) = (piece as usize % 2, network(puzzle, piece));
        let flow = &mut self.flows[colour];
        if seemed_useful {
            let rises = flow.assign(network, &mut self.owners, mv.to, mv.from.index() as u8).unwrap_or(0);
            self.cost += 2 * rises;
            if rises == 0 {
                flow.split_components(network, &self.owners, mv, &mut self.last_label);
            }
            if rises == 0 || Cost::from(self.cost) > budget {
                return false;
            }
        } else {
            flow.follow_detour(network, &mut self.owners, mv.from, mv.to);
        }
        // Most detours are stuck even if every downhill jump were useful, and that test needs no components.
        let (relaxed, mut flows) = (flow.as_one_component(), self.flows.each_ref());
        flows[colour] = &relaxed;
        if self.is_stuck(flows, puzzle, board, budget) {
            return true;
        }
        self.detours = [Detours::ANY; 2];
        // There is now flow back along this jump, which joins all components on a cycle through it.
        self.flows[colour].label_component(network, &self.owners, mv.to, puzzle.all, &mut self.last_label);
        self.is_stuck(self.flows.each_ref(), puzzle, board, budget)
    }

    /// Looks for a *deadlock*: a set of knights, one of them misplaced, whose useful moves all lead to each other's squares.
    #[inline(never)]
    fn limit_detours(&mut self, puzzle: &Knights, board: &Board) {
        let useful_moves = |square| {
            let flow = &self.flows[usize::from(board.black.has(square))];
            flow.downhill(puzzle, square) & flow.component(square)
        };
        let deadlocks = stranded(self.flows.each_ref(), puzzle, board)
            .map(|knight| flood(Bitboard::of(knight), Bitboard::NONE, useful_moves));
        if let Some(deadlock) = deadlocks.min_by_key(|deadlock| deadlock.len()) {
            self.detours = Piece::COLOURS.map(|colour| {
                let (flow, knights) = (&self.flows[colour as usize % 2], board.holding(colour, puzzle.all) & deadlock);
                Detours::breaking(deadlock, knights, flow, network(puzzle, colour), &self.owners)
            });
        }
    }
}

impl Heuristic<Knights> for Matching {
    type Memo = Matched;

    fn evaluate(&self, puzzle: &Knights, board: &Board) -> Matched {
        let mut matched = Matched {
            flows: [Flow::EMPTY; 2],
            owners: [NOBODY; 64],
            detours: [Detours::ANY; 2],
            cost: 0,
            last_label: 0,
            pending: None,
        };
        let Matched { flows, owners, cost, last_label, .. } = &mut matched;
        for (colour, flow) in Piece::COLOURS.into_iter().zip(flows) {
            let (network, knights) = (network(puzzle, colour), board.holding(colour, puzzle.all));
            let is_matched = { knights }.all(|knight| flow.assign(network, owners, knight, NOBODY).is_some());
            if !is_matched || knights.len() != network.goals.len() {
                return Matched { cost: UNSOLVABLE, ..matched };
            }
            let distance = |goal: Square| u16::from(puzzle.graph.distances(goal)[usize::from(owners[goal.index()])]);
            *cost += network.goals.map(distance).sum::<u16>();
            let mut unlabelled = puzzle.all;
            while unlabelled != Bitboard::NONE {
                unlabelled =
                    unlabelled - flow.label_component(network, owners, unlabelled.first(), unlabelled, last_label);
            }
        }
        matched
    }

    #[inline(always)]
    fn advance(&self, puzzle: &Knights, matched: &Matched, board: &Board, mv: &Move) -> Matched {
        let colour = usize::from(board.black.has(mv.from));
        let flow = &matched.flows[colour];
        let is_useful = flow.feeders(puzzle, mv.to).has(mv.from);
        let is_futile = flow.downhill(puzzle, mv.to).has(mv.from) & !matched.detours[colour].allows(*mv);
        let cost = matched.cost.saturating_add(1 + 2 * u16::from(is_futile)).saturating_sub(2 * u16::from(is_useful));
        Matched { cost, pending: Some((*mv, is_useful)), ..*matched }
    }

    #[inline]
    fn refine(&self, puzzle: &Knights, matched: &mut Matched, board: &Board, budget: Cost) -> bool {
        let before = matched.cost;
        let is_stuck = match matched.pending.take() {
            Some(pending) => matched.follow(puzzle, board, pending, budget),
            None => matched.is_stuck(matched.flows.each_ref(), puzzle, board, budget),
        };
        matched.cost += 2 * u16::from(is_stuck);
        if (2..4).contains(&budget.wrapping_sub(matched.cost.into())) && matched.detours[0] == Detours::ANY {
            matched.limit_detours(puzzle, board);
        }
        matched.cost > before
    }

    #[inline(always)]
    fn estimate(&self, matched: &Matched) -> Option<Cost> {
        (matched.cost != UNSOLVABLE).then_some(matched.cost.into())
    }
}
