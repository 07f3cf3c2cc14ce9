//! The heuristics. Very many paths lead to each position, so the search begins with A*.

use idastar::strategy::{Heuristics, Job, List, Representation, Stage, Strategy};
use idastar::{Cost, Heuristic};

use crate::bitboard::BitRoom;
use crate::compact::{Compact, Moves, Position};
use crate::distances::{Distances, FAR, MOST_GOALS, stance};
use crate::matching::Matching;
use crate::pairs::Pairs;
use crate::{Board, Metric, Move, Sokoban};

idastar::guides! {
    /// Each box's pushes to its nearest goal. No box is pushed onto a square from which it reaches none.
    Nearest = "nearest",
    /// The same with a goal of its own for each box. It also knows frozen boxes, and corrals that cannot be opened.
    Matching = "matching",
    /// The same, or the steps that the hardest two boxes need if that is more. It knows every deadlock of two boxes.
    Pairs = "pairs",
}

/// Solves levels in one metric.
pub type SokobanSolver = Strategy<Sokoban>;

/// A node floods the room and matches the boxes, and takes as long as so many quick ones.
const NODE_COST: u64 = 30;
/// With no more boxes, the table of pairs finds nearly all the corrals that are lost, and the test for them does not pay.
const FEW_BOXES: usize = 6;

impl Heuristics for Sokoban {
    type Guide = Guide;

    fn heuristics(&self, list: &mut impl List<Self>) {
        for guide in [Guide::None, Guide::Nearest, Guide::Matching, Guide::Pairs] {
            list.push(
                Stage::new(guide, move |_| OnBitboards(guide)).node_cost(NODE_COST).best_first().with_transpositions(),
            );
        }
    }

    fn is_solvable(&self, board: &Board) -> Option<bool> {
        board.level.stranded.map(|_| false)
    }
}

/// Searches on as few words as the level needs.
struct OnBitboards(Guide);

impl Representation<Sokoban> for OnBitboards {
    fn with_rules<J: Job<Move>>(&self, puzzle: &Sokoban, start: &Board, job: J) -> J::Output {
        match (start.room().cells().div_ceil(64), start.room().goals.len()) {
            (1, ..=8) => self.run::<J, 1, 8>(puzzle, start, job),
            (..=2, ..=16) => self.run::<J, 2, 16>(puzzle, start, job),
            (..=4, _) => self.run::<J, 4, MOST_GOALS>(puzzle, start, job),
            _ => self.run::<J, 64, MOST_GOALS>(puzzle, start, job),
        }
    }
}

impl OnBitboards {
    fn run<J: Job<Move>, const WORDS: usize, const GOALS: usize>(
        &self,
        puzzle: &Sokoban,
        start: &Board,
        job: J,
    ) -> J::Output {
        let (Self(guide), room, distances) = (self, start.room(), start.level.distances());
        let moves = match puzzle.metric {
            Metric::Pushes => Moves::Pushes,
            Metric::Moves if job.wants_all() => Moves::Steps,
            Metric::Moves => Moves::WalksAndPushes,
        };
        let pairs = (*guide == Guide::Pairs).then(|| start.level.pairs()).flatten();
        let tests_corrals = pairs.is_none() || start.boxes.len() > FEW_BOXES;
        let bits = BitRoom::<WORDS>::new(room, |cell| *guide == Guide::None || distances.is_live(cell));
        let (rules, is_matched) = (
            Compact { room, bits, moves },
            matches!(guide, Guide::Matching | Guide::Pairs) && room.goals.len() <= GOALS,
        );
        job.run(
            &rules,
            &Pushes::<GOALS> { guide: *guide, is_matched, tests_corrals, distances, pairs },
            &rules.position_of(start),
        )
    }
}

/// The pushes that the boxes still need. Each is a step too, so this serves both metrics.
struct Pushes<'a, const GOALS: usize> {
    guide: Guide,
    /// If the goals are too many for that, each box takes the nearest.
    is_matched: bool,
    tests_corrals: bool,
    distances: &'a Distances,
    pairs: Option<&'a Pairs>,
}

#[derive(Clone, Copy)]
struct Memo<const GOALS: usize> {
    pushes: i32,
    /// The steps of the hardest pair, where steps count.
    steps: u8,
    matching: Matching<GOALS>,
}

impl<const WORDS: usize, const GOALS: usize> Heuristic<Compact<'_, WORDS>> for Pushes<'_, GOALS> {
    type Memo = Memo<GOALS>;

    fn evaluate(&self, rules: &Compact<'_, WORDS>, position: &Position<WORDS>) -> Memo<GOALS> {
        let (distances, boxes) = (self.distances, position.boxes.cells());
        let mut memo = Memo { pushes: 0, steps: 0, matching: Matching::EMPTY };
        if self.is_matched {
            let stances = boxes.map(|cell| distances.stance_of(rules.room, cell, position.player.into()));
            memo.matching = Matching::new(distances, stances);
            memo.pushes = memo.matching.pushes(distances);
        } else if self.guide != Guide::None {
            memo.pushes = boxes.fold(0, |sum, cell| (sum + distances.nearest[cell]).min(FAR));
        }
        self.refine(rules, &mut memo, position, Cost::MAX);
        memo
    }

    #[inline]
    fn advance(&self, rules: &Compact<'_, WORDS>, memo: &Memo<GOALS>, _: &Position<WORDS>, mv: &Move) -> Memo<GOALS> {
        let (mut memo, distances) = (Memo { steps: 0, ..*memo }, self.distances);
        if mv.is_push && memo.pushes < FAR && self.guide != Guide::None {
            let from = mv.direction.from(mv.from.into(), rules.bits.columns);
            let to = mv.direction.from(from, rules.bits.columns);
            if self.is_matched {
                memo.matching.replace(distances, from, stance(to, mv.direction.opposite()));
                memo.pushes = memo.matching.pushes(distances);
            } else {
                memo.pushes += distances.nearest[to] - distances.nearest[from];
            }
        }
        memo
    }

    #[inline]
    fn refine(&self, rules: &Compact<'_, WORDS>, memo: &mut Memo<GOALS>, position: &Position<WORDS>, _: Cost) -> bool {
        let (bits, &Position { boxes, player, .. }) = (&rules.bits, position);
        if matches!(self.guide, Guide::None | Guide::Nearest) || memo.pushes >= FAR {
            return false;
        }
        let steps = self.pairs.map_or(Some(0), |pairs| pairs.steps::<WORDS, GOALS>(boxes, player.into()));
        let is_fenced = || self.tests_corrals && !bits.fenced(boxes, player.into()).is_empty();
        match steps.filter(|_| !bits.is_frozen_out(boxes, player.into()) && !is_fenced()) {
            None => memo.pushes = FAR,
            Some(steps) if rules.moves != Moves::Pushes => memo.steps = steps,
            Some(_) => {}
        }
        memo.pushes == FAR || i32::from(memo.steps) > memo.pushes
    }

    #[inline(always)]
    fn estimate(&self, memo: &Memo<GOALS>) -> Option<Cost> {
        (memo.pushes < FAR).then_some(memo.pushes.max(memo.steps.into()) as Cost)
    }
}
