//! Asks for memory before it is needed, for loops over more objects than the processor's cache holds.

/// How many turns ahead to ask.
pub(crate) const LEAD: usize = 8;

/// Does nothing where there is no stable way to ask.
#[inline]
pub(crate) fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_item).cast::<i8>().wrapping_add(offset)) }
    }
}
