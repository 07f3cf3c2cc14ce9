use idastar::grid::{Grid, Marks};
use idastar::table::{Layers, Space, Subsets, Table, census};

/// Numbers that step down by one, and only down, to 0. The last one is cut off from the rest.
struct Slide(usize);

impl Space for Slide {
    type State = usize;

    fn size(&self) -> u128 {
        self.0 as u128 + 1
    }

    fn rank(&self, state: &usize) -> usize {
        *state
    }

    fn unrank(&self, rank: usize) -> usize {
        rank
    }

    fn goals(&self, mut visit: impl FnMut(usize)) {
        visit(0);
    }

    fn predecessors(&self, state: &usize, visit: impl FnMut(usize)) {
        (state + 1..self.0).take(1).for_each(visit);
    }
}

#[test]
fn a_table_holds_long_and_missing_distances() {
    let table = Table::build(Slide(1000), 1 << 20).unwrap();
    assert!((0..1000).all(|state| table.distance(&state) == Some(state as u64)));
    assert_eq!(table.distance(&1000), None);
    assert_eq!((table.histogram(), table.pick(700, &[0, 0])), (vec![1; 1000], vec![700, 700]));
}

#[test]
fn a_census_counts_the_layers() {
    let census = census(&Slide(5), 1 << 20).unwrap();
    assert_eq!((census.reachable(), census.histogram, census.hardest), (5, vec![1; 5], vec![4]));
}

#[test]
fn a_space_too_large_is_refused_with_its_size() {
    let refusal = census(&Slide((1 << 30) - 1), 1 << 20).unwrap_err();
    assert_eq!((refusal.states, refusal.bytes), (1 << 30, 3 << 27));
    assert!(Table::build(Slide(1000), 2000).is_err(), "long distances need more than a byte each");
}

#[test]
fn subsets_are_ranked_in_increasing_order() {
    for (bits, ones) in [(0, 0), (5, 0), (5, 5), (11, 4), (28, 2), (29, 2), (64, 1), (64, 63), (64, 64)] {
        let subsets = Subsets::new(bits, ones);
        let masks: Vec<u64> = subsets.iter().collect();
        assert!(masks.len() as u64 == subsets.size() && masks.is_sorted_by(|a, b| a < b));
        for (rank, mask) in masks.into_iter().enumerate() {
            assert!(mask.count_ones() == ones && mask.unbounded_shr(bits) == 0);
            assert_eq!((subsets.rank(mask), subsets.unrank(rank)), (rank, mask));
        }
    }
}

#[test]
fn a_bad_picture_is_faulted_at_its_place() {
    let offset = |picture: &str| Grid::parse(picture, Marks::Characters).unwrap_err().offset();
    assert_eq!([offset("ab\n c\nde"), offset("##"), offset(&"abcde/".repeat(13))], [4, 0, 76]);
}

/// A slide whose `size` or `unrank` is wrong.
struct Faulty {
    size: u128,
    unrank: fn(usize) -> usize,
}

impl Space for Faulty {
    type State = usize;

    fn size(&self) -> u128 {
        self.size
    }

    fn rank(&self, state: &usize) -> usize {
        *state
    }

    fn unrank(&self, rank: usize) -> usize {
        (self.unrank)(rank)
    }

    fn goals(&self, visit: impl FnMut(usize)) {
        Slide(9).goals(visit);
    }

    fn predecessors(&self, state: &usize, visit: impl FnMut(usize)) {
        Slide(9).predecessors(state, visit);
    }
}

#[test]
#[should_panic = "Space::rank gave 5, but Space::size is only 5"]
fn a_size_that_is_too_small_is_named() {
    let _ = Table::build(Faulty { size: 5, unrank: |rank| rank }, 1 << 20);
}

#[test]
#[should_panic = "Space::unrank(3) gave a state whose rank is 0"]
fn an_unrank_that_does_not_reverse_rank_is_named() {
    let _ = census(&Faulty { size: 10, unrank: |rank| rank % 3 }, 1 << 20);
}
