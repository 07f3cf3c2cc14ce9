//! An allocator that puts large tables on huge pages. They spare most page faults and misses in
//! the TLB; docs/performance.md has the gain.
//!
//! Proof. A layout alone decides whether a block is mapped here or comes from `System`, and callers
//! free a block with the layout that it has, so each goes back to its source. A mapping is fresh,
//! zeroed, aligned to a huge page and at least as long as the layout. Its length too follows from
//! the layout, so exactly what was kept is unmapped.

#![expect(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;

use rustix::mm::{Advice, MapFlags, ProtFlags, madvise, mmap_anonymous, munmap};

const HUGE_PAGE: usize = 2 << 20;

/// A program makes this its global allocator.
pub struct HugePages;

#[cfg(test)]
#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// The length of a layout's mapping, if it has one.
#[inline]
fn mapped(layout: Layout) -> Option<usize> {
    (layout.size() >= HUGE_PAGE && layout.align() <= HUGE_PAGE).then(|| layout.size().next_multiple_of(HUGE_PAGE))
}

#[cold]
fn map(length: usize) -> *mut u8 {
    // SAFETY: the kernel picks unused addresses, and all else stays within what it returns.
    unsafe {
        let access = ProtFlags::READ | ProtFlags::WRITE;
        let Ok(padded) = mmap_anonymous(null_mut(), length + HUGE_PAGE, access, MapFlags::PRIVATE) else {
            return null_mut();
        };
        let lead = padded.addr().next_multiple_of(HUGE_PAGE) - padded.addr();
        let block = padded.byte_add(lead);
        // Should these fail, the block is as good, only less neat.
        let _ = munmap(padded, lead);
        let _ = munmap(block.byte_add(length), HUGE_PAGE - lead);
        let _ = madvise(block, length, Advice::LinuxHugepage);
        block.cast()
    }
}

// SAFETY: see the proof above. `realloc` is the default, which goes through these.
unsafe impl GlobalAlloc for HugePages {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        mapped(layout).map_or_else(|| unsafe { System.alloc(layout) }, map)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        mapped(layout).map_or_else(|| unsafe { System.alloc_zeroed(layout) }, map)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives up the block, which came from the same branch.
        unsafe {
            match mapped(layout) {
                Some(length) => _ = munmap(block.cast(), length),
                None => System.dealloc(block, layout),
            }
        }
    }
}

/// Call this before any thread starts. glibc reserves 64 MiB of addresses for each thread's arena,
/// and where `ulimit -v` forbids that, it tries again at every allocation. One arena needs neither.
pub fn fit_address_space() {
    #[cfg(target_env = "gnu")]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: this takes no pointer, and no other thread is allocating yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

#[test]
fn blocks_keep_their_contents_as_they_cross_the_threshold() {
    let mut numbers: Vec<u32> = Vec::new();
    (0..3_000_000).for_each(|number| numbers.push(number));
    assert!(numbers.as_ptr().addr().is_multiple_of(HUGE_PAGE) && numbers.iter().copied().eq(0..3_000_000));
    numbers.truncate(5);
    numbers.shrink_to_fit();
    assert_eq!(numbers, [0, 1, 2, 3, 4]);
    assert!(vec![0u8; HUGE_PAGE + 1].iter().all(|&byte| byte == 0));
}
