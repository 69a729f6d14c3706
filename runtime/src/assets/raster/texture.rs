//! Reads a frame's pixels, for patterns and nine-slices. Where to read is worked out once for each row and column.

use crate::FrameId;
use crate::assets::pictures::Picture;
use glam::{DVec2, IVec2};
use gondwana_formats::{Filter, Pixel, Rect, named_enum};
use std::ops::Range;

named_enum! {
    /// What a pattern shows beyond its frame.
    #[derive(Default)]
    pub enum PatternWrap as "pattern wrap" { #[default] Repeat = "repeat", Mirror = "mirror", Clamp = "clamp" }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pattern {
    pub frame: FrameId,
    /// Across and down.
    pub wrap: [PatternWrap; 2],
    /// Above 0.
    pub scale: DVec2,
    /// Where the frame's top-left lies, in pixels from the shape's position.
    pub offset: DVec2,
    pub filter: Filter,
}

/// Two columns or two rows of an image, as distances into its pixels, and the second's share out of 256.
#[derive(Clone, Copy)]
pub(super) struct Tap {
    places: [usize; 2],
    weight: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Texture<'a> {
    pub picture: &'a Picture,
    /// The frame's. A large solid's picture is smaller.
    pub size: IVec2,
}

impl Texture<'_> {
    /// The image's column or row that holds one of the frame's.
    fn line_in_image(self, axis: usize, line: i64) -> i32 {
        let Rect { x, y, w, h } = self.picture.source;
        [x, y][axis] + (line * i64::from([w, h][axis]) / i64::from(self.size[axis])) as i32
    }

    /// The part of the image that holds a part of the frame, which is not empty.
    pub fn part_in_image(self, part: Rect) -> Rect {
        let [left, right] = [part.x, part.right() - 1].map(|column| self.line_in_image(0, column.into()));
        let [top, bottom] = [part.y, part.bottom() - 1].map(|row| self.line_in_image(1, row.into()));
        Rect::from_edges(left, top, right + 1, bottom + 1)
    }

    /// Reads only the frame's `lines`, which are not empty. `position` counts from the first of them.
    pub(super) fn tap(self, axis: usize, lines: Range<i32>, position: f64, wrap: PatternWrap, filter: Filter) -> Tap {
        let position = if filter == Filter::Linear { position - 0.5 } else { position }.clamp(-1e15, 1e15);
        let (first, count) = (position.floor(), lines.len() as i64);
        let stride = [1, self.picture.image.width() as usize][axis];
        let places = [first as i64, first as i64 + 1].map(|line| {
            let line = match wrap {
                PatternWrap::Repeat => line.rem_euclid(count),
                PatternWrap::Mirror => line.rem_euclid(2 * count).min((-1 - line).rem_euclid(2 * count)),
                PatternWrap::Clamp => line.clamp(0, count - 1),
            };
            self.line_in_image(axis, i64::from(lines.start) + line) as usize * stride
        });
        Tap { places, weight: if filter == Filter::Linear { ((position - first) * 256.0) as u32 } else { 0 } }
    }

    #[inline]
    pub(super) fn read(self, column: Tap, row: Tap) -> Pixel {
        let pixels = self.picture.image.pixels();
        if column.weight == 0 && row.weight == 0 {
            return pixels[row.places[0] + column.places[0]];
        }
        let across = |row: usize| mixed(column.places.map(|column| pixels[row + column]), column.weight);
        mixed(row.places.map(across), row.weight)
    }
}

fn mixed([from, to]: [Pixel; 2], weight: u32) -> Pixel {
    let pair = |shift: u32| {
        let (from, to) = (from.0 >> shift & 0x00ff_00ff, to.0 >> shift & 0x00ff_00ff);
        (from * (256 - weight) + to * weight + 0x0080_0080) >> 8 & 0x00ff_00ff
    };
    Pixel(pair(0) | pair(8) << 8)
}

impl Pattern {
    /// A tap for each of the columns or rows `pixels`, which count from the shape's position.
    pub(super) fn taps(&self, texture: Texture, axis: usize, pixels: Range<i32>, zoom: f64) -> Vec<Tap> {
        let position = |pixel: i32| ((f64::from(pixel) + 0.5) / zoom - self.offset[axis]) / self.scale[axis];
        let tap = |pixel| texture.tap(axis, 0..texture.size[axis], position(pixel), self.wrap[axis], self.filter);
        pixels.map(tap).collect()
    }
}
