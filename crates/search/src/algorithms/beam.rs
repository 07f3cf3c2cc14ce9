//! Beam search: breadth-first search that keeps only the most promising states of each depth.
//! It proves nothing, but finds good solutions far beyond the reach of IDA*.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::any_heuristic::{AnyHeuristic, AnyMemos};
use super::tree::Tree;
use crate::budget::Refusals;
use crate::{Budget, Cost, Puzzle, Search, Solution};

/// The deadline and the cancel token are checked once in this many nodes.
const CHECK_PERIOD: u64 = 1024;
/// Candidates are cut down to the best when there are this many times the width. Half of them are
/// kept, as some will turn out to be repeats.
const CANDIDATES_PER_PLACE: usize = 4;

/// What one beam search may use.
#[derive(Clone, Copy)]
pub(crate) struct BeamLimits {
    pub width: usize,
    pub depth: usize,
    /// Only a solution that costs less than this is of use.
    pub cost: Cost,
    pub nodes: u64,
}

/// Why a beam search ended.
pub(crate) enum BeamEnd<M> {
    Found(Solution<M>),
    /// No state was left, or it was stopped.
    Failed,
    TooDeep,
    OutOfMemory,
}

/// Beam search of any puzzle, with any heuristic.
pub(crate) trait AnyBeam<M> {
    /// The memory for each unit of width, in a search of this depth.
    fn bytes_per_place(&self, depth: usize) -> usize;

    /// Runs one beam, and gives its nodes too.
    fn run(&self, search: &Search<'_>, limits: BeamLimits) -> (BeamEnd<M>, u64);
}

impl<P: Puzzle> AnyBeam<P::Move> for (Tree<'_, P>, &dyn AnyHeuristic<P>) {
    fn bytes_per_place(&self, depth: usize) -> usize {
        Beam::<P>::bytes_per_place(depth, self.1.memo_bytes())
    }

    fn run(&self, search: &Search<'_>, limits: BeamLimits) -> (BeamEnd<P::Move>, u64) {
        let mut beam = Beam::new(&self.0, self.1, search, limits);
        (beam.run(search.beam_bytes), beam.nodes)
    }
}

/// A state of the beam.
struct Member<S> {
    state: S,
    cost: Cost,
}

/// A move from a member of the beam.
struct Link<M> {
    parent: u32,
    mv: M,
}

/// A move that may join the beam. It has no type of the puzzle's, so choosing the best is compiled once.
struct Candidate {
    /// The estimate, and then a pseudo-random number. Breaking ties in move order would fill the beam with
    /// the children of a few states.
    rank: (Cost, u32),
    parent: u32,
    /// Its index among the parent's moves.
    mv: u32,
}

/// Puts the best so many first, and gives the rank of the last of those.
fn bring_forward(candidates: &mut [Candidate], count: usize) -> (Cost, u32) {
    candidates.select_nth_unstable_by_key(count - 1, |candidate| candidate.rank).1.rank
}

struct Beam<'a, P: Puzzle> {
    tree: &'a Tree<'a, P>,
    memos: Box<dyn AnyMemos<P> + 'a>,
    memo_bytes: usize,
    search: &'a Search<'a>,
    limits: BeamLimits,
    members: Vec<Member<P::State>>,
    candidates: Vec<Candidate>,
    /// For each depth, how each member was reached.
    links: Vec<Vec<Link<P::Move>>>,
    seen: Seen,
    pub nodes: u64,
}

impl<'a, P: Puzzle> Beam<'a, P> {
    fn bytes_per_place(depth: usize, memo_bytes: usize) -> usize {
        let candidates = CANDIDATES_PER_PLACE * size_of::<Candidate>();
        2 * (size_of::<Member<P::State>>() + memo_bytes)
            + candidates
            + Seen::BYTES_PER_PLACE
            + depth * size_of::<Link<P::Move>>()
    }

    pub fn new(
        tree: &'a Tree<'a, P>,
        heuristic: &'a dyn AnyHeuristic<P>,
        search: &'a Search<'a>,
        limits: BeamLimits,
    ) -> Self {
        let mut members = Vec::with_capacity(limits.width);
        members.push(Member { state: tree.start.clone(), cost: 0 });
        let (candidates, seen) = (Vec::with_capacity(CANDIDATES_PER_PLACE * limits.width), Seen::new(limits.width));
        let (memos, memo_bytes) = (heuristic.memos(tree.puzzle, tree.start), heuristic.memo_bytes());
        Self { tree, memos, memo_bytes, search, limits, members, candidates, links: Vec::new(), seen, nodes: 0 }
    }

    pub fn run(&mut self, bytes: usize) -> BeamEnd<P::Move> {
        self.seen.insert(self.tree.start);
        let mut spare = Vec::with_capacity(self.limits.width);
        for depth in 1..=self.limits.depth {
            if self.limits.width * Self::bytes_per_place(depth, self.memo_bytes) > bytes {
                return BeamEnd::OutOfMemory;
            }
            if self.generate().is_none() || self.candidates.is_empty() {
                return BeamEnd::Failed;
            }
            if let Some(goal) = self.select(&mut spare) {
                return BeamEnd::Found(self.solution(goal));
            }
            std::mem::swap(&mut self.members, &mut spare);
            self.memos.next_depth();
        }
        BeamEnd::TooDeep
    }

    /// Lists the best moves from the members. `None` if a limit stops it.
    fn generate(&mut self) -> Option<()> {
        let puzzle = self.tree.puzzle;
        let kept = CANDIDATES_PER_PLACE / 2 * self.limits.width;
        let mut worst = (Cost::MAX, u32::MAX);
        self.candidates.clear();
        for (parent, member) in self.members.iter().enumerate() {
            let (last, left) = (self.links.last().map(|links| &links[parent].mv), self.limits.cost - 1 - member.cost);
            let refusals = Refusals::default();
            for (index, mv) in (0..).zip(puzzle.moves_in_any_order(&member.state, last, Budget::new(left, &refusals))) {
                self.nodes += 1;
                if self.nodes.is_multiple_of(CHECK_PERIOD)
                    && (self.nodes > self.limits.nodes || self.search.check_interrupts().is_err())
                {
                    return None;
                }
                let estimate = self.memos.estimate_after(parent, &member.state, &mv);
                let Some(estimate) = estimate.filter(|estimate| estimate.saturating_add(puzzle.cost(&mv)) <= left)
                else {
                    continue;
                };
                let rank = (estimate, (self.nodes.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32);
                if rank < worst {
                    self.candidates.push(Candidate { rank, parent: parent as u32, mv: index });
                }
                if self.candidates.len() == 2 * kept {
                    worst = bring_forward(&mut self.candidates, kept + 1);
                    self.candidates.truncate(kept);
                }
            }
        }
        Some(())
    }

    /// Makes the best new states the next members. Returns the index of a goal, if it meets one.
    fn select(&mut self, next: &mut Vec<Member<P::State>>) -> Option<usize> {
        let (puzzle, width) = (self.tree.puzzle, self.limits.width);
        let (mut links, mut rest, mut goal) = (Vec::with_capacity(width), &mut self.candidates[..], None);
        next.clear();
        // Repeats leave places over, which the next best fill.
        while next.len() < width && !rest.is_empty() && goal.is_none() {
            let wanted = (width - next.len()).max(width / 16).min(rest.len());
            bring_forward(rest, wanted);
            for candidate in rest.split_off_mut(..wanted)?.iter() {
                let (parent, refusals) = (&self.members[candidate.parent as usize], Refusals::default());
                let (last, left) = (
                    self.links.last().map(|links| &links[candidate.parent as usize].mv),
                    self.limits.cost - 1 - parent.cost,
                );
                let mv = puzzle
                    .moves_in_any_order(&parent.state, last, Budget::new(left, &refusals))
                    .nth(candidate.mv as usize)?;
                let link = Link { parent: candidate.parent, mv };
                let state = puzzle.successor(&parent.state, &link.mv);
                if next.len() == width || !self.seen.insert(&state) {
                    continue;
                }
                let estimate = self.memos.push(link.parent as usize, &parent.state, &link.mv, &state);
                if estimate == Some(0) && puzzle.is_goal(&state) {
                    goal = Some(next.len());
                }
                next.push(Member { state, cost: parent.cost + puzzle.cost(&link.mv) });
                links.push(link);
            }
        }
        self.links.push(links);
        goal
    }

    fn solution(&self, mut member: usize) -> Solution<P::Move> {
        let step = |links: &Vec<Link<P::Move>>| {
            let link = &links[member];
            member = link.parent as usize;
            link.mv.clone()
        };
        let mut moves: Vec<P::Move> = self.links.iter().rev().map(step).collect();
        moves.reverse();
        self.tree.solution(moves)
    }
}

/// Fingerprints of the states of the last few depths. A new one overwrites an old one, and two may be equal
/// by chance, but a repeat that is missed or a state that is lost only makes the beam a little worse.
struct Seen(Vec<u32>);

impl Seen {
    const SLOTS_PER_PLACE: usize = 16;
    const BYTES_PER_PLACE: usize = Self::SLOTS_PER_PLACE * size_of::<u32>();

    fn new(width: usize) -> Self {
        Self(vec![0; width * Self::SLOTS_PER_PLACE])
    }

    /// Says whether the state is new.
    #[inline]
    fn insert(&mut self, state: &impl std::hash::Hash) -> bool {
        let hash = FixedState::default().hash_one(state);
        let (slot, fingerprint) = (((hash >> 32) * self.0.len() as u64) >> 32, hash as u32 | 1);
        std::mem::replace(&mut self.0[slot as usize], fingerprint) != fingerprint
    }
}
