//! Pattern databases so small that they take no time to set up.

use idastar::table::{Layers, Table};
use idastar::{Cost, Heuristic, Max};

use super::Model;
use super::cell_map::at;
use super::labelled::{Labelled, LabelledRules};
use super::pattern::Pattern;
use super::selection::choose_pattern;

const SMALL_ENTRIES: u128 = 1000;
const MOST_SMALL_TABLES: usize = 8;

/// A tiny pattern database, which is looked up once.
pub(crate) struct SmallPattern(Table<Pattern>);

pub(crate) fn small_patterns(model: &Model) -> Max<Vec<SmallPattern>> {
    let (mut databases, mut tracked) = (Vec::new(), 0);
    while let Some(pattern) =
        choose_pattern(model, tracked, SMALL_ENTRIES).filter(|_| databases.len() < MOST_SMALL_TABLES)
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
