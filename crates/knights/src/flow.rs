//! The cheapest way to send one colour's knights to its goal squares on an empty board: a minimum-cost flow.
//!
//! The flow is kept as a matching, with *potentials* that prove it optimal. The graph of jumps is bipartite, so the
//! potentials can differ by exactly 1 along every jump, and are then just a direction for each: *downhill*. A
//! matching is optimal if each knight reaches its goal square going only downhill.
//!
//! The *residual graph* has the downhill jumps, and an arc from each goal square back to its knight. A jump is part
//! of some optimal flow exactly if it is downhill and lies within a strongly connected component of that graph.

use std::hint::select_unpredictable;

use crate::bitboard::{Bitboard, Square};
use crate::connectivity::Stride;
use crate::{Knights, Move};

/// For each goal square, of either colour, the square of the knight that is matched to it.
pub(crate) type Owners = [u8; 64];

/// The owner of a goal square that has none yet.
pub(crate) const NOBODY: u8 = u8::MAX;
const LABEL_BITS: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Flow {
    /// The bit worth 2 of each square's potential. The bit worth 1 is whether the square is light.
    high: Bitboard,
    /// Each square's component as a number, one bit of it in each set; 0 for a square that is alone. Several components
    /// may share a number. That only makes a jump look useful until it is tried.
    labels: [Bitboard; LABEL_BITS],
}

/// One colour's view of the puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Network<'a> {
    pub puzzle: &'a Knights,
    pub goals: Bitboard,
}

impl Flow {
    pub const EMPTY: Self = Self { high: Bitboard::NONE, labels: [Bitboard::NONE; LABEL_BITS] };

    /// The squares one jump from `square` whose potential is 1 less.
    #[inline(always)]
    pub fn downhill(&self, puzzle: &Knights, square: Square) -> Bitboard {
        puzzle.jumps.from(square) & (self.high ^ Bitboard::ALL.when((self.high ^ puzzle.graph.light).has(square)))
    }

    #[inline(always)]
    pub fn uphill(&self, puzzle: &Knights, square: Square) -> Bitboard {
        puzzle.jumps.from(square) - self.downhill(puzzle, square)
    }

    /// The squares in the same component as `square`, unless it is alone.
    #[inline(always)]
    pub fn component(&self, square: Square) -> Bitboard {
        let labelled = self.labels.iter().fold(Bitboard::NONE, |labelled, &bit| labelled | bit);
        self.labels
            .iter()
            .fold(labelled, |same, &bit| same & select_unpredictable(bit.has(square), bit, bit ^ Bitboard::ALL))
    }

    /// The squares from which a jump to `square` is part of an optimal flow.
    #[inline(always)]
    pub fn feeders(&self, puzzle: &Knights, square: Square) -> Bitboard {
        self.uphill(puzzle, square) & self.component(square)
    }

    /// Among the jumps of one stride, the squares where those of an optimal flow begin: to a higher square, and to a lower.
    #[inline(always)]
    pub fn tails(&self, puzzle: &Knights, stride: Stride) -> [Bitboard; 2] {
        let changes = |bit: Bitboard| bit ^ stride.down(bit);
        let labelled = self.labels.iter().fold(Bitboard::NONE, |labelled, &bit| labelled | bit);
        let within = self.labels.iter().fold(stride.lower_ends & labelled, |same, &bit| same - changes(bit));
        let is_downhill = changes(self.high) ^ puzzle.graph.light;
        [within & is_downhill, stride.up(within - is_downhill)]
    }

    /// Matches `knight`, by an augmenting path to a goal square whose owner is `former`. Returns how often the
    /// potentials had to rise, each of which makes the flow cost 2 more, or `None` if no such square is in reach.
    #[inline]
    pub fn assign(&mut self, network: Network<'_>, owners: &mut Owners, knight: Square, former: u8) -> Option<u16> {
        let (mut rises, mut before) = (0, Bitboard::NONE);
        while let Some(reached) = self.augment(network, owners, knight, former) {
            if std::mem::replace(&mut before, reached) == reached {
                return None;
            }
            // Every jump out of the reached squares was uphill. Raising them by 2 turns those, and no others.
            (self.high, rises) = (self.high ^ reached, rises + 1);
        }
        Some(rises)
    }

    /// Follows a jump that is in no optimal flow. The knight keeps its goal square, by going back first.
    #[inline(always)]
    pub fn follow_detour(&mut self, network: Network<'_>, owners: &mut Owners, from: Square, to: Square) {
        if self.downhill(network.puzzle, from).has(to) {
            // The way back must be downhill, so all that `to` reaches is raised. `from` is not among that.
            self.high = self.high ^ self.descendants(network, owners, Bitboard::of(to), Bitboard::ALL, Bitboard::NONE);
        }
        let (from, to) = (from.index() as u8, to.index() as u8);
        owners.iter_mut().for_each(|owner| *owner = if *owner == from { to } else { *owner });
    }

    /// Searches the residual graph from `knight`, and rematches along the path if it finds one. If not, returns all
    /// that it reached.
    #[inline]
    fn augment(&self, network: Network<'_>, owners: &mut Owners, knight: Square, former: u8) -> Option<Bitboard> {
        // For each goal square reached, the one whose owner leads there, or itself if `knight` does.
        let mut via = [0; 64];
        let (mut reached, mut unvisited_goals, mut source, mut through) =
            (Bitboard::NONE, Bitboard::NONE, knight, None);
        loop {
            let mut frontier = Bitboard::of(source);
            let before = reached;
            reached = reached | frontier;
            while let Some(square) = frontier.next() {
                via[square.index()] = through.unwrap_or(square).index() as u8;
                if owners[square.index()] == former && network.goals.has(square) {
                    let mut goal = square.index();
                    while usize::from(via[goal]) != goal {
                        let earlier = usize::from(via[goal] % 64);
                        (owners[goal], goal) = (owners[earlier], earlier);
                    }
                    owners[goal] = knight.index() as u8;
                    return None;
                }
                let fresh = self.downhill(network.puzzle, square) - reached;
                (reached, frontier) = (reached | fresh, frontier | fresh);
            }
            unvisited_goals = unvisited_goals | ((reached - before) & network.goals);
            let owner = |goal: Square| Square::new(owners[goal.index()].into());
            let Some(goal) = unvisited_goals.find(|&goal| !reached.has(owner(goal))) else { return Some(reached) };
            (source, through) = (owner(goal), Some(goal));
        }
    }

    /// The squares of `region` that `sources` reach in the residual graph. It may stop once it has `target`.
    #[inline]
    pub fn descendants(
        &self,
        network: Network<'_>,
        owners: &Owners,
        sources: Bitboard,
        region: Bitboard,
        target: Bitboard,
    ) -> Bitboard {
        flood(sources, target, |square| {
            let owner = Bitboard::of(Square::new(owners[square.index()].into())).when(network.goals.has(square));
            (self.downhill(network.puzzle, square) | owner) & region
        })
    }

    /// The squares of `region` that reach `sinks` in the residual graph.
    #[inline]
    pub fn ancestors(&self, network: Network<'_>, owners: &Owners, sinks: Bitboard, region: Bitboard) -> Bitboard {
        // A square with no knight has a sink, which adds nothing.
        let mut homes = [sinks.first(); 64];
        (network.goals & region).for_each(|goal| homes[usize::from(owners[goal.index()] % 64)] = goal);
        flood(sinks, Bitboard::NONE, |square| {
            (self.uphill(network.puzzle, square) | Bitboard::of(homes[square.index()])) & region
        })
    }

    /// The same potentials, with every downhill jump counted as part of an optimal flow.
    #[inline(always)]
    pub fn as_one_component(&self) -> Self {
        Self { high: self.high, labels: [Bitboard::ALL; LABEL_BITS] }
    }

    /// Numbers the strongly connected component of `square`, which lies within `region`, and returns it.
    #[inline]
    pub fn label_component(
        &mut self,
        network: Network<'_>,
        owners: &Owners,
        square: Square,
        region: Bitboard,
        last_label: &mut u8,
    ) -> Bitboard {
        let below = self.descendants(network, owners, Bitboard::of(square), region, Bitboard::NONE);
        let component = self.ancestors(network, owners, Bitboard::of(square), below);
        self.label(component, last_label);
        component
    }

    /// Follows a fall in the flow along a jump. If none is left, its component splits: into that of each end, and
    /// a few squares between, which keep the old number.
    #[inline(always)]
    pub fn split_components(&mut self, network: Network<'_>, owners: &Owners, jump: Move, last_label: &mut u8) {
        let (old, from) = (self.component(jump.from), Bitboard::of(jump.from));
        let below = self.descendants(network, owners, Bitboard::of(jump.to), old, from);
        if !below.has(jump.from) {
            self.label(below, last_label);
            self.label(self.ancestors(network, owners, from, old - below), last_label);
        }
    }

    /// Gives a component a new number.
    #[inline]
    fn label(&mut self, members: Bitboard, last_label: &mut u8) {
        let is_alone = members.0 & members.0.wrapping_sub(1) == 0;
        *last_label = if is_alone { *last_label } else { *last_label % ((1 << LABEL_BITS) - 1) + 1 };
        for (bit, set) in self.labels.iter_mut().enumerate() {
            *set = (*set - members) | members.when(!is_alone && *last_label >> bit & 1 == 1);
        }
    }
}

/// All that `sources` lead to, step by step. It stops early once it has a square of `target`.
#[inline(always)]
pub(crate) fn flood(sources: Bitboard, target: Bitboard, step: impl Fn(Square) -> Bitboard) -> Bitboard {
    let (mut reached, mut frontier) = (sources, sources);
    while let Some(square) = frontier.next().filter(|_| (reached & target).is_empty()) {
        let onward = step(square);
        (reached, frontier) = (reached | onward, frontier | (onward - reached));
    }
    reached
}
