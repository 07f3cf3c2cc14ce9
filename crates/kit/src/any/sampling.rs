//! Random boards of a puzzle of any type.

use idastar::{Cost, Message, Search, Stop};

use super::AnyBoard;
use crate::by_distance::ByDistance;
use crate::extras::{Miss, Sample, SampleTable, Vary};
use crate::game::Game;
use crate::random::Random;
use crate::sample::walks;

/// The puzzle's own ways to draw boards, as in [`Sample`], and random walks for where it has none.
#[expect(missing_docs, reason = "`Sample` documents them")]
pub trait Sampling {
    fn shuffled(&self, count: usize, random: &mut Random) -> Option<Vec<AnyBoard>>;
    fn is_small(&self) -> bool;
    fn table(&self, memory: usize) -> Option<Box<dyn SampleTable<AnyBoard>>>;
    fn restriction(&self) -> Option<Message>;
    fn distance_limit(&self, memory: usize) -> Option<Cost>;
    /// The end of a walk from this solved board that is long enough to be nearly uniform.
    fn long_walk(&self, solved: &AnyBoard, random: &mut Random) -> AnyBoard;
    /// Takes the board so many random steps away from the goal.
    fn walk(&self, board: &mut AnyBoard, steps: Cost, random: &mut Random);
    /// For a puzzle that can [`Vary`] its pieces, and whose goal leaves them open.
    fn sets(&self) -> Option<&dyn Sets>;
}

/// What a front end sees of [`Vary`], whose methods these are.
#[expect(missing_docs, reason = "`Vary` documents them")]
pub trait Sets {
    fn solvable_like(&self, board: &AnyBoard, search: &Search<'_>) -> Result<ByDistance<AnyBoard>, Stop>;
    fn solvable_near(&self, solved: &AnyBoard, search: &Search<'_>) -> Result<ByDistance<AnyBoard>, Stop>;
    fn varied(&self, solved: &AnyBoard, random: &mut Random) -> AnyBoard;
}

fn vary<G: Game>(game: &G) -> &dyn Vary<G> {
    G::EXTRAS.vary.expect("only a puzzle that has sets is handed out as one")(game)
}

impl<G: Game> Sets for G {
    fn solvable_like(&self, board: &AnyBoard, search: &Search<'_>) -> Result<ByDistance<AnyBoard>, Stop> {
        Ok(vary(self).solvable_like(board.state(), search)?.map(AnyBoard::new))
    }

    fn solvable_near(&self, solved: &AnyBoard, search: &Search<'_>) -> Result<ByDistance<AnyBoard>, Stop> {
        Ok(vary(self).solvable_near(solved.state(), search)?.map(AnyBoard::new))
    }

    fn varied(&self, solved: &AnyBoard, random: &mut Random) -> AnyBoard {
        AnyBoard::new(vary(self).varied(solved.state(), random))
    }
}

fn wrapped<S: Clone + Eq + Send + Sync + 'static>(states: Vec<S>) -> Vec<AnyBoard> {
    states.into_iter().map(AnyBoard::new).collect()
}

/// The sampling of a puzzle that has none of its own.
struct Walks;

impl<G: Game> Sample<G> for Walks {}

fn sample<G: Game>(game: &G) -> &dyn Sample<G> {
    G::EXTRAS.sample.map_or(&Walks, |sample| sample(game))
}

impl<G: Game> Sampling for G {
    fn shuffled(&self, count: usize, random: &mut Random) -> Option<Vec<AnyBoard>> {
        sample(self).shuffled(count, random).map(wrapped)
    }

    fn is_small(&self) -> bool {
        sample(self).is_small()
    }

    fn table(&self, memory: usize) -> Option<Box<dyn SampleTable<AnyBoard>>> {
        Some(Box::new(WrappedTable(sample(self).table(memory)?)))
    }

    fn restriction(&self) -> Option<Message> {
        sample(self).restriction()
    }

    fn distance_limit(&self, memory: usize) -> Option<Cost> {
        sample(self).distance_limit(memory)
    }

    fn long_walk(&self, solved: &AnyBoard, random: &mut Random) -> AnyBoard {
        AnyBoard::new(walks::nearly_uniform(self, solved.state::<G::State>().clone(), random))
    }

    fn sets(&self) -> Option<&dyn Sets> {
        G::EXTRAS.vary.filter(|_| !self.has_fixed_pieces()).map(|_| self as _)
    }

    fn walk(&self, board: &mut AnyBoard, steps: Cost, random: &mut Random) {
        walks::walk(self, board.state_mut(), steps, sample(self).can_walk_backward(), random);
    }
}

struct WrappedTable<S>(Box<dyn SampleTable<S>>);

impl<S: Clone + Eq + Send + Sync + 'static> SampleTable<AnyBoard> for WrappedTable<S> {
    fn uniform(&mut self, count: usize, random: &mut Random) -> Vec<AnyBoard> {
        wrapped(self.0.uniform(count, random))
    }

    fn all_at(&mut self, distance: Cost, most: u64) -> Option<Vec<AnyBoard>> {
        self.0.all_at(distance, most).map(wrapped)
    }

    fn at(&mut self, distance: Cost, count: usize, random: &mut Random) -> Result<Vec<AnyBoard>, Miss> {
        self.0.at(distance, count, random).map(wrapped)
    }
}
