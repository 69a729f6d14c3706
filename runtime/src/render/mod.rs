//! What a frame shows, and the renderers that turn it into pixels.

mod display_list;
mod pictures;
mod reference;
mod sampling;
mod software;

pub use display_list::{Blend, Blit, BlockCell, DisplayList, Item, TileBlock, snap};
pub use pictures::{Picture, PictureId, Pictures};
pub use reference::draw_reference;
pub use software::{SoftwareBackbuffer, SoftwareOptions};

use gondwana_formats::{Image, Rect};

/// Groups nested deeper than this only clip, which bounds the memory for their surfaces.
const MAX_GROUP_DEPTH: usize = 32;

/// What drawing one frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameReport {
    /// 0 when the frame is the same as the last one, so there is nothing to present.
    pub redrawn_pixels: u64,
}

/// A frame at the logical size, kept from one display list to the next.
pub trait Backbuffer {
    /// The renderer's name, as `--renderer` spells it.
    fn name(&self) -> &'static str;

    /// Brings the frame up to date with `list`. Every call must pass the same `pictures` store.
    fn draw(&mut self, list: &DisplayList, pictures: &Pictures) -> FrameReport;

    /// The disjoint rectangles that the last `draw` repainted.
    fn redrawn(&self) -> &[Rect];

    /// The frame as last drawn. It is opaque.
    fn frame(&mut self) -> &Image;
}
