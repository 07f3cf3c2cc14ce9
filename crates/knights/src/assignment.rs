//! The assignment problem, solved for its dual prices.

use std::array;

/// A colour has at most this many knights off its goal squares.
pub(crate) const MOST: usize = 32;

/// Prices with `row[i] + column[j] <= cost[i][j]`, whose sum is that of the cheapest assignment.
pub(crate) struct Prices {
    pub row: [i16; MOST],
    pub column: [i16; MOST],
}

/// The Hungarian method: each row in turn takes a shortest augmenting path, under costs reduced
/// by the prices.
pub(crate) fn prices(size: usize, cost: impl Fn(usize, usize) -> i16) -> Prices {
    let mut prices = Prices { row: [0; MOST], column: [0; MOST] };
    let mut owner = [None; MOST];
    for newcomer in 0..size {
        let mut reach = [i16::MAX; MOST];
        let mut via = [None; MOST];
        let mut is_settled = [false; MOST];
        let (mut row, mut through, mut travelled) = (newcomer, None, 0);
        let mut column = loop {
            let mut nearest = None;
            for column in (0..size).filter(|&column| !is_settled[column]) {
                let offer = travelled + cost(row, column) - prices.row[row] - prices.column[column];
                if offer < reach[column] {
                    (reach[column], via[column]) = (offer, through);
                }
                if nearest.is_none_or(|best: usize| reach[column] < reach[best]) {
                    nearest = Some(column);
                }
            }
            let nearest = nearest.expect("there are as many columns as rows");
            travelled = reach[nearest];
            let Some(next) = owner[nearest] else { break nearest };
            is_settled[nearest] = true;
            (row, through) = (next, Some(nearest));
        };

        let gains: [i16; MOST] =
            array::from_fn(|column| if is_settled[column] { travelled - reach[column] } else { 0 });
        prices.row[newcomer] += travelled;
        for (column, row) in owner.iter().enumerate().filter_map(|(column, row)| Some((column, (*row)?))) {
            prices.row[row] += gains[column];
            prices.column[column] -= gains[column];
        }
        while let Some(previous) = via[column] {
            (owner[column], column) = (owner[previous], previous);
        }
        owner[column] = Some(newcomer);
    }
    prices
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn cheapest(costs: &[Vec<i16>], taken: u32) -> i16 {
        let Some((row, rest)) = costs.split_first() else { return 0 };
        let free = (0..row.len()).filter(|column| taken >> column & 1 == 0);
        free.map(|column| row[column] + cheapest(rest, taken | 1 << column)).min().unwrap()
    }

    #[test]
    fn prices_are_feasible_and_sum_to_the_optimum() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for size in (0..=7).cycle().take(300) {
            let costs: Vec<Vec<i16>> =
                (0..size).map(|_| (0..size).map(|_| random.random_range(0..7)).collect()).collect();
            let Prices { row, column } = prices(size, |row, column| costs[row][column]);
            assert_eq!(row.iter().chain(&column).sum::<i16>(), cheapest(&costs, 0));
            assert!((0..size).all(|i| (0..size).all(|j| row[i] + column[j] <= costs[i][j])));
        }
    }
}
