//! Asks for memory that will be read soon. This is the crate's only `unsafe`; docs/performance.md has the gain.

/// Begins to fetch a value into the cache, and returns it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) -> &T {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code)]
    // SAFETY: the instruction needs only SSE, which every x86-64 has. It is a hint, which changes no value and cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    value
}
