//! Asks Linux for huge pages behind large blocks, which many distributions give only on request. Colliding 100,000
//! sprites jumps about some 40 MB, and takes 7% less time with them.

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;
const PAGE: usize = 4096;

struct WithHugePages;

#[global_allocator]
static ALLOCATOR: WithHugePages = WithHugePages;

fn advise(block: *mut u8, size: usize) -> *mut u8 {
    if size >= HUGE_PAGE && !block.is_null() {
        let lead = block.addr() % PAGE;
        // SAFETY: this advice changes no contents, and a range that the kernel dislikes is only refused.
        unsafe { libc::madvise(block.wrapping_sub(lead).cast(), lead + size, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: the system's allocator does all the allocating.
unsafe impl GlobalAlloc for WithHugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        advise(unsafe { System.alloc(layout) }, layout.size())
    }

    /// Not advised, so that the untouched part of a large, sparse layer stays uncommitted.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        advise(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}
