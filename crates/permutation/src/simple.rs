//! The heuristics that textbooks have. They take no time to set up.

use idastar::table::{Layers, Table};
use idastar::{Cost, Heuristic, Max};

use crate::cell_map::at;
use crate::labelled::{Labelled, LabelledRules};
use crate::pattern::Pattern;
use crate::plan::choose_pattern;
use crate::rules::Permutation;

const SMALL_ENTRIES: u128 = 1000;
const MOST_SMALL_TABLES: usize = 8;

/// The cells that hold a wrong piece, over the most that one move can change.
pub(crate) fn misplaced(puzzle: &Permutation) -> impl Fn(&Labelled) -> Cost + Sync + use<> {
    let most = puzzle.moves.maps.iter().map(|map| map.support().count_ones() as usize).fold(1, usize::max);
    let goal = puzzle.pieces.goal_labels;
    move |state| state.labels.iter().zip(&goal).filter(|(label, wanted)| label != wanted).count().div_ceil(most) as Cost
}

/// A tiny pattern database, which is looked up once.
pub(crate) struct SmallPattern(Table<Pattern>);

pub(crate) fn small_patterns(puzzle: &Permutation) -> Max<Vec<SmallPattern>> {
    let (mut databases, mut tracked) = (Vec::new(), 0);
    while let Some(pattern) =
        choose_pattern(puzzle, tracked, SMALL_ENTRIES).filter(|_| databases.len() < MOST_SMALL_TABLES)
    {
        tracked |= pattern.homes.iter().fold(0, |cells, home| cells | 1 << home);
        databases.extend(Table::build(pattern, usize::MAX).map(SmallPattern));
    }
    Max(databases)
}

impl Heuristic<LabelledRules<'_>> for SmallPattern {
    type Memo = Option<Cost>;

    #[inline]
    fn evaluate(&self, _: &LabelledRules<'_>, state: &Labelled) -> Option<Cost> {
        let pattern = self.0.space();
        let place = |piece: usize| pattern.homes.get(piece).map_or(0, |&home| at(&state.places, home));
        self.0.distance(&(pattern.rank_by(place) as u32))
    }

    #[inline]
    fn estimate(&self, distance: &Option<Cost>) -> Option<Cost> {
        *distance
    }
}
