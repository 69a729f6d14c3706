//! Nine-slices. Each is made as one picture, so no zoom or rotation can open a seam in it.

use super::texture::{PatternWrap, Tap, Texture};
use crate::base::digest::Digest;
use glam::{DVec2, IVec2};
use gondwana_formats::{Edges, Filter, Image, Pixel, Rect, named_enum};

named_enum! {
    /// How the edges or the centre of a nine-slice take up their room.
    #[derive(Default)]
    pub enum SliceFill as "slice fill" { #[default] Stretch = "stretch", Tile = "tile" }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slicing {
    /// The thickness of the frame's borders, none negative. Without them the image is not sliced.
    pub borders: Option<Edges>,
    pub edges: SliceFill,
    pub center: SliceFill,
    /// Enlarges the borders and the tiles. Above 0.
    pub scale: f64,
}

impl Default for Slicing {
    fn default() -> Self {
        Self { borders: None, edges: SliceFill::Stretch, center: SliceFill::Stretch, scale: 1.0 }
    }
}

/// Where one column or row of the picture reads.
struct Line {
    is_middle: bool,
    on_edge: Tap,
    in_center: Tap,
}

/// One axis of a nine-slice.
struct Run {
    axis: usize,
    /// The frame's columns or rows at which the three parts begin and end.
    cuts: [i32; 4],
    pixels: i32,
    /// Pixels for one of the frame's.
    scale: f64,
}

impl Slicing {
    pub(crate) fn digest(&self, digest: &mut Digest) {
        digest.add((self.borders, self.edges, self.center));
        digest.numbers([self.scale]);
    }

    /// The `window` of a picture of `size`, made from the `source` part of a frame. None of the three is empty.
    pub(crate) fn draw(
        &self,
        texture: Texture,
        source: Rect,
        filter: Filter,
        size: IVec2,
        zoom: DVec2,
        window: Rect,
    ) -> Image {
        let Edges { left, top, right, bottom } = self.borders.unwrap_or_default();
        let lines = |axis: usize, start: i32, length: i32, [near, far]: [i32; 2], pixels: std::ops::Range<i32>| {
            // The frame may have shrunk since the borders were given.
            let near = near.clamp(0, length);
            let cuts = [0, near, length - far.clamp(0, length - near), length].map(|cut| start + cut);
            let run = Run { axis, cuts, pixels: size[axis], scale: self.scale * zoom[axis] };
            Vec::from_iter(pixels.map(|pixel| self.line(&run, pixel, texture, filter)))
        };
        let columns = lines(0, source.x, source.w, [left, right], window.x..window.right());
        let rows = lines(1, source.y, source.h, [top, bottom], window.y..window.bottom());
        let mut image = Image::filled(window.w as u32, window.h as u32, Pixel::CLEAR);
        for (pixels, row) in image.pixels_mut().chunks_mut(columns.len()).zip(&rows) {
            for (pixel, column) in pixels.iter_mut().zip(&columns) {
                *pixel = match row.is_middle && column.is_middle {
                    true => texture.read(column.in_center, row.in_center),
                    false => texture.read(column.on_edge, row.on_edge),
                };
            }
        }
        image
    }

    fn line(&self, &Run { axis, cuts, pixels, scale }: &Run, pixel: i32, texture: Texture, filter: Filter) -> Line {
        let (near, far) = (f64::from(cuts[1] - cuts[0]), f64::from(cuts[3] - cuts[2]));
        // Borders that do not fit shrink in proportion.
        let (pixels, at) = (f64::from(pixels), f64::from(pixel) + 0.5);
        let fitting = scale.min(pixels / (near + far));
        let first = (near * fitting).round();
        let edges = [0.0, first, (pixels - (far * fitting).round()).max(first), pixels];
        let part = usize::from(at > edges[1]) + usize::from(at > edges[2]);
        let lines = match cuts[part]..cuts[part + 1] {
            // With no middle in the frame, the line beside the cut is drawn out.
            lines if lines.is_empty() => lines.start.min(cuts[3] - 1)..lines.start.min(cuts[3] - 1) + 1,
            lines => lines,
        };
        let tap = |fill: SliceFill| {
            let (step, wrap) = match part == 1 && fill == SliceFill::Tile {
                true => (1.0 / scale, PatternWrap::Repeat),
                false => (lines.len() as f64 / (edges[part + 1] - edges[part]), PatternWrap::Clamp),
            };
            texture.tap(axis, lines.clone(), (at - edges[part]) * step, wrap, filter)
        };
        Line { is_middle: part == 1, on_edge: tap(self.edges), in_center: tap(self.center) }
    }
}
