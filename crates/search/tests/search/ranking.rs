//! The rankings against plain enumeration.

use idastar::table::{Lehmer, MixedRadix};

#[test]
fn permutations_are_ranked_in_dictionary_order() {
    let (ranking, digits) = (Lehmer::new(6, 3), MixedRadix::new([6, 5, 4]));
    let triples = (0..6).flat_map(|a| (0..6).flat_map(move |b| (0..6).map(move |c| [a, b, c])));
    let orders: Vec<[u8; 3]> = triples.filter(|[a, b, c]| a != b && b != c && a != c).collect();
    assert_eq!((ranking.size(), digits.size()), (120, orders.len() as u128));
    for (rank, order) in orders.into_iter().enumerate() {
        let mut found = [0; 3];
        ranking.unrank(rank, &mut found);
        assert_eq!((ranking.rank(&order), found), (rank, order));
        let [a, b, c] = order.map(usize::from);
        assert_eq!(digits.rank([a, b - usize::from(a < b), c - usize::from(a < c) - usize::from(b < c)]), rank);
    }
}
