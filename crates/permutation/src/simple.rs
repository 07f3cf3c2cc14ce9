//! The heuristics that textbooks have. They take no time to set up.

use idastar::table::{PatternDatabase, Space};
use idastar::{Cost, Max};

use crate::labelled::{Labelled, LabelledRules};
use crate::perm::{Perm, at};
use crate::plan::choose_pattern;
use crate::rules::Permutation;

const SMALL_ENTRIES: u128 = 1000;
const MOST_SMALL_TABLES: usize = 8;

/// The cells that hold a wrong piece, over the most that one move can change.
pub(crate) fn misplaced(puzzle: &Permutation) -> impl Fn(&Labelled) -> Cost + Sync + use<> {
    let most = puzzle.moves.perms.iter().map(|perm| perm.support().count_ones() as usize).fold(1, usize::max);
    let goal = puzzle.pieces.goal_labels;
    move |state| state.labels.iter().zip(&goal).filter(|(label, wanted)| label != wanted).count().div_ceil(most) as Cost
}

type Projection = Box<dyn Fn(&Labelled) -> usize + Send + Sync>;

/// The greatest of a few tiny pattern databases, each looked up once.
pub(crate) type SmallPatterns = Max<Vec<PatternDatabase<Projection>>>;

pub(crate) fn small_patterns(puzzle: &Permutation) -> SmallPatterns {
    let backward = LabelledRules::new(&puzzle.moves, &puzzle.pieces).reversed();
    let (mut databases, mut tracked) = (Vec::new(), 0);
    while let Some(pattern) =
        choose_pattern(puzzle, tracked, SMALL_ENTRIES).filter(|_| databases.len() < MOST_SMALL_TABLES)
    {
        tracked |= pattern.homes.iter().fold(0, |cells, home| cells | 1 << home);
        let mut goals = Vec::new();
        pattern.goal_places(|cells| {
            let mut places = Perm::identity().0;
            pattern.homes.iter().zip(cells).for_each(|(&home, cell)| places[usize::from(home)] = cell);
            goals.push(Labelled { labels: puzzle.pieces.goal_labels, places });
        });
        let size = pattern.size();
        let projection: Projection =
            Box::new(move |state| pattern.rank_by(|piece| at(&state.places, pattern.homes[piece])));
        databases.extend(PatternDatabase::build(&backward, goals, size, projection, usize::MAX));
    }
    Max(databases)
}
