//! Gathers the bits of a word that a mask selects, and scatters them back.
//!
//! x86-64 has an instruction for each. Calling them is this crate's only `unsafe`;
//! docs/performance.md has the gain.

/// Prepares the two operations for one mask, which will be used on many words.
pub(super) trait Packer: Copy {
    fn gather(self, mask: u64) -> impl Fn(u64) -> u64;
    fn scatter(self, mask: u64) -> impl Fn(u64) -> u64;
}

/// Work that is compiled once for each [`Packer`].
pub(super) trait Job {
    /// Mark it `#[inline(always)]`, so that it is compiled with the packer's instructions.
    fn run(self, packer: impl Packer);
}

/// Runs `job` with the fastest packer that this processor has.
pub(super) fn dispatch(job: impl Job) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && !*x86::IS_MICROCODED
    {
        #[expect(unsafe_code)]
        // SAFETY: the condition above found every feature that the function enables.
        return unsafe { x86::run(job) };
    }
    job.run(Portable);
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__cpuid, _pdep_u64, _pext_u64};
    use std::sync::LazyLock;

    /// Asked once, as a virtual machine traps the question.
    pub static IS_MICROCODED: LazyLock<bool> = LazyLock::new(|| {
        let vendor = __cpuid(0);
        is_microcoded([vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes).as_flattened(), __cpuid(1).eax)
    });

    /// Before Zen 3, which is family 0x19, AMD's designs take about a hundred cycles for each instruction.
    fn is_microcoded(vendor: &[u8], signature: u32) -> bool {
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        matches!(vendor, b"AuthenticAMD" | b"HygonGenuine") && family < 0x19
    }

    #[test]
    fn only_amd_s_designs_before_zen_3_are_slow() {
        let [excavator, zen_1, zen_2, dhyana, zen_3, zen_5] =
            [0x66_0f01, 0x80_0f11, 0x83_0f10, 0x90_0f01, 0xa0_0f11, 0xb4_0f40];
        assert!([excavator, zen_1, zen_2].iter().all(|&signature| is_microcoded(b"AuthenticAMD", signature)));
        assert!(is_microcoded(b"HygonGenuine", dhyana));
        assert!(!is_microcoded(b"AuthenticAMD", zen_3) && !is_microcoded(b"AuthenticAMD", zen_5));
        assert!(!is_microcoded(b"GenuineIntel", 0x5_0657));
    }

    #[derive(Clone, Copy)]
    struct Instructions<G, S>(G, S);

    impl<G: Fn(u64, u64) -> u64 + Copy, S: Fn(u64, u64) -> u64 + Copy> super::Packer for Instructions<G, S> {
        #[inline(always)]
        fn gather(self, mask: u64) -> impl Fn(u64) -> u64 {
            #[inline(always)]
            move |word| self.0(word, mask)
        }

        #[inline(always)]
        fn scatter(self, mask: u64) -> impl Fn(u64) -> u64 {
            #[inline(always)]
            move |word| self.1(word, mask)
        }
    }

    #[target_feature(enable = "bmi2,avx2,popcnt")]
    pub fn run(job: impl super::Job) {
        job.run(Instructions(|word, mask| _pext_u64(word, mask), |word, mask| _pdep_u64(word, mask)));
    }
}

/// Each selected bit moves down by the number of gaps below it, one binary digit at a time.
#[derive(Clone, Copy)]
pub(super) struct Portable;

/// For each digit, where the bits that move by it stand beforehand.
fn movers(mask: u64) -> [u64; 6] {
    let mut movers = [0; 6];
    for (packed, bit) in (0..64).filter(|bit| mask >> bit & 1 == 1).enumerate() {
        let gaps = bit - packed;
        for (digit, movers) in movers.iter_mut().enumerate() {
            *movers |= (gaps as u64 >> digit & 1) << (bit - gaps % (1 << digit));
        }
    }
    movers
}

impl Packer for Portable {
    #[inline(always)]
    fn gather(self, mask: u64) -> impl Fn(u64) -> u64 {
        let movers = movers(mask);
        move |word| {
            (0..6).fold(word & mask, |word, digit| word & !movers[digit] | (word & movers[digit]) >> (1 << digit))
        }
    }

    #[inline(always)]
    fn scatter(self, mask: u64) -> impl Fn(u64) -> u64 {
        let movers = movers(mask);
        move |word| {
            mask & (0..6).rev().fold(word, |word, digit| word & !movers[digit] | word << (1 << digit) & movers[digit])
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    struct Check;

    impl Job for Check {
        fn run(self, packer: impl Packer) {
            let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(1);
            let masks: Vec<u64> =
                (0..2000).map(|round| random.random::<u64>() & (random.random::<u64>() << (round % 64))).collect();
            for mask in masks.into_iter().flat_map(|mask| [mask, !mask]).chain([0, u64::MAX]) {
                let word: u64 = random.random();
                let bits = || (0..64).filter(|bit| mask >> bit & 1 == 1).enumerate();
                assert_eq!(packer.gather(mask)(word), bits().map(|(low, bit)| (word >> bit & 1) << low).sum::<u64>());
                assert_eq!(packer.scatter(mask)(word), bits().map(|(low, bit)| (word >> low & 1) << bit).sum::<u64>());
            }
        }
    }

    #[test]
    fn packers_agree_with_a_loop_over_bits() {
        Check.run(Portable);
        dispatch(Check);
    }
}
