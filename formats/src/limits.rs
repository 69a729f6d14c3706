//! The sizes past which the engine refuses, before it takes the memory.

/// Cells in one layer.
pub const LAYER_CELLS: usize = 4096 * 4096;
/// Cells in all layers together.
pub const TOTAL_CELLS: usize = 1 << 28;
pub const LAYERS: usize = 4096;
/// The width or height of an image, in pixels.
pub const IMAGE_SIDE: usize = 16_384;
/// All decoded images together.
pub const IMAGE_BYTES: usize = (1usize << 30).saturating_mul(4);
/// The width or height of the logical frame, in pixels.
pub const FRAME_SIDE: usize = 8192;
/// Lists and objects inside one another, in JSON or saved data.
pub const NESTING: usize = 128;
/// One file, unpacked.
pub const FILE_BYTES: usize = 1 << 30;
/// Entries in a bundle.
pub const BUNDLE_ENTRIES: usize = 100_000;
/// Live sprites.
pub const SPRITES: usize = 1_000_000;
/// Live particles, in all and so in one pool.
pub const PARTICLES: usize = 1_000_000;
/// Events or timer calls in one tick.
pub const EVENTS_PER_TICK: usize = 10_000_000;
/// On a desktop; a page has a quarter of it. Lua's allocator has its own copy.
pub const LUA_BYTES: usize = 1 << 31;
/// The magnitude of any quantity in pixels: a tile size, origin, nudge, inset, overhang or render size.
pub const PIXELS: i32 = 1 << 24;
/// The magnitude of a position on the grid, in cells.
pub const POSITION: f64 = 1e9;
