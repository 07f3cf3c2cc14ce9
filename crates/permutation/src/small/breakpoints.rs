//! The breakpoint bound, which is the gap heuristic of pancakes (Helmert, 2010) and the usual one for reversals and block swaps.
//!
//! Neighbours in reading order are joined by *edges*, perhaps with a fixed cell at an end. An edge whose stickers are no
//! neighbours in the goal is a *breakpoint*, and some move must break it. If no move breaks more than `k` edges, the
//! breakpoints over `k` are a lower bound.

use std::sync::Arc;

use idastar::{Budget, Cost, Heuristic, Puzzle, set_bits};

use super::Model;
use super::cell_map::{MOST_CELLS, at};
use super::labelled::Labelled;
use crate::moves::{MOST_MOVES, Move};
use crate::rules::{Board, Permutation};

type Edge = (u8, u8);
/// For each cell or label, a set of them.
type Relation = [u64; MOST_CELLS];
const WORDS: usize = MOST_MOVES / 64;
/// Moves are sifted by whether they make one, two or three good edges.
const MOST_COUNTED: usize = 3;

pub(crate) struct Breakpoints {
    model: Arc<Model>,
    edges: Vec<Edge>,
    most_broken: usize,
    /// By label, those that may come next to it in the goal.
    good: Relation,
    /// For each move and `most_broken` times: an edge that it breaks, and the cells that it makes an edge of. Spare places
    /// have the same for both.
    changes: Vec<[Edge; 2]>,
    /// Each new edge has one of these cells. It is empty unless all pieces differ.
    pivots: Vec<u8>,
    /// By pivot and another cell, the set of moves that join them, in so many words.
    joining: Vec<u64>,
    words: usize,
    /// The bound of an average board.
    mean: f64,
}

fn relation(edges: &[Edge], is_directed: bool) -> Relation {
    let mut relation = [0; MOST_CELLS];
    for &(one, other) in edges {
        relation[usize::from(one)] |= 1 << other;
        relation[usize::from(other)] |= u64::from(!is_directed) << one;
    }
    relation
}

#[inline(always)]
fn has(relation: &Relation, one: u8, other: u8) -> bool {
    relation[usize::from(one) % MOST_CELLS] >> (other % 64) & 1 == 1
}

impl Breakpoints {
    /// With the best of the graphs: a line with either end fixed or not, or a ring; directed or not. `None` if each is useless.
    pub fn new(model: &Arc<Model>) -> Option<Self> {
        let cells = Some(model.cell_count() as u8).filter(|&cells| cells > 2)?;
        let (before, after, line) = (cells + 1, cells, Vec::from_iter((1..cells).map(|cell| (cell - 1, cell))));
        let ends: [&[Edge]; 5] =
            [&[], &[(cells - 1, 0)], &[(cells - 1, after)], &[(before, 0)], &[(before, 0), (cells - 1, after)]];
        let ends =
            ends.into_iter().filter(|ends| ends.iter().all(|&(one, other)| usize::from(one.max(other)) < MOST_CELLS));
        let graphs = ends.flat_map(|ends| [false, true].map(|is_directed| ([&line, ends].concat(), is_directed)));
        let rated = graphs
            .filter_map(|(edges, is_directed)| Some((Self::rate(model, &edges, is_directed)?, edges, is_directed)));
        let ((mean, most_broken, good), edges, is_directed) =
            rated.max_by(|one, other| one.0.0.total_cmp(&other.0.0))?;
        let words = model.moves.maps.len().div_ceil(64);
        let mut breakpoints = Self {
            model: Arc::clone(model),
            edges,
            most_broken,
            good,
            changes: Vec::new(),
            pivots: Vec::new(),
            joining: Vec::new(),
            words,
            mean,
        };
        breakpoints.index_moves(is_directed);
        Some(breakpoints)
    }

    /// A graph's mean bound, the most edges that a move breaks, and the labels that are good neighbours.
    fn rate(model: &Model, edges: &[Edge], is_directed: bool) -> Option<(f64, usize, Relation)> {
        let (joined, pieces, cells) = (relation(edges, is_directed), &model.pieces, model.cell_count());
        let broken = model
            .moves
            .maps
            .iter()
            .map(|map| edges.iter().filter(|&&(one, other)| !has(&joined, map.of(one), map.of(other))).count());
        let most_broken = broken.max().filter(|&most| most > 0)?;
        let good: Relation = pieces.goal_cells.map(|homes| {
            let beside = set_bits(homes).fold(0, |beside, cell| beside | joined[cell]);
            (0..MOST_CELLS).map(|label| u64::from(pieces.goal_cells[label] & beside != 0) << label).sum()
        });
        let chance =
            good[..cells].iter().map(|labels| f64::from(labels.count_ones())).sum::<f64>() / (cells * cells) as f64;
        Some((edges.len() as f64 * (1.0 - chance) / most_broken as f64, most_broken, good))
            .filter(|(mean, ..)| *mean > 1.0)
    }

    fn index_moves(&mut self, is_directed: bool) {
        let (joined, moves, mut new_edges) = (relation(&self.edges, is_directed), &self.model.moves, Vec::new());
        for (index, (map, inverse)) in moves.maps.iter().zip(&moves.inverses).enumerate() {
            let mut broken = self.edges.iter().filter(|&&(one, other)| !has(&joined, map.of(one), map.of(other)));
            let made = self
                .edges
                .iter()
                .map(|&(one, other)| (inverse.of(one), inverse.of(other)))
                .filter(|&(one, other)| !has(&joined, one, other));
            for edge in made {
                self.changes.push([broken.next().copied().unwrap_or(edge), edge]);
                new_edges.push((index, edge));
            }
            self.changes.resize((index + 1) * self.most_broken, [(0, 0); 2]);
        }
        let mut uses = [0; MOST_CELLS];
        new_edges.iter().flat_map(|&(_, (one, other))| [one, other]).for_each(|cell| uses[usize::from(cell)] += 1);
        for (index, (one, other)) in new_edges.into_iter().filter(|_| self.model.pieces.all_differ()) {
            let (pivot, other) = if is_directed || uses[usize::from(one)] >= uses[usize::from(other)] {
                (one, other)
            } else {
                (other, one)
            };
            if !self.pivots.contains(&pivot) {
                self.pivots.push(pivot);
                self.joining.resize(self.pivots.len() * MOST_CELLS * self.words, 0);
            }
            let row = self.pivots.iter().take_while(|&&known| known != pivot).count();
            self.joining[(row * MOST_CELLS + usize::from(other)) * self.words + index / 64] |= 1 << (index % 64);
        }
    }

    /// Whether it is likely to do better than a pattern database of so many entries, whose mean is about the depth at which
    /// the tree has as many nodes. Moves that commute make the tree thinner, and so that depth greater.
    pub fn beats_table_of(&self, entries: f64) -> bool {
        self.mean > 1.6 * entries.ln() / (self.model.moves.maps.len() as f64).ln()
    }

    pub fn rules(&self) -> Rules<'_> {
        Rules(self)
    }

    pub fn start(&self, puzzle: &Permutation, board: &Board) -> Counted {
        let labelled = self.model.start(puzzle, board);
        Counted { breakpoints: self.edges.iter().map(|&edge| self.is_breakpoint(&labelled, edge)).sum(), labelled }
    }

    #[inline(always)]
    fn is_breakpoint(&self, state: &Labelled, (one, other): Edge) -> i32 {
        i32::from(!has(&self.good, at(&state.labels, one), at(&state.labels, other)))
    }

    /// By how much a move changes the breakpoints.
    #[inline(always)]
    fn change(&self, state: &Labelled, mv: Move) -> i32 {
        let mut change = 0;
        for &[broken, made] in &self.changes[mv.index() * self.most_broken..][..self.most_broken] {
            change += self.is_breakpoint(state, made) - self.is_breakpoint(state, broken);
        }
        change
    }

    /// The moves that make at least so many good edges. They are found from the stickers, without a look at each move.
    /// Their set has at most `N` words, and one word stays in a register.
    #[inline(always)]
    fn making<const N: usize>(&self, state: &Labelled, edges: usize) -> [u64; N] {
        let (mut at_least, words) = ([[0; N]; MOST_COUNTED], if N == 1 { 1 } else { self.words });
        for (row, &pivot) in self.pivots.iter().enumerate() {
            for partner in set_bits(self.good[usize::from(at(&state.labels, pivot)) % MOST_CELLS]) {
                let first = (row * MOST_CELLS + usize::from(at(&state.places, partner as u8))) * words;
                for (word, &moves) in self.joining[first..][..words].iter().enumerate().take(N) {
                    at_least[2][word] |= at_least[1][word] & moves;
                    at_least[1][word] |= at_least[0][word] & moves;
                    at_least[0][word] |= moves;
                }
            }
        }
        at_least[edges.min(MOST_COUNTED) - 1]
    }
}

/// A position with its number of breakpoints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Counted {
    labelled: Labelled,
    breakpoints: i32,
}

/// The rules, less the moves that mend too few breakpoints. They are their own heuristic.
pub(crate) struct Rules<'a>(&'a Breakpoints);

/// The moves of a set that are wanted. This is not `filter`, which the compiler leaves as a call.
struct MoveSet<F> {
    /// What is left of the word at hand. Kept apart from the others, it stays in a register.
    moves: u64,
    words: [u64; WORDS],
    word: usize,
    end: usize,
    is_wanted: F,
}

impl<F: Fn(Move) -> bool> Iterator for MoveSet<F> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        loop {
            while let Some(bit) = set_bits(self.moves).next() {
                self.moves &= self.moves - 1;
                let mv = Move::new(self.word * 64 + bit);
                if (self.is_wanted)(mv) {
                    return Some(mv);
                }
            }
            if self.word + 1 >= self.end {
                return None;
            }
            self.word += 1;
            self.moves = self.words[self.word % WORDS];
        }
    }
}

impl Puzzle for Rules<'_> {
    type State = Counted;
    type Move = Move;

    fn moves(&self, _: &Counted) -> impl Iterator<Item = Move> {
        self.0.model.moves.all()
    }

    #[inline(always)]
    fn moves_within(&self, state: &Counted, last: Option<&Move>, budget: Budget<'_>) -> impl Iterator<Item = Move> {
        let (Self(graph), moves) = (self, &*self.0.model.moves.general);
        let mended_later = budget.left().saturating_sub(1).saturating_mul(graph.most_broken as Cost);
        let to_mend = (state.breakpoints as Cost).saturating_sub(mended_later) as usize;
        let mut words = [u64::MAX; WORDS];
        let first = if to_mend == 0 || graph.pivots.is_empty() {
            words[graph.words - 1] >>= graph.words * 64 - moves.named.len();
            words[0]
        } else if graph.words == 1 {
            graph.making::<1>(&state.labelled, to_mend)[0]
        } else {
            words = graph.making(&state.labelled, to_mend);
            words[0]
        };
        let is_wanted = move |next| last.is_none_or(|&last| moves.may_follow(last, next));
        MoveSet { moves: first, words, word: 0, end: graph.words, is_wanted }
    }

    #[inline(always)]
    fn is_reordering(&self, last: &Move, next: &Move) -> bool {
        self.0.model.moves.general.is_reordering(*last, *next)
    }

    #[inline(always)]
    fn apply(&self, state: &mut Counted, mv: &Move) {
        let moves = &self.0.model.moves;
        state.breakpoints += self.0.change(&state.labelled, *mv);
        state.labelled.permute([&moves.maps[mv.index()], &moves.inverses[mv.index()]]);
    }

    #[inline(always)]
    fn undo(&self, state: &mut Counted, mv: &Move) {
        let moves = &self.0.model.moves;
        state.labelled.permute([&moves.inverses[mv.index()], &moves.maps[mv.index()]]);
        state.breakpoints -= self.0.change(&state.labelled, *mv);
    }

    #[inline]
    fn is_goal(&self, state: &Counted) -> bool {
        state.labelled.is_goal(&self.0.model.pieces)
    }
}

impl Heuristic<Self> for Rules<'_> {
    type Memo = i32;

    #[inline(always)]
    fn evaluate(&self, _: &Self, state: &Counted) -> i32 {
        state.breakpoints
    }

    #[inline(always)]
    fn advance(&self, _: &Self, breakpoints: &i32, state: &Counted, mv: &Move) -> i32 {
        breakpoints + self.0.change(&state.labelled, *mv)
    }

    #[inline(always)]
    fn estimate(&self, &breakpoints: &i32) -> Option<Cost> {
        Some((breakpoints as u32).div_ceil(self.0.most_broken as u32).into())
    }
}
