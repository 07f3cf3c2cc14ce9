//! Look-ups of 64 bytes at once in a table of 64, by the vector instructions that the processor has. docs/performance.md has the gain.
//!
//! Proof. A function that needs a feature is called only once that is detected. The rest are casts between arrays of bytes
//! and of vectors, which have the same size and no invalid values.

#![cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), expect(unsafe_code))]

use super::cell_map::Cells;

/// For each index, the table's value. Indices are below 64.
#[inline]
pub(crate) fn gather(table: &Cells, indices: &Cells) -> Cells {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512vbmi") {
        // SAFETY: see the proof above.
        return unsafe { x86::gather_512(table, indices) };
    } else if is_x86_feature_detected!("avx2") {
        // SAFETY: as above.
        return unsafe { x86::gather_256(table, indices) };
    }
    portable(table, indices)
}

/// Replaces `labels` by those at `sources`, and each of `places` by its image under `map`.
#[inline]
pub(crate) fn permute(labels: &mut Cells, sources: &Cells, places: &mut Cells, map: &Cells) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512vbmi") {
        // SAFETY: see the proof above.
        return unsafe { x86::permute_512(labels, sources, places, map) };
    }
    (*labels, *places) = (gather(labels, sources), gather(map, places));
}

#[inline(never)]
fn portable(table: &Cells, indices: &Cells) -> Cells {
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    // SAFETY: see the proof above. This target always has NEON.
    unsafe {
        use std::arch::aarch64::{uint8x16_t, uint8x16x4_t, vqtbl4q_u8};
        use std::mem::transmute;
        let (table, indices) =
            (transmute::<Cells, uint8x16x4_t>(*table), transmute::<Cells, [uint8x16_t; 4]>(*indices));
        transmute::<[uint8x16_t; 4], Cells>(indices.map(|indices| vqtbl4q_u8(table, indices)))
    }
    #[cfg(not(all(target_arch = "aarch64", target_feature = "neon")))]
    indices.map(|index| super::cell_map::at(table, index))
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{
        __m128i, __m256i, __m512i, _mm256_blendv_epi8, _mm256_broadcastsi128_si256, _mm256_shuffle_epi8,
        _mm256_slli_epi16, _mm512_permutexvar_epi8,
    };
    use std::mem::transmute;

    use super::Cells;

    #[inline]
    #[target_feature(enable = "avx512vbmi")]
    pub fn gather_512(table: &Cells, indices: &Cells) -> Cells {
        // SAFETY: see the proof above.
        unsafe {
            transmute::<__m512i, Cells>(_mm512_permutexvar_epi8(
                transmute::<Cells, __m512i>(*indices),
                transmute::<Cells, __m512i>(*table),
            ))
        }
    }

    #[target_feature(enable = "avx512vbmi")]
    pub fn permute_512(labels: &mut Cells, sources: &Cells, places: &mut Cells, map: &Cells) {
        (*labels, *places) = (gather_512(labels, sources), gather_512(map, places));
    }

    /// A shuffle looks up in 16 bytes, and two more bits of the index choose among four of them.
    #[target_feature(enable = "avx2")]
    pub fn gather_256(table: &Cells, indices: &Cells) -> Cells {
        // SAFETY: see the proof above.
        let (quarters, [low, high]) =
            unsafe { (transmute::<Cells, [__m128i; 4]>(*table), transmute::<Cells, [__m256i; 2]>(*indices)) };
        let half = |indices: __m256i| {
            let within = |quarter: usize| _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(quarters[quarter]), indices);
            let (is_odd, is_high) = (_mm256_slli_epi16::<3>(indices), _mm256_slli_epi16::<2>(indices));
            _mm256_blendv_epi8(
                _mm256_blendv_epi8(within(0), within(1), is_odd),
                _mm256_blendv_epi8(within(2), within(3), is_odd),
                is_high,
            )
        };
        // SAFETY: as above.
        unsafe { transmute::<[__m256i; 2], Cells>([half(low), half(high)]) }
    }
}

#[test]
fn every_way_looks_up_each_byte() {
    let (table, indices): (Cells, Cells) =
        (std::array::from_fn(|at| 255 - 3 * at as u8), std::array::from_fn(|at| (at * 27 % 64) as u8));
    let expected = indices.map(|index| table[usize::from(index)]);
    assert_eq!([gather(&table, &indices), portable(&table, &indices)], [expected; 2]);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: see the proof above.
    assert!(!is_x86_feature_detected!("avx2") || unsafe { x86::gather_256(&table, &indices) } == expected);
}
