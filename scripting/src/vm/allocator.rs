//! Lua's memory: pooled small blocks, a creation serial in front of each block, and the count that the limit uses.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr;

use super::state::Shared;

const DEFAULT_LIMIT: usize = 2 << 30;
const SERIAL_SIZE: usize = size_of::<u64>();
/// What `malloc` would give. Size classes are this far apart, and a large block has this much in front of it.
const ALIGNMENT: usize = 16;
const CLASS_COUNT: usize = 32;
pub(super) const LARGEST_POOLED: usize = CLASS_COUNT * ALIGNMENT - SERIAL_SIZE;
const PAGE_SIZE: usize = 16 << 10;

/// Free blocks of one size. They are taken from pages of their own, so that like objects lie together.
#[derive(Default)]
struct Pool {
    /// Each free block starts with the address of the next.
    free: Cell<*mut u8>,
}

pub(super) struct Heap {
    used: Cell<usize>,
    /// Growing past this needs the consent of [`Shared::may_grow`].
    threshold: Cell<usize>,
    limit: Cell<usize>,
    serial: Cell<u64>,
    pools: [Pool; CLASS_COUNT],
    pages: RefCell<Vec<*mut u8>>,
}

#[inline(always)]
fn class_of(size: usize) -> usize {
    (size + SERIAL_SIZE - 1) / ALIGNMENT
}

fn large_layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.checked_add(ALIGNMENT)?, ALIGNMENT).ok()
}

const PAGE: Layout = match Layout::from_size_align(PAGE_SIZE, ALIGNMENT) {
    Ok(layout) => layout,
    Err(_) => panic!("the page's layout is valid"),
};

/// The creation serial of a block.
///
/// # Safety
/// `block` is a live block from [`allocate`].
pub(super) unsafe fn serial_of(block: *const c_void) -> u64 {
    // SAFETY: the serial lies just before each block.
    unsafe { block.cast::<u64>().sub(1).read() }
}

impl Heap {
    pub fn new() -> Self {
        Self {
            used: Cell::new(0),
            threshold: Cell::new(DEFAULT_LIMIT),
            limit: Cell::new(DEFAULT_LIMIT),
            serial: Cell::new(0),
            pools: Default::default(),
            pages: RefCell::default(),
        }
    }

    pub fn used(&self) -> usize {
        self.used.get()
    }

    pub fn limit(&self) -> usize {
        self.limit.get()
    }

    pub fn set_limit(&self, bytes: usize) {
        self.limit.set(bytes);
        self.threshold.set(bytes);
    }

    pub fn threshold(&self) -> usize {
        self.threshold.get()
    }

    pub fn set_threshold(&self, bytes: usize) {
        self.threshold.set(bytes);
    }

    #[inline(always)]
    pub fn next_serial(&self) -> u64 {
        self.serial.set(self.serial.get() + 1);
        self.serial.get()
    }

    /// A new block of `size` bytes, or null if the system has none.
    #[inline(always)]
    fn take(&self, size: usize) -> *mut u8 {
        let block = if size <= LARGEST_POOLED { self.take_pooled(class_of(size)) } else { Self::take_large(size) };
        if !block.is_null() {
            // SAFETY: both kinds of block have aligned room for the serial in front.
            unsafe { block.cast::<u64>().sub(1).write(self.next_serial()) };
        }
        block
    }

    #[inline(always)]
    fn take_pooled(&self, class: usize) -> *mut u8 {
        let pool = &self.pools[class];
        if pool.free.get().is_null() && !self.add_page(class) {
            return ptr::null_mut();
        }
        let block = pool.free.get();
        // SAFETY: a free block starts with the address of the next.
        pool.free.set(unsafe { block.cast::<*mut u8>().read() });
        block
    }

    #[cold]
    fn add_page(&self, class: usize) -> bool {
        // SAFETY: the layout is not empty.
        let page = unsafe { alloc::alloc(PAGE) };
        if page.is_null() {
            return false;
        }
        self.pages.borrow_mut().push(page);
        let stride = (class + 1) * ALIGNMENT;
        for position in (0..(PAGE_SIZE - SERIAL_SIZE) / stride).rev() {
            // SAFETY: the block and the serial before it lie within the page, and nothing else uses them.
            unsafe { self.put_pooled(page.add(ALIGNMENT + position * stride), class) };
        }
        true
    }

    /// # Safety
    /// `block` is of that class, and no longer used.
    #[inline(always)]
    unsafe fn put_pooled(&self, block: *mut u8, class: usize) {
        // SAFETY: the smallest block holds a pointer.
        unsafe { block.cast::<*mut u8>().write(self.pools[class].free.replace(block)) }
    }

    fn take_large(size: usize) -> *mut u8 {
        // SAFETY: the layout is not empty.
        large_layout(size).map_or(ptr::null_mut(), |layout| past_header(unsafe { alloc::alloc(layout) }))
    }

    /// # Safety
    /// `block` came from this heap with that size, and is no longer used.
    #[inline(always)]
    unsafe fn put(&self, block: *mut u8, size: usize) {
        // SAFETY: the size tells which kind of block it is, and its layout was valid when it was taken.
        unsafe {
            if size <= LARGEST_POOLED {
                self.put_pooled(block, class_of(size));
            } else {
                alloc::dealloc(block.sub(ALIGNMENT), large_layout(size).unwrap_unchecked());
            }
        }
    }

    /// Gives the block's new address, or null with the old block intact.
    ///
    /// # Safety
    /// `block` came from this heap with `old_size`, and `new_size` is not 0.
    unsafe fn resize(&self, block: *mut u8, old_size: usize, new_size: usize) -> *mut u8 {
        if old_size.max(new_size) <= LARGEST_POOLED && class_of(old_size) == class_of(new_size) {
            return block;
        }
        if old_size.min(new_size) > LARGEST_POOLED {
            let Some((old, new)) = large_layout(old_size).zip(large_layout(new_size)) else { return ptr::null_mut() };
            // SAFETY: the block was taken with the old layout, and the new one is valid.
            return past_header(unsafe { alloc::realloc(block.sub(ALIGNMENT), old, new.size()) });
        }
        let moved = self.take(new_size);
        if !moved.is_null() {
            // SAFETY: the blocks are distinct, and both hold the smaller size.
            unsafe {
                ptr::copy_nonoverlapping(block, moved, old_size.min(new_size));
                self.put(block, old_size);
            }
        }
        moved
    }
}

fn past_header(start: *mut u8) -> *mut u8 {
    if start.is_null() { start } else { start.wrapping_add(ALIGNMENT) }
}

impl Drop for Heap {
    fn drop(&mut self) {
        for &page in self.pages.get_mut().iter() {
            // SAFETY: the page was taken with this layout, and the state that used it is closed.
            unsafe { alloc::dealloc(page, PAGE) };
        }
    }
}

/// Lua's `lua_Alloc`. `context` points to the [`Shared`].
pub(super) unsafe extern "C" fn allocate(
    context: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    // SAFETY: `Vm::new` gave Lua this pointer, and closes the state before dropping it.
    let shared = unsafe { &*context.cast::<Shared>() };
    let (heap, block) = (&shared.heap, block.cast::<u8>());
    // For a new block, Lua passes the object's type in place of a size.
    let old_size = if block.is_null() { 0 } else { old_size };
    let used = (heap.used.get() - old_size).saturating_add(new_size);
    if new_size == 0 {
        if !block.is_null() {
            // SAFETY: Lua frees each block once, with its size.
            unsafe { heap.put(block, old_size) };
            heap.used.set(used);
        }
        return ptr::null_mut();
    }
    if used > heap.threshold.get() && new_size > old_size && !shared.may_grow(block.addr(), new_size, used) {
        return ptr::null_mut();
    }
    // SAFETY: Lua passes a block's own size.
    let granted = if block.is_null() { heap.take(new_size) } else { unsafe { heap.resize(block, old_size, new_size) } };
    if !granted.is_null() {
        heap.used.set(used);
    } else if !shared.in_lua.get() {
        // Lua would throw across Rust frames. This is what Rust's own allocations do.
        alloc::handle_alloc_error(large_layout(new_size).unwrap_or(PAGE));
    }
    granted.cast()
}
