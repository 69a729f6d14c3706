//! What a frame shows, and the renderers that turn it into pixels.

mod backdrop;
mod display_list;
mod gpu;
mod recipes;
mod reference;
mod sampling;
mod software;

pub use crate::assets::pictures::{Picture, PictureId, Pictures};
pub use crate::base::blend::Blend;
pub use crate::base::geometry::snap;
pub use display_list::{Blit, BlockCell, DisplayList, Item, TileBlock};
pub use gpu::{Adapters, Gpu, GpuBackbuffer, GpuOptions, GpuWindow, Presentation, fallback_warning};
pub(crate) use recipes::{Recipe, Recipes, Shading};
pub use reference::draw_reference;
pub(crate) use reference::stamp;
#[doc(hidden)]
pub use software::OverlappingBackbuffer;
pub(crate) use software::Workshop;
pub use software::{SoftwareBackbuffer, SoftwareOptions};

use glam::UVec2;
use gondwana_formats::{Image, Rect};

/// Groups nested deeper than this only clip, which bounds the memory for their surfaces.
const MAX_GROUP_DEPTH: usize = 32;

/// How far a channel of the GPU's picture may be from the software renderer's. Only the rounding of blends differs.
pub const GPU_TOLERANCE: u8 = 3;
/// The same where many translucent pictures stack.
pub const GPU_STACKED_TOLERANCE: u8 = 8;

/// What drawing one frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameReport {
    /// 0 when the frame is the same as the last one, so there is nothing to present.
    pub redrawn_pixels: u64,
    /// This and `uploaded_bytes` are 0 for the software renderer.
    pub draw_calls: u64,
    /// Pictures and quads sent to the GPU.
    pub uploaded_bytes: u64,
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

    /// The renderer itself while its frame is on a GPU, from where a window can show it.
    fn on_gpu(&mut self) -> Option<&mut GpuBackbuffer> {
        None
    }

    /// As [`SoftwareOptions::threads`], for the pictures that are made in software before a frame is drawn.
    #[doc(hidden)]
    fn threads(&self) -> Option<usize> {
        None
    }

    /// The renderer itself, if it can draw while its caller does something else.
    #[doc(hidden)]
    fn overlapping(&mut self) -> Option<&mut OverlappingBackbuffer> {
        None
    }

    /// Why the renderer has changed, once.
    fn take_warning(&mut self) -> Option<String> {
        None
    }
}

fn whole(size: UVec2) -> Rect {
    Rect::new(0, 0, size.x as i32, size.y as i32)
}
