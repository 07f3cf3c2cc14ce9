//! The orders in which a group's tiles can stand on their cells, and sets of orders as bits.
//!
//! An order is numbered by its Lehmer code: for each place, how many of the later tiles are smaller. The last
//! three digits pick one of six bits, and the others a byte. Swapping two neighbours changes only their two
//! digits, so it permutes a whole set by a few moves of blocks, whatever the number of orders in it.

use idastar::table::Lehmer;

pub(crate) const MOST_TILES: usize = 8;

/// By the number of later places: how far apart two values of a place's digit are, in bits.
const STRIDES: [usize; MOST_TILES + 1] = [1, 1, 2, 8, 32, 160, 960, 6720, 53760];

/// The bytes of a set of orders. The smallest sets fill a word.
pub(crate) const fn bytes_for(tiles: usize) -> usize {
    if tiles < 4 { 4 } else { STRIDES[tiles] / 8 }
}

/// The number of the order of distinct `tiles`. Rising order is 0.
pub(crate) fn number(tiles: &[u8]) -> usize {
    let digit =
        |place: usize| usize::from(Lehmer::smaller([tiles[place]], tiles[place..].iter().map(|&later| [later]))[0]);
    (0..tiles.len()).map(|place| digit(place) * STRIDES[tiles.len() - 1 - place]).sum()
}

/// The swaps of neighbours that take a tile from one place to another. Each is given by the number of places from
/// its first to the end.
#[inline(always)]
pub(crate) fn swaps(tiles: usize, (from, to): (usize, usize)) -> impl Iterator<Item = usize> {
    (0..from.abs_diff(to)).map(move |step| tiles - if from < to { from + step } else { from - 1 - step })
}

/// The number of an order after one of the [`swaps`].
pub(crate) const fn swapped(order: usize, places: usize) -> usize {
    let (first_stride, second_stride) = (STRIDES[places - 1], STRIDES[places - 2]);
    // Two of a byte's bits are unused.
    let within = if places == 2 { order % 2 } else { order % STRIDES[places] };
    let (first, second) = (within / first_stride, within % first_stride / second_stride);
    if first >= places || second >= places - 1 {
        return order;
    }
    let (new_first, new_second) = if second >= first { (second + 1, first) } else { (second, first - 1) };
    order + new_first * first_stride + new_second * second_stride - first * first_stride - second * second_stride
}

/// Makes one of the [`swaps`] in every order of a set.
#[inline(always)]
pub(crate) fn swap_all<const BYTES: usize>(set: &mut [u8; BYTES], places: usize) {
    match places {
        2 => swap_bits::<2, BYTES>(set),
        3 => swap_bits::<3, BYTES>(set),
        4 => swap_bits::<4, BYTES>(set),
        5 => swap_blocks::<5, 1>(set),
        6 => swap_blocks::<6, 4>(set),
        7 => swap_blocks::<7, 20>(set),
        _ => swap_blocks::<8, 120>(set),
    }
}

/// Where the digits lie within a word. Bits that go equally far are exchanged at once.
#[inline(always)]
fn swap_bits<const PLACES: usize, const BYTES: usize>(set: &mut [u8; BYTES]) {
    let exchanges = const {
        let (mut exchanges, mut bit) = ([(0, 0u32); 3], 0);
        while bit < 32 {
            if bit % 8 < 6 && swapped(bit, PLACES) > bit {
                let (distance, mut slot) = (swapped(bit, PLACES) - bit, 0);
                while exchanges[slot].0 != 0 && exchanges[slot].0 != distance {
                    slot += 1;
                }
                exchanges[slot] = (distance, exchanges[slot].1 | 1 << bit);
            }
            bit += 1;
        }
        exchanges
    };
    for bytes in set.as_chunks_mut().0 {
        let exchange = |word: u32, (distance, lower): (usize, u32)| {
            let differing = (word >> distance ^ word) & lower;
            word ^ differing ^ differing << distance
        };
        *bytes = exchanges.into_iter().fold(u32::from_le_bytes(*bytes), exchange).to_le_bytes();
    }
}

/// Where the second digit picks a block of whole bytes.
#[inline(always)]
fn swap_blocks<const PLACES: usize, const BLOCK: usize>(set: &mut [u8]) {
    for blocks in set.as_chunks_mut::<BLOCK>().0.chunks_exact_mut(PLACES * (PLACES - 1)) {
        for second in 0..PLACES - 1 {
            for first in 0..=second {
                blocks.swap(first * (PLACES - 1) + second, (second + 1) * (PLACES - 1) + first);
            }
        }
    }
}

#[inline(always)]
pub(crate) fn add<const BYTES: usize>(set: &mut [u8; BYTES], more: &[u8; BYTES]) {
    set.iter_mut().zip(more).for_each(|(byte, more)| *byte |= more);
}

#[test]
fn sets_and_numbers_follow_a_tile_that_moves() {
    for (tiles, rank) in (2..=MOST_TILES).flat_map(|tiles| (0..200).map(move |sample| (tiles, sample * 7919))) {
        let (orders, mut order) = (Lehmer::new(tiles, tiles), vec![0; tiles]);
        orders.unrank(rank % orders.size() as usize, &mut order);
        let (places, before) = ((rank / 5 % tiles, rank / 41 % tiles), number(&order));
        let tile = order.remove(places.0);
        order.insert(places.1, tile);
        assert_eq!(swaps(tiles, places).fold(before, swapped), number(&order));

        let only = |order: usize| std::array::from_fn(|byte| u8::from(byte == order / 8) << (order % 8));
        let mut set: [u8; bytes_for(MOST_TILES)] = only(before);
        swaps(tiles, places).for_each(|places| swap_all(&mut set, places));
        assert!(set == only(number(&order)));
    }
}
