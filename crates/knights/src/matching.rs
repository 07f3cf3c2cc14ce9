//! The cheapest matching of knights to goal squares, kept exact from move to move, as a [`Flow`] for each colour.
//!
//! A matching ignores that the empty square must come to each knight. So where the budget has no move to spare,
//! this also tests that it can, with only such moves as lower the matching's cost. If not, the estimate rises by 2.

use idastar::{Cost, Heuristic};

use crate::bitboard::{Bitboard, Square};
use crate::flow::{Flow, NOBODY, Network, Owners, flood};
use crate::{Board, Knights, Move, Piece};

/// In place of a cost, where some knight can reach no goal square.
const UNSOLVABLE: u16 = u16::MAX;

pub(crate) struct Matching;

#[derive(Clone, Copy)]
pub(crate) struct Matched {
    flows: [Flow; 2],
    owners: Owners,
    cost: u16,
    last_label: u8,
    /// A move that `cost` counts, and that the flows have not followed yet; and whether it seemed to lower the cost.
    pending: Option<(Move, bool)>,
}

fn network(puzzle: &Knights, colour: Piece) -> Network<'_> {
    Network { puzzle, goals: puzzle.goal.holding(colour, puzzle.all) }
}

/// The strongly connected component of `square`, which lies within `region`.
#[inline]
fn component_of(flow: &Flow, network: Network<'_>, owners: &Owners, square: Square, region: Bitboard) -> Bitboard {
    flow.ancestors(network, owners, square, flow.descendants(network, owners, square, region, Bitboard::NONE))
}

impl Matched {
    /// Updates the flow for a move that has been made. It may cost 2 more than it seemed to.
    #[inline]
    fn follow(&mut self, puzzle: &Knights, board: &Board, mv: Move, seemed_useful: bool) {
        let colour = board.piece(mv.to);
        let (network, flow) = (network(puzzle, colour), &mut self.flows[colour as usize % 2]);
        let rises = flow.assign(network, &mut self.owners, mv.to, mv.from.index() as u8).unwrap_or(0);
        self.cost += 2 * rises * u16::from(seemed_useful);
        if seemed_useful && rises == 0 {
            // The flow along this jump has fallen. If none is left, its component splits: into that of each end, and
            // a few squares between, which keep the old number.
            let (old, from) = (flow.component(mv.from), Bitboard::of(mv.from));
            let below = flow.descendants(network, &self.owners, mv.to, old, from);
            if !below.has(mv.from) {
                flow.label(below, &mut self.last_label);
                flow.label(flow.ancestors(network, &self.owners, mv.from, old - below), &mut self.last_label);
            }
        } else {
            // There is now flow back along this jump, which joins all components on a cycle through it.
            flow.label(component_of(flow, network, &self.owners, mv.to, puzzle.all), &mut self.last_label);
        }
    }

    /// Whether the empty squares can get to every misplaced knight by moves that lower the cost. They first enter a
    /// square when the knight that stands there now leaves it, and such moves only get fewer as they are made.
    #[inline]
    fn can_reach_all(&self, puzzle: &Knights, board: &Board) -> bool {
        let [white, black] = Piece::COLOURS.map(|colour| board.holding(colour, puzzle.all));
        let misplaced = (white - puzzle.goal.holding(Piece::White, puzzle.all)) | (black - puzzle.goal.black);
        let movers =
            |square| (self.flows[0].feeders(puzzle, square) & white) | (self.flows[1].feeders(puzzle, square) & black);
        let reached = flood(board.empty, Bitboard::NONE, movers);
        (misplaced - reached).is_empty()
    }
}

impl Heuristic<Knights> for Matching {
    type Memo = Matched;
    const LAZY: bool = true;

    fn assess(&self, puzzle: &Knights, board: &Board) -> Matched {
        let mut matched =
            Matched { flows: [Flow::EMPTY; 2], owners: [NOBODY; 64], cost: 0, last_label: 0, pending: None };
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
                let component = component_of(flow, network, owners, unlabelled.first(), unlabelled);
                flow.label(component, last_label);
                unlabelled = unlabelled - component;
            }
        }
        matched
    }

    #[inline(always)]
    fn advance(&self, puzzle: &Knights, matched: &Matched, board: &Board, mv: &Move) -> Matched {
        let is_useful = matched.flows[usize::from(board.black.has(mv.from))].feeders(puzzle, mv.to).has(mv.from);
        let cost = (matched.cost.saturating_add(1)).saturating_sub(2 * u16::from(is_useful));
        Matched { cost, pending: Some((*mv, is_useful)), ..*matched }
    }

    #[inline]
    fn refine(&self, puzzle: &Knights, matched: &mut Matched, board: &Board, budget: Cost) -> bool {
        let is_stuck =
            |matched: &Matched| budget.wrapping_sub(matched.cost.into()) < 2 && !matched.can_reach_all(puzzle, board);
        let before = matched.cost;
        // After a useful move, the parent's flows allow all that the new ones will, and often too little already.
        if matches!(matched.pending, Some((_, true))) && is_stuck(matched) {
            matched.cost += 2;
            return true;
        }
        if let Some((mv, seemed_useful)) = matched.pending.take() {
            matched.follow(puzzle, board, mv, seemed_useful);
        }
        matched.cost += 2 * u16::from(is_stuck(matched));
        matched.cost > before
    }

    #[inline(always)]
    fn estimate(&self, matched: &Matched) -> Option<Cost> {
        (matched.cost != UNSOLVABLE).then_some(matched.cost.into())
    }
}
