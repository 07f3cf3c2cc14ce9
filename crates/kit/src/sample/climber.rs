//! Hard boards of a puzzle whose boards bring their own pieces.
//!
//! Few sets of pieces make a long puzzle, and few of a set's positions are far from the goal. So all positions of a set are
//! counted, the set is changed a little at a time, and a change is kept unless the hardest position gets easier.

use idastar::{Cost, Search, Stop};

use crate::any::{AnyBoard, AnyGame, Sets};
use crate::by_distance::ByDistance;
use crate::random::Random;

/// A set with more moves between its positions is too loose to count.
const MOST_NODES: u64 = 200_000;
/// Work is counted in positions. A set counts for at least so many, and one that is too loose for the second number.
const LEAST_WORK: u64 = 100;
const WORK_OF_LOOSE_SET: u64 = MOST_NODES / 10;
/// Each climb begins with a new set, so that boards differ. After this much work, it goes on from the hardest set so far.
const WORK_ON_NEW_SET: u64 = 1_500_000;
/// After so many changes that bring nothing, it begins with another set.
const MOST_SETBACKS: u32 = 400;

/// A set of pieces: one of its solved boards, and the distance of its hardest.
#[derive(Clone)]
struct Set {
    solved: AnyBoard,
    depth: Cost,
}

#[derive(Default)]
pub(crate) struct Climber {
    hardest: Option<Set>,
    /// Whether sets may be alike, which is much quicker.
    pub may_repeat: bool,
}

impl Climber {
    /// The greatest distance that any climb has found.
    pub fn depth(&self) -> Cost {
        self.hardest.as_ref().map_or(0, |set| set.depth)
    }

    /// The positions of a set that has some at this distance, unless the search is stopped or so much `work` finds none.
    pub fn climb(
        &mut self,
        (game, sets): (&dyn AnyGame, &dyn Sets),
        distance: Cost,
        (search, work): (&Search<'_>, u64),
        random: &mut Random,
    ) -> Option<ByDistance<AnyBoard>> {
        let (mut current, mut setbacks, mut spent, mut is_new) = (None::<Set>, 0, 0, true);
        while spent < work && search.check_interrupts().is_ok() {
            if (spent > WORK_ON_NEW_SET || self.may_repeat && spent > WORK_OF_LOOSE_SET) && std::mem::take(&mut is_new)
            {
                current.clone_from(&self.hardest);
            }
            let solved = match &current {
                Some(set) => sets.varied(&set.solved, random),
                None => game.solved_board(random),
            };
            let mut positions = match sets.solvable_near(&solved, &search.max_nodes(MOST_NODES)) {
                Ok(positions) => positions,
                Err(Stop::Nodes | Stop::Memory) => {
                    spent += WORK_OF_LOOSE_SET;
                    continue;
                }
                Err(_) => return None,
            };
            spent += positions.sizes().iter().sum::<u64>().max(LEAST_WORK);
            let (depth, to_beat) = (positions.depth()?, current.as_ref().map_or(0, |set| set.depth));
            setbacks = if depth > to_beat { 0 } else { setbacks + 1 };
            if depth >= to_beat {
                current = Some(Set { solved: positions.draw(0, random)?, depth });
            }
            if depth > self.depth() {
                self.hardest.clone_from(&current);
            }
            if depth >= distance {
                return Some(positions);
            } else if setbacks == MOST_SETBACKS {
                (current, setbacks) = (None, 0);
            }
        }
        None
    }
}
